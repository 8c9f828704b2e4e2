//! Moves a body through the rules, stride by stride, and pushes the balls and actors in its way.
//!
//! A push is made in short slices of time. In each, the ball first moves as far as the pusher would
//! go into it, and slides as it must. The pusher then follows, with the ball as a plain obstacle.

use glam::DVec2;

use super::contact::{self, Contact, Touch};
use super::impact;
use super::touches::Touches;
use crate::game::actor::FASTEST;
use crate::game::bodies::Bodies;
use crate::game::body::{BodyId, BodyKind};
use crate::game::events::Events;
use crate::game::rules::Rules;
use crate::space::motion::{Move, Scratch, Stride};
use crate::space::{Moved, Space};
use crate::world::{Pause, World};

/// The longest row of balls that moves. One more is as good as a wall.
pub(in crate::game) const LONGEST_ROW: usize = 64;
/// A push that is off centre by less than this angle is straight. Rounding would soon grow, as the
/// ball is balanced on the pusher.
const STRAIGHT: f64 = 1e-9;
/// A ball that goes less than this share of a push has not yielded.
const YIELDED: f64 = 1e-6;

/// The memory of one moving body. The ball that it pushes has the next.
#[derive(Default)]
pub(in crate::game) struct Workspace {
    pub scratch: Scratch,
    pub(super) contacts: Vec<Contact>,
}

/// What pushing keeps from move to move.
#[derive(Default)]
pub(in crate::game) struct PushLog {
    /// How many slices there have been, and which was the player's last.
    slices: u64,
    round: u64,
    /// By body.
    pushes: Vec<Push>,
}

/// The last push that a body was given.
#[derive(Clone, Copy, Default)]
struct Push {
    pusher: BodyId,
    /// The pusher's slice, and the player's.
    slice: u64,
    round: u64,
    /// Whether the body's move is under way, so that what it pushes cannot push it.
    is_moving: bool,
}

/// The parts of a game, for the length of one step.
pub(in crate::game) struct Stepper<'a> {
    pub world: &'a World,
    pub bodies: &'a mut Bodies,
    pub rules: &'a mut Rules,
    pub events: &'a mut Events,
    pub log: &'a mut PushLog,
    pub touches: &'a mut Touches,
}

#[derive(Default)]
struct Slice {
    number: u64,
    time_left: f64,
    /// Whether a ball has given way in it.
    has_yielded: bool,
}

impl Stepper<'_> {
    /// `speed` is in units a second, and sends an actor on its way. It is 0 if no time passes.
    pub fn move_player(&mut self, by: DVec2, speed: f64, workspaces: &mut [Workspace]) -> Moved {
        self.log.pushes.resize(self.bodies.ids().len(), Push::default());
        self.advance(BodyId::PLAYER, (by, speed), 0, workspaces).0
    }

    /// Makes a move, with `work` of the budget already spent. Gives how it ended and the work by then.
    fn advance(
        &mut self,
        body: BodyId,
        (by, speed): (DVec2, f64),
        work: usize,
        workspaces: &mut [Workspace],
    ) -> (Moved, usize) {
        let (Workspace { scratch, contacts }, deeper) =
            workspaces.split_first_mut().expect("a push needs a workspace");
        let radius = self.bodies[body].radius;
        let mut walk = Move::new(self.world, scratch, self.bodies[body].pose, radius, by);
        walk.spend(work);
        self.log.pushes[body.0].is_moving = true;
        let mut slice = Slice::default();
        // The player scans once more at the end, for a pick-up that the last stride has reached.
        while body == BodyId::PLAYER || !walk.is_over() {
            let space = Space { world: self.world, doors: &self.rules.locks.open };
            walk.scan(space.doors);
            contact::find(space, self.bodies, body, &mut walk, contacts);
            let touched =
                contacts.iter().filter(|it| it.touch == Touch::Touching).map(|it| it.body);
            for other in touched.clone() {
                if [body, other].iter().any(|&it| self.bodies[it].kind == BodyKind::Actor) {
                    self.touches.brush(self.bodies, [body, other]);
                }
            }
            let has_taken =
                body == BodyId::PLAYER && self.rules.after_touch(touched, self.bodies, self.events);
            if walk.is_over() {
                break;
            } else if has_taken {
                continue;
            }
            match self.choose(body, &mut walk, contacts, &slice, !deeper.is_empty()) {
                Choice::Push { contact, velocity } => {
                    if slice.time_left <= 0.0 {
                        slice = self.begin_slice(body, walk.creep().min(walk.time_left()));
                    }
                    let by = self.push(body, &contacts[contact], velocity, &slice);
                    self.kick(&contacts[contact], velocity * speed);
                    let onward = (by, speed * by.length() / slice.time_left);
                    let (moved, work) =
                        self.advance(contacts[contact].body, onward, walk.work, deeper);
                    slice.has_yielded |= moved.by.length() > YIELDED * by.length();
                    walk.spend(work - walk.work + 1);
                }
                Choice::Go(mut stride) => {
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
                Choice::Wedged if slice.has_yielded && slice.time_left > 0.0 => {
                    walk.wait(std::mem::take(&mut slice.time_left));
                }
                Choice::Wedged => break,
            }
        }
        self.log.pushes[body.0].is_moving = false;
        (walk.moved, walk.work)
    }

    /// Slides along each body that cannot be pushed now, until one can or the way is free.
    fn choose(
        &self,
        body: BodyId,
        walk: &mut Move<'_>,
        contacts: &mut [Contact],
        slice: &Slice,
        may_push: bool,
    ) -> Choice {
        while let Some(stride @ Stride { velocity, .. }) = walk.plan() {
            let Some(contact) = contacts.iter().position(|it| it.is_pressed_by(velocity)) else {
                return Choice::Go(stride);
            };
            let last = self.log.pushes[contacts[contact].body.0];
            let is_pushed = slice.time_left > 0.0 && last.slice == slice.number;
            // With one pusher to a ball in each round, a heap takes no more work than a row.
            let is_claimed =
                body != BodyId::PLAYER && last.round == self.log.round && last.pusher != body;
            let yields = self.bodies[contacts[contact].body].yields();
            if may_push && yields && !(last.is_moving || is_pushed || is_claimed) {
                return Choice::Push { contact, velocity };
            }
            contacts[contact].touch = Touch::Braced;
            walk.brace(contacts[contact].normal);
        }
        Choice::Wedged
    }

    fn begin_slice(&mut self, body: BodyId, time: f64) -> Slice {
        self.log.slices += 1;
        if body == BodyId::PLAYER {
            self.log.round = self.log.slices;
        }
        Slice { number: self.log.slices, time_left: time, has_yielded: false }
    }

    /// Notes a push, and gives it as a move in the ball's own view.
    fn push(&mut self, pusher: BodyId, contact: &Contact, velocity: DVec2, slice: &Slice) -> DVec2 {
        let Contact { body, normal, ellipse, .. } = *contact;
        let is_straight = normal.perp_dot(velocity).abs() < STRAIGHT * velocity.length();
        let push = if is_straight { velocity } else { normal * normal.dot(velocity) };
        let last = &mut self.log.pushes[body.0];
        (last.pusher, last.slice, last.round) = (pusher, slice.number, self.log.round);
        ellipse.matrix2.inverse() * push * slice.time_left * self.bodies[body].radius
    }

    /// Changes an actor's velocity as a wall would that had the pusher's.
    fn kick(&mut self, &Contact { body, normal, ellipse, .. }: &Contact, velocity: DVec2) {
        let body = &mut self.bodies[body];
        let map = ellipse.matrix2 / body.radius;
        let closing = normal.dot(map * body.velocity - velocity);
        if body.kind == BodyKind::Actor && closing > 0.0 {
            let [_, change] = impact::impulses(normal, closing, map, [0.0, 1.0], body.bounce);
            body.velocity = (body.velocity + change).clamp_length_max(FASTEST);
        }
    }

    /// Takes a stride, up to the first link or edge of an area. Gives whether that was all of it.
    fn take(&mut self, body: BodyId, walk: &mut Move<'_>, stride: Stride) -> bool {
        let (time, searched) =
            self.rules.areas.time_to_an_edge(walk.moved.pose, stride, walk.creep());
        let (before, legs) = (walk.moved, &mut self.bodies[body].legs);
        let was_still = legs.is_empty();
        let share = walk.take(
            Stride { time, ..stride },
            &self.rules.locks.open,
            Pause::AtEachLink,
            |leg| legs.push(leg),
        );
        if body == BodyId::PLAYER {
            self.events.fade(walk.moved.by.distance(before.by) / self.world.style.view);
        } else if was_still && !legs.is_empty() {
            self.bodies.moved.push(body);
        }
        let placed = self.bodies.put(self.world, body, walk.moved.pose);
        walk.spend(searched + placed + self.rules.after_move(body, self.bodies, self.events));
        share == 1.0 && time == stride.time
    }
}

enum Choice {
    Go(Stride),
    /// `contact` is a place in the list, and `velocity` is what the pusher would have without it.
    Push {
        contact: usize,
        velocity: DVec2,
    },
    Wedged,
}
