//! `unflat test`, and the same from Rust.

use quick_xml::{Reader, XmlVersion, events::Event};
use unflat::{Image, PictureTests};

use super::*;

const SHARED: &str = "level = 'two.toml'\nsize = '32x18'\n";
/// A goal lies 3 to the right.
const FIELD: &str = "look = 'flat'
[[room]]
name = 'field'
goal = [{ circle = { at = [3, 0], radius = 1 } }]";

/// A folder with the two rooms, and `t.toml` with these cases of them.
fn with_cases(cases: &[&str]) -> Scratch {
    let scratch = two_rooms();
    write_cases(&scratch, cases);
    scratch
}

fn write_cases(scratch: &Scratch, cases: &[&str]) {
    let cases = cases.iter().map(|keys| format!("[[case]]\n{keys}\n"));
    scratch.write("t.toml", SHARED.to_owned() + &String::from_iter(cases));
}

/// Runs `t.toml`, asserts the status, and gives each case's verdict and name, and the counts.
#[track_caller]
fn verdicts(scratch: &Scratch, flags: &str, status: i32) -> Vec<String> {
    let outcome = run(scratch, &format!("test t.toml {flags}")).fails(status, "");
    let lines = outcome.stdout.lines().filter(|line| !line.is_empty() && !line.starts_with(' '));
    lines.map(|line| words(line).join(" ")).collect()
}

fn picture(scratch: &Scratch, path: &str) -> Image {
    Image::load(scratch.path(path)).unwrap()
}

/// Each element that has the attribute, as its tag and that value.
fn attributes(xml: &str, name: &str) -> Vec<String> {
    let (mut reader, mut found) = (Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => found.extend(tag.try_get_attribute(name).unwrap().map(|it| {
                let value = it.normalized_value(XmlVersion::Explicit1_0).unwrap();
                format!("{} {value}", str::from_utf8(tag.name().0).unwrap())
            })),
            Event::Eof => return found,
            _ => {}
        }
    }
}

#[test]
fn a_case_fails_until_it_has_a_reference_and_again_when_its_picture_changes() {
    let scratch = with_cases(&["name = 'red'", "name = 'far/blue'\nroom = 'blue'\nat = [9, 0]"]);
    assert_eq!(verdicts(&scratch, "", 1), ["FAILED red", "FAILED far/blue", "2 failed"]);
    assert_eq!(names(&scratch, ""), ["failed", "t.toml", "two.toml"]);
    assert_eq!(verdicts(&scratch, "--update", 0), ["updated red", "updated far/blue", "2 updated"]);
    assert_eq!(names(&scratch, ""), ["expected", "t.toml", "two.toml"]);
    assert_eq!(picture(&scratch, "expected/far/blue.png").pixel(0, 0), BLUE);

    scratch.write("two.toml", TWO_ROOMS.replace("floor = \"red\"", "floor = 'white'"));
    assert_eq!(verdicts(&scratch, "", 1), ["FAILED red", "passed far/blue", "1 failed, 1 passed"]);
    assert_eq!(names(&scratch, "failed"), ["red.actual.png", "red.difference.png"]);
    assert_eq!(picture(&scratch, "failed/red.actual.png").pixel(0, 0), WHITE);
    let difference = picture(&scratch, "failed/red.difference.png");
    assert_eq!([0, 31].map(|x| difference.pixel(x, 0)[1] == 0), [true, false]);
    assert_eq!(picture(&scratch, "expected/red.png").pixel(0, 0), RED);

    assert_eq!(verdicts(&scratch, "--update", 0)[2], "1 updated, 1 passed");
    assert_eq!(picture(&scratch, "expected/red.png").pixel(0, 0), WHITE);
    assert_eq!(names(&scratch, ""), ["expected", "t.toml", "two.toml"]);
}

#[test]
fn a_case_draws_what_render_does_however_its_keys_are_spelt_and_whatever_ran_before() {
    let scratch = Scratch::new();
    run(&scratch, "new level in/my.toml").succeeds();
    run(&scratch, "new look in/mine").succeeds();
    scratch.write("in/walk", "0.5 0\n0 1");
    scratch.write("torus", "In the current folder, but not beside the cases.");
    let shared = "level = 'my.toml'\nlook = 'mine'\nroom = 'hall'";
    let file = format!(
        "size = '48x27'
        [[case]]
        name = 'text'\n{shared}
        at = '1,2'\nframe = '1,0.5,0,1'\nmoves = 'walk'\nsize = '40x30'\nview = '7'\nsamples = '1'
        time = '2'\nhide-player = true\nparam = ['ripple=1', 'glow=blue']
        [[case]]
        name = 'built-in'\nlevel = 'torus'
        [[case]]
        name = 'toml'\n{shared}
        at = [1, 2]\nframe = [[1, 0.5], [0, 1]]\nmoves = [[0.5, 0], [0, 1]]\nsize = [40, 30]\nview = 7
        samples = 1\ntime = 2\nhide_player = true\nparams = {{ ripple = true, glow = [0, 0, 1] }}
        [[case]]
        name = 'plain'\n{shared}"
    );
    scratch.write("in/t.toml", file);
    run(&scratch, "test in/t.toml --update").succeeds();
    fs::remove_file(scratch.path("torus")).unwrap();
    let plain = "in/my.toml --look in/mine --room hall";
    let all = format!(
        "{plain} --at 1,2 --frame 1,0.5,0,1 --moves in/walk --size 40x30 --view 7 --samples 1 \
         --time 2 --hide-player --param ripple=1 --param glow=blue"
    );
    let plain = format!("{plain} --size 48x27");
    for (name, line) in
        [("text", &*all), ("toml", &all), ("plain", &plain), ("built-in", "torus --size 48x27")]
    {
        let rendered = scratch.render(&words(line));
        assert!(picture(&scratch, &format!("in/expected/{name}.png")) == rendered, "{name}");
    }
}

#[test]
fn leeway_comes_from_keys_or_flags_and_a_reference_within_it_is_not_rewritten() {
    let scratch = with_cases(&["name = 'a'\nhide-player = true"]);
    verdicts(&scratch, "--update", 0);
    let before = picture(&scratch, "expected/a.png");
    // The edge between the rooms moves by one column of 18 pixels.
    for (keys, flags, status) in [
        ("", "", 1),
        ("edges = true", "", 0),
        ("", "--edges", 0),
        ("max_pixels = 17", "", 1),
        ("max_pixels = 18", "", 0),
        ("max-pixels = 18", "--max-pixels 17", 1),
        ("tolerance = 255", "", 0),
        ("tolerance = 255", "--tolerance 254", 1),
        ("tolerance = 255\nmax-pixels = 9999\nsize = '32x19'", "", 1),
        ("edges = true", "--update", 0),
    ] {
        write_cases(
            &scratch,
            &[&format!("name = 'a'\nhide-player = true\nat = [0.33, 0]\n{keys}")],
        );
        let outcome = run(&scratch, &format!("test t.toml {flags}"));
        assert_eq!(outcome.status, Some(status), "{keys} {flags}: {}", outcome.stdout);
    }
    assert!(picture(&scratch, "expected/a.png") == before);
}

#[test]
fn a_walk_that_goes_against_its_goal_fails_and_gets_no_reference() {
    let case = |name, dx, goal| {
        format!("name = '{name}'\nlevel = 'field.toml'\nmoves = [[{dx}, 0]]\ngoal = {goal}")
    };
    let cases =
        [case("won", 3, true), case("lost", 1, true), case("kept", 1, false), case("in", 3, false)];
    let scratch = with_cases(&cases.each_ref().map(String::as_str));
    scratch.write("field.toml", FIELD);
    let expected = ["updated won", "FAILED lost", "updated kept", "FAILED in"];
    assert_eq!(verdicts(&scratch, "--update", 1)[..4], expected);
    assert_eq!(names(&scratch, "expected"), ["kept.png", "won.png"]);
    fs::copy(scratch.path("expected/kept.png"), scratch.path("expected/lost.png")).unwrap();
    let said = run(&scratch, "test t.toml lost").fails(1, "").stdout;
    assert!(said.contains("did not reach the goal") && said.contains(" 0 of 576"), "{said}");
}

#[test]
fn a_broken_case_fails_alone_and_a_limit_is_warned_of() {
    let broken = [
        ("level = 'bad.toml'", "bad.toml:1:1"),
        ("level = 'tow.toml'", "did you mean `two.toml`"),
        ("look = 'bad'", "surface.wgsl:1"),
        ("look = 'flta'", "did you mean `flat`"),
        ("param = 'glow=1'", "no parameter `glow`"),
        ("room = 'bleu'", "did you mean `blue`"),
        ("moves = 'two.toml'", "is not a number"),
    ];
    let cases =
        Vec::from_iter(broken.iter().zip(1..).map(|(it, n)| format!("name = '{n}'\n{}", it.0)));
    let mut cases = Vec::from_iter(cases.iter().map(String::as_str));
    cases.push("name = 'far'\nlevel = 'loop.toml'\nlook = 'flat'\nmoves = [[2000, 0]]");
    let scratch = with_cases(&cases);
    scratch.write("bad.toml", "veiw = 3");
    scratch.write("bad/surface.wgsl", "fn surface(");
    scratch.write("loop.toml", THIN_LOOP);
    let said = run(&scratch, "test t.toml --update").fails(1, "far: move 1 was cut short").stdout;
    assert!(said.ends_with("7 broken, 1 updated\n"), "{said}");
    broken.iter().for_each(|(_, words)| assert!(said.contains(words), "{words}: {said}"));
    assert_eq!(names(&scratch, "expected"), ["far.png"]);
}

#[test]
fn cases_are_picked_by_name_or_folder() {
    let scratch =
        with_cases(&["name = 'start'", "name = 'game/1'", "name = 'game/2'", "name = 'games'"]);
    assert_eq!(
        verdicts(&scratch, "game/2 start", 1),
        ["FAILED start", "FAILED game/2", "2 failed"]
    );
    assert_eq!(verdicts(&scratch, "game", 1), ["FAILED game/1", "FAILED game/2", "2 failed"]);
    assert_eq!(run(&scratch, "test t.toml game strat").fails(1, "did you mean `start`").stdout, "");
}

#[test]
fn every_fault_of_the_file_is_told_with_its_line_before_anything_is_drawn() {
    let faults = [
        ("name = 'b'\nsise = '8x8'", "did you mean `size`"),
        ("name = 'c'\nsize = [0, 8]", "1280x720"),
        ("name = 'd'\nsize = '16385x8'", "16384"),
        ("name = 'e'\nat = [1, 5, 2]", "two finite numbers"),
        ("name = 'f'\nat = '2e6,0'", "coordinate limit"),
        ("name = 'g'\nframe = [[1, 0, 0], [1]]", "four finite numbers"),
        ("name = 'h'\nframe = [1, 2, 2, 4]", "no inverse"),
        ("name = 'i'\ntolerance = 256", "0 to 255"),
        ("name = 'j'\nmoves = '-'", "standard input"),
        ("name = 'k'\nmoves = [[1e5, 0]]", "shorter moves"),
        ("name = 'l'\nparams = { glow = 'blu' }", "`blu`"),
        ("max_pixels = 1\nmax-pixels = 2\nname = 'm'", "twice"),
        ("name = 'n'\ngoal = 'yes'", "`true` or `false`"),
        ("view = 1\nname = 'FINE'", "earlier case is named `fine`"),
        ("view = 1\nname = '../out'", "`../out` cannot"),
        ("view = 1\nname = '/root'", "`/root` cannot"),
        ("view = 1\nname = ''", "`` cannot"),
        (&format!("view = 1\nname = '{}'", "x".repeat(201)), "200 bytes"),
    ];
    let scratch = with_cases(&[&["name = 'fine'"], &faults.map(|(keys, _)| keys)[..]].concat());
    let told = run(&scratch, "test t.toml --update --report r").fails(1, "").stderr;
    let errors = Vec::from_iter(told.split("\n\n"));
    assert_eq!(errors.len(), faults.len(), "{told}");
    for (error, (keys, words)) in errors.iter().zip(faults) {
        let line = keys.lines().nth(1).unwrap();
        assert!(error.contains(words) && error.contains(&line[..9]), "{keys}: {error}");
    }
    assert_eq!(names(&scratch, ""), ["t.toml", "two.toml"]);

    for (text, words) in [
        ("", "has no cases"),
        ("[case]\nname = 'a'", "double brackets"),
        ("case = [1]", "found a number"),
        ("[[case]]\nname = 'a'", "no `level`"),
        ("[[case]]\nlevel = 'torus'", "no `name`"),
        ("[[case]]\nname = 'a", "t.toml:2"),
        (&"[[case]]\n".repeat(10_001), "10,000"),
    ] {
        scratch.write("t.toml", text);
        run(&scratch, "test t.toml").fails(1, words);
    }
}

#[test]
fn the_reports_hold_their_pictures_and_keep_names_as_text() {
    let odd = r#"name = "<script>'&\"]]>\u0001\n\\\uffff</script>""#;
    let scratch = with_cases(&["name = 'good'", odd]);
    verdicts(&scratch, "--update", 0);
    write_cases(
        &scratch,
        &["name = 'good'", &format!("{odd}\nview = 9"), "name = 'bad'\nroom = \"<i>\\u001b\""],
    );
    verdicts(&scratch, "--report out/r", 1);
    let (page, junit) = (scratch.read("out/r/index.html"), scratch.read("out/r/junit.xml"));
    for text in [&page, &junit] {
        assert!(!text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{ffff}'));
        assert!(
            !text.contains("<script") && !text.contains("<i>") && text.contains("&lt;script&gt;")
        );
    }
    let odd = "testcase <script>'&\"]]>\\u{1}\\n\\\u{fffd}</script>";
    assert_eq!(attributes(&junit, "name")[2..], ["testcase good", odd, "testcase bad"]);
    let counts = ["tests", "failures", "errors"].map(|name| attributes(&junit, name).remove(1));
    assert_eq!(counts, ["testsuite 3", "testsuite 1", "testsuite 1"]);
    let messages = attributes(&junit, "message");
    assert!(messages[0].starts_with("failure ") && messages[1].starts_with("error "));

    let image =
        regex_lite::Regex::new(r#"<img alt="(\w+)"[^>]* src="data:image/png;base64,([^"]+)""#)
            .unwrap();
    let found = Vec::from_iter(image.captures_iter(&page).map(|it| it.extract::<2>().1));
    let labels = Vec::from_iter(found.iter().map(|[label, _]| *label));
    assert_eq!(labels, ["actual", "expected", "expected", "actual", "difference", "expected"]);
    assert!(found[0] == found[3] && found[1] == found[2] && found[0][1] != found[1][1]);
    assert_eq!(page.matches("src=").count(), found.len());
    assert!(page.contains(r#"type="range""#) && !page.contains("href") && !page.contains("url("));
}

#[test]
fn nothing_that_a_case_reads_is_replaced_or_removed() {
    let scratch = with_cases(&["name = 'a'", "name = 'b'\nmoves = 'expected/a.png'"]);
    scratch.write("expected/a.png", "1 0");
    run(&scratch, "test t.toml --update").fails(1, "would replace expected/a.png");
    assert_eq!(names(&scratch, "expected"), ["a.png"]);

    let inputs = ["failed/a.actual.png", "failed/a.difference.png", "junit.xml"];
    let cases = inputs.map(|input| format!("name = '{input}'\nmoves = '{input}'"));
    write_cases(&scratch, &["name = 'a'", &cases[0], &cases[1], &cases[2]]);
    inputs.iter().for_each(|input| _ = scratch.write(input, "1 0"));
    let outcome = run(&scratch, "test t.toml --report .");
    outcome.fails(1, "would replace failed/a.actual.png").fails(1, "would replace ./junit.xml");
    assert!(inputs.iter().chain(&["expected/a.png"]).all(|input| scratch.read(input) == "1 0"));
    assert!(!scratch.path("index.html").exists());
}

#[test]
fn the_starter_passes_once_it_has_references() {
    let scratch = Scratch::new();
    run(&scratch, "new test t.toml").succeeds();
    run(&scratch, "new test t.toml").fails(1, "--force");
    assert_eq!(verdicts(&scratch, "--update", 0)[3], "3 updated");
    assert_eq!(verdicts(&scratch, "", 0)[3], "3 passed");
}

#[test]
fn the_library_does_what_the_command_does() {
    let scratch = with_cases(&["name = 'a'", "name = 'b'"]);
    let tests = || PictureTests::load(scratch.path("t.toml")).unwrap();
    assert!(tests().only(&["c"]).is_err());
    assert!(tests().only(&["a"]).unwrap().update(true).run().unwrap().passed());
    let report = tests().run().unwrap();
    assert!(!report.passed());
    let by_command = scratch.run(&["test", scratch.path("t.toml").to_str().unwrap()]);
    assert_eq!(format!("{report}\n"), by_command.stdout);
    report.save(scratch.path("r")).unwrap();
    assert_eq!(names(&scratch, "r"), ["index.html", "junit.xml"]);
}
