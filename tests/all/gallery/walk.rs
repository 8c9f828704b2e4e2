//! Walks made by `unflat walk`, and what can be asserted of where they stop.

use serde_json::from_value;
use unflat::glam::{DMat2, DVec2};

use crate::support::Scratch;

/// A frame, by rows.
pub type Frame = [[f64; 2]; 2];

pub const UPRIGHT: Frame = [[1.0, 0.0], [0.0, 1.0]];
pub const TURNED_LEFT: Frame = [[0.0, -1.0], [1.0, 0.0]];
pub const TURNED_RIGHT: Frame = [[0.0, 1.0], [-1.0, 0.0]];
pub const HALF_TURNED: Frame = [[-1.0, 0.0], [0.0, -1.0]];
pub const X_FLIPPED: Frame = [[-1.0, 0.0], [0.0, 1.0]];
pub const Y_FLIPPED: Frame = [[1.0, 0.0], [0.0, -1.0]];

/// The moves that touch nothing are exact up to rounding.
const ROUNDING: f64 = 1e-9;

pub fn scaled(factor: f64) -> Frame {
    [[factor, 0.0], [0.0, factor]]
}

/// Sides of a square, anticlockwise from its south-west corner, for as many laps as `count` takes.
pub fn square(side: f64, count: usize) -> Vec<[f64; 2]> {
    [[side, 0.0], [0.0, side], [-side, 0.0], [0.0, -side]].into_iter().cycle().take(count).collect()
}

/// A built-in level's name.
pub struct Level<'a>(pub &'a str);

impl Level<'_> {
    /// Starts upright at a point of a room, and gives the state after each move.
    #[track_caller]
    pub fn walk(&self, room: &str, [x, y]: [f64; 2], moves: &[[f64; 2]]) -> Vec<Stop> {
        let at = format!("{x},{y}");
        let arguments =
            ["walk", self.0, "--room", room, "--at", &at, "--frame", "1,0,0,1", "--moves", "-"];
        let input: String = moves.iter().map(|[dx, dy]| format!("{dx} {dy}\n")).collect();
        let lines = Scratch::new().run_with_input(&arguments, &input).succeeds().json_lines();
        assert_eq!(lines.len(), moves.len());
        let stops = lines.into_iter().map(|mut line| Stop {
            room: from_value(line["room"].take()).unwrap(),
            at: from_value(line["at"].take()).unwrap(),
            frame: from_value(line["frame"].take()).unwrap(),
            crossings: from_value(line["crossings"].take()).unwrap(),
        });
        stops.collect()
    }
}

#[derive(Debug)]
pub struct Stop {
    pub room: String,
    pub at: [f64; 2],
    pub frame: Frame,
    pub crossings: u64,
}

impl Stop {
    #[track_caller]
    pub fn assert_is(&self, room: &str, at: [f64; 2], frame: Frame) {
        let same_point = DVec2::from(self.at).abs_diff_eq(at.into(), ROUNDING);
        let [found, wanted] = [&self.frame, &frame].map(DMat2::from_cols_array_2d);
        assert!(
            self.room == room && same_point && found.abs_diff_eq(wanted, ROUNDING),
            "{self:?} is not in {room} at {at:?} with the frame {frame:?}"
        );
    }
}

pub fn rooms(stops: &[Stop]) -> Vec<&str> {
    stops.iter().map(|stop| stop.room.as_str()).collect()
}
