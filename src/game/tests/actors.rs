//! Actors with no scripts, against answers that are worked out by hand.

use glam::{DMat2, DVec2, dvec2};

use super::{LINKS, actor, assert_at, go, one_room, play, two_rooms, wait};
use crate::game::{Actor, EventKind, Game, Touched};
use crate::space::{Obstacles, Struck};

const FAR_PLAYER: &str = "player = { room = 'away' }\n[[room]]\nname = 'away'\n";

/// Where a point is that bounces between `-half` and `half`, from where it would be with no walls.
fn folded(free: f64, half: f64) -> f64 {
    half - ((free + half).rem_euclid(4.0 * half) - 2.0 * half).abs()
}

fn table(items: &str) -> Game {
    let wall = "wall = [{ points = [[-4, -2], [4, -2], [4, 2], [-4, 2]], closed = true }]";
    play(&format!("{FAR_PLAYER}[[room]]\nname = 'table'\n{wall}\n{items}"))
}

#[test]
fn a_bouncing_actor_matches_the_closed_form_on_a_table() {
    // The second goes straight into a corner, and the last bounces thousands of times a tick.
    let cases = [
        ([3.0, 1.0], 3600),
        ([2.75, 1.75], 900),
        ([0.0, -7.0], 600),
        ([912.3, -517.7], 300),
        ([6e5, 7.3e4], 3),
    ];
    for (velocity @ [vx, vy], ticks) in cases {
        let mut game = table(&format!(
            "actor = [{{ name = 'a', at = [1, 0], velocity = {velocity:?}, bounce = 1 }}]"
        ));
        for tick in 1..=ticks {
            wait(&mut game, 1);
            let time = f64::from(tick) / 60.0;
            let exact = [folded(1.0 + vx * time, 3.75), folded(vy * time, 1.75)];
            assert_at(actor(&game, "a").pose, 1, exact, 1e-7 + 1e-9 * time * vx.hypot(vy));
        }
        assert!((actor(&game, "a").velocity.length() / vx.hypot(vy) - 1.0).abs() < 1e-12);
    }
}

#[test]
fn a_bouncing_actor_matches_the_closed_form_on_a_mobius_strip() {
    // The second strikes a wall just where it crosses the join.
    for velocity @ [vx, vy] in [[3.0, 1.3], [2.0, 0.75], [-41.7, 23.1], [700.1, 1e3]] {
        let mut game = play(&format!(
            "link = [{{ from = 'east.left', to = 'west.right', mirror = true }}]
             {FAR_PLAYER}[[room]]
             name = 'strip'
             wall = [{{ points = [[-3, 1], [3, 1]] }}, {{ points = [[-3, -1], [3, -1]] }}]
             portal = [{{ name = 'east', points = [[3, -1], [3, 1]] }}, {{ name = 'west', points = [[-3, -1], [-3, 1]] }}]
             actor = [{{ name = 'a', at = [1, 0], velocity = {velocity:?}, bounce = 1 }}]"
        ));
        for tick in 1..=1200 {
            wait(&mut game, 1);
            let (time, pose) = (f64::from(tick) / 60.0, actor(&game, "a").pose);
            let along = 1.0 + vx * time;
            let laps = ((along - pose.at.x) / 6.0).round();
            let flip = if laps.rem_euclid(2.0) == 1.0 { -1.0 } else { 1.0 };
            let exact = [along - 6.0 * laps, flip * folded(vy * time, 0.75)];
            assert_at(pose, 1, exact, 1e-7 + 1e-9 * time * vx.hypot(vy));
            assert!(pose.frame.abs_diff_eq(DMat2::from_diagonal(dvec2(1.0, flip)), 1e-12));
        }
    }
}

#[test]
fn bounce_scales_only_the_part_along_the_normal() {
    for bounce in [0.0, 0.5] {
        let mut game = table(&format!(
            "actor = [{{ name = 'a', at = [-3, 0], velocity = [1, 3], bounce = {bounce} }}]"
        ));
        wait(&mut game, 60);
        let a = actor(&game, "a");
        assert_at(a.pose, 1, [-2.0, 1.75 - bounce * (3.0 - 1.75)], 1e-8);
        assert!(a.velocity.abs_diff_eq(dvec2(1.0, -3.0 * bounce), 1e-12), "{a:?}");
    }
    let mut game = table("actor = [{ name = 'a', at = [0, 0], velocity = [5, 4] }]");
    wait(&mut game, 90);
    assert_at(actor(&game, "a").pose, 1, [3.75, 1.75], 1e-8);
    assert!(game.is_still());
}

#[test]
fn drag_slows_an_actor_until_the_game_is_still() {
    let mut game = table("actor = [{ name = 'a', at = [-3, 0], velocity = [4, 0], drag = 2 }]");
    wait(&mut game, 60);
    assert!(
        (actor(&game, "a").velocity.x - 4.0 * (-2.0_f64).exp()).abs() < 1e-12 && !game.is_still()
    );
    wait(&mut game, 180);
    assert!(game.is_still());
    assert_at(actor(&game, "a").pose, 1, [-1.0, 0.0], 0.04);
}

#[test]
fn two_actors_keep_their_momentum_and_lose_energy_by_their_bounce() {
    for (mass, bounce, after) in
        [(1, 1.0, [0.0, 2.0]), (3, 1.0, [-1.0, 1.0]), (1, 0.0, [1.0, 1.0]), (0, 0.5, [-1.0, 0.0])]
    {
        let mut game = table(&format!(
            "actor = [{{ name = 'a', at = [-1, 0], velocity = [2, 0], bounce = {bounce} }},
                      {{ name = 'b', at = [0.51, 0], mass = {mass} }}]"
        ));
        wait(&mut game, 60);
        for ((name, start), speed) in [("a", 0.01), ("b", 0.51)].into_iter().zip(after) {
            assert_at(actor(&game, name).pose, 1, [start + speed * 0.495, 0.0], 1e-9);
        }
    }
}

#[test]
fn a_glancing_blow_parts_equal_actors_at_a_right_angle() {
    let mut game = table(
        "actor = [{ name = 'a', at = [-1, 0.3], velocity = [2, 0], bounce = 1 }, { name = 'b', at = [0, 0] }]",
    );
    wait(&mut game, 30);
    assert!(actor(&game, "b").velocity.abs_diff_eq(dvec2(1.28, -0.96), 1e-9));
    assert!(actor(&game, "a").velocity.abs_diff_eq(dvec2(0.72, 0.96), 1e-9));
}

#[test]
fn a_blow_passes_down_a_row_within_one_tick_however_fast() {
    let row = (0..6)
        .map(|i| format!("{{ name = 'n{i}', at = [{:?}, 0], bounce = 1 }},", 0.5 * f64::from(i)));
    let items =
        format!("actor = [{} {{ at = [-50, 0], velocity = [6000, 0] }}]", String::from_iter(row));
    let mut game = play(&format!("{FAR_PLAYER}{}", one_room(&items)));
    wait(&mut game, 1);
    assert_at(actor(&game, "n4").pose, 1, [2.0, 0.0], 1e-6);
    assert_at(actor(&game, "n5").pose, 1, [53.0, 0.0], 1e-6);
}

#[test]
fn actors_collide_across_any_link_before_either_centre_crosses() {
    for (link, scale) in LINKS.into_iter().flat_map(|link| [(link, 1.0), (link, 0.5)]) {
        let in_a = "actor = [{ name = 'a', at = [-1, 1], velocity = [2, 0], bounce = 1 }]";
        let y = if link.contains("mirror") { -scale } else { scale };
        let in_b = format!("actor = [{{ name = 'b', at = [0.01, {y:?}] }}]");
        let mut game = play(&two_rooms(in_a, &in_b, scale, link));
        wait(&mut game, 27);
        let (a, b) = (actor(&game, "a"), actor(&game, "b"));
        assert!(b.velocity.x > 0.5 && b.pose.room == 1, "{link}: {b:?}");
        assert!(
            (a.velocity.length_squared() + b.velocity.length_squared() - 4.0).abs() < 1e-9,
            "{link}"
        );
    }
}

#[test]
fn an_actor_keeps_its_velocity_in_its_own_view() {
    let in_a = "actor = [{ name = 'a', at = [-1, 0.5], velocity = [1, 0.25] }]";
    let mut game = play(&two_rooms(in_a, "", 3.0, "mirror = true"));
    wait(&mut game, 120);
    let a = actor(&game, "a");
    assert_at(a.pose, 1, [3.0, -3.0], 1e-9);
    assert!(
        a.velocity == dvec2(1.0, 0.25)
            && a.pose.is_mirrored()
            && (a.pose.size() - 3.0).abs() < 1e-12
    );
}

#[test]
fn the_player_pushes_an_actor_but_not_one_of_no_mass() {
    let mut game = play(&one_room(
        "actor = [{ name = 'light', at = [1, 0], bounce = 1 }, { name = 'fixed', at = [-1, 0], mass = 0 }]",
    ));
    for _ in 0..20 {
        game.tick(dvec2(0.05, 0.0)).unwrap();
    }
    assert!(actor(&game, "light").velocity.abs_diff_eq(dvec2(6.0, 0.0), 1e-9));
    let before = actor(&game, "light").pose;
    go(&mut game, [-5.0, 0.0]);
    assert_at(game.pose(), 0, [-0.5, 0.0], 1e-4);
    assert_eq!((actor(&game, "light").pose, game.ticks()), (before, 20), "a step takes no time");
}

#[test]
fn the_player_and_balls_stop_an_actor_as_a_wall_does() {
    let mut game = play(&one_room(
        "ball = [{ at = [3, 0] }]\nactor = [{ name = 'a', at = [1, 0], velocity = [-3, 0], bounce = 1 }]",
    ));
    wait(&mut game, 60);
    assert_at(actor(&game, "a").pose, 0, [2.4 - (3.0 - 0.5 - 1.9), 0.0], 1e-9);
    assert_eq!((game.pose().at, game.balls().next().unwrap().at), (DVec2::ZERO, dvec2(3.0, 0.0)));
}

#[test]
fn a_touch_is_told_once_and_never_through_a_wall() {
    let mut game = play(&one_room(
        "wall = [{ points = [[-9, 1], [9, 1]] }]
         actor = [{ name = 'a', at = [-2, 0], velocity = [2, 0], solid = false },
                  { name = 'b', at = [0, 1.3], radius = 2, solid = false },
                  { name = 'fast', at = [0, -300], velocity = [0, 30000], radius = 0.01, solid = false }]",
    ));
    let mut told = Vec::new();
    for _ in 0..120 {
        wait(&mut game, 1);
        let own = game.touches().iter().filter(|touch| touch.actor == game.player());
        told.extend(own.map(|touch| match touch.what {
            Touched::Actor(other) => (game.actor_name(other).unwrap().to_owned(), game.ticks()),
            ref other => panic!("{other:?}"),
        }));
    }
    assert!(
        matches!(&told[..], [(fast, 1), (a, 45 | 46)] if fast == "fast" && a == "a"),
        "{told:?}"
    );
    assert_at(actor(&game, "a").pose, 0, [2.0, 0.0], 1e-9);
}

#[test]
fn a_solid_actor_presses_a_plate_until_it_is_removed() {
    let mut game = play(&one_room(
        "plate = [{ name = 'p', circle = { at = [4, 0], radius = 1 } }]
         door = [{ name = 'd', points = [[-2, -1], [-2, 1]], plate = 'p' }]
         actor = [{ name = 'a', at = [2, 0], velocity = [2, 0] }, { at = [4, 0.5], solid = false }]",
    ));
    wait(&mut game, 20);
    assert!(!game.is_open("d").unwrap());
    wait(&mut game, 20);
    assert!(game.is_open("d").unwrap());
    game.remove_actor(game.find_actor("a").unwrap()).unwrap();
    assert_eq!(game.events().last().unwrap().kind, EventKind::DoorClosed);
}

#[test]
fn a_door_that_shuts_stops_an_actor_at_once_and_waits_for_one_in_it() {
    let mut game = play(&one_room(
        "door = [{ name = 'd', points = [[3, -9], [3, 9]] }]
         actor = [{ name = 'a', at = [2.6, 0], velocity = [0.6, 0] }, { name = 'b', at = [3, 2], velocity = [6, 0] }]",
    ));
    game.set_door("d", Some(true)).unwrap();
    wait(&mut game, 1);
    game.set_door("d", Some(false)).unwrap();
    assert!(game.is_open("d").unwrap());
    wait(&mut game, 60);
    assert_at(actor(&game, "a").pose, 0, [2.75, 0.0], 1e-8);
    assert!(game.set_door("dd", None).unwrap_err().to_string().contains("did you mean `d`?"));
}

#[test]
fn a_handle_outlives_nothing() {
    let mut game = play(&one_room(""));
    let place = game.world().place(0, dvec2(2.0, 0.0), DMat2::IDENTITY);
    let first = game.spawn(Actor::new(place)).unwrap();
    game.remove_actor(first).unwrap();
    let second = game.spawn(Actor::new(place)).unwrap();
    assert!(game.actor(first).is_err() && game.remove_actor(game.player()).is_err());
    assert!(play(&one_room("")).actor(second).is_err());
    assert!(game.change_actor(second, |it| it.radius = f64::NAN).is_err());
    assert_eq!(game.actor(second), Ok(Actor::new(place)));
    go(&mut game, [3.0, 0.0]);
    assert_at(game.actor(second).unwrap().pose, 0, [3.5, 0.0], 1e-4);
    game.restart();
    assert!(game.actor(second).is_err() && game.actors().count() == 0);
}

#[test]
fn a_ray_says_what_it_struck() {
    let in_b = "actor = [{ name = 'b', at = [0.2, 0] }, { at = [3, 2], solid = false }]
                door = [{ name = 'd', points = [[5, 1], [5, 3]] }]";
    let game = play(&two_rooms("", in_b, 2.0, ""));
    let cast = |from: [f64; 2], by: [f64; 2]| {
        let from = game.world().place(0, from.into(), DMat2::IDENTITY);
        let (cast, actor) = game.cast(from, by.into(), Obstacles::Hard).unwrap();
        (cast.struck, (cast.distance * 1e6).round() / 1e6, actor)
    };
    assert_eq!(cast([-4.0, 0.0], [9.0, 0.0]), (Some(Struck::Body), 3.975, game.find_actor("b")));
    assert_eq!(cast([-4.0, 1.0], [9.0, 0.0]), (Some(Struck::Door), 6.5, None));
    assert_eq!(cast([-4.0, 3.0], [9.0, 0.0]), (Some(Struck::Wall), 4.0, None));
    assert_eq!(cast([-4.0, 3.0], [0.0, -9.0]), (Some(Struck::Body), 2.75, Some(game.player())));
    assert_eq!(cast([-4.0, 3.0], [-9.0, 0.0]), (None, 9.0, None));
}

#[test]
fn a_heap_on_one_spot_is_held_back_and_says_so() {
    let mut game = table("");
    let place = game.world().place(1, DVec2::ZERO, DMat2::IDENTITY);
    for number in 0..2_500 {
        let velocity = DVec2::from_angle(f64::from(number));
        game.spawn(Actor { velocity, ..Actor::new(place) }).unwrap();
    }
    assert!(game.tick(DVec2::ZERO).unwrap().cut_short);
}

#[test]
fn momentum_passes_down_a_row_that_does_not_bounce() {
    for masses in [[1000.0, 1.0, 1.0, 1.0], [1.0; 4], [100.0, 1.0, 100.0, 1.0]] {
        let actors = masses.iter().zip([0.0, 0.6, 1.1, 1.6]).map(|(mass, x): (_, f64)| {
            format!(
                "{{ at = [{x:?}, 0], mass = {mass:?}, velocity = [{}, 0] }},",
                u8::from(x == 0.0)
            )
        });
        let mut game = play(&format!(
            "{FAR_PLAYER}{}",
            one_room(&format!("actor = [{}]", String::from_iter(actors)))
        ));
        wait(&mut game, 120);
        let all = Vec::from_iter(game.actors().map(|id| game.actor(id).unwrap()));
        let momentum: f64 = all.iter().map(|it| it.mass * it.velocity.x).sum();
        let shared = masses[0] / masses.iter().sum::<f64>();
        assert!((momentum / masses[0] - 1.0).abs() < 1e-9, "{all:?}");
        assert!(all[0].pose.at.x > 1.4 * shared, "{masses:?}: {all:?}");
    }
}

#[test]
fn an_actor_of_no_mass_is_never_pushed_and_waits_for_what_it_has_pinned() {
    let mut game = table(
        "actor = [{ name = 'a', at = [0, 1], mass = 0, velocity = [0, 0.01] }, { at = [-1, 1], mass = 0, velocity = [1, 0] },
                  { name = 'press', at = [2, -1], mass = 0, velocity = [2, 0] }, { at = [3, -1] }]",
    );
    wait(&mut game, 60);
    assert_eq!(
        (actor(&game, "a").velocity, actor(&game, "press").velocity),
        (dvec2(0.0, 0.01), dvec2(2.0, 0.0))
    );
    assert_at(actor(&game, "press").pose, 1, [3.25, -1.0], 1e-6);
}
