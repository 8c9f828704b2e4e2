//! Named buttons and the pointer.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

#[derive(Default)]
pub(super) struct Input {
    pub held: BTreeSet<Arc<str>>,
    /// Since the last tick, in order: each button, and whether it went down.
    pub changes: Vec<(Arc<str>, bool)>,
    pub pointer: DVec2,
}

impl Input {
    /// Does nothing to a button that is already so.
    pub fn set(&mut self, button: &str, is_down: bool) {
        let button = Arc::from(button);
        if if is_down { self.held.insert(Arc::clone(&button)) } else { self.held.remove(&button) } {
            self.changes.push((button, is_down));
        }
    }
}
