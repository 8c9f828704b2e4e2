//! Ordinary spellings read the same as the clean file, and ambiguous ones name their cause.

use regex_lite::Regex;

use super::*;
use crate::assets::Color;

/// The level without the places where things were written, or its folder.
fn meaning(text: &str) -> String {
    let spans = Regex::new(r"span: \d+\.\.\d+|\S*rules\.rhai").unwrap();
    spans.replace_all(&format!("{:?}", sound(text)), "").into_owned()
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let windows = EVERY_KEY.replace('\n', "\r\n");
    let units = || "\u{feff}".encode_utf16().chain(windows.encode_utf16());
    let files = [
        windows.clone().into_bytes(),
        format!("\u{feff}{EVERY_KEY}").into_bytes(),
        EVERY_KEY.trim_end().into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in files {
        assert_eq!(meaning(&Source::decode("", bytes).unwrap().text), meaning(EVERY_KEY));
    }
}

#[test]
fn integers_and_floats_are_the_same() {
    let integer = Regex::new(r"([ \[]-?\d+)([,\]\n ])").unwrap();
    let floats = integer.replace_all(EVERY_KEY, "${1}.0${2}");
    assert!(floats.contains("format = 1.0") && floats.contains("layer = -2.0"));
    assert_eq!(meaning(&floats), meaning(EVERY_KEY));
    for view in ["2e1", "+20", "2_0", "0x14"] {
        assert_eq!(sound(&format!("view = {view}\n{}", in_room(""))).settings.style.view, 20.0);
    }
}

#[test]
fn every_colour_spelling_is_the_same() {
    for color in ["#663399", "#639", "rebeccapurple", "RebeccaPurple", "REBECCAPURPLE"] {
        let level = sound(&in_room(&format!("floor = '{color}'")));
        assert_eq!(level.rooms[0].scenery.floor.color, Color::rgb(0x66, 0x33, 0x99));
    }
    assert_eq!(meaning(&in_room("floor = '#AbC'")), meaning(&in_room("floor = '#aaBBcc'")));
}

#[test]
fn repeated_points_are_dropped() {
    let item = |kind, points| meaning(&in_room(&format!("[[room.{kind}]]\npoints = {points}")));
    let triangle = item("shape", "[[0, 0], [1, 0], [0, 1]]");
    assert_eq!(item("shape", "[[0, 0], [1, 0], [1.0, -0.0], [0, 1]]"), triangle);
    assert_eq!(item("shape", "[[0, 0], [1, 0], [0, 1], [0, 0], [0, 0],]"), triangle);

    let ring = item("wall", "[[0, 0], [1, 0], [0, 1]]\nclosed = true");
    assert_eq!(item("wall", "[[0, 0], [1, 0], [0, 1], [0, 0]]"), ring);
    assert_eq!(item("wall", "[[0, 0], [1, 0], [0, 1], [0, 0]]\nclosed = true"), ring);
    let line = item("wall", "[[0, 0], [1, 0]]");
    assert_eq!(item("wall", "[[0, 0], [1, 0], [0, 0]]"), line);
    assert_eq!(item("wall", "[[0, 0], [1, 0]]\nclosed = true"), line);

    let portal = item("portal", "[[0, 0], [1, 0]]\nname = 'p'");
    assert_eq!(item("portal", "[[0, 0], [0, 0], [1, 0]]\nname = 'p'"), portal);
}

#[test]
fn inline_tables_dotted_keys_and_order_do_not_matter() {
    let headers = "[player]\nat = [1, 2]\n[[room]]\nname = 'a'\n[[room.shape]]\n\
                   [room.shape.circle]\nat = [0, 0]\nradius = 1\n\
                   [[room.portal]]\nname = 'p'\npoints = [[0, 0], [0, 1]]\n\
                   [[link]]\nfrom = 'p'\nto = 'p'";
    let inline = "link = [{ to = 'a/p', \"from\" = 'p' }]\nplayer.at = [1, 2]\nroom = [{\n\
                  portal = [{ points = [[0, 0], [0, 1]], name = 'p' }], name = 'a',\n\
                  shape = [{ circle.radius = 1, circle.at = [0, 0] }] }]";
    assert_eq!(meaning(inline), meaning(headers));
}

#[test]
fn a_path_may_have_backslashes_and_a_name_any_letters() {
    let level = sound("[[room]]\nname = 'Küche_2-東'\npattern = { image = '.\\brick.png' }");
    assert!(level.rooms[0].scenery.floor.pattern.is_some());
}

#[test]
fn a_decimal_comma_is_named() {
    for (line, marked) in [
        ("radius = 0,5", ",5"),
        ("radius = '0,5'", "'0,5'"),
        ("at = [-1,5, 0,2]", "[-1,5"),
        ("at = [1,5, 2]", "[1,5"),
        ("at = [1,05, 2]", "05"),
        ("frame = [[0,5, 0], [0, 1]]", "[0,5"),
        ("light = { range = 2,5 }", ""),
    ] {
        one_error(&in_room(&format!("[player]\n{line}")), marked, &["decimal comma"]);
    }
    one_error(&in_room("[[room.wall]]\npoints = [[0, 0], [1,5, 2]]"), "[1,5", &["decimal comma"]);
}

#[test]
fn what_a_word_processor_does_is_named() {
    one_error(&in_room("floor = “red”"), "“", &["curly quotes"]);
    one_error(&in_room("[player]\nat = [−1, 0]"), "−", &["minus sign"]);
    one_error(&in_room("[player]\nradius =\u{a0}1"), "\u{a0}", &["no-break"]);
    one_error(&in_room("floor = #ff0000"), "", &["in quotes"]);
    one_error(&in_room("[player]\nradius = .5"), ".5", &["`0.5`"]);
    one_error(&in_room("pattern = { image = \"art\\wall.png\" }"), "", &["`/`"]);
    one_error(&in_room("pattern = { image = \"art\\tile.png\" }"), "\"art", &["backslash"]);
    let old_mac = reading(&in_room("").replace('\n', "\r")).diagnostics;
    assert!(old_mac[0].help.as_ref().unwrap().contains("line ends"), "{old_mac:?}");
}
