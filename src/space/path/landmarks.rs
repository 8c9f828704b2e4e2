//! Lower bounds on the way that is left, from each corner's distances to a few landmarks.
//!
//! A straight line is no such bound once portals give short cuts. The difference of two points'
//! distances from a landmark always is, provided that every way can be walked in both directions.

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

/// The least and the most that a goal's distances from the landmarks can be.
#[derive(Clone, Copy)]
pub(super) struct Bearings([Distances; 2]);

impl Landmarks {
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

    /// Of a goal that is so far from each of these corners.
    pub fn bearings(&self, corners: impl Iterator<Item = (u32, f64)>) -> Bearings {
        let [mut least, mut most] = [[f32::NAN; MOST]; 2];
        for (corner, gap) in corners {
            let Some(distances) = self.by_corner.get(corner as usize) else { continue };
            let gap = gap as f32 + ROUNDING * (self.longest + gap as f32);
            for (landmark, distance) in distances.iter().enumerate() {
                least[landmark] = least[landmark].max(distance - gap);
                most[landmark] = most[landmark].min(distance + gap);
            }
        }
        Bearings([least, most])
    }

    #[inline]
    pub fn lower_bound(&self, corner: u32, Bearings([least, most]): &Bearings) -> f64 {
        let Some(distances) = self.by_corner.get(corner as usize) else { return 0.0 };
        let larger = |a: f32, b: f32| if b > a { b } else { a };
        let bounds: Distances = std::array::from_fn(|landmark| {
            let distance = distances[landmark];
            larger(larger(0.0, least[landmark] - distance), distance - most[landmark])
        });
        bounds.into_iter().fold(0.0, larger).into()
    }
}
