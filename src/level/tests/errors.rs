//! Each slip gives one error, at its place and with its fix, and spares the rest of the level.

use super::*;

const TWO_ROOMS: &str = "[[room]]\nname = 'yard'\n\
    [[room.portal]]\nname = 'west'\npoints = [[0, 0], [0, 1]]\n\
    [[room.portal]]\nname = 'door'\npoints = [[1, 0], [1, 1]]\n\
    [[room]]\nname = 'hall'\n[[room.portal]]\nname = 'door'\npoints = [[0, 0], [0, 1]]\n";

#[track_caller]
fn bad_link(keys: &str, marked: &str, words: &[&str]) {
    let level = one_error(&format!("{TWO_ROOMS}[[link]]\n{keys}"), marked, words);
    assert_eq!((level.rooms.len(), level.links.len()), (2, 0));
}

#[track_caller]
fn bad_item(kind: &str, keys: &str, marked: &str, words: &[&str]) -> Room {
    one_error(&in_room(&format!("[[room.{kind}]]\n{keys}")), marked, words).rooms.remove(0)
}

#[test]
fn an_unknown_key_suggests_the_right_one() {
    bad_item("wall", "ponits = [[0, 0], [1, 0]]", "ponits", &["did you mean `points`?"]);
    bad_item("ball", "at = [0, 0]\ncolour = 'red'", "colour", &["did you mean `color`?"]);
    bad_item("ball", "position = [0, 0]", "position", &["did you mean `at`?"]);
    bad_item("ball", "at = [0, 0]\nbounce = 1", "bounce", &["`at`, `radius`, `color`, `image`"]);
    bad_item("ball", "at = [0, 0]\nview = 9", "view", &["above the first"]);
    bad_item("walls", "", "walls", &["did you mean `wall`?"]);
    one_error(&in_room("[[wall]]"), "wall", &["`[[room.wall]]`"]);
    one_error("[[Room]]\nname = 'a'", "Room", &["did you mean `room`?"]);
}

#[test]
fn a_table_with_the_wrong_brackets_says_which() {
    one_error(&in_room("[room.wall]"), "[room.wall]", &["`[[room.wall]]`"]);
    one_error("[room]\nname = 'a'\n[player]\nroom = 'a'", "[room]", &["`[[room]]`"]);
    one_error(&in_room("[[player]]"), "player", &["single brackets"]);
    one_error(&in_room("wall = [[0, 0], [1, 0]]"), "[0, 0]", &["points = "]);
}

#[test]
fn a_level_needs_a_room() {
    assert!(one_error("", "", &["no `room`", "`[[room]]`"]).rooms.is_empty());
    one_error("room = []\n[player]\nroom = 'a'", "[]", &["no room"]);
}

#[test]
fn a_newer_format_is_the_only_error() {
    one_error("format = 2\nweather = 'rain'\nview = ?", "2", &["needs a newer unflat"]);
    one_error(&format!("format = 0\n{}", in_room("")), "0", &["more than 0"]);
}

#[test]
fn a_version_is_a_whole_number() {
    let level = format!("format = 1.5\n{}", in_room(""));
    one_error(&level, "1.5", &["whole number", "write `format = 1`", "needs a newer unflat"]);
    let errors =
        read_look_settings(&Source::new("", "interface = 1.5"), &Location::disk("")).unwrap_err();
    assert_eq!(errors[0].message, "`interface` is a whole number, and there is no interface 1.5");
    assert!(errors[0].help.as_ref().unwrap().starts_with("write `interface = 2`"));
}

#[test]
fn a_faulty_value_falls_back_to_its_default() {
    for (line, marked, word) in [
        ("radius = 0", "0", "more than 0"),
        ("radius = nan", "nan", "finite"),
        ("speed = '4'", "'4'", "no quotes"),
        ("speed = 'fast'", "'fast'", "one number"),
        ("at = [inf, 0]", "inf", "finite"),
        ("at = [1]", "[1]", "found 1"),
        ("at = { x = 1, y = 2 }", "{", "square brackets"),
        ("color = 'gren'", "'gren'", "`green`"),
        ("color = 'light blue'", "'light", "`lightblue`"),
        ("color = 'ff0000'", "'ff", "`#ff0000`"),
        ("color = '#ff000080'", "'#ff", "alpha"),
        ("color = 'transparent'", "'tr", "CSS name"),
        ("frame = [1, 0, 0, 1]", "[1, 0,", "two rows"),
        ("room = 'b'", "'b'", "choose `a`"),
    ] {
        let level = one_error(&in_room(&format!("[player]\n{line}")), marked, &[word]);
        assert_eq!(Player { span: 0..0, ..level.player }, Level::default().player);
    }
    one_error(&format!("allow = ['cone-points']\n{}", in_room("")), "'cone", &["`cone-point`"]);
    one_error(&in_room("[params]\nx = [1, 2, 3, 4, 5]"), "[1,", &["one to four"]);
}

#[test]
fn an_item_with_no_sound_outline_is_dropped() {
    let empty = sound(&in_room("")).rooms.remove(0);
    let triangle = "points = [[0, 0], [1, 0], [0, 1]]";
    let both = format!("{triangle}\ncircle = {{ at = [0, 0], radius = 1 }}");
    for (kind, keys, marked, word) in [
        ("wall", "", "[[room.wall]]", "no `points`"),
        ("wall", "points = [[1, 1], [1, 1]]", "[[1", "no length"),
        ("wall", "points = [0, 0, 1, 1]", "[0", "brackets of its own"),
        ("shape", "points = [[0, 0], [1, 0], [0, 0]]", "[[0", "no area"),
        ("shape", "color = 'red'", "[[room.shape]]", "`points` or `circle`"),
        ("shape", &both, "{", "not both"),
        ("shape", "circle = { at = [0, 0] }", "{", "no `radius`"),
        ("portal", &format!("name = 'p'\n{triangle}"), "[[0", "two points"),
        ("sign", "at = [0, 0]", "[[room.sign]]", "no `text`"),
    ] {
        assert_eq!(bad_item(kind, keys, marked, &[word]), empty);
    }
}

#[test]
fn names_are_checked() {
    one_error("[[room]]\nname = 'my room'", "'my", &["`my-room`"]);
    one_error(&in_room("[[room]]\nname = 'a'"), "'a'", &["already a room"]);
    one_error(&TWO_ROOMS.replace("west", "door"), "'door'\npoints = [[1", &["already has"]);
    one_error(
        &in_room("[[room]]\nname = 'b'\nlike = 'z'\n[[room]]\nname = 'a'"),
        "'a'",
        &["already"],
    );
    one_error(&in_room("like = 'a'"), "'a'", &["earlier"]);
    one_error(&in_room("like = 'b'\n[[room]]\nname = 'b'"), "'b'", &["earlier"]);
    one_error(&format!("{TWO_ROOMS}[[room]]\nname = 'c'\nlike = 'yrad'"), "'yrad'", &["`yard`"]);
}

#[test]
fn a_faulty_link_is_dropped() {
    bad_link("from = 'wets'\nto = 'hall/door'", "'wets'", &["did you mean `west`?"]);
    bad_link("from = 'west'\nto = 'door'", "'door'", &["`yard/door` or `hall/door`"]);
    bad_link("from = 'west'\nto = 'hal/door'", "'hal/", &["did you mean `hall`?"]);
    bad_link("from = 'west'\nto = 'hall/west'", "'hall/", &["no portal in `hall`"]);
    bad_link("from = 'west'\nto = 'hall.door'", "'hall.", &["`hall/door`"]);
    bad_link("from = 'west.Left'\nto = 'west.right'", "'west.L", &["`left`"]);
    bad_link("from = 'west.left'\nto = 'hall/door'", "'hall/", &["only one end"]);
    bad_link("from = 'west'\nto = 'west'\nshift = [1, 0]", "[1, 0]", &["`to` and `shift`"]);
    bad_link("from = 'west'\nmirror = true", "[[link]]", &["no `to`"]);
    bad_link("to = 'west'", "[[link]]", &["no `from`"]);
    bad_link("from = 'west'\nto = 'west'\nstretch = -1", "-1", &["more than 0"]);
    bad_link("from = 'west'\nto = 'west'\nmiror = true", "miror", &["`mirror`"]);
    bad_link("from = 'west'\nroom = 'attic'", "'attic'", &["`hall` or `yard`"]);
    for matrix in ["[[1, 2], [2, 4]]", "[[0, 0], [0, 0]]", "[[0.1, 0.3], [0.7, 2.1]]"] {
        bad_link(&format!("from = 'west'\nmatrix = {matrix}"), matrix, &["squashed onto a line"]);
    }
}

#[test]
fn files_and_what_opens_a_door_must_exist() {
    let sprite =
        |image, words| bad_item("sprite", &format!("at = [0, 0]\nimage = '{image}'"), "'", words);
    sprite("brik.png", &["not there", "did you mean `brick.png`?"]);
    sprite("brick", &["did you mean `brick.png`?"]);
    sprite(".", &["not a file"]);
    bad_item(
        "shape",
        "circle = { at = [0, 0], radius = 1 }\npattern = 'brick.png'",
        "'brick",
        &["{ image ="],
    );
    sprite("huge.png", &["2049x1", "limit is 2048"]);
    sprite("cut.png", &["damaged"]);
    sprite("second.toml", &["not a PNG"]);
    let goal = "circle = { at = [0, 0], radius = 1 }\nnext = 'secnod.toml'";
    assert_eq!(bad_item("goal", goal, "'secnod", &["`second.toml`"]).objects.goals[0].next, None);

    let door = "points = [[0, 0], [0, 1]]";
    bad_item("door", door, "[[room.door]]", &["`key` or `plate`"]);
    bad_item("door", &format!("{door}\nplate = 'slab'"), "'slab'", &["no plate named `slab`"]);
    let wrong_key = format!("{door}\nkey = 'brsas'\n[[room.pickup]]\nat = [0, 0]\nkey = 'brass'");
    assert!(
        bad_item("door", &wrong_key, "'brsas'", &["did you mean `brass`?"])
            .objects
            .doors
            .is_empty()
    );

    let homeless = read(&Source::new("", in_room("pattern = { image = 'brick.png' }")), None);
    assert!(homeless.diagnostics[0].message.contains("no folder"));
}

#[test]
fn a_slip_in_any_one_line_gives_one_error() {
    let lines: Vec<_> = EVERY_KEY.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        let slips = match line.split_once(" = ") {
            Some((_, "\"\"\"")) => continue,
            Some((key, _)) => {
                ["1979-05-27", "?", "[[1, 2]", "\"open"].map(|v| format!("{key} = {v}")).to_vec()
            }
            None if line.starts_with('[') => vec![line[..line.len() - 1].to_owned()],
            None => continue,
        };
        for slip in slips {
            let text = [&lines[..index], &[slip.as_str()], &lines[index + 1..]].concat().join("\n");
            one_error(&text, "", &[]);
        }
    }
}

#[test]
fn all_errors_come_in_one_run_and_the_rest_is_kept() {
    let text = "view = 1,5\n\
                [[room]]\nname = 'a'\nfloor = 'gren'\nfloor = 'red'\n\
                [[room.wall]]\npoints = [[0, 0], [1, 1]\n\
                [[room.wall]]\npoints = [[nan, 0], [1], [2, 2]]\n\
                [[room.wall]]\npoints = [\n  [5, 5],\n  [6, 6],\n]\nclosed = True\n\
                [[link]]\nfrom = 'nowhere'\n";
    let Reading { level, diagnostics, .. } = reading(text);
    let source = Source::new("", text);
    let lines: Vec<_> =
        diagnostics.iter().map(|d| source.line_and_column(d.span.start).0).collect();
    assert_eq!(lines, [1, 4, 5, 7, 9, 9, 15, 17], "{}", source.report(&diagnostics));
    assert_eq!(level.settings.style.view, 12.0);
    let [wall] = &level.rooms[0].walls[..] else { panic!("{level:?}") };
    assert_eq!(wall.points[0], glam::dvec2(5.0, 5.0));
    assert_eq!(&text[level.rooms[0].span.clone()], "'a'", "spans survive the errors");
}

#[test]
fn the_radius_of_a_light_is_less_than_its_range() {
    let placed = |keys| in_room(&format!("[[room.light]]\nat = [0, 0]\n{keys}"));
    one_error(&placed("radius = 8"), "8", &["less than its range of 8"]);
    one_error(&placed("radius = -1"), "-1", &["from 0 to"]);
    one_error(&placed("radius = 9\nrange = 'far'"), "'far'", &["a number"]);
    one_error(&in_room("[player]\nlight = { range = 2, radius = 3 }"), "3", &["range of 2"]);
    assert_eq!(sound(&placed("")).rooms[0].scenery.lights[0].glow.radius, 0.0);
}
