//! The bodies that each actor may meet before either of them leaves its margin.

use glam::{DAffine2, DMat2};

use crate::game::bodies::Bodies;
use crate::game::body::{BodyId, BodyKind};

/// In all lists together. Beyond this, as in a heap of thousands, some pass through each other.
const MOST: usize = 2_000_000;
/// Maps that agree to this share are one.
const SAME: f64 = 1e-7;

/// One copy of another body, as an actor sees it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// From its view to the actor's, with each where it was when its footprints were made.
    pub map: DAffine2,
    /// The radius that it seems to have, or 0 if it does not look round.
    pub round: f64,
    pub body: BodyId,
    /// Its stamp. With any other this is out of date.
    pub stamp: u64,
    /// Whether in this tick it has only seemed to be touched, as through a wall.
    pub is_ruled_out: bool,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// By body: the stamp for which its neighbours were found and, for an actor, those.
    stamps: Vec<u64>,
    lists: Vec<Vec<Neighbour>>,
    count: usize,
    found: Vec<(BodyId, DAffine2)>,
}

impl Neighbours {
    pub fn of(&mut self, actor: BodyId) -> &mut [Neighbour] {
        &mut self.lists[actor.0]
    }

    /// Brings all up to date as a tick begins, as far as the work allows.
    pub fn update(&mut self, bodies: &Bodies, work_left: &mut usize) {
        self.stamps.resize(bodies.ids().len(), 0);
        self.lists.resize_with(bodies.ids().len(), Vec::new);
        for id in bodies.ids() {
            if self.stamps[id.0] != bodies.stamp(id) && *work_left > 0 {
                *work_left = work_left.saturating_sub(self.renew(bodies, id));
            }
        }
    }

    /// Drops those of an actor that are out of date, and gives the rest another chance.
    pub fn tidy(&mut self, bodies: &Bodies, actor: BodyId) {
        let list = &mut self.lists[actor.0];
        self.count -= list.len();
        list.retain_mut(|neighbour| {
            neighbour.is_ruled_out = false;
            neighbour.stamp == bodies.stamp(neighbour.body)
        });
        self.count += list.len();
    }

    /// Finds them anew for a body that has new footprints. Gives the work.
    pub fn renew(&mut self, bodies: &Bodies, id: BodyId) -> usize {
        let (body, Self { stamps, lists, count, found }) = (&bodies[id], self);
        *count -= lists[id.0].len();
        stamps[id.0] = bodies.stamp(id);
        lists[id.0].clear();
        found.clear();
        let (mut passed, is_actor) = (0, body.kind == BodyKind::Actor);
        for own in bodies.footprints.of(id) {
            let to_view =
                DAffine2::from_mat2(DMat2::IDENTITY * body.radius) * own.to_room.inverse();
            passed += bodies.footprints.search(own.room, own.bounds, |footprint| {
                let other = bodies.placing(footprint.body);
                let can_meet = match is_actor {
                    true => other.is_solid || body.solid && other.is_actor,
                    false => body.solid && other.is_actor,
                };
                // One whose turn is still to come will find this one.
                if can_meet && footprint.body != id && stamps[footprint.body.0] == other.stamp {
                    let DAffine2 { matrix2, translation } = to_view * footprint.to_room;
                    let map = DAffine2 { matrix2: matrix2 / other.radius, translation };
                    found.push((footprint.body, map));
                }
            });
        }
        // The order of the footprints depends on the past, and the game must not.
        found.sort_unstable_by_key(|(other, map)| (*other, map.to_cols_array().map(f64::to_bits)));
        for copies in found.chunk_by(|a, b| a.0 == b.0) {
            let (other_id, other) = (copies[0].0, &bodies[copies[0].0]);
            passed += copies.len() * copies.len();
            for (place, &(_, map)) in copies.iter().enumerate() {
                let scale = scale(map.matrix2);
                let reach = body.radius + body.margin + scale * (other.radius + other.margin);
                let is_same = |(_, earlier): &(_, DAffine2)| {
                    earlier.translation.abs_diff_eq(map.translation, SAME * reach)
                        && (earlier.matrix2 * map.matrix2.inverse())
                            .abs_diff_eq(DMat2::IDENTITY, SAME)
                };
                let is_far = scale > 0.0 && map.translation.length() > reach * (1.0 + SAME);
                if is_far || *count >= MOST || copies[..place].iter().any(is_same) {
                    continue;
                }
                let back = if scale > 0.0 { scale.recip() } else { 0.0 };
                for (owner, body, map, scale) in
                    [(id, other_id, map, scale), (other_id, id, map.inverse(), back)]
                {
                    if bodies.placing(owner).is_actor {
                        let (stamp, is_ruled_out) = (bodies.stamp(body), false);
                        let round = scale * bodies.placing(body).radius;
                        lists[owner.0].push(Neighbour { map, round, body, stamp, is_ruled_out });
                        *count += 1;
                    }
                }
            }
        }
        passed / 4
    }
}

/// Of a map that keeps circles round, and otherwise 0.
fn scale(DMat2 { x_axis, y_axis }: DMat2) -> f64 {
    let square = x_axis.length_squared();
    let skew = (square - y_axis.length_squared()).abs() + x_axis.dot(y_axis).abs();
    if skew <= 1e-10 * square { square.sqrt() } else { 0.0 }
}
