use super::*;

const ISLAND: &str = "[[room]]\nname = 'home'\n[[room]]\nname = 'island'\n";

#[test]
fn each_file_gets_a_verdict_and_the_worst_decides_the_status() {
    let scratch = two_rooms();
    scratch.write("island.toml", ISLAND);
    scratch.write("bad.toml", "veiw = 3\nshadow = 'blurple'\n[[room]]\nname = 'r'");

    let clean = run(&scratch, "check --strict two.toml").succeeds();
    assert_eq!((&*clean.stdout, &*clean.stderr), ("two.toml: ok\n", ""));
    assert!(run(&scratch, "check island.toml").succeeds().stderr.contains("island.toml:4:8"));
    run(&scratch, "check --strict island.toml").fails(1, "warning");

    let all = run(&scratch, "check bad.toml missing.toml island.toml two.toml");
    let all = all.fails(1, "bad.toml:1:1").fails(1, "bad.toml:2:10").fails(1, "missing.toml");
    assert_eq!(all.stdout, "bad.toml: has errors\nisland.toml: has warnings\ntwo.toml: ok\n");
}

#[test]
fn a_dodecahedrons_fifty_warnings_are_told_as_two() {
    let level = project_file("tests/lessons/dodeca.toml");
    let told = Scratch::new().run(&["check", level.to_str().unwrap()]).succeeds().stderr;
    assert_eq!(told.matches("warning[").count(), 2);
    assert!(told.contains("29 more like this") && told.contains("19 more like this"), "{told}");
}

#[test]
fn a_game_is_checked_level_by_level() {
    let scratch = Scratch::new();
    let leading_to = |next| {
        format!(
            "[[room]]\nname = 'r'\ngoal = [{{ points = [[1, 1], [2, 1], [1, 2]], next = '{next}' }}]"
        )
    };
    scratch.write("game/1.toml", leading_to("2.toml"));
    scratch.write("game/2.toml", leading_to("3.toml"));
    let outcome = run(&scratch, "check game").fails(1, "2.toml:3:");
    assert_eq!(outcome.stdout.replace('\\', "/"), "game/1.toml: ok\ngame/2.toml: has errors\n");
}

#[test]
fn a_look_is_checked_by_its_folder_by_a_file_of_it_or_by_a_level_that_names_it() {
    let scratch = Scratch::new();
    scratch.write("two.toml", TWO_ROOMS.replace("flat", "mine"));
    run(&scratch, "check two.toml").fails(1, "two.toml:3:8").fails(1, "no look `mine`");
    for target in ["mine", "mine/surface.wgsl", "two.toml"] {
        scratch.write("mine/surface.wgsl", "\nfn surface(s: Surface) -> vec4f { return oops; }");
        run(&scratch, &format!("check {target}")).fails(1, "surface.wgsl:2:");
        scratch.write("mine/surface.wgsl", "fn surface(s: Surface) -> vec4f { return vec4f(1); }");
        run(&scratch, &format!("check {target}")).succeeds();
    }
}

#[test]
fn a_file_wins_over_the_built_in_level_of_its_name() {
    let scratch = Scratch::new();
    run(&scratch, "check torus").succeeds();
    scratch.write("torus", "nonsense");
    run(&scratch, "check torus").fails(1, "torus:1:");
}

#[test]
fn a_missing_glyph_is_a_warning_until_the_level_names_a_font_that_has_it() {
    let scratch = Scratch::new();
    let level = "[[room]]\nname = 'r'\n[[room.sign]]\nat = [0, 0]\ntext = 'Area 𝐴'";
    scratch.write("a.toml", level);
    let warned = run(&scratch, "check --strict a.toml");
    warned.fails(1, "a.toml:5:8").fails(1, "`𝐴` (U+1D434)").fails(1, "name a font");
    scratch.write("fonts/serif.ttf", dejavu::serif::regular());
    scratch.write("a.toml", format!("font = 'fonts/serif.ttf'\n{level}"));
    run(&scratch, "check --strict a.toml").succeeds();
}

#[test]
fn like_warnings_are_told_once_and_listed_one_by_one_for_a_program() {
    let islands: String = (0..60).map(|i| format!("[[room]]\nname = 'r{i}'\n")).collect();
    // Four ends of portals in the open, and two links across which the floor changes.
    let seams = "link = [{ from = 'a/p', to = 'b/p' },\n{ from = 'a/q', to = 'b/q' }]\n\
        [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[1, 0], [1, 1]] },\n\
        { name = 'q', points = [[3, 0], [3, 1]] }]\n[[room]]\nname = 'b'\nlike = 'a'\nfloor = 'red'\n";
    let (scratch, level) = (Scratch::new(), format!("{seams}{islands}"));
    scratch.write("a.toml", &level);
    let told = run(&scratch, "check a.toml").succeeds().stderr;
    assert_eq!(told.matches("warning[").count(), 3, "{told}");
    for note in ["1 more like this, on line 2\n", "3 more like this, on lines 5, 6\n", "59 more"] {
        assert!(told.contains(note), "{told}");
    }
    assert_eq!(unflat::World::parse(&level).unwrap().warnings().len(), 2 + 4 + 60);
}
