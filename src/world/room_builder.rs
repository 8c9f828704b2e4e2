//! Builds one room: gathers its segments, triangulates them, and labels the mesh's edges.

use std::sync::Arc;

use glam::DVec2;

use super::doorways::{Doorways, Run};
use super::links::Portal;
use super::room::Purpose::{Extent, Motion, Opaque, Sight};
use super::room::{Barrier, Face, Part, Room, Segment, Stops};
use crate::assets::{Color, Diagnostic};
use crate::geometry::{Allowance, Arrangement, Fill, Mesh, NONE, Tangle, area, project};
use crate::level::{self, CIRCLE_SIDES, Outline, Side, WallKind};

pub(super) struct RoomBuilder<'a> {
    typed: &'a level::Room,
    /// All the world's, of which `own` are this room's.
    portals: &'a mut [Portal],
    own: Vec<u32>,
    doorways: Doorways,
    /// The room's portals come first, in the order of `own`.
    segments: Vec<Segment>,
    allowance: &'a mut Allowance,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> RoomBuilder<'a> {
    pub fn new(
        typed: &'a level::Room,
        portals: &'a mut [Portal],
        own: Vec<u32>,
        allowance: &'a mut Allowance,
        errors: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let segments: Vec<_> = (own.iter())
            .map(|&number| {
                let portal = &portals[number as usize];
                let is_wall = |gate: Option<u32>| gate.is_none() && !portal.arrived_at;
                Segment {
                    ends: portal.ends,
                    stops: (portal.gates)
                        .map(|gate| if is_wall(gate) { Stops::EVERYTHING } else { Stops::NOTHING }),
                    part: Part::Portal(number),
                    color: portal.color.unwrap_or(WallKind::Plain.color()),
                    inside: None,
                }
            })
            .collect();
        let doorways = Doorways::new(segments.iter().map(|segment| segment.ends).collect());
        Self { typed, portals, own, doorways, segments, allowance, errors }
    }

    pub fn build(mut self, first_door: u32) -> Result<Room, Tangle> {
        // Where barriers coincide the first one is seen, and a door should show.
        for (door, number) in self.typed.objects.doors.iter().zip(first_door..) {
            self.add(&door.points, false, [Stops::EVERYTHING; 2], Part::Door(number), door.color)?;
        }
        for (wall, number) in self.typed.walls.iter().zip(0..) {
            let (stops, part) = match wall.kind {
                WallKind::Plain => (Stops::EVERYTHING, Part::Wall(number)),
                WallKind::Glass => (Stops::of(&[Motion]), Part::Glass(number)),
                WallKind::Curtain => (Stops::of(&[Sight, Opaque]), Part::Curtain(number)),
            };
            let color = wall.color.unwrap_or(wall.kind.color());
            self.add(&wall.points, wall.closed, [stops; 2], part, color)?;
        }
        let shapes = self.typed.scenery.shapes.iter().zip(0..);
        let fills = shapes
            .map(|(shape, number)| self.add_shape(shape, number))
            .collect::<Result<_, _>>()?;

        let lines: Vec<_> = self.segments.iter().map(|segment| segment.ends).collect();
        let arrangement = Arrangement::new(&lines, self.allowance)?;
        drop(lines);
        let (mut mesh, sides) = Mesh::new(&arrangement)?;
        let (faces, barriers) = self.label(&arrangement, &mut mesh, sides);
        let (name, span) = (self.typed.name.clone(), self.typed.span.clone());
        let Self { segments, own: portals, .. } = self;
        Ok(Room { name, span, mesh, segments, portals, fills, faces, barriers })
    }

    /// Adds a line, less the doorways in it, and gives it as fitted to the portals.
    fn add(
        &mut self,
        points: &[DVec2],
        closed: bool,
        stops: [Stops; 2],
        part: Part,
        color: Color,
    ) -> Result<Vec<Run>, Tangle> {
        let portal = |index: usize| &self.portals[self.own[index] as usize];
        let opens =
            |index| matches!(part, Part::Wall(_) | Part::Solid(_)) && portal(index).opens_walls();
        let runs = self.doorways.fit(points, closed, opens, self.allowance)?;
        let inside = matches!(part, Part::Solid(_)).then_some(Side::Left);
        for run in &runs {
            match run.portal.filter(|&index| opens(index)) {
                Some(index) if portal(index).color.is_some() => {}
                Some(index) => {
                    let opened = &mut self.segments[index];
                    let [along, own] = [run.ends, opened.ends].map(|[a, b]| b - a);
                    opened.color = color;
                    opened.inside = inside
                        .map(|side| if along.dot(own) > 0.0 { side } else { side.opposite() });
                }
                None => self.segments.push(Segment { ends: run.ends, stops, part, color, inside }),
            }
        }
        Ok(runs)
    }

    fn add_shape(
        &mut self,
        shape: &level::Shape,
        number: u32,
    ) -> Result<Option<Arc<Fill>>, Tangle> {
        let plain_circle =
            matches!(shape.outline, Outline::Circle { .. }) && shape.holes.is_empty();
        if plain_circle && !shape.solid {
            return Ok(None);
        }
        let mut rings: Vec<_> = shape.rings().map(|ring| ring.corners(CIRCLE_SIDES)).collect();
        let mut fill = Fill::new(&rings[0], &rings[1..], self.allowance)?;
        if shape.solid && fill.crosses_itself {
            let (message, help) = if shape.holes.is_empty() {
                (
                    "a polygon that crosses itself cannot be solid",
                    "list its corners in order round it",
                )
            } else {
                ("a solid's outline and holes cannot cross", "keep each hole inside it, and apart")
            };
            self.errors.push(Diagnostic::error(shape.span.clone(), message).help(help));
        } else if shape.solid {
            // With the inside on the left, sight stops on the way out and movement on the way in.
            let stops = [Stops::of(&[Sight, Extent, Opaque]), Stops::of(&[Motion, Opaque])];
            let (part, color, inside) = (Part::Solid(number), shape.paint.color, Some(Side::Left));
            let mut refill = false;
            for (i, (ring, outline)) in rings.iter_mut().zip(shape.rings()).enumerate() {
                if (area(ring) < 0.0) == (i == 0) {
                    ring.reverse();
                }
                if let Outline::Circle { .. } = outline {
                    let sides = crate::geometry::edges(ring);
                    self.segments.extend(sides.map(|ends| Segment {
                        ends,
                        stops,
                        part,
                        color,
                        inside,
                    }));
                } else {
                    let runs = self.add(ring, true, stops, part, color)?;
                    refill |= runs.iter().any(|run| run.portal.is_some());
                    *ring = runs.iter().map(|run| run.ends[0]).collect();
                }
            }
            if refill {
                fill = Fill::new(&rings[0], &rings[1..], self.allowance)?;
            }
        }
        Ok((!plain_circle).then(|| Arc::new(fill)))
    }

    /// Gives each half-edge along a segment its face, and each portal its pieces.
    fn label(
        &mut self,
        arrangement: &Arrangement,
        mesh: &mut Mesh,
        sides: Vec<[u32; 2]>,
    ) -> (Vec<Face>, Vec<Barrier>) {
        let mut faces = Vec::with_capacity(2 * sides.len());
        let mut barriers = Vec::with_capacity(2 * arrangement.pieces.len());
        let mut clashing = Vec::new();
        for (group, edges) in arrangement.groups().zip(sides) {
            for facing in Side::BOTH {
                let (first, mut gate) = (barriers.len(), None);
                for piece in group {
                    let side = if piece.ends == piece.key() { facing } else { facing.opposite() };
                    let segment = &self.segments[piece.segment as usize];
                    if let Part::Portal(number) = segment.part {
                        let portal = &mut self.portals[number as usize];
                        if side == Side::Left {
                            portal
                                .pieces
                                .push([facing, facing.opposite()].map(|s| edges[s as usize]));
                        }
                        match (gate, portal.gates[side as usize]) {
                            (Some(_), Some(_)) => clashing.push(number),
                            (_, own) => gate = gate.or(own),
                        }
                    }
                    if segment.stops[side as usize] != Stops::NOTHING {
                        barriers.push(Barrier::new(piece.segment, segment, side));
                    }
                }
                // Portals come first in a group. Their unlinked sides yield to a linked one, and
                // otherwise show only where nothing else does.
                let unlinked =
                    barriers[first..].iter().take_while(|b| matches!(b.part, Part::Portal(_)));
                let unlinked = unlinked.count();
                barriers[first..].rotate_left(unlinked);
                if gate.is_some() {
                    barriers.truncate(barriers.len() - unlinked);
                }
                let edge = &mut mesh.edges[edges[facing as usize] as usize];
                edge.face = faces.len() as u32;
                edge.wall = barriers.get(first).filter(|b| b.is_wall()).map_or(NONE, |b| b.segment);
                faces.push(Face { barriers: first as u32..barriers.len() as u32, gate });
            }
        }
        clashing.sort_unstable();
        clashing.dedup();
        for number in clashing {
            let message = "this portal lies on another, and both are linked on the same side";
            let error = Diagnostic::error(self.portals[number as usize].span.clone(), message);
            self.errors.push(error.help("move one of them, or link only one side of each"));
        }
        for &number in &self.own {
            let portal = &mut self.portals[number as usize];
            let place = |piece: &[u32; 2]| project(portal.ends, mesh.ends(piece[0])[0]);
            portal.pieces.sort_by(|a, b| place(a).total_cmp(&place(b)));
            if portal.pieces.is_empty() {
                let message = "this portal is too short for its ends to be told apart";
                self.errors
                    .push(Diagnostic::error(portal.span.clone(), message).help("make it longer"));
            }
        }
        (faces, barriers)
    }
}
