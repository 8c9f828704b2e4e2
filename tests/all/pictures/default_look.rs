//! The default look's walls, soft shadows, patterns, pictures and light.

use std::sync::Arc;

use unflat::{Drawable, Game, Image, Scene, Vision, World, glam::DVec2};

use super::{picture, renderer};
use crate::support::{Scratch, project_file};

/// With the default `view`, twenty pixels to a unit.
const SIZE: [u32; 2] = [320, 240];

fn at(image: &Image, x: f64, y: f64) -> [u8; 4] {
    image.pixel((160.0 + 20.0 * x) as u32, (120.0 - 20.0 * y) as u32)
}

/// Draws only the light, as a user's look would get it.
fn light_only(level: &str, samples: u32) -> Image {
    let scratch = Scratch::new();
    scratch
        .write("surface.wgsl", "fn surface(s: Surface) -> vec4f { return vec4f(s.light, 1.0); }");
    scratch.write("shadow.wgsl", "fn shadow(s: Shadow) -> vec3f { return s.light; }");
    picture(
        &mut renderer(scratch.path("").to_str().unwrap(), samples),
        &format!("ambient = 'black'\n{level}"),
        SIZE,
    )
}

#[test]
fn the_work_that_is_left_out_for_a_built_in_look_could_not_show() {
    // A copy is not known to be opaque or to end at its walls, and one that reads `wedge` is drawn
    // wedge by wedge.
    for look in ["default", "flat"] {
        let scratch = Scratch::new();
        for file in std::fs::read_dir(project_file(&format!("shaders/looks/{look}"))).unwrap() {
            let (path, veil) = (
                file.unwrap().path(),
                "fn surface(s: Surface) -> vec4f { _ = s.wedge; return own(s); }",
            );
            let mut text = std::fs::read_to_string(&path).unwrap();
            if path.ends_with("surface.wgsl") {
                text = text.replace("fn surface", "fn own") + veil;
            }
            scratch.write(path.file_name().unwrap().to_str().unwrap(), text);
        }
        let mut renderers =
            [look, scratch.path("").to_str().unwrap()].map(|look| renderer(look, 1));
        for level in ["cube", "room-in-itself", "three-rooms", "torus", "pillar"] {
            let mut game = Game::new(World::load(level).unwrap());
            // Off round numbers, where a line of pixels would lie on the border of two views.
            game.step(DVec2::new(0.137, 0.291)).unwrap();
            let scene = game.scene();
            let [quick, plain] =
                renderers.each_mut().map(|it| it.capture(&scene, 640, 360).unwrap());
            // A pixel on the border of two views goes to whichever is drawn last.
            let mut vision = Vision::new();
            let seen = vision.look(scene.world, scene.eye, DVec2::splat(scene.view)).unwrap();
            let is_on_border = |x: u32, y: u32| {
                let views = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| {
                    let pixels = DVec2::new(f64::from(x) - 319.5, 179.5 - f64::from(y));
                    let point = (pixels + DVec2::from(corner) / 4.0) * scene.view / 360.0;
                    let pose = seen.at(point)?;
                    Some((pose.room(), ((pose.frame() * pose.at() - point) * 1e3).round()))
                });
                views.iter().any(|view| *view != views[0])
            };
            let pixels = (0..360).flat_map(|y| (0..640).map(move |x| (x, y))).flat_map(|(x, y)| {
                let [quick, plain] = [&quick, &plain].map(|image| image.pixel(x, y));
                if quick != plain && is_on_border(x, y) { quick } else { plain }
            });
            let plain = Image::from_rgba(640, 360, pixels.collect()).unwrap();
            // A few on the edges of shapes do too, and some of those are thinner than a pixel.
            let comparison = quick.compare(&plain, 3);
            assert!(comparison.differing_pixels() <= 360 / 8, "{look} in {level}: {comparison}");
        }
    }
}

#[test]
fn what_is_hidden_never_shows_and_soft_edges_only_darken() {
    let level = |wall: &str, hidden: &str| {
        format!("[[room]]\nname = 'a'\nfloor = 'silver'\nwall = [{wall}]\nshape = [{hidden}]")
    };
    let wall = "{ points = [[2, -1], [2, 1]] }";
    let mut default = renderer("default", 4);
    let shadowed = picture(&mut default, &level(wall, ""), SIZE);
    let hidden = "{ points = [[2, -1], [2, 1], [8, 4], [8, -4]], color = 'red' }";
    assert!(picture(&mut default, &level(wall, hidden), SIZE) == shadowed);

    let open = picture(&mut default, &level("", ""), SIZE);
    let exact = picture(&mut renderer("flat", 4), &level(wall, ""), SIZE);
    let pixels = || {
        (shadowed.rgba().iter().zip(open.rgba()).zip(exact.rgba()))
            .filter(|(_, exact)| **exact == 192)
    };
    assert!(pixels().all(|((shadowed, open), _)| shadowed <= open));
    // Toward the shadow's edge, which passes (6, 3), the floor dims step by step.
    let greys = [3.8, 3.3, 3.2, 3.1].map(|y| at(&shadowed, 6.0, y)[0]);
    assert!(greys.is_sorted_by(|a, b| a > b) && greys[0] == at(&open, 6.0, 3.8)[0], "{greys:?}");
}

#[test]
fn an_unlinked_side_looks_like_the_wall_that_it_opened_or_has_its_own_colour() {
    let level = |portal: &str| {
        format!(
            "[[room]]\nname = 'a'\nwall = [{{ points = [[3, -9], [3, 9]], color = 'red' }}]\nportal = [{portal}]"
        )
    };
    let mut default = renderer("default", 1);
    let plain = picture(&mut default, &level(""), SIZE);
    let opened = picture(&mut default, &level("{ name = 'p', points = [[3, -1], [3, 1]] }"), SIZE);
    assert!(plain.compare(&opened, 1).matches());
    assert!(matches!(at(&plain, 3.3, 0.0), [100..=255, 0, 0, _]), "the wall has no face");
    let own = picture(
        &mut default,
        &level("{ name = 'p', points = [[3, -1], [3, 1]], color = 'blue' }"),
        SIZE,
    );
    assert!(matches!(at(&own, 3.3, 0.0), [0, 0, 100..=255, _]));
}

#[test]
fn a_portal_in_a_solids_far_edge_does_not_show_from_inside() {
    let mut default = renderer("default", 1);
    let mut with = |portal: &str| {
        let solid = "{ points = [[1, -2], [3, -2], [3, 2], [1, 2]], solid = true }";
        let level = format!("[[room]]\nname = 'a'\nshape = [{solid}]\nportal = [{portal}]");
        picture(&mut default, &level, SIZE)
    };
    for ends in ["[[3, -1], [3, 1]]", "[[3, 1], [3, -1]]"] {
        let opened = with(&format!("{{ name = 'p', points = {ends} }}"));
        assert!(with("").compare(&opened, 1).matches(), "{ends}");
    }
}

#[test]
fn the_players_mark_is_mirrored_in_a_mirror() {
    let level =
        "view = 3\nplayer.radius = 0.7\nlink = [{ from = 'm.left', to = 'm.left', mirror = true }]
        [[room]]\nname = 'a'\nportal = [{ name = 'm', points = [[0.75, -9], [0.75, 9]] }]";
    let image = picture(&mut renderer("default", 1), level, [400, 240]);
    let is_mark = |x: u32, y: u32| image.pixel(x, y)[0].saturating_sub(image.pixel(x, y)[2]) > 80;
    let body = || (80..160).flat_map(|y| (160..240).map(move |x| (x, y)));
    let differing = |other: fn(u32) -> u32| {
        body().filter(|&(x, y)| is_mark(x, y) != is_mark(other(x), y)).count()
    };
    assert!(differing(|x| 519 - x) < 40, "the copy is not the mirror image");
    assert!(differing(|x| x + 120) > 500, "the mirror image looks the same");
}

#[test]
fn layers_order_shapes_sprites_and_signs_and_holes_show_through() {
    let scratch = Scratch::new();
    Image::from_rgba(2, 1, vec![0, 255, 0, 255, 0, 0, 0, 0])
        .unwrap()
        .save(scratch.path("half.png"))
        .unwrap();
    let level = "[[room]]\nname = 'a'
        sprite = [{ image = 'half.png', at = [-3, 0], size = [4, 4] }, { image = 'half.png', at = [4, 0], size = 4, angle = 180, layer = -1 }]
        sign = [{ text = '█', at = [0, 3], size = 2, color = 'blue' }]
        shape = [
            { points = [[-5, 1], [-1, 1], [-1, 2], [-5, 2]], color = 'yellow', layer = 1 },
            { points = [[-7, -5], [7, -5], [7, 5], [-7, 5]], color = 'red', holes = [[[1, -3], [6.5, -3], [6.5, 0], [1, 0]]] },
        ]";
    let world = World::load(scratch.write("level.toml", level)).unwrap();
    let image = renderer("flat", 1).capture(&Scene::new(&world, world.start()), 320, 240).unwrap();
    let (green, red, grey) = ([0, 255, 0, 255], [255, 0, 0, 255], [128, 128, 128, 255]);
    let seen =
        [(-4.0, 0.0), (-2.0, 0.0), (-4.0, 1.5), (0.0, 3.0), (5.0, -0.5), (5.0, 0.5), (3.0, -0.5)]
            .map(|(x, y)| at(&image, x, y));
    assert_eq!(seen, [green, red, [255, 255, 0, 255], [0, 0, 255, 255], green, red, grey]);
}

#[test]
fn a_programs_sprites_are_upright_however_many_there_are() {
    let world = World::parse("[[room]]\nname = 'a'").unwrap();
    let mut flat = renderer("flat", 1);
    for count in [1, 6, 7, 100] {
        let sprite = |shade: u8| {
            let image = Image::from_rgba(1, 2, vec![shade, 0, 0, 255, 0, 0, 255, 255]).unwrap();
            Drawable::sprite(world.start(), Arc::new(image), DVec2::splat(8.0))
        };
        let drawables: Vec<_> = (1..=count).map(sprite).collect();
        let mut scene = Scene::new(&world, world.start());
        scene.drawables = &drawables;
        let image = flat.capture(&scene, 320, 240).unwrap();
        assert_eq!(
            [at(&image, 0.0, 2.0), at(&image, 0.0, -2.0)],
            [[count, 0, 0, 255], [0, 0, 255, 255]]
        );
    }
}

#[test]
fn a_light_has_its_colour_its_range_and_its_frame() {
    let image = light_only(
        "[[room]]\nname = 'a'\nlight = [{ at = [2, 0], color = '#ff0080', range = 4, strength = 1, frame = [[1, 0], [0, 2]] }]",
        1,
    );
    assert!(
        matches!(at(&image, 2.0, 0.0), [253..=255, 0, 126..=130, _]),
        "{:?}",
        at(&image, 2.0, 0.0)
    );
    assert!(at(&image, 5.0, 0.0)[0] > 10 && at(&image, 2.0, 1.5)[0] > 10);
    assert_eq!([at(&image, 6.1, 0.0), at(&image, 2.0, 2.1)], [[0, 0, 0, 255]; 2]);
}

#[test]
fn light_shines_through_a_portal_and_is_shadowed_by_its_rim() {
    let image = light_only(
        "link = [{ from = 'in', to = 'out' }]
        [[room]]\nname = 'a'\nportal = [{ name = 'in', points = [[2, -1], [2, 1]] }]
        [[room]]\nname = 'b'\nportal = [{ name = 'out', points = [[50, -1], [50, 1]] }]\nlight = [{ at = [53, 0], range = 12 }]",
        1,
    );
    // The light appears at (5, 0), so its beam passes (-1, ±2).
    assert!(at(&image, -1.0, 1.8)[0] > 40 && at(&image, -1.0, -1.8)[0] > 40);
    assert_eq!([at(&image, -1.0, 2.2), at(&image, 3.0, 3.0)], [[0, 0, 0, 255]; 2]);
}

#[test]
fn no_light_leaks_out_of_a_sealed_room() {
    let level = "[[room]]\nname = 'a'\nlight = [{ at = [3, 0.3], range = 20, strength = 4 }]
        wall = [{ points = [[2, -0.5], [1.7, -1.3], [4.1, -1.1], [4.3, 2.2], [1.9, 1.4], [2, 0.5]] }]
        pickup = [{ at = [-50, 0], key = 'k' }]\ndoor = [{ points = [[2, -0.5], [2, 0.5]], key = 'k' }]";
    for samples in [1, 4] {
        assert_eq!(super::count(&light_only(level, samples), [0, 0, 0]), 320 * 240);
    }
    assert!(at(&light_only(&level.replace("door = ", "# "), 1), 1.0, 0.0)[0] > 200);
}

#[test]
fn light_has_no_specks_where_its_wedges_meet() {
    let posts = (0..24).map(|i| {
        let (near, far) =
            (DVec2::from_angle(0.26 * f64::from(i)), DVec2::from_angle(0.26 * f64::from(i) + 0.11));
        format!(
            "{{ points = {:?} }},",
            [near, far].map(|end| (end * (11.0 + f64::from(i % 5))).to_array())
        )
    });
    let level = |walls: String| {
        format!(
            "[[room]]\nname = 'a'\nlight = [{{ at = [0.3, 0.1], range = 30, strength = 0.8 }}]\nwall = [{walls}]"
        )
    };
    let comparison =
        light_only(&level(posts.collect()), 1).compare(&light_only(&level(String::new()), 1), 2);
    assert!(comparison.matches(), "{comparison}");
}
