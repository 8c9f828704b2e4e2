//! Files that the level names, as they change on disk.

use super::{Folder, rig::Rig};
use crate::app::Screen;
use crate::assets::{Image, Location};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// In the middle of the plan.
fn shown_color(rig: &mut Rig) -> [u8; 4] {
    let window = rig.0.state_mut();
    let scene = window.editor.scene().unwrap();
    window.host.as_mut().unwrap().renderer.capture(&scene, 32, 32).unwrap().pixel(16, 16)
}

#[test]
fn an_image_that_is_made_or_repainted_shows_on_the_plan_and_in_the_live_view() {
    let sprite = "sprite = [{ image = 'art/rug.png', at = [0, 0], size = 100 }]";
    let folder = Folder::with(format!("look = 'flat'\n[[room]]\nname = 'a'\n{sprite}"));
    let mut rig = Rig::open(&folder);
    assert!(rig.shows("is not there"));
    for (color, channel) in [(RED, 0), (BLUE, 2)] {
        let before = rig.editor().live_view.last_shot();
        folder.paint("art/rug.png", color);
        rig.wait_until(|rig| shown_color(rig)[channel] > 150 && shown_color(rig)[1] < 50);
        assert!(!rig.shows("is not there") && rig.editor().live_view.last_shot() != before);
        assert!(rig.says_saved() && rig.editor().state.document.undo().is_none());
    }
}

#[test]
fn a_look_that_is_made_broken_and_mended_is_followed() {
    let folder = Folder::with("look = 'looks/mine'\n[[room]]\nname = 'a'\n");
    let mut rig = Rig::open(&folder);
    assert!(rig.shows("there is no look"));
    for file in Location::built_in("shaders/looks/flat").list() {
        folder.write(&format!("looks/mine/{}", file.name()), file.read(u64::MAX).unwrap());
    }
    rig.wait_until(|rig| !rig.shows("look"));
    folder.write("looks/mine/look.toml", "wobble = 1");
    rig.wait_until(|rig| rig.shows("unknown key `wobble`"));
    folder.write("looks/mine/look.toml", "");
    rig.wait_until(|rig| !rig.shows("wobble"));
}

#[test]
fn a_next_level_that_is_made_mends_the_error() {
    let goal = "goal = [{ circle = { at = [2, 0], radius = 1 }, next = 'two.toml' }]";
    let folder = Folder::with(format!("[[room]]\nname = 'a'\n{goal}"));
    let mut rig = Rig::open(&folder);
    assert!(rig.shows("is not there"));
    folder.write("two.toml", "");
    rig.wait_until(|rig| !rig.shows("is not there"));
}

#[test]
fn the_palette_follows_the_folder_and_its_thumbnails_the_files() {
    let folder = Folder::with("look = 'flat'\n[[room]]\nname = 'a'\n");
    let mut rig = Rig::open(&folder);
    let file = folder.path("work/new.JPG");
    for ([width, height], thumbnail) in
        [([384, 192], [96, 48]), ([20, 50], [20, 50]), ([2400, 50], [96, 2])]
    {
        let image = Image::from_rgba(width, height, RED.repeat((width * height) as usize));
        image.unwrap().save(&file).unwrap();
        rig.wait_until(|rig| {
            let textures = rig.0.ctx.tex_manager();
            let textures = textures.read();
            let mut all = textures.allocated().map(|(_, texture)| texture);
            all.any(|it| it.name.ends_with("new.JPG") && it.resolution == thumbnail)
        });
        assert!(rig.shows("new.JPG"));
    }
    std::fs::remove_file(file).unwrap();
    rig.wait_until(|rig| !rig.shows("new.JPG"));
}
