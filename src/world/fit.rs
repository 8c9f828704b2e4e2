//! Finds room for a portal on a wall that a ray has struck.
//!
//! It works on walls as they were typed, in which no portal has made a gap or a step.

use glam::DVec2;

use super::doorways::TOLERANCE;
use super::model::World;
use super::room::Part;
use crate::geometry::{Bounds, along, area, edges, nearest, snap_distance};
use crate::level::{CIRCLE_SIDES, Outline, WallKind};

/// A straight stretch of anything that stands in a room.
struct Line {
    ends: [DVec2; 2],
    /// By side: whether a portal along it would open it, and could be reached.
    bears: [bool; 2],
}

impl Line {
    fn bears_toward(&self, facing: DVec2) -> bool {
        self.bears[usize::from((self.ends[1] - self.ends[0]).perp_dot(facing) < 0.0)]
    }

    /// Whether both points are within a distance of it, were it endless.
    fn is_in_line(&self, points: [DVec2; 2], within: f64) -> bool {
        let direction = (self.ends[1] - self.ends[0]).normalize();
        points.iter().all(|&point| direction.perp_dot(point - self.ends[0]).abs() <= within)
    }
}

impl World {
    /// The ends of a portal on the plain wall or solid's edge that was struck at `at`, with their
    /// left toward `facing`. It is centred as near `at` as it can be without passing a corner,
    /// another portal, or anything that lies on the wall or stands out from it.
    ///
    /// The room's portal named `ignoring` counts as the wall that it lies on. A ray that ended at a
    /// gate struck no segment, and gives `NONE` for it.
    pub(crate) fn fit_portal(
        &self,
        room: usize,
        segment: u32,
        at: DVec2,
        facing: DVec2,
        width: f64,
        ignoring: &str,
    ) -> Option<[DVec2; 2]> {
        let ignored = self.portal_in(room, ignoring).or_else(|| {
            let number = ignoring.contains('/').then(|| self.portal_named(ignoring).ok())??;
            (self.portals[number as usize].room == room).then_some(number)
        });
        let segments = &self.rooms.get(room)?.segments;
        let struck = segments
            .get(segment as usize)
            .or_else(|| segments.get(self.portals[ignored? as usize].place as usize))?;
        let [a, b] = struck.ends;
        let slack = snap_distance(a.abs().max(b.abs()).max_element() + width);
        let off_wall = match struck.part {
            Part::Wall(_) | Part::Solid(_) => slack,
            Part::Portal(portal) if Some(portal) == ignored => slack + TOLERANCE * a.distance(b),
            _ => return None,
        };
        let near = TOLERANCE * width;
        if !(width.is_finite() && near > 4.0 * slack) {
            return None;
        }
        let lines =
            self.lines_meeting(room, Bounds::of([at]).grown(2.0 * width + off_wall), ignored);
        let away = |line: &Line| nearest(line.ends, at).distance(at);
        let host = (lines.iter())
            .filter(|line| line.bears_toward(facing) && line.is_in_line(struck.ends, off_wall))
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .filter(|line| away(line) <= off_wall + near)?;

        let ([a, b], origin) = (host.ends, nearest(host.ends, at));
        let side = (b - a).perp_dot(facing);
        let onward = (b - a).normalize() * side.signum();
        if side == 0.0 || side.is_nan() {
            return None;
        }
        let [least, most] = free_stretch(&lines, origin, onward, width, slack)?;
        let start = (-width / 2.0).min(most - width).max(least);
        (most - least >= width - slack)
            .then(|| [start, start + width].map(|it| origin + onward * it))
    }

    fn lines_meeting(&self, room: usize, bounds: Bounds, ignored: Option<u32>) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut add = |ends, bears| {
            lines.extend(Bounds::of(ends).meets(bounds).then_some(Line { ends, bears }));
        };
        for wall in &self.walls[room] {
            let sides = edges(&wall.points).take(wall.points.len() - usize::from(!wall.closed));
            sides.for_each(|ends| add(ends, [wall.kind == WallKind::Plain; 2]));
        }
        let shapes = self.scenery[room].shapes.iter();
        for shape in shapes.filter(|shape| shape.solid && shape.outline.bounds().meets(bounds)) {
            for (i, outline) in shape.rings().enumerate() {
                let ring = outline.corners(CIRCLE_SIDES);
                let is_outside_left = (area(&ring) < 0.0) == (i == 0);
                // No portal opens a circle.
                let is_straight = matches!(outline, Outline::Polygon(_));
                let bears = [is_outside_left, !is_outside_left].map(|it| it && is_straight);
                edges(&ring).for_each(|ends| add(ends, bears));
            }
        }
        self.objects[room].doors.iter().for_each(|door| add(door.points, [false; 2]));
        let portals = self.rooms[room].portals.iter().filter(|&&it| Some(it) != ignored);
        portals.for_each(|&number| add(self.portals[number as usize].ends, [false; 2]));
        lines
    }
}

/// How far back and how far onward from `origin` there is wall with nothing on it or on its left.
/// It is right as far as `width` each way.
fn free_stretch(
    lines: &[Line],
    origin: DVec2,
    onward: DVec2,
    width: f64,
    slack: f64,
) -> Option<[f64; 2]> {
    let (window, near) = ([-width, width].map(|it| origin + onward * it), TOLERANCE * width);
    let (mut walls, mut taken) = (Vec::new(), Vec::new());
    for line in lines {
        // Along the wall, and out from it.
        let ends = line.ends.map(|end| end - origin);
        let mut ends = ends.map(|end| DVec2::new(onward.dot(end), onward.perp_dot(end)));
        ends.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [low, high] = ends;
        let span = |[a, b]: [DVec2; 2]| [a.x.min(b.x), a.x.max(b.x)];
        if line.bears_toward(onward.perp()) && line.is_in_line(window, near / 2.0) {
            walls.push(span(ends));
        } else if -near <= low.y && high.y <= near {
            taken.push(span(ends));
        } else if low.y <= near && high.y > slack {
            let share = |height: f64| ((height - low.y) / (high.y - low.y)).clamp(0.0, 1.0);
            taken.push(span([0.0, near].map(|height| along(ends, share(height)))));
        }
    }
    walls.sort_by(|a, b| a[0].total_cmp(&b[0]));
    walls.dedup_by(|next, kept| {
        let joins = next[0] <= kept[1] + slack;
        kept[1] = if joins { kept[1].max(next[1]) } else { kept[1] };
        joins
    });
    let [mut least, mut most] = walls.into_iter().find(|it| it[0] <= slack && -slack <= it[1])?;
    // What stands right at the point is on the side where the wall ends sooner.
    let middle = 2.0 * slack * (least + most).signum();
    for [from, to] in taken {
        match (to < middle, from > middle) {
            (true, _) => least = least.max(to),
            (_, true) => most = most.min(from),
            _ => return None,
        }
    }
    Some([least, most])
}
