//! Lamps: their penumbrae against many point lamps, their edges, and crowds of them.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use unflat::{
    Image, Obstacles, Renderer, Scene, Space, Vision, World,
    glam::{DMat2, DVec2, dvec2},
};

use super::{renderer, sketch::between};
use crate::support::{Scratch, keep_for_inspection};

/// With the default `view`, twenty pixels to a unit.
const SIZE: [u32; 2] = [320, 240];

/// Draws only the light on the floor, `gain` times as bright, in red. Green marks what is hidden,
/// and blue a solid.
fn meter(gain: f64) -> Renderer {
    let scratch = Scratch::new();
    let surface =
        format!("return vec4f(s.light.r * {gain:?}, 0.0, f32(s.kind == KIND_SOLID), 1.0);");
    scratch.write("surface.wgsl", format!("fn surface(s: Surface) -> vec4f {{ {surface} }}"));
    scratch.write("shadow.wgsl", "fn shadow(s: Shadow) -> vec3f { return vec3f(0.0, 1.0, 0.0); }");
    renderer(scratch.path("").to_str().unwrap(), 1)
}

fn light(renderer: &mut Renderer, level: &str, [width, height]: [u32; 2]) -> Image {
    let world = World::parse(&format!("ambient = 'black'\n{level}")).unwrap();
    let mut scene = Scene::new(&world, world.start());
    scene.show_player = false;
    let image = renderer.capture(&scene, width, height).unwrap();
    assert_eq!(renderer.last_stats().horizon, None);
    image
}

fn point(x: u32, y: u32) -> DVec2 {
    dvec2(f64::from(x) - 159.5, 119.5 - f64::from(y)) / 20.0
}

fn falloff(distance: f64) -> f64 {
    (1.0 - distance * distance).max(0.0).powi(2) / (1.0 + 2.0 * distance * distance)
}

/// A level with `LIGHTS` in it, and where its lamp is.
const YARDS: [(&str, &str, DVec2); 7] = [
    ("wall", "[[room]]\nname = 'a'\nLIGHTS\nwall = [{ points = [[-2, 2], [-2, 5]] }]", dvec2(-4.0, 2.0)),
    (
        "gap",
        "[[room]]\nname = 'a'\nLIGHTS\nwall = [{ points = [[-4, 9], [-4, 0.3]] }, { points = [[-4, -0.1], [-4, -9]] }]",
        dvec2(-6.0, 0.0),
    ),
    (
        "posts",
        "[[room]]\nname = 'a'\nLIGHTS
        shape = [{ circle = { at = [-3, 3], radius = 0.3 }, solid = true }, { points = [[-1, 2], [0, 2], [0, 3], [-1, 3]], solid = true }]
        wall = [{ points = [[-4, 2.2], [-3.5, 1.9]] }, { points = [[-2, 1], [-1.5, 1.4]] }]",
        dvec2(-5.5, 3.5),
    ),
    (
        "in-line",
        "[[room]]\nname = 'a'\nLIGHTS\nwall = [{ points = [[-3, 2], [-1, 2]] }]",
        dvec2(-5.0, 2.0),
    ),
    (
        "portal",
        "link = [{ from = 'in', to = 'out', stretch = 1.5, shear = 0.3 }]
        [[room]]\nname = 'a'\nportal = [{ name = 'in', points = [[3, -1.01], [3, 1.01]] }]
        [[room]]\nname = 'b'\nLIGHTS\nportal = [{ name = 'out', points = [[50, -1], [50, 1]] }]
        wall = [{ points = [[51, 0.3], [51, 2]] }]",
        dvec2(52.5, 0.0),
    ),
    (
        "mirror",
        "link = [{ from = 'm.left', to = 'm.left', mirror = true }]
        [[room]]\nname = 'a'\nLIGHTS\nportal = [{ name = 'm', points = [[5, -1.03], [5, 3.01]] }]
        wall = [{ points = [[3, 1], [3.5, 1.2]] }]",
        dvec2(2.0, 3.0),
    ),
    (
        "astride",
        "link = [{ from = 'in', to = 'out' }]
        [[room]]\nname = 'a'\nLIGHTS\nportal = [{ name = 'in', points = [[4, 0], [4, 6]] }]
        wall = [{ points = [[2, 1.5], [2.5, 2]] }]
        [[room]]\nname = 'b'\nportal = [{ name = 'out', points = [[4, 0], [4, 6]] }]",
        dvec2(3.9, 3.0),
    ),
];

/// Points of a disc that lie evenly across its width, seen from any side: a hemisphere, flattened.
fn point_lamps(radius: f64) -> impl Iterator<Item = DVec2> {
    (0..96).map(move |i| {
        let height = (f64::from(i) + 0.5) / 96.0;
        DVec2::from_angle(f64::from(i) * PI * (3.0 - 5f64.sqrt()))
            * (1.0 - height * height).sqrt()
            * radius
    })
}

/// Gives how many of the pixels that were tried lie in a penumbra.
fn assert_like_point_lamps(
    name: &str,
    yard: &str,
    at: DVec2,
    radius: f64,
    meter: &mut Renderer,
) -> usize {
    // So long a range that the light is even, and only the share shows.
    let lamp = format!(
        "light = [{{ at = {:?}, radius = {radius}, range = 1000, strength = 0.8 }}]",
        at.to_array()
    );
    let level = yard.replace("LIGHTS", &lamp);
    let (soft, world) = (light(meter, &level, SIZE), World::parse(&level).unwrap());
    let home = yard[..yard.find("LIGHTS").unwrap()].matches("[[room]]").count() - 1;
    let middle = world.pose(world.rooms().nth(home).unwrap(), at, DMat2::IDENTITY).unwrap();

    let mut vision = Vision::new();
    let seen = vision.look(&world, world.start(), dvec2(8.0, 6.0)).unwrap();
    let tried = (0..320 * 240).step_by(23).map(|i| (i % 320, i / 320));
    // Light fades out over the last pixels of a solid's top.
    let on_rim = |x: u32, y: u32| {
        soft.pixel(x, y)[2] > 0 && (0..49).any(|i| soft.pixel(x + i % 7 - 3, y + i / 7 - 3)[2] == 0)
    };
    let tried = tried.filter(|&(x, y)| soft.pixel(x, y)[1] == 0 && !on_rim(x, y));
    // A pixel on the edge of a view may go to either side.
    let tried = tried.filter(|&(x, y)| {
        let [a, b] = [-0.005, 0.005]
            .map(|up| seen.at(point(x, y) + dvec2(0.0, up)).map(|it| (it.room(), it.frame())));
        a == b
    });
    let mut pixels =
        Vec::from_iter(tried.filter_map(|(x, y)| Some((x, y, seen.at(point(x, y))?, 0.0))));
    for offset in point_lamps(radius) {
        // A part of the disc may lie beyond a portal.
        let lamp = Space::from(&world).cast(middle, offset, Obstacles::Opaque).unwrap().pose;
        let lit = vision.look(&world, lamp, DVec2::splat(30.0)).unwrap();
        pixels
            .iter_mut()
            .for_each(|(.., pose, share)| *share += lit.find(*pose).len() as f64 / 96.0);
    }
    for &(x, y, _, wanted) in &pixels {
        let got = f64::from(soft.pixel(x, y)[0]) / 255.0 / 0.4;
        if (got - wanted).abs() > 0.1 {
            let path = keep_for_inspection(&format!("lamp-{name}"), &soft);
            panic!("{name}: ({x}, {y}) has {got}, not {wanted}; see {}", path.display());
        }
    }
    pixels.iter().filter(|pixel| (0.15..0.85).contains(&pixel.3.fract())).count()
}

#[test]
fn a_penumbra_is_the_average_of_many_point_lamps() {
    let meter = &mut meter(0.5);
    for (name, yard, at) in YARDS {
        let partly = assert_like_point_lamps(name, yard, at, 0.6, meter);
        assert!(partly > 20, "{name} has only {partly} pixels of penumbra");
    }
}

#[test]
fn so_is_that_of_walls_at_random() {
    let meter = &mut meter(0.5);
    let trials = std::env::var("UNFLAT_TRIALS").map_or(4, |text| text.parse().unwrap());
    for seed in 0..trials {
        let rng = &mut Rng::with_seed(seed);
        let at = dvec2(-4.0, 1.0);
        let walls = (0..8).map(|_| {
            let middle = at + DVec2::from_angle(between(rng, -1.2, 1.2)) * between(rng, 1.3, 4.0);
            let half = DVec2::from_angle(between(rng, 0.0, TAU)) * between(rng, 0.05, 0.5);
            format!(
                "{{ points = {:?} }},",
                [middle - half, middle + half].map(|end| end.to_array())
            )
        });
        let yard = format!(
            "player.at = [3, 0]\n[[room]]\nname = 'a'\nLIGHTS\nwall = [{}]",
            String::from_iter(walls)
        );
        assert_like_point_lamps(&format!("seed-{seed}"), &yard, at, 0.7, meter);
    }
}

#[test]
fn a_penumbra_has_the_share_of_the_width_however_strong_its_lamp() {
    for (strength, gain) in [(1.0, 1.0), (12.0, 0.5)] {
        let level = format!(
            "[[room]]\nname = 'a'\nwall = [{{ points = [[-4, 0], [-4, -9]] }}]
            light = [{{ at = [-6, 0], radius = 0.5, range = 20, strength = {strength} }}]"
        );
        let image = light(&mut meter(gain), &level, SIZE);
        for (x, y) in [120, 200, 300].into_iter().flat_map(|x| (0..240).map(move |y| (x, y))) {
            let from_corner = point(x, y) - dvec2(-4.0, 0.0);
            let share = (0.5 + 2.0 * from_corner.normalize().y).clamp(0.0, 1.0);
            let whole = strength * falloff(point(x, y).distance(dvec2(-6.0, 0.0)) / 20.0);
            let got = f64::from(image.pixel(x, y)[0]) / 255.0 / gain;
            assert!(
                (got - (whole * share).min(2.0)).abs() < 0.02 * strength,
                "({x}, {y}) has {got}"
            );
        }
    }
}

#[test]
fn a_disc_leaks_through_no_wall_or_corner_however_near() {
    let room = "wall = [{ points = [[2, -1], [5, -1], [5, 3], [4, 3], [4, 0.5], [2, 0.5]], closed = true }]";
    for size in [SIZE, [1280, 720]] {
        let meter = &mut meter(100.0);
        for at in [[2.01, 0.0], [2.3, 0.3], [4.1, 0.4], [4.0, 0.0], [3.0, -0.25], [4.99, -0.99]] {
            for eye in [[0, 0], [3, 2], [4, 5], [7, -1]] {
                let lamp =
                    format!("light = [{{ at = {at:?}, radius = 1, range = 20, strength = 4 }}]");
                let level = format!("player.at = {eye:?}\n[[room]]\nname = 'a'\n{room}\n{lamp}");
                let image = light(meter, &level, size);
                assert!(image.rgba().chunks(4).all(|pixel| pixel[0] == 0), "{at:?} from {eye:?}");
            }
        }
    }
}

#[test]
fn the_edge_of_a_hard_shadow_has_no_steps_at_one_sample() {
    let level = "[[room]]\nname = 'a'\nwall = [{ points = [[-4, 0.1], [-4, -9]] }]
        light = [{ at = [-6, 0], range = 1000 }]";
    for [width, height] in [SIZE, [1280, 720]] {
        let image = light(&mut meter(1.0), level, [width, height]);
        let pixel = 12.0 / f64::from(height);
        // The light in a column adds up to the height of the edge, which is a straight line.
        for x in width / 2..width - 4 {
            let lit: f64 = (0..height)
                .map(|y| f64::from(image.pixel(x, y)[0]) / f64::from(image.pixel(x, 9)[0]))
                .sum();
            let edge = ((f64::from(x) + 0.5 - f64::from(width) / 2.0) * pixel + 6.0) * 0.05;
            let error = lit - (6.0 - edge) / pixel;
            assert!(
                error.abs() < 1.0 / 3.0,
                "at {width}x{height}, column {x} is off by {error} pixels"
            );
        }
    }
}

#[test]
fn a_hundred_faint_lamps_on_a_small_torus_add_up_in_a_few_draws() {
    let rng = &mut Rng::with_seed(1);
    let lamps =
        Vec::from_iter((0..100).map(|_| dvec2(between(rng, -1.0, 1.0), between(rng, -1.0, 1.0))));
    let typed = lamps
        .iter()
        .map(|at| format!("{{ at = {:?}, range = 5, strength = 0.002 }},", at.to_array()));
    let level = format!(
        "link = [{{ from = 'e.left', shift = [2, 0] }}, {{ from = 'n.left', shift = [0, 2] }}]
        [[room]]\nname = 't'\nlight = [{}]
        portal = [{{ name = 'e', points = [[1, -1], [1, 1]] }}, {{ name = 'n', points = [[1, 1], [-1, 1]] }}]",
        String::from_iter(typed)
    );
    let meter = &mut meter(1.0);
    let image = light(meter, &level, SIZE);
    assert!(meter.last_stats().draw_calls < 20);
    for (x, y) in [(3, 5), (160, 120), (180, 100), (251, 207)] {
        let copies = (-7..=7).flat_map(|i| (-7..=7).map(move |j| 2.0 * dvec2(i.into(), j.into())));
        let each = copies.flat_map(|shift| lamps.iter().map(move |lamp| lamp + shift));
        let wanted: f64 = each.map(|lamp| 0.002 * falloff(lamp.distance(point(x, y)) / 5.0)).sum();
        assert!(
            wanted > 0.5 && (f64::from(image.pixel(x, y)[0]) / 255.0 - wanted).abs() < 0.01,
            "{wanted}"
        );
    }
}

#[test]
fn a_crowd_of_lamps_leaks_through_no_wall_and_leaves_a_bright_one_its_edges() {
    let crowd = (0..200).map(|i| {
        format!("{{ at = [-5, {}], range = 1000, strength = 0.002 }},", f64::from(i) / 100.0)
    });
    let crowd = String::from_iter(crowd);
    let level = |lamps: &str, wall: &str| {
        format!("[[room]]\nname = 'a'\nlight = [{lamps}]\nwall = [{{ points = {wall} }}]")
    };
    let sealed = light(&mut meter(100.0), &level(&crowd, "[[-2, -9000], [-2, 9000]]"), SIZE);
    assert!(sealed.rgba().chunks(4).all(|pixel| pixel[0] == 0));

    let (bright, wall) = ("{ at = [3, 4], range = 1000, strength = 0.5 },", "[[2, 3], [3, 3]]");
    let meter = &mut meter(1.0);
    let [both, faint, bright] = [&format!("{crowd}{bright}"), &crowd, bright]
        .map(|lamps| light(meter, &level(lamps, wall), SIZE));
    for x in 0..320 {
        let [both, faint, bright] = [&both, &faint, &bright].map(|image| image.pixel(x, 140)[0]);
        assert!(
            faint > 98 && both.abs_diff(faint + bright) <= 4,
            "{both} is not {faint} + {bright}"
        );
    }
}

#[test]
fn many_lamps_that_lie_apart_are_each_drawn_exactly() {
    let places = (0..192).map(|i| dvec2(f64::from(i % 16) - 7.5, f64::from(i / 16) - 5.5));
    let lamps =
        String::from_iter(places.map(|at| format!("{{ at = {:?}, range = 0.4 }},", at.to_array())));
    let image = light(&mut meter(1.0), &format!("[[room]]\nname = 'a'\nlight = [{lamps}]"), SIZE);
    for (x, y) in (0..320).flat_map(|x| (0..240).map(move |y| (x, y))) {
        let wanted = falloff((point(x, y) - point(x, y).floor() - 0.5).length() / 0.4);
        assert!((f64::from(image.pixel(x, y)[0]) / 255.0 - wanted).abs() < 0.02, "({x}, {y})");
    }
}

#[test]
fn a_wall_or_portal_that_is_seen_end_on_still_casts_its_shadow() {
    let portal = "portal = [{ name = 'p', points = [[2, 0], [5, 0]] }]
        [[room]]\nname = 'b'\nportal = [{ name = 'q', points = [[2, 0], [5, 0]] }]\n[[link]]\nfrom = 'p'\nto = 'q'";
    for line in ["wall = [{ points = [[2, 0], [5, 0]] }]", portal] {
        let level =
            format!("[[room]]\nname = 'a'\nlight = [{{ at = [3.5, 2], range = 1000 }}]\n{line}");
        let image = light(&mut meter(1.0), &level, SIZE);
        assert!(matches!([110, 130].map(|y| image.pixel(230, y)[0]), [250..=255, 0]), "{line}");
    }
}

#[test]
fn no_speck_of_light_lies_behind_a_round_solid() {
    let meter = &mut meter(1.0);
    for turn in 0..12 {
        let (post, lamp) =
            (dvec2(-3.0, 1.0), dvec2(-3.0, 1.0) + 2.5 * DVec2::from_angle(0.53 * f64::from(turn)));
        let level = format!(
            "[[room]]\nname = 'a'\nshape = [{{ circle = {{ at = [-3, 1], radius = 1 }}, solid = true }}]
            light = [{{ at = {:?}, range = 1000, strength = 4 }}]",
            lamp.to_array()
        );
        // At this size a pixel of the light's picture covers several.
        let image = light(meter, &level, [960, 720]);
        for (x, y) in (200..400).flat_map(|x| (200..400).map(move |y| (x, y))) {
            let at = dvec2(f64::from(x) - 479.5, 359.5 - f64::from(y)) / 60.0;
            let ray = (at - lamp).normalize();
            let is_behind = ray.perp_dot(post - lamp).abs() < 0.8
                && ray.dot(at - post) > 0.0
                && at.distance(post) > 1.0
                && (at - post).angle_to(-post).abs() < 1.0;
            let got = image.pixel(x, y)[0];
            assert!(!is_behind || got < 8, "({x}, {y}) has {got} from {lamp}");
        }
    }
}

#[test]
fn a_wall_keeps_its_penumbra_though_many_posts_are_nearer() {
    let posts = (0..80).map(|i| {
        let out =
            DVec2::from_angle(0.6 + f64::from(i) / 16.0) * (1.2 + f64::from(i * 7 % 11) / 8.0);
        format!(
            "{{ circle = {{ at = [{}, {}], radius = 0.04 }}, solid = true }},",
            out.x - 6.0,
            out.y
        )
    });
    let level = format!(
        "[[room]]\nname = 'a'\nshape = [{}]\nwall = [{{ points = [[-2, 0], [-2, -1]] }}]
        light = [{{ at = [-6, 0], radius = 0.5, range = 1000 }}]",
        String::from_iter(posts)
    );
    let image = light(&mut meter(1.0), &level, SIZE);
    for y in 100..140 {
        let share = (0.5 + 4.0 * (point(280, y) - dvec2(-2.0, 0.0)).normalize().y).clamp(0.0, 1.0);
        let got = f64::from(image.pixel(280, y)[0]) / 255.0;
        assert!((got - share).abs() < 0.03, "row {y} has {got}, not {share}");
    }
}
