//! Each limit admits what is at it, and refuses what is beyond it by name.

use super::*;

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Room `a` and `copies` copies of it.
fn copied(items: &str, copies: usize) -> String {
    in_room(items) + &repeated(copies, |i| format!("[[room]]\nname = 'r{i}'\nlike = 'a'\n"))
}

#[test]
fn coordinates() {
    sound(&in_room("[[room.wall]]\npoints = [[-1e6, 0], [0, 1000000]]"));
    one_error(&in_room("[player]\nat = [0, -1000000.5]"), "-1000000.5", &["coordinate limit"]);
    let circle = "[[room.shape]]\ncircle = { at = [999999, 0], radius = 2 }";
    one_error(&in_room(circle), "{", &["coordinate limit"]);
}

#[test]
fn the_scale_of_the_start() {
    let start = |frame| in_room(&format!("[player]\nframe = {frame}"));
    sound(&start("[[1e6, 0], [0, 1e-6]]"));
    for frame in ["[[1.1e6, 0], [0, 1]]", "[[1, 0], [0, 9e-7]]", "[[1, 1], [1, 1.000001]]"] {
        one_error(&start(frame), frame, &["scale limit"]);
    }
}

#[test]
fn segments_with_copies_counted() {
    let wall = format!("[[room.wall]]\npoints = [{}]", repeated(1001, |i| format!("[{i}, 0],")));
    let full = copied(&wall, 999);
    assert_eq!(sound(&full).rooms.len(), 1000);
    let one_more = full + "[[room.wall]]\npoints = [[7, 7], [8, 8]]";
    one_error(&one_more, "[[7, 7]", &["1,000,000 segments"]);
    let level = one_error(&copied(&wall, 5000), "'a'", &["1,000,000 segments"]);
    assert!(level.rooms.is_empty(), "there is nothing to build a world from");
}

#[test]
fn a_solid_circle_is_128_segments() {
    let circle =
        |solid| format!("[[room.shape]]\ncircle = {{ at = [0, 0], radius = 1 }}\nsolid = {solid}");
    sound(&copied(&circle(true), 7811));
    one_error(&copied(&circle(true), 7812), "'a'", &["1,000,000 segments"]);
    sound(&copied(&circle(false), 7812));
}

#[test]
fn a_long_text_cannot_be_copied_without_end() {
    let sign = format!("[[room.sign]]\nat = [0, 0]\ntext = '{}'", "x".repeat(100_000));
    one_error(&copied(&sign, 1000), "'a'", &["1,000,000 segments"]);
}

#[test]
fn portals_with_those_of_matrix_links_counted() {
    let portals =
        repeated(100, |i| format!("[[room.portal]]\nname = 'p{i}'\npoints = [[0, 0], [1, 0]]\n"));
    let full = copied(&portals, 999);
    sound(&full);
    one_error(&(full + "[[link]]\nfrom = 'a/p0'\nshift = [0, 1]"), "'a/p0'", &["100,000 portals"]);
}

#[test]
fn a_huge_text_is_refused_before_it_is_read() {
    one_error(&"#".repeat((64 << 20) + 1), "#", &["64 MiB"]);
    // Were it parsed to its end, the error would be the unclosed list.
    one_error(&format!("x = [{}", "[0,0],".repeat(3_000_002)), "[0,0]", &["1,000,000 segments"]);
    let walls = "{ points = [[0,0],[1,1]] },".repeat(1_000_001);
    one_error(&in_room(&format!("wall = [{walls}]")), "{ points", &["1,000,000 segments"]);
}

#[test]
fn errors_are_capped() {
    let count = |line: &str| reading(&in_room(&line.repeat(20_000))).diagnostics.len();
    assert_eq!(count("[[link]]\nfrom = 'nowhere'\n"), 1000);
    assert_eq!(count("?\n"), 51);
    assert_eq!(count("floor = 'red'\n"), 51);
}

#[test]
fn deep_nesting_is_an_error_and_not_an_overflow() {
    let dotted = ["a"; 79].join(".");
    let texts = [
        format!("x = {}", "[".repeat(100_000)),
        format!("x = {}{}", "[".repeat(100_000), "]".repeat(100_000)),
        format!("x = {}1{}", "{a=".repeat(100_000), "}".repeat(100_000)),
        format!("{}b = 1", "a.".repeat(100_000)),
        format!("[{}b]", "a.".repeat(100_000)),
        format!("[{dotted}]\nx = {}1{}", format!("{{{dotted}=").repeat(79), "}".repeat(79)),
    ];
    let small_stack = std::thread::Builder::new().stack_size(512 << 10);
    let all_refused = move || texts.iter().all(|text| !reading(text).diagnostics.is_empty());
    assert!(small_stack.spawn(all_refused).unwrap().join().unwrap());
}

#[test]
fn a_million_idle_lines_cost_the_parser_nothing_and_change_nothing() {
    let idle = "\n  # é\r\n\t\n".repeat(350_000);
    let room = "[[room]] # c\n\nname = 'a'\nwall = [\n\n# d\n]\n";
    let text = format!("title = '''a\n\n# b'''\n{idle}{room}");
    assert_eq!(sound(&text).settings.about.title.unwrap(), "a\n\n# b");
    assert!(crate::property::memory::peak(|| parse_toml(&text)).1 < 0.01);
    one_error(&format!("{text}\n\nflor = 'red'"), "flor", &["`floor`"]);
    one_error(&format!("{text}\n# \u{7}\n"), "", &["comment"]);
}
