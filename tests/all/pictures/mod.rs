//! The flat look is exact, and no look shows a portal.

mod bodies;
mod default_look;
mod drivers;
mod images;
mod lamps;
mod limits;
mod random;
mod seams;
mod signs;
mod sketch;
mod tracer;

use unflat::{
    Image, Look, Pose, Renderer, Scene, World,
    glam::{DMat2, DVec2},
};

use crate::support::{Scratch, keep_for_inspection};

pub fn renderer(look: &str, samples: u32) -> Renderer {
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load(look).unwrap()).unwrap();
    renderer.set_samples(samples).unwrap();
    renderer
}

/// Whether the adapter has only four bits below the pixel, as `scripts/test-swiftshader` says. It then
/// rounds corners sixteen times as far as Mesa, so more samples on a true edge go either way.
pub fn is_coarse() -> bool {
    std::env::var_os("UNFLAT_SWIFTSHADER").is_some()
}

#[test]
fn the_adapter_is_as_coarse_as_the_tests_are_told() {
    let outcome = Scratch::new()
        .run_with_input(&["bench", "torus", "--size", "8x8", "--moves", "-"], "0 0")
        .succeeds();
    assert_eq!(outcome.stdout.contains("SwiftShader"), is_coarse(), "{}", outcome.stdout);
}

pub fn pose(world: &World, room: &str, x: f64, y: f64) -> Pose {
    world.pose(world.room(room).unwrap(), DVec2::new(x, y), DMat2::IDENTITY).unwrap()
}

/// The picture from a level's start.
pub fn picture(renderer: &mut Renderer, level: &str, [width, height]: [u32; 2]) -> Image {
    let world = World::parse(level).unwrap();
    renderer.capture(&Scene::new(&world, world.start()), width, height).unwrap()
}

/// The pixels that are this colour, to within 1 a channel.
pub fn count(image: &Image, rgb: [u8; 3]) -> usize {
    let is_it =
        |pixel: &&[u8]| pixel.iter().zip(rgb).all(|(got, wanted)| got.abs_diff(wanted) <= 1);
    image.rgba().chunks(4).filter(is_it).count()
}

/// Two routes to one picture have different corners, so a sample that lies on a true edge may go
/// to either side. A pixel may therefore differ, but only if it lies on an edge in both pictures
/// and takes no colour from outside the range of its neighbours in the other.
#[track_caller]
pub fn assert_same_picture(name: &str, first: &Image, second: &Image, tolerance: u8) {
    let (width, height) = (first.width(), first.height());
    let fits = |x: u32, y: u32, own: &Image, other: &Image| {
        (0..3).all(|channel| {
            let rows = y.saturating_sub(1)..(y + 2).min(height);
            let around =
                rows.flat_map(|y| (x.saturating_sub(1)..(x + 2).min(width)).map(move |x| (x, y)));
            let values = around.map(|(x, y)| other.pixel(x, y)[channel]);
            let (least, most) = (values.clone().min().unwrap(), values.max().unwrap());
            (least.saturating_sub(tolerance)..=most.saturating_add(tolerance))
                .contains(&own.pixel(x, y)[channel])
        })
    };
    let comparison = first.compare(second, tolerance);
    let differs = |&(x, y): &(u32, u32)| {
        (0..3).any(|i| first.pixel(x, y)[i].abs_diff(second.pixel(x, y)[i]) > tolerance)
    };
    let mut differing = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(differs);
    let stray = differing.find(|&(x, y)| !(fits(x, y, first, second) && fits(x, y, second, first)));
    // A seam would be a line of differences. Rounding along edges touches far fewer.
    let most = u64::from(height) / if is_coarse() { 3 } else { 8 };
    if stray.is_some() || comparison.differing_pixels() > most {
        keep_for_inspection(&format!("{name}-first"), first);
        keep_for_inspection(&format!("{name}-second"), second);
        let path =
            keep_for_inspection(&format!("{name}-difference"), comparison.difference_image());
        panic!("{name}: {comparison}; off any edge: {stray:?}; see {}", path.display());
    }
}
