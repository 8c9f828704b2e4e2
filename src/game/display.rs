//! The text and counters that a program or a script shows.

use std::sync::Arc;

use super::body::TICK;
use crate::assets::Error;

const MOST_COUNTERS: usize = 16;

#[derive(Default)]
pub(super) struct Display {
    /// And for how many more ticks it shows.
    pub said: Option<(Arc<str>, u64)>,
    pub counters: Vec<(Arc<str>, f64)>,
}

impl Display {
    pub fn say(&mut self, text: Arc<str>, seconds: f64) {
        let ticks = (seconds / TICK).round() as u64;
        self.said = (ticks > 0 && !text.is_empty()).then_some((text, ticks));
    }

    pub fn tick(&mut self) {
        self.said.take_if(|(_, left)| {
            *left -= 1;
            *left == 0
        });
    }

    pub fn set_counter(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        match (self.counters.iter().position(|it| *it.0 == *name), value) {
            (_, Some(value)) if !value.is_finite() => Err(Error::new("a counter must be finite"))?,
            (Some(place), Some(value)) => self.counters[place].1 = value,
            (Some(place), None) => _ = self.counters.remove(place),
            (None, Some(_)) if self.counters.len() == MOST_COUNTERS => {
                Err(Error::new(format!("this passes the limit of {MOST_COUNTERS} counters")))?;
            }
            (None, value) => self.counters.extend(value.map(|value| (name.into(), value))),
        }
        Ok(())
    }
}
