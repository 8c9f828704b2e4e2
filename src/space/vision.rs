//! What can be seen from a pose.

use glam::{DAffine2, DVec2};

use super::Space;
use super::sight::{PICTURE_BUDGET, Query, Sight};
use crate::assets::{Error, limits};
use crate::world::{Pose, Purpose, RoomId, World};

/// Finds what an eye sees, exactly as a picture shows it.
///
/// It holds only memory, so one will do for all your eyes. Keep it, and calls allocate nothing.
#[derive(Default)]
pub struct Vision(Sight);

/// What an eye sees. Its points are in the eye's view, where the eye is the origin.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    world: &'a World,
    sight: &'a Sight,
}

/// A convex part of the view, in which one copy of one room shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The room that shows.
    pub room: RoomId,
    /// From that room's coordinates into the view.
    pub to_view: DAffine2,
    /// In the view, anticlockwise. Some may coincide.
    pub corners: [DVec2; 4],
}

impl Vision {
    /// One that has not yet allocated.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks round from `eye`, over the rectangle from `-half_size` to `half_size` in its view.
    ///
    /// # Errors
    /// If a part of `half_size` is not from 10⁻¹² to 10⁶, or the eye's room is of another world.
    pub fn look<'a>(
        &'a mut self,
        space: impl Into<Space<'a>>,
        eye: Pose,
        half_size: DVec2,
    ) -> Result<Seen<'a>, Error> {
        let Space { world, doors } = space.into();
        world.must_own(eye.room())?;
        if !half_size.to_array().iter().all(|half| (1e-12..=limits::COORDINATE).contains(half)) {
            return Err(Error::new(format!(
                "`half_size` is limited to from 1e-12 to 1000000 each way, not {half_size}"
            )));
        }
        let (range, purpose, budget) = (half_size, Purpose::Sight, PICTURE_BUDGET);
        self.0.unfold(world, Query { eye, range, purpose, doors, budget });
        Ok(Seen { world, sight: &self.0 })
    }
}

impl<'a> Seen<'a> {
    /// The place that shows at a point of the view, with the frame that it shows in. `None` in
    /// shadow or out of range.
    pub fn at(self, point: DVec2) -> Option<Pose> {
        let view = &self.sight.views[self.sight.wedge_at(point)?.view as usize];
        Some(self.world.place(view.room, view.to_room(point), view.frame))
    }

    /// Every point of the view at which a pose's centre shows, nearest first. A pose of another
    /// world shows nowhere.
    pub fn find(self, pose: Pose) -> Vec<DVec2> {
        if pose.world == self.world.id { self.sight.find(pose) } else { Vec::new() }
    }

    /// All that is seen, as regions that do not overlap.
    pub fn regions(self) -> impl ExactSizeIterator<Item = Region> + use<'a> {
        self.sight.wedges.iter().map(move |wedge| {
            let view = &self.sight.views[wedge.view as usize];
            Region {
                room: self.world.origin(view.room).room(),
                to_view: view.map(),
                corners: wedge.corners(),
            }
        })
    }

    /// If there was more to see than the budget allows: the distance within which nothing is missing.
    pub fn horizon(self) -> Option<f64> {
        self.sight.horizon
    }
}

impl std::fmt::Debug for Vision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vision").finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Seen<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Seen");
        fields.field("regions", &self.regions().len()).field("horizon", &self.horizon()).finish()
    }
}
