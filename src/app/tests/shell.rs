use std::{cell::Cell, rc::Rc, sync::Arc};

use glam::{DMat2, DVec2};

use super::*;
use crate::app::{self, Host, Next, play::Play};
use crate::assets::Location;
use crate::world::World;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(rig: &mut Rig, path: PathBuf) {
    rig.frame_with(RawInput { dropped_files: vec![Arc::new(Dropped(path))], ..Default::default() });
    rig.settle();
}

/// Stands for the editor. Enter plays its world from the far room.
struct Unsaved {
    is_saved: Rc<Cell<bool>>,
}

impl Screen for Unsaved {
    fn title(&self) -> String {
        "unsaved".into()
    }

    fn enter(&mut self, _: &mut Host) {}

    fn update(&mut self, ui: &mut egui::Ui, _: &mut Host) -> Next {
        if !ui.input(|input| input.key_pressed(Key::Enter)) {
            return Next::Stay;
        }
        let world = Arc::new(World::parse(TWO_ROOMS).unwrap());
        let far = world.room("far").unwrap();
        let pose = world.pose(far, DVec2::new(3.0, 4.0), DMat2::IDENTITY).unwrap();
        Next::Open(Box::new(
            Play::playtest(world, pose, Location::disk("never-saved.toml")).unwrap(),
        ))
    }

    fn may_close(&mut self) -> bool {
        self.is_saved.get()
    }
}

fn editing() -> (Rig, Rc<Cell<bool>>) {
    let is_saved = Rc::new(Cell::new(false));
    (Rig::new(vec![Box::new(Unsaved { is_saved: is_saved.clone() })]), is_saved)
}

#[test]
fn a_dropped_level_or_game_opens() {
    let (folder, mut rig) = (Folder::new(), Rig::new(app::gallery()));
    drop_file(&mut rig, folder.save("two.toml", TWO_ROOMS));
    assert_eq!(rig.title, "Two rooms - unflat");
    folder.save("my-game/first.toml", "[[room]]\nname = 'only'");
    drop_file(&mut rig, folder.path("my-game"));
    assert_eq!(rig.room(), "only");
    rig.tap(Key::Escape);
    assert_eq!(rig.title, "My game");
}

#[test]
fn a_faulty_dropped_file_is_reported_and_the_level_goes_on() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    drop_file(&mut rig, folder.save("bad.toml", "\nveiw = 3"));
    rig.assert_says("bad.toml:2:1");
    assert_eq!(rig.room(), "near");
}

#[test]
fn a_trial_starts_at_its_pose_and_leads_only_back() {
    let (mut rig, _) = editing();
    for way_back in [Key::Escape, Key::Space, Key::F5] {
        rig.tap(Key::Enter);
        rig.hold(Key::W, 0.2);
        rig.tap(Key::N);
        rig.tap(Key::R);
        assert_eq!((rig.room().as_str(), rig.eye().at()), ("far", DVec2::new(3.0, 4.0)));
        rig.tap(way_back);
        assert_eq!(rig.title, "unsaved");
    }
}

#[test]
fn a_screen_that_refuses_to_close_comes_to_the_top() {
    let (mut rig, is_saved) = editing();
    rig.tap(Key::Enter);
    rig.shell.close();
    rig.settle();
    assert_eq!(rig.title, "unsaved");

    let folder = Folder::new();
    drop_file(&mut rig, folder.save("two.toml", TWO_ROOMS));
    assert_eq!(rig.title, "unsaved");

    is_saved.set(true);
    rig.shell.close();
    assert!(rig.shell.is_closed());
}

#[test]
fn any_input_at_any_size_leaves_a_picture_to_draw() {
    // The keys that save files are left out.
    let keys = "W A S D W D N N P R Escape Enter H L O M T B C C I X F3 Minus Plus";
    let keys: Vec<_> = keys.split(' ').map(|name| Key::from_name(name).unwrap()).collect();
    crate::property::run(2, |rng| {
        let levels: Vec<_> = Location::built_in_levels();
        let mut rig = Rig::playing(Path::new(&levels[rng.usize(..levels.len())].0));
        for _ in 0..150 {
            let at = (vec2(rng.f32(), rng.f32()) * rig.size).to_pos2();
            let event = match rng.u8(..12) {
                0 => button(PointerButton::Primary, at, rng.bool()),
                1 => button(PointerButton::Secondary, at, rng.bool()),
                2 => Event::PointerMoved(at),
                3 => {
                    rig.size = vec2(rng.f32().powi(3) * 900.0, rng.f32().powi(3) * 700.0).ceil();
                    Event::WindowFocused(rng.bool())
                }
                _ => {
                    let which = keys[rng.usize(..keys.len())];
                    rig.frame([key(which, false)]);
                    key(which, true)
                }
            };
            rig.frames_a_second = crate::property::magnitude(rng, 2.0, 200.0);
            rig.frame([event]);
            assert!(!rig.shell.is_closed() && !rig.says("error"), "{:?}", rig.labels);
        }
    });
}

#[test]
fn the_key_that_quits_on_any_system_asks_first() {
    for system in [Modifiers::CTRL, Modifiers::MAC_CMD] {
        let (mut rig, is_saved) = editing();
        let (modifiers, key) = (system | Modifiers::COMMAND, Key::Q);
        let quit = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        rig.frame([quit.clone()]);
        assert!(!rig.shell.is_closed());
        is_saved.set(true);
        rig.frame([quit]);
        assert!(rig.shell.is_closed());
    }
}

#[test]
fn a_title_cannot_hold_control_characters() {
    let folder = Folder::new();
    let text = "title = \"a\\u001b[2J\\nb\"\n[[room]]\nname = 'r'";
    assert_eq!(Rig::playing(&folder.save("l.toml", text)).title, r"a\u{1b}[2J b - unflat");
}

/// The editor on a level, with a tool in hand.
fn editor_with(tool: &str, level: &Path) -> Rig {
    let mut rig = Rig::new(vec![Box::new(app::editor::Editor::open(level).unwrap())]);
    rig.click_on(tool);
    rig
}

fn click_at(at: Pos2) -> Vec<Event> {
    let [down, up] = [true, false].map(|pressed| button(PointerButton::Primary, at, pressed));
    vec![Event::PointerMoved(at), down, up]
}

fn command(key: Key) -> Vec<Event> {
    let modifiers = Modifiers::COMMAND;
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![event(true), event(false)]
}

const ON_THE_PLAN: Pos2 = Pos2::new(350.0, 250.0);

#[test]
fn input_that_piles_up_in_a_slow_frame_is_taken_in_order() {
    let folder = Folder::new();
    let level = folder.save("two.toml", TWO_ROOMS);
    let mut rig = editor_with("Ball", &level);
    let sign = rig.labels.iter().find(|(text, _)| text == "Sign").unwrap().1.center();
    let clicks = [ON_THE_PLAN, sign, ON_THE_PLAN].map(click_at).concat();
    let letter = vec![key(Key::W, true), Event::Text("w".into()), key(Key::W, false)];
    rig.frame([clicks, letter, command(Key::S), command(Key::Q)].concat());
    rig.run_for(0.2);
    let saved = fs::read_to_string(level).unwrap();
    assert!(saved.contains("ball = ") && saved.contains(r#"text = "w""#), "{saved}");
    assert!(rig.shell.is_closed());
}

#[test]
fn the_close_button_waits_for_the_input_before_it() {
    let folder = Folder::new();
    let mut rig = editor_with("Ball", &folder.save("two.toml", TWO_ROOMS));
    rig.shell.close_after(click_at(ON_THE_PLAN));
    rig.run_for(0.1);
    rig.assert_says("Save before closing?");
}

#[test]
fn a_key_that_is_held_does_not_pile_up() {
    let mut backlog = app::backlog::Backlog::default();
    let held = vec![command(Key::Z).remove(0); 5];
    backlog.add([held.clone(), command(Key::S)].concat());
    assert_eq!(backlog.next_frame(), held);
}

#[test]
fn a_window_that_was_opened_for_a_game_takes_no_dropped_file() {
    let folder = Folder::new();
    let level = folder.save("two.toml", TWO_ROOMS);
    let game = folder.save("game.toml", "[game]\nname = 'Mine'\nid = 'a'\nlevels = ['two.toml']");
    let mut gallery = Rig::new(app::gallery());
    drop_file(&mut gallery, game.clone());
    for (mut rig, takes) in [(Rig::playing(&game), false), (gallery, true)] {
        assert_eq!(rig.title, "Mine");
        let hovering = RawInput { hovered_files: vec![Default::default()], ..Default::default() };
        (0..2).for_each(|_| rig.frame_with(hovering.clone()));
        assert_eq!(rig.says("Drop a level"), takes);
        drop_file(&mut rig, level.clone());
        assert_eq!(rig.title != "Mine", takes);
    }
}
