mod edits;
mod fit;
mod fresh;

use glam::{DMat2, DVec2, dvec2};

use super::{Glue, Purpose, Ray, Stop, World};

fn ends(a: (f64, f64), b: (f64, f64)) -> [DVec2; 2] {
    [a.into(), b.into()]
}

/// Where a line from a point of the first room ends, and why.
fn shoot(world: &World, from: (f64, f64), by: (f64, f64)) -> (usize, DVec2, Stop) {
    let from = world.place(0, from.into(), DMat2::IDENTITY);
    let trip = world.follow(Ray::new(from, by.into(), Purpose::Motion, &[], 100), |_| {});
    (trip.pose.room, (trip.pose.at * 1e6).round() / 1e6, trip.stop)
}
