use super::*;
use crate::app;

/// Slanting edges, and a square that stands for pixel art.
const SHAPES: &str = r#"
look = "flat"
view = 12
player = { speed = 0.01 }
[[room]]
name = "plain"
floor = "navy"
shape = [
  { points = [[-7, -5], [-1, -3.7], [-5.5, 4]], color = "gold" },
  { points = [[2, 1], [4, 1], [4, 3], [2, 3]], color = "red" },
  { points = [[4, 3], [4.05, 3], [4.05, 3.05], [4, 3.05]], color = "lime" },
]
"#;
const SIZE: [u32; 2] = [640, 480];

fn shapes(may_scale: bool) -> (Rig, Folder) {
    let folder = Folder::new();
    let level = folder.save("shapes.toml", SHAPES);
    let screens = app::playing(&level, &Start::default(), LookChoice::default()).unwrap();
    let mut rig = Rig::with(screens, SIZE, may_scale);
    // The greeting has gone by then.
    rig.time += 60.0;
    rig.settle();
    (rig, folder)
}

/// The scene as `unflat render` draws it.
fn headless(rig: &mut Rig, samples: u32) -> Image {
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&crate::render::Look::load("flat").unwrap()).unwrap();
    renderer.set_samples(samples).unwrap();
    renderer.capture(&rig.scene(), SIZE[0], SIZE[1]).unwrap()
}

/// Frames come at this rate, until the scale drops or it has had every chance to.
fn walk(rig: &mut Rig, frames_a_second: f64) {
    rig.frames_a_second = frames_a_second;
    rig.frame([key(Key::D, true)]);
    for _ in 0..30 {
        let is_scaled = rig.shell.host.scale < 1.0;
        rig.frame([]);
        if is_scaled {
            break;
        }
    }
}

/// Gives the seconds after which the window wants its next frame, if it wants one.
fn pause(rig: &mut Rig) -> Option<f64> {
    let asked = std::sync::Arc::new(std::sync::OnceLock::new());
    let theirs = asked.clone();
    let note = move |request: egui::RequestRepaintInfo| _ = theirs.set(request.delay.as_secs_f64());
    rig.shell.host.context.set_request_repaint_callback(note);
    rig.frame([]);
    asked.get().copied()
}

#[test]
fn a_slow_walk_is_scaled_up_and_at_rest_the_picture_is_sharp_and_the_window_sleeps() {
    let (mut rig, _folder) = shapes(true);
    walk(&mut rig, 20.0);
    assert_eq!(rig.shell.host.scale, 0.5_f64.sqrt());
    let (coarse, fine) = (rig.picture(), headless(&mut rig, 4));
    let differing = coarse.compare(&fine, 0).differing_pixels();
    assert!((500..640 * 480 / 50).contains(&differing), "only edges differ: {differing}");

    rig.frames_a_second = 60.0;
    rig.frame([key(Key::D, false)]);
    rig.settle();
    assert_eq!(rig.shell.host.scale, 1.0);
    rig.time += pause(&mut rig).unwrap_or(0.0);
    assert_eq!(pause(&mut rig), None);
    assert!(rig.picture() == headless(&mut rig, 4));
}

#[test]
fn the_statistics_give_the_scale_and_a_screenshot_is_never_scaled() {
    let (mut rig, _folder) = shapes(true);
    rig.tap(Key::F3);
    rig.assert_says("scale     100 %");
    walk(&mut rig, 20.0);
    rig.assert_says("scale      71 %");
    let scene = rig.shell.screens.last_mut().unwrap().scene().unwrap();
    let [width, height] = rig.shell.host.size;
    let screenshot = rig.shell.host.renderer.capture(&scene, width, height).unwrap();
    assert!(screenshot == headless(&mut rig, 4));
}

#[test]
fn with_scaling_off_a_slow_walk_has_every_pixel() {
    let (mut rig, _folder) = shapes(false);
    walk(&mut rig, 5.0);
    let samples = if rig.shell.host.gpu.is_software() { 1 } else { 4 };
    assert!(rig.picture() == headless(&mut rig, samples));
}

#[test]
fn a_quick_walk_has_smoother_edges_than_one_sample_and_its_squares_stay_square() {
    let (mut rig, _folder) = shapes(true);
    walk(&mut rig, 60.0);
    let (shown, rough, fine) = (rig.picture(), headless(&mut rig, 1), headless(&mut rig, 4));
    let error = |image: &Image| -> u64 {
        let pairs = image.rgba().iter().zip(fine.rgba());
        pairs.map(|(ours, best)| u64::from(ours.abs_diff(*best)).pow(2)).sum()
    };
    assert!(error(&shown) * 3 < error(&rough) * 2, "{} and {}", error(&shown), error(&rough));
    for (x, y) in (380..640).flat_map(|x| (0..480).map(move |y| (x, y))) {
        assert!([rough.pixel(x, y), fine.pixel(x, y)].contains(&shown.pixel(x, y)), "{x}, {y}");
    }
}
