use super::{error::Error, source::Source, words::*, *};

fn error_at(text: &str, marked: &str) -> String {
    let start = text.find(marked).unwrap();
    let error = Diagnostic::error(start..start + marked.len(), "wrong").help("mend it");
    Source::new("a.toml", text).report(&[error])
}

#[test]
fn a_report_has_the_place_the_line_and_the_fix() {
    let expected =
        "error: wrong\n --> a.toml:2:5\n  |\n2 | é = bad\n  |     ^^^\n  |\n  = help: mend it";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(error_at(&["one", "é = bad", "three"].join(line_end), "bad"), expected);
    }
}

#[test]
fn a_long_line_is_shortened_and_keeps_its_true_column() {
    let report = error_at(&format!("{0}bad{0}", "é".repeat(100_000)), "bad");
    let lines: Vec<_> = report.lines().collect();
    assert!(report.len() < 600 && lines[1].ends_with("a.toml:1:100001"), "{report}");
    let column = |line: &str, mark| line.chars().position(|c| c == mark);
    assert_eq!(column(lines[3], 'b'), column(lines[4], '^'));
    assert!(lines[3].starts_with("1 | ...é") && lines[3].ends_with("é..."));
}

#[test]
fn any_span_can_be_reported() {
    let source = Source::new("a", "é\r\n\n東");
    for (start, end) in (0..12).flat_map(|start| (0..12).map(move |end| (start, end))) {
        assert!(source.report(&[Diagnostic::error(start..end, "wrong")]).contains("--> a:"));
    }
    assert!(Source::new("a", "").report(&[Diagnostic::error(0..0, "empty")]).contains("a:1:1"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let nasty = "\u{1b}]0;x\u{7}\u{9b}\u{202e}";
    let error = Diagnostic::error(0..3, nasty).help(nasty);
    for text in
        [Source::new(nasty, nasty).report(&[error]), Error::new(nasty).report(), quoted(nasty)]
    {
        assert!(text.contains("]0;x") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
    }
}

#[test]
fn errors_come_before_warnings_and_the_count_is_capped() {
    let mut all =
        Vec::from_iter((0..70).map(|i| Diagnostic::warning("gap", 0..1, format!("narrow {i}"))));
    all.push(Diagnostic::error(0..1, "wrong"));
    let report = Source::new("a", "x").report(&all);
    assert!(report.starts_with("error: wrong") && report.ends_with("first 50 problems are shown"));
    assert_eq!(report.matches("warning[gap]: narrow").count(), 49);
}

#[test]
fn like_warnings_are_told_once_with_the_lines_of_the_others() {
    let source = Source::new("a", "x\n".repeat(200));
    let on = |line: usize, gist| {
        Diagnostic::warning("gap", 2 * line - 2..2 * line - 1, format!("at {line}")).gist(gist)
    };
    let mut all = Vec::from([1, 3, 4, 5, 5, 8, 9].map(|line| on(line, "narrow")));
    all.extend([on(2, "wide"), on(6, "narrow").help("close it"), on(7, "wide")]);
    all.extend(vec![Diagnostic::error(0..1, "wrong"); 2]);
    let report = source.report(&all);
    let said = report.lines().filter(|line| line.contains(": ")).map(str::trim_start);
    let expected = [
        "error: wrong",
        "error: wrong",
        "warning[gap]: at 1",
        "= note: 7 more like this, on lines 3 to 6, 8, 9",
        "warning[gap]: at 2",
        "= note: 1 more like this, on line 7",
    ];
    assert_eq!(Vec::from_iter(said), expected);
    let scattered = source.report(&Vec::from_iter((1..100).map(|i| on(2 * i, "narrow"))));
    assert!(scattered.contains("98 more") && scattered.ends_with("40, 42 and later ones"));
}

#[test]
fn warnings_that_each_have_their_own_number_are_not_all_spelled_out() {
    let warning =
        |kind, i: usize| Diagnostic::warning(kind, 2 * i..2 * i + 1, "odd").gist(i.to_string());
    let all = (0..100).map(|i| warning("cone-point", i)).chain([warning("gap", 7)]);
    let report = Source::new("a", "x\n".repeat(100)).report(&Vec::from_iter(all));
    assert_eq!(["[cone-point]", "[gap]"].map(|kind| report.matches(kind).count()), [5, 1]);
    assert!(
        report.contains("95 more of this kind, not all the same, on lines 6 to 100"),
        "{report}"
    );
}

#[test]
fn an_error_is_labelled_once() {
    let from_file =
        Error::from_diagnostics(&Source::new("a", "x"), &[Diagnostic::error(0..1, "no")]);
    assert!(from_file.report().starts_with("error: no\n"));
    assert_eq!(Error::new("no").report(), "error: no");
    let boxed: Box<dyn std::error::Error + Send + Sync> = Error::new("no").into();
    assert_eq!(boxed.to_string(), "no");
}

#[test]
fn each_encoding_is_written_back_byte_for_byte() {
    let text = "title = 'é𝄞'\r\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let files: [Vec<u8>; 4] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in files {
        let source = Source::decode("a", bytes.clone()).unwrap();
        assert_eq!((source.text.as_str(), source.encode()), (text, bytes));
    }
}

#[test]
fn other_encodings_are_named() {
    for (bytes, words) in [
        (&b"# one\ntitle = 'caf\xe9'"[..], &["Latin-1", "a:2:13", "title = 'caf\u{fffd}'"][..]),
        (b"\xef\xbb\xbf# \xef\xbf\xbd\n\xe9", &["0xE9", "a:2:1"]),
        (b"a\0b\0", &["UTF-16 with no byte order mark"]),
        (b"\0a\0b", &["UTF-16 with no byte order mark"]),
        (b"\xff\xfea\0b", &["not valid UTF-16", "a:1:2"]),
        (b"\xff\xfea\0\x00\xd8b\0", &["not valid UTF-16", "a:1:2"]),
        (b"\xff\xfe\0\0a\0\0\0", &["UTF-32"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", &["not a text file"]),
    ] {
        let error = Source::decode("a", bytes).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_suggestion_is_close_or_absent() {
    let keys = ["color", "closed", "at", "points"];
    for (word, meant) in
        [("colour", "color"), ("COLOR", "color"), ("ponits", "points"), ("ta", "at")]
    {
        assert_eq!(nearest(word, keys), Some(meant));
    }
    for word in ["", "x", "banana", &"color".repeat(100)] {
        assert_eq!(did_you_mean(word, keys), None);
    }
    assert_eq!(nearest("room", ["room2", "room1"]), Some("room1"));
}
