//! Actors, the images of bodies, and the lamps that bodies carry.

use std::sync::Arc;

use unflat::{
    Actor, Color, Game, Glue, Image, Renderer, Scene, World,
    glam::{DMat2, DVec2, dvec2},
};

use super::{assert_same_picture, count, pose, renderer};
use crate::support::{Scratch, keep_for_inspection};

const ROOM: &str = "[[room]]\nname = 'a'\nfloor = 'black'\n";
const RED: [u8; 3] = [255, 0, 0];
const FLIP: DMat2 = DMat2::from_diagonal(dvec2(-1.0, 1.0));

/// Two frames of 8 by 4 pixels side by side, in which no two pixels are alike.
fn sheet() -> Image {
    let pixels = (0..64).flat_map(|i| [20 + i % 16 * 15, 40 + i / 16 * 60, 128, 255]);
    Image::from_rgba(16, 4, pixels.collect()).unwrap()
}

/// The keys that show `sheet` at 4 by 2 units, so that each of its pixels is 10 of the picture's.
const SHEET: &str = "image = 'sheet.png', frames = 2, image_size = 4";

fn world(level: &str) -> World {
    let scratch = Scratch::new();
    sheet().save(scratch.path("sheet.png")).unwrap();
    let half_clear = Image::from_rgba(1, 1, vec![255, 255, 255, 128]).unwrap();
    half_clear.save(scratch.path("veil.png")).unwrap();
    World::load(scratch.write("level.toml", format!("shadow = 'blue'\n{level}"))).unwrap()
}

fn game(level: &str) -> Game {
    Game::new(world(level))
}

/// At twenty pixels to a unit.
fn draw(renderer: &mut Renderer, scene: &Scene<'_>) -> Image {
    renderer.capture(scene, 320, 240).unwrap()
}

fn at(image: &Image, point: DVec2) -> [u8; 3] {
    let [red, green, blue, _] =
        image.pixel((160.0 + 20.0 * point.x) as u32, (120.0 - 20.0 * point.y) as u32);
    [red, green, blue]
}

/// Asserts the colour that `wanted` gives for the point of each pixel, wherever it gives one.
#[track_caller]
fn assert_shows(image: &Image, wanted: impl Fn(DVec2) -> Option<[u8; 3]>) {
    let mut checked = 0;
    for (x, y) in (0..320).flat_map(|x| (0..240).map(move |y| (x, y))) {
        let point = dvec2(f64::from(x) - 159.5, 119.5 - f64::from(y)) / 20.0;
        let (got, Some(wanted)) = (at(image, point), wanted(point)) else { continue };
        if got != wanted {
            let path = keep_for_inspection("body", image);
            panic!("{got:?} and not {wanted:?} at {point}; see {}", path.display());
        }
        checked += 1;
    }
    assert!(checked > 1000);
}

/// A frame of `SHEET` on a black floor, with its middle at `middle`, and mapped by `to_view`.
fn sprite(frame: u32, middle: DVec2, to_view: DMat2) -> impl Fn(DVec2) -> Option<[u8; 3]> {
    let sheet = sheet();
    move |point| {
        let own = to_view.inverse() * (point - middle);
        let (x, y) = (4.0 + 2.0 * own.x, 2.0 - 2.0 * own.y);
        let is_within = (0.0..8.0).contains(&x) && (0.0..4.0).contains(&y);
        let [r, g, b, _] =
            if is_within { sheet.pixel(8 * frame + x as u32, y as u32) } else { [0; 4] };
        Some([r, g, b])
    }
}

/// `None` on the rim.
fn disc(middle: DVec2, radius: f64) -> impl Fn(DVec2) -> Option<[u8; 3]> {
    move |point| {
        let out = point.distance(middle) - radius;
        (out.abs() > 0.02).then_some(if out < 0.0 { RED } else { [0; 3] })
    }
}

#[test]
fn an_actor_is_its_disc_as_it_now_is_and_between_ticks() {
    let mut game = game(&format!(
        "{ROOM}actor = [{{ at = [2, 1], radius = 0.5, color = 'red', velocity = [120, 0] }},
            {{ at = [-3, 0], hidden = true }}, {{ at = [-3, 3], name = 't', template = true }}]"
    ));
    let (flat, actor) = (&mut renderer("flat", 1), game.actors().next().unwrap());
    game.change_actor(game.player(), |it| it.hidden = true).unwrap();
    assert_shows(&draw(flat, &game.scene()), disc(dvec2(2.0, 1.0), 0.5));
    game.tick(DVec2::ZERO).unwrap();
    assert_shows(&draw(flat, &game.scene_at(0.25)), disc(dvec2(2.5, 1.0), 0.5));

    game.remove_actor(actor).unwrap();
    let grown =
        |it: &mut Actor| (it.hidden, it.radius, it.color) = (false, 1.5, Color::rgb(255, 0, 0));
    game.change_actor(game.player(), grown).unwrap();
    assert_shows(&draw(flat, &game.scene()), disc(DVec2::ZERO, 1.5));
}

#[test]
fn a_look_is_told_that_an_actor_is_a_ball_and_its_tag() {
    let scratch = Scratch::new();
    scratch.write("look.toml", "interface = 2");
    let color = "vec4f(f32(s.kind == KIND_BALL), s.tag / 255.0, f32(s.kind == KIND_PICTURE), 1.0)";
    scratch.write("surface.wgsl", format!("fn surface(s: Surface) -> vec4f {{ return {color}; }}"));
    let mut game = game(&format!(
        "{ROOM}actor = [{{ at = [2, 0], tag = 7 }}, {{ at = [0, 3], tag = 8, {SHEET} }},
            {{ at = [0, 0], tag = 9, name = 't', template = true }}]"
    ));
    game.spawn_copy("t", pose(game.world(), "a", -2.0, 0.0)).unwrap();
    let image = draw(&mut renderer(scratch.path("").to_str().unwrap(), 1), &game.scene());
    let got = [dvec2(2.0, 0.0), dvec2(0.0, 3.0), dvec2(-2.0, 0.0)].map(|it| at(&image, it));
    assert_eq!(got, [[255, 7, 0], [0, 8, 255], [255, 9, 0]]);
}

#[test]
fn each_kind_of_body_shows_its_frames_as_their_own_bytes() {
    let flat = &mut renderer("flat", 4);
    let beside = dvec2(3.0, 2.0);
    for kind in ["player", "actor", "ball", "pickup"] {
        let keys = format!("{SHEET}, fps = 25");
        let (mut game, middle) = match kind {
            "player" => (game(&format!("player = {{ {keys} }}\n{ROOM}")), DVec2::ZERO),
            _ => (game(&format!("{ROOM}{kind} = [{{ at = [3, 2], {keys} }}]")), beside),
        };
        for tick in 0..6 {
            let mut scene = game.scene();
            scene.show_player = kind == "player";
            let frame = tick * 25 / 60 % 2;
            assert_shows(&draw(flat, &scene), sprite(frame, middle, DMat2::IDENTITY));
            game.tick(DVec2::ZERO).unwrap();
        }
    }
}

#[test]
fn an_image_is_as_wide_as_its_body_unless_told_and_has_its_own_filter() {
    let flat = &mut renderer("flat", 1);
    let level = |keys| format!("player = {{ image = 'sheet.png', frames = 2, {keys} }}\n{ROOM}");
    let mut game = game(&level("radius = 1"));
    game.change_actor(game.player(), |it| it.radius = 2.0).unwrap();
    assert_shows(&draw(flat, &game.scene()), sprite(0, DVec2::ZERO, DMat2::IDENTITY));

    let smooth = world(&level("radius = 2, filter = 'smooth'"));
    let image = draw(flat, &Scene::new(&smooth, smooth.start()));
    // 0.55 of the way from the middle of the pixel with 65 to that of the one with 80.
    assert!(at(&image, dvec2(0.025, 0.25))[0].abs_diff(73) <= 1);
}

#[test]
fn an_image_turns_or_flips_to_follow_motion() {
    let flat = &mut renderer("flat", 1);
    let (same, quarter) = (DMat2::IDENTITY, DMat2::from_cols(DVec2::Y, DVec2::NEG_X));
    let ways = [DVec2::NEG_X, DVec2::Y, DVec2::X, DVec2::NEG_Y];
    for (facing, maps) in [
        ("fixed", [same; 4]),
        ("turn", [-same, quarter, same, -quarter]),
        ("flip", [FLIP, FLIP, same, same]),
    ] {
        let keys = format!("{SHEET}, fps = 0, facing = '{facing}'");
        let mut walker = game(&format!("player = {{ {keys} }}\n{ROOM}"));
        let mut watcher = game(&format!("{ROOM}actor = [{{ at = [3, 2], {keys} }}]"));
        let (actor, mut middle) = (watcher.actors().next().unwrap(), dvec2(3.0, 2.0));
        for (way, map) in ways.into_iter().zip(maps) {
            walker.tick(way).unwrap();
            assert_shows(&draw(flat, &walker.scene()), sprite(0, DVec2::ZERO, map));

            watcher.change_actor(actor, |it| it.velocity = way * 60.0).unwrap();
            watcher.tick(DVec2::ZERO).unwrap();
            middle += way;
            let mut scene = watcher.scene();
            scene.show_player = false;
            assert_shows(&draw(flat, &scene), sprite(0, middle, map));
        }
    }
}

#[test]
fn a_flipped_image_does_not_flicker_on_a_way_that_wavers_about_the_upright() {
    let flat = &mut renderer("flat", 1);
    let mut game = game(&format!("player = {{ {SHEET}, fps = 0, facing = 'flip' }}\n{ROOM}"));
    game.change_actor(game.player(), |it| it.facing = DVec2::NEG_X).unwrap();
    for x in [0.01, -0.01, 0.01] {
        game.tick(dvec2(x, 1.0)).unwrap();
        assert_shows(&draw(flat, &game.scene()), sprite(0, DVec2::ZERO, FLIP));
    }
}

#[test]
fn an_image_lies_on_both_sides_of_a_portal_and_keeps_its_frame_beyond_it() {
    let mut game = game(&format!(
        "link = [{{ from = 'p.left', room = 'b', matrix = [[0, 2], [2, 0]] }}]
        {ROOM}portal = [{{ name = 'p', points = [[3, -50], [3, 50]] }}]
        actor = [{{ at = [2, 2], velocity = [60, 0], {SHEET}, fps = 0 }}]
        [[room]]\nname = 'b'\nfloor = 'black'"
    ));
    let flat = &mut renderer("flat", 1);
    game.change_actor(game.player(), |it| it.hidden = true).unwrap();
    for x in [2.0, 3.0, 4.0] {
        assert_shows(&draw(flat, &game.scene()), sprite(0, dvec2(x, 2.0), DMat2::IDENTITY));
        game.tick(DVec2::ZERO).unwrap();
    }
    // In the far room's own coordinates, it is mirrored and half as large.
    let mut scene = game.scene();
    scene.eye = pose(game.world(), "b", 0.0, 2.5);
    let halved = DMat2::from_cols(dvec2(0.0, 0.5), dvec2(0.5, 0.0));
    assert_shows(&draw(flat, &scene), sprite(0, dvec2(1.0, 0.0), halved));
}

#[test]
fn the_player_shows_with_no_game_and_in_its_copies_unless_it_is_hidden() {
    let world = world(&format!(
        "player = {{ {SHEET} }}\nlink = [{{ from = 'm.left', to = 'm.left', mirror = true }}]
        {ROOM}portal = [{{ name = 'm', points = [[2.5, -50], [2.5, 50]] }}]"
    ));
    let (flat, mut scene) = (&mut renderer("flat", 1), Scene::new(&world, world.start()));
    let own = sprite(0, DVec2::ZERO, DMat2::IDENTITY);
    let copy = sprite(0, dvec2(5.0, 0.0), FLIP);
    assert_shows(&draw(flat, &scene), |it| if it.x < 2.5 { own(it) } else { copy(it) });
    scene.show_player = false;
    assert_eq!(count(&draw(flat, &scene), [0; 3]), 320 * 240);
}

#[test]
fn a_large_translucent_image_is_drawn_once_and_cut_by_walls() {
    let veil = "image = 'veil.png', image_size = 4, facing = 'turn'";
    let level = |player: &str, actor: &str| {
        format!(
            "player = {{ {player} }}\nlink = [{{ from = 'p.left', room = 'b', shift = [9, 9] }}]
            {ROOM}portal = [{{ name = 'p', points = [[1, -50], [1, 50]] }}]
            wall = [{{ points = [[-50, -1], [1, -1]] }}]\nactor = [{actor}]
            [[room]]\nname = 'b'\nfloor = 'black'\nwall = [{{ points = [[-8, -10], [50, -10]] }}]"
        )
    };
    let veiled = |it: DVec2| if it.abs().max_element() < 2.0 { [128; 3] } else { [0; 3] };
    for samples in [1, 4] {
        let flat = &mut renderer("flat", samples);
        let mut walker = game(&level(veil, ""));
        walker.change_actor(walker.player(), |it| it.facing = DVec2::Y).unwrap();
        let image = draw(flat, &walker.scene());
        assert_shows(&image, |it| Some(if it.y < -1.0 { [0, 0, 255] } else { veiled(it) }));

        let watcher = game(&level("at = [0, -4]", &format!("{{ at = [0, 0], {veil} }}")));
        let mut scene = watcher.scene();
        scene.show_player = false;
        assert_eq!(count(&draw(flat, &scene), [128; 3]), 0, "it reaches through the wall");
        scene.eye = pose(watcher.world(), "a", 0.0, 0.0);
        assert!(draw(flat, &scene) == image);
    }
}

#[test]
fn what_stops_a_body_cuts_its_image_and_the_player_lies_over_its_own_copy() {
    let game = game(&format!(
        "player = {{ {SHEET} }}\nlink = [{{ from = 'm.left', to = 'm.left', mirror = true }}]
        {ROOM}portal = [{{ name = 'm', points = [[-1, 50], [-1, -50]] }}]
        wall = [{{ points = [[-1, 0.5], [50, 0.5]], kind = 'glass' }}]
        shape = [{{ points = [[1, -50], [50, -50], [50, 50], [1, 50]], solid = true, color = 'red' }}]"
    ));
    let own = sprite(0, DVec2::ZERO, DMat2::IDENTITY);
    assert_shows(&draw(&mut renderer("flat", 1), &game.scene()), |it| match it {
        _ if it.x < -2.0 || (it.y - 0.5).abs() < 0.1 => None,
        _ if it.x > 1.0 => Some(RED),
        _ if it.y > 0.5 => Some([0; 3]),
        _ => own(it),
    });
}

#[test]
fn the_image_of_a_pickup_is_dark_while_it_would_refuse() {
    let brightness = |wants: bool| {
        let game =
            game(&format!("{ROOM}pickup = [{{ at = [3, 2], mirrored = {wants}, {SHEET} }}]"));
        at(&draw(&mut renderer("flat", 1), &game.scene()), dvec2(4.2, 2.2))[2]
    };
    assert_eq!([brightness(false), brightness(true)], [128, 64]);
}

#[test]
fn a_door_in_a_doorway_follows_a_new_link() {
    let level = |link: &str| {
        format!(
            "link = [{link}]\nplayer.room = 'b'\nplayer.at = [4, 0]
            {ROOM}portal = [{{ name = 'p', points = [[2, -2], [2, 2]] }}]
            door = [{{ name = 'd', points = [[2, -2], [2, 2]], color = 'red' }}]
            [[room]]\nname = 'b'\nportal = [{{ name = 'q', points = [[2, -2], [2, 2]] }}]"
        )
    };
    let (flat, mut edited) = (&mut renderer("flat", 1), game(&level("")));
    assert_eq!(count(&draw(flat, &edited.scene()), RED), 0);
    edited.link("p", "q", Glue::default()).unwrap();
    let image = draw(flat, &edited.scene());
    assert!(count(&image, RED) > 50);
    assert!(image == draw(flat, &game(&level("{ from = 'p', to = 'q' }")).scene()));
}

#[test]
fn lamps_shine_as_they_now_are_like_lights_that_a_level_places() {
    let default = &mut renderer("default", 1);
    let mut lit = |scene: Scene<'_>| draw(default, &scene);
    let room = |top: &str, items: &str| {
        game(&format!(
            "{top}\n[[room]]\nname = 'a'\nwall = [{{ points = [[4, 2], [5, 1]] }}]\n{items}"
        ))
    };
    let placed = |top, at| room(top, &format!("light = [{{ at = {at}, strength = 2 }}]"));
    let (wanted, dark) = (lit(placed("", "[3, 1]").scene()), "ambient = '#222'");

    let actor = "{ at = [2, 1], velocity = [120, 0], hidden = true, light = { strength = 2 } }";
    let mut carried = room("", &format!("actor = [{actor}]"));
    carried.tick(DVec2::ZERO).unwrap();
    assert_same_picture("carried", &lit(carried.scene_at(0.5)), &wanted, 1);

    let mut switched = room("", "light = [{ name = 'l', at = [3, 1], strength = 0 }]");
    let dusk = lit(switched.scene());
    switched.set_light("l", 2.0).unwrap();
    assert!(lit(switched.scene()) == wanted && dusk != wanted);
    let waiting = room("", "actor = [{ name = 't', at = [0, 0], template = true, light = {} }]");
    assert!(lit(waiting.scene()) == dusk);

    let mut later = room(dark, "");
    let mut torch = Actor::new(pose(later.world(), "a", 3.0, 1.0));
    (torch.hidden, torch.light) = (true, 2.0);
    let torch = later.spawn(torch).unwrap();
    assert_same_picture("later", &lit(later.scene()), &lit(placed(dark, "[3, 1]").scene()), 1);
    later.remove_actor(torch).unwrap();
    later.change_actor(later.player(), |it| it.light = 2.0).unwrap();
    assert_same_picture("own", &lit(later.scene()), &lit(placed(dark, "[0, 0]").scene()), 1);
}

#[test]
fn a_look_forgets_its_last_frame_when_the_player_is_teleported() {
    let world = Arc::new(world(&format!("{ROOM}wall = [{{ points = [[-9, 2], [9, 2]] }}]")));
    let (mut game, far) = (Game::new(world.clone()), pose(&world, "a", 0.0, 4.0));
    let explorer = &mut renderer("explorer", 1);
    draw(explorer, &game.scene());
    game.change_actor(game.player(), |it| it.pose = far).unwrap();
    let mut scene = game.scene();
    scene.time = 0.1;
    assert!(draw(explorer, &scene) == draw(&mut renderer("explorer", 1), &scene));
}
