//! The points of the surface that corners of rooms make: which are one, and the angle round each.

use std::collections::HashSet;

use glam::DVec2;

use super::caption::Caption;
use super::ground::Ground;
use super::layout::Layout;
use super::net::Net;
use super::occupancy::Occupancy;
use super::rooms::middle_of;
use super::sheet::{MOST_LABELS, Sheet, spots_round};
use crate::geometry::Bounds;
use crate::world::{ConePoint, Reach};

/// The caption lists no more different angles than this.
const MOST_ANGLES: usize = 4;
const MOST_DOTS: usize = 10 * MOST_LABELS;
/// Corners are at one place of a net if they are nearer than this share of their rooms' size.
const SAME_PLACE: f64 = 1e-3;

const NUMBERS: &str = "Corners with one number are one point.";
const DOTS: &str = "A dot is labelled with the angle round it.";
const MIRRORS: &str = "A corner between mirrors is labelled with the angle between them.";

pub(super) struct Corners {
    /// Each has one corner for each of its places on the map.
    points: Vec<ConePoint>,
    /// They are numbered if any lies at several places.
    has_numbers: bool,
    /// The caption's sentence, if it gives the angles of those that are not between mirrors.
    angles_told: Option<String>,
}

/// One place of a point, on the page.
pub(super) struct Dot {
    number: usize,
    at: DVec2,
    /// Where its label would best lie.
    outward: DVec2,
}

impl Corners {
    pub fn new(reach: &Reach<'_>, grounds: &[Ground<'_>], net: &Net) -> Self {
        let [mut points, mut flat] = reach.corners();
        for point in points.iter_mut().chain(&mut flat) {
            point.places = apart(&point.places, grounds, net);
        }
        // Where the surface is flat there is nothing to tell, unless the map parts the corners.
        flat.retain(|point| point.places.len() > 1);
        if points.len() + flat.len() <= MOST_LABELS {
            points.extend(flat);
        }
        points
            .sort_by_key(|it| (it.between_mirrors, it.shears, (it.degrees * 10.0).round() as u64));
        let has_numbers = points.iter().any(|point| point.places.len() > 1);
        Self { points, has_numbers, angles_told: None }
    }

    pub fn explain(&mut self, caption: &mut Caption) {
        if self.points.len() > MOST_LABELS {
            caption.add(&format!("{} cone points are too many to mark.", self.points.len()));
            return self.points.clear();
        }
        let cones = &self.points[..self.points.partition_point(|it| !it.between_mirrors)];
        if self.has_numbers {
            caption.add(NUMBERS);
        }
        let alike = Vec::from_iter(cones.chunk_by(|a, b| angle(a) == angle(b)));
        let are_few = self.has_numbers && (1..=MOST_ANGLES).contains(&alike.len());
        self.angles_told = are_few.then(|| angles(&alike)).filter(|it| caption.add(it));
        if !cones.is_empty() && self.angles_told.is_none() {
            caption.add(DOTS);
        }
        if cones.len() < self.points.len() {
            caption.add(MIRRORS);
        }
    }

    /// Takes out of the caption what it says of labels that had no room.
    pub fn correct(&self, caption: &mut Caption, [of_cones, of_mirrors]: [bool; 2]) {
        let angles = self.angles_told.as_deref().unwrap_or(DOTS);
        for (sentence, is_true) in
            [(NUMBERS, of_cones || of_mirrors), (angles, of_cones), (MIRRORS, of_mirrors)]
        {
            if !is_true {
                caption.replace(sentence, None);
            }
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, layout: &Layout, grounds: &[Ground<'_>]) -> Vec<Dot> {
        let middles = Vec::from_iter(grounds.iter().map(middle_of));
        let mut dots = Vec::new();
        for (number, point) in self.points.iter().enumerate() {
            dots.extend(point.places.iter().map(|&(room, at)| {
                let [at, middle] = [at, middles[room]].map(|it| layout.place(room, it));
                Dot { number, at, outward: (at - middle).normalize_or(DVec2::Y) }
            }));
        }
        dots.truncate(MOST_DOTS);
        // A net may bring different points to one place. Each then steps into a room of its own.
        let (palette, radius) = (sheet.palette, 4.6 * sheet.pen.max(0.5));
        let places = Vec::from_iter(dots.iter().map(|dot| (dot.number, dot.at)));
        for dot in &mut dots {
            if places.iter().any(|&(other, at)| other != dot.number && at.distance(dot.at) < 0.1) {
                (dot.at, dot.outward) = (dot.at - dot.outward * 2.4 * radius, -dot.outward);
            }
            let rim = palette.pick(palette.paper(), palette.ink());
            sheet.dot(dot.at, radius, [rim, palette.accent(dot.number)]);
        }
        dots
    }

    /// Off the rooms' floors wherever there is room. Says whether any point got a label: one that is
    /// not between mirrors, and one that is.
    pub fn label(
        &self,
        sheet: &mut Sheet,
        dots: &[Dot],
        layout: &Layout,
        grounds: &[Ground<'_>],
    ) -> [bool; 2] {
        let (mut floors, mut labelled) = (Occupancy::default(), [false; 2]);
        let bounded = grounds.iter().enumerate().filter(|it| !dots.is_empty() && !it.1.is_endless);
        floors.add(bounded.flat_map(|(room, ground)| {
            ground.triangles().map(move |[a, b, c]| [a, b, c, c].map(|it| layout.place(room, it)))
        }));
        for &Dot { number, at, outward } in dots {
            let (point, name) = (&self.points[number], number + 1);
            let text =
                match (self.has_numbers, self.angles_told.is_some() && !point.between_mirrors) {
                    (true, true) => name.to_string(),
                    (true, false) => format!("{name}: {}", angle(point)),
                    (false, _) => angle(point),
                };
            let color = sheet.palette.pick(sheet.palette.accent(number), sheet.palette.ink());
            // It must not be taken for another point's.
            let is_nearest = |place: Bounds| {
                let away = |dot: DVec2| dot.distance(dot.clamp(place.min, place.max));
                dots.iter().all(|dot| dot.number == number || away(dot.at) > 1.5 * away(at))
            };
            let (label, spots) = (sheet.label(text, 13.0), spots_round(at, outward));
            let outside =
                sheet.find(&label, &spots, |it| is_nearest(it) && !floors.meets(it.corners()));
            if let Some(place) = outside.or_else(|| sheet.find(&label, &spots, is_nearest)) {
                sheet.write_plain(&label, place, color);
                labelled[usize::from(point.between_mirrors)] = true;
            }
        }
        labelled
    }
}

/// Round a point whose lap shears, the angle depends on where the lap begins.
fn angle(point: &ConePoint) -> String {
    format!("{}{}°", if point.shears { "~" } else { "" }, (point.degrees * 10.0).round() / 10.0)
}

/// One of each set of corners that lie together in the net.
fn apart(corners: &[(usize, DVec2)], grounds: &[Ground<'_>], net: &Net) -> Vec<(usize, DVec2)> {
    let sizes = corners.iter().map(|&(room, _)| grounds[room].bounds.size().max_element());
    let cell = sizes.fold(f64::INFINITY, f64::min) * SAME_PLACE;
    let mut taken = HashSet::new();
    let is_new = |&&(room, at): &&(usize, DVec2)| {
        let (piece, map) = net.places[room];
        let own = (map.transform_point2(at) / cell).floor().as_i64vec2();
        let near = (-1..=1).flat_map(|x| (-1..=1).map(move |y| own.saturating_add((x, y).into())));
        !{ near }.any(|it| taken.contains(&(piece, it))) && taken.insert((piece, own))
    };
    corners.iter().filter(is_new).copied().collect()
}

/// The sentence for runs of points that have one angle, which are numbered from 1.
fn angles(runs: &[&[ConePoint]]) -> String {
    let mut last = 0;
    let parts = runs.iter().map(|run| {
        let first = last + 1;
        last += run.len();
        let which = match run.len() {
            1 => format!("point {first}"),
            2 => format!("points {first} and {last}"),
            _ => format!("points {first} to {last}"),
        };
        format!("{} round {which}", angle(&run[0]))
    });
    format!("The angle is {}.", Vec::from_iter(parts).join(", "))
}
