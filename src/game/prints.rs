//! Where bodies and pick-ups lie, room by room. One that straddles a portal has a print on each side.

use glam::{DAffine2, DVec2};

use crate::{
    geometry::Bounds,
    space::sight::{Query, Sight},
    world::{Pose, Purpose, World},
};

/// The wedges that unfolding one disc may take, and that all of a level's may. The nearest are kept.
const DISC_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Body(usize),
    Pickup(usize),
}

/// A whole disc as it would lie in one room, though walls and portals may cut some of it off.
pub(super) struct Print {
    pub owner: Owner,
    /// From the unit disc.
    pub to_room: DAffine2,
    pub bounds: Bounds,
}

pub(super) struct Prints {
    /// By room, in no useful order.
    pub rooms: Vec<Vec<Print>>,
    /// By body: the rooms in which it has prints.
    homes: Vec<Vec<usize>>,
    /// All open, so that a print holds whatever the doors do.
    doors: Vec<bool>,
    budget: usize,
    sight: Sight,
}

impl Prints {
    pub fn new(world: &World, bodies: usize, pickups: usize) -> Self {
        Self {
            rooms: world.rooms.iter().map(|_| Vec::new()).collect(),
            homes: vec![Vec::new(); bodies],
            doors: world.all_doors_open(),
            budget: (LEVEL_BUDGET / (bodies + pickups)).clamp(16, DISC_BUDGET),
            sight: Sight::default(),
        }
    }

    pub fn clear(&mut self) {
        self.rooms.iter_mut().for_each(Vec::clear);
        self.homes.iter_mut().for_each(Vec::clear);
    }

    /// Puts a disc at a pose. A body's earlier prints go. Gives the work, counted in wedges.
    pub fn lay(&mut self, world: &World, owner: Owner, eye: Pose, radius: f64) -> usize {
        let (range, doors, budget) = (DVec2::splat(radius * 1.125), &self.doors, self.budget);
        self.sight.look(world, Query { eye, range, purpose: Purpose::Motion, doors, budget });
        let mut work = self.sight.wedges.len();
        if let Owner::Body(body) = owner {
            let homes = &mut self.homes[body];
            for room in homes.drain(..) {
                work += self.rooms[room].len() / 16;
                self.rooms[room].retain(|print| print.owner != owner);
            }
            homes.extend(self.sight.views.iter().map(|view| view.room));
            homes.sort_unstable();
            homes.dedup();
        }
        for view in &self.sight.views {
            let to_room = DAffine2::from_mat2_translation(
                view.frame.inverse() * radius,
                view.to_room(DVec2::ZERO),
            );
            let bounds = Bounds { min: DVec2::NEG_ONE, max: DVec2::ONE }.mapped(&to_room);
            self.rooms[view.room].push(Print { owner, to_room, bounds });
        }
        work
    }
}
