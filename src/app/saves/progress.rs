//! How far the player has come in a game. A level is known by its file, so an update may add,
//! remove and reorder levels.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::app) struct Progress {
    /// The level to go on with.
    pub current: Option<String>,
    /// Each that has been reached, with the best of its wins.
    pub levels: BTreeMap<String, Option<Score>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Score {
    /// In the game's own time.
    pub seconds: f64,
    /// The pick-ups that were taken, and all that there were.
    pub found: usize,
    pub pickups: usize,
}

impl Score {
    /// Such as `1:07.3`.
    pub fn time(&self) -> String {
        let tenths = (self.seconds * 10.0).round() as u64;
        format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

impl Progress {
    pub fn best(&self, level: &str) -> Option<Score> {
        *self.levels.get(level)?
    }

    /// Marks a level as reached, and keeps the best time and the most pick-ups, each by itself.
    pub fn note(&mut self, level: &str, score: Option<Score>) {
        let best = match (self.best(level), score) {
            (Some(old), Some(new)) => Some(Score {
                seconds: old.seconds.min(new.seconds),
                found: old.found.max(new.found).min(new.pickups),
                pickups: new.pickups,
            }),
            (old, new) => old.or(new),
        };
        self.levels.insert(level.into(), best);
    }

    /// The first level is open, and so is one that was reached or that follows a win.
    pub fn is_open(&self, order: &[String], place: usize) -> bool {
        place == 0
            || self.levels.contains_key(&order[place])
            || self.best(&order[place - 1]).is_some()
    }

    /// Where Continue leads, if the game is begun and not yet over.
    pub fn place_to_go_on(&self, order: &[String]) -> Option<usize> {
        let current = order.iter().position(|level| Some(level) == self.current.as_ref());
        let is_begun = order.iter().any(|level| self.levels.contains_key(level));
        let unwon = || order.iter().position(|level| self.best(level).is_none());
        current.or_else(|| unwon().filter(|_| is_begun))
    }
}
