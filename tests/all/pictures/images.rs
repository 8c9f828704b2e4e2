//! Images: their filters, their sizes, and what lies on solids.

use std::sync::Arc;

use fastrand::Rng;
use unflat::{Drawable, Image, Scene, World, glam::dvec2};

use super::{count, pose, renderer};
use crate::support::Scratch;

fn noise(width: u32, height: u32) -> Image {
    let rng = &mut Rng::with_seed(3);
    let pixels = (0..width * height).flat_map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]);
    Image::from_rgba(width, height, pixels.collect()).unwrap()
}

/// At twenty pixels to a unit, with no player.
fn draw(scratch: &Scratch, level: &str, look: &str, samples: u32) -> Image {
    let world = World::load(scratch.write("level.toml", level)).unwrap();
    let mut scene = Scene::new(&world, world.start());
    scene.show_player = false;
    renderer(look, samples).capture(&scene, 320, 240).unwrap()
}

#[test]
fn pixel_art_at_a_whole_multiple_comes_out_as_its_own_bytes() {
    let scratch = Scratch::new();
    scratch.write(
        "look/surface.wgsl",
        "fn surface(s: Surface) -> vec4f { return vec4f(s.textured, 1.0); }",
    );
    let look = scratch.path("look");
    for ([width, height], times, filter, samples) in [
        ([30, 14], 1, "", 1),
        ([30, 14], 3, "", 4),
        ([64, 6], 4, "", 1),
        ([100, 70], 2, ", filter = 'pixel'", 4),
    ] {
        let art = noise(width, height);
        art.save(scratch.path("art.png")).unwrap();
        let half = dvec2(width.into(), height.into()) * f64::from(times) / 40.0;
        let image = format!("image = 'art.png', size = {}{filter}", 2.0 * half.x);
        let sprite = format!("sprite = [{{ {image}, at = [0, 0] }}]");
        for item in [sprite, format!("pattern = {{ {image}, shift = {:?} }}", half.to_array())] {
            let got = draw(
                &scratch,
                &format!("[[room]]\nname = 'a'\n{item}"),
                look.to_str().unwrap(),
                samples,
            );
            let [left, top] = [160 - width * times / 2, 120 - height * times / 2];
            for (x, y) in (0..width * times).flat_map(|x| (0..height * times).map(move |y| (x, y)))
            {
                assert_eq!(
                    got.pixel(left + x, top + y),
                    art.pixel(x / times, y / times),
                    "({x}, {y}) of {item}"
                );
            }
        }
    }
}

#[test]
fn a_smooth_image_is_blended_and_no_image_changes_another() {
    let scratch = Scratch::new();
    Image::from_rgba(2, 1, vec![0, 0, 0, 255, 200, 200, 200, 255])
        .unwrap()
        .save(scratch.path("two.png"))
        .unwrap();
    noise(700, 300).save(scratch.path("large.png")).unwrap();
    let level = |filter: &str, other: &str| {
        format!(
            "[[room]]\nname = 'a'\nsprite = [{{ image = 'two.png', at = [0, 0], size = 4, filter = '{filter}' }}, {other}]"
        )
    };
    for (filter, greys) in [("pixel", [0, 0, 200, 200]), ("smooth", [0, 52, 152, 200])] {
        let alone = draw(&scratch, &level(filter, ""), "flat", 1);
        let got = [122, 150, 170, 198].map(|x| alone.pixel(x, 120)[0]);
        assert!(got.iter().zip(greys).all(|(got, wanted)| got.abs_diff(wanted) <= 1), "{got:?}");
        let beside = draw(
            &scratch,
            &level(filter, "{ image = 'large.png', at = [0, 4], size = 4 }"),
            "flat",
            1,
        );
        assert!(alone != beside && alone.part(0, 90, 320, 150) == beside.part(0, 90, 320, 150));
    }
}

#[test]
fn thousands_of_small_images_leave_a_large_one_its_detail() {
    let world = World::parse("[[room]]\nname = 'a'").unwrap();
    let stripes =
        (0..2048 * 8).flat_map(|i| if i % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let stripes = Arc::new(Image::from_rgba(2048, 8, stripes.collect()).unwrap());
    let color = |i: u32| [(i % 250) as u8, (i / 250) as u8 * 20, 99, 255];
    let dots = (0..2100).map(|i| {
        let at = pose(&world, "a", f64::from(i % 70) / 5.0 - 6.9, f64::from(i / 70) / 5.0 - 5.9);
        let image = Image::from_rgba(1, 1, color(i).into()).unwrap();
        Drawable::sprite(at, Arc::new(image), dvec2(0.2, 0.2))
    });
    let large = Drawable::sprite(pose(&world, "a", 0.0, 3.0), stripes, dvec2(102.4, 0.4));
    let drawables = Vec::from_iter(dots.chain([large]));
    let mut scene = Scene::new(&world, world.start());
    (scene.drawables, scene.show_player) = (&drawables, false);
    let image = renderer("flat", 1).capture(&scene, 320, 240).unwrap();
    assert!((0..2100).all(|i| image.pixel(22 + 4 * (i % 70), 238 - 4 * (i / 70)) == color(i)));
    assert_eq!([count(&image, [255, 0, 0]), count(&image, [0, 0, 255])], [160 * 8; 2]);
}

#[test]
fn what_lies_on_a_solid_rises_with_its_top_and_shows_whole() {
    let scratch = Scratch::new();
    Image::from_rgba(1, 1, vec![255, 0, 0, 255]).unwrap().save(scratch.path("red.png")).unwrap();
    let reds =
        |image: &Image| image.rgba().chunks(4).filter(|it| it[0] > 100 && it[1] < 40).count();
    let solid = "{ points = [[5, -0.6], [6.2, -0.6], [6.2, 0.6], [5, 0.6]], solid = true }";
    for (item, area) in [
        (
            format!(
                "shape = [{solid}]\nsprite = [{{ image = 'red.png', at = [5.6, 0], size = 1.04 }}]"
            ),
            1.08,
        ),
        (
            format!(
                "shape = [{solid}, {{ circle = {{ at = [5.6, 0], radius = 0.5 }}, color = 'red' }}]"
            ),
            0.785,
        ),
    ] {
        let image = draw(&scratch, &format!("[[room]]\nname = 'a'\n{item}"), "default", 1);
        // The default look's tops are 1.16 times as far, and as large.
        let share = reds(&image) as f64 / (area * (20.0 * 1.16_f64).powi(2));
        assert!((0.95..1.05).contains(&share), "{share} of {item}");
        assert!(image.pixel(290, 120)[1] < 40 && image.pixel(266, 120)[1] > 40, "it did not rise");
    }
    let roof = "{ points = [[3, -3], [9, -3], [9, 3], [3, 3]], layer = 1 }";
    let roofed = format!(
        "[[room]]\nname = 'a'\nshape = [{solid}, {roof}]\nsprite = [{{ image = 'red.png', at = [5.6, 0] }}]"
    );
    assert_eq!(reds(&draw(&scratch, &roofed, "default", 1)), 0);
    let behind_a_wall = format!(
        "[[room]]\nname = 'a'\nshape = [{solid}]\nwall = [{{ points = [[3, 0], [3, 2]] }}]
        sprite = [{{ image = 'red.png', at = [5.6, 0], size = 1 }}]"
    );
    let image = draw(&scratch, &behind_a_wall, "default", 1);
    assert!(reds(&image.part(0, 0, 320, 120).unwrap()) == 0 && reds(&image) > 230);
}

#[test]
fn a_look_that_makes_shapes_translucent_shows_what_they_cover() {
    let scratch = Scratch::new();
    let level = "[[room]]\nname = 'a'\nfloor = 'black'\nshape = [
        { points = [[-1, -1], [1, -1], [0, 1]], color = 'red' },
        { points = [[-5, -5], [5, -5], [5, 5], [-5, 5]], color = 'blue' }]";
    for value in [
        "vec4f(s.color * s.light, 0.5)",
        "vec4f(s.color, 1.0) * vec4f(1, 1, 1, 0.5) * vec4f(s.light, 1.0)",
    ] {
        scratch.write(
            "look/surface.wgsl",
            format!("fn surface(s: Surface) -> vec4f {{ return {value}; }}"),
        );
        let got = draw(&scratch, level, scratch.path("look").to_str().unwrap(), 1).pixel(160, 120);
        assert!(matches!(got, [63..=65, 0, 127..=128, 255]), "{got:?}");
    }
    let holes = "fn surface(s: Surface) -> vec4f { if s.color.b > 0.5 { discard; } return vec4f(s.color, 1.0); }";
    scratch.write("look/surface.wgsl", holes);
    assert_eq!(
        draw(&scratch, level, scratch.path("look").to_str().unwrap(), 1).pixel(160, 120),
        [255, 0, 0, 255]
    );
}

#[test]
fn a_hidden_solid_shows_the_tiles_under_it_and_still_casts_a_shadow() {
    let scratch = Scratch::new();
    noise(20, 20).save(scratch.path("art.png")).unwrap();
    let cells = "0 0 0 0 0 0 0 0\n".repeat(4);
    let ground = format!(
        "[[room]]\nname = 'r'\n[[room.tiles]]\nimage = 'art.png'\ntile = 20\nat = [0, 2]\ncells = '''{cells}'''"
    );
    let solid = "points = [[2, -1], [4, -1], [4, 1], [2, 1]]\nsolid = true\nlayer = 1";
    for look in ["flat", "default"] {
        let with = |hidden| format!("{ground}\n[[room.shape]]\n{solid}\nhidden = {hidden}");
        let [bare, hidden, shown] =
            [ground.clone(), with(true), with(false)].map(|it| draw(&scratch, &it, look, 1));
        // From the eye to just short of the solid's far side, where the shadow's soft edge begins.
        let strip = |image: &Image| image.part(160, 114, 70, 12).unwrap();
        assert!(strip(&hidden).compare(&strip(&bare), 1).matches(), "{look}");
        assert!(!strip(&shown).compare(&strip(&bare), 1).matches(), "{look}");
        assert_eq!(hidden.pixel(242, 120), [0, 0, 0, 255], "{look}");
    }
}
