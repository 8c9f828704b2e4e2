//! Portals that change under the bodies of a game.

use glam::{DVec2, dvec2};

use super::{actor, assert_at, go, one_room, play, two_rooms, wait};
use crate::world::Glue;

const BOX: &str = "wall = [{ points = [[-4, -3], [4, -3], [4, 3], [-4, 3]], closed = true }]";

#[test]
fn bodies_in_a_portal_that_closes_end_beside_its_wall() {
    let in_a =
        "ball = [{ at = [-0.1, 1] }]\nactor = [{ name = 'a', at = [-0.2, -1], velocity = [1, 0] }]";
    let in_b = "actor = [{ name = 'b', at = [1e-9, 3.5] }]";
    for close in [0, 1] {
        let mut game = play(&two_rooms(in_a, in_b, 2.0, ""));
        go(&mut game, [3.99, 0.0]);
        wait(&mut game, 1);
        if close == 0 { game.unlink("a/p.left") } else { game.remove_portal("a/p") }.unwrap();
        wait(&mut game, 30);
        assert_at(game.pose(), 0, [-0.25, 0.0], 1e-4);
        assert_at(game.balls().next().unwrap(), 0, [-0.35, 1.0], 1e-4);
        assert_at(actor(&game, "a").pose, 0, [-0.25, -1.0], 1e-4);
        assert_at(actor(&game, "b").pose, 1, [0.25, 3.5], 1e-4);
    }
}

#[test]
fn a_lone_player_is_moved_clear_too_and_a_restart_undoes_the_change() {
    let mut game = play(&two_rooms("", "", 1.0, ""));
    let before = game.world().clone();
    go(&mut game, [4.1, 0.0]);
    game.unlink("a/p").unwrap();
    assert_at(game.pose(), 1, [0.25, 0.0], 1e-4);
    assert_eq!(before.gates.len(), 2, "the caller's world is its own");
    game.restart();
    go(&mut game, [5.0, 0.0]);
    assert_at(game.pose(), 1, [1.0, 0.0], 1e-9);
}

#[test]
fn a_body_with_too_little_room_is_left_in_the_middle() {
    let mut game = play(&one_room("wall = [{ points = [[-0.3, -9], [-0.3, 9]] }]"));
    let room = game.pose().room();
    game.put_portal(room, "p", [dvec2(0.1, -9.0), dvec2(0.1, 9.0)], None).unwrap();
    assert_at(game.pose(), 0, [-0.1, 0.0], 1e-4);
    game.put_portal(room, "p", [dvec2(-9.0, 0.0), dvec2(9.0, 0.0)], None).unwrap();
    assert!((game.pose().at.y.abs() - 0.25).abs() < 1e-4, "{:?}", game.pose());
}

#[test]
fn an_actor_goes_through_portals_that_were_shot_a_tick_before() {
    let items = format!("{BOX}\nactor = [{{ name = 'a', at = [3.7, 1], velocity = [1, 0] }}]");
    let mut game = play(&one_room(&items));
    wait(&mut game, 1);
    let mut shoot =
        |name, by: DVec2| game.shoot_portal(name, game.pose(), by * 9.0, 2.0, None).unwrap();
    // The second would pass the corner, and is moved back from it.
    assert!(shoot("blue", dvec2(4.0, 1.0)) && shoot("orange", dvec2(-3.9, 3.0)));
    assert!(!shoot("orange", DVec2::X / 9.0), "it strikes nothing");
    game.link("blue.left", "orange.left", Glue::default()).unwrap();
    wait(&mut game, 77);
    assert_at(actor(&game, "a").pose, 0, [-3.0, 2.0], 1e-9);
    assert!(!game.shoot_portal("wide", game.pose(), DVec2::NEG_Y * 9.0, 8.5, None).unwrap());
    assert!(game.has_portal("blue") && !game.has_portal("wide"));
}

#[test]
fn a_portal_that_is_shot_into_another_room_leaves_the_first() {
    let wall = "[[room.wall]]\npoints = [[6, -9], [6, 9]]";
    let mut game = play(&two_rooms(&wall.replace('6', "-6"), wall, 2.0, ""));
    for (way, room, width) in [(-1.0, 0, 1.0), (1.0, 1, 2.0)] {
        assert!(game.shoot_portal("gun", game.pose(), DVec2::X * way * 99.0, 1.0, None).unwrap());
        let portal = &game.world().portals[game.world().portal_named("gun").unwrap() as usize];
        assert_eq!((portal.room, portal.ends[0].distance(portal.ends[1])), (room, width));
    }
}
