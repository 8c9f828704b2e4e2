//! The beams that wait to be followed through their gates, nearest first.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;

use super::Wedge;
use crate::geometry::{NONE, nearest};

/// Rays closer than this many radians are one ray, as far as rounding can tell.
const HAIR: f64 = 1e-13;
/// How many of a view's latest beams a new one is tried against for joining.
const NEIGHBOURS: usize = 6;

/// Whether two directions are the same to within rounding.
fn same_ray(a: DVec2, b: DVec2) -> bool {
    a.perp_dot(b).abs() <= HAIR * a.dot(b)
}

#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub gate: u32,
    /// The view beyond the gate.
    pub view: u32,
    pub sector: u8,
    pub rays: [DVec2; 2],
    /// Where the rays meet the gate.
    pub entry: [DVec2; 2],
    /// From the eye to the entry.
    pub distance: f64,
    waiting: bool,
    earlier_in_view: u32,
}

#[derive(Default)]
pub(super) struct Queue {
    beams: Vec<Beam>,
    /// The bits of a distance, which sort as it does, and a beam.
    order: BinaryHeap<Reverse<(u64, u32)>>,
    latest_in_view: Vec<u32>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.beams.clear();
        self.order.clear();
        self.latest_in_view.clear();
    }

    /// Queues what lies beyond a wedge, joined to a waiting beam that it lies beside if there is one.
    pub fn add(&mut self, wedge: &Wedge, gate: u32, view: u32) {
        if same_ray(wedge.rays[0], wedge.rays[1]) {
            return;
        }
        if self.latest_in_view.len() <= view as usize {
            self.latest_in_view.resize(view as usize + 1, NONE);
        }
        let entry = wedge.far_ends();
        let distance = nearest(entry, DVec2::ZERO).length();
        let latest = &mut self.latest_in_view[view as usize];
        let mut number = *latest;
        for _ in 0..NEIGHBOURS {
            let Some(beam) = self.beams.get_mut(number as usize) else { break };
            if beam.waiting
                && (beam.gate, beam.sector) == (gate, wedge.sector)
                && let Some(side) =
                    (0..2).find(|&side| same_ray(beam.rays[side], wedge.rays[1 - side]))
            {
                (beam.rays[side], beam.entry[side]) = (wedge.rays[side], entry[side]);
                if distance < beam.distance {
                    beam.distance = distance;
                    self.order.push(Reverse((distance.to_bits(), number)));
                }
                return;
            }
            number = beam.earlier_in_view;
        }
        let number = self.beams.len() as u32;
        let (sector, rays, earlier_in_view) =
            (wedge.sector, wedge.rays, std::mem::replace(latest, number));
        self.beams.push(Beam {
            gate,
            view,
            sector,
            rays,
            entry,
            distance,
            waiting: true,
            earlier_in_view,
        });
        self.order.push(Reverse((distance.to_bits(), number)));
    }

    pub fn take_nearest(&mut self) -> Option<Beam> {
        loop {
            let Reverse((_, number)) = self.order.pop()?;
            let beam = &mut self.beams[number as usize];
            if std::mem::take(&mut beam.waiting) {
                return Some(*beam);
            }
        }
    }
}
