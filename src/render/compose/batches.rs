//! Gathers what is made view by view into few draws.

use std::sync::Arc;

use super::list::{Corner, Draw, DrawList, Job, Paint, Source, WedgeInstance};

/// Where a draw comes among those of its job. Within a view, figures that follow each other and are
/// painted alike are one run.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    pub run: u32,
    pub room: u32,
}

type Key = (Job, u32, Source, Paint, u32, u32, u32);

#[derive(Default)]
pub(super) struct Batches {
    pub wedges: Vec<WedgeInstance>,
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
    /// Their ranges are in the lists above.
    draws: Vec<Draw>,
    /// Each ends in the place of its draw.
    keys: Vec<Key>,
}

impl Batches {
    pub fn clear(&mut self) {
        self.wedges.clear();
        self.corners.clear();
        self.indices.clear();
        self.draws.clear();
        self.keys.clear();
    }

    pub fn add(&mut self, draw: Draw, Order { run, room }: Order) {
        if !draw.range.is_empty() {
            let downward = |number: u32| if draw.job == Job::Opaque { !number } else { number };
            let place = downward(self.draws.len() as u32);
            self.keys.push((
                draw.job,
                downward(run),
                draw.source,
                draw.paint,
                room,
                draw.stencil,
                place,
            ));
            self.draws.push(draw);
        }
    }

    pub fn len(&self) -> usize {
        self.draws.len()
    }

    /// Lets the draws from this one on, which are those of one view, do with no mask.
    pub fn unmask(&mut self, first: usize) {
        let all_opaque = self.draws[first..].iter().all(|draw| draw.job == Job::Opaque);
        for (draw, key) in self.draws[first..].iter_mut().zip(&mut self.keys[first..]) {
            // That of the pixels which no wedge has marked.
            (draw.stencil, key.5) = (0, 0);
            if all_opaque {
                (draw.job, key.0, key.1, key.6) = (Job::Unmasked, Job::Unmasked, !key.1, !key.6);
            }
        }
    }

    /// Adds a convex polygon's corners and triangles.
    pub fn polygon(&mut self, corners: impl Iterator<Item = Corner>) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners);
        triangulate(first, self.corners.len() as u32 - first, &mut self.indices);
    }

    pub fn finish(&mut self, list: &mut DrawList) {
        list.wedges.clear();
        list.indices.clear();
        list.draws.clear();
        list.corners.clone_from(&self.corners);
        self.keys.sort_unstable();
        for &(job, .., place) in &self.keys {
            let draw = &self.draws[if job == Job::Opaque { !place } else { place } as usize];
            let given = draw.range.start as usize..draw.range.end as usize;
            let end = if draw.source == Source::Wedges {
                list.wedges.extend(&self.wedges[given]);
                list.wedges.len() as u32
            } else {
                list.indices.extend(&self.indices[given]);
                list.indices.len() as u32
            };
            let state =
                |d: &Draw| (d.job, d.source, d.paint, d.stencil, d.image.as_ref().map(Arc::as_ptr));
            match list.draws.last_mut() {
                Some(last) if state(last) == state(draw) => last.range.end = end,
                _ => list
                    .draws
                    .push(Draw { range: end - draw.range.len() as u32..end, ..draw.clone() }),
            }
        }
    }
}

/// Cuts off every other corner, lap after lap. Most triangles come out small, where a fan's would
/// all be long.
pub(super) fn triangulate(first: u32, count: u32, indices: &mut Vec<u32>) {
    let mut stride = 1;
    while 2 * stride < count {
        for i in (0..count - stride).step_by(2 * stride as usize) {
            let third = if i + 2 * stride < count { i + 2 * stride } else { 0 };
            indices.extend([first + i, first + i + stride, first + third]);
        }
        stride *= 2;
    }
}
