use glam::{DVec2, UVec2};

use super::{Look, Renderer, Stats, textures};
use crate::assets::Image;
use crate::scene::{Drawable, Scene};
use crate::world::World;

fn flat() -> Renderer {
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load("flat").unwrap()).unwrap();
    renderer.set_samples(1).unwrap();
    renderer
}

/// A torus with a red bar that sticks out of its cell into the first fifth of the next.
fn littered_torus() -> World {
    World::parse(
        "player = { at = [0.37, 0.58], radius = 0.1 }
        link = [{ from = 'w.right', to = 'e.left' }, { from = 's.left', to = 'n.right' }]
        [[room]]
        name = 'cell'
        floor = 'navy'
        shape = [{ points = [[0.8, 0.2], [1.2, 0.2], [1.2, 0.8], [0.8, 0.8]], color = 'red' }]
        portal = [
            { name = 'w', points = [[0, 0], [0, 1]] }, { name = 'e', points = [[1, 0], [1, 1]] },
            { name = 's', points = [[0, 0], [1, 0]] }, { name = 'n', points = [[0, 1], [1, 1]] },
        ]",
    )
    .unwrap()
}

/// The red pixels that lie further than a third of a pixel outside the cells' bars.
fn spilt(view: f64, side: u32, masked: bool) -> (usize, Stats) {
    let (world, mut renderer) = (littered_torus(), flat());
    renderer.masked = masked;
    let scene = Scene { view, ..Scene::new(&world, world.start()) };
    let (image, pixel) = (renderer.capture(&scene, side, side).unwrap(), view / f64::from(side));
    let red = (0..side * side).filter(|i| image.pixel(i % side, i / side) == [255, 0, 0, 255]);
    let across =
        red.map(|i| (0.37 + (f64::from(i % side) + 0.5) * pixel - view / 2.0).rem_euclid(1.0));
    let (within, beyond): (Vec<_>, _) = across.partition(|x| !(pixel / 3.0..0.5).contains(x));
    assert!(within.len() > (side * side / 20) as usize, "the bars are missing");
    (beyond.len(), renderer.last_stats())
}

#[test]
fn far_rooms_spill_with_the_stencil_test_off() {
    assert_eq!(spilt(5.0, 400, true).0, 0);
    assert!(spilt(5.0, 400, false).0 > 2000);
}

#[test]
fn views_of_any_number_and_size_are_kept_apart_in_a_bounded_number_of_draws() {
    // Large views share a few values, small ones have one each, and a crowd takes turns.
    // Its 16 values each draw a mask, bars and players, and two draws are of the whole picture.
    for (view, side, views, draws) in
        [(14.0, 400, 225, 2..=24), (14.0, 43, 225, 225..=508), (40.0, 123, 1681, 2..=50)]
    {
        let (spilt, stats) = spilt(view, side, true);
        assert_eq!((stats.views, spilt), (views, 0));
        assert!(draws.contains(&stats.draw_calls), "{stats:?}");
    }
}

#[test]
fn an_image_is_on_the_gpu_at_its_own_size_and_only_while_it_is_held() {
    let (world, mut renderer) = (littered_torus(), flat());
    let sprite = |[width, height]: [u32; 2]| {
        let image =
            Image::from_rgba(width, height, vec![9; (4 * width * height) as usize]).unwrap();
        Drawable::sprite(world.start(), image.into(), DVec2::splat(0.1))
    };
    let mut drawables = Vec::from([[3, 5], [600, 20]].map(sprite));
    for wanted in [&[[3, 5], [600, 20]][..], &[[3, 5]]] {
        drawables.truncate(wanted.len());
        let scene = Scene { drawables: &drawables, view: 1.0, ..Scene::new(&world, world.start()) };
        renderer.capture(&scene, 64, 64).unwrap();
        assert_eq!(renderer.images.sizes(), wanted);
    }
}

#[test]
fn every_kind_of_target_holds_the_bytes_of_the_level() {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let level = "shadow = '#102030'\n[[room]]\nname = 'a'\nwall = [{ points = [[1, -9], [1, 9]] }]";
    let (world, mut renderer) = (World::parse(level).unwrap(), flat());
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
        for samples in [1, 4] {
            renderer.set_samples(samples).unwrap();
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            let target = renderer.device.create_texture(&textures::describe(
                UVec2::splat(32),
                format,
                usage,
            ));
            renderer.draw(&Scene::new(&world, world.start()), &target).unwrap();
            let image = pollster::block_on(renderer.read_back(&target)).unwrap();
            let shadow = if matches!(format, Rgba8Unorm | Rgba8UnormSrgb) {
                [16, 32, 48, 255]
            } else {
                [48, 32, 16, 255]
            };
            for (x, wanted) in [(2, [128, 128, 128, 255]), (30, shadow)] {
                let got = image.pixel(x, 16);
                assert!(
                    got.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1),
                    "{format:?}: {got:?}"
                );
            }
        }
    }
}

#[test]
fn rows_of_any_width_are_read_back_in_place() {
    let level = "view = 3\n[[room]]\nname = 'a'\nwall = [{ points = [[-9000, 0.5], [9000, 0.5]] }]";
    let (world, mut renderer) = (World::parse(level).unwrap(), flat());
    let scene = Scene { show_player: false, ..Scene::new(&world, world.start()) };
    for width in [1, 63, 65, 1366] {
        let row = |grey: u8| [grey, grey, grey, 255].repeat(width as usize);
        assert_eq!(
            renderer.capture(&scene, width, 3).unwrap().rgba(),
            [row(0), row(128), row(128)].concat()
        );
    }
}

#[test]
fn a_wrong_size_view_or_target_is_an_error_and_the_next_frame_is_fine() {
    let (world, mut renderer) = (littered_torus(), flat());
    let scene = Scene::new(&world, world.start());
    let before = renderer.capture(&scene, 64, 64).unwrap();
    for [width, height] in [[0, 5], [5, 0], [16_385, 5]] {
        assert!(renderer.capture(&scene, width, height).unwrap_err().to_string().contains("limit"));
    }
    for view in [0.0, -1.0, f64::NAN, 1e7] {
        assert!(
            renderer
                .capture(&Scene { view, ..scene }, 8, 8)
                .unwrap_err()
                .to_string()
                .contains("limit")
        );
    }
    for (format, words) in [
        (wgpu::TextureFormat::R8Unorm, "8 bits"),
        (wgpu::TextureFormat::Rgba8Unorm, "RENDER_ATTACHMENT"),
    ] {
        let target = renderer.device.create_texture(&textures::describe(
            UVec2::splat(8),
            format,
            textures::SAMPLED,
        ));
        let error = renderer.draw(&scene, &target).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(renderer.set_samples(2).is_err());
    assert!(renderer.capture(&scene, 64, 64).unwrap() == before);
}
