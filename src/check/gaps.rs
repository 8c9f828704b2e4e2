//! Loose ends that all but touch a portal, and portals that all but touch something else.

use glam::DVec2;

use super::words::{portal_name, written};
use crate::assets::Diagnostic;
use crate::geometry::{NONE, nearest, next_side, to_figures};
use crate::world::{Dart, Part, Passage, Purpose, Reach, World};

/// A hairline is narrower than both of these: a share of the portal, and of the player's radius.
const OF_PORTAL: f64 = 1.0 / 40.0;
const OF_RADIUS: f64 = 1.0 / 4.0;
/// The triangles that are searched beyond each one that touches a loose end.
const SEARCH: usize = 16;

pub(super) struct Gap {
    pub room: usize,
    /// The loose end, and the nearest point of what it misses.
    pub across: [DVec2; 2],
    portal: u32,
    /// What lies on the other side of the gap from the portal.
    other: Part,
}

impl Gap {
    fn width(&self) -> f64 {
        self.across[0].distance(self.across[1])
    }

    pub fn warning(&self, world: &World) -> Diagnostic {
        let other = match self.other {
            Part::Portal(other) => portal_name(world, other),
            Part::Solid(_) => "a solid".into(),
            _ => "a wall".into(),
        };
        let width = to_figures(self.width(), 2);
        let message = format!(
            "there is a gap of {width} between {} and {other}, at {}",
            portal_name(world, self.portal),
            written(self.across[0]),
        );
        let DVec2 { x, y } = self.across[1];
        Diagnostic::warning("gap", world.portals[self.portal as usize].span.clone(), message)
            .gist(width.to_string())
            .at(world.portals[self.portal as usize].room, self.across[0])
            .help(format!("sight slips through it; move that end to [{x}, {y}]"))
    }
}

pub(super) fn find(reach: &Reach<'_>) -> Vec<Gap> {
    let world = reach.world;
    let mut gaps: Vec<Gap> = Vec::new();
    for (number, room) in world.rooms.iter().enumerate().filter(|room| !room.1.portals.is_empty()) {
        let edges = 0..room.mesh.edges.len() as u32;
        let lines = edges.filter_map(|edge| Some((edge, line_on(reach, number, edge)?)));
        let first = gaps.len();
        gaps.extend(
            lines.filter_map(|(edge, part)| gap_at(reach, Dart::new(number, edge, 1), part)),
        );
        // Two loose ends that miss each other are one gap.
        let ends = |gap: &Gap| {
            let [a, b] = gap.across.map(|end| end.to_array().map(f64::to_bits));
            (a.min(b), a.max(b))
        };
        gaps[first..].sort_by_key(ends);
        gaps.dedup_by_key(|gap| (gap.room, ends(gap)));
    }
    gaps
}

/// The portal, plain wall or solid along a half-edge. Doors, glass and curtains seal nothing.
fn line_on(reach: &Reach<'_>, room: usize, edge: u32) -> Option<Part> {
    let (world, room) = (reach.world, &reach.world.rooms[room]);
    let (edge, doors) = (room.mesh.edge(edge), &world.all_open[..]);
    let purposes = [Purpose::Extent, Purpose::Motion];
    let met = purposes.map(|way| room.passage(edge, way, doors)).into_iter();
    let met = met.chain(purposes.map(|way| room.passage_back(edge, way, doors)));
    let parts = met.filter_map(|passage| match passage {
        Passage::Gate(gate) => Some(Part::Portal(world.gates[gate as usize].portal)),
        Passage::Blocked(segment) => Some(room.segments[segment as usize].part),
        Passage::Open => None,
    });
    parts
        .filter(|part| !matches!(part, Part::Glass(_) | Part::Curtain(_)))
        .min_by_key(|part| linked(world, *part).is_none())
}

fn linked(world: &World, part: Part) -> Option<u32> {
    let Part::Portal(portal) = part else { return None };
    world.portals[portal as usize].is_linked().then_some(portal)
}

/// The gap at the vertex of a dart along `part`, if nothing else ends there.
fn gap_at(reach: &Reach<'_>, start: Dart, part: Part) -> Option<Gap> {
    let (world, room) = (reach.world, start.room);
    let (mesh, vertex) = (&world.rooms[room].mesh, start.vertex(world));
    if start.ring(world).skip(1).any(|dart| line_on(reach, room, dart.edge).is_some()) {
        return None;
    }
    let widest = OF_RADIUS * world.player.radius * reach.sizes[room].unwrap_or(1.0);
    let tip = mesh.ends(start.edge)[1];
    let mut narrowest = None::<Gap>;
    for dart in start.ring(world) {
        let mut waiting = vec![next_side(dart.edge)];
        for _ in 0..SEARCH {
            let Some(edge) = waiting.pop() else { break };
            let point = nearest(mesh.ends(edge), vertex);
            // A line that crosses another and sticks out a little has left no gap.
            if point.distance(vertex) >= widest.min(tip.distance(vertex) / 2.0) {
                continue;
            }
            let Some(missed) = line_on(reach, room, edge) else {
                let half = mesh.edge(edge);
                waiting.extend([half.right, half.left()].into_iter().filter(|&next| next != NONE));
                continue;
            };
            let (portal, other) = match (linked(world, part), linked(world, missed)) {
                (Some(portal), _) => (portal, missed),
                (None, Some(portal)) => (portal, part),
                (None, None) => continue,
            };
            let gap = Gap { room, across: [vertex, point], portal, other };
            let portal = &world.portals[portal as usize];
            if gap.width() < OF_PORTAL * portal.ends[0].distance(portal.ends[1])
                && narrowest.as_ref().is_none_or(|best| gap.width() < best.width())
            {
                narrowest = Some(gap);
            }
        }
    }
    // A portal that is all out of reach may be just behind the wall that it was meant to open.
    let is_walled_off = |gap: &Gap| {
        linked(world, part).is_some() && world.portals[gap.portal as usize].pieces.len() == 1
    };
    narrowest.filter(|gap| reach.has(room, start.edge) || is_walled_off(gap))
}
