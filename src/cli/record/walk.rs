//! Deals moves out to frames.

use glam::DVec2;

use crate::assets::Error;
use crate::game::Game;

/// The most frames that a slow pace may make of a walk.
const MOST_FRAMES: f64 = 1e6;
/// Rounding must not add a frame or a move where the count is whole.
const SLACK: f64 = 1e-6;

/// What is walked in each frame.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    Moves(f64),
    Length(f64),
}

pub(super) struct Walk {
    /// Those before `next` are made. The one at `next` may have been shortened.
    moves: Vec<DVec2>,
    next: usize,
    pace: Pace,
}

impl Walk {
    pub fn new(moves: Vec<DVec2>, pace: Pace) -> Self {
        Self { moves, next: 0, pace }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// With no moves, there is one frame of the start.
    pub fn frames(&self) -> Result<usize, Error> {
        let (frames, flag) = match self.pace {
            Pace::Moves(count) => (self.moves.len() as f64 / count, "--rate"),
            Pace::Length(stride) => {
                (self.moves.iter().map(|by| by.length()).sum::<f64>() / stride, "--speed")
            }
        };
        let frames = (frames - SLACK).ceil().max(1.0);
        if frames > MOST_FRAMES && !matches!(self.pace, Pace::Moves(1.0)) {
            return Err(Error::new(format!(
                "this walk takes {frames} frames, over the limit of {MOST_FRAMES}; raise {flag}"
            )));
        }
        Ok(frames as usize)
    }

    /// Makes the moves of a frame, counted from 1, and gives how far through the last of them it is.
    /// The last frame makes all that are left.
    pub fn advance(
        &mut self,
        game: &mut Game,
        frame: usize,
        frames: usize,
        on_cut: impl Fn(usize),
    ) -> Result<f64, Error> {
        let all = self.moves.len() as f64;
        let (due, mut allowed) = match self.pace {
            Pace::Moves(count) if frame < frames => (frame as f64 * count, f64::INFINITY),
            Pace::Length(stride) if frame < frames => (all, stride),
            _ => (all, f64::INFINITY),
        };
        while (self.next as f64) < due.min(all) - SLACK && allowed > 0.0 {
            let rest = &mut self.moves[self.next];
            let by = rest.clamp_length_max(allowed);
            if game.step(by)?.cut_short {
                on_cut(self.next + 1);
            }
            if by != *rest {
                *rest -= by;
                break;
            }
            self.next += 1;
            allowed -= by.length();
        }
        Ok((1.0 + due - self.next as f64).min(1.0))
    }
}
