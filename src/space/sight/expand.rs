//! Triangular expansion: spreads a beam across one room's mesh until it meets faces.
//!
//! Right and left are the room's own here. In a mirrored view they are swapped in view space, so
//! every cross product is multiplied by the view's sign.

use glam::DVec2;

use super::{End, Wedge, beams::Beam, sectors::Sectors, views::View, wedge::meet};
use crate::geometry::{Fetched, HalfPlane, Mesh, NONE};
use crate::world::{Doors, Passage, Pose, Purpose, Room, World};

/// From where, how far, and what for.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub eye: Pose,
    /// Half the width and half the height of the rectangle to fill. Both are positive.
    pub range: DVec2,
    pub purpose: Purpose,
    pub doors: &'a Doors,
    /// The most wedges to find.
    pub budget: usize,
}

/// The part of a beam that has come to one half-edge.
#[derive(Clone, Copy)]
pub(super) struct Front {
    edge: u32,
    /// The right ray, then the left.
    rays: [DVec2; 2],
    /// The half-edge's right end, then its left, in view space.
    ends: [DVec2; 2],
}

pub(super) struct Expansion<'a> {
    pub room: &'a Room,
    pub view: View,
    pub query: &'a Query<'a>,
    pub sectors: &'a Sectors,
    pub stack: &'a mut Vec<Front>,
    pub wedges: &'a mut Vec<Wedge>,
    pub fetched: &'a mut Fetched,
    /// How many more triangles may be crossed.
    pub steps: &'a mut usize,
}

/// What all the wedges of one beam share.
struct Course {
    view: u32,
    sector: u8,
    near: [DVec2; 2],
    within: HalfPlane,
    sign: f64,
    /// Wedges from here on are this beam's.
    first_wedge: usize,
}

impl Course {
    /// Swaps a pair between the room's right and left and the view's.
    fn turned(&self, [a, b]: [DVec2; 2]) -> [DVec2; 2] {
        if self.sign < 0.0 { [b, a] } else { [a, b] }
    }

    /// Whether a point beyond the edge with these ends lies left of the right ray, and whether it
    /// lies right of the left one. A point on a ray does not split the beam.
    #[inline]
    fn place(&self, point: DVec2, rays: [DVec2; 2], ends: [DVec2; 2]) -> (bool, bool) {
        match (rays[0].perp_dot(point) * self.sign > 0.0, point.perp_dot(rays[1]) * self.sign > 0.0)
        {
            // Only rounding puts a point behind a beam. It is then along the edge, to one side.
            (false, false) => {
                let left =
                    (point - rays[0].normalize() * point.length()).dot(ends[1] - ends[0]) > 0.0;
                (left, !left)
            }
            sides => sides,
        }
    }
}

/// The directions that lie in both of two cones, each less than a half turn wide.
fn common(a: [DVec2; 2], b: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let holds =
        |[low, high]: [DVec2; 2], ray: DVec2| low.perp_dot(ray) >= 0.0 && ray.perp_dot(high) >= 0.0;
    let inner = |side: usize| {
        [(a, b[side]), (b, a[side])].into_iter().find(|&(cone, ray)| holds(cone, ray))
    };
    Some([inner(0)?.1, inner(1)?.1])
}

impl Expansion<'_> {
    /// Spreads from the eye: in all directions, or in those of a cone. False if the budget ran out.
    pub fn around_eye(&mut self, cone: Option<[DVec2; 2]>) -> bool {
        let mesh = &self.room.mesh;
        let triangle = mesh.locate(self.query.eye.at);
        for edge in Mesh::sides(triangle) {
            let ends = mesh.ends(edge).map(|end| self.view.to_view(end));
            let [from, to] = if self.view.is_mirrored() { [ends[1], ends[0]] } else { ends };
            if from.dot(to) > 0.0 && from.perp_dot(to) <= 0.0 {
                continue;
            }
            let (mut sector, last, mut low) = (self.sectors.of(from), self.sectors.of(to), from);
            loop {
                let high = if sector == last { to } else { self.sectors.rim(sector)[1] };
                let course = self.course(0, sector, [DVec2::ZERO; 2]);
                let rays = cone.map_or(Some([low, high]), |cone| common([low, high], cone));
                if let Some(rays) = rays.filter(|[low, high]| low.perp_dot(*high) > 0.0)
                    && !self.spread(&course, Front { edge, rays: course.turned(rays), ends }, false)
                {
                    return false;
                }
                if sector == last {
                    break;
                }
                (sector, low) = (self.sectors.next(sector), high);
            }
        }
        true
    }

    /// Spreads a beam from the far portal of its gate. False if the budget ran out.
    pub fn through(&mut self, world: &World, beam: &Beam) -> bool {
        let (exit, mesh, view) = (world.exit(beam.gate), &self.room.mesh, self.view);
        let (pieces, edge) = (exit.pieces(), |i: usize| exit.crossed(exit.nth_from_right(i)));
        let ends = |i: usize| mesh.ends(edge(i)).map(|end| view.to_view(end));
        let Query { purpose, doors, .. } = *self.query;

        let course = self.course(beam.view, beam.sector, beam.entry);
        let mut rays = course.turned(beam.rays);
        let whole = if pieces > 1 { [ends(0)[0], ends(pieces - 1)[1]] } else { rays };
        let (mut first, mut last) = (0, pieces - 1);
        while first < last {
            let middle = (first + last) / 2;
            if course.place(ends(middle)[1], rays, whole).0 {
                last = middle
            } else {
                first = middle + 1
            }
        }
        for i in first..pieces {
            let mut front = Front { edge: edge(i), rays, ends: ends(i) };
            let sides = (i + 1 < pieces).then(|| course.place(front.ends[1], rays, whole));
            match sides {
                Some((false, _)) => continue,
                Some((true, true)) => (front.rays[1], rays[0]) = (front.ends[1], front.ends[1]),
                _ => {}
            }
            if let Some(segment) = exit.blocker(exit.nth_from_right(i), purpose, doors) {
                self.finish(&course, front, End::Blocked(segment));
            } else if !self.spread(&course, front, true) {
                return false;
            }
            if sides != Some((true, true)) {
                break;
            }
        }
        self.wedges.len() <= self.query.budget
    }

    fn course(&self, view: u32, sector: u8, near: [DVec2; 2]) -> Course {
        let sign = if self.view.is_mirrored() { -1.0 } else { 1.0 };
        let within = self.sectors.within(sector);
        Course { view, sector, near, within, sign, first_wedge: self.wedges.len() }
    }

    /// Follows a front to all its ends, from right to left. `arriving` passes the first edge's face.
    fn spread(&mut self, course: &Course, mut front: Front, mut arriving: bool) -> bool {
        let (room, mesh, view) = (self.room, &self.room.mesh, self.view);
        let Query { purpose, doors, budget, .. } = *self.query;
        let mut steps = *self.steps;
        self.stack.clear();
        while steps > 0 {
            steps -= 1;
            let half = mesh.edge(front.edge);
            mesh.prefetch(front.edge, self.fetched);
            let passage = if arriving { Passage::Open } else { room.passage(half, purpose, doors) };
            arriving = false;
            let end = match passage {
                Passage::Blocked(segment) => End::Blocked(segment),
                Passage::Gate(gate) => End::Gate(gate),
                Passage::Open
                    if half.right == NONE
                        || front.ends.iter().all(|&end| course.within.excess(end) > 0.0) =>
                {
                    End::Range
                }
                Passage::Open => {
                    let (Front { rays, ends, .. }, apex) = (front, view.to_view(half.apex));
                    let right = Front { edge: half.right, rays, ends: [ends[0], apex] };
                    let left = Front { edge: half.left(), rays, ends: [apex, ends[1]] };
                    front = match course.place(apex, rays, ends) {
                        (true, true) => {
                            self.stack.push(Front { rays: [apex, rays[1]], ..left });
                            Front { rays: [rays[0], apex], ..right }
                        }
                        (true, false) => right,
                        (false, _) => left,
                    };
                    continue;
                }
            };
            self.finish(course, front, end);
            match self.stack.pop() {
                _ if self.wedges.len() > budget => break,
                Some(next) => front = next,
                None => {
                    *self.steps = steps;
                    return true;
                }
            }
        }
        false
    }

    /// Ends a front at its edge, or at the range where that comes first.
    #[inline]
    fn finish(&mut self, course: &Course, front: Front, end: End) {
        let Front { rays, ends, .. } = front;
        if end != End::Range && ends.iter().all(|&end| course.within.excess(end) <= 0.0) {
            return self.add(course, rays, ends, end);
        }
        let rim = course.turned(self.sectors.rim(course.sector));
        let points = rays.map(|ray| meet(ray, ends));
        let [right, left] = points.map(|point| course.within.excess(point));
        if end == End::Range || (right >= 0.0 && left >= 0.0) {
            self.add(course, rays, rim, End::Range);
        } else if right <= 0.0 && left <= 0.0 {
            self.add(course, rays, ends, end);
        } else {
            let (inner, outer) = if right < 0.0 { (0, 1) } else { (1, 0) };
            let share = [right, left][inner] / ([right, left][inner] - [right, left][outer]);
            let border = points[inner] + (points[outer] - points[inner]) * share;
            for (side, rays) in [[rays[0], border], [border, rays[1]]].into_iter().enumerate() {
                // The outer part of an edge that is seen end on has no width.
                if rays[0].perp_dot(rays[1]) * course.sign > 0.0 {
                    let (far, end) = if side == inner { (ends, end) } else { (rim, End::Range) };
                    self.add(course, rays, far, end);
                }
            }
        }
    }

    /// Adds a wedge, or widens the last one if the same thing ends it.
    #[inline]
    fn add(&mut self, course: &Course, rays: [DVec2; 2], far: [DVec2; 2], end: End) {
        if let Some(last) = self.wedges[course.first_wedge..].last_mut()
            && last.end == end
        {
            let side = usize::from(course.sign > 0.0);
            (last.rays[side], last.far[side]) = (rays[1], far[1]);
            return;
        }
        let Course { view, sector, near, .. } = *course;
        self.wedges.push(Wedge {
            rays: course.turned(rays),
            near,
            far: course.turned(far),
            end,
            view,
            sector,
        });
    }
}
