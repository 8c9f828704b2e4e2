//! One straight line, followed through portals.

use glam::{DMat2, DVec2};

use super::crossing::Exit;
use super::model::World;
use super::pose::Pose;
use super::room::{Doors, Passage, Purpose, Room};
use crate::geometry::{Mesh, NONE, along, crossing, nearest, orient};

/// A line that has crossed this many triangles passes no more links.
const MOST_STEPS: usize = 100_000_000;

/// A line to follow.
#[derive(Clone, Copy)]
pub(crate) struct Ray<'a> {
    pub from: Pose,
    /// In the view units of `from`.
    pub by: DVec2,
    pub purpose: Purpose,
    pub doors: &'a Doors,
    pub most_crossings: u32,
    pub pause: Pause,
}

impl<'a> Ray<'a> {
    /// One that does not pause.
    pub fn new(
        from: Pose,
        by: DVec2,
        purpose: Purpose,
        doors: &'a Doors,
        most_crossings: u32,
    ) -> Self {
        Self { from, by, purpose, doors, most_crossings, pause: Pause::Never }
    }
}

/// Where a line is to stop early, just after passing something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    Never,
    /// After anything that would not let it come back the same way.
    WhenOneWay,
    /// After that, and after every link.
    AtEachLink,
}

/// A stretch of a line that lies in one room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub room: usize,
    pub ends: [DVec2; 2],
    pub frame: DMat2,
    /// The gate that is crossed at its end.
    pub gate: Option<u32>,
}

impl Leg {
    pub fn start(&self, world: &World) -> Pose {
        Pose { at: self.ends[0], frame: self.frame, ..world.origin(self.room) }
    }

    /// From its start to its end, in view units.
    pub fn by(&self) -> DVec2 {
        self.frame * (self.ends[1] - self.ends[0])
    }
}

/// Why a line ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Arrived,
    Paused,
    Blocked { room: usize, segment: u32 },
    ScaleLimit,
    CrossingLimit,
    EdgeOfThePlane,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    /// Where it ended: on the near side of whatever stopped it.
    pub pose: Pose,
    /// The share of the line that was followed.
    pub share: f64,
    pub crossings: u32,
    pub stop: Stop,
    /// The unit normal, in view space and toward the line's start, of the last edge that was met.
    pub normal: DVec2,
    /// How many triangles were crossed.
    pub steps: usize,
}

impl World {
    /// Follows a line, and tells `on_leg` of each stretch of it in turn.
    ///
    /// Within a room every test is exact, so the line cannot slip between two edges that meet. A
    /// line through a corner passes on its left.
    pub(crate) fn follow(&self, ray: Ray<'_>, mut on_leg: impl FnMut(Leg)) -> Trip {
        let (pose, stop, normal) = (ray.from, Stop::Arrived, DVec2::ZERO);
        let mut trip = Trip { pose, share: 0.0, crossings: 0, stop, normal, steps: 0 };
        let mut triangle = self.rooms[ray.from.room].mesh.locate(ray.from.at);
        let mut rest = ray.from.frame.inverse() * ray.by;
        loop {
            let Pose { room: number, at: start, frame, .. } = trip.pose;
            let room = &self.rooms[number];
            let line = [room.mesh.inside(triangle, start), start + rest];
            if line[1] == start {
                trip.share = 1.0;
                return trip;
            }
            let (edge, passage) = match cross_room(room, triangle, line, &ray, &mut trip.steps) {
                Ok(last) => {
                    (trip.pose.at, trip.share) = (room.mesh.off_faces(last, line[1]), 1.0);
                    on_leg(Leg { room: number, ends: [start, trip.pose.at], frame, gate: None });
                    return trip;
                }
                Err(met) => met,
            };
            let ends = room.mesh.ends(edge);
            let share = crossing(line, ends);
            // Measured along the edge instead, the point would not agree with the share if the line
            // were tiny or grazed the edge. The edge of the plane is too long to measure along.
            let point = along(line, share);
            let point = if passage.is_some() { nearest(ends, point) } else { point };
            let leg = Leg { room: number, ends: [start, point], frame, gate: None };
            trip.share += (1.0 - trip.share) * share;
            rest *= 1.0 - share;
            let along_edge = (frame * (ends[1] - ends[0])).normalize_or_zero();
            trip.normal = along_edge.perp() * frame.determinant().signum();

            let mut side = edge / 3;
            trip.stop = match passage {
                None => Stop::EdgeOfThePlane,
                Some(Passage::Blocked(segment)) => Stop::Blocked { room: number, segment },
                Some(Passage::Open) => {
                    side = room.mesh.edge(edge).right / 3;
                    Stop::Paused
                }
                Some(Passage::Gate(_))
                    if trip.crossings == ray.most_crossings || trip.steps > MOST_STEPS =>
                {
                    Stop::CrossingLimit
                }
                Some(Passage::Gate(crossed)) => {
                    let exit @ Exit { gate, .. } = self.exit(crossed);
                    match come_out(exit, ends, point, trip.pose, &ray) {
                        Err(stop) => stop,
                        Ok(arrival) => {
                            on_leg(Leg { gate: Some(crossed), ..leg });
                            (trip.pose, triangle) = arrival;
                            trip.crossings += 1;
                            rest = gate.inverse * rest;
                            if ray.pause == Pause::AtEachLink
                                || (gate.one_way && ray.pause != Pause::Never)
                            {
                                return Trip { stop: Stop::Paused, ..trip };
                            }
                            continue;
                        }
                    }
                }
            };
            on_leg(leg);
            trip.pose.at = room.mesh.inside(side, point);
            return trip;
        }
    }
}

/// The pose and triangle beyond a gate that is entered at `point`, on the edge with these ends.
fn come_out(
    exit: Exit<'_>,
    ends: [DVec2; 2],
    point: DVec2,
    pose: Pose,
    ray: &Ray<'_>,
) -> Result<(Pose, u32), Stop> {
    // At the edge's very end, the next piece could lie behind a wall that meets the portal there.
    let pieces = exit.pieces_beyond(ends);
    let piece = exit.piece_at(exit.place(point)).clamp(*pieces.start(), *pieces.end());
    let room = exit.gate.far_room;
    if let Some(segment) = exit.blocker(piece, ray.purpose, ray.doors) {
        return Err(Stop::Blocked { room, segment });
    }
    let frame = exit.gate.carry(pose.frame).ok_or(Stop::ScaleLimit)?;
    let triangle = exit.entered(piece) / 3;
    let at = exit.room.mesh.inside(triangle, exit.point(point));
    Ok((Pose { room, at, frame, ..pose }, triangle))
}

/// Walks from the triangle that holds the line's start. Gives the triangle that holds its end, or
/// the half-edge at which the walk stopped and what is there: `None` at the edge of the plane.
fn cross_room(
    room: &Room,
    triangle: u32,
    [from, to]: [DVec2; 2],
    ray: &Ray<'_>,
    steps: &mut usize,
) -> Result<u32, (u32, Option<Passage>)> {
    let mesh = &room.mesh;
    let is_left = |p| orient(from, to, p) > 0.0;
    let ahead = Mesh::sides(triangle)
        .into_iter()
        .find(|&side| mesh.ends(side).map(is_left) == [false, true]);
    let Some(mut edge) = ahead else { return Ok(triangle) };
    loop {
        *steps += 1;
        let ([right, left], half) = (mesh.ends(edge), mesh.edge(edge));
        if orient(right, left, to) >= 0.0 {
            return Ok(edge / 3);
        }
        if half.right == NONE {
            return Err((edge, None));
        }
        let passage = room.passage(half, ray.purpose, ray.doors);
        let one_way = || room.passage_back(half, ray.purpose, ray.doors) != Passage::Open;
        if passage != Passage::Open || (ray.pause != Pause::Never && one_way()) {
            return Err((edge, Some(passage)));
        }
        edge = if is_left(half.apex) { half.right } else { half.left() };
    }
}
