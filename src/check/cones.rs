//! Points round which the world does not close up, so that the picture tears behind them.

use std::collections::HashSet;

use glam::{DMat2, DVec2};

use super::{
    Reach,
    gaps::Gap,
    portal_name,
    reach::piece_at,
    spoke::{SAME_PLACE, Spoke},
    written,
};
use crate::{
    assets::Diagnostic,
    world::{Passage, Purpose, World, within_scale_limit},
};

/// Angles that differ by less than this many degrees are the same: under a pixel at a picture's edge.
const SAME_ANGLE: f64 = 0.02;
/// Likewise for the entries of a map that should be the identity.
const SAME_MAP: f64 = 5e-4;
/// Beyond a one-way link a turn may never come home. It is given up after this many degrees.
const LOST: f64 = 3600.0;
/// The turning that a level may take, in spokes for each half-edge that it has.
const WORK_FOR_EACH_EDGE: usize = 32;

/// One place in a room where a cone point lies. Links may make several places one point.
#[cfg(any(feature = "app", test))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ConePoint {
    pub room: usize,
    pub at: DVec2,
    /// The whole angle round it.
    pub degrees: f64,
}

/// The points that can be walked round, and round which the world does not close up.
#[cfg(any(feature = "app", test))]
pub(crate) fn cone_points(world: &World) -> Vec<ConePoint> {
    let mut points = Vec::new();
    for fan in torn_fans(&Reach::new(world)).into_iter().filter(|fan| fan.end == End::Home) {
        let degrees = fan.degrees;
        points.extend(fan.places.into_iter().map(|(room, at)| ConePoint { room, at, degrees }));
    }
    points
}

/// A gap leaves a portal's end in the open too, but it has a warning of its own.
pub(super) fn warnings(reach: &Reach<'_>, gaps: &[Gap]) -> Vec<Diagnostic> {
    let beside_gaps: HashSet<_> =
        gaps.iter().flat_map(|gap| gap.across.map(|at| place_key((gap.room, at)))).collect();
    let mut fans = torn_fans(reach);
    fans.retain(|fan| !fan.places.iter().any(|&place| beside_gaps.contains(&place_key(place))));
    fans.iter().map(|fan| fan.warning(reach.world)).collect()
}

fn place_key((room, at): (usize, DVec2)) -> (usize, [u64; 2]) {
    (room, at.to_array().map(f64::to_bits))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Home,
    Wall,
    Lost,
}

/// All that lies round one point.
struct Fan {
    /// The portal on which the turn began, and the point.
    portal: u32,
    hub: DVec2,
    places: Vec<(usize, DVec2)>,
    /// As seen from where it began.
    degrees: f64,
    /// The product of the maps that were passed.
    frame: DMat2,
    has_mirror: bool,
    end: End,
}

impl Fan {
    fn new(portal: u32, hub: DVec2) -> Self {
        let (places, frame) = (Vec::new(), DMat2::IDENTITY);
        Self { portal, hub, places, degrees: 0.0, frame, has_mirror: false, end: End::Wall }
    }

    fn is_torn(&self) -> bool {
        match self.end {
            // An eye sees a half turn to either side of a point, and a wall must hide one of them.
            End::Wall => self.degrees > 360.0 + SAME_ANGLE,
            End::Lost => true,
            End::Home => {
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

    fn warning(&self, world: &World) -> Diagnostic {
        let degrees = (self.degrees * 100.0).round() / 100.0;
        let fault = match self.end {
            End::Home if (degrees - 360.0).abs() <= SAME_ANGLE => {
                "a lap of 360° round it scales or shears the world".into()
            }
            End::Home => format!("the angle round it is {degrees}°, not 360°"),
            End::Wall => format!("the angle round it, from wall to wall, is {degrees}°: over 360°"),
            End::Lost => "a turn round it passes a one-way link and never comes back".into(),
        };
        let (hub, portal) = (written(self.hub), portal_name(world, self.portal));
        let message = format!("the world does not close up round {hub} on {portal}: {fault}");
        Diagnostic::warning("cone-point", world.portals[self.portal as usize].span.clone(), message)
            .at(world.portals[self.portal as usize].room, self.hub)
            .help(
                "hide the point in a wall or a solid, or accept it with `allow = [\"cone-point\"]`",
            )
    }
}

fn torn_fans(reach: &Reach<'_>) -> Vec<Fan> {
    let world = reach.world;
    let edges: usize = world.rooms.iter().map(|room| room.mesh.edges.len()).sum();
    let mut turner =
        Turner { reach, passed: HashSet::new(), work_left: WORK_FOR_EACH_EDGE * edges };
    let mut fans = Vec::new();
    for (portal, number) in world.portals.iter().zip(0..) {
        for edge in portal.pieces.iter().flatten().copied() {
            let leads_on = match reach.passage(portal.room, edge, Purpose::Relief) {
                Passage::Gate(gate) => world.gates[gate as usize].portal == number,
                _ => false,
            };
            for tip in [1, 0].into_iter().filter(|_| leads_on && reach.has(portal.room, edge)) {
                fans.extend(
                    turner.fan(number, Spoke::new(portal.room, edge, tip)).filter(Fan::is_torn),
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
    let folded = world.gates.iter().filter(|gate| {
        (gate.portal, gate.side) == (gate.far_portal, gate.far_side) && !gate.is_mirror()
    });
    folded.filter_map(move |gate| {
        let pieces = &world.portals[gate.portal as usize].pieces;
        let [before, after] =
            [-SAME_PLACE, SAME_PLACE].map(|aside| piece_at(world, gate, 0.5 + aside));
        let (room, edge) = (gate.far_room, pieces[before][gate.side as usize]);
        let is_open = matches!(reach.passage(room, edge, Purpose::Relief), Passage::Gate(_));
        let hub = gate.ends[0].midpoint(gate.ends[1]);
        (before == after && is_open && reach.has(room, edge)).then(|| Fan {
            places: vec![(room, hub)],
            degrees: 180.0,
            frame: gate.matrix,
            end: End::Home,
            ..Fan::new(gate.portal, hub)
        })
    })
}

struct Turner<'a> {
    reach: &'a Reach<'a>,
    /// The spokes on gates that are in a fan already.
    passed: HashSet<(usize, u32, usize)>,
    work_left: usize,
}

impl Turner<'_> {
    /// The fan that holds a spoke on a gate, unless that has been found before.
    fn fan(&mut self, portal: u32, seed: Spoke) -> Option<Fan> {
        if !self.passed.insert(seed.key()?) {
            return None;
        }
        let mut fan = Fan::new(portal, seed.hub(self.reach.world));
        fan.end = self.turn(&mut fan, seed)?;
        if fan.end == End::Wall {
            // The rest lies the other way, from the seed back to the wall before it.
            fan.frame = DMat2::IDENTITY;
            let back = self.sweep(&mut fan, seed);
            if self.turn(&mut fan, back)? != End::Wall {
                fan.end = End::Lost;
            }
        }
        fan.places.sort_by_key(|&place| place_key(place));
        fan.places.dedup();
        Some(fan)
    }

    /// Crosses a spoke's edge and goes on round. `None` if the level's work is used up.
    fn turn(&mut self, fan: &mut Fan, home: Spoke) -> Option<End> {
        let (reach, world) = (self.reach, self.reach.world);
        let (mut spoke, mut give_up) = (home, f64::INFINITY);
        loop {
            self.work_left = self.work_left.checked_sub(1)?;
            let beyond = match reach.passage(spoke.room, spoke.edge, Purpose::Relief) {
                Passage::Blocked(_) => None,
                Passage::Open => spoke.across(world),
                Passage::Gate(gate) => {
                    let gate = &world.gates[gate as usize];
                    let far = spoke.through(world, gate);
                    self.passed.extend(spoke.key());
                    if gate.one_way {
                        give_up = give_up.min(fan.degrees + LOST);
                    } else {
                        self.passed.extend(far.key());
                    }
                    fan.places.extend([spoke, far].map(|spoke| (spoke.room, spoke.hub(world))));
                    fan.has_mirror |= gate.is_mirror();
                    fan.frame *= gate.matrix;
                    let behind = far.across(world).map_or(far.edge, |behind| behind.edge);
                    let veil =
                        world.rooms[far.room].blocks_arrival(behind, Purpose::Relief, &reach.doors);
                    (veil.is_none() && within_scale_limit(fan.frame)).then_some(far)
                }
            };
            let Some(beyond) = beyond else { return Some(End::Wall) };
            spoke = self.sweep(fan, beyond);
            if spoke.key().is_some() && spoke.key() == home.key() {
                return Some(End::Home);
            } else if fan.degrees > give_up {
                return Some(End::Lost);
            }
        }
    }

    /// Turns across a spoke's own triangle.
    fn sweep(&self, fan: &mut Fan, from: Spoke) -> Spoke {
        let to = from.turned();
        let [a, b] = [from, to].map(|spoke| fan.frame * spoke.direction(self.reach.world));
        fan.degrees += a.perp_dot(b).abs().atan2(a.dot(b)).to_degrees();
        to
    }
}
