//! Deals moves out to frames.

use glam::DVec2;

use crate::app::terminal;
use crate::assets::Error;
use crate::assets::moves::{Input, ticks_of};
use crate::game::Game;
use crate::shot::Replay;

/// The most frames that a slow pace or long waits may make of a walk.
const MOST_FRAMES: f64 = 1e6;
/// Rounding must not add a frame or a move where the count is whole.
const SLACK: f64 = 1e-6;
/// How long a level that moves is filmed when there is no walk.
const TICKS_WITH_NO_WALK: u32 = 240;

/// What is walked in each frame.
#[derive(Clone, Copy)]
enum Pace {
    Moves(f64),
    Length(f64),
}

pub(super) struct Walk {
    replay: Replay,
    pace: Pace,
    /// What is left of a move that a frame ended in.
    rest: Option<DVec2>,
    pub moves: u64,
    /// With no moves, there is one frame of the start.
    pub frames: usize,
}

impl Walk {
    /// `speed` is in view units a second, and `rate` in moves a second.
    pub fn new(
        game: &Game,
        inputs: Option<Vec<Input>>,
        fps: f64,
        speed: Option<f64>,
        rate: Option<f64>,
    ) -> Result<Self, Error> {
        let is_watching = inputs.is_none() && !game.is_still();
        let mut inputs = inputs.unwrap_or_default();
        let pace = match speed {
            _ if is_watching => {
                inputs.push(Input::wait(TICKS_WITH_NO_WALK));
                Pace::Moves(rate.unwrap_or(Game::TICK.recip()) / fps)
            }
            Some(speed) => {
                let mut timed = inputs.iter_mut().filter(|_| game.keeps_time());
                timed.try_for_each(|it| spread(it, speed * Game::TICK))?;
                Pace::Length(speed / fps)
            }
            None => Pace::Moves(rate.map_or(1.0, |rate| rate / fps)),
        };
        let moves = ticks_of(&inputs);
        let frames = match pace {
            Pace::Moves(count) => moves as f64 / count,
            Pace::Length(stride) => inputs.iter().map(length).sum::<f64>() / stride,
        };
        let frames = (frames - SLACK).ceil().max(1.0);
        if frames > MOST_FRAMES.max(inputs.len() as f64) {
            let flag = if speed.is_some() { "--speed" } else { "--rate" };
            return Err(Error::new(format!(
                "this walk takes {frames} frames, over the limit of {MOST_FRAMES}; raise {flag}"
            )));
        }
        Ok(Self { replay: Replay::new(inputs), pace, rest: None, moves, frames: frames as usize })
    }

    /// With a frame for each tick. `speed` spreads a long move over several.
    pub fn tick_by_tick(inputs: Option<Vec<Input>>, speed: Option<f64>) -> Result<Self, Error> {
        let mut inputs = inputs.unwrap_or_else(|| vec![Input::wait(TICKS_WITH_NO_WALK)]);
        if let Some(speed) = speed {
            inputs.iter_mut().try_for_each(|it| spread(it, speed * Game::TICK))?;
        }
        let (moves, pace) = (ticks_of(&inputs), Pace::Moves(1.0));
        Ok(Self { replay: Replay::new(inputs), pace, rest: None, moves, frames: moves as usize })
    }

    /// Makes the moves of a frame, counted from 1, and gives how far through the last of them it is.
    /// The last frame makes all that are left.
    pub fn advance(&mut self, game: &mut Game, frame: usize) -> Result<f64, Error> {
        let all = self.moves as f64;
        let (due, mut allowed) = match self.pace {
            Pace::Moves(count) if frame < self.frames => (frame as f64 * count, f64::INFINITY),
            Pace::Length(stride) if frame < self.frames => (all, stride),
            _ => (all, f64::INFINITY),
        };
        // Rounding must not leave a sliver of a move, which would take a tick of its own.
        let sliver = if allowed.is_finite() { SLACK * allowed } else { 0.0 };
        while self.made() < due.min(all) - SLACK && allowed > sliver {
            let rest = match self.rest.take() {
                Some(rest) => rest,
                None => self.replay.take_move(game)?.unwrap_or_default(),
            };
            let by = if rest.length() <= allowed + sliver {
                rest
            } else {
                rest.clamp_length_max(allowed)
            };
            self.replay.tick(game, by, terminal::warn)?;
            if by != rest {
                self.rest = Some(rest - by);
                break;
            }
            allowed -= by.length();
        }
        Ok((1.0 + due - self.made()).min(1.0))
    }

    /// How many moves are whole.
    fn made(&self) -> f64 {
        (self.replay.taken - u64::from(self.rest.is_some())) as f64
    }
}

fn length(input: &Input) -> f64 {
    if let Input::Move { by, ticks } = *input { by.length() * f64::from(ticks) } else { 0.0 }
}

/// Has a move take as many ticks as it needs to go no further than `stride` in each.
fn spread(input: &mut Input, stride: f64) -> Result<(), Error> {
    if let Input::Move { by, ticks } = input {
        let parts = (by.length() / stride - SLACK).ceil().max(1.0);
        let count = u32::try_from(parts as u64 * u64::from(*ticks));
        *ticks =
            count.map_err(|_| Error::new("a move takes years at this speed; raise --speed"))?;
        *by /= parts;
    }
    Ok(())
}
