//! Takes all actors through a tick, from one collision to the next in the order of time.
//!
//! Between those each goes straight, so a bounce is exact at any speed. Each actor waits for one
//! thing only, the soonest that it foresees, and is brought up to date only when that is due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DAffine2, DMat2, DVec2};

use super::contact::reaches;
use super::impact::{self, Approach};
use super::neighbours::{Neighbour, Neighbours};
use super::touches::{Meeting, Touches};
use crate::assets::limits;
use crate::game::actor::FASTEST;
use crate::game::bodies::Bodies;
use crate::game::body::{BodyId, BodyKind, TICK};
use crate::geometry::ellipse;
use crate::space::Space;
use crate::space::motion::{Move, Scratch};
use crate::world::{Purpose, Ray, Stop};

/// The work of a tick, counted in wedges: for one actor, and for all.
const ACTOR_WORK: usize = 300_000;
const TICK_WORK: usize = 10_000_000;
/// As shares of the smaller radius: a gap that is a touch, and one over which a touch lasts.
const SKIN: f64 = 1e-7;
const LINGER: f64 = 0.1;
/// In a crowd, collisions that lose speed would follow each other for ever. So from its third in a
/// tick an actor has some bounce, and after so many it waits for the next tick, as does what meets it.
const LEAST_BOUNCE: f64 = 0.25;
const MOST_IMPACTS: [f64; 2] = [8.0, 48.0];
/// Drag stops an actor that is slower than this many radii a second.
const SLOWEST: f64 = 0.04;
/// In place of a neighbour: the actor must look round again.
const LOOK: u32 = u32::MAX;

/// An actor's way through the tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Course {
    /// The time into the tick for which its pose holds, and its velocity from then on.
    time: f64,
    velocity: DVec2,
    /// Its body's, kept here too so that its neighbours read nothing else.
    drift: DVec2,
    /// Counts the changes to that, and to its neighbours.
    version: u32,
    /// The version of the neighbour that it waits to meet.
    awaited: u32,
    impacts: u32,
    is_stalled: bool,
    work: usize,
    /// No wall is met within `ahead` along `heading`, nor within `clear` in any direction.
    heading: DVec2,
    ahead: f64,
    clear: f64,
    /// Of its footprints, when those were known.
    stamp: u64,
}

/// The bits of a time, a place among an actor's neighbours, the actor and its version.
type Due = Reverse<(u64, u32, BodyId, u32)>;

/// The memory that is kept from tick to tick.
#[derive(Default)]
pub(in crate::game) struct Flight {
    /// By body.
    courses: Vec<Course>,
    neighbours: Neighbours,
    queue: BinaryHeap<Due>,
    scratch: Scratch,
    work_left: usize,
    is_cut_short: bool,
}

/// The parts of a game, for the length of one tick.
struct Tick<'a> {
    space: Space<'a>,
    bodies: &'a mut Bodies,
    touches: &'a mut Touches,
    flight: &'a mut Flight,
}

impl Flight {
    /// For when a door or a portal has changed.
    pub fn forget_walls(&mut self) {
        self.courses.iter_mut().for_each(|course| (course.ahead, course.clear) = (0.0, 0.0));
    }

    /// Gives whether an actor was held back by the limit on work.
    pub fn tick(&mut self, space: Space<'_>, bodies: &mut Bodies, touches: &mut Touches) -> bool {
        (self.work_left, self.is_cut_short) = (TICK_WORK, false);
        self.courses.resize(bodies.ids().len(), Course::default());
        for id in bodies.actor_places() {
            let (body, old) = (&bodies[id], self.courses[id.0]);
            let known = if old.stamp == bodies.stamp(id) { old } else { Course::default() };
            let velocity = if body.kind == BodyKind::Actor { body.velocity } else { DVec2::ZERO };
            // Now, memory is read in order, which in a crowd is much quicker than later on.
            let is_leaving = (body.drift + velocity * TICK).length() > body.margin;
            if is_leaving && body.kind == BodyKind::Actor && self.work_left > 0 {
                self.work_left =
                    self.work_left.saturating_sub(bodies.put(space.world, id, body.pose));
            }
            let (Course { heading, ahead, clear, .. }, drift) = (known, bodies[id].drift);
            let stamp = bodies.stamp(id);
            self.courses[id.0] =
                Course { drift, velocity, heading, ahead, clear, stamp, ..Course::default() };
        }
        self.neighbours.update(bodies, &mut self.work_left);
        Tick { space, bodies, touches, flight: self }.run();
        self.is_cut_short
    }
}

impl Tick<'_> {
    fn run(&mut self) {
        for id in self.bodies.actor_places() {
            self.flight.neighbours.tidy(self.bodies, id);
            self.foresee(id, 0.0);
        }
        self.touches.part_the_rest();
        // Once the work has run out, all stand where they are.
        let mut end = if self.flight.work_left == 0 { 0.0 } else { TICK };
        while let Some(Reverse((time, place, id, version))) = self.flight.queue.pop() {
            let time = f64::from_bits(time);
            if self.flight.work_left == 0 {
                end = end.min(time);
                self.flight.queue.clear();
                break;
            }
            if version == self.course(id).version {
                match place {
                    LOOK => self.look_round(id, time),
                    _ => self.meet(id, place as usize, time),
                }
                self.foresee(id, time);
            }
        }
        self.flight.is_cut_short |= end < TICK;
        for id in self.bodies.actor_places() {
            self.advance(id, end);
            let body = &mut self.bodies[id];
            let velocity = body.velocity;
            body.face(velocity * TICK);
            body.velocity = dragged(velocity, body.drag, body.radius);
        }
    }

    fn course(&mut self, id: BodyId) -> &mut Course {
        &mut self.flight.courses[id.0]
    }

    fn set_velocity(&mut self, id: BodyId, velocity: DVec2) {
        self.bodies[id].velocity = velocity.clamp_length_max(FASTEST);
        let (velocity, course) = (self.bodies[id].velocity, self.course(id));
        course.velocity = if course.is_stalled { DVec2::ZERO } else { velocity };
        course.version += 1;
    }

    fn stall(&mut self, id: BodyId) {
        self.course(id).is_stalled = true;
        self.set_velocity(id, self.bodies[id].velocity);
    }

    fn spend(&mut self, id: BodyId, work: usize) {
        self.course(id).work += work;
        self.flight.work_left = self.flight.work_left.saturating_sub(work);
    }

    /// Queues the first thing that an actor will come to.
    fn foresee(&mut self, id: BodyId, now: f64) {
        if self.course(id).work > ACTOR_WORK && !self.course(id).is_stalled {
            self.advance(id, now);
            self.flight.is_cut_short = true;
            self.stall(id);
        }
        let (mut soonest, mut place) = (self.time_to_look(id).max(now), LOOK);
        let count = self.flight.neighbours.of(id).len();
        for number in 0..count {
            let neighbour = self.flight.neighbours.of(id)[number];
            if neighbour.stamp == self.bodies.stamp(neighbour.body) && !neighbour.is_ruled_out {
                let time = now + self.time_to_meet(id, &neighbour, now);
                if time < soonest || time == soonest && place == LOOK {
                    (soonest, place) = (time, number as u32);
                    self.course(id).awaited = self.course(neighbour.body).version;
                }
            }
        }
        self.spend(id, 1 + count / 2);
        // A touch at the very end is told with this tick.
        if soonest < TICK || soonest == TICK && place != LOOK {
            let version = self.course(id).version;
            self.flight.queue.push(Reverse((soonest.to_bits(), place, id, version)));
        }
    }

    /// When it leaves its margin, or what it knows to be free of walls.
    fn time_to_look(&self, id: BodyId) -> f64 {
        let (body, course) = (&self.bodies[id], &self.flight.courses[id.0]);
        let (way, speed) = course.velocity.normalize_and_length();
        if speed == 0.0 {
            return f64::INFINITY;
        }
        let (along, aside) = (body.drift.dot(way), body.drift.perp_dot(way));
        let within = (body.margin * body.margin - aside * aside).max(0.0).sqrt() - along;
        course.time + within.min(self.free(course, way)) / speed
    }

    fn free(&self, course: &Course, way: DVec2) -> f64 {
        match way.abs_diff_eq(course.heading, 1e-13) {
            _ if !self.space.world.has_obstacles() => f64::INFINITY,
            true => course.ahead.max(course.clear),
            false => course.clear,
        }
    }

    fn approach(&self, id: BodyId, neighbour: &Neighbour, now: f64) -> Approach {
        let [(own, velocity), (other, beyond)] = [id, neighbour.body].map(|id| {
            let Course { time, velocity, drift, .. } = self.flight.courses[id.0];
            (drift + velocity * (now - time), velocity)
        });
        let Neighbour { map, round, body, .. } = *neighbour;
        // Any map that keeps circles round will do for one that is.
        let matrix2 = match round > 0.0 {
            true => DMat2::IDENTITY * round,
            false => map.matrix2 * self.bodies[body].radius,
        };
        let ellipse = DAffine2 { matrix2, translation: map.transform_point2(other) - own };
        Approach { ellipse, round, velocity: map.matrix2 * beyond - velocity }
    }

    /// Whether two solid bodies come together by more than rounding.
    fn are_closing(&self, ids: [BodyId; 2], approach: &Approach, normal: DVec2) -> bool {
        let own = self.flight.courses[ids[0].0].velocity;
        let least = 1e-9 * (own.abs() + approach.velocity.abs()).element_sum();
        normal.dot(approach.velocity) > least
            && ids.iter().all(|&id| self.bodies.placing(id).is_solid)
    }

    fn time_to_meet(&mut self, id: BodyId, neighbour: &Neighbour, now: f64) -> f64 {
        let (ids, approach) = ([id, neighbour.body], self.approach(id, neighbour, now));
        let (radius, (distance, normal)) = (self.bodies[id].radius, approach.distance());
        let size = if approach.round > 0.0 { radius.min(approach.round) } else { radius };
        let gap = distance - radius;
        let is_told = gap <= LINGER * size && self.touches.lasts(self.bodies, ids);
        if is_told && !self.are_closing(ids, &approach, normal) {
            f64::INFINITY
        } else if gap <= SKIN * size {
            0.0
        } else {
            approach.time_to_touch(radius, SKIN * size, TICK - now)
        }
    }

    fn meet(&mut self, id: BodyId, place: usize, now: f64) {
        let neighbour = self.flight.neighbours.of(id)[place];
        let ids @ [_, other] = [id, neighbour.body];
        if self.course(id).awaited != self.course(other).version {
            return;
        }
        let versions = ids.map(|id| self.course(id).version);
        ids.into_iter().for_each(|id| self.advance(id, now));
        let approach = self.approach(id, &neighbour, now);
        let mut work = 4;
        let is_real = self.touches.lasts(self.bodies, ids) || {
            let (from, body) = (self.bodies[id].pose, &self.bodies[other]);
            let seen =
                DAffine2 { matrix2: neighbour.map.matrix2 * body.radius, ..approach.ellipse };
            let on_disc = ellipse::nearest(&seen, DVec2::ZERO).on_disc;
            reaches(self.space, from, body, &seen, on_disc, &mut work)
        };
        self.spend(id, work);
        if is_real {
            self.touches.note(self.bodies, ids);
            let normal = approach.distance().1;
            if self.are_closing(ids, &approach, normal) {
                self.collide(ids, &neighbour, normal);
            }
        } else {
            self.flight.neighbours.of(id)[place].is_ruled_out = true;
        }
        if self.course(other).version != versions[1] {
            self.foresee(other, now);
        }
    }

    fn collide(&mut self, ids: [BodyId; 2], neighbour: &Neighbour, normal: DVec2) {
        let (bodies, courses) =
            (ids.map(|id| &self.bodies[id]), ids.map(|id| self.flight.courses[id.0]));
        let (map, is_actor) = (neighbour.map.matrix2, bodies.map(|it| it.kind == BodyKind::Actor));
        // One that is stalled keeps its velocity, so that no momentum is lost.
        let before =
            [0, 1].map(|side| if is_actor[side] { bodies[side].velocity } else { DVec2::ZERO });
        let shares = [0, 1].map(|side| match is_actor[side] && bodies[side].yields() {
            true => bodies[side].mass.max(1e-12).recip(),
            false => 0.0,
        });
        let bounce = bodies[0].bounce.max(bodies[1].bounce);
        let after = if shares == [0.0; 2] {
            // Neither gives way, so each is a wall to the other.
            let normals = [normal, -(map.transpose() * normal).normalize_or_zero()];
            [0, 1].map(|side| impact::rebound(before[side], &[normals[side]], bounce, drop))
        } else {
            let is_crowded = !shares.contains(&0.0) && courses.iter().any(|it| it.impacts >= 2);
            let bounce = if is_crowded { bounce.max(LEAST_BOUNCE) } else { bounce };
            let closing = normal.dot(map * before[1] - before[0]).max(0.0);
            let changes = impact::impulses(normal, closing, map, shares, bounce);
            [0, 1].map(|side| before[side] + changes[side])
        };
        let most = MOST_IMPACTS[0] + (MOST_IMPACTS[1] - MOST_IMPACTS[0]) * bounce;
        for side in [0, 1].into_iter().filter(|&side| is_actor[side]) {
            let is_moved = after[side] != before[side];
            let course = self.course(ids[side]);
            course.impacts += u32::from(is_moved);
            course.is_stalled |= courses[1 - side].is_stalled || f64::from(course.impacts) >= most;
            self.set_velocity(ids[side], after[side]);
        }
    }

    /// Makes new footprints or bounces off walls, whichever is due.
    fn look_round(&mut self, id: BodyId, now: f64) {
        self.advance(id, now);
        let (world, body) = (self.space.world, &self.bodies[id]);
        let (margin, is_at_margin) = (body.margin, body.drift.length() >= 0.99 * body.margin);
        if is_at_margin {
            let work = self.bodies.put(world, id, body.pose);
            let work = work + self.flight.neighbours.renew(self.bodies, id);
            self.spend(id, work);
            let (stamp, course) = (self.bodies.stamp(id), self.course(id));
            (course.stamp, course.drift, course.version) = (stamp, DVec2::ZERO, course.version + 1);
        }
        let course = *self.course(id);
        let free = self.free(&course, course.velocity.normalize_or_zero());
        if course.velocity != DVec2::ZERO && (!is_at_margin || free < 0.01 * margin) {
            self.meet_walls(id);
        }
    }

    fn meet_walls(&mut self, id: BodyId) {
        let (body, Space { world, doors }) = (&self.bodies[id], self.space);
        let mut motion =
            Move::scouting(world, &mut self.flight.scratch, body.pose, body.radius, body.margin);
        motion.scan(doors);
        let on_hit = |normal| self.touches.begun.push((id, Meeting::Wall(normal)));
        let after = impact::rebound(body.velocity, motion.normals(), body.bounce, on_hit);
        let (heading, is_turned) = (after.normalize_or_zero(), after != body.velocity);
        let (ahead, clear, work) = (motion.free_along(heading), motion.clearance(), motion.work);
        let course = self.course(id);
        (course.heading, course.ahead, course.clear) = (heading, ahead, clear);
        self.spend(id, work + 8);
        if is_turned {
            self.set_velocity(id, after);
        }
    }

    /// Carries an actor on to a time. Only a ray moves its centre, so that never passes a wall.
    fn advance(&mut self, id: BodyId, now: f64) {
        let course = &mut self.flight.courses[id.0];
        let by = course.velocity * (now - std::mem::replace(&mut course.time, now));
        if by == DVec2::ZERO {
            return;
        }
        let (Space { world, doors }, body) = (self.space, &mut self.bodies[id]);
        let (was_still, (way, length)) = (body.legs.is_empty(), by.normalize_and_length());
        let ray = Ray::new(body.pose, by, Purpose::Motion, doors, limits::CROSSINGS_IN_A_MOVE);
        let trip = world.follow(ray, |leg| body.legs.push(leg));
        (body.actor.pose, body.drift) = (trip.pose, body.drift + by * trip.share);
        course.drift = body.drift;
        let is_on_course = way.abs_diff_eq(course.heading, 1e-13);
        course.ahead = if is_on_course { course.ahead - length } else { 0.0 };
        course.clear = (course.clear - length).max(0.0);
        let (velocity, bounce) = (body.velocity, body.bounce);
        self.bodies.moved.extend(was_still.then_some(id));
        self.spend(id, trip.steps / 8 + trip.crossings as usize);
        // It has met the scale limit, or a wall too near for sight to be sure of.
        if trip.stop != Stop::Arrived {
            self.touches.begun.push((id, Meeting::Wall(trip.normal)));
            self.set_velocity(id, impact::rebound(velocity, &[trip.normal], bounce, drop));
        }
    }
}

/// A velocity after a tick's drag.
pub(in crate::game) fn dragged(velocity: DVec2, drag: f64, radius: f64) -> DVec2 {
    if drag == 0.0 {
        return velocity;
    }
    let slower = velocity * pxfm::f_exp(-drag * TICK);
    if slower.length() < SLOWEST * radius { DVec2::ZERO } else { slower }
}
