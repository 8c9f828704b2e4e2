//! Moves a body through the rules, stride by stride, and pushes the balls that are in its way.
//!
//! A push is made in short slices of time. In each, the ball first moves as far as the pusher would
//! go into it, and slides as it must. The pusher then follows, with the ball as a plain obstacle.

use glam::DVec2;

use super::{
    PLAYER,
    contact::{Contact, Touch},
    state::State,
};
use crate::{
    space::{
        Moved,
        motion::{Feelers, Move, Stride},
    },
    world::{Pause, World},
};

/// The longest row of balls that moves. One more is as good as a wall.
pub(super) const LONGEST_ROW: usize = 64;
/// A push that is off centre by less than this angle is straight. Rounding would soon grow, as the
/// ball is balanced on the pusher.
const STRAIGHT: f64 = 1e-9;
/// A ball that goes less than this share of a push has not yielded.
const YIELDED: f64 = 1e-6;

/// The memory of one moving body. The ball that it pushes has the next.
#[derive(Default)]
pub(super) struct Senses {
    pub feelers: Feelers,
    contacts: Vec<Contact>,
}

/// The last push that a ball was given.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shove {
    pusher: usize,
    /// The pusher's slice, and the player's.
    slice: u64,
    round: u64,
}

#[derive(Default)]
struct Slice {
    number: u64,
    time_left: f64,
    /// Whether a ball has given way in it.
    has_yielded: bool,
}

impl State {
    /// Makes a move, with `work` of the budget already spent. Gives how it ended and the work by then.
    pub fn advance(
        &mut self,
        world: &World,
        body: usize,
        by: DVec2,
        work: usize,
        senses: &mut [Senses],
    ) -> (Moved, usize) {
        let (Senses { feelers, contacts }, deeper) =
            senses.split_first_mut().expect("a push needs senses");
        let radius = self.bodies[body].radius;
        let mut walk = Move::new(world, feelers, self.bodies[body].pose, radius, by);
        walk.spend(work);
        self.bodies[body].is_moving = true;
        let mut slice = Slice::default();
        // The player looks once more at the end, for a pick-up that the last stride has reached.
        while body == PLAYER || !walk.is_over() {
            walk.look(&self.doors);
            self.find_contacts(body, &mut walk, contacts);
            let has_taken = body == PLAYER && self.touch_pickups(contacts);
            if walk.is_over() {
                break;
            } else if has_taken {
                continue;
            }
            match self.plan(body, &mut walk, contacts, &slice, !deeper.is_empty()) {
                Plan::Push { ball, contact, velocity } => {
                    if slice.time_left <= 0.0 {
                        slice = self.begin_slice(body, walk.creep().min(walk.time_left()));
                    }
                    let by = self.shove(body, ball, &contacts[contact], velocity, &slice);
                    let (moved, work) = self.advance(world, ball, by, walk.work, deeper);
                    slice.has_yielded |= moved.by.length() > YIELDED * by.length();
                    walk.spend(work - walk.work + 1);
                }
                Plan::Go(mut stride) => {
                    for contact in &*contacts {
                        stride.time = contact.allows(stride, radius, walk.creep());
                    }
                    if slice.time_left > 0.0 {
                        stride.time = stride.time.min(slice.time_left);
                    }
                    let before = walk.time_left();
                    let is_whole = self.take(body, &mut walk, stride);
                    slice.time_left -=
                        if is_whole { stride.time } else { before - walk.time_left() };
                }
                Plan::Wedged if slice.has_yielded && slice.time_left > 0.0 => {
                    walk.wait(std::mem::take(&mut slice.time_left));
                }
                Plan::Wedged => break,
            }
        }
        self.bodies[body].is_moving = false;
        (walk.moved, walk.work)
    }

    /// Slides along each body that cannot be pushed now, until one can or the way is free.
    fn plan(
        &self,
        body: usize,
        walk: &mut Move<'_>,
        contacts: &mut [Contact],
        slice: &Slice,
        may_push: bool,
    ) -> Plan {
        while let Some(stride @ Stride { velocity, .. }) = walk.plan() {
            let mut numbered = contacts.iter().enumerate();
            let Some((contact, ball)) =
                numbered.find_map(|(i, c)| Some((i, c.pressed_by(velocity)?)))
            else {
                return Plan::Go(stride);
            };
            let (other, last) = (&self.bodies[ball], self.bodies[ball].last_shove);
            let is_pushed = slice.time_left > 0.0 && last.slice == slice.number;
            // With one pusher to a ball in each round, a heap takes no more work than a row.
            let is_claimed = body != PLAYER && last.round == self.round && last.pusher != body;
            if may_push && !(other.is_moving || is_pushed || is_claimed) {
                return Plan::Push { ball, contact, velocity };
            }
            contacts[contact].touch = Touch::Braced;
            walk.brace(contacts[contact].normal);
        }
        Plan::Wedged
    }

    fn begin_slice(&mut self, body: usize, time: f64) -> Slice {
        self.slices += 1;
        if body == PLAYER {
            self.round = self.slices;
        }
        Slice { number: self.slices, time_left: time, has_yielded: false }
    }

    /// Notes a push, and gives it as a move in the ball's own view.
    fn shove(
        &mut self,
        pusher: usize,
        ball: usize,
        contact: &Contact,
        velocity: DVec2,
        slice: &Slice,
    ) -> DVec2 {
        let Contact { normal, ellipse, .. } = *contact;
        let is_straight = normal.perp_dot(velocity).abs() < STRAIGHT * velocity.length();
        let push = if is_straight { velocity } else { normal * normal.dot(velocity) };
        let pushed = &mut self.bodies[ball];
        pushed.last_shove = Shove { pusher, slice: slice.number, round: self.round };
        ellipse.matrix2.inverse() * push * slice.time_left * pushed.radius
    }

    /// Takes a stride, up to the first link or edge of an area. Gives whether that was all of it.
    fn take(&mut self, body: usize, walk: &mut Move<'_>, stride: Stride) -> bool {
        let (time, searched) = self.time_to_an_edge(self.bodies[body].pose, stride, walk.creep());
        let (before, legs) = (walk.moved, &mut self.bodies[body].legs);
        let was_still = legs.is_empty();
        let share = walk
            .take(Stride { time, ..stride }, &self.doors, Pause::AtEachLink, |leg| legs.push(leg));
        if body == PLAYER {
            self.let_notice_fade(walk.moved.by.distance(before.by));
        } else if was_still && !legs.is_empty() {
            self.rolled.push(body);
        }
        let settled = self.put(body, walk.moved.pose);
        walk.spend(searched + settled);
        share == 1.0 && time == stride.time
    }
}

enum Plan {
    Go(Stride),
    /// `contact` is a place in the list, and `velocity` is what the pusher would have without it.
    Push {
        ball: usize,
        contact: usize,
        velocity: DVec2,
    },
    Wedged,
}
