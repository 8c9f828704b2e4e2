//! The part of each room that a player can see or walk in. A room is an endless plane, and the map
//! shows only this much of it.

use glam::DVec2;

use crate::assets::limits;
use crate::geometry::{Bounds, HalfPlane, Mesh, cut, edges};
use crate::level::Outline;
use crate::world::{Purpose, Reach, World};

const CIRCLE_CORNERS: usize = 64;

pub(super) struct Ground {
    /// What the map shows of the room. It has an area.
    pub bounds: Bounds,
    /// By triangle of the room's mesh.
    reached: Vec<bool>,
}

impl Ground {
    /// By room.
    pub fn of(world: &World) -> Vec<Self> {
        let exits = (0..world.gates.len() as u32).map(|gate| world.exit(gate));
        let entrances = exits.flat_map(|exit| {
            (0..exit.pieces()).map(move |piece| (exit.gate.far_room, exit.entered(piece) / 3))
        });
        let ground = |(number, mut reached): (usize, Vec<bool>)| {
            // A room with no way in is shown whole.
            if !reached.contains(&true) {
                reached.fill(true);
            }
            Self { bounds: bounds(world, number, &reached), reached }
        };
        let reach = Reach::flood(world, Purpose::Sight, entrances.collect());
        reach.reached.into_iter().enumerate().map(ground).collect()
    }

    /// Convex polygons that cover the rest of the bounds.
    pub fn outside<'a>(&'a self, mesh: &'a Mesh) -> impl Iterator<Item = Vec<DVec2>> + 'a {
        (0..).zip(&self.reached).filter(|(_, reached)| !**reached).map(|(triangle, _)| {
            // The mesh's own corners are too far out to measure from.
            let mut polygon = self.bounds.corners().to_vec();
            for [a, b] in edges(&mesh.corners(triangle)) {
                if let Some(near) = [a, b].into_iter().find(|&end| is_near(end)) {
                    let normal = (a - b).perp().normalize();
                    cut(&mut polygon, HalfPlane { normal, offset: normal.dot(near) });
                }
            }
            polygon
        })
    }

    /// The part of an outline that is within the bounds.
    pub fn clip(&self, outline: &Outline) -> Vec<DVec2> {
        let mut polygon = outline.corners(CIRCLE_CORNERS);
        edges(&self.bounds.corners()).for_each(|side| cut(&mut polygon, HalfPlane::left_of(side)));
        polygon
    }

    /// The same for a line. One along the border is kept.
    pub fn clip_line(&self, ends: [DVec2; 2]) -> Option<[DVec2; 2]> {
        self.bounds.grown(self.bounds.size().max_element() * 1e-6).clip(ends)
    }
}

fn is_near(point: DVec2) -> bool {
    point.abs().max_element() < 1e3 * limits::COORDINATE
}

fn bounds(world: &World, number: usize, reached: &[bool]) -> Bounds {
    let (room, start) = (&world.rooms[number], world.start());
    let corners = || {
        (0..).zip(reached).filter(|(_, reached)| **reached).flat_map(|(t, _)| room.mesh.corners(t))
    };
    let portals = world.portals_in(number).flat_map(|portal| portal.ends);
    let inner = Bounds::of(corners().filter(|&corner| is_near(corner)).chain(portals));
    if corners().all(is_near) {
        return inner;
    }
    // Open ground is shown as far as there is something on it, short of shapes that are backdrops.
    let mut bounds = inner.union(Bounds::of((start.room == number).then_some(start.at)));
    let span = |bounds: Bounds| if bounds.is_empty() { 0.0 } else { bounds.size().max_element() };
    let most = 3.0 * span(bounds).max(world.style.view);
    for shape in &world.scenery[number].shapes {
        let with = bounds.union(Bounds::of(shape.outline.corners(CIRCLE_CORNERS)));
        bounds = if span(with) <= most { with } else { bounds };
    }
    let margin = if span(bounds) > 0.0 { span(bounds) / 8.0 } else { world.style.view / 4.0 };
    if bounds.is_empty() { Bounds::of([DVec2::ZERO]) } else { bounds }.grown(margin)
}
