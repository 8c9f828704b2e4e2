//! Builds one room: gathers its segments, triangulates them, and labels the mesh's edges.

use std::sync::Arc;

use glam::DVec2;

use super::doorways::{Doorways, Run};
use super::gate::Portal;
use super::pose::WorldId;
use super::room::Purpose::{Extent, Motion, Opaque, Sight};
use super::room::{Barrier, Layout, Part, Segment, Stops};
use crate::assets::{Color, Diagnostic, Span};
use crate::geometry::{Allowance, Arrangement, Fill, Mesh, NONE, Tangle, area, project};
use crate::level::{self, CIRCLE_SIDES, Outline, Side, WallKind};

/// What a room is built from, but for its portals.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub name: &'a str,
    pub span: &'a Span,
    pub walls: &'a [level::Wall],
    pub shapes: &'a [level::Shape],
    pub doors: &'a [level::Door],
    pub first_door: u32,
    /// The same room with other portals, whose fills may be used again.
    pub earlier: Option<&'a Layout>,
}

/// A layout, and the [`Portal::pieces`] of each of its portals.
pub(super) struct Built {
    pub layout: Layout,
    pub pieces: Vec<Vec<[u32; 2]>>,
}

impl Built {
    /// The portals that have no pieces.
    pub fn too_short(&self) -> impl Iterator<Item = u32> {
        let portals = self.layout.portals.iter().zip(&self.pieces);
        portals.filter(|(_, pieces)| pieces.is_empty()).map(|(&number, _)| number)
    }
}

pub(super) struct RoomBuilder<'a> {
    typed: Typed<'a>,
    /// Each after its place among the world's.
    portals: Vec<(u32, &'a Portal)>,
    doorways: Doorways,
    segments: Vec<Segment>,
    refitted: Vec<u32>,
    allowance: &'a mut Allowance,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> RoomBuilder<'a> {
    pub fn new(
        typed: Typed<'a>,
        portals: Vec<(u32, &'a Portal)>,
        allowance: &'a mut Allowance,
        errors: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let segments: Vec<_> = (portals.iter())
            .map(|&(number, portal)| Segment {
                ends: portal.ends,
                stops: [Stops::NOTHING; 2],
                part: Part::Portal(number),
                color: portal.color.unwrap_or(WallKind::Plain.color()),
                inside: None,
            })
            .collect();
        let doorways = Doorways::new(segments.iter().map(|segment| segment.ends).collect());
        Self { typed, portals, doorways, segments, refitted: Vec::new(), allowance, errors }
    }

    pub fn build(mut self) -> Result<Built, Tangle> {
        let Typed { name, span, walls, shapes, doors, first_door, .. } = self.typed;
        // Where barriers coincide the first one is seen, and a door should show.
        for (door, number) in doors.iter().zip(first_door..) {
            self.add(&door.points, false, [Stops::EVERYTHING; 2], Part::Door(number), door.color)?;
        }
        for (wall, number) in walls.iter().zip(0..) {
            let (stops, part) = match wall.kind {
                WallKind::Plain => (Stops::EVERYTHING, Part::Wall(number)),
                WallKind::Glass => (Stops::of(&[Motion]), Part::Glass(number)),
                WallKind::Curtain => (Stops::of(&[Sight, Opaque]), Part::Curtain(number)),
            };
            let color = wall.color.unwrap_or(wall.kind.color());
            self.add(&wall.points, wall.closed, [stops; 2], part, color)?;
        }
        let fills = (shapes.iter().zip(0..))
            .map(|(shape, number)| self.add_shape(shape, number))
            .collect::<Result<_, _>>()?;

        let lines: Vec<_> = self.segments.iter().map(|segment| segment.ends).collect();
        let arrangement = Arrangement::new(&lines, self.allowance)?;
        drop(lines);
        let (mesh, edges) = Mesh::new(&arrangement)?;
        let layout = Layout {
            revision: WorldId::new(),
            name: name.to_owned(),
            span: span.clone(),
            mesh,
            segments: self.segments,
            portals: self.portals.iter().map(|&(number, _)| number).collect(),
            fills,
            refitted: self.refitted,
            first_door,
            pieces: arrangement.pieces.len(),
            faces: Vec::with_capacity(2 * edges.len()),
            barriers: Vec::with_capacity(2 * arrangement.pieces.len()),
            sides: Vec::new(),
        };
        Ok(labelled(layout, &arrangement, &edges))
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
        let portal = |index: usize| self.portals[index].1;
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
        let mut fill = match self.typed.earlier {
            Some(earlier) if earlier.refitted.binary_search(&number).is_err() => {
                earlier.fills[number as usize].clone()
            }
            _ => Some(Arc::new(Fill::new(&rings[0], &rings[1..], self.allowance)?)),
        };
        if shape.solid && fill.as_ref().is_some_and(|fill| fill.crosses_itself) {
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
                fill = Some(Arc::new(Fill::new(&rings[0], &rings[1..], self.allowance)?));
                self.refitted.push(number);
            }
        }
        Ok(fill.filter(|_| !plain_circle))
    }
}

/// Gives each half-edge along a segment its face, and each portal its pieces.
fn labelled(mut layout: Layout, arrangement: &Arrangement, edges: &[[u32; 2]]) -> Built {
    let Layout { mesh, segments, portals, faces, barriers, sides, .. } = &mut layout;
    let mut pieces = vec![Vec::new(); portals.len()];
    // Portals come first in a group.
    let groups = |on_portal| {
        let (all, count) = (arrangement.groups().zip(edges), portals.len() as u32);
        all.filter(move |(group, _)| (group[0].segment < count) == on_portal)
    };
    for (group, edges) in groups(true).chain(groups(false)) {
        for facing in Side::BOTH {
            let (first, mut own) = (barriers.len(), Vec::new());
            for piece in group {
                let side = if piece.ends == piece.key() { facing } else { facing.opposite() };
                let segment = &segments[piece.segment as usize];
                if let Part::Portal(number) = segment.part {
                    own.push((number, side));
                    if side == Side::Left {
                        let halves = [facing, facing.opposite()].map(|it| edges[it as usize]);
                        pieces[piece.segment as usize].push(halves);
                    }
                } else if segment.stops[side as usize] != Stops::NOTHING {
                    barriers.push(Barrier::new(piece.segment, segment, side));
                }
            }
            let edge = &mut mesh.edges[edges[facing as usize] as usize];
            edge.face = faces.len() as u32;
            edge.wall = barriers.get(first).filter(|b| b.is_wall()).map_or(NONE, |b| b.segment);
            faces.push(first as u32..barriers.len() as u32);
            sides.extend((!own.is_empty()).then_some(own));
        }
    }
    for (pieces, portal) in pieces.iter_mut().zip(&*segments) {
        let place = |piece: &[u32; 2]| project(portal.ends, mesh.ends(piece[0])[0]);
        pieces.sort_by(|a, b| place(a).total_cmp(&place(b)));
    }
    Built { layout, pieces }
}
