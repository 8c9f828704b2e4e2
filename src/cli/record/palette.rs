//! One set of colours for a whole GIF, so that no colour changes from frame to frame.

use foldhash::HashMap;
use glam::{U8Vec3, Vec3};

use crate::assets::Image;

const COLORS: usize = 256;
/// So many go to the colours that cover most. Each of the rest goes to the colour that is then
/// served worst, however little there is of it, which is what keeps a small bright thing.
const BY_AREA: usize = 192;

type Rgb = [u8; 3];

/// How many pixels have each colour.
#[derive(Default)]
pub(super) struct Histogram(HashMap<Rgb, u64>);

pub(super) struct Palette {
    pub colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

#[derive(Clone, Copy)]
struct Sample {
    color: Vec3,
    pixels: f32,
}

impl Histogram {
    pub fn add(&mut self, image: &Image) {
        runs(image).for_each(|(color, length)| *self.0.entry(color).or_default() += length as u64);
    }

    /// Exact, if there are few enough colours.
    pub fn palette(self) -> Palette {
        let mut counts = Vec::from_iter(self.0);
        counts.sort_unstable();
        let sample = |&(color, pixels): &(Rgb, u64)| Sample {
            color: U8Vec3::from(color).as_vec3(),
            pixels: pixels as f32,
        };
        let common = match counts.len() > COLORS {
            true => cluster(&mut Vec::from_iter(counts.iter().map(sample))),
            false => Vec::new(),
        };
        // For each colour: the square of its distance from its nearest, and which that is.
        let (mut errors, mut colors) = (vec![(u32::MAX, 0); counts.len()], Vec::new());
        while colors.len() < COLORS {
            let worst =
                || (0..counts.len()).max_by_key(|&i| errors[i].0).filter(|&i| errors[i].0 > 0);
            let next = common.get(colors.len()).copied().or_else(|| Some(counts[worst()?].0));
            let Some(next) = next else { break };
            for ((color, _), error) in counts.iter().zip(&mut errors) {
                let distance = (0..3).map(|i| u32::from(color[i].abs_diff(next[i])).pow(2)).sum();
                *error = (*error).min((distance, colors.len() as u8));
            }
            colors.push(next);
        }
        let nearest = counts.iter().zip(errors).map(|((color, _), (_, index))| (*color, index));
        Palette { colors, nearest: nearest.collect() }
    }
}

impl Palette {
    /// Of an image that the histogram had.
    pub fn indices(&self, image: &Image) -> Vec<u8> {
        let run = |(color, length)| std::iter::repeat_n(self.nearest[&color], length);
        runs(image).flat_map(run).collect()
    }
}

fn runs(image: &Image) -> impl Iterator<Item = (Rgb, usize)> {
    let runs = image.rgba().as_chunks::<4>().0.chunk_by(|a, b| a == b);
    runs.map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
}

/// Halves the group that varies most, again and again, and gives each group's mean.
fn cluster(samples: &mut [Sample]) -> Vec<Rgb> {
    let mut groups = vec![(spread(samples), samples)];
    while groups.len() < BY_AREA {
        groups.sort_by(|a, b| a.0.element_sum().total_cmp(&b.0.element_sum()));
        let Some((widest, group)) = groups.pop() else { break };
        let axis = widest.max_position();
        let middle = mean(group, f32::sqrt)[axis];
        group.sort_by(|a, b| a.color[axis].total_cmp(&b.color[axis]));
        let cut = group.partition_point(|it| it.color[axis] < middle).clamp(1, group.len() - 1);
        let (low, high) = group.split_at_mut(cut);
        groups.extend([(spread(low), low), (spread(high), high)]);
    }
    let color = |group: &[Sample]| mean(group, |pixels| pixels).round().as_u8vec3().into();
    groups.iter().map(|(_, group)| color(group)).collect()
}

/// The root of the area is the weight, or else a wide floor would take every colour. A lone colour
/// has none, and so is never the one to be halved.
fn spread(group: &[Sample]) -> Vec3 {
    let middle = if let [lone] = group { lone.color } else { mean(group, f32::sqrt) };
    group.iter().map(|it| (it.color - middle).powf(2.0) * it.pixels.sqrt()).sum()
}

fn mean(group: &[Sample], weight: impl Fn(f32) -> f32) -> Vec3 {
    let weighed = |it: &Sample| it.color.extend(1.0).as_dvec4() * f64::from(weight(it.pixels));
    let sum: glam::DVec4 = group.iter().map(weighed).sum();
    (sum.truncate() / sum.w).as_vec3()
}
