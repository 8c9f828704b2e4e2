//! A walk to a place by the shortest way, step by step.

use std::collections::VecDeque;

use glam::DVec2;

use crate::assets::Error;
use crate::game::Game;
use crate::space::PathFinder;
use crate::world::Pose;

/// How often the way is sought again after a ball or a door has pushed the player off it.
const MOST_DETOURS: u32 = 3;
/// A move that is less than this share of a step takes no time. Such moves lead round a cone point.
const TINY: f64 = 0.1;

pub(super) struct AutoWalk {
    goal: Pose,
    /// What is left of the way.
    moves: VecDeque<DVec2>,
    /// The part of the steps so far that was not walked.
    lost: DVec2,
    detours: u32,
}

/// Why a walk was given up.
pub(super) enum WalkError {
    NoWay,
    Hindered,
    Failed(Error),
}

impl AutoWalk {
    pub fn new(game: &Game, goal: Pose, finder: &mut PathFinder) -> Result<Self, WalkError> {
        let path = finder.find(game, game.pose(), goal, game.world().player.radius);
        let moves = path.map_err(WalkError::Failed)?.ok_or(WalkError::NoWay)?.moves.into();
        Ok(Self { goal, moves, lost: DVec2::ZERO, detours: 0 })
    }

    pub fn is_done(&self) -> bool {
        self.moves.is_empty()
    }

    /// The steps for one tick, in which the player can go `stride`. No step cuts a bend, since that
    /// might pass a cone point on its other side.
    pub fn steps(&mut self, stride: f64) -> Vec<DVec2> {
        let mut steps = Vec::new();
        while let Some(by) = self.moves.pop_front() {
            // Equal parts leave no short step at the end.
            let parts = (by.length() / stride).ceil().max(1.0);
            steps.push(by / parts);
            if parts > 1.0 {
                self.moves.push_front(by - by / parts);
            }
            if by.length() >= TINY * stride {
                break;
            }
        }
        steps
    }

    /// Takes in what was lost of the last steps, and finds the way again if the player is off it.
    pub fn keep_on_course(
        &mut self,
        lost: DVec2,
        game: &Game,
        finder: &mut PathFinder,
    ) -> Result<(), WalkError> {
        self.lost += lost;
        if self.lost.length() <= game.world().player.radius / 2.0 {
            Ok(())
        } else if self.detours == MOST_DETOURS {
            Err(WalkError::Hindered)
        } else {
            *self = Self { detours: self.detours + 1, ..Self::new(game, self.goal, finder)? };
            Ok(())
        }
    }
}
