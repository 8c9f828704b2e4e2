//! Lower bounds on the way that is left, from each corner's distances to a few landmarks.
//!
//! A straight line is no such bound once portals give short cuts. The difference of two points'
//! distances from a landmark always is, provided that every way can be walked in both directions.

use glam::DVec2;

use super::cover::Place;
use super::sweep::Terrain;

const MOST: usize = 16;
/// What keeping a distance as an `f32` may cost, as a share of the longest.
const ROUNDING: f32 = 1e-6;

/// By landmark. NaN stands for none, and fails every comparison.
type Distances = [f32; MOST];

#[derive(Default)]
pub(super) struct Landmarks {
    count: usize,
    by_corner: Vec<Distances>,
    longest: f32,
}

impl Landmarks {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_full(&self) -> bool {
        self.count == MOST
    }

    /// Takes each corner's distance from a new one, which is infinite where there is no way.
    pub fn add(&mut self, distances: impl ExactSizeIterator<Item = f64>) {
        self.by_corner.resize(distances.len(), [f32::NAN; MOST]);
        for (known, distance) in self.by_corner.iter_mut().zip(distances) {
            if distance.is_finite() {
                known[self.count] = distance as f32;
                self.longest = self.longest.max(distance as f32);
            }
        }
        self.count += 1;
    }

    /// The corner that is furthest from all of them, which makes the best next one.
    pub fn remotest(&self) -> Option<u32> {
        let nearest = |distances: &Distances| distances.iter().copied().fold(f32::NAN, f32::min);
        let reached = self.by_corner.iter().map(nearest).zip(0..).filter(|it| !it.0.is_nan());
        reached.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, corner)| corner)
    }
}

/// Lower bounds on the way to one goal.
pub(super) struct Estimate<'a> {
    by_corner: &'a [Distances],
    /// The least and the most that the goal's distances from the landmarks can be.
    least: Distances,
    most: Distances,
    /// The goal, if its room has no portals, so that no way to it beats the straight line.
    in_plane: Option<DVec2>,
}

impl<'a> Estimate<'a> {
    /// `near` are some corners, each with the length of a way between it and the goal.
    pub fn new(
        terrain: &Terrain<'_>,
        landmarks: &'a Landmarks,
        goal: Place,
        near: impl Iterator<Item = (u32, f64)>,
    ) -> Self {
        let [mut least, mut most] = [[f32::NAN; MOST]; 2];
        for (corner, gap) in near {
            let Some(distances) = landmarks.by_corner.get(corner as usize) else { continue };
            let gap = gap as f32 + ROUNDING * (landmarks.longest + gap as f32);
            for (landmark, distance) in distances.iter().enumerate() {
                least[landmark] = least[landmark].max(distance - gap);
                most[landmark] = most[landmark].min(distance + gap);
            }
        }
        let room = &terrain.space.world.rooms[terrain.cover.cells[goal.cell as usize].room];
        let in_plane = room.portals.is_empty().then_some(goal.at);
        Self { by_corner: &landmarks.by_corner, least, most, in_plane }
    }

    #[inline]
    pub fn at(&self, terrain: &Terrain<'_>, corner: u32) -> f64 {
        let at = |goal: DVec2| goal.distance(terrain.corners.all[corner as usize].at);
        let straight = self.in_plane.map_or(0.0, at);
        let Some(distances) = self.by_corner.get(corner as usize) else { return straight };
        let larger = |a: f32, b: f32| if b > a { b } else { a };
        let bounds: Distances = std::array::from_fn(|landmark| {
            let distance = distances[landmark];
            larger(larger(0.0, self.least[landmark] - distance), distance - self.most[landmark])
        });
        straight.max(bounds.into_iter().fold(0.0, larger).into())
    }
}
