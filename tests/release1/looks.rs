//! Look interface 1. The probe's parameter `show` chooses which members it draws.

use unflat::{Game, Look, Renderer, World, glam::dvec2};

use super::{Folder, assert_picture, color_at, data, is_like, shows};

#[test]
fn every_member_means_what_it_did() {
    let folder = Folder::new();
    folder.run("check looks/probe looks/frame");
    // The level names the look, and sets its parameters.
    assert_picture("probe-1", &folder.render("levels/scenery.toml"));
    for show in [0, 2, 3, 4, 5] {
        let picture = folder.render(&format!("levels/scenery.toml --param show={show}"));
        assert_picture(&format!("probe-{show}"), &picture);
    }
    let flags =
        "--look looks/frame --time 1.5 --param one=0.8 --param two=0.6,0.4 --param hue=#f80";
    assert_picture("frame", &folder.render(&format!("levels/scenery.toml {flags}")));
}

#[test]
fn light_shade_patterns_and_kinds_reach_a_look() {
    let scenery = || World::load(data("levels/scenery.toml")).unwrap();
    let (mut renderer, mut look) = (Renderer::headless().unwrap(), Look::of(&scenery()).unwrap());
    let mut probe = |show: f64, world: World| {
        look.set_param("show", &[show]).unwrap();
        renderer.set_look(&look).unwrap();
        renderer.capture(&Game::new(world).scene(), 240, 180).unwrap()
    };

    // Which channels are above the ambient, well inside and well outside each light's range.
    let light = probe(6.0, scenery());
    let lit = |at| color_at(&light, 14.0, at).map(|channel| channel > 0x48);
    assert_eq!([lit([0.8, 0.0]), lit([-2.7, -4.0])], [[false, false, true], [true, false, false]]);
    for at in [[3.0, 0.0], [-4.5, -1.5], [-3.0, 6.5]] {
        assert!(is_like(&color_at(&light, 14.0, at), [0x40; 3]), "{at:?}");
    }

    let shade = probe(7.0, scenery());
    assert!(is_like(&color_at(&shade, 14.0, [-1.0, 1.0]), [0; 3]));
    assert!(shade.rgba().chunks(4).any(|pixel| pixel[0] > 64));

    for pattern in ["tiles", "planks", "grid", "none"] {
        let level =
            format!("player.color = 'gray'\nroom = [{{ name = 'a', pattern = '{pattern}' }}]");
        let floor = probe(8.0, World::parse(&level).unwrap());
        let is_plain = floor.rgba().chunks(4).all(|pixel| is_like(pixel, [128; 3]));
        assert_eq!(is_plain, pattern == "none", "{pattern}");
    }

    let kinds = probe(0.0, World::load(data("game")).unwrap());
    let (ball, disc, door, curtain) = ([255, 0, 0], [255, 0, 255], [153, 51, 0], [153, 0, 153]);
    assert_eq!([ball, disc, door, curtain].map(|kind| shows(&kinds, kind)), [true; 4]);
    let brown_door = probe(1.0, World::load(data("game")).unwrap());
    assert!(is_like(&color_at(&brown_door, 12.0, [6.0, 0.0]), [165, 42, 42]));
    let beyond_the_scale_limit = "link = [{ from = 'p.left', to = 'b/q.right', stretch = 1e9 }]
        room = [{ name = 'a', portal = [{ name = 'p', points = [[2, -1], [2, 1]] }] },
                { name = 'b', portal = [{ name = 'q', points = [[0, -1], [0, 1]] }] }]";
    let void = probe(0.0, World::parse(beyond_the_scale_limit).unwrap());
    assert!(is_like(&color_at(&void, 12.0, [4.0, 0.0]), [0, 51, 153]));
}

#[test]
fn a_look_is_told_of_the_clock_and_the_pointer() {
    let game = Game::new(World::load(data("saved/plain.toml")).unwrap());
    let mut scene = game.scene();
    (scene.time, scene.pointer) = (0.8, dvec2(0.8, -0.8));
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load(data("looks/frame")).unwrap()).unwrap();
    assert!(is_like(&renderer.capture(&scene, 80, 60).unwrap().pixel(3, 3), [51, 153, 102]));
}
