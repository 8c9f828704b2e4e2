//! Where the player starts on a map that does not say.

use std::collections::HashMap;

use glam::{DVec2, dvec2};

use super::outline::{Polygon, Ring};
use crate::assets::limits;
use crate::geometry::{Bounds, area, edges, encloses, nearest};

/// How far the start is from every obstacle.
const CLEARANCE: f64 = 0.3;
/// The places that are tried, along each side of a grid.
const STEPS: i32 = 32;
/// Walls round this much of the obstacles' ground are the outer ones, and not a hut.
const MAIN_SHARE: f64 = 0.2;

/// A clear place near the middle of `extent`. If the obstacles are walls round much of their
/// ground, it is inside them.
pub(super) fn free_place(obstacles: &[Polygon], extent: Bounds) -> DVec2 {
    let bounds = |ring: &Ring| Bounds::of(ring.iter().copied());
    let boxes = Vec::from_iter(obstacles.iter().map(|region| bounds(&region[0])));
    let all = boxes.iter().fold(Bounds::EMPTY, |all, one| all.union(*one));
    let holes = obstacles.iter().flat_map(|region| &region[1..]);
    let largest = holes.max_by(|a, b| area(a).abs().total_cmp(&area(b).abs()));
    let inside =
        |hole| grid(bounds(hole), extent.centre()).into_iter().filter(|&at| encloses(hole, at));
    let is_main = |hole: &&Ring| area(hole).abs() >= MAIN_SHARE * all.size().element_product();
    let places = (largest.filter(is_main).into_iter().flat_map(inside))
        .chain(std::iter::once_with(|| surrounded(obstacles, grid(all, extent.centre()))).flatten())
        .chain(grid(extent, extent.centre()))
        .chain(largest.into_iter().flat_map(beside_walls))
        .chain([all.min - 1.0]);
    let is_free = |at: &DVec2| {
        let near =
            obstacles.iter().zip(&boxes).filter(|it| it.1.grown(1.0).meets(Bounds::of([*at])));
        limits::holds(*at) && near.into_iter().all(|(region, _)| is_clear(*at, region))
    };
    { places }.find(is_free).unwrap_or_default()
}

/// The middles of unit squares, the nearest to `middle` first.
fn grid(bounds: Bounds, middle: DVec2) -> Vec<DVec2> {
    let step = (bounds.size() / f64::from(STEPS)).ceil().max(DVec2::ONE);
    let place = |i: i32| bounds.min + dvec2((i % STEPS).into(), (i / STEPS).into()) * step + 0.5;
    let mut places = Vec::from_iter((0..STEPS * STEPS).map(place));
    places.retain(|at| at.cmplt(bounds.max.max(bounds.min + 1.0)).all());
    places.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    places
}

/// The places with an obstacle on all four sides, as within an outer wall of several pieces.
fn surrounded(obstacles: &[Polygon], mut places: Vec<DVec2>) -> Vec<DVec2> {
    let crossed = |across: usize, line: f64| {
        let sides = obstacles.iter().flatten().flat_map(|ring| edges(ring));
        let cut = sides.filter(|[a, b]| (a[across] <= line) != (b[across] <= line));
        Bounds::of(cut.map(|[a, b]| a.lerp(b, (line - a[across]) / (b - a)[across])))
    };
    let (mut lines, tried) = (HashMap::new(), places.len());
    places.retain(|at| {
        [[0, 1], [1, 0]].into_iter().all(|[along, across]| {
            let line = lines.entry((across, at[across].to_bits()));
            let Bounds { min, max } = *line.or_insert_with(|| crossed(across, at[across]));
            (min[along]..max[along]).contains(&at[along])
        })
    });
    if places.len() as f64 >= MAIN_SHARE * tried as f64 { places } else { Vec::new() }
}

/// For passages so narrow that a coarse grid misses them.
fn beside_walls(hole: &Ring) -> impl Iterator<Item = DVec2> {
    let inward = 0.5 * area(hole).signum();
    edges(hole).take(100).map(move |[a, b]| a.midpoint(b) + (b - a).perp().normalize() * inward)
}

fn is_clear(point: DVec2, region: &Polygon) -> bool {
    let mut sides = region.iter().flat_map(|ring| edges(ring));
    region.iter().filter(|ring| encloses(ring, point)).count() % 2 == 0
        && sides.all(|side| nearest(side, point).distance(point) > CLEARANCE)
}
