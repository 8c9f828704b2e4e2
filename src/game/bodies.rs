//! All the bodies of a game, and where they lie room by room.

use std::ops::{Index, IndexMut};

use glam::{DAffine2, DMat2, DVec2};

use super::body::{Body, BodyId, BodyKind};
use crate::geometry::Bounds;
use crate::space::sight::{Query, Sight};
use crate::world::{Pose, Purpose, World};

/// The wedges that unfolding one body may take, and that all of a level's may. The nearest are kept.
const BODY_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;

/// A whole body as it would lie in one room, though walls and portals may cut some of it off. One
/// that straddles a portal has a footprint on each side.
pub(super) struct Footprint {
    pub body: BodyId,
    /// From the unit disc.
    pub to_room: DAffine2,
    pub bounds: Bounds,
}

pub(crate) struct Bodies {
    /// The player, the balls and the pick-ups, each in the order of the level.
    all: Vec<Body>,
    balls: usize,
    /// Those with a path in this step.
    pub(super) moved: Vec<BodyId>,
    /// By room, in no useful order.
    pub(super) footprints: Vec<Vec<Footprint>>,
    /// By body: the rooms in which it has footprints.
    homes: Vec<Vec<usize>>,
    sight: Sight,
}

impl Bodies {
    /// None has a footprint until it is put somewhere.
    pub(super) fn new(world: &World, start: Pose) -> Self {
        let player = Body::new(BodyKind::Player, start, world.player.radius, world.player.color);
        let (mut all, mut pickups) = (vec![player], Vec::new());
        for (room, objects) in world.objects.iter().enumerate() {
            let body = |kind, at, radius, color| {
                Body::new(kind, world.place(room, at, DMat2::IDENTITY), radius, color)
            };
            all.extend(
                objects.balls.iter().map(|it| body(BodyKind::Ball, it.at, it.radius, it.color)),
            );
            let own = objects.pickups.iter();
            pickups.extend(own.map(|it| body(BodyKind::Pickup, it.at, it.radius, it.color)));
        }
        let (balls, homes) = (all.len() - 1, vec![Vec::new(); all.len() + pickups.len()]);
        all.append(&mut pickups);
        let footprints = world.rooms.iter().map(|_| Vec::new()).collect();
        Self { all, balls, moved: Vec::new(), footprints, homes, sight: Sight::default() }
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = BodyId> + use<> {
        (0..self.all.len()).map(BodyId)
    }

    pub(super) fn of_kind(&self, kind: BodyKind) -> impl Iterator<Item = BodyId> {
        self.ids().filter(move |&id| self[id].kind == kind)
    }

    pub fn balls(&self) -> &[Body] {
        &self.all[1..=self.balls]
    }

    pub(super) fn forget_paths(&mut self) {
        for id in self.moved.drain(..).chain([BodyId::PLAYER]) {
            self.all[id.0].legs.clear();
        }
    }

    /// Takes every body out of the world.
    pub(super) fn lift_all(&mut self) {
        self.footprints.iter_mut().for_each(Vec::clear);
        self.homes.iter_mut().for_each(Vec::clear);
    }

    /// Takes a body out of the world, so that nothing touches it. Gives the work, counted in wedges.
    pub(super) fn lift(&mut self, body: BodyId) -> usize {
        let lift = |room: usize| {
            let work = self.footprints[room].len() / 16;
            self.footprints[room].retain(|footprint| footprint.body != body);
            work
        };
        self.homes[body.0].drain(..).map(lift).sum()
    }

    /// Gives the work.
    pub(super) fn put(&mut self, world: &World, body: BodyId, pose: Pose) -> usize {
        self[body].pose = pose;
        let (lifted, radius) = (self.lift(body), self[body].radius);
        let budget = (LEVEL_BUDGET / self.all.len()).clamp(16, BODY_BUDGET);
        // With all open, a footprint holds whatever the doors do.
        let (range, doors) = (DVec2::splat(radius * 1.125), &world.all_open);
        self.sight
            .unfold(world, Query { eye: pose, range, purpose: Purpose::Motion, doors, budget });
        let homes = &mut self.homes[body.0];
        for view in &self.sight.views {
            let (matrix, centre) = (view.frame.inverse() * radius, view.to_room(DVec2::ZERO));
            let to_room = DAffine2::from_mat2_translation(matrix, centre);
            let bounds = Bounds { min: DVec2::NEG_ONE, max: DVec2::ONE }.mapped(&to_room);
            self.footprints[view.room].push(Footprint { body, to_room, bounds });
            homes.push(view.room);
        }
        homes.sort_unstable();
        homes.dedup();
        lifted + self.sight.wedges.len()
    }
}

impl Index<BodyId> for Bodies {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.all[id.0]
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut Body {
        &mut self.all[id.0]
    }
}
