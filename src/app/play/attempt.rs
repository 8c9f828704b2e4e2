//! What a restart begins afresh.

use super::auto_walk::AutoWalk;
use super::buttons::Waiting;
use super::captures::WalkLog;
use super::double_click::Presses;
use super::pace::Pace;
use crate::app::saves::Score;
use crate::assets::{Error, Location};
use crate::game::{Game, Steering};
use crate::world::Pose;

/// A script's restart begins only a new [`Run`].
#[derive(Default)]
pub(super) struct Attempt {
    pub pace: Pace,
    pub log: WalkLog,
    pub buttons: Waiting,
    pub run: Run,
    /// Whether the log has a start that no flag can give, or has been through a reload.
    pub logs_mid_game: bool,
    /// On egui's clock.
    pub begun: Option<f64>,
    /// The seconds since then.
    pub time: f64,
    /// While the game sleeps: the time up to which its ticks have been counted.
    pub slept_until: Option<f64>,
    /// The time at which the player last moved or worked a button.
    pub last_active: Option<f64>,
    /// Whether scripts or rules may have more to learn from the last tick, such as that a touch ends.
    pub is_unsettled: bool,
    /// Whether the level has just been opened, and so is to be introduced.
    pub is_first: bool,
    pub warned_of_horizon: bool,
    /// The latest. The game has dealt with that script.
    pub script_fault: Option<Error>,
    /// The program's rules are not called while there is one.
    pub rules_fault: Option<Error>,
}

/// One go at the level from its start.
#[derive(Default)]
pub(super) struct Run {
    /// The game's `run` and `jumps`, as they were last seen.
    pub number: u64,
    pub jumps: u64,
    pub presses: Option<Presses>,
    pub auto_walk: Option<AutoWalk>,
    pub steering: Steering,
    pub won: Option<Win>,
    /// Whether the goal's next level has been tried.
    pub led_on: bool,
    /// Whether a script's `leave` has been seen.
    pub is_left: bool,
    /// Until that is acted on: its time on the attempt's clock, and the level that it names.
    pub leaving: Option<(f64, Option<Location>)>,
}

/// How things stood as a goal was reached.
pub(super) struct Win {
    /// On the attempt's clock.
    pub time: f64,
    pub score: Score,
    pub next: Option<Location>,
}

impl Attempt {
    pub fn new(game: &Game, start: Pose) -> Self {
        Self { log: WalkLog::starting(game.world(), start), ..Self::default() }
    }
}
