//! The graphics device is lost.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::*;
use crate::app::{self, editor::Editor};
use crate::assets::Error;

/// Draws a frame on a device that is gone, and gives the loss as the window finds it.
fn lose_device(rig: &mut Rig) -> Error {
    let gpu = rig.shell.host.gpu.clone();
    assert_eq!(gpu.loss(), None);
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    gpu.device.destroy();
    rig.frame([]);
    gpu.loss().expect("the loss is noticed")
}

fn recover(mut rig: Rig, reopen: fn() -> Result<Gpu, Error>) -> Result<Rig, Error> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let (loss, now) = (lose_device(&mut rig), *START + Duration::from_secs_f64(rig.time));
    let ((), shell) = rig.shell.recover(loss, now, || Ok(((), reopen()?)))?;
    let target = canvas(&shell.host.gpu, [rig.target.width(), rig.target.height()]);
    let mut rig = Rig { shell, target, ..rig };
    rig.settle();
    Ok(rig)
}

#[test]
fn a_level_and_the_menu_go_on_as_they_were_on_a_new_device() {
    let folder = Folder::new();
    let level = folder.save("game/two.toml", TWO_ROOMS).with_file_name("");
    let screens = app::playing(&level, &Start::default(), LookChoice::default()).unwrap();
    let mut rig = Rig::with(screens, [800, 600], true);
    // The map and the menu's cards are pictures that only egui's painter holds.
    for keys in [&[Key::D, Key::M][..], &[Key::Escape]] {
        keys.iter().for_each(|&key| rig.tap(key));
        let later = |rig: &mut Rig| {
            rig.time += 60.0;
            rig.settle();
            rig.picture()
        };
        let before = later(&mut rig);
        rig = recover(rig, Gpu::headless).unwrap();
        rig.assert_says("was restarted");
        assert!(later(&mut rig) == before);
    }
}

#[test]
fn a_device_that_is_lost_again_at_once_ends_the_window() {
    let rig = recover(Rig::new(app::gallery()), Gpu::headless).unwrap();
    let error = recover(rig, Gpu::headless).err().unwrap().to_string();
    assert!(error.starts_with("the graphics driver stopped") && !error.contains("unsaved"));
}

#[test]
fn with_no_new_device_the_editor_leaves_a_copy_of_its_work() {
    let folder = Folder::new();
    let level = folder.save("two.toml", TWO_ROOMS);
    let mut rig = Rig::new(vec![Box::new(Editor::open(&level).unwrap())]);
    rig.click_on("Add room");
    let error = recover(rig, || Err(Error::new("no adapter"))).err().unwrap().to_string();
    assert!(error.contains("no adapter") && error.contains("unsaved work"), "{error}");

    let mut rig = Rig::new(vec![Box::new(Editor::open(&level).unwrap())]);
    rig.click_on("Restore");
    assert_eq!(rig.title, "*two.toml - unflat editor");
}

#[test]
fn a_picture_from_a_lost_device_is_an_error() {
    let mut rig = Rig::still_torus();
    lose_device(&mut rig);
    let scene = rig.shell.screens.last_mut().unwrap().scene().unwrap();
    let error = rig.shell.host.renderer.capture(&scene, 8, 8).unwrap_err().to_string();
    assert!(error.starts_with("the graphics driver"), "{error}");
}
