//! Where something is, and how it sees its room.

use glam::{DMat2, DVec2};

use super::World;
use crate::{
    assets::{Error, limits},
    geometry::{hair, nearest, scales, snap_distance},
    level::Side,
};

/// A room of a [`World`]. It means nothing to any other world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomId(pub(crate) usize);

/// A room, a position in it, and a frame. It means nothing to any other [`World`] than the one
/// that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub(crate) room: usize,
    /// Never on a wall or portal, so that its side is always known.
    pub(crate) at: DVec2,
    pub(crate) frame: DMat2,
}

impl Pose {
    /// The room that the centre is in.
    pub fn room(&self) -> RoomId {
        RoomId(self.room)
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

impl World {
    /// The pose at a point of a room. A point exactly on a portal is put a hair inside its linked
    /// side, the left one if both are linked.
    ///
    /// # Errors
    /// If the room is not one of this world's, a coordinate is beyond ±10⁶, or the frame scales
    /// some direction by more than 10⁶ or less than 10⁻⁶.
    pub fn pose(&self, room: RoomId, at: DVec2, frame: DMat2) -> Result<Pose, Error> {
        self.must_own(room)?;
        if !at.abs().cmple(DVec2::splat(limits::COORDINATE)).all() {
            Err(Error::new(format!(
                "({}, {}) is beyond the coordinate limit of ±1000000",
                at.x, at.y
            )))
        } else if !within_scale_limit(frame) {
            Err(Error::new(
                "a frame needs an inverse, and is limited to scales from 0.000001 to 1000000",
            ))
        } else {
            Ok(self.place(room.0, at, frame))
        }
    }

    pub(crate) fn must_own(&self, room: RoomId) -> Result<(), Error> {
        match room.0 < self.rooms.len() {
            true => Ok(()),
            false => Err(Error::new("that room belongs to another world")),
        }
    }

    /// [`World::pose`] for values that are known to be sound.
    pub(crate) fn place(&self, room: usize, mut at: DVec2, frame: DMat2) -> Pose {
        let mesh = &self.rooms[room].mesh;
        let mut triangle = mesh.locate(at);
        if !mesh.holds(triangle, at, 64.0 * hair(at)) {
            if let Some(step) = self.step_off_portal(room, at) {
                at += step;
                triangle = mesh.locate(at);
            }
            at = mesh.off_faces(triangle, at);
        }
        Pose { room, at, frame }
    }

    fn step_off_portal(&self, room: usize, at: DVec2) -> Option<DVec2> {
        let portals = self.rooms[room].portals.iter().map(|&number| &self.portals[number as usize]);
        // Well under a hair, so that a pose which is placed again keeps its side.
        let on = portals.filter(|portal| nearest(portal.ends, at).distance(at) <= hair(at) / 4.0);
        let [a, b] = [Side::Left, Side::Right].into_iter().find_map(|side| {
            on.clone()
                .find_map(|portal| portal.gates[side as usize].map(|_| portal.seen_from(side)))
        })?;
        let step = 2.0 * snap_distance(a.abs().max(b.abs()).max_element());
        // At an end, there is a side only toward the middle.
        let inward =
            if at.distance(a).min(at.distance(b)) < step { a + b - 2.0 * at } else { DVec2::ZERO };
        Some(((b - a).perp().normalize() + inward.normalize_or_zero() / 3.0) * step)
    }
}
