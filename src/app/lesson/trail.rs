//! The path that the player has walked.

use std::collections::VecDeque;

use crate::assets::Color;
use crate::world::Leg;

pub(super) const TRAIL_COLOR: Color = Color::rgb(0xff, 0x5c, 0x8a);

/// Older legs are forgotten.
pub(super) const MOST_LEGS: usize = 600;
/// The sine of the largest bend that is ironed out to make two legs one.
const STRAIGHT: f64 = 0.03;

#[derive(Default)]
pub(super) struct Trail(VecDeque<Leg>);

impl Trail {
    pub fn add(&mut self, leg: Leg) {
        let Some(direction) = leg.by().try_normalize() else { return };
        if let Some(last) = self.0.back_mut() {
            let before = last.by().normalize_or_zero();
            let joins = (last.room, last.frame, last.ends[1]) == (leg.room, leg.frame, leg.ends[0]);
            if joins && before.dot(direction) > 0.0 && before.perp_dot(direction).abs() < STRAIGHT {
                last.ends[1] = leg.ends[1];
                return;
            }
        }
        if self.0.len() == MOST_LEGS {
            self.0.pop_front();
        }
        self.0.push_back(leg);
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> + Clone {
        self.0.iter()
    }
}
