//! The frame with which each triangle is first walked to, and what other ways there do to it.

use std::collections::VecDeque;

use glam::DMat2;

use crate::geometry::{Mesh, area};
use crate::world::fan::WORK_FOR_EACH_EDGE;
use crate::world::pose::within_scale_limit;
use crate::world::{Dart, Passage, Purpose, Reach};

/// A loop keeps areas if it changes them by less than this share. Where the height of an equilateral
/// triangle is typed as 0.866 or 5.196, each link may change them by 4.4e-5, and a loop has several.
const SAME_AREA: f64 = 2e-4;

pub(super) struct Frames {
    /// By room, then by triangle.
    first: Vec<Vec<Option<DMat2>>>,
    /// In the start's view units.
    pub area: f64,
    /// Whether some loop changes areas, or there were too many to try.
    pub scales: bool,
    /// Whether some loop that touches no mirror swaps left and right.
    pub flips: bool,
    /// Whether something can be crossed, and not crossed back.
    pub is_one_way: bool,
    /// Breadth first, so that the fewest maps are multiplied.
    waiting: VecDeque<(usize, u32, DMat2)>,
    work_left: usize,
}

impl Frames {
    pub fn new(reach: &Reach<'_>) -> Self {
        let (world, start) = (reach.world, reach.world.start());
        let first: Vec<_> = reach.reached.iter().map(|room| vec![None; room.len()]).collect();
        let work_left = WORK_FOR_EACH_EDGE * 3 * first.iter().map(Vec::len).sum::<usize>();
        let (area, scales, flips, is_one_way, waiting) = Default::default();
        let mut frames = Self { first, area, scales, flips, is_one_way, waiting, work_left };
        frames.enter(reach, start.room, world.rooms[start.room].mesh.locate(start.at), start.frame);
        while let Some((room, triangle, frame)) = frames.waiting.pop_front() {
            for edge in Mesh::sides(triangle) {
                frames.cross(reach, room, edge, frame);
            }
        }
        frames
    }

    /// A frame in which to measure the angles of the triangle inside a half-edge.
    pub fn view(&self, room: usize, edge: u32) -> DMat2 {
        let frame = self.first[room][edge as usize / 3];
        let unscaled = frame.map(|frame| frame / frame.determinant().abs().sqrt());
        unscaled.filter(|&frame| within_scale_limit(frame)).unwrap_or(DMat2::IDENTITY)
    }

    fn enter(&mut self, reach: &Reach<'_>, room: usize, triangle: u32, frame: DMat2) {
        match &mut self.first[room][triangle as usize] {
            Some(first) => {
                let ratio = frame.determinant() / first.determinant();
                self.flips |= ratio < 0.0;
                self.scales |= (ratio.abs() - 1.0).abs() > SAME_AREA;
            }
            first if reach.reached[room][triangle as usize] => {
                *first = Some(frame);
                let corners = reach.world.rooms[room].mesh.corners(triangle);
                self.area += (area(&corners) * frame.determinant()).abs();
                self.waiting.push_back((room, triangle, frame));
            }
            _ => {}
        }
    }

    fn cross(&mut self, reach: &Reach<'_>, number: usize, edge: u32, frame: DMat2) {
        let (world, room) = (reach.world, &reach.world.rooms[number]);
        let (purpose, doors) = (Purpose::Motion, &world.all_open);
        match reach.passage(number, edge, purpose) {
            Passage::Blocked(_) => {}
            Passage::Open => {
                let back = room.passage_back(room.mesh.edge(edge), purpose, doors);
                self.is_one_way |= back != Passage::Open;
                if let Some(triangle) = room.mesh.beyond(edge) {
                    self.enter(reach, number, triangle, frame);
                }
            }
            Passage::Gate(gate) => {
                let exit = world.exit(gate);
                let gate = exit.gate;
                self.is_one_way |= gate.one_way;
                if gate.is_mirror() && !gate.one_way {
                    return;
                }
                let [a, b] = [0, 1].map(|tip| Dart::new(number, edge, tip).through(world, exit).1);
                // Many one-way links may each arrive at a portal of many pieces.
                let Some(work_left) = self.work_left.checked_sub(a.abs_diff(b)) else {
                    self.scales = true;
                    return;
                };
                self.work_left = work_left;
                for piece in a.min(b)..=a.max(b) {
                    if exit.blocker(piece, purpose, doors).is_none() {
                        let triangle = exit.entered(piece) / 3;
                        self.enter(reach, gate.far_room, triangle, frame * gate.matrix);
                    }
                }
            }
        }
    }
}
