//! All that can be walked to with every door open, as a surface: its size, shape and cone points.

mod borders;
mod frames;
#[cfg(test)]
mod tests;

use borders::Border;
use foldhash::HashSet;
use frames::Frames;
use glam::{DMat2, DVec2};

use super::dart::Dart;
use super::fan::{Fan, Lap, SAME_ANGLE, SAME_MAP, Turner, place_key};
use super::model::World;
use super::reach::Reach;
use super::room::Purpose;
use crate::geometry::scales;

/// A point is flat if its angle is off by less than this many degrees. That forgives rounding, and
/// keeps the slight cone points of a fine mesh, which add up.
const FLAT: f64 = 1e-6;

/// A point round which the surface is not like a plane, or where two mirrors make a corner.
#[derive(Clone, Debug)]
pub(crate) struct ConePoint {
    /// Each with its room, in the order of the rooms. There is at least one.
    pub places: Vec<(usize, DVec2)>,
    /// All the way round, or from the one mirror to the other.
    pub degrees: f64,
    pub between_mirrors: bool,
    /// A lap round it is no turn in any coordinates, so that `degrees` depends on where the lap begins.
    pub shears: bool,
}

pub(crate) struct Surface {
    pub is_endless: bool,
    pub has_walls: bool,
    pub has_mirrors: bool,
    /// In the start's view units. `None` if it is endless, or a loop changes sizes.
    pub area: Option<f64>,
    /// `None` if some way cannot be gone back, since the rooms are then not glued into a surface.
    pub topology: Option<Topology>,
    pub cone_points: Vec<ConePoint>,
    /// The points that links make of several corners, and round which it is like a plane.
    pub flat_points: Vec<ConePoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub euler: i64,
    /// Whether a loop that touches no mirror swaps left and right.
    pub is_one_sided: bool,
    /// The loops of walls and mirrors.
    pub borders: usize,
    /// The endless rooms.
    pub ends: usize,
}

impl Topology {
    /// The handles, or the cross-caps if it is one-sided.
    pub fn genus(&self) -> i64 {
        let cross_caps = 2 - self.euler - (self.borders + self.ends) as i64;
        if self.is_one_sided { cross_caps } else { cross_caps / 2 }
    }
}

impl Surface {
    pub fn of(world: &World) -> Self {
        Self::within(&Reach::flood(world, Purpose::Motion, Vec::new()), FLAT)
    }

    pub fn is_closed(&self) -> bool {
        !(self.is_endless || self.has_walls)
    }

    /// Whether no walk at all comes home mirrored.
    pub fn is_orientable(&self) -> Option<bool> {
        self.topology.map(|topology| !(topology.is_one_sided || self.has_mirrors))
    }

    fn within(reach: &Reach<'_>, flat: f64) -> Self {
        let (frames, mut turner) = (Frames::new(reach), Turner::new(reach, Purpose::Motion));
        let mut census = Census::default();
        for (room, triangles) in reach.reached.iter().enumerate() {
            for edge in (0..3 * triangles.len() as u32).filter(|&edge| reach.has(room, edge)) {
                census.faces += i64::from(edge % 3 == 0);
                if let Some(fan) = turner.fan(Dart::new(room, edge, 1), frames.view(room, edge)) {
                    census.add(reach, fan, flat);
                }
            }
        }
        turner.half_turns().for_each(|(_, fan)| census.add(reach, fan, flat));

        let has = |kind| census.stops.iter().flatten().any(|&it| Border::along(reach, it) == kind);
        let is_endless = has(Border::Endless);
        let is_surface = !(frames.is_one_way || census.is_lost) && turner.work_left > 0;
        Self {
            is_endless,
            has_walls: has(Border::Wall),
            has_mirrors: has(Border::Mirror),
            area: Some(frames.area)
                .filter(|area| area.is_finite() && !is_endless && !frames.scales),
            topology: is_surface.then(|| census.topology(reach, frames.flips)).flatten(),
            cone_points: census.cone_points,
            flat_points: census.flat_points,
        }
    }
}

impl Reach<'_> {
    /// The cone points that are far enough from flat to show in a picture.
    pub fn cone_points(&self) -> Vec<ConePoint> {
        Surface::within(self, SAME_ANGLE).cone_points
    }

    /// Those, and then the flat points that are made of several corners.
    pub fn corners(&self) -> [Vec<ConePoint>; 2] {
        let surface = Surface::within(self, SAME_ANGLE);
        [surface.cone_points, surface.flat_points]
    }
}

/// The corners, edges and faces after gluing. Counting edges by their ends at each fan needs no
/// match between the pieces into which the two sides of a link are cut.
#[derive(Default)]
struct Census {
    corners: i64,
    edge_ends: i64,
    faces: i64,
    stops: Vec<[Dart; 2]>,
    is_lost: bool,
    cone_points: Vec<ConePoint>,
    flat_points: Vec<ConePoint>,
    /// The places of cone points on one-way links, which may be found once each way round.
    one_way: HashSet<Vec<(usize, [u64; 2])>>,
}

impl Census {
    fn add(&mut self, reach: &Reach<'_>, fan: Fan, flat: f64) {
        self.corners += 1;
        self.edge_ends += (fan.corners + usize::from(fan.end == Lap::Wall)) as i64;
        let lap = fan.view * fan.frame * fan.view.inverse();
        let is_cone = match (fan.end, &fan.stops[..]) {
            (Lap::Home, _) => {
                (fan.degrees - 360.0).abs() > flat || !lap.abs_diff_eq(DMat2::IDENTITY, SAME_MAP)
            }
            (Lap::Wall, &[a, b]) => {
                self.stops.push([a, b]);
                [a, b].map(|dart| Border::along(reach, dart)) == [Border::Mirror; 2]
                    && (fan.degrees - 180.0).abs() > flat
            }
            _ => {
                self.is_lost = true;
                false
            }
        };
        let is_glued = fan.end == Lap::Home && fan.places.len() > 1;
        if (is_cone || is_glued)
            && (!fan.is_one_way || self.one_way.insert(fan.places.iter().map(place_key).collect()))
        {
            let between_mirrors = fan.end == Lap::Wall;
            let angle = if between_mirrors { Some(fan.degrees) } else { angle(fan.degrees, lap) };
            let (degrees, shears) = (angle.unwrap_or(fan.degrees), angle.is_none());
            let points = if is_cone { &mut self.cone_points } else { &mut self.flat_points };
            points.push(ConePoint { places: fan.places, degrees, between_mirrors, shears });
        }
    }

    fn topology(&self, reach: &Reach<'_>, is_one_sided: bool) -> Option<Topology> {
        let loops = borders::loops(reach, &self.stops).filter(|_| self.edge_ends % 2 == 0)?;
        let ends = loops.iter().filter(|&&border| border == Border::Endless).count();
        let euler = self.corners - self.edge_ends / 2 + self.faces;
        Some(Topology { euler, is_one_sided, borders: loops.len() - ends, ends })
    }
}

/// The angle round a point, in coordinates in which the map of a lap keeps shapes, if there are any.
fn angle(swept: f64, lap: DMat2) -> Option<f64> {
    let [least, most] = scales(lap);
    if most < least * (1.0 + SAME_MAP) {
        return Some(swept);
    }
    // All coordinates agree on the trace, and on the whole half turns.
    let cosine = (lap.x_axis.x + lap.y_axis.y) / (2.0 * lap.determinant().sqrt());
    let halves = (swept / 180.0).floor();
    let rest = if halves % 2.0 == 0.0 { cosine.acos() } else { (-cosine).acos() };
    (cosine.abs() < 1.0 - 1e-9).then(|| 180.0 * halves + rest.to_degrees())
}
