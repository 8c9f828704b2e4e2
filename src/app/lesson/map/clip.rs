//! A room's floor and shapes, cut to its ground so that they keep off its neighbours in a net.

use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};

use super::ground::Ground;
use super::page::Region;
use crate::geometry::{Bounds, BoundsTree, edges};
use crate::level::Shape;

const CIRCLE_CORNERS: usize = 64;
/// For a whole map, in pairs of sides that may cross.
const MOST_WORK: usize = 4_000_000;
/// So many corners of a border are passed over in the time that one crossing takes.
const CORNERS_TO_A_CROSSING: usize = 64;

type Path = Vec<[f64; 2]>;

pub(super) struct Clipper<'a> {
    ground: &'a Ground<'a>,
    border: BoundsTree,
    work: &'a mut usize,
}

impl<'a> Clipper<'a> {
    /// `work` is what the map's other rooms have taken.
    pub fn new(ground: &'a Ground<'a>, work: &'a mut usize) -> Self {
        Self { ground, border: BoundsTree::new(ground.outline().map(Bounds::of)), work }
    }

    pub fn floor(&self) -> Vec<Region> {
        match &self.ground.rings[..] {
            [only] => vec![vec![only.clone()]],
            rings => regions(paths(rings, self.ground.bounds).simplify_shape(FillRule::EvenOdd)),
        }
    }

    /// Once the work is spent, shapes are left out.
    pub fn shape(&mut self, shape: &Shape) -> Vec<Region> {
        let rings = Vec::from_iter(shape.rings().map(|it| it.corners(CIRCLE_CORNERS)));
        let place = shape.outline.bounds().intersection(self.ground.bounds);
        if place.is_empty() || *self.work > MOST_WORK {
            return Vec::new();
        }
        if rings.len() == 1 && self.sides_near(shape.outline.bounds()) == 0 {
            return if self.ground.holds(rings[0][0]) { vec![rings] } else { Vec::new() };
        }
        *self.work += self.ground.rings.iter().map(Vec::len).sum::<usize>() / CORNERS_TO_A_CROSSING;
        for side in rings.iter().flat_map(|ring| edges(ring)) {
            if *self.work > MOST_WORK {
                return Vec::new();
            }
            *self.work += self.sides_near(Bounds::of(side));
        }
        // The library rounds to a grid over all that it is given, so it is given only what is near.
        let place = place.grown(place.size().max_element() / 8.0);
        let (outline, ground) = (paths(&rings[..1], place), paths(&self.ground.rings, place));
        let mut kept = outline.overlay(&ground, OverlayRule::Intersect, FillRule::EvenOdd);
        if rings.len() > 1 {
            // Holes may overlap, and may be wound either way.
            let holes = paths(&rings[1..], place).into_iter();
            let holes = Vec::from_iter(holes.flat_map(|it| it.simplify_shape(FillRule::EvenOdd)));
            kept = kept.overlay(&holes, OverlayRule::Difference, FillRule::NonZero);
        }
        regions(kept)
    }

    fn sides_near(&self, place: Bounds) -> usize {
        let mut count = 0;
        self.border.search(place, |_| count += 1);
        count
    }
}

fn paths(rings: &[Vec<DVec2>], within: Bounds) -> Vec<Path> {
    let cut = |ring: &Vec<DVec2>| {
        let mut ring = ring.clone();
        within.cut(&mut ring);
        Vec::from_iter(ring.iter().map(DVec2::to_array))
    };
    rings.iter().map(cut).filter(|path| path.len() > 2).collect()
}

fn regions(shapes: Vec<Vec<Path>>) -> Vec<Region> {
    let ring = |path: Path| path.into_iter().map(DVec2::from).collect();
    shapes.into_iter().map(|paths| paths.into_iter().map(ring).collect()).collect()
}
