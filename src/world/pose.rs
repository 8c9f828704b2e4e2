//! Where something is, and how it sees its room.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DMat2, DVec2};

use crate::assets::limits;
use crate::geometry::scales;

/// Tells apart all the worlds that a program makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WorldId(u64);

impl WorldId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A room of a [`World`](crate::World). Any other world refuses it, even one of the same level.
///
/// `==` compares only the room's place in its level.
#[derive(Clone, Copy, Debug, Eq)]
pub struct RoomId {
    pub(crate) world: WorldId,
    pub(crate) index: usize,
}

/// A room, a position in it, and a frame. Any other [`World`](crate::World) than the one that made
/// it refuses it.
///
/// `==` compares only those three, so two runs of one level can be compared.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub(crate) world: WorldId,
    pub(crate) room: usize,
    /// Never on a wall or portal, so that its side is always known.
    pub(crate) at: DVec2,
    pub(crate) frame: DMat2,
}

impl PartialEq for RoomId {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Hash for RoomId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        (self.room, self.at, self.frame) == (other.room, other.at, other.frame)
    }
}

impl Pose {
    /// The room that the centre is in.
    pub fn room(&self) -> RoomId {
        RoomId { world: self.world, index: self.room }
    }

    /// The centre, in the room's coordinates.
    pub fn at(&self) -> DVec2 {
        self.at
    }

    /// The matrix from room directions to view directions.
    pub fn frame(&self) -> DMat2 {
        self.frame
    }

    /// How large a body is in its room's units: `1/√|det frame|`.
    pub fn size(&self) -> f64 {
        self.frame.determinant().abs().sqrt().recip()
    }

    /// Whether the frame shows the room as its mirror image.
    pub fn is_mirrored(&self) -> bool {
        self.frame.determinant() < 0.0
    }
}

/// Whether a frame is within the scale limit. Six scalings by ten are, however they round.
pub(crate) fn within_scale_limit(frame: DMat2) -> bool {
    let ([least, most], limit) = (scales(frame), limits::SCALE * (1.0 + 1e-9));
    most <= limit && least * limit >= 1.0
}
