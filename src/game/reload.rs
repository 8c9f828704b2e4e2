//! Carrying a game over into a new version of its level.

use std::collections::{HashMap, HashSet};

use super::{PLAYER, state::State};
use crate::world::{Pose, World};

/// Things are known again by the name of their room and the point at which the level puts them.
fn identity(world: &World, pose: Pose) -> (&str, [u64; 2]) {
    (world.room_name(pose.room()), pose.at.to_array().map(f64::to_bits))
}

impl State {
    /// The same pose in another world, if that has a room of the same name.
    pub fn moved_into(&self, world: &World, pose: Pose) -> Option<Pose> {
        let room = world.room(self.world.room_name(pose.room()))?;
        Some(world.place(room.0, pose.at, pose.frame))
    }

    /// Keeps what has been taken, and where balls have been pushed.
    pub fn inherit(&mut self, old: &Self) {
        let (world, rules) = (self.world.clone(), self.rules.clone());
        let taken = old.rules.pickups.iter().zip(&old.taken).filter(|(_, taken)| **taken);
        let taken: HashSet<_> =
            taken.map(|(pickup, _)| identity(&old.world, pickup.pose)).collect();
        for (number, pickup) in rules.pickups.iter().enumerate() {
            if taken.contains(&identity(&world, pickup.pose)) {
                self.collect(number);
            }
        }
        let balls = old.rules.balls.iter().zip(&old.bodies[PLAYER + 1..]);
        let mut pushed: HashMap<_, _> = (balls.filter(|(ball, body)| ball.start != body.pose))
            .map(|(ball, body)| (identity(&old.world, ball.start), body.pose))
            .collect();
        for (ball, body) in rules.balls.iter().zip(PLAYER + 1..) {
            let pose = pushed.remove(&identity(&world, ball.start));
            if let Some(pose) = pose.and_then(|pose| old.moved_into(&world, pose)) {
                self.put(body, pose);
            }
        }
        self.put(PLAYER, self.bodies[PLAYER].pose);
    }
}
