//! Random levels against the ray tracer.

use std::{fs, path::Path};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use unflat::{
    Renderer, Scene, World,
    glam::{DMat2, DVec2},
};

use super::{
    renderer,
    sketch::{SHADOW, Sketch, any_matrix, between},
    tracer::Tracer,
};
use crate::support::keep_for_inspection;

/// A level, an eye and a picture's size. One that fails is written out, and is then kept as a test
/// by moving it to `tests/scenes/cracked`.
#[derive(PartialEq, Serialize, Deserialize)]
struct Case {
    sketch: Sketch,
    room: usize,
    at: DVec2,
    frame: DMat2,
    size: [u32; 2],
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let sketch = Sketch::random(rng);
        let (room, at) = eye(&sketch, rng);
        let frame = if rng.bool() { DMat2::IDENTITY } else { any_matrix(rng) };
        // An odd size puts pixel centres exactly on the lines through the eye.
        Self { sketch, room, at, frame, size: if rng.bool() { [64, 48] } else { [65, 49] } }
    }

    fn read(path: impl AsRef<Path>) -> Self {
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }
}

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes");

/// Anywhere, or on or within 1e-9 of a portal, one of its ends, or the line through it.
fn eye(sketch: &Sketch, rng: &mut Rng) -> (usize, DVec2) {
    let portal = &sketch.portals[rng.usize(..sketch.portals.len())];
    let [a, b] = portal.ends;
    let aside = DVec2::from_angle(between(rng, 0.0, 7.0)) * if rng.bool() { 1e-9 } else { 0.0 };
    let at = match rng.u8(0..5) {
        0 => a.lerp(b, between(rng, 0.0, 1.0)) + aside,
        1 => portal.ends[rng.usize(..2)] + aside,
        2 => a.lerp(b, between(rng, 1.0, 1.5)) + aside,
        _ => DVec2::new(between(rng, -5.0, 5.0), between(rng, -5.0, 5.0)),
    };
    (portal.room, at)
}

/// Gives how many views the picture had, or `None` for a level that is rightly refused. The
/// name goes into `strays` for each pixel that is on a true edge but has a third colour.
fn try_scene(
    renderer: &mut Renderer,
    case: &Case,
    name: &str,
    strays: &mut Vec<String>,
) -> Result<Option<usize>, String> {
    let Case { ref sketch, room, at, frame, size: [width, height] } = *case;
    let world = match World::parse(&sketch.text()) {
        Ok(world) => world,
        Err(error) if error.to_string().contains("lies on another") => return Ok(None),
        Err(error) => return Err(format!("{name}: {error}")),
    };
    let pose = world.pose(world.room(&format!("r{room}")).unwrap(), at, frame).unwrap();
    assert!(pose.at().distance(at) < 1e-10, "{name}: {at} became {}", pose.at());
    let scene = Scene::new(&world, pose);
    let image = renderer.capture(&scene, width, height).unwrap();

    let (tracer, pixel) =
        (Tracer::new(sketch, room, pose.at(), frame), scene.view / f64::from(height));
    let horizon = renderer.last_stats().horizon.unwrap_or(f64::INFINITY);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let centre = DVec2::new(f64::from(width), f64::from(height)) / 2.0;
        let point = (DVec2::new(x.into(), y.into()) + 0.5 - centre) * DVec2::new(pixel, -pixel);
        let [red, green, blue, _] = image.pixel(x, y);
        let (got, reach) = ([red, green, blue], pixel / 3.0);
        let right = (got == SHADOW && point.length() > horizon - reach)
            || (point.length() < horizon + reach
                && (tracer.color(point) == got
                    || tracer.has_near(|color| color == got, point, reach)));
        if !right {
            let wanted = tracer.color(point);
            if tracer.has_near(|color| color != wanted, point, reach) {
                strays.push(name.to_owned());
                continue;
            }
            let path = keep_for_inspection(name, &image);
            fs::write(path.with_extension("toml"), sketch.text()).unwrap();
            fs::write(path.with_extension("json"), serde_json::to_string(case).unwrap()).unwrap();
            return Err(format!(
                "{name}: ({x}, {y}) is {got:?}, not {wanted:?}, from {pose:?}; see {}",
                path.display()
            ));
        }
    }
    Ok(Some(renderer.last_stats().views))
}

#[test]
fn scenes_that_once_had_cracks_match_the_ray_tracer() {
    let (mut renderer, mut strays) = (renderer("flat", 1), Vec::new());
    let files = Vec::from_iter(fs::read_dir(format!("{KEPT}/cracked")).unwrap());
    assert!(files.len() >= 5);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy();
        assert!(
            try_scene(&mut renderer, &Case::read(&path), &name, &mut strays).unwrap().is_some()
        );
    }
    assert!(strays.is_empty(), "{strays:?}");
}

#[test]
fn random_levels_match_the_ray_tracer() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let (first, trials): (u64, u64) = (setting("UNFLAT_SEED", 0), setting("UNFLAT_TRIALS", 300));
    let mut renderer = renderer("flat", 1);
    let (mut drawn, mut with_portals, mut faults) = (0, 0, Vec::new());
    let mut strays = Vec::new();
    // There a hairline of shadow begins 10⁻¹² from the eye, at a solid's corner. Rational arithmetic
    // finds it, as the engine does, but it is lost in the tracer's rounding.
    let too_fine = Case::read(format!("{KEPT}/too-fine-for-the-tracer.json"));
    let cases = (first..).map(|seed| (seed, Case::random(&mut Rng::with_seed(seed))));
    for (seed, case) in cases.filter(|(_, case)| *case != too_fine) {
        match try_scene(&mut renderer, &case, &format!("seed-{seed}"), &mut strays) {
            Ok(None) => continue,
            Ok(Some(views)) => with_portals += u64::from(views > 1),
            Err(fault) => faults.push(fault),
        }
        drawn += 1;
        if drawn == trials {
            break;
        }
    }
    println!("{drawn} scenes, {with_portals} of them seen through portals, {} wrong", faults.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{} pixels on an edge have a third colour, in {strays:?}", strays.len());
    // Being on an edge excuses them, but more than a few would be cracks.
    assert!(strays.len() as u64 <= trials / 1000);
    assert!(with_portals >= trials / 2, "too few scenes show a portal");
}
