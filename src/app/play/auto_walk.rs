//! A walk to a place by the shortest way, one move a tick.

use std::collections::VecDeque;

use glam::DVec2;

use crate::assets::Error;
use crate::game::{BodyId, Game};
use crate::space::PathFinder;
use crate::world::{Pose, WorldId};

/// How often the way is sought again after a ball or a door has pushed the player off it.
const MOST_DETOURS: u32 = 3;

pub(super) struct AutoWalk {
    goal: Pose,
    /// What is left of the way.
    moves: VecDeque<DVec2>,
    /// The part of the steps so far that was not walked.
    lost: DVec2,
    detours: u32,
    /// Of the world in which the way was found.
    revision: WorldId,
}

/// Why a walk was given up.
pub(super) enum WalkError {
    NoWay,
    Hindered,
    Failed(Error),
}

impl AutoWalk {
    pub fn new(game: &Game, goal: Pose, finder: &mut PathFinder) -> Result<Self, WalkError> {
        let path = finder.find(game, game.pose(), goal, game.bodies[BodyId::PLAYER].radius);
        let moves = path.map_err(WalkError::Failed)?.ok_or(WalkError::NoWay)?.moves.into();
        Ok(Self { goal, moves, lost: DVec2::ZERO, detours: 0, revision: game.world().revision })
    }

    pub fn is_done(&self) -> bool {
        self.moves.is_empty()
    }

    /// The move for one tick, in which the player can go `stride`. It cuts no bend, since that
    /// might pass a cone point on its other side.
    pub fn step(&mut self, stride: f64) -> DVec2 {
        let by = self.moves.pop_front().unwrap_or_default();
        // Equal parts leave no short step at the end.
        let parts = (by.length() / stride).ceil().max(1.0);
        if parts > 1.0 {
            self.moves.push_front(by - by / parts);
        }
        by / parts
    }

    /// Takes in what was lost of the last step, and finds the way again if the player is off it or
    /// portals have changed.
    pub fn keep_on_course(
        &mut self,
        lost: DVec2,
        game: &Game,
        finder: &mut PathFinder,
    ) -> Result<(), WalkError> {
        self.lost += lost;
        let is_off = self.lost.length() > game.bodies[BodyId::PLAYER].radius / 2.0;
        if !is_off && (self.revision == game.world().revision || self.is_done()) {
            Ok(())
        } else if is_off && self.detours == MOST_DETOURS {
            Err(WalkError::Hindered)
        } else {
            let detours = self.detours + u32::from(is_off);
            *self = Self { detours, ..Self::new(game, self.goal, finder)? };
            Ok(())
        }
    }
}
