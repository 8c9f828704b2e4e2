//! Held keys, with and without the help that the window gives in pushing.

use std::f64::consts::FRAC_PI_4;

use super::*;
use crate::game::Steering;

/// Of the usual speed.
const STRIDE: f64 = 4.0 / 60.0;

/// A player at the keys.
struct Walker {
    game: Game,
    steering: Option<Steering>,
    stride: f64,
}

impl Walker {
    fn helped(level: &str) -> Self {
        Self { game: play(level), steering: Some(Steering::default()), stride: STRIDE }
    }

    fn alone(level: &str) -> Self {
        Self { steering: None, ..Self::helped(level) }
    }

    /// Holds the keys for as long as a free walk of `length` takes. Gives the moves.
    fn hold(&mut self, wish: impl Into<DVec2>, length: f64) -> Vec<DVec2> {
        let wished = wish.into().normalize() * self.stride;
        let ticks = (0..(length / self.stride).round() as u32).map(|_| {
            let by = self.steering.as_mut().map_or(wished, |it| it.steer(&self.game, wished));
            assert!((by.length() - self.stride).abs() < 1e-12 && by.dot(wished) > 0.0, "{by}");
            self.game.tick(by).unwrap();
            by
        });
        ticks.collect()
    }

    fn ball(&self) -> DVec2 {
        ball(&self.game, 0).at
    }
}

fn directions() -> impl Iterator<Item = DVec2> {
    (0..8).map(|eighths| DVec2::from_angle(f64::from(eighths) * FRAC_PI_4))
}

/// Two units on from the start, and to the left of the way. The two radii add up to 0.6.
fn ball_ahead(wish: DVec2, left: f64) -> (DVec2, String) {
    let at = wish * 2.0 + wish.perp() * left;
    (at, one_room(&format!("ball = [{{ at = {at} }}]")))
}

#[test]
fn a_ball_goes_the_way_of_the_keys_at_any_pace_where_alone_it_is_soon_lost() {
    for (wish, left) in directions().flat_map(|it| [-0.33, -0.1, 0.01, 0.2].map(|left| (it, left)))
    {
        let (at, level) = ball_ahead(wish, left);
        for stride in [STRIDE / 4.0, STRIDE, STRIDE * 2.0, 0.5] {
            let mut walker = Walker { stride, ..Walker::helped(&level) };
            walker.hold(wish, 12.0);
            let gone = walker.ball() - at;
            assert!(gone.dot(wish) > 10.3 && gone.perp_dot(wish).abs() < 0.01, "{left}: {gone}");
        }
        let mut walker = Walker::alone(&level);
        walker.hold(wish, 12.0);
        assert!((walker.ball() - at).dot(wish) < 2.5);
    }
}

#[test]
fn a_ball_follows_the_keys_round_all_eight_directions() {
    let mut walker = Walker::helped(&ball_ahead(DVec2::X, 0.1).1);
    for wish in directions() {
        let from = walker.ball();
        walker.hold(wish, 3.0);
        let gone = walker.ball() - from;
        assert!(gone.dot(wish) > 1.5 && gone.perp_dot(wish).abs() < 0.2, "{wish}: {gone}");
        // A pause does not let go of it.
        walker.steering.as_mut().unwrap().steer(&walker.game, DVec2::ZERO);
    }
}

#[track_caller]
fn assert_is_not_helped(level: &str, keys: &[([f64; 2], f64)]) {
    let (mut helped, mut alone) = (Walker::helped(level), Walker::alone(level));
    for &(wish, length) in keys {
        assert!(helped.hold(wish, length) == alone.hold(wish, length), "{level}");
    }
}

#[test]
fn a_glance_a_straight_push_and_a_walk_round_a_ball_are_left_as_they_are() {
    for (wish, left) in directions().flat_map(|it| [-0.36, 0.0, 0.5, 0.7].map(|left| (it, left))) {
        assert_is_not_helped(&ball_ahead(wish, left).1, &[(wish.into(), 4.0)]);
    }
    let round = [([1.0, 0.0], 2.0), ([0.0, 1.0], 0.4), ([1.0, 0.0], 1.5), ([0.0, -1.0], 1.0)];
    assert_is_not_helped(&ball_ahead(DVec2::X, 0.0).1, &round);
}

#[test]
fn what_cannot_be_pushed_or_is_not_aimed_at_draws_nobody_in() {
    for items in [
        "actor = [{ at = [2, 0.1], mass = 0 }]",
        "actor = [{ at = [2, 0.1], solid = false }]",
        "actor = [{ at = [2, 0.1], script = 'chase' }]",
        "ball = [{ at = [2, 0.1] }]
         actor = [{ at = [2.48, 0.46], mass = 0 }, { at = [2.48, -0.26], mass = 0 }]",
        "ball = [{ at = [6, 2], radius = 5 }]",
        "pickup = [{ at = [2, 0.1] }]\nball = [{ at = [9, 9] }]",
        "ball = [{ at = [2, 0.1] }]\nwall = [{ points = [[2.35, -9], [2.35, 9]] }]",
        "ball = [{ at = [2, 0.1] }]\nwall = [{ points = [[1.6, -9], [1.6, 9]], kind = 'glass' }]",
    ] {
        assert_is_not_helped(&one_room(items), &[([1.0, 0.0], 4.0)]);
    }
    // Up to the moment before they meet. It may then be knocked onward, and so be pushed.
    let crossing = one_room("actor = [{ at = [2.4, -1], velocity = [0, 1.8] }]");
    assert_is_not_helped(&crossing, &[([1.0, 0.0], 1.85)]);
}

#[test]
fn a_ball_of_any_size_is_pushed_along_a_wall_by_keys_that_point_along_it_or_into_it() {
    for (radius, wish) in [0.1, 0.25, 0.6].into_iter().flat_map(|it| [(it, 0.0), (it, 1.0)]) {
        let ball = DVec2::new(2.0, -radius);
        let start = if wish == 0.0 { DVec2::new(0.0, -0.25) } else { ball - 1.5 };
        let mut walker = Walker::helped(&format!(
            "player.at = {start}\n{}\nwall = [{{ points = [[-9, 0], [99, 0]] }}]",
            one_room(&format!("ball = [{{ at = {ball}, radius = {radius:?} }}]"))
        ));
        walker.hold([1.0, wish], 12.0);
        let gone = walker.ball() - ball;
        // Sliding costs speed, and so does a ball too small to get right behind.
        assert!(gone.x > if wish == 0.0 { 8.0 } else { 6.0 }, "{radius} {wish}: {gone}");
        assert!(gone.y.abs() < 0.02, "{radius} {wish}: {gone}");
    }
}

#[test]
fn a_ball_keeps_its_course_through_any_link() {
    for (link, scale) in LINKS.into_iter().flat_map(|it| [(it, 0.5), (it, 1.0), (it, 3.0)]) {
        // The first is pushed through. The second is met beyond, and so has the link's shape.
        let beyond = format!("ball = [{{ at = [{:?}, 0] }}]", 3.0 * scale);
        for (in_a, in_b) in [("ball = [{ at = [-2, 0.2] }]", ""), ("", &*beyond)] {
            let mut walker = Walker::helped(&two_rooms(in_a, in_b, scale, link));
            let seen = |game: &Game| {
                let (eye, ball) = (game.pose(), ball(game, 0));
                game.travel + eye.frame * (ball.at - eye.at)
            };
            let mut line = 0.2;
            if in_a.is_empty() {
                walker.hold([1.0, 0.0], 4.2);
                line = seen(&walker.game).y;
                let aside = line - walker.game.travel.y + 0.05;
                walker.game.step(DVec2::Y * aside).unwrap();
            }
            walker.hold([1.0, 0.0], 16.0);
            let game = &walker.game;
            assert_eq!((game.pose().room, ball(game, 0).room), (1, 1));
            let at = seen(game);
            assert!(at.x > 15.5 && (at.y - line).abs() < 1e-3, "{link} {scale} {in_b}: {at}");
        }
    }
}

#[test]
fn an_actor_is_pushed_like_a_ball() {
    for (wish, keys) in
        directions().zip(["drag = 0", "drag = 3", "bounce = 0.8, drag = 2"].repeat(3))
    {
        let at = wish * 2.0 + wish.perp() * 0.2;
        let level = one_room(&format!("actor = [{{ name = 'crate', at = {at}, {keys} }}]"));
        let mut walker = Walker::helped(&level);
        walker.hold(wish, 12.0);
        let gone = actor(&walker.game, "crate").pose.at - at;
        assert!(gone.dot(wish) > 10.0 && gone.perp_dot(wish).abs() < 0.01, "{keys}: {gone}");
    }
}
