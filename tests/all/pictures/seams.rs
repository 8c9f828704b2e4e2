//! A portal is no edge: in the flat look, in the default look, or in the light.

use std::{f64::consts::TAU, fmt::Write, sync::Arc};

use fastrand::Rng;
use unflat::{
    Color, Drawable, Game, Scene, World,
    glam::{DAffine2, DMat2, DVec2},
};

use super::{
    assert_same_picture, count, is_coarse, picture, pose, renderer,
    sketch::{any_matrix, between},
};

const BLUE: [u8; 3] = [0x35, 0x60, 0x8a];

fn list(points: &[DVec2]) -> String {
    format!("{:?}", points.iter().map(|point| point.to_array()).collect::<Vec<_>>())
}

fn rows(matrix: DMat2) -> String {
    list(&[matrix.row(0), matrix.row(1)])
}

/// A polygon whose sides are glued in pairs. It is painted blue right up to its sides, on a red
/// floor, and junk begins right behind each of them. So a crack, an overlap and a spill all show.
fn surface(corners: &[DVec2], pairs: &[(usize, usize)], view: f64) -> String {
    let mut text = format!("view = {view}\n[[room]]\nname = 'cell'\nfloor = 'red'\n");
    writeln!(text, "[[room.shape]]\ncolor = '#35608a'\npoints = {}", list(corners)).unwrap();
    for side in pairs.iter().flat_map(|&(from, to)| [from, to]) {
        let [a, b] = [side, side + 1].map(|i| corners[i % corners.len()]);
        writeln!(text, "[[room.portal]]\nname = 'p{side}'\npoints = {}", list(&[a, b])).unwrap();
        writeln!(
            text,
            "[[room.shape]]\ncolor = 'lime'\npoints = {}",
            list(&[a, b, b + (a - b).perp(), a + (a - b).perp()])
        )
        .unwrap();
    }
    pairs.iter().for_each(|(from, to)| {
        writeln!(text, "[[link]]\nfrom = 'p{from}.left'\nto = 'p{to}.left'").unwrap()
    });
    text
}

fn regular(sides: u32) -> Vec<DVec2> {
    (0..sides).map(|i| DVec2::from_angle(TAU * f64::from(i) / f64::from(sides))).collect()
}

#[test]
fn a_surface_of_one_colour_has_none_of_another_at_any_zoom() {
    // An L is drawn in parts, which meet on its portals and at its corners.
    let ell = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 1)];
    let ell = ell.map(|(x, y)| DVec2::new(x.into(), y.into()) - 0.5);
    let surfaces = [
        surface(&regular(8), &[(0, 4), (1, 5), (2, 6), (3, 7)], 1.0),
        surface(&ell, &[(0, 5), (1, 3), (2, 7), (4, 6)], 1.0).replace("lime", "#35608a"),
    ];
    for samples in [1, 4] {
        let mut renderer = renderer("flat", samples);
        for (number, text) in surfaces.iter().enumerate() {
            let world = World::parse(text).unwrap();
            for view in [1e-4, 0.9, 5.0, 25.0, 70.0] {
                let mut scene = Scene::new(&world, pose(&world, "cell", 0.137, -0.291));
                (scene.show_player, scene.view) = (false, view);
                let image = renderer.capture(&scene, 1280, 720).unwrap();
                assert_eq!(
                    count(&image, BLUE),
                    1280 * 720,
                    "{number} at {view} with {samples} samples"
                );
            }
        }
    }
}

#[test]
fn a_surface_of_one_colour_has_no_pixel_of_another() {
    let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(DVec2::from);
    let cone = [(-0.5, -0.5), (99.5, -0.5), (99.5, 99.5), (-0.5, 99.5)].map(DVec2::from);
    let surfaces = [
        ("square torus", surface(&square, &[(0, 2), (1, 3)], 13.5), square[0]),
        ("hexagonal torus", surface(&regular(6), &[(0, 3), (1, 4), (2, 5)], 12.0), DVec2::X),
        ("octagon", surface(&regular(8), &[(0, 4), (1, 5), (2, 6), (3, 7)], 12.0), DVec2::X),
        ("cone", surface(&cone, &[(0, 3)], 6.0), cone[0]),
    ];
    for samples in [1, 4] {
        let mut renderer = renderer("flat", samples);
        for (name, text, corner) in &surfaces {
            let world = World::parse(text).unwrap();
            for at in [DVec2::ZERO, DVec2::new(0.137, -0.291), *corner * (1.0 - 1e-9)] {
                let mut scene = Scene::new(&world, pose(&world, "cell", at.x, at.y));
                scene.show_player = false;
                let image = renderer.capture(&scene, 1920, 1080).unwrap();
                assert_eq!(
                    count(&image, BLUE),
                    1920 * 1080,
                    "{name} from {at} with {samples} samples"
                );
            }
        }
    }
}

/// One yard, with something of every kind that is drawn. It is cut into upright strips at `cuts`,
/// and each strip is a room that holds the whole yard in the coordinates that its map gives.
fn yard(cuts: &[f64], maps: &[DAffine2]) -> String {
    let strip_of = |x: f64| cuts.partition_point(|&cut| cut < x);
    let start = DVec2::new(0.37, -0.21);
    let home = maps[strip_of(start.x)];
    let mut text = format!(
        "shadow = '#101828'\n[player]\nroom = 'r{}'\nat = {:?}\nframe = {}\nradius = 0.5\nlight = {{ range = 3, color = '#80ff80' }}\n",
        strip_of(start.x),
        home.transform_point2(start).to_array(),
        rows(home.matrix2.inverse()),
    );
    for (strip, map) in maps.iter().enumerate() {
        let place = |points: &[(f64, f64)]| {
            list(&points.iter().map(|&p| map.transform_point2(p.into())).collect::<Vec<_>>())
        };
        let pattern = |kind| {
            format!(
                "pattern = {{ kind = '{kind}', matrix = {}, shift = {:?} }}",
                rows(map.matrix2),
                map.translation.to_array()
            )
        };
        writeln!(text, "[[room]]\nname = 'r{strip}'\nfloor = '#c8b090'\n{}", pattern("tiles"))
            .unwrap();
        for wall in [
            &[(-7.3, 4.1), (7.1, 4.9), (8.2, -3.3)][..],
            &[(-5.2, -1.3), (-1.4, -2.9)],
            &[(1.3, 1.2), (3.3, 0.7)],
        ] {
            writeln!(text, "[[room.wall]]\ncolor = '#b06050'\npoints = {}", place(wall)).unwrap();
        }
        let rug = place(&[(-6.1, 0.4), (5.3, -3.9), (4.1, -0.6), (-3.2, 2.7)]);
        writeln!(text, "[[room.shape]]\ncolor = '#5080b0'\npoints = {rug}\n{}", pattern("planks"))
            .unwrap();
        let block = place(&[(-3.4, 2.1), (-1.3, 1.9), (-1.1, 3.1), (-3.1, 3.3)]);
        writeln!(text, "[[room.shape]]\ncolor = '#70a060'\nsolid = true\npoints = {block}")
            .unwrap();
        for (at, color) in [((-4.3, 0.9), "#ffb060"), ((2.9, 2.6), "#6090ff")] {
            let (frame, here) =
                (rows(map.matrix2.inverse()), map.transform_point2(at.into()).to_array());
            if strip_of(at.0) == strip {
                writeln!(
                    text,
                    "[[room.light]]\nat = {here:?}\nrange = 7\ncolor = '{color}'\nframe = {frame}"
                )
                .unwrap();
            }
        }
        for (name, cut, outward) in
            [("west", strip.checked_sub(1), -1.0), ("east", Some(strip), 1.0)]
        {
            let Some(&x) = cut.and_then(|cut| cuts.get(cut)) else { continue };
            writeln!(
                text,
                "[[room.portal]]\nname = '{name}'\npoints = {}",
                place(&[(x, -40.0), (x, 40.0)])
            )
            .unwrap();
            let junk = place(&[(x, -9.0), (x + outward, -9.0), (x + outward, 9.0), (x, 9.0)]);
            writeln!(text, "[[room.shape]]\ncolor = 'magenta'\npoints = {junk}").unwrap();
            writeln!(
                text,
                "[[room.wall]]\npoints = {}",
                place(&[(x + 0.1 * outward, -9.0), (x + 0.3 * outward, 9.0)])
            )
            .unwrap();
        }
    }
    for (strip, [near, far]) in maps.array_windows().enumerate() {
        // The keys that give the map `near · far⁻¹`, from where the far side's normal must go.
        let facing = |map: &DAffine2, up: f64| {
            map.matrix2 * DVec2::Y * up * map.matrix2.determinant().signum()
        };
        let side = |map: &DAffine2, up: f64| {
            if up * map.matrix2.determinant() > 0.0 { "left" } else { "right" }
        };
        let (d1, d2) = (facing(near, 1.0), facing(far, -1.0));
        let image = near.matrix2 * far.matrix2.inverse() * d2.perp() / d1.length_squared();
        let mirror = near.matrix2.determinant() * far.matrix2.determinant() < 0.0;
        writeln!(
            text,
            "[[link]]\nfrom = 'r{strip}/east.{}'\nto = 'r{}/west.{}'",
            side(near, 1.0),
            strip + 1,
            side(far, -1.0)
        )
        .unwrap();
        writeln!(
            text,
            "mirror = {mirror}\nstretch = {:?}\nshear = {:?}",
            -image.dot(d1.perp()),
            -image.dot(d1)
        )
        .unwrap();
    }
    text
}

fn cut_yard(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let cuts = [-4.9, -2.2, 0.6, 2.4, 5.0].map(|x| x + between(rng, -0.2, 0.2));
    let map = |_| {
        DAffine2::from_mat2_translation(any_matrix(rng), DVec2::new(between(rng, -50.0, 50.0), 7.0))
    };
    yard(&cuts, &(0..6).map(map).collect::<Vec<_>>())
}

#[test]
fn a_yard_cut_into_skewed_strips_looks_like_the_uncut_yard() {
    for (look, samples, tolerance) in
        [("flat", 1, 0), ("flat", 4, 0), ("default", 1, 3), ("default", 4, 3)]
    {
        let mut renderer = renderer(look, samples);
        let whole = picture(&mut renderer, &yard(&[], &[DAffine2::IDENTITY]), [640, 360]);
        for seed in 0..4 {
            let cut = picture(&mut renderer, &cut_yard(seed), [640, 360]);
            assert_same_picture(
                &format!("strips-{look}-{samples}-{seed}"),
                &whole,
                &cut,
                tolerance,
            );
        }
    }
}

#[test]
fn penumbrae_cross_the_strips_unbroken() {
    let soft = |level: String| level.replace("range = 7", "radius = 0.7\nrange = 7");
    let mut renderer = renderer("default", 1);
    let uncut = yard(&[], &[DAffine2::IDENTITY]);
    let [hard, whole] =
        [uncut.clone(), soft(uncut)].map(|level| picture(&mut renderer, &level, [640, 360]));
    assert!(hard.compare(&whole, 3).differing_pixels() > 1000);
    for seed in 0..4 {
        let cut = picture(&mut renderer, &soft(cut_yard(seed)), [640, 360]);
        assert_same_picture(&format!("soft-strips-{seed}"), &whole, &cut, 3);
    }
}

#[test]
fn a_room_cut_by_a_portal_to_itself_is_lit_as_if_whole() {
    let whole = yard(&[], &[DAffine2::IDENTITY]);
    let cuts = "[[room.portal]]\nname = 'a'\npoints = [[-6, -2], [3, 4]]\n[[room.portal]]\nname = 'b'\npoints = [[1, -3], [-2, 3.5]]\n\
        [[link]]\nfrom = 'a'\nto = 'a'\n[[link]]\nfrom = 'b'\nto = 'b'\n";
    let mut renderer = renderer("default", 4);
    let [first, second] =
        [whole.clone(), whole + cuts].map(|text| picture(&mut renderer, &text, [640, 360]));
    assert_same_picture("self-cut", &first, &second, 3);
}

#[test]
fn the_frames_before_on_and_after_a_crossing_match() {
    for (look, tolerance) in [("flat", 0), ("default", 3)] {
        let mut renderer = renderer(look, 1);
        let maps = [DAffine2::IDENTITY, DAffine2::from_mat2(any_matrix(&mut Rng::with_seed(5)))];
        let mut game = Game::new(Arc::new(World::parse(&yard(&[0.87], &maps)).unwrap()));
        let frames = [0.5 - 1e-9, 1e-9, 1e-9].map(|step| {
            game.step(DVec2::X * step).unwrap();
            (game.crossings(), renderer.capture(&game.scene(), 640, 360).unwrap())
        });
        assert_eq!([frames[0].0, frames[2].0], [0, 1]);
        assert_same_picture(&format!("on-the-line-{look}"), &frames[0].1, &frames[1].1, tolerance);
        assert_same_picture(
            &format!("over-the-line-{look}"),
            &frames[0].1,
            &frames[2].1,
            tolerance,
        );
    }
}

#[test]
fn a_body_that_overlaps_its_reflection_does_not_jump_at_the_mirror() {
    let level = "view = 8\nplayer.radius = 0.7
        link = [{ from = 'e.left', to = 'e.left', mirror = true }, { from = 'w.right', to = 'w.right', mirror = true }]
        [[room]]\nname = 'a'
        portal = [{ name = 'w', points = [[-1, -9], [-1, 9]] }, { name = 'e', points = [[1, -9], [1, 9]] }]";
    let (mut game, mut renderer) =
        (Game::new(World::parse(level).unwrap()), renderer("default", 1));
    let [before, after] = [1.0 - 1e-9, 2e-9].map(|step| {
        game.step(DVec2::X * step).unwrap();
        renderer.capture(&game.scene(), 640, 360).unwrap()
    });
    assert_eq!(game.crossings(), 1);
    assert_same_picture("through-the-mirror", &before, &after, 3);
}

#[test]
fn whatever_straddles_a_portal_keeps_its_shape() {
    let maps = [DAffine2::IDENTITY, DAffine2::from_mat2(any_matrix(&mut Rng::with_seed(8)))];
    let mut renderer = renderer("flat", 1);
    let [whole, cut] = [yard(&[], &maps[..1]), yard(&[2.0], &maps)].map(|text| {
        let world = World::parse(&text).unwrap();
        let at = |y| pose(&world, "r0", 1.8, y);
        let arrow = [(-0.6, -0.4), (0.9, 0.0), (-0.6, 0.4), (0.3, 0.0)].map(DVec2::from);
        let drawables = [
            Drawable::disc(at(-1.0), 0.7, Color::rgb(255, 0, 0)),
            Drawable::polygon(at(-2.4), &arrow, Color::rgb(0, 255, 0)).unwrap(),
            Drawable::line(at(-3.3), DVec2::NEG_X, DVec2::new(1.0, 0.2), 0.2, Color::BLACK)
                .with_opacity(0.5),
        ];
        let mut scene = Scene::new(&world, world.start());
        scene.drawables = &drawables;
        renderer.capture(&scene, 640, 360).unwrap()
    });
    let disc = count(&cut, [255, 0, 0]) as f64 / 30.0_f64.powi(2);
    assert!((disc - TAU / 2.0 * 0.49).abs() < 0.02, "the disc's area is {disc}");
    assert_same_picture("straddling", &whole, &cut, 0);
}

#[test]
fn a_huge_wall_beside_the_eye_looks_like_the_same_wall_in_pieces() {
    let level = |xs: &[f64]| {
        let points: Vec<_> = xs.iter().map(|&x| DVec2::new(x, x / 8.0 - 1e-6)).collect();
        format!("[[room]]\nname = 'yard'\n[[room.wall]]\npoints = {}", list(&points))
    };
    let mut renderer = renderer("flat", 1);
    let whole = picture(&mut renderer, &level(&[-1e6, 1e6]), [640, 360]);
    let pieces =
        picture(&mut renderer, &level(&[-1e6, -30.0, -2.0, -0.01, 0.5, 4.0, 1e6]), [640, 360]);
    assert_same_picture("huge-wall", &whole, &pieces, 0);
    // In every eighth column a pixel lies a sixteenth from the wall, which four bits cannot tell.
    let unsure = if is_coarse() { 640 / 8 } else { 0 };
    assert!(count(&whole, [0, 0, 0]).abs_diff(640 * 360 / 2) <= unsure);
}
