//! The space for which the results of searches are kept.

use crate::space::Space;
use crate::world::WorldId;

/// A revision of a world, and its doors.
#[derive(Default)]
pub(super) struct KnownSpace(Option<(WorldId, Vec<bool>)>);

impl KnownSpace {
    /// Gives whether this is another space than the last, so that what was kept is out of date.
    pub fn update(&mut self, Space { world, doors }: Space<'_>) -> bool {
        let is_same = self.0.as_ref().is_some_and(|it| it.0 == world.revision && it.1 == doors);
        if !is_same {
            self.0 = Some((world.revision, doors.into()));
        }
        !is_same
    }
}
