//! Crossing an edge of a mesh that lies on a gate. Rays, sight, fans and floods all come out here.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::gate::{Gate, Portal};
use super::model::World;
use super::room::{Doors, Purpose, Room};
use crate::geometry::{along, project};
use crate::level::Side;

/// Places along a portal that differ by less than this share of it are one place.
pub(crate) const SAME_PLACE: f64 = 1e-9;

/// Where a gate lets out. Other lines may cut the far portal into pieces, which are numbered from
/// its start. A *place* along it is 0 at its start and 1 at its end.
#[derive(Clone, Copy)]
pub(crate) struct Exit<'a> {
    pub gate: &'a Gate,
    pub portal: &'a Portal,
    pub room: &'a Room,
}

impl World {
    #[inline]
    pub(crate) fn exit(&self, gate: u32) -> Exit<'_> {
        let gate = &self.gates[gate as usize];
        Exit {
            gate,
            portal: &self.portals[gate.far_portal as usize],
            room: &self.rooms[gate.far_room],
        }
    }
}

impl Exit<'_> {
    /// Where a point of the gate comes out, in the far room.
    pub fn point(&self, near: DVec2) -> DVec2 {
        along(self.gate.far_ends, project(self.gate.ends, near).clamp(0.0, 1.0))
    }

    /// The same, as a place.
    pub fn place(&self, near: DVec2) -> f64 {
        project(self.portal.ends, self.point(near))
    }

    pub fn pieces(&self) -> usize {
        self.portal.pieces.len()
    }

    pub fn piece_at(&self, place: f64) -> usize {
        let start = |piece: &[u32; 2]| project(self.portal.ends, self.room.mesh.ends(piece[0])[0]);
        self.portal.pieces[1..].partition_point(|piece| start(piece) <= place)
    }

    /// The pieces that a part of the gate leads to, but for those that it meets only at a point.
    pub fn pieces_beyond(&self, ends: [DVec2; 2]) -> RangeInclusive<usize> {
        if self.pieces() == 1 {
            return 0..=0;
        }
        let [a, b] = ends.map(|end| self.place(end));
        let margin = SAME_PLACE.min((a - b).abs() / 4.0);
        self.piece_at(a.min(b) + margin)..=self.piece_at(a.max(b) - margin)
    }

    /// The piece that is so many from the right, for someone who comes out.
    #[inline]
    pub fn nth_from_right(&self, count: usize) -> usize {
        if self.gate.far_side == Side::Right { count } else { self.pieces() - 1 - count }
    }

    /// The half-edge that is crossed in coming out of a piece.
    #[inline]
    pub fn crossed(&self, piece: usize) -> u32 {
        self.portal.pieces[piece][self.gate.far_side.opposite() as usize]
    }

    /// Its twin: a side of the triangle that one comes out into.
    pub fn entered(&self, piece: usize) -> u32 {
        self.portal.pieces[piece][self.gate.far_side as usize]
    }

    /// The door, glass or curtain on a piece that stops a line as it comes out.
    pub fn blocker(&self, piece: usize, purpose: Purpose, doors: &Doors) -> Option<u32> {
        self.room.blocks_arrival(self.crossed(piece), purpose, doors)
    }
}
