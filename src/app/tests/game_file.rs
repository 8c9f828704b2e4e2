//! A folder with a game file: its screens, its keys and what it saves.

use super::*;

const GAME: &str = r#"
[game]
name = "Errands"
id = "errands"
tagline = "Three short walks."
levels = ["c.toml", "b.toml", "more/a.toml"]
[title]
level = "front.toml"
hide_player = true
[ending]
text = "Every errand is run."
[[button]]
name = "throw"
keys = ["r", "MouseLeft"]
label = "throw a stone"
"#;
const COUNTS: &str = r#"
fn press(button) { if button == "throw" { state.n += 1; counter("thrown", state.n); } }
fn start() { state.n = 0; }
"#;

/// Its goal is a second's walk to the east, past a pick-up. To the west is one with a `next`.
fn level(name: &str, more: &str) -> String {
    format!(
        "title = 'Walk {name}'\nlook = 'flat'\n{more}\n[[room]]\nname = '{name}'\n\
        pickup = [{{ at = [2, 0] }}]\n[[room.goal]]\ncircle = {{ at = [4, 0], radius = 1 }}\n"
    )
}

fn folder_of(game: &str) -> Folder {
    let folder = Folder::new();
    folder.save("game.toml", game);
    folder.save("main.rhai", COUNTS);
    let west = "[[room.goal]]\ncircle = { at = [-4, 0], radius = 1 }\nnext = 'secret.toml'";
    folder.save("c.toml", &(level("c", "script = 'main.rhai'") + west));
    for (file, name) in [("b", "b"), ("more/a", "a"), ("secret", "secret"), ("front", "front")] {
        folder.save(&format!("{file}.toml"), &level(name, ""));
    }
    folder
}

fn run(path: &Path, data: Rc<Folder>) -> Rig {
    let screens = crate::app::playing(path, &Start::default(), LookChoice::default()).unwrap();
    let mut rig = Rig::saving_to(data, screens, [80, 60], true);
    rig.frames_a_second = 10.0;
    rig.run_for(0.3);
    rig
}

fn opened(game: &str) -> (Rig, Folder) {
    let folder = folder_of(game);
    (run(&folder.path(""), Rc::new(Folder::new())), folder)
}

fn started(game: &str) -> (Rig, Folder) {
    let (mut rig, folder) = opened(game);
    rig.strike(Key::Enter);
    rig.run_for(0.2);
    (rig, folder)
}

fn win(rig: &mut Rig, way: Key) {
    rig.hold(way, 1.0);
    rig.run_for(1.6);
}

fn taps(rig: &mut Rig, keys: &[Key]) {
    keys.iter().for_each(|&key| rig.tap(key));
}

#[test]
fn the_levels_come_in_the_files_order_between_a_title_and_an_ending() {
    let (mut rig, _folder) = opened(GAME);
    ["Errands", "Three short walks.", "Start"].iter().for_each(|words| rig.assert_says(words));
    assert!(!rig.says("Level 1") && !rig.says("Gallery") && !rig.scene().show_player);
    assert_eq!((rig.room(), &*rig.title), ("front".into(), "Errands"));
    rig.click_on("Start");
    for (number, room) in [(1, "c"), (2, "b"), (3, "a")] {
        rig.assert_says(&format!("Level {number} of 3"));
        assert_eq!((rig.room(), &*rig.title), (room.into(), "Errands"));
        win(&mut rig, Key::D);
    }
    rig.assert_says("Every errand is run.");
    rig.run_for(1.0);
    rig.tap(Key::Enter);
    rig.assert_says("Play again: Finished");
    rig.click_on("Levels");
    rig.assert_says("3 of 3 won");
}

#[test]
fn progress_outlasts_the_program_and_a_move_of_the_folder_and_the_list_has_only_what_is_open() {
    let (mut rig, _folder) = started(GAME);
    // The window closes while the goal is still being announced.
    rig.hold(Key::D, 1.0);
    let moved = folder_of(&GAME.replace("Errands", "Errands II"));
    let mut rig = run(&moved.path("game.toml"), rig.data);
    rig.assert_says("Continue: Level 2");
    taps(&mut rig, &[Key::ArrowDown, Key::Enter]);
    ["1 of 3 won", "1  Walk c: ★ 1/1  0:0", "2  Walk b"].iter().for_each(|it| rig.assert_says(it));
    assert!(["Walk a", "Walk front", "Walk secret"].iter().all(|title| !rig.says(title)));
    taps(&mut rig, &[Key::W, Key::Enter]);
    assert_eq!(rig.room(), "c");

    let other = folder_of(&GAME.replace("\"errands\"", "\"other\""));
    run(&other.path(""), rig.data).assert_says("Start");
}

#[test]
fn a_secret_level_has_no_number_and_leads_back_into_the_order() {
    let (mut rig, _folder) = started(GAME);
    win(&mut rig, Key::A);
    assert!(rig.room() == "secret" && rig.says("Walk secret") && !rig.says("Level "));
    win(&mut rig, Key::D);
    assert_eq!(rig.room(), "b");
}

#[test]
fn an_ending_can_be_walked_and_a_next_that_names_it_is_the_ending() {
    let (mut rig, _folder) =
        started(&GAME.replace("[ending]", "[ending]\nlevel = './secret.toml'"));
    win(&mut rig, Key::A);
    assert!(rig.says("Every errand") && rig.room() == "secret" && !rig.says("Walk secret"));
    taps(&mut rig, &[Key::H, Key::Escape, Key::Enter]);
    assert_eq!(rig.room(), "secret");
    win(&mut rig, Key::D);
    assert_eq!(rig.room(), "front");
}

#[test]
fn a_script_that_restarts_just_after_the_goal_does_not_undo_the_win() {
    let (mut rig, folder) = opened(GAME);
    folder.save("main.rhai", "fn tick() { if ticks() == 70 { restart(); } }");
    rig.strike(Key::Enter);
    rig.frame([key(Key::D, true)]);
    rig.run_for(0.9);
    rig.frame([key(Key::D, false)]);
    rig.run_for(1.6);
    assert_eq!(rig.room(), "b");
}

#[test]
fn time_stops_in_the_pause_menu_and_goes_on_without_a_leap() {
    let (mut rig, folder) = opened(GAME);
    folder.save("main.rhai", "fn tick() {}");
    rig.strike(Key::Enter);
    rig.run_for(1.0);
    rig.tap(Key::Escape);
    let (ticks, clock) = (rig.game().ticks(), rig.scene().time);
    assert!(ticks > 30 && rig.says("Paused") && !rig.is_awake());
    rig.time += 100.0;
    rig.hold(Key::D, 1.0);
    assert_eq!((rig.game().ticks(), rig.scene().time), (ticks, clock));
    rig.strike(Key::Escape);
    assert!((1..=7).contains(&(rig.game().ticks() - ticks)) && rig.scene().time < clock + 0.3);
    assert!(rig.says("Walk c") && !rig.says("Paused") && rig.eye().at().x == 0.0);
}

#[test]
fn the_mouse_alone_pauses_restarts_and_quits() {
    let (mut rig, _folder) = started(GAME);
    rig.hold(Key::W, 0.5);
    rig.frame([Event::PointerMoved(Pos2::new(400.0, 100.0))]);
    rig.settle();
    rig.click_on("Pause");
    assert_eq!(rig.counter("thrown"), None);
    rig.click_on("Restart");
    assert!(rig.eye().at().y == 0.0 && !rig.says("Paused"));
    ["Pause", "Quit"].iter().for_each(|line| rig.click_on(line));
    assert!(rig.commands.contains(&ViewportCommand::Close));
}

#[test]
fn a_click_on_the_greeting_a_count_or_a_notice_is_the_games() {
    let (mut rig, _folder) = started(GAME);
    rig.tap(Key::V);
    ["Sound off", "Walk c", "Found 0 of 1"].iter().for_each(|words| rig.click_on(words));
    assert_eq!(rig.counter("thrown"), Some(3.0));
}

#[test]
fn a_player_has_only_the_tools_that_are_listed() {
    let try_all = |game: &str| {
        let (mut rig, _folder) = started(game);
        rig.tap(Key::N);
        let room = rig.room();
        taps(&mut rig, &[Key::Plus, Key::O, Key::F3]);
        let (view, has_outlines) = (rig.scene().view, rig.scene().highlight_portals);
        let has_statistics = rig.says("draws");
        let (unit, source) = (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Trackpad);
        let (delta, phase, modifiers) = (vec2(0.0, 5.0), egui::TouchPhase::Move, Modifiers::NONE);
        rig.frame([Event::PointerMoved(Pos2::new(400.0, 200.0))]);
        rig.frame([Event::MouseWheel { unit, delta, phase, source, modifiers }]);
        rig.settle();
        let (is_wheeled, marks) = (rig.scene().view != view, rig.scene().drawables.len());
        rig.click(PointerButton::Secondary, Pos2::new(400.0, 200.0));
        let has_corner = rig.scene().drawables.len() > marks;
        rig.frame([Event::ModifiersChanged(Modifiers::SHIFT)]);
        rig.hold(Key::W, 1.0);
        rig.frame([Event::ModifiersChanged(Modifiers::NONE)]);
        let has_run = rig.eye().at().y > 6.0;
        rig.tap(Key::M);
        let has_map = rig.labels.iter().any(|(text, _)| text == "Map");
        rig.tap(Key::H);
        rig.assert_says("Save a screenshot");
        let by_keys = [room != "c", view != 12.0, has_outlines, has_statistics, has_map];
        (by_keys, [is_wheeled, has_corner, has_run, rig.says("Map of the rooms")])
    };
    assert_eq!(try_all(GAME), ([false; 5], [false; 4]));
    let tools = "tools = ['skip', 'zoom', 'portals', 'statistics', 'map', 'help', 'screenshot', \
        'run', 'triangle']";
    assert_eq!(
        try_all(&GAME.replace("[title]", &format!("{tools}\n[title]"))),
        ([true; 5], [true; 4])
    );

    let plain = GAME.replace(", \"MouseLeft\"", "");
    for (tools, walks) in [("[]", false), ("['path-walk']", true)] {
        let (mut rig, _folder) =
            started(&plain.replace("[title]", &format!("tools = {tools}\n[title]")));
        rig.frames_a_second = 60.0;
        let at = Pos2::new(400.0, 200.0);
        rig.frame([Event::PointerMoved(at)]);
        for is_down in [true, false, true, false] {
            rig.frame([button(PointerButton::Primary, at, is_down)]);
        }
        rig.settle();
        assert_eq!(rig.eye().at().y != 0.0, walks, "{tools}");
        rig.tap(Key::Escape);
        assert!(rig.says("Resume") && !rig.says("Restart"));
    }
}

#[test]
fn a_games_button_beats_the_engines_key_for_a_player_an_author_and_a_playtest() {
    let (player, folder) = started(GAME);
    let (file, data) = (folder.path("c.toml"), Rc::new(Folder::new()));
    let world = World::load(&file).unwrap();
    let playtest = Play::playtest(world.clone().into(), world.start(), Location::disk(&file));
    for mut rig in [player, run(&file, data.clone()), Rig::new(vec![Box::new(playtest.unwrap())])] {
        rig.assert_says("throw a stone");
        rig.hold(Key::W, 0.2);
        rig.tap(Key::R);
        rig.click(PointerButton::Primary, Pos2::new(100.0, 100.0));
        assert!(rig.counter("thrown") == Some(2.0) && rig.eye().at().y > 0.0);
        rig.tap(Key::H);
        rig.assert_says("Home");
    }

    let mut author = run(&folder.path("more/a.toml"), data.clone());
    author.assert_says("Level 3 of 3");
    win(&mut author, Key::D);
    author.tap(Key::P);
    assert_eq!(author.room(), "b");
    assert_eq!(data.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn settings_are_set_by_keys_and_mouse_and_kept_for_each_game_and_for_the_program() {
    let (mut rig, folder) = opened(GAME);
    taps(&mut rig, &[Key::S, Key::S, Key::Enter, Key::A, Key::ArrowLeft]);
    rig.assert_says("Volume 80%");
    ["Music 100%", "Sound: On", "Full screen: Off"].iter().for_each(|line| rig.click_on(line));
    assert!(rig.commands.contains(&ViewportCommand::Fullscreen(true)));
    let mut input = RawInput::default();
    input.viewports.entry(input.viewport_id).or_default().fullscreen = Some(true);
    rig.frame_with(input);
    let set = rig.shell.host.volume;
    assert!(set.all == 0.8 && (0.4..0.7).contains(&set.music) && set.is_muted, "{set:?}");

    let mut plain = run(&folder.path("b.toml"), rig.data);
    assert_eq!(plain.shell.host.volume, Default::default());
    taps(&mut plain, &[Key::F7, Key::Escape, Key::V]);
    let plain = run(&folder.path("b.toml"), plain.data);
    assert!(plain.shell.host.volume.all == 0.9 && plain.shell.host.volume.is_muted);

    let again = run(&folder.path(""), plain.data);
    assert_eq!(again.shell.host.volume, set);
    assert!(again.commands.contains(&ViewportCommand::Fullscreen(true)));
}

#[test]
fn starting_over_asks_first() {
    let (mut rig, folder) = started(GAME);
    win(&mut rig, Key::D);
    rig.tap(Key::Escape);
    ["Settings", "Start over"].iter().for_each(|line| rig.click_on(line));
    rig.tap(Key::Enter);
    run(&folder.path(""), rig.data.clone()).assert_says("Continue");
    ["Start over", "Erase it"].iter().for_each(|line| rig.click_on(line));
    assert!(rig.says("Start") && !rig.says("Continue"));
    assert!(!run(&folder.path(""), rig.data).says("Continue"));
}

#[test]
fn a_damaged_save_is_told_of_and_the_game_plays_on() {
    let (folder, data) = (folder_of(GAME), Rc::new(Folder::new()));
    data.save("game-errands.json", "{");
    let mut rig = run(&folder.path(""), data);
    rig.assert_says("set aside");
    rig.strike(Key::Enter);
    assert_eq!(rig.room(), "c");
}

#[test]
fn saving_the_game_file_reloads_it_and_a_slip_leaves_the_game_playing() {
    let (mut rig, folder) = started(GAME);
    rig.hold(Key::W, 0.5);
    folder.save("game.toml", &GAME.replace("tagline", "taglin"));
    reload::until(&mut rig, |rig| rig.says("did you mean `tagline`?"));
    let new = GAME.replace("Errands", "Chores").replace("\"r\"", "\"g\"");
    folder.save("game.toml", &new.replace("\"b.toml\", ", ""));
    reload::until(&mut rig, |rig| rig.title == "Chores");
    rig.tap(Key::G);
    assert!(rig.counter("thrown") == Some(1.0) && rig.eye().at().y > 0.0 && !rig.says("tagline"));
    rig.tap(Key::R);
    win(&mut rig, Key::D);
    assert_eq!(rig.room(), "a");
}

#[test]
fn a_broken_level_is_reported_and_the_title_stays() {
    let (mut rig, folder) = opened(GAME);
    folder.save("c.toml", "nonsense");
    rig.tap(Key::Enter);
    assert!(rig.says("c.toml:1:") && rig.says("Three short walks."));
}

#[test]
fn the_window_has_the_icon_and_the_title_an_image() {
    let folder = folder_of(
        &GAME
            .replace("level = \"front.toml\"\nhide_player = true", "image = 'a.png'")
            .replace("[title]", "icon = 'a.png'\n[title]"),
    );
    Image::from_rgba(1, 1, vec![0, 200, 0, 255]).unwrap().save(folder.path("a.png")).unwrap();
    let mut rig = run(&folder.path(""), Rc::new(Folder::new()));
    let is_icon =
        |it: &ViewportCommand| matches!(it, ViewportCommand::Icon(Some(it)) if it.rgba[1] == 200);
    assert_eq!(rig.commands.iter().filter(|it| is_icon(it)).count(), 1);
    rig.target = canvas(&rig.shell.host.gpu, [800, 600]);
    rig.settle();
    assert_eq!(rig.picture().pixel(790, 300), [0, 200, 0, 255]);
}

#[test]
fn in_a_small_window_the_keys_bring_every_line_into_sight_and_long_credits_roll() {
    let credits = format!("text = '''{}'''", "A line\n".repeat(30));
    let (mut rig, _folder) = started(&GAME.replace("text = \"Every errand is run.\"", &credits));
    rig.size = vec2(200.0, 140.0);
    let is_in_sight = |rig: &Rig, line: &str| {
        let (_, place) = rig.labels.iter().find(|(text, _)| text == line).expect(line);
        Rect::from_min_size(Pos2::ZERO, rig.size).contains_rect(*place)
    };
    rig.tap(Key::Escape);
    for line in ["Resume", "Restart", "Controls", "Settings", "Levels", "Title screen", "Quit"] {
        assert!(is_in_sight(&rig, line), "{line}");
        rig.tap(Key::ArrowDown);
    }
    rig.tap(Key::Enter);
    (0..3).for_each(|_| win(&mut rig, Key::D));
    assert!(!is_in_sight(&rig, "Title screen: Esc"));
    rig.run_for(45.0);
    assert!(is_in_sight(&rig, "Title screen: Esc") && !rig.is_awake());
}

#[test]
fn a_level_named_game_is_a_level_and_a_programs_settings_are_no_fault() {
    let folder = Folder::new();
    folder.save("game.toml", &level("only", ""));
    let rig = Rig::playing(&folder.path(""));
    assert!(rig.title == "Walk only - unflat" && rig.says("Level 1 of 1"));
    folder.save("game.toml", "difficulty = 3");
    folder.save("1.toml", &level("first", ""));
    for path in ["", "1.toml"] {
        let rig = Rig::playing(&folder.path(path));
        assert!(rig.says("Walk first") && !rig.says("error"));
    }
}

#[test]
fn any_input_at_any_size_leaves_the_game_standing() {
    let keys = "W A S D D D Escape Escape Enter Enter Space H R V F7 PageDown";
    let keys: Vec<_> = keys.split(' ').map(|name| Key::from_name(name).unwrap()).collect();
    crate::property::run(2, |rng| {
        let (mut rig, _folder) = opened(GAME);
        for _ in 0..200 {
            let at = (vec2(rng.f32(), rng.f32()) * rig.size).to_pos2();
            let event = match rng.u8(..8) {
                0 => button(PointerButton::Primary, at, rng.bool()),
                1 => {
                    rig.size = vec2(rng.f32().powi(3) * 900.0, rng.f32().powi(3) * 700.0).ceil();
                    Event::PointerMoved(at)
                }
                _ => key(keys[rng.usize(..keys.len())], rng.bool()),
            };
            rig.frame([event]);
            assert_eq!(rig.title, "Errands");
        }
    });
}

const LEAVES: &str = r#"
fn press(button) { if button == "throw" { leave("secret.toml"); } else { leave(); } }
"#;

#[test]
fn a_script_leaves_a_level_at_once_with_no_win() {
    let (mut rig, folder) = opened(GAME);
    folder.save("main.rhai", LEAVES);
    rig.strike(Key::Enter);
    rig.tap(Key::R);
    assert!(rig.room() == "secret" && !rig.says("Goal reached"));
    win(&mut rig, Key::D);
    assert_eq!(rig.room(), "c");
    rig.tap(Key::Space);
    rig.assert_says("Continue: Level 1");
    rig.click_on("Levels");
    assert!(rig.says("0 of 3 won") && !rig.says("Walk b"));

    for (key, title) in [(Key::R, "Walk secret - unflat"), (Key::Space, "Errands")] {
        let mut author = run(&folder.path("c.toml"), rig.data.clone());
        author.tap(key);
        assert_eq!(author.title, title);
    }
}

#[test]
fn a_level_at_any_depth_has_the_games_buttons() {
    let folder = folder_of(GAME);
    folder.save("a/b/c/d/main.rhai", COUNTS);
    let mut rig =
        Rig::playing(&folder.save("a/b/c/d/deep.toml", &level("d", "script = 'main.rhai'")));
    rig.tap(Key::R);
    assert_eq!(rig.counter("thrown"), Some(1.0));
}

#[test]
fn a_slip_in_the_game_file_above_a_level_is_shown_until_it_is_mended() {
    for (old, new) in [("b.toml", "d.toml"), ("[title]", "[title")] {
        let folder = folder_of(&GAME.replace(old, new));
        folder.save("more/main.rhai", COUNTS);
        let mut rig =
            Rig::playing(&folder.save("more/a.toml", &level("a", "script = 'main.rhai'")));
        rig.assert_says(new);
        folder.save("game.toml", GAME);
        reload::until(&mut rig, |rig| !rig.says(new));
        rig.tap(Key::R);
        assert_eq!(rig.counter("thrown"), Some(1.0));
    }
}

#[test]
fn a_programs_own_game_table_above_a_level_is_no_concern_of_it() {
    let folder = Folder::new();
    folder.save("game.toml", "[game]\nname = 'Mine'\nlives = 3");
    let rig = Rig::playing(&folder.save("levels/1.toml", &level("first", "")));
    assert!(rig.says("Walk first") && !rig.says("game.toml"));
}

#[track_caller]
fn place_of(rig: &Rig, words: &str) -> Rect {
    rig.labels.iter().find(|(text, _)| text.contains(words)).expect(words).1
}

#[test]
fn a_fault_names_only_a_key_that_works_and_keeps_clear_of_the_menu() {
    for (tools, key) in [("[]", None), ("['restart']", Some("Press Home"))] {
        let folder = folder_of(&GAME.replace("[title]", &format!("tools = {tools}\n[title]")));
        let comment = "and a long line of words ".repeat(4);
        folder.save("main.rhai", &format!("fn tick() {{ throw 'x'; }} // {comment}"));
        folder.save("front.toml", &level("front", "script = 'main.rhai'"));
        let mut rig = run(&folder.path(""), Rc::new(Folder::new()));
        rig.size = vec2(640.0, 400.0);
        rig.shell.host.notices.warn(comment);
        rig.run_for(0.5);
        for words in ["main.rhai:1", "and a long line of words and a long"] {
            let cards = Vec::from_iter(rig.labels.iter().filter(|it| it.0.contains(words)));
            let edge = place_of(&rig, "Start").right();
            assert!(!cards.is_empty() && cards.iter().all(|it| it.1.left() > edge), "{cards:?}");
        }
        assert!(rig.says("The game goes on") && !rig.says("Press"));
        rig.tap(Key::Enter);
        rig.run_for(0.3);
        assert!(rig.says("The game goes on") && rig.says(key.unwrap_or("Press")) == key.is_some());
    }
}

#[test]
fn the_pause_menu_leads_to_the_controls_and_the_licences_and_back() {
    let (mut rig, _folder) = started(&GAME.replace("\"r\"", "\"Space\", \"MouseRight\""));
    rig.tap(Key::Escape);
    rig.click_on("Controls");
    let [own, usual] = ["throw a stone", "Walk, as the arrows do"].map(|it| place_of(&rig, it));
    assert_eq!(own.left(), usual.left());
    assert!(rig.says("Right-click") && !rig.says("This help") && !rig.says("Next level"));
    rig.tap(Key::Escape);
    ["Settings", "Licences"].iter().for_each(|line| rig.click_on(line));
    crate::app::licenses::all().unwrap().iter().for_each(|it| rig.assert_says(&it.text));
    rig.tap(Key::Escape);
    assert!(rig.says("Volume 100%") && rig.title == "Errands");
}

#[test]
fn closing_tries_again_to_save_a_win() {
    let (mut rig, folder) = started(GAME);
    let file = rig.data.path("game-errands.json");
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    win(&mut rig, Key::D);
    rig.assert_says("cannot be saved for now");
    fs::remove_dir(file).unwrap();
    rig.shell.close();
    run(&folder.path(""), rig.data).assert_says("Continue: Level 2");
}
