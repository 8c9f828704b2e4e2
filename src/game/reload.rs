//! Carrying a game over into a new version of its level.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::body::{BodyId, BodyKind};
use super::play::Game;
use super::rules::areas::AreaKind;
use crate::world::{Pose, World};

impl Game {
    /// Goes on with the scripts of a world that is otherwise the same. All that they keep stays.
    pub(crate) fn swap_scripts(&mut self, world: &World) {
        world.scripts().for_each(|script| self.scripts.renew(&script.value));
    }

    /// Goes on in a new version of the level. What is taken stays so, and the player and the balls
    /// stay in place if their rooms are still there. Actors and scripts begin again.
    pub(crate) fn swap_world(&mut self, world: Arc<World>) {
        let old = &*self;
        let carried = |pose: Pose| {
            let room = world.room(old.world().room_name(pose.room()))?;
            Some(world.place(room.index, pose.at, pose.frame))
        };
        let mut new =
            Self::starting_at(world.clone(), carried(old.pose()).unwrap_or(world.start()));
        let taken = old.rules.pickups.all.iter().filter(|pickup| pickup.is_taken);
        let taken: HashSet<_> =
            taken.map(|it| origin(old.world(), old.bodies[it.body].start)).collect();
        for number in 0..new.rules.pickups.all.len() {
            if taken.contains(&origin(&world, new.bodies[new.rules.pickups.all[number].body].start))
            {
                new.rules.pickups.take(number, &mut new.bodies, &mut new.rules.locks);
            }
        }
        let pushed = old.bodies.balls().iter().filter(|ball| ball.start != ball.pose);
        let mut pushed: HashMap<_, _> =
            pushed.map(|it| (origin(old.world(), it.start), it.pose)).collect();
        for ball in Vec::from_iter(new.bodies.of_kind(BodyKind::Ball)) {
            let pose = pushed.remove(&origin(&world, new.bodies[ball].start)).and_then(carried);
            pose.into_iter().for_each(|pose| new.put(ball, pose));
        }
        new.put(BodyId::PLAYER, new.pose());
        (new.bodies[BodyId::PLAYER].start, new.crossings) = (world.start(), old.crossings);
        // What was already so makes no sound again.
        new.events.without_effects.clear();
        *self = new;
    }

    /// Whether a script names a button, which then has no other job.
    pub(crate) fn listens_to(&self, button: &str) -> bool {
        self.scripts.quote(button)
    }

    /// Whether a walk can leave more behind than the player's pose.
    pub(crate) fn has_progress(&self) -> bool {
        let mut areas = self.rules.areas.all.iter();
        self.bodies.ids().len() > 1
            || !self.scripts.is_empty()
            || areas.any(|area| !matches!(area.kind, AreaKind::Message(_)))
    }
}

/// A body is known again by the name of its room and the point at which the level puts it.
fn origin(world: &World, start: Pose) -> (&str, [u64; 2]) {
    (world.room_name(start.room()), start.at.to_array().map(f64::to_bits))
}
