use glam::{DAffine2, DMat2, DVec2};

use super::{LINKS, assert_at, ball, go, go_in, one_room, play, two_rooms};
use crate::game::physics::LONGEST_ROW;
use crate::geometry::{circle, ellipse};
use crate::property::{self, between, magnitude, toml_matrix};
use crate::scene::Marks;

#[test]
fn the_nearest_point_of_an_ellipse_is_nearer_than_any_other() {
    property::run(300, |rng| {
        let squash = DMat2::from_diagonal(DVec2::new(magnitude(rng, 1e-3, 1e3), 1.0));
        let map = property::matrix(rng) * squash * property::matrix(rng);
        let ellipse = DAffine2::from_mat2_translation(
            map,
            map * property::direction(rng) * magnitude(rng, 1.001, 99.0),
        );
        let found = ellipse::nearest(&ellipse, DVec2::ZERO);
        let point = ellipse.transform_point2(found.on_disc);
        assert!((found.on_disc.length() - 1.0).abs() < 1e-7, "{found:?}");
        assert!(
            point.distance(-found.normal * found.distance) < 1e-5 * found.distance,
            "{found:?}"
        );
        let rim = circle(DVec2::ZERO, 1.0, 500).map(|p| ellipse.transform_point2(p).length());
        assert!(found.distance <= rim.fold(f64::INFINITY, f64::min) * (1.0 + 1e-7));
    });
}

#[test]
fn a_ball_goes_as_far_as_it_is_pushed_and_no_further() {
    for (parts, way) in [(1, DVec2::X), (600, DVec2::X), (7, DVec2::new(0.6, -0.8))] {
        let mut game =
            play(&one_room(&format!("ball = [{{ at = {:?} }}]", (way * 2.0).to_array())));
        go_in(parts, &mut game, way * 40.0);
        assert_at(game.pose(), 0, way * 40.0, 1e-6);
        assert_at(ball(&game, 0), 0, way * 40.6, 1e-6);
        let rest = ball(&game, 0);
        go(&mut game, DVec2::ZERO);
        go(&mut game, way.perp() - way);
        assert_eq!(ball(&game, 0), rest);
    }
}

#[test]
fn a_glancing_push_drags_the_ball_along_a_tractrix() {
    for parts in [1, 90] {
        let mut game = play(&one_room("ball = [{ at = [2, 0.3] }]"));
        go_in(parts, &mut game, [6.0, 0.0]);
        assert_at(game.pose(), 0, [6.0, 0.0], 1e-6);
        // The angle θ of the contact grows as sin θ / 0.6, from 30° to 90°.
        let touched = 2.0 - 0.6 * 30f64.to_radians().cos();
        assert_at(ball(&game, 0), 0, [touched - 0.6 * 15f64.to_radians().tan().ln(), 0.6], 0.01);
    }
}

#[test]
fn a_ball_slides_along_a_wall_and_stops_its_pusher_in_a_corner() {
    let mut game =
        play(&one_room("ball = [{ at = [1, 0] }]\nwall = [{ points = [[3, -9], [3, 9]] }]"));
    go(&mut game, [9.0, 0.0]);
    assert_at(ball(&game, 0), 0, [2.65, 0.0], 1e-6);
    assert_at(game.pose(), 0, [2.05, 0.0], 1e-6);

    // In a chute that bends, the ball yields more slowly than it is pushed.
    let chute = "wall = [{ points = [[-1, 0.36], [2, 0.36], [6, 2.36], [6, 1.55], [2.17, -0.36], [-1, -0.36]] }]";
    let mut game = play(&one_room(&format!("ball = [{{ at = [1, 0] }}]\n{chute}")));
    go(&mut game, [20.0, 0.0]);
    let (player, rest) = (game.pose(), ball(&game, 0));
    assert!(
        (rest.at.x - 5.65).abs() < 1e-3 && (player.at.distance(rest.at) - 0.6).abs() < 1e-3,
        "{rest:?}"
    );
    go_in(100, &mut game, [7.0, 0.0]);
    assert_at(ball(&game, 0), 0, rest.at, 1e-4);
    assert_at(game.pose(), 0, player.at, 1e-4);
}

#[test]
fn balls_push_balls_up_to_the_longest_row() {
    for (count, moves) in [(3, true), (LONGEST_ROW, true), (LONGEST_ROW + 1, false)] {
        let balls: String =
            (0..count).map(|i| format!("{{ at = [{}, 0], radius = 0.5 }},", i + 1)).collect();
        let mut game = play(&one_room(&format!("ball = [{balls}]")));
        go(&mut game, [0.75, 0.0]);
        let shift = if moves { 0.5 } else { 0.0 };
        assert_at(game.pose(), 0, [0.25 + shift, 0.0], 1e-4);
        assert_at(ball(&game, count - 1), 0, [count as f64 + shift, 0.0], 1e-4);
    }
}

#[test]
fn a_ball_keeps_its_own_frame_through_any_link() {
    for (link, scale) in
        LINKS.into_iter().flat_map(|link| [0.5, 1.0, 3.0].map(|scale| (link, scale)))
    {
        let mut game = play(&two_rooms("ball = [{ at = [-2, 0] }]", "", scale, link));
        go(&mut game, [3.7, 0.0]);
        let (gate, pushed) =
            (game.world().gates.iter().find(|gate| gate.far_room == 1).unwrap(), ball(&game, 0));
        let to_far = gate.map().inverse();
        assert_eq!((game.pose().room, pushed.frame), (0, gate.matrix));
        assert_eq!(pushed.is_mirrored(), link.contains("mirror"));
        assert_at(pushed, 1, to_far.transform_point2(DVec2::new(0.3, 0.0)), 1e-5);
        go(&mut game, [2.0, 0.0]);
        assert_at(ball(&game, 0), 1, to_far.transform_point2(DVec2::new(2.3, 0.0)), 1e-5);
    }
}

#[test]
fn a_ball_that_straddles_a_portal_is_met_from_both_sides() {
    for link in LINKS {
        let mut game = play(&two_rooms("", "ball = [{ at = [0.1, 0], radius = 1 }]", 1.0, link));
        let gate = game.world().gates.iter().find(|gate| gate.far_room == 1).unwrap();
        let rim = circle(DVec2::new(0.1, 0.0), 1.0, 4000).map(|p| gate.map().transform_point2(p));
        let touch = rim.filter(|p| p.y.abs() < 0.25).map(|p| p.x - (0.0625 - p.y * p.y).sqrt());
        let gap = touch.fold(f64::INFINITY, f64::min) + 4.0;
        let rest = ball(&game, 0);
        go(&mut game, [gap - 1e-3, 0.0]);
        assert_eq!(ball(&game, 0), rest);
        go(&mut game, [2e-3, 0.0]);
        assert_ne!(ball(&game, 0), rest);
        assert_eq!(game.pose().room, 0);
    }
}

#[test]
fn a_ball_behind_a_portal_or_round_its_end_is_not_met() {
    let mut game = play(&two_rooms("ball = [{ at = [0.4, 0] }]", "", 1.0, ""));
    go(&mut game, [8.0, 0.0]);
    assert_at(game.pose(), 1, [4.0, 0.0], 1e-9);
    assert_at(ball(&game, 0), 0, [0.4, 0.0], 0.0);

    // The half of the ball that is through the portal is not behind it.
    let mut game = play(
        "player.at = [0.3, 3]
         link = [{ from = 'a/p', to = 'b/p' }]
         room = [
             { name = 'a', ball = [{ at = [-0.01, 0] }], portal = [{ name = 'p', points = [[0, -0.5], [0, 0.5]] }] },
             { name = 'b', portal = [{ name = 'p', points = [[0, -0.5], [0, 0.5]] }] },
         ]",
    );
    go(&mut game, [0.0, -6.0]);
    assert_at(game.pose(), 0, [0.3, -3.0], 1e-9);
    assert_at(ball(&game, 0), 0, [-0.01, 0.0], 0.0);
}

#[test]
fn the_push_is_along_the_normal_of_the_pushers_view() {
    property::run(40, |rng| {
        let (frame, aside) = (property::matrix(rng), between(rng, -0.2, 0.2));
        let at = frame.inverse() * DVec2::new(3.0, aside);
        let level = one_room(&format!("ball = [{{ at = {:?} }}]", at.to_array()));
        let mut game = play(&format!("player.frame = {}\n{level}", toml_matrix(frame)));
        while ball(&game, 0).at == at {
            go(&mut game, [2e-3, 0.0]);
        }
        let rim = circle(ball(&game, 0).at - game.pose().at, 0.35, 20_000).map(|p| frame * p);
        let contact = rim.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        assert!((contact.length() - 0.25).abs() < 1e-4, "{contact}");
        assert!((frame * (ball(&game, 0).at - at)).angle_to(contact).abs() < 0.02);
    });
}

#[test]
fn a_ball_slides_by_the_normals_of_its_own_view() {
    // In the room's own terms the push meets the wall at 45°. In the sheared view it is square on.
    let wall = "shape = [{ points = [[2, -9], [2, 9], [3, 0]], solid = true }]";
    let mut game = play(&two_rooms("ball = [{ at = [-2, 0] }]", wall, 1.0, "shear = 1"));
    go(&mut game, [12.0, 0.0]);
    assert_at(ball(&game, 0), 1, [1.65, 1.65], 1e-5);
    assert_at(game.pose(), 1, [1.05, 1.05], 1e-5);
}

#[test]
fn a_ring_of_bodies_round_a_cylinder_does_not_push_itself() {
    let mut game = play(
        "link = [{ from = 'p.left', shift = [1.3, 0] }]
         [[room]]
         name = 'a'
         ball = [{ at = [0.65, 0] }]
         portal = [{ name = 'p', points = [[1, -9], [1, 9]] }]",
    );
    assert_eq!(game.step(DVec2::X * 13.0).unwrap().crossings, 10);
    assert_at(ball(&game, 0), 0, [0.6, 0.0], 1e-5);
}

#[test]
fn between_steps_a_pushed_ball_is_drawn_on_its_way() {
    let mut game = play(&two_rooms("ball = [{ at = [-2, 0] }]", "", 2.0, "mirror = true"));
    go(&mut game, [3.0, 0.0]);
    go(&mut game, [0.8, 0.0]);
    for (share, room, x) in [(0.0, 0, -0.4), (0.25, 0, -0.2), (0.75, 1, 0.4), (1.0, 1, 0.8)] {
        let scene = game.scene_at(share);
        assert_at(Marks::default().of(&scene)[0].pose, room, [x, 0.0], 1e-5);
        assert_at(scene.eye, 0, [0.8 * share - 1.0, 0.0], 1e-5);
    }
    assert_eq!(Marks::default().of(&game.scene())[0].pose, ball(&game, 0));
}
