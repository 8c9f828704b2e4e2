//! The scripts that are built in.

use glam::{DVec2, dvec2};

use super::{LINKS, actor, assert_at, one_room, play, two_rooms, wait};
use crate::game::{Game, Touched};
use crate::space::PathFinder;

fn walk(game: &mut Game, ticks: u32, by: [f64; 2]) {
    (0..ticks).for_each(|_| _ = game.tick(DVec2::from(by) / f64::from(ticks)).unwrap());
}

/// The seconds until an actor touches the player, who stands.
fn time_to_touch(game: &mut Game) -> Option<f64> {
    let is_caught =
        |game: &Game| game.touches().iter().any(|it| it.what == Touched::Actor(game.player()));
    (1..3_000)
        .find(|_| game.tick(DVec2::ZERO).is_ok_and(|_| is_caught(game)))
        .map(|ticks| f64::from(ticks) / 60.0)
}

#[test]
fn a_chaser_takes_a_shortest_way_at_its_speed() {
    for link in LINKS {
        let in_b = "actor = [{ name = 'a', at = [3, 8], speed = 3, script = 'chase' }]
                    [[room.wall]]\npoints = [[0, 5], [6, 5]]";
        let mut game = play(&two_rooms("", in_b, 1.5, link));
        let path = PathFinder::new().find(&game, actor(&game, "a").pose, game.pose(), 0.25);
        let (length, time) = (path.unwrap().unwrap().length, time_to_touch(&mut game).unwrap());
        assert!((length - 1.2..length).contains(&(3.0 * time)), "{link}: {length} in {time} s");
        wait(&mut game, 30);
        assert_eq!(game.pose().at, dvec2(-4.0, 0.0));
    }
}

#[test]
fn a_chaser_waits_for_a_door_or_for_a_sight_of_the_player() {
    let cell = "wall = [{ points = [[2, 1], [5, 1], [5, -1], [2, -1]] }]
                door = [{ name = 'd', points = [[2, -1], [2, 1]] }]";
    let mut game = play(&one_room(&format!(
        "{cell}\nactor = [{{ name = 'a', at = [4, 0], script = 'chase' }},
                          {{ name = 'b', at = [8, 0], script = 'chase', state = {{ sight = 20 }} }}]"
    )));
    wait(&mut game, 60);
    assert_at(actor(&game, "a").pose, 0, [4.0, 0.0], 0.0);
    game.set_door("d", Some(true)).unwrap();
    assert!((time_to_touch(&mut game).unwrap() - 1.75).abs() < 0.02);
    assert_at(actor(&game, "b").pose, 0, [8.0, 0.0], 0.0);
    walk(&mut game, 60, [0.0, 6.0]);
    assert!(time_to_touch(&mut game).is_some() && actor(&game, "b").pose.at.y > 1.0);
}

#[test]
fn a_patrol_goes_round_its_points_or_between_walls() {
    let mut game = play(&one_room(
        "wall = [{ points = [[4.25, -9], [4.25, -4]] }, { points = [[-0.25, -9], [-0.25, -4]] }]
         actor = [{ name = 'a', at = [2, 2], script = 'patrol', state = { points = [[5, 2], [5, 6]] } },
                  { name = 'b', at = [2, -5], script = 'patrol' }]",
    ));
    for (ticks, a, b) in [
        (90, [5.0, 2.0], 3.0),
        (120, [5.0, 6.0], 1.0),
        (150, [2.0, 2.0], 2.0),
        (60, [4.0, 2.0], 0.0),
    ] {
        wait(&mut game, ticks);
        assert_at(actor(&game, "a").pose, 0, a, 0.15);
        // Each turn loses the rest of its tick.
        assert_at(actor(&game, "b").pose, 0, [b, -5.0], 4.0 * 2.0 / 60.0 + 1e-6);
    }
}

#[test]
fn a_hazard_restarts_the_level_or_goes_back_to_a_checkpoint() {
    let mut game = play(&one_room(
        "pickup = [{ at = [1, 0] }]
         actor = [{ at = [3, 0], script = 'hazard', solid = false }, { at = [1, 2], script = 'checkpoint' }]",
    ));
    walk(&mut game, 26, [2.6, 0.0]);
    assert!(game.pose().at.x < 0.2 && game.pickups_taken() == 0);
    game.restart();
    for by in [[1.0, 0.0], [0.0, 1.6], [0.0, -1.6], [1.6, 0.0]] {
        walk(&mut game, 16, by);
    }
    assert_at(game.pose(), 0, [1.05, 1.55], 0.1);
    assert_eq!((game.pickups_taken(), game.message()), (1, Some("Back to the checkpoint")));
}

#[test]
fn a_lever_rewires_a_portal_and_works_a_door() {
    let in_a = "door = [{ name = 'd', points = [[-9, 0], [-9, 1]] }]
        actor = [{ at = [-4, 1], script = 'lever', state = { door = 'd', from = 'a/p.left', to = 'a/p.left', off = 'b/p.right' } }]";
    let mut game = play(&two_rooms(in_a, "", 1.0, ""));
    for (is_on, room) in [(true, 0), (false, 1)] {
        // Leaning on it does not throw it again.
        walk(&mut game, 30, [0.0, 1.0]);
        walk(&mut game, 5, [0.0, -0.5]);
        assert_eq!(game.is_open("d"), Ok(is_on));
        walk(&mut game, 1, [5.0, 0.0]);
        assert_eq!(game.pose().room, room);
        walk(&mut game, 1, [-5.0, 0.0]);
    }
}

#[test]
fn a_shooter_fires_through_a_portal_but_not_at_what_it_cannot_see() {
    let in_b = "actor = [{ name = 'a', at = [4, 1], speed = 8, script = 'shooter', state = { every = 0.5 } }]";
    let mut game = play(&two_rooms("", in_b, 1.0, "mirror = true"));
    let run = game.run;
    wait(&mut game, 70);
    assert_eq!(game.actors().count(), 3);
    wait(&mut game, 20);
    assert_ne!(game.run, run, "the shot restarts the level");
    walk(&mut game, 10, [0.0, 9.0]);
    wait(&mut game, 120);
    assert_eq!(game.actors().count(), 1);
}

#[test]
fn a_chaser_comes_to_a_player_in_a_corner_and_past_an_actor_that_is_dead_ahead() {
    let cases = [
        ("[[-9, 0.25], [0.25, 0.25], [0.25, -9]]", "radius = 0.9", ""),
        ("[[-9, 2.68], [1, 0], [-9, -2.68]]", "radius = 0.4", ""),
        ("[[-9, 9], [9, 9]]", "radius = 0.25", "{ at = [-2, -0.5], mass = 0 }"),
    ];
    for (wall, radius, other) in cases {
        let mut game = play(&one_room(&format!(
            "wall = [{{ points = {wall} }}]\nactor = [{{ at = [-4, -1], {radius}, script = 'chase' }}, {other}]"
        )));
        let nearest = (0..300).map(|_| {
            wait(&mut game, 1);
            game.actor(game.actors().next().unwrap()).unwrap().pose.at.length()
        });
        assert!(nearest.fold(9.0, f64::min) < 1.16, "{wall}");
    }
}

#[test]
fn a_patrol_is_not_held_up_by_an_actor_a_wall_or_a_point_with_no_way() {
    let mut game = play(&one_room(
        "wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]
         actor = [{ name = 'a', at = [-3, 2], script = 'patrol' }, { at = [3, 2], velocity = [-2, 0], script = 'patrol' },
                  { name = 'b', at = [0, -2], script = 'patrol', state = { points = [[5.9, -2], [9, 9]] } },
                  { at = [3, -2], mass = 0 }]",
    ));
    let mut track = |name, ticks| {
        Vec::from_iter((0..ticks).map(|_| (wait(&mut game, 1), actor(&game, name).pose.at.x).1))
    };
    assert!(track("a", 200).iter().any(|&x| x < -4.0));
    let b = track("b", 500);
    assert!(b.iter().skip_while(|&&x| x < 5.7).any(|&x| x < 0.1), "{b:?}");
}

#[test]
fn a_hazard_harms_every_time_whatever_else_it_does() {
    let shooter = "{ at = [3, 0], script = 'shooter', state = { shot = 'b' } },
                   { name = 'b', at = [0, 2], template = true, script = ['shot', 'hazard'] }";
    for enemy in ["{ at = [3, 0], script = ['chase', 'hazard'] }", shooter] {
        let mut game = play(&one_room(&format!(
            "actor = [{{ at = [0, 0], script = 'checkpoint' }}, {enemy}]"
        )));
        let hits = (0..400).filter(|_| (wait(&mut game, 1), !game.events().is_empty()).1).count();
        assert!((3..=5).contains(&hits), "{enemy}: {hits}");
    }
}

#[test]
fn a_lever_leaves_the_levels_link_alone_and_counts_each_touch() {
    let in_a = "actor = [{ at = [-4, 1], script = 'lever', state = { from = 'a/p.left', to = 'b/p.right', to_keys = { stretch = 2 } } }]";
    let mut game = play(&two_rooms(in_a, "", 1.0, "mirror = true"));
    let mut seen = Vec::new();
    for _ in 0..4 {
        seen.push(game.world().gates.first().map(|gate| gate.matrix.determinant().signum()));
        walk(&mut game, 1, [0.0, 1.0]);
        walk(&mut game, 1, [0.0, -0.5]);
    }
    assert_eq!(seen, [Some(-1.0), Some(1.0), None, Some(1.0)]);
}
