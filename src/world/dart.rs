//! Turning round a point of the world, from one edge of a mesh to the next and through links.

use glam::DVec2;

use super::crossing::{Exit, SAME_PLACE};
use super::model::World;
use crate::geometry::{NONE, along, next_side, project};
use crate::level::Side;

/// A direction from a vertex along a half-edge. It lies on that half-edge's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dart {
    pub room: usize,
    pub edge: u32,
    /// The end of the half-edge that it points to.
    pub tip: usize,
    /// The vertex, if that is within the half-edge and not its other end.
    midway: Option<DVec2>,
}

impl Dart {
    /// From one end of a half-edge to the other.
    pub fn new(room: usize, edge: u32, tip: usize) -> Self {
        Self { room, edge, tip, midway: None }
    }

    /// Tells apart the darts whose vertex is a corner of the mesh. The others have no key.
    pub fn key(self) -> Option<(usize, u32, usize)> {
        self.midway.is_none().then_some((self.room, self.edge, self.tip))
    }

    pub fn vertex(self, world: &World) -> DVec2 {
        self.midway.unwrap_or_else(|| self.ends(world)[1 - self.tip])
    }

    pub fn direction(self, world: &World) -> DVec2 {
        let ends = self.ends(world);
        ends[self.tip] - ends[1 - self.tip]
    }

    /// The dart at the other side of its triangle.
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

    /// The same direction beyond the gate that it lies on, and the piece that it comes out of.
    pub(super) fn through(self, world: &World, exit: Exit<'_>) -> (Self, usize) {
        let place = exit.place(self.vertex(world));
        let onward = exit.place(self.ends(world)[self.tip]) > place;
        let piece = exit.piece_at(place + if onward { SAME_PLACE } else { -SAME_PLACE });
        // The half-edge that is faced from the left runs the portal's way.
        let tip = usize::from(onward == (exit.gate.far_side == Side::Left));
        let (far, ends) =
            (Self::new(exit.gate.far_room, exit.entered(piece), tip), exit.portal.ends);
        let at_corner = (project(ends, far.vertex(world)) - place).abs() <= 2.0 * SAME_PLACE;
        (Self { midway: (!at_corner).then(|| along(ends, place)), ..far }, piece)
    }

    /// Each dart once round the vertex within the room, from this one, whatever lies on their edges.
    /// It ends early at the edge of the plane.
    pub fn ring(self, world: &World) -> impl Iterator<Item = Self> {
        let next = move |dart: &Self| dart.turned().across(world).filter(|it| it.edge != self.edge);
        std::iter::successors(Some(self), next)
    }

    fn ends(self, world: &World) -> [DVec2; 2] {
        world.rooms[self.room].mesh.ends(self.edge)
    }
}
