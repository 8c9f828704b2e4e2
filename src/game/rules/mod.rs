//! What follows from where bodies are and what they touch.

pub(crate) mod areas;
mod locks;
pub(crate) mod pickups;
pub(crate) mod refusal;

use areas::Areas;
pub(super) use areas::End;
use locks::Locks;
use pickups::Pickups;

use super::bodies::Bodies;
use super::body::{BodyId, BodyKind};
use super::events::Events;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Rules {
    pub areas: Areas,
    pub pickups: Pickups,
    pub locks: Locks,
}

impl Rules {
    pub(super) fn new(world: &World, bodies: &Bodies) -> Self {
        let (mut rules, mut ids) = (Self::default(), bodies.of_kind(BodyKind::Pickup));
        let Self { areas, pickups, locks } = &mut rules;
        for (room, objects) in world.rooms().zip(world.objects.iter()) {
            areas.add_room(room, objects, locks);
            objects
                .pickups
                .iter()
                .zip(&mut ids)
                .for_each(|(it, body)| pickups.add(body, it, locks));
            objects.doors.iter().for_each(|door| locks.add_door(room, door));
        }
        rules
    }

    /// Goes back to the beginning, in the memory that it has.
    pub(super) fn reset(&mut self, bodies: &Bodies) {
        self.areas.reset(bodies.ids().len());
        self.pickups.reset();
        self.locks.reset();
    }

    /// Acts on where a body now is. Gives the work, counted in wedges.
    pub(super) fn after_move(
        &mut self,
        body: BodyId,
        bodies: &Bodies,
        events: &mut Events,
    ) -> usize {
        let Self { areas, pickups, locks } = self;
        let has_weight = bodies[body].solid && bodies[body].kind != BodyKind::Gone;
        // A door that was waiting for the body to pass has shut before anything else happens.
        locks.settle(bodies, events)
            + areas.visit((body, bodies[body].pose, has_weight), pickups.taken, locks, events)
            + locks.settle(bodies, events)
    }

    /// Acts on the bodies that the player touches. Gives whether a pick-up was taken.
    pub(super) fn after_touch(
        &mut self,
        touched: impl Iterator<Item = BodyId>,
        bodies: &mut Bodies,
        events: &mut Events,
    ) -> bool {
        let has_taken = self.pickups.touch(touched, bodies, &mut self.locks, events);
        if has_taken {
            // A goal that the player stands in may have been waiting for this one.
            self.after_move(BodyId::PLAYER, bodies, events);
        }
        has_taken
    }
}
