//! The fan of triangles round a vertex, through links, and the cone points where it does not close.

use std::collections::HashSet;

use glam::{DMat2, DVec2};

use super::dart::{Dart, SAME_PLACE};
use super::reach::Reach;
use super::room::{Passage, Purpose};

/// Angles that differ by less than this many degrees are the same: under a pixel at a picture's edge.
pub(crate) const SAME_ANGLE: f64 = 0.02;
/// Likewise for the entries of a map that should be the identity.
const SAME_MAP: f64 = 5e-4;
/// Beyond a one-way link a turn may never come home. It is given up after this many degrees.
const LOST: f64 = 3600.0;
/// The turning that a level may take, in darts for each half-edge that it has.
const WORK_FOR_EACH_EDGE: usize = 32;

/// How a turn round a vertex ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lap {
    Home,
    Wall,
    Lost,
}

/// All that lies round one point.
pub(crate) struct Fan {
    /// The portal on which the turn began, and the point.
    pub portal: u32,
    pub vertex: DVec2,
    /// Each with its room. Links may make several places one point.
    pub places: Vec<(usize, DVec2)>,
    /// As seen from where it began.
    pub degrees: f64,
    /// The product of the maps that were passed.
    frame: DMat2,
    has_mirror: bool,
    pub end: Lap,
}

impl Fan {
    fn new(portal: u32, vertex: DVec2) -> Self {
        let (places, frame) = (Vec::new(), DMat2::IDENTITY);
        Self { portal, vertex, places, degrees: 0.0, frame, has_mirror: false, end: Lap::Wall }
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

#[cfg(feature = "app")]
impl Reach<'_> {
    /// Each place of each cone point that can be walked round: its room, and the degrees round it.
    pub fn cone_points(&self) -> Vec<(usize, DVec2, f64)> {
        let fans = torn_fans(self).into_iter().filter(|fan| fan.end == Lap::Home);
        fans.flat_map(|fan| fan.places.into_iter().map(move |(room, at)| (room, at, fan.degrees)))
            .collect()
    }
}

/// The fans in reach round which the world does not close up, so that the picture tears behind them.
pub(crate) fn torn_fans(reach: &Reach<'_>) -> Vec<Fan> {
    let world = reach.world;
    let edges: usize = world.rooms.iter().map(|room| room.mesh.edges.len()).sum();
    let mut turner =
        Turner { reach, passed: HashSet::new(), work_left: WORK_FOR_EACH_EDGE * edges };
    let mut fans = Vec::new();
    for (portal, number) in world.portals.iter().zip(0..) {
        for edge in portal.pieces.iter().flatten().copied() {
            let leads_on = match reach.passage(portal.room, edge, Purpose::Opaque) {
                Passage::Gate(gate) => world.gates[gate as usize].portal == number,
                _ => false,
            };
            for tip in [1, 0].into_iter().filter(|_| leads_on && reach.has(portal.room, edge)) {
                fans.extend(
                    turner.fan(number, Dart::new(portal.room, edge, tip)).filter(Fan::is_torn),
                );
            }
        }
    }
    fans.extend(half_turns(reach));
    fans
}

/// The middle of a side that is linked to itself by a half turn, where the mesh has no corner.
fn half_turns(reach: &Reach<'_>) -> impl Iterator<Item = Fan> {
    let world = reach.world;
    let folded = (0..world.gates.len() as u32).map(|gate| world.exit(gate)).filter(|exit| {
        let gate = exit.gate;
        (gate.portal, gate.side) == (gate.far_portal, gate.far_side) && !gate.is_mirror()
    });
    folded.filter_map(move |exit| {
        let [before, after] = [-SAME_PLACE, SAME_PLACE].map(|aside| exit.piece_at(0.5 + aside));
        let (gate, room, edge) = (exit.gate, exit.gate.far_room, exit.entered(before));
        let is_open = matches!(reach.passage(room, edge, Purpose::Opaque), Passage::Gate(_));
        let vertex = gate.ends[0].midpoint(gate.ends[1]);
        (before == after && is_open && reach.has(room, edge)).then(|| Fan {
            places: vec![(room, vertex)],
            degrees: 180.0,
            frame: gate.matrix,
            end: Lap::Home,
            ..Fan::new(gate.portal, vertex)
        })
    })
}

struct Turner<'a> {
    reach: &'a Reach<'a>,
    /// The darts on gates that are in a fan already.
    passed: HashSet<(usize, u32, usize)>,
    work_left: usize,
}

impl Turner<'_> {
    /// The fan that holds a dart on a gate, unless that has been found before.
    fn fan(&mut self, portal: u32, seed: Dart) -> Option<Fan> {
        if !self.passed.insert(seed.key()?) {
            return None;
        }
        let mut fan = Fan::new(portal, seed.vertex(self.reach.world));
        fan.end = self.turn(&mut fan, seed)?;
        if fan.end == Lap::Wall {
            // The rest lies the other way, from the seed back to the wall before it.
            fan.frame = DMat2::IDENTITY;
            let back = self.sweep(&mut fan, seed);
            if self.turn(&mut fan, back)? != Lap::Wall {
                fan.end = Lap::Lost;
            }
        }
        fan.places.sort_by_key(|&(room, at)| (room, at.to_array().map(f64::to_bits)));
        fan.places.dedup();
        Some(fan)
    }

    /// Crosses a dart's edge and goes on round. `None` if the level's work is used up.
    fn turn(&mut self, fan: &mut Fan, home: Dart) -> Option<Lap> {
        let (reach, world) = (self.reach, self.reach.world);
        let (mut dart, mut give_up) = (home, f64::INFINITY);
        loop {
            self.work_left = self.work_left.checked_sub(1)?;
            let beyond = match reach.passage(dart.room, dart.edge, Purpose::Opaque) {
                Passage::Blocked(_) => None,
                Passage::Open => dart.across(world),
                Passage::Gate(gate) => {
                    let exit = world.exit(gate);
                    let (gate, (far, piece)) = (exit.gate, dart.through(world, exit));
                    self.passed.extend(dart.key());
                    if gate.one_way {
                        give_up = give_up.min(fan.degrees + LOST);
                    } else {
                        self.passed.extend(far.key());
                    }
                    fan.places.extend([dart, far].map(|dart| (dart.room, dart.vertex(world))));
                    fan.has_mirror |= gate.is_mirror();
                    let frame = gate.carry(fan.frame);
                    fan.frame = frame.unwrap_or(fan.frame);
                    let blocker = exit.blocker(piece, Purpose::Opaque, &world.all_open);
                    (blocker.is_none() && frame.is_some()).then_some(far)
                }
            };
            let Some(beyond) = beyond else { return Some(Lap::Wall) };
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
        let to = from.turned();
        let [a, b] = [from, to].map(|dart| fan.frame * dart.direction(self.reach.world));
        fan.degrees += a.perp_dot(b).abs().atan2(a.dot(b)).to_degrees();
        to
    }
}
