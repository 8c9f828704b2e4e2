use glam::DVec2;
use quick_xml::events::Event;
use unflat::Image;

use super::*;
use crate::support::keep_for_inspection;

/// The SVG that a command writes where there is no adapter, checked to be well formed.
fn figure(scratch: &Scratch, line: &str) -> String {
    let mut command = scratch.command(&words(&format!("map {line} -o out.svg")));
    for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(drivers, scratch.path("no-driver.json"));
    }
    assert_eq!(Outcome::of(&mut command, "").succeeds().stdout, "");
    let svg = scratch.read("out.svg");
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != Event::Eof {}
    svg
}

fn captures(pattern: &str, svg: &str) -> Vec<String> {
    let pattern = regex_lite::Regex::new(pattern).unwrap();
    pattern.captures_iter(svg).map(|found| found[1].to_owned()).collect()
}

fn texts(svg: &str) -> Vec<String> {
    let escaped = captures("<text [^>]*>([^<]*)</text>", svg);
    escaped.iter().map(|text| quick_xml::escape::unescape(text).unwrap().into_owned()).collect()
}

/// The corners of each unbroken part of the first line of this colour and width.
fn strokes(svg: &str, color: &str, width: &str) -> Vec<Vec<DVec2>> {
    let pattern = format!(r#"d="M([^"]*)" fill="none" stroke="{color}" stroke-width="{width}"#);
    let point = |text: &str| {
        let (x, y) = text.split_once(',').unwrap();
        DVec2::new(x.parse().unwrap(), y.parse().unwrap())
    };
    captures(&pattern, svg)[0].split('M').map(|part| part.split('L').map(point).collect()).collect()
}

#[test]
fn an_svg_needs_no_adapter_and_has_pale_areas_and_dark_lines_on_white() {
    let svg = figure(&Scratch::new(), "cube --size 900x600");
    assert!(svg.contains(r#"width="900" height="600""#));
    assert_eq!(captures(r#"<rect [^>]* fill="([^"]*)""#, &svg)[0], "#ffffff");
    let texts = texts(&svg);
    assert!(["FRONT", "A", "8"].iter().all(|it| texts.contains(&it.to_string())));

    let grey = |hex: &String| {
        let byte = |at: usize| f64::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        0.3 * byte(0) + 0.59 * byte(2) + 0.11 * byte(4)
    };
    let floors = captures(r##"<path d="M(?:\S+ ){3}[^"]*Z" fill="#(\w+)"/>"##, &svg);
    assert!(floors.len() >= 12 && floors.iter().all(|it| grey(it) > 180.0), "{floors:?}");
    let inks = captures(r##"(?:stroke|<text [^>]*fill)="#(\w+)""##, &svg);
    assert!(inks.len() > 40 && inks.iter().all(|it| grey(it) < 128.0), "{inks:?}");
}

#[test]
fn a_levels_words_stay_text() {
    let scratch = Scratch::new();
    scratch.write(
        "words.toml",
        r#"
        title = "</title><script>\u0000"
        [[room]]
        name = "r-1"
        sign = [{ text = "a < b & \"c\" ]]>\nπ\u001b</text>\uffff", at = [0, 1] }]
        "#,
    );
    let svg = figure(&scratch, "words.toml");
    assert!(texts(&svg)[0].starts_with("</title><script>"));
    assert_eq!(texts(&svg)[1..], ["a < b & \"c\" ]]>", "π </text>\u{fffd}", "r-1"]);
    assert!(!svg.contains("<script") && !svg.contains(|it: char| it.is_control() && it != '\n'));
}

#[test]
fn marks_of_direction_are_not_spelled_out() {
    let (scratch, text) = (Scratch::new(), "\u{200f}שלום\u{200e} \u{2067}x\u{2069}");
    let sign = format!("sign = [{{ text = '{text}', at = [0, 1] }}]");
    scratch.write("a.toml", format!("title = '{text}'\n[[room]]\nname = 'r'\n{sign}"));
    let svg = figure(&scratch, "a.toml");
    assert_eq!(texts(&svg), [text, text, "r"]);
    assert!(!svg.contains(['\\', '\u{200f}']), "{svg}");
}

#[test]
fn a_beam_and_a_walk_are_drawn_from_the_start_with_their_lengths() {
    let scratch = Scratch::new();
    scratch.write(
        "torus.toml",
        r#"
        link = [{ from = "east.left", shift = [4, 0] }, { from = "north.left", shift = [0, 4] }]
        [[room]]
        name = "square"
        portal = [
          { name = "east", points = [[2, -2], [2, 2]] },
          { name = "north", points = [[2, 2], [-2, 2]] },
        ]
        "#,
    );
    scratch.write("moves", "0.9 1.2\n-3 0\n");
    let line = "torus.toml --at -0.1,0.3 --beam 3/4 --moves moves";
    let svg = figure(&scratch, line);
    let told = texts(&svg).join(" ");
    assert!(told.contains("The beam closes up after 20. The walk is 4.5 long."), "{told}");
    // It crosses three times one way and four times the other.
    let beam = strokes(&svg, "#000000", "1.3");
    assert_eq!(beam.len(), 8);
    for by in beam.iter().map(|part| part[1] - part[0]) {
        assert!((by.y + 0.75 * by.x).abs() < 0.03, "{by}");
    }
    assert_eq!(strokes(&svg, "#1030a0", "2.2")[0][0], beam[0][0]);

    let told = texts(&figure(&scratch, "torus.toml --beam -30 --beam-length 7")).join(" ");
    assert!(told.contains("has not closed up after 7."), "{told}");
    // A turned frame turns the beam.
    let turned = figure(&scratch, "torus.toml --beam 0 --beam-length 1 --frame 0,1,-1,0");
    let beam = &strokes(&turned, "#000000", "1.3")[0];
    assert!(beam[0].x == beam[1].x && beam[1].y < beam[0].y, "{beam:?}");

    let yellow = |line: &str| {
        run(&scratch, &format!("map {line} -o a.png --size 900x900")).succeeds();
        let image = Image::load(scratch.path("a.png")).unwrap();
        let is_yellow = |[red, green, blue, _]: [u8; 4]| red > 240 && green > 210 && blue < 90;
        (0..900).filter(|&x| is_yellow(image.pixel(x, 300))).count()
    };
    assert!(yellow("torus.toml") == 0 && yellow(line) >= 3);
}

#[test]
fn the_spiders_path_is_one_straight_line_over_five_faces() {
    let svg = figure(&Scratch::new(), "spider-and-fly --to-room east --to 6,1");
    assert!(texts(&svg).contains(&"The shortest path is 40 long.".to_owned()));
    let [line] = &strokes(&svg, "#b01010", "")[..] else { panic!("it is broken") };
    let (from, to) = (line[0], line[line.len() - 1]);
    assert!(line.len() == 6 && from.distance(to) > 300.0, "{line:?}");
    assert!(line.iter().all(|&at| (to - from).normalize().perp_dot(at - from).abs() < 0.02));
}

#[test]
fn a_handout_has_its_title_and_names_what_its_question_asks_about() {
    let scratch = Scratch::new();
    for (level, title, names) in [
        (
            "spider-and-fly",
            "The spider and the fly",
            &["spider", "fly", "[^<]*1 below the ceiling[^<]*"][..],
        ),
        ("dodecahedron", "Dodecahedron", &["pink tree"]),
        ("tokarsky", "Tokarsky's room", &["fire", "cat"]),
    ] {
        let svg = figure(&scratch, level);
        assert_eq!(texts(&svg)[0], title);
        for name in names {
            let sizes = captures(&format!(r#"font-size="([^"]*)"[^>]*>{name}<"#), &svg);
            let is_legible = |size: &String| size.parse::<f64>().unwrap() > 9.0;
            assert!(!sizes.is_empty() && sizes.iter().all(is_legible), "{name}: {sizes:?}");
        }
    }
}

fn lengths(scratch: &Scratch, line: &str) -> Vec<String> {
    let mut lengths = captures(r">\[([^<]*)\]</text>", &figure(scratch, line));
    lengths.sort();
    lengths
}

#[test]
fn each_side_of_a_net_has_its_length_once() {
    let scratch = Scratch::new();
    assert!(lengths(&scratch, "spider-and-fly").is_empty());
    // Six faces have 24 sides, and five folds join them.
    let found = lengths(&scratch, "spider-and-fly --lengths --size 1200x1200");
    assert!(found.len() == 19 && found.iter().all(|it| it == "12" || it == "30"), "{found:?}");
}

#[test]
fn lengths_are_as_the_start_sees_them_and_left_out_if_a_loop_changes_them() {
    let scratch = Scratch::new();
    let rooms = r#"
        player = { at = [1, 1] }
        [[room]]
        name = "a"
        wall = [{ points = [[0, 3], [0, 0], [4, 0]] }]
        portal = [{ name = "door", points = [[4, 0], [0, 3]] }]
        [[room]]
        name = "b"
        wall = [{ points = [[8, 0], [0, 6]] }]
        portal = [
          { name = "door", points = [[0, 0], [8, 0]] },
          { name = "back", points = [[0, 6], [0, 0]] },
        ]
        [[room]]
        name = "unreached"
        wall = [{ points = [[0, 0], [7, 0]] }]
        [[link]]
        from = "a/door.left"
        to = "b/door.left"
        "#;
    scratch.write("a.toml", rooms);
    assert_eq!(lengths(&scratch, "a.toml --lengths"), ["3", "3.75", "4", "5", "5", "6.25"]);
    let doubled = lengths(&scratch, "a.toml --lengths --frame 2,0,0,2");
    assert_eq!(doubled, ["10", "10", "12.5", "6", "7.5", "8"]);

    let looped = rooms.replace("a/door.left", "b/back.left").replace("{ at", "{ room = 'b', at");
    scratch.write("loop.toml", looped);
    assert!(lengths(&scratch, "loop.toml --lengths").is_empty());
    assert!(scratch.read("out.svg").contains("a loop changes them"));
}

#[test]
fn a_made_surface_names_each_face_once_and_no_side_as_a_corner() {
    let scratch = Scratch::new();
    let count = |kind: &str, words: &str| {
        let file = format!("{}.toml", &kind[..4]);
        if !scratch.path(&file).exists() {
            run(&scratch, &format!("new surface {kind} -o {file}")).succeeds();
        }
        texts(&figure(&scratch, &file)).iter().filter(|it| it.starts_with(words)).count()
    };
    assert_eq!(["face", "8"].map(|words| count("octahedron", words)), [0, 1]);
    assert_eq!(count("cube", "front"), 1);
    assert_eq!(["side 2", "2", "polygon"].map(|words| count("polygon 8", words)), [2, 0, 1]);
}

#[test]
fn glass_curtains_and_doors_have_lines_of_their_own_which_the_caption_tells() {
    let (scratch, mut lines) = (Scratch::new(), Vec::new());
    let told = ["is glass", "is a curtain", "is a door"];
    for (item, words) in [
        ("wall = [{ kind = 'glass'", told[0]),
        ("wall = [{ kind = 'curtain'", told[1]),
        ("pickup = [{ at = [0, -1], key = 'k' }]\ndoor = [{ key = 'k'", told[2]),
    ] {
        let room =
            format!("[[room]]\nname = 'r'\n{item}, color = 'red', points = [[-2, 1], [2, 1]] }}]");
        scratch.write("a.toml", room);
        let svg = figure(&scratch, "a.toml");
        assert_eq!(Vec::from_iter(told.into_iter().filter(|it| svg.contains(it))), [words]);
        let parts = strokes(&svg, "#960000", "");
        let heights = parts.iter().flatten().map(|at| (at.y - parts[0][0].y).abs());
        assert!(parts.concat().len() > 20, "it is a plain line");
        lines.push((parts.len() > 1, heights.fold(0.0, f64::max) > 1.0));
    }
    // Whether each is in many parts, and whether it strays to the side.
    assert_eq!(lines, [(true, false), (false, true), (true, true)]);
}

#[test]
fn a_path_goes_round_a_wall_and_the_lack_of_one_is_told() {
    let scratch = Scratch::new();
    scratch.write(
        "wall.toml",
        "[[room]]\nname = 'a'\nwall = [{ points = [[3, -9], [3, 4]] }]\n[[room]]\nname = 'b'",
    );
    let svg = figure(&scratch, "wall.toml --to 6,0");
    assert!(texts(&svg).contains(&"The shortest path is 10 long.".to_owned()));
    let line = &strokes(&svg, "#b01010", "")[0];
    assert!(line[0].y == line[line.len() - 1].y && line[1].y < line[0].y - 50.0, "{line:?}");
    let wide = texts(&figure(&scratch, "wall.toml --to 6,0 --radius 1")).join(" ");
    assert!(wide.contains("The path is 12."), "{wide}");

    let outcome = run(&scratch, "map wall.toml -o a.svg --to 0,0 --to-room b").succeeds();
    assert!(outcome.stderr.contains("no path") && scratch.read("a.svg").contains("No path"));
}

#[test]
fn a_route_that_cannot_be_is_refused_and_no_input_is_written_over() {
    let scratch = two_rooms();
    scratch.write("loop.toml", THIN_LOOP);
    scratch.write("far", "900 0\n".repeat(3));
    scratch.write("moves.svg", "1 0\n");
    for (line, status, words) in [
        ("two.toml -o a.svg --beam north", 2, "2/3"),
        ("two.toml -o a.svg --beam 30 --beam-length -1", 2, "a number from"),
        ("two.toml -o a.svg --beam-length 3", 2, "--beam"),
        ("two.toml -o a.svg --radius 1", 2, "--to"),
        ("two.toml -o a.svg --to 1,1 --to-room bleu", 1, "`blue`"),
        ("two.toml -o a.pdf", 2, ".svg"),
        ("two.toml -o a.svg --room bleu", 1, "`blue`"),
        ("two.toml -o a.svg --moves two.toml", 1, "not a number"),
        ("two.toml -o moves.svg --moves moves.svg", 1, "moves.svg"),
        ("loop.toml -o a.svg --moves far", 1, "move 3"),
    ] {
        run(&scratch, &format!("map {line}")).fails(status, words);
    }
    assert_eq!(names(&scratch, ""), ["far", "loop.toml", "moves.svg", "two.toml"]);
    assert_eq!(scratch.read("moves.svg"), "1 0\n");
}

#[test]
fn the_map_matches_its_picture() {
    let scratch = Scratch::new();
    scratch.write(
        "cone.toml",
        r#"
        player = { at = [1, 1] }
        link = [
          { from = "x.left", to = "y.right" },
          { from = "out.left", to = "in.right", one_way = true },
        ]
        [[room]]
        name = "cone"
        floor = "seagreen"
        wall = [{ points = [[4, 0], [4, 2], [2, 4], [0, 4]] }]
        portal = [
          { name = "x", points = [[0, 0], [4, 0]] },
          { name = "y", points = [[0, 0], [0, 4]] },
          { name = "out", points = [[4, 2], [2, 4]] },
        ]
        [[room]]
        name = "cell"
        floor = "slateblue"
        wall = [{ points = [[0, 0], [3, 0], [3, 3], [0, 3]], closed = true }]
        portal = [{ name = "in", points = [[0, 0.5], [0, 2.5]] }]
        shape = [{ circle = { at = [2, 2], radius = 0.5 }, color = "gold" }]
        "#,
    );
    let outcome = run(&scratch, "map cone.toml -o map.png --size 400x240").succeeds();
    assert_eq!(outcome.stdout + &outcome.stderr, "");
    // A case cannot draw a map.
    let [map, reference] = [scratch.path("map.png"), project_file("tests/references/map.png")]
        .map(|path| Image::load(path).unwrap());
    let found = map.compare(&reference, 3);
    assert!(
        found.same_size() && found.differing_pixels() <= 48,
        "{found}; if {} is right, copy it to tests/references",
        keep_for_inspection("map", &map).display()
    );
}

#[test]
fn a_map_that_is_too_large_or_has_nowhere_to_go_is_refused() {
    let scratch = two_rooms();
    run(&scratch, "map two.toml -o a.png --size 16385x1").fails(1, "16384");
    run(&scratch, "map two.toml -o two.toml/a.png --size 8x8").fails(1, "a.png");
}
