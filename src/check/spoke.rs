//! Turning round a point of the world, from one edge of a mesh to the next and through links.

use glam::DVec2;

use super::reach::{piece_at, place_beyond};
use crate::{
    geometry::{NONE, along, next_side, project},
    world::{Gate, World},
};

/// Places along a portal that differ by less than this share of it are one place.
pub(super) const SAME_PLACE: f64 = 1e-9;

/// A direction from a point, the hub, along a half-edge. It lies on that half-edge's side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spoke {
    pub room: usize,
    pub edge: u32,
    /// The end of the half-edge that it points to.
    pub tip: usize,
    /// The hub, if that is within the half-edge and not its other end.
    midway: Option<DVec2>,
}

impl Spoke {
    /// From one end of a half-edge to the other.
    pub fn new(room: usize, edge: u32, tip: usize) -> Self {
        Self { room, edge, tip, midway: None }
    }

    /// Tells apart the spokes whose hub is a corner of the mesh. The others have no key.
    pub fn key(self) -> Option<(usize, u32, usize)> {
        self.midway.is_none().then_some((self.room, self.edge, self.tip))
    }

    pub fn hub(self, world: &World) -> DVec2 {
        self.midway.unwrap_or_else(|| self.ends(world)[1 - self.tip])
    }

    pub fn direction(self, world: &World) -> DVec2 {
        let ends = self.ends(world);
        ends[self.tip] - ends[1 - self.tip]
    }

    /// The spoke at the other side of its triangle.
    pub fn turned(self) -> Self {
        let step = if self.midway.is_some() { 0 } else { 1 + self.tip as u32 };
        let edge = self.edge / 3 * 3 + (self.edge + step) % 3;
        Self { edge, tip: 1 - self.tip, ..self }
    }

    /// The same direction on the other side of its edge; `None` at the edge of the plane.
    pub fn across(self, world: &World) -> Option<Self> {
        let next = world.rooms[self.room].mesh.edge(self.edge).right;
        (next != NONE).then(|| Self { edge: next_side(next_side(next)), tip: 1 - self.tip, ..self })
    }

    /// The same direction beyond the gate that it lies on.
    pub fn through(self, world: &World, gate: &Gate) -> Self {
        let portal = &world.portals[gate.far_portal as usize];
        let place = place_beyond(world, gate, self.hub(world));
        let onward = place_beyond(world, gate, self.ends(world)[self.tip]) > place;
        let piece = piece_at(world, gate, place + if onward { SAME_PLACE } else { -SAME_PLACE });
        let side = gate.far_side as usize;
        // The half-edge that is faced from the left runs the portal's way.
        let tip = usize::from(onward == (side == 0));
        let far = Self::new(gate.far_room, portal.pieces[piece][side], tip);
        let at_corner = (project(portal.ends, far.hub(world)) - place).abs() <= 2.0 * SAME_PLACE;
        Self { midway: (!at_corner).then(|| along(portal.ends, place)), ..far }
    }

    fn ends(self, world: &World) -> [DVec2; 2] {
        world.rooms[self.room].mesh.ends(self.edge)
    }
}
