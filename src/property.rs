//! Seeded trials for property tests, and the random values that they share.

pub(crate) mod memory;
pub(crate) mod rewiring;
pub(crate) mod tangle;

use std::{env, f64::consts::TAU, thread};

use fastrand::Rng;
use glam::{DMat2, DVec2};

use crate::level::write::Value;

/// Runs `quick` trials, or `UNFLAT_TRIALS` of them, with seeds counted up from `UNFLAT_SEED`.
pub(crate) fn run(quick: u64, mut trial: impl FnMut(&mut Rng)) {
    struct NamedOnFailure(u64);
    impl Drop for NamedOnFailure {
        fn drop(&mut self) {
            if thread::panicking() {
                eprintln!("to repeat the failed trial: UNFLAT_SEED={} UNFLAT_TRIALS=1", self.0);
            }
        }
    }
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = number("UNFLAT_SEED").unwrap_or(0);
    for seed in (first..).take(number("UNFLAT_TRIALS").unwrap_or(quick) as usize) {
        let _seed = NamedOnFailure(seed);
        trial(&mut Rng::with_seed(seed));
    }
}

pub(crate) fn between(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * rng.f64()
}

/// Each power of ten in the range is as likely as the next.
pub(crate) fn magnitude(rng: &mut Rng, least: f64, most: f64) -> f64 {
    between(rng, least.ln(), most.ln()).exp()
}

pub(crate) fn direction(rng: &mut Rng) -> DVec2 {
    DVec2::from_angle(between(rng, 0.0, TAU))
}

/// A point of the square from `-reach` to `reach`.
pub(crate) fn point(rng: &mut Rng, reach: f64) -> DVec2 {
    DVec2::new(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// Turns, scales, stretches, shears and, half the time, mirrors.
pub(crate) fn matrix(rng: &mut Rng) -> DMat2 {
    let x = direction(rng) * magnitude(rng, 0.5, 2.0);
    let depth = magnitude(rng, 0.5, 2.0) * if rng.bool() { -1.0 } else { 1.0 };
    DMat2::from_cols(x, x.perp() * depth + x * between(rng, -1.0, 1.0))
}

/// As a level file writes a list of points.
pub(crate) fn toml_points(points: &[DVec2]) -> String {
    Value::from(points).to_string()
}

/// As a level file writes a matrix.
pub(crate) fn toml_matrix(matrix: DMat2) -> String {
    Value::from(matrix).to_string()
}
