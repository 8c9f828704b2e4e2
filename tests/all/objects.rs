//! Game objects and a program's own drawables, in pictures.

use std::{f64::consts::PI, sync::Arc};

use unflat::{
    Color, Drawable, Game, Image, Look, Renderer, Scene, World,
    glam::{DMat2, DVec2, dvec2},
};

use crate::support::assert_cases_pass;

const RED: Color = Color::rgb(255, 0, 0);
/// Of the pictures that [`picture`] takes, in view units.
const PIXEL: f64 = 0.02;

/// Two rooms, each with a wall along x = 0 and a doorway in it. The player starts at [-1.5, 0] in `a`.
fn doorway(in_a: &str, in_b: &str, half_width: f64, link: &str) -> World {
    let room = |name, half: f64, items| {
        format!(
            "[[room]]\nname = '{name}'\nwall = [{{ points = [[0, -50], [0, 50]] }}]
             portal = [{{ name = 'p', points = [[0, {:?}], [0, {half:?}]] }}]\n{items}\n",
            -half
        )
    };
    let top = format!(
        "view = 6\nplayer.at = [-1.5, 0]\nlink = [{{ from = 'a/p.left', to = 'b/p.right', {link} }}]\n"
    );
    World::parse(&(top + &room("a", 2.0, in_a) + &room("b", half_width, in_b))).unwrap()
}

const LINKS: [(f64, &str); 4] =
    [(2.0, ""), (0.5, "stretch = 2"), (2.0, "shear = 0.8"), (5.0, "mirror = true")];

fn flat_renderer() -> Renderer {
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load("flat").unwrap()).unwrap();
    renderer.set_samples(1).unwrap();
    renderer
}

fn picture(renderer: &mut Renderer, scene: &Scene<'_>) -> Image {
    renderer.capture(scene, 400, 300).unwrap()
}

fn area_of(color: Color, picture: &Image) -> f64 {
    let pixels = picture.rgba().chunks(4).filter(|pixel| *pixel == color.to_rgba()).count();
    pixels as f64 * PIXEL * PIXEL
}

#[test]
fn a_ball_keeps_its_area_as_it_is_pushed_through_any_link() {
    let mut renderer = flat_renderer();
    for (half_width, link) in LINKS {
        let ball = "ball = [{ at = [-0.75, 0], radius = 0.5, color = 'red' }]";
        let mut game = Game::new(doorway(ball, "", half_width, link));
        for _ in 0..7 {
            game.step(dvec2(0.25, 0.0)).unwrap();
            let area = area_of(RED, &picture(&mut renderer, &game.scene()));
            assert!((area / (PI * 0.25) - 1.0).abs() < 0.015, "{link}: {area}");
        }
        assert_eq!(game.crossings(), 1);
    }
}

#[test]
fn each_kind_of_drawable_keeps_its_area_across_a_link() {
    let mut renderer = flat_renderer();
    let red_image = Arc::new(Image::from_rgba(1, 1, RED.to_rgba().to_vec()).unwrap());
    let notched = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.0), (-0.5, 0.5)].map(DVec2::from);
    for (half_width, link) in LINKS {
        let world = doorway("", "", half_width, link);
        let pose =
            world.pose(world.start().room(), dvec2(-0.1, 0.3), DMat2::from_angle(0.4)).unwrap();
        for (drawable, expected) in [
            (Drawable::disc(pose, 0.6, RED), PI * 0.36),
            (Drawable::line(pose, dvec2(-0.5, 0.0), dvec2(1.5, 0.0), 0.3, RED), 0.6),
            (Drawable::polygon(pose, &notched, RED).unwrap(), 0.75),
            (Drawable::sprite(pose, red_image.clone(), dvec2(1.5, 0.8)), 1.2),
        ] {
            let (drawables, mut scene) = ([drawable], Scene::new(&world, world.start()));
            scene.drawables = &drawables;
            let area = area_of(RED, &picture(&mut renderer, &scene));
            assert!((area / expected - 1.0).abs() < 0.02, "{link}: {area}, not {expected}");
        }
    }
}

#[test]
fn a_door_hides_the_far_room_until_it_opens_and_shows_from_both_sides() {
    let mut renderer = flat_renderer();
    let (key, brown) = ("pickup = [{ at = [-2.5, 0], key = 'k' }]", Color::rgb(0xb5, 0x76, 0x3c));
    let door = "door = [{ points = [[0, -2], [0, 2]], key = 'k' }]";
    for (in_a, in_b) in [(door, ""), ("", door)] {
        let (in_a, in_b) = (format!("{key}\n{in_a}"), format!("floor = 'red'\n{in_b}"));
        let mut game = Game::new(doorway(&in_a, &in_b, 2.0, "mirror = true"));
        let shut = picture(&mut renderer, &game.scene());
        assert!(area_of(RED, &shut) == 0.0 && area_of(brown, &shut) > 0.25);
        game.step(dvec2(-1.0, 0.0)).unwrap();
        let open = picture(&mut renderer, &game.scene());
        assert!(area_of(RED, &open) > 5.0 && area_of(brown, &open) < 0.2);
    }
}

#[test]
fn glass_is_seen_through_and_a_curtain_is_not() {
    let mut renderer = flat_renderer();
    for (kind, is_seen) in [("glass", true), ("curtain", false)] {
        let level = format!(
            "view = 6\n[[room]]\nname = 'a'\nshape = [{{ circle = {{ at = [2, 0], radius = 0.5 }}, color = 'red' }}]
             wall = [{{ points = [[1, -1], [1, 1]], kind = '{kind}' }}]"
        );
        let game = Game::new(World::parse(&level).unwrap());
        assert_eq!(area_of(RED, &picture(&mut renderer, &game.scene())) > 0.7, is_seen);
    }
}

#[test]
fn every_object_shows_in_every_look() {
    assert_cases_pass("objects", None);
}
