//! A Rust program's rules in the window.

use std::error::Error;

use super::*;
use crate::{Actor, Canvas, Color, Drawable, EventKind, Rules, Window};

#[derive(Default)]
struct Tally {
    starts: f64,
    clicks: f64,
}

impl Rules for Tally {
    fn start(&mut self, game: &mut Game) -> Result<(), Box<dyn Error>> {
        self.starts += 1.0;
        Ok(game.set_counter("starts", Some(self.starts))?)
    }

    fn tick(&mut self, game: &mut Game) -> Result<(), Box<dyn Error>> {
        self.clicks += f64::from(game.is_pressed("click"));
        game.set_counter("clicks", Some(self.clicks))?;
        if game.events().iter().any(|it| it.kind == EventKind::Pickup) {
            game.spawn(Actor::new(game.world().start()))?;
        }
        if game.is_pressed("alt") {
            game.restart();
        }
        if game.is_pressed("use") { Err("out of \u{1b} luck".into()) } else { Ok(()) }
    }

    fn draw(&mut self, game: &Game, canvas: &mut Canvas<'_>) -> Result<(), Box<dyn Error>> {
        canvas.add(Drawable::disc(canvas.pose(game.player())?, 1.0, Color::WHITE));
        Ok(())
    }

    fn buttons(&self) -> &[&str] {
        &["click"]
    }

    fn is_still(&self, _: &Game) -> bool {
        true
    }
}

fn tally(window: Window) -> Rig {
    Rig::new(vec![window.screen(Box::new(Tally::default())).unwrap()])
}

fn field(more: &str) -> Window {
    Window::new(World::parse(&format!("[[room]]\nname = 'r'\n{more}")).unwrap())
}

#[test]
fn rules_get_their_buttons_and_start_with_each_run() {
    let mut rig = tally(field(""));
    rig.click(PointerButton::Primary, egui::pos2(500.0, 200.0));
    assert_eq!((rig.counter("clicks"), rig.eye().at().length()), (Some(1.0), 0.0));
    [Key::R, Key::Q].into_iter().for_each(|it| rig.tap(it));
    rig.assert_says("starts 3");
    rig.frame([key(Key::Escape, true)]);
    assert!(rig.shell.is_closed());
}

#[test]
fn rules_that_are_still_hear_of_the_last_tick_before_sleep() {
    let mut rig = tally(field("pickup = [{ at = [0.55, 0], radius = 0.25 }]"));
    rig.tap(Key::D);
    assert_eq!((rig.game().pickups_taken(), rig.game().actors().count()), (1, 1));
}

#[test]
fn rules_that_do_not_say_so_are_never_still() {
    struct Plain;
    impl Rules for Plain {}
    let mut rig = Rig::running(vec![field("").screen(Box::new(Plain)).unwrap()]);
    rig.run_for(0.5);
    assert!(rig.is_awake());
}

#[test]
fn what_rules_draw_keeps_up_with_a_frame_between_ticks() {
    let mut rig = tally(field(""));
    rig.frames_a_second = 144.0;
    rig.frame([key(Key::D, true)]);
    rig.frame([]);
    let (whole, scene) = (rig.game().pose(), rig.scene());
    assert!(scene.eye != whole && scene.drawables[0].pose == scene.eye);
}

#[test]
fn an_error_is_shown_and_stops_the_rules_until_a_restart() {
    let mut rig = tally(field(""));
    [Key::E, Key::Q].into_iter().for_each(|it| rig.tap(it));
    rig.assert_says("error: out of \\u{1b} luck");
    assert!(rig.says("starts 1") && rig.scene().drawables.is_empty());
    rig.tap(Key::R);
    assert!(rig.says("starts 2") && !rig.says("luck"));
}

#[test]
fn rules_go_along_to_a_reloaded_level_and_to_the_next() {
    let folder = Folder::new();
    let level =
        "[[room]]\nname = 'a'\ngoal = [{ circle = { at = [2, 0], radius = 1 }, next = 'b.toml' }]";
    folder.save("b.toml", "[[room]]\nname = 'b'");
    let mut rig = tally(Window::load(folder.save("a.toml", level)).unwrap());
    folder.save("a.toml", &format!("view = 9\n{level}"));
    reload::until(&mut rig, |rig| rig.says("starts 2"));
    rig.hold(Key::D, 0.5);
    rig.run_for(1.5);
    assert!(rig.room() == "b" && rig.says("starts 3"));
}

#[test]
fn rules_may_name_a_button_of_the_game_file_unless_their_world_was_handed_over() {
    struct Ringer;
    impl Rules for Ringer {
        fn tick(&mut self, game: &mut Game) -> Result<(), Box<dyn Error>> {
            Ok(game.set_counter("ring", Some(game.is_held("ring").into()))?)
        }

        fn buttons(&self) -> &[&str] {
            &["ring"]
        }
    }
    let folder = Folder::new();
    let level = folder.save("a.toml", "[[room]]\nname = 'a'");
    let game =
        "[game]\nname = 'A'\nid = 'a'\nlevels = ['a.toml']\n[[button]]\nname = 'ring'\nkeys = 'G'";
    folder.save("game.toml", game);
    let screen = |window: Window| window.screen(Box::new(Ringer));
    let mut rig = Rig::running(vec![screen(Window::load(folder.path("")).unwrap()).unwrap()]);
    rig.frame([key(Key::G, true)]);
    rig.run_for(0.1);
    assert_eq!(rig.counter("ring"), Some(1.0));
    let refusal = screen(Window::new(World::load(&level).unwrap())).err().unwrap();
    assert!(refusal.to_string().contains("no button named `ring`"));
}
