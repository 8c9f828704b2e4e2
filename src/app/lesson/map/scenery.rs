//! A page as scenery, for the renderer.

use glam::DVec2;

use super::page::{Mark, Page};
use crate::geometry::{Bounds, area};
use crate::level::{Outline, Paint, Scenery, Shape, Sign};

pub(super) fn scenery(page: Page) -> Scenery {
    let floor = Paint { color: page.paper, pattern: None };
    let mut scenery = Scenery { floor, ..Scenery::default() };
    for mark in page.marks {
        // Within a layer, signs lie over shapes.
        let layer = scenery.signs.len() as i32;
        let mut add = |outline: Option<Outline>, holes, color| {
            let (span, paint, solid, hidden) = (0..0, Paint { color, pattern: None }, false, false);
            let shape = |outline| Shape { span, outline, holes, paint, solid, hidden, layer };
            scenery.shapes.extend(outline.map(shape));
        };
        match mark {
            Mark::Area(rings, color) => {
                let mut rings = rings.into_iter().map(ring);
                add(rings.next().flatten(), rings.flatten().collect(), color);
            }
            Mark::Lines(lines, width, color) => {
                lines.into_iter().for_each(|line| add(strip(line, width), Vec::new(), color));
            }
            Mark::Pill(place, color) => {
                let radius = place.size().y / 2.0;
                let Bounds { min, max } = place.grown(-radius);
                let between = Bounds { min: min - DVec2::Y * radius, max: max + DVec2::Y * radius };
                add(Some(Outline::Circle { at: min, radius }), Vec::new(), color);
                if let Some(between) = ring(between.corners().into()) {
                    add(Some(between), Vec::new(), color);
                    add(Some(Outline::Circle { at: max, radius }), Vec::new(), color);
                }
            }
            Mark::Text(sign) => scenery.signs.push(Sign { layer, ..sign }),
        }
    }
    scenery
}

/// It runs a little past each end, so that two lines make a clean corner.
fn strip([from, to]: [DVec2; 2], width: f64) -> Option<Outline> {
    let tip = (to - from).normalize_or_zero() * width / 2.0;
    let side = tip.perp();
    ring(vec![from - side, to - side, to + tip, to + side, from + side, from - tip])
}

/// `None` for one with no area to speak of.
fn ring(mut points: Vec<DVec2>) -> Option<Outline> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    // A polygon that crosses itself can have parts whose areas cancel.
    let has_area = |three: &[DVec2]| area(&[points[0], three[0], three[1]]).abs() > 1e-9;
    points.windows(2).any(has_area).then_some(Outline::Polygon(points))
}
