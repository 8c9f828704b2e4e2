//! Bends the player's moves so that a ball in their way goes the way that they wish.
//!
//! A ball leaves along the normal of the contact, so the player is led to the one place from which
//! that is the wish. This only chooses moves: what a move then does is the same for everyone.

use glam::{DAffine2, DVec2};

use super::contact::{self, Contact};
use super::push::Workspace;
use crate::game::body::BodyId;
use crate::game::play::Game;
use crate::geometry::ellipse::{self, Nearest};
use crate::space::{Space, motion::Move};

/// How far ahead a ball is lined up with, in the player's radii, and how far to the side.
const LEAD: f64 = 2.0;
const WIDEST: f64 = 3.0;
/// A ball that would leave at more degrees than this to the wish is only brushed.
const CATCH: f64 = 35.0;
/// The same for one that is being pushed. It is enough for a turn to the next of eight directions.
const KEEP: f64 = 55.0;
/// A ball that walls would leave less than this share of its progress is left to slip aside.
const LEAST_PROGRESS: f64 = 0.3;
/// The player is in line within this share of their radius.
const IN_LINE: f64 = 1e-10;

#[derive(Default)]
pub(crate) struct Steering {
    /// The key of the body that the last move was bent for.
    pushed: Option<u64>,
    workspace: Workspace,
}

/// A body in the player's way, and the normal with which a straight walk would touch it.
struct Met {
    body: BodyId,
    /// From the unit disc into the player's view.
    ellipse: DAffine2,
    normal: DVec2,
}

impl Steering {
    /// Gives the player's next move in place of `by`. It is just as long, and never goes backward.
    pub fn steer(&mut self, game: &Game, by: DVec2) -> DVec2 {
        let (bodies, (wish, stride)) = (&game.bodies, by.normalize_and_length());
        if stride == 0.0 || bodies.balls().len() + bodies.actor_count() == 0 {
            return by;
        }
        let (radius, was_pushed) = (bodies[BodyId::PLAYER].radius, self.pushed.take());
        let Some(ball) = self.first_met(game, wish, LEAD * radius + stride) else { return by };
        let (body, key, map) = (&bodies[ball.body], bodies.key(ball.body), ball.ellipse.matrix2);
        let (on_disc, depth) = (map.transpose() * -wish).normalize_and_length();
        let behind = ball.ellipse.transform_point2(on_disc) - wish * radius;
        let (ahead, aside, widest) = (behind.dot(wish), wish.perp_dot(behind), WIDEST * radius);

        let is_within = |way: DVec2, degrees: f64| way.dot(wish) >= degrees.to_radians().cos();
        let is_meant = match was_pushed == Some(key) {
            true => is_within(-ball.normal, KEEP),
            false => is_within(-ball.normal, CATCH) && aside.abs() <= widest,
        };
        // One that goes its own way may be an enemy, which nobody wants to be led into.
        let is_led = !game.scripts.drive(ball.body)
            && is_within((map * body.velocity).normalize_or(wish), KEEP);
        if !(body.yields() && is_meant && is_led && self.can_go(game, &ball, wish)) {
            return by;
        }
        self.pushed = Some(key);

        let sidestep = wish.perp() * aside.clamp(-widest, widest);
        let aside = wish.perp_dot(self.try_move(game, BodyId::PLAYER, sidestep));
        if aside.abs() <= IN_LINE * radius {
            return by;
        }
        // Once they touch, an error grows e-fold in each length of the radius on which the player
        // goes round the ball. Heading for a point this far on undoes that too, within one stride.
        let orbit = radius + map.determinant().powi(2) / depth.powi(3);
        let least_ahead = -orbit * (-stride / orbit).exp_m1();
        let way = wish * least_ahead.max(ahead - stride) + wish.perp() * aside;
        way.try_normalize().map_or(by, |way| way * stride)
    }

    fn first_met(&mut self, game: &Game, wish: DVec2, lead: f64) -> Option<Met> {
        let (space, player) = (Space::from(game), &game.bodies[BodyId::PLAYER]);
        let near = self.near(game, BodyId::PLAYER, wish * lead);
        let met = near.iter().filter(|it| it.is_solid).filter_map(
            |&Contact { body, ellipse, .. }| {
                let skin = player.radius * 1e-6;
                let time = ellipse::time_to_touch(&ellipse, wish, player.radius, skin, lead);
                let Nearest { normal, on_disc, .. } =
                    (time < lead).then(|| ellipse::nearest(&ellipse, wish * time))?;
                let is_met = normal.dot(wish) < 0.0
                    && contact::reaches(
                        space,
                        player.pose,
                        &game.bodies[body],
                        &ellipse,
                        on_disc,
                        &mut 0,
                    );
                is_met.then_some((time, Met { body, ellipse, normal }))
            },
        );
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, met)| met)
    }

    /// Whether a short push along the wish would take a ball well on that way.
    fn can_go(&mut self, game: &Game, ball: &Met, wish: DVec2) -> bool {
        let (to_view, length) = (ball.ellipse.matrix2, game.bodies[ball.body].radius / 8.0);
        let (mut way, scale) = (to_view.inverse() * wish).normalize_and_length();
        for other in self.near(game, ball.body, way * length) {
            let is_fixed = other.body != BodyId::PLAYER && !game.bodies[other.body].yields();
            if is_fixed && other.is_pressed_by(way) {
                way = way.reject_from_normalized(other.normal);
            }
        }
        let gone = to_view * self.try_move(game, ball.body, way * length);
        gone.dot(wish) * scale >= LEAST_PROGRESS * length
    }

    /// The bodies that a move could bring one to.
    fn near(&mut self, game: &Game, body: BodyId, by: DVec2) -> &[Contact] {
        let (space, Workspace { scratch, contacts }) = (Space::from(game), &mut self.workspace);
        let (pose, radius) = (game.bodies[body].pose, game.bodies[body].radius);
        let mut walk = Move::new(space.world, scratch, pose, radius, by);
        walk.scan(space.doors);
        contact::find(space, &game.bodies, body, &mut walk, contacts);
        contacts
    }

    /// How far the walls would let a body go.
    fn try_move(&mut self, game: &Game, body: BodyId, by: DVec2) -> DVec2 {
        let (Space { world, doors }, body) = (Space::from(game), &game.bodies[body]);
        let walk = Move::new(world, &mut self.workspace.scratch, body.pose, body.radius, by);
        walk.finish(doors, |_| {}).by
    }
}
