//! The visible region as convex polygons that leave no crack and never overlap when drawn.

use glam::DVec2;

use super::{Sight, View, Wedge, bearing};
use crate::geometry::{area, convex_hull, edges, nearest, project};

/// Points closer than this share of the range are one point.
const SAME: f64 = 1e-9;

/// Keeps its memory from one use to the next.
#[derive(Default)]
pub(crate) struct Tiler {
    order: Vec<u32>,
    points: Vec<DVec2>,
    by_bearing: Vec<(f64, DVec2)>,
    polygon: Vec<DVec2>,
}

impl Tiler {
    /// Gives each tile with its view's number, anticlockwise in view space, one view after another.
    pub fn tile(&mut self, sight: &Sight, mut found: impl FnMut(u32, &View, &[DVec2])) {
        let (reach, wedge) = (sight.range.max_element(), |i: &u32| &sight.wedges[*i as usize]);
        let Self { order, points, by_bearing, polygon } = self;
        order.clear();
        order.extend(0..sight.wedges.len() as u32);
        order.sort_unstable_by_key(|i| (wedge(i).view, *i));
        for group in order.chunk_by(|a, b| wedge(a).view == wedge(b).view) {
            let number = wedge(&group[0]).view;
            let view = &sight.views[number as usize];
            points.clear();
            points.extend(group.iter().flat_map(|i| wedge(i).corners()));
            let covered: f64 = points.chunks(4).map(area).sum();
            if covered <= SAME * SAME * reach * reach {
                continue;
            }
            convex_hull(points, SAME * reach, polygon);
            if area(polygon) - covered <= SAME * covered {
                found(number, view, polygon);
                continue;
            }
            by_bearing.clear();
            by_bearing.extend(
                points.iter().filter(|p| p.length() > SAME * reach).map(|&p| (bearing(p), p)),
            );
            by_bearing.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            for i in group {
                outline(wedge(i), by_bearing, SAME * reach, polygon);
                if polygon.len() > 2 {
                    found(number, view, polygon);
                }
            }
        }
    }
}

/// A wedge's corners, and between them every neighbour's corner that lies on its sides.
fn outline(wedge: &Wedge, by_bearing: &[(f64, DVec2)], same: f64, polygon: &mut Vec<DVec2>) {
    let from = wedge.bearing() - SAME;
    let to = from + (bearing(wedge.rays[1]) - from).rem_euclid(4.0) + SAME;
    let beside = [-4.0, 0.0, 4.0].map(|lap| {
        let place = |bearing: f64| by_bearing.partition_point(|point| point.0 + lap < bearing);
        &by_bearing[place(from)..place(to)]
    });
    polygon.clear();
    for side in edges(&wedge.corners()).filter(|[a, b]| a.distance(*b) > same) {
        polygon.push(side[0]);
        let first = polygon.len();
        let within = |p: &DVec2| {
            nearest(side, *p).distance(*p) <= same && side.iter().all(|end| end.distance(*p) > same)
        };
        polygon
            .extend(beside.iter().flat_map(|run| run.iter().map(|point| point.1)).filter(within));
        polygon[first..].sort_unstable_by(|a, b| project(side, *a).total_cmp(&project(side, *b)));
    }
    polygon.dedup_by(|a, b| a.distance(*b) <= same);
}
