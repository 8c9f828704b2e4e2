//! Links that give themselves away, because the floor changes where they are.

use glam::{DAffine2, DVec2};

use crate::assets::Diagnostic;
use crate::geometry::{Bounds, BoundsTree, along};
use crate::level::{Paint, Pattern, PatternKind, Shape};
use crate::world::{Gate, Passage, Purpose, Reach};

/// The points that are compared along each piece of a portal.
const SAMPLES: u32 = 8;
/// How far from a portal they lie, as a share of it: more than it may be off the wall that it opens.
const DEPTH: f64 = 2e-3;
/// Patterns that are out by less than this share of a repeat line up.
const IN_LINE: f64 = 2e-3;
/// The sides of shapes that a level's samples may be tested against.
const BUDGET: usize = 50_000_000;

pub(super) fn warnings(reach: &Reach<'_>) -> Vec<Diagnostic> {
    let world = reach.world;
    let trees = world.rooms.iter().map(|_| None).collect();
    let mut floors = Floors { reach, trees, work: 0 };
    let mut warnings = Vec::new();
    for gates in world.gates_by_link().chunk_by(|a, b| a.link == b.link) {
        warnings.extend(gates.iter().rev().find_map(|gate| {
            let fault = floors.fault(gate)?;
            let near = world.portals[gate.portal as usize].room;
            let [near, far] = [near, gate.far_room].map(|room| &world.rooms[room].name);
            let (what, help) = match fault {
                Fault::Color => ("differ in colour", "give both sides the same `floor`"),
                Fault::Pattern => ("differ in pattern", "give both sides the same `pattern`"),
                Fault::Offset => (
                    "have patterns that do not line up",
                    "line them up with the pattern's `size`, `matrix` and `shift`",
                ),
            };
            let message = format!("the floors of `{near}` and `{far}` {what} across this link");
            let span = world.links.get(gate.link).map_or(0..0, |from| from.span.clone());
            Some(Diagnostic::warning("floor-mismatch", span, message).gist(what).help(format!(
                "{help}, lay matching shapes over the seam, or accept it with `allow = [\"floor-mismatch\"]`"
            )))
        }));
    }
    warnings
}

enum Fault {
    Color,
    Pattern,
    Offset,
}

struct Floors<'a> {
    reach: &'a Reach<'a>,
    /// By room: its shapes, once they are needed.
    trees: Vec<Option<BoundsTree>>,
    work: usize,
}

impl<'a> Floors<'a> {
    /// How the floors differ, if they do and it shows. A shape that ends at a portal looks like any
    /// rug or doorstep, so only a bare floor can be at fault.
    fn fault(&mut self, gate: &Gate) -> Option<Fault> {
        let (reach, world) = (self.reach, self.reach.world);
        let portal = &world.portals[gate.portal as usize];
        let floors = [portal.room, gate.far_room].map(|room| &world.scenery[room].floor);
        difference(floors, gate).filter(|_| !gate.is_mirror())?;

        let is_passed = |edge: &u32| {
            reach.has(portal.room, *edge)
                && matches!(reach.passage(portal.room, *edge, Purpose::Opaque), Passage::Gate(_))
        };
        let edges = portal.pieces.iter().map(|piece| piece[gate.side as usize]).filter(is_passed);
        let mut samples = edges.flat_map(|edge| {
            let ends = world.rooms[portal.room].mesh.ends(edge);
            (0..SAMPLES).map(move |i| along(ends, (f64::from(i) + 0.5) / f64::from(SAMPLES)))
        });
        let to_far = gate.map().inverse();
        let far_ends = world.portals[gate.far_portal as usize].seen_from(gate.far_side);
        let [inward, outward] = [gate.ends, far_ends].map(|[a, b]| (b - a).perp() * DEPTH);
        samples.find_map(|point| {
            let near = self.top_shape(portal.room, point + inward)?;
            let far = self.top_shape(gate.far_room, to_far.transform_point2(point) + outward)?;
            match (near, far) {
                (None, None) => difference(floors, gate),
                (Some(shape), None) if !shape.solid => difference([&shape.paint, floors[1]], gate),
                (None, Some(shape)) if !shape.solid => difference([floors[0], &shape.paint], gate),
                _ => None,
            }
        })
    }

    /// The shape that shows at a point, if any. `None` once the budget is used up.
    fn top_shape(&mut self, room: usize, point: DVec2) -> Option<Option<&'a Shape>> {
        if self.work > BUDGET {
            return None;
        }
        let shapes = &self.reach.world.scenery[room].shapes;
        let tree = self.trees[room].get_or_insert_with(|| {
            BoundsTree::new(shapes.iter().map(|shape| shape.outline.bounds()))
        });
        let mut top = None;
        tree.search(Bounds::of([point]), |i| {
            let shape = &shapes[i];
            self.work += shape.rings().map(|ring| ring.sides()).sum::<usize>();
            if !shape.hidden && shape.holds(point) {
                top = top.max(Some((shape.layer, i)));
            }
        });
        Some(top.map(|(_, i)| &shapes[i]))
    }
}

fn difference([near, far]: [&Paint; 2], gate: &Gate) -> Option<Fault> {
    match (&near.pattern, &far.pattern) {
        _ if near.color != far.color => Some(Fault::Color),
        (None, None) => None,
        (Some(near), Some(far)) if near.kind == far.kind => {
            (!lines_up(near, far, gate)).then_some(Fault::Offset)
        }
        _ => Some(Fault::Pattern),
    }
}

/// Whether the far pattern, as it appears, differs from the near one only by a symmetry.
fn lines_up(near: &Pattern, far: &Pattern, gate: &Gate) -> bool {
    let [near_map, far_map] =
        [near, far].map(|pattern| DAffine2::from_mat2_translation(pattern.matrix, pattern.shift));
    let map = near_map.inverse() * gate.map() * far_map;
    let is_whole = |point: DVec2| point.abs_diff_eq(point.round(), IN_LINE);
    let (x, y) = (map.matrix2.x_axis, map.matrix2.y_axis);
    let is_axis = |axis: DVec2| is_whole(axis) && axis.round().length_squared() == 1.0;
    let is_square = is_axis(x) && is_axis(y) && x.round().dot(y.round()) == 0.0;
    // Measured at the portal, where a slight turn has not yet added up.
    let corner = far_map.inverse().transform_point2(gate.far_ends[0]).round();
    match near.kind {
        PatternKind::Grid => is_square && is_whole(map.transform_point2(corner)),
        PatternKind::Tiles => {
            // The middle of a light tile must land on the middle of a light tile.
            let middle = map.transform_point2(corner + 0.25) - 0.25;
            is_square && (is_whole(middle) || is_whole(middle + 0.5))
        }
        PatternKind::Planks | PatternKind::Image(..) => {
            is_square
                && (x.round(), y.round()) == (DVec2::X, DVec2::Y)
                && is_whole(map.transform_point2(corner))
        }
    }
}
