use std::thread;
use std::time::{Duration, Instant};

use glam::DVec2;

use super::*;

/// Draws frames, with the clock stopped, until the system has reported a save.
#[track_caller]
pub(super) fn until(rig: &mut Rig, has_arrived: impl Fn(&mut Rig) -> bool) {
    let begun = Instant::now();
    while !has_arrived(rig) {
        assert!(begun.elapsed().as_secs() < 60, "the save never arrived: {:#?}", rig.labels);
        thread::sleep(Duration::from_millis(10));
        rig.time -= 1.0 / rig.frames_a_second;
        rig.frame([]);
    }
}

fn with_view(view: u32) -> String {
    format!("view = {view}{TWO_ROOMS}")
}

#[test]
fn three_saves_by_rename_give_three_reloads_and_the_player_stays() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    rig.hold(Key::D, 0.5);
    let before = rig.eye();
    for view in [13, 14, 15] {
        folder.save("two.toml", &with_view(view));
        until(&mut rig, |rig| rig.scene().view == f64::from(view));
        assert_eq!(rig.room(), "far");
        assert_eq!((rig.eye().at(), rig.eye().frame()), (before.at(), before.frame()));
    }
}

#[test]
fn a_walk_that_would_not_replay_after_a_reload_is_not_saved() {
    let level = |view| format!("view = {view}\n[[room]]\nname = 'a'\nball = [{{ at = [1, 0] }}]");
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("ball.toml", &level(12)));
    rig.hold(Key::D, 0.5);
    folder.save("ball.toml", &level(13));
    until(&mut rig, |rig| rig.scene().view == 13.0);
    rig.hold(Key::F9, 0.1);
    until(&mut rig, |rig| {
        rig.labels.iter().any(|label| format!("{label:?}").contains("would not replay"))
    });
}

#[test]
fn a_broken_or_deleted_level_keeps_the_last_good_one() {
    let folder = Folder::new();
    let level = folder.save("two.toml", &with_view(13));
    let mut rig = Rig::playing(&level);
    fs::write(&level, format!("\nveiw = 14{TWO_ROOMS}")).unwrap();
    until(&mut rig, |rig| rig.says("two.toml:2:1"));
    fs::remove_file(&level).unwrap();
    until(&mut rig, |rig| rig.says("there is no such file"));
    rig.hold(Key::D, 0.5);
    assert_eq!((rig.scene().view, rig.room().as_str()), (13.0, "far"));

    folder.save("two.toml", &with_view(14));
    until(&mut rig, |rig| rig.scene().view == 14.0 && !rig.says("error"));
}

#[test]
fn a_player_whose_room_is_gone_goes_to_the_start() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    rig.hold(Key::D, 0.5);
    rig.tap(Key::T);
    rig.tap(Key::C);
    rig.tap(Key::M);
    folder.save("two.toml", "player = { at = [7, 8] }\n[[room]]\nname = 'only'");
    until(&mut rig, |rig| rig.room() == "only");
    assert_eq!(rig.eye().at(), DVec2::new(7.0, 8.0));
    assert!(rig.scene().drawables.is_empty());
}

#[test]
fn a_look_that_the_level_names_before_it_exists_is_taken_up() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    folder.save("two.toml", &TWO_ROOMS.replace("flat", "looks/mine"));
    until(&mut rig, |rig| rig.says("no look `looks/mine`"));
    folder.save("looks/mine/surface.wgsl", "\nfn surface(s: Surface) -> vec4f { return oops; }");
    until(&mut rig, |rig| rig.says("surface.wgsl:2"));
    folder.save("looks/mine/surface.wgsl", "fn surface(s: Surface) -> vec4f { return vec4f(1); }");
    until(&mut rig, |rig| rig.says("reloaded") && !rig.says("error"));
}

#[test]
#[cfg(unix)]
fn a_level_behind_a_symbolic_link_is_reloaded() {
    let folder = Folder::new();
    let real = folder.save("elsewhere/two.toml", TWO_ROOMS);
    std::os::unix::fs::symlink(real, folder.path("link.toml")).unwrap();
    let mut rig = Rig::playing(&folder.path("link.toml"));
    folder.save("elsewhere/two.toml", &with_view(13));
    until(&mut rig, |rig| rig.scene().view == 13.0);
}
