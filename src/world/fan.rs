//! The fan of triangles round a vertex, through links, and the fans that do not close.

use foldhash::HashSet;
use glam::{DMat2, DVec2};

use super::crossing::SAME_PLACE;
use super::dart::Dart;
use super::reach::Reach;
use super::room::{Passage, Purpose};
use crate::geometry::angle_between;

/// Angles that differ by less than this many degrees are the same: under a pixel at a picture's edge.
pub(crate) const SAME_ANGLE: f64 = 0.02;
/// Likewise for the entries of a map that should be the identity.
pub(super) const SAME_MAP: f64 = 5e-4;
/// Beyond a one-way link a turn may never come home. It is given up after this many degrees.
const LOST: f64 = 3600.0;
/// The turning that a level may take, in darts for each half-edge that it has.
pub(super) const WORK_FOR_EACH_EDGE: usize = 32;

/// A room and a point in it, in a form that can be hashed and sorted.
pub(crate) fn place_key(&(room, at): &(usize, DVec2)) -> (usize, [u64; 2]) {
    (room, at.to_array().map(f64::to_bits))
}

/// How a turn round a vertex ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lap {
    Home,
    Wall,
    Lost,
}

/// All that lies round one point.
pub(crate) struct Fan {
    /// Where the turn began.
    pub vertex: DVec2,
    /// Each with its room. Links may make several places one point.
    pub places: Vec<(usize, DVec2)>,
    /// As seen from where it began.
    pub degrees: f64,
    /// The frame with which the turn began, and the product of the maps that it passed.
    pub(super) view: DMat2,
    pub(super) frame: DMat2,
    /// How many triangles it swept.
    pub(super) corners: usize,
    /// The darts that it could not cross: two, unless it came home or was lost.
    pub(super) stops: Vec<Dart>,
    pub has_mirror: bool,
    pub(super) is_one_way: bool,
    pub end: Lap,
}

impl Fan {
    fn new(vertex: DVec2, view: DMat2) -> Self {
        let (places, degrees, corners, stops, has_mirror, is_one_way) = Default::default();
        let (frame, end) = (DMat2::IDENTITY, Lap::Wall);
        Self { vertex, places, degrees, view, frame, corners, stops, has_mirror, is_one_way, end }
    }

    fn is_torn(&self) -> bool {
        match self.end {
            // An eye sees a half turn to either side of a point, and a wall must hide one of them.
            Lap::Wall => self.degrees > 360.0 + SAME_ANGLE,
            Lap::Lost => true,
            Lap::Home => {
                // In a kaleidoscope one is home after two mirrors, and yet goes on round.
                let most = if self.has_mirror { 360 } else { 1 };
                let laps =
                    std::iter::successors(Some(self.frame), |frame| Some(*frame * self.frame));
                let whole =
                    laps.take(most).position(|map| map.abs_diff_eq(DMat2::IDENTITY, SAME_MAP));
                let miss = |laps: usize| (self.degrees * (laps + 1) as f64 - 360.0).abs();
                whole.is_none_or(|laps| miss(laps) > SAME_ANGLE)
            }
        }
    }
}

/// The fans in reach round which the world does not close up, so that the picture tears behind them.
/// Each comes after the portal on which it began.
pub(crate) fn torn_fans(reach: &Reach<'_>) -> Vec<(u32, Fan)> {
    let (world, mut fans) = (reach.world, Vec::new());
    let mut turner = Turner::new(reach, Purpose::Opaque);
    for (portal, number) in world.portals.iter().zip(0..) {
        for edge in portal.pieces.iter().flatten().copied() {
            let leads_on = match reach.passage(portal.room, edge, Purpose::Opaque) {
                Passage::Gate(gate) => world.gates[gate as usize].portal == number,
                _ => false,
            };
            for tip in [1, 0].into_iter().filter(|_| leads_on && reach.has(portal.room, edge)) {
                let fan = turner.fan(Dart::new(portal.room, edge, tip), DMat2::IDENTITY);
                fans.extend(fan.filter(Fan::is_torn).map(|fan| (number, fan)));
            }
        }
    }
    fans.extend(turner.half_turns());
    fans
}

/// Finds each fan once.
pub(super) struct Turner<'a> {
    reach: &'a Reach<'a>,
    /// Sight goes on round in a mirror. For motion there is no more ground there, so a fan ends.
    purpose: Purpose,
    /// The darts that are in a fan already.
    passed: HashSet<(usize, u32, usize)>,
    pub work_left: usize,
}

impl<'a> Turner<'a> {
    pub fn new(reach: &'a Reach<'a>, purpose: Purpose) -> Self {
        let edges: usize = reach.world.rooms.iter().map(|room| room.mesh.edges.len()).sum();
        Self { reach, purpose, passed: HashSet::default(), work_left: WORK_FOR_EACH_EDGE * edges }
    }

    /// The fan that holds a dart, as seen with the frame `view`, unless it has been found before.
    pub fn fan(&mut self, seed: Dart, view: DMat2) -> Option<Fan> {
        if self.passed.contains(&seed.key()?) {
            return None;
        }
        let mut fan = Fan::new(seed.vertex(self.reach.world), view);
        fan.end = self.turn(&mut fan, seed)?;
        if fan.end == Lap::Wall {
            // The rest lies the other way, from the seed back to the wall before it.
            fan.frame = DMat2::IDENTITY;
            let back = self.sweep(&mut fan, seed);
            if self.turn(&mut fan, back)? != Lap::Wall {
                fan.end = Lap::Lost;
            }
        }
        fan.places.sort_by_key(place_key);
        fan.places.dedup();
        Some(fan)
    }

    /// The middle of each side that is linked to itself by a half turn, where the mesh has no
    /// corner. Each comes after its portal.
    pub fn half_turns(&self) -> impl Iterator<Item = (u32, Fan)> {
        let (reach, world) = (self.reach, self.reach.world);
        let folded = (0..world.gates.len() as u32).map(|gate| world.exit(gate)).filter(|exit| {
            let gate = exit.gate;
            (gate.portal, gate.side) == (gate.far_portal, gate.far_side) && !gate.is_mirror()
        });
        folded.filter_map(move |exit| {
            let [before, after] = [-SAME_PLACE, SAME_PLACE].map(|aside| exit.piece_at(0.5 + aside));
            let (gate, room, edge) = (exit.gate, exit.gate.far_room, exit.entered(before));
            let is_open = matches!(reach.passage(room, edge, self.purpose), Passage::Gate(_));
            let vertex = gate.ends[0].midpoint(gate.ends[1]);
            let fan = Fan {
                places: vec![(room, vertex)],
                degrees: 180.0,
                frame: gate.matrix,
                corners: 1,
                end: Lap::Home,
                ..Fan::new(vertex, DMat2::IDENTITY)
            };
            (before == after && is_open && reach.has(room, edge)).then_some((gate.portal, fan))
        })
    }

    /// Crosses a dart's edge and goes on round. `None` if the level's work is used up.
    fn turn(&mut self, fan: &mut Fan, home: Dart) -> Option<Lap> {
        let (reach, world) = (self.reach, self.reach.world);
        let (mut dart, mut give_up) = (home, f64::INFINITY);
        loop {
            self.work_left = self.work_left.checked_sub(1)?;
            self.passed.extend(dart.key());
            let mut leads_back = true;
            let beyond = match reach.passage(dart.room, dart.edge, self.purpose) {
                Passage::Blocked(_) => None,
                Passage::Open => dart.across(world),
                Passage::Gate(gate) => {
                    let exit = world.exit(gate);
                    let (gate, (far, piece)) = (exit.gate, dart.through(world, exit));
                    if gate.one_way {
                        give_up = give_up.min(fan.degrees + LOST);
                        (leads_back, fan.is_one_way) = (false, true);
                    }
                    fan.places.extend([dart, far].map(|dart| (dart.room, dart.vertex(world))));
                    fan.has_mirror |= gate.is_mirror();
                    let is_end = (gate.is_mirror() && self.purpose == Purpose::Motion)
                        || exit.blocker(piece, self.purpose, &world.all_open).is_some();
                    let frame = gate.carry(fan.frame).filter(|_| !is_end);
                    fan.frame = frame.unwrap_or(fan.frame);
                    frame.map(|_| far)
                }
            };
            let Some(beyond) = beyond else {
                fan.stops.push(dart);
                return Some(Lap::Wall);
            };
            self.passed.extend(beyond.key().filter(|_| leads_back));
            dart = self.sweep(fan, beyond);
            if dart.key().is_some() && dart.key() == home.key() {
                return Some(Lap::Home);
            } else if fan.degrees > give_up {
                return Some(Lap::Lost);
            }
        }
    }

    /// Turns across a dart's own triangle.
    fn sweep(&self, fan: &mut Fan, from: Dart) -> Dart {
        let (to, frame) = (from.turned(), fan.view * fan.frame);
        let [a, b] = [from, to].map(|dart| frame * dart.direction(self.reach.world));
        fan.degrees += angle_between(a, b).to_degrees();
        fan.corners += 1;
        to
    }
}
