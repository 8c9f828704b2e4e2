//! Spreading from cell to cell, in time that only their number bounds.

use foldhash::HashSet;

use super::cover::{Cover, Crossing, Place, Target, nearer};
use super::queue::Queue;
use super::work;
use crate::geometry::{NONE, along, nearest};
use crate::space::Space;
use crate::world::SAME_PLACE;

/// The crossings and the length of a fairly short way. Each cell is entered once, at its point nearest to the last.
pub(super) fn route(
    cover: &mut Cover,
    space: Space<'_>,
    start: Place,
    target: &Target,
) -> Option<(Vec<u32>, f64)> {
    let (mut queue, mut entered_by) = (Queue::default(), Vec::<Option<u32>>::new());
    queue.push(0.0, (start, NONE));
    while let Some((distance, (Place { cell, at }, entrance))) = queue.pop() {
        cover.work.add(work::WINDOW);
        if cover.work.is_spent() {
            return None;
        }
        entered_by.resize(cover.cells.len(), None);
        if entered_by[cell as usize].is_some() {
            continue;
        }
        entered_by[cell as usize] = Some(entrance);
        if let Some(goal) = cover.find(cell, target) {
            let before =
                |&number: &u32| entered_by[cover.crossings.get(number as usize)?.from as usize / 3];
            let mut route = Vec::from_iter(std::iter::successors(Some(entrance), before));
            route.pop();
            route.reverse();
            return Some((route, distance + at.distance(goal)));
        }
        for side in 3 * cell..3 * cell + 3 {
            for number in cover.crossings_of(space, side) {
                let crossing = &cover.crossings[number as usize];
                let ends = crossing.span.map(|place| along(cover.ends(side), place));
                let point = nearest([nearer(ends), ends[usize::from(nearer(ends) == ends[0])]], at);
                let far = cover.map(crossing).map_or(point, |map| map.apply(point));
                let place = Place { cell: crossing.to / 3, at: far };
                queue.push(distance + at.distance(point), (place, number));
            }
        }
    }
    None
}

/// Whether a wall, or the edge of the plane, can be come to from a cell before the work is spent.
pub(super) fn meets_a_wall(cover: &mut Cover, space: Space<'_>, start: u32) -> bool {
    let (mut waiting, mut reached) = (vec![start], HashSet::from_iter([start]));
    while let Some(cell) = waiting.pop().filter(|_| !cover.work.is_spent()) {
        cover.work.add(work::WINDOW);
        for side in 3 * cell..3 * cell + 3 {
            let mut open = 0.0;
            for number in cover.crossings_of(space, side) {
                let Crossing { to, span, .. } = cover.crossings[number as usize];
                open += span[1] - span[0];
                waiting.extend(reached.insert(to / 3).then_some(to / 3));
            }
            if open < 1.0 - SAME_PLACE {
                return true;
            }
        }
    }
    false
}
