//! Random levels with every kind of link, and a plain model of each that shares nothing with
//! the engine but the sign of a triangle.

use std::fmt::Write;

use fastrand::Rng;
use glam::{DAffine2, DMat2, DVec2};

use crate::geometry::{edges, orient};
use crate::property::{self, between, toml_matrix, toml_points};
use crate::world::World;

/// Every room is walled in at this distance from its origin.
pub const YARD: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Open,
    Wall,
    /// `onward` takes points of this room to the far one, where they come out of `line`.
    Link {
        room: usize,
        line: usize,
        onward: DAffine2,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub ends: [DVec2; 2],
    /// As met from the left, then from the right.
    pub faces: [Face; 2],
    pub is_portal: bool,
}

impl Line {
    pub fn face_toward(&self, point: DVec2) -> Face {
        self.faces[usize::from(orient(self.ends[0], self.ends[1], point) < 0.0)]
    }

    /// Where along `path` it passes clean through this line.
    pub fn crossed_by(&self, [from, to]: [DVec2; 2]) -> Option<f64> {
        let [a, b] = self.ends;
        let (before, after) = (orient(a, b, from), orient(a, b, to));
        let apart = before * after < 0.0 && orient(from, to, a) * orient(from, to, b) <= 0.0;
        apart.then(|| before / (before - after))
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let [a, b] = self.ends;
        a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
    }

    pub fn holds(&self, point: DVec2) -> bool {
        self.nearest(point).distance(point) < 1e-9
    }
}

pub struct Tangle {
    pub rooms: Vec<Vec<Line>>,
    pub text: String,
    /// Points lie on a coarse grid, so that lines often meet, overlap and run parallel.
    on_grid: bool,
    /// Every link only moves, turns or mirrors.
    is_rigid: bool,
}

impl Tangle {
    pub fn random(rng: &mut Rng) -> (Self, World) {
        Self::new(rng, false)
    }

    pub fn rigid(rng: &mut Rng) -> (Self, World) {
        Self::new(rng, true)
    }

    fn new(rng: &mut Rng, is_rigid: bool) -> (Self, World) {
        loop {
            let (rooms, text, on_grid) = (Vec::new(), String::new(), rng.bool());
            let mut tangle = Self { rooms, text, on_grid, is_rigid };
            (0..rng.usize(1..4)).for_each(|_| tangle.add_room(rng));
            tangle.add_links(rng);
            // Linked portals may coincide, which is an error.
            if let Ok(world) = World::parse(&tangle.text)
                && !tangle.has_a_wall_almost_along_a_portal()
            {
                return (tangle, world);
            }
        }
    }

    /// The format moves such a wall onto the portal and opens it, which this model does not do.
    fn has_a_wall_almost_along_a_portal(&self) -> bool {
        self.rooms.iter().any(|lines| {
            lines.iter().filter(|line| line.is_portal).any(|Line { ends: [p, q], .. }| {
                lines.iter().filter(|line| !line.is_portal).any(|&Line { ends: [a, b], .. }| {
                    let off = orient(a, b, *p).abs().max(orient(a, b, *q).abs()) / a.distance(b);
                    (1e-9..=1e-3 * p.distance(*q)).contains(&off)
                })
            })
        })
    }

    pub fn point(&self, rng: &mut Rng) -> DVec2 {
        let point = property::point(rng, YARD - 1.0);
        if self.on_grid { point.round() } else { point }
    }

    fn segment(&self, rng: &mut Rng) -> [DVec2; 2] {
        let mut tries = std::iter::repeat_with(|| [self.point(rng), self.point(rng)]);
        tries.find(|[a, b]| (0.5..6.0).contains(&a.distance(*b))).unwrap()
    }

    fn segment_of_three(&self, rng: &mut Rng) -> [DVec2; 2] {
        let mut tries = std::iter::repeat_with(|| match self.segment(rng) {
            [a, b] if !self.on_grid => [a, a + (b - a).normalize() * 3.0],
            ends => ends,
        });
        let fits = |end: &DVec2| end.abs().max_element() < YARD - 0.5;
        tries.find(|[a, b]| (a.distance(*b) - 3.0).abs() < 1e-9 && fits(b)).unwrap()
    }

    fn add_room(&mut self, rng: &mut Rng) {
        let wall = |ends| Line { ends, faces: [Face::Wall; 2], is_portal: false };
        let mut lines = Vec::new();
        let mut text = format!("[[room]]\nname = 'r{}'\n", self.rooms.len());
        for name in 0..rng.usize(1..5) {
            let ends = if self.is_rigid { self.segment_of_three(rng) } else { self.segment(rng) };
            let points = toml_points(&ends);
            writeln!(text, "[[room.portal]]\nname = 'p{name}'\npoints = {points}").unwrap();
            lines.push(Line { is_portal: true, ..wall(ends) });
        }
        let fence = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let mut walls = vec![fence.map(|corner| DVec2::from(corner) * YARD).to_vec()];
        for _ in 0..rng.usize(0..5) {
            let ([a, b], [p, q]) = (self.segment(rng), lines[rng.usize(..lines.len())].ends);
            let barb = a + (b - a).perp() * property::magnitude(rng, 0.01, 0.2);
            walls.push(match rng.u8(..6) {
                0 => vec![a, b, barb],
                1 if a != p => vec![a, p],
                2 => vec![p - (q - p) / 8.0, q + (q - p) / 8.0],
                _ => vec![a, b],
            });
        }
        for points in walls {
            writeln!(text, "[[room.wall]]\npoints = {}", toml_points(&points)).unwrap();
            lines.extend(points.array_windows().map(|&ends| wall(ends)));
        }
        let ([a, b], c) = (self.segment(rng), self.point(rng));
        if orient(a, b, c) > 0.5 {
            let points = toml_points(&[a, b, c]);
            writeln!(text, "[[room.shape]]\nsolid = true\npoints = {points}").unwrap();
            let faces = [Face::Open, Face::Wall];
            lines.extend(edges(&[a, b, c]).map(|ends| Line { faces, ..wall(ends) }));
        }
        self.rooms.push(lines);
        self.text += &text;
    }

    fn add_links(&mut self, rng: &mut Rng) {
        let mut free = Vec::new();
        for (room, lines) in self.rooms.iter().enumerate() {
            free.extend((0..lines.len()).filter(|&i| lines[i].is_portal).map(|i| (room, i)));
        }
        rng.shuffle(&mut free);
        while let Some(near) = free.pop() {
            let (side, one_way) = (rng.usize(..2), rng.u8(..8) == 0);
            match (rng.u8(..6), free.last().copied()) {
                (0, _) | (_, None) => self.link_sides(rng, near, near, &[[side, side]], false),
                (1, _) if !self.is_rigid => self.link_by_matrix(rng, near),
                (2, _) => self.link_sides(rng, near, near, &[[0, 1]], false),
                (kind, Some(far)) => {
                    let single = [[side, rng.usize(..2)]];
                    let sides = if kind == 3 { &single[..] } else { &[[0, 1], [1, 0]] };
                    if one_way {
                        self.rooms[far.0][far.1].faces = [Face::Open; 2];
                    }
                    self.link_sides(rng, near, far, sides, one_way);
                    free.pop();
                }
            }
        }
    }

    fn link_sides(
        &mut self,
        rng: &mut Rng,
        near: (usize, usize),
        far: (usize, usize),
        sides: &[[usize; 2]],
        one_way: bool,
    ) {
        let (mirror, mut stretch, mut shear) = (rng.bool(), 1.0, 0.0);
        if rng.bool() && !self.is_rigid && (near, sides[0][0]) != (far, sides[0][1]) {
            (stretch, shear) = (property::magnitude(rng, 0.4, 2.5), between(rng, -1.0, 1.0));
        }
        for &[near_side, far_side] in sides {
            let seen = |(room, line): (usize, usize), side: usize| {
                let ends = self.rooms[room][line].ends;
                (ends[side], ends[1 - side] - ends[side])
            };
            let ((p1, d1), (p2, d2)) = (seen(near, near_side), seen(far, far_side));
            let (origin, along) = if mirror { (p1, d1) } else { (p1 + d1, -d1) };
            let map = DAffine2::from_cols(along, -stretch * d1.perp() - shear * d1, origin)
                * DAffine2::from_cols(d2, d2.perp(), p2).inverse();
            self.glue((near, near_side), (far, far_side), map, one_way);
            let name =
                |(room, line), side: usize| format!("r{room}/p{line}.{}", ["left", "right"][side]);
            let (from, to) = (name(near, near_side), name(far, far_side));
            self.text += &format!(
                "[[link]]\nfrom = '{from}'\nto = '{to}'\nmirror = {mirror}\n\
                 stretch = {stretch:?}\nshear = {shear:?}\none_way = {one_way}\n"
            );
        }
    }

    fn link_by_matrix(&mut self, rng: &mut Rng, near: (usize, usize)) {
        let (line, room) = (self.rooms[near.0][near.1], rng.usize(..self.rooms.len()));
        let mut maps = std::iter::repeat_with(|| {
            DAffine2::from_mat2_translation(property::matrix(rng), property::point(rng, 3.0))
        });
        let far_ends = |map: &DAffine2| line.ends.map(|end| map.inverse().transform_point2(end));
        let fits = |map: &_| far_ends(map).iter().all(|end| end.abs().max_element() < YARD - 0.5);
        let map = maps.find(fits).unwrap();
        let far = (room, self.rooms[room].len());
        self.rooms[room].push(Line { ends: far_ends(&map), ..line });
        let flips = usize::from(map.matrix2.determinant() > 0.0);
        (0..2).for_each(|side| self.glue((near, side), (far, side ^ flips), map, false));
        let (matrix, shift) = (toml_matrix(map.matrix2), map.translation.to_array());
        self.text += &format!(
            "[[link]]\nfrom = 'r{}/p{}'\nroom = 'r{room}'\nmatrix = {matrix}\nshift = {shift:?}\n",
            near.0, near.1
        );
    }

    fn glue(
        &mut self,
        (near, near_side): ((usize, usize), usize),
        (far, far_side): ((usize, usize), usize),
        map: DAffine2,
        one_way: bool,
    ) {
        let link = |(room, line), onward| Face::Link { room, line, onward };
        self.rooms[near.0][near.1].faces[near_side] = link(far, map.inverse());
        if !one_way {
            self.rooms[far.0][far.1].faces[far_side] = link(near, map);
        }
    }

    /// Whether a line has no effect at `point`, on one who comes from `from`, because of a portal
    /// that lies along it.
    pub fn yields(&self, room: usize, line: &Line, from: DVec2, point: DVec2) -> bool {
        let direction = |line: &Line| (line.ends[1] - line.ends[0]).normalize();
        let opens = |portal: &Line| match line.is_portal {
            true => matches!(portal.face_toward(from), Face::Link { .. }),
            false => portal.faces != [Face::Open; 2],
        };
        self.rooms[room].iter().filter(|other| other.is_portal).any(|portal| {
            let along = direction(portal).perp_dot(direction(line)).abs() < 1e-9;
            along && !std::ptr::eq(portal, line) && portal.holds(point) && opens(portal)
        })
    }

    /// Adds the view directions, from an eye at `at`, of every end, crossing and nearest point within
    /// `reach`, through portals to some depth, whether it can be seen or not.
    pub fn landmarks(
        &self,
        room: usize,
        to_view: DAffine2,
        reach: f64,
        depth: u32,
        found: &mut Vec<DVec2>,
    ) {
        for line in &self.rooms[room] {
            let seen = Line { ends: line.ends.map(|end| to_view.transform_point2(end)), ..*line };
            let nearest = seen.nearest(DVec2::ZERO);
            if nearest.length() <= reach {
                found.extend([nearest, seen.ends[0], seen.ends[1]]);
                let crossings =
                    self.rooms[room].iter().filter_map(|other| other.crossed_by(line.ends));
                found.extend(crossings.map(|share| seen.ends[0].lerp(seen.ends[1], share)));
                for face in line.faces.iter().filter(|_| depth > 0) {
                    if let &Face::Link { room, onward, .. } = face {
                        self.landmarks(room, to_view * onward.inverse(), reach, depth - 1, found);
                    }
                }
            }
        }
    }

    /// Whether a straight line, `by` in the view of `frame`, runs into a wall.
    pub fn is_blocked(&self, mut room: usize, at: DVec2, frame: DMat2, by: DVec2) -> bool {
        let (mut path, mut came_out_of) = ([at, at + frame.inverse() * by], None::<Line>);
        for _ in 0..1000 {
            let met = self.rooms[room].iter().filter_map(|line| {
                let share = line.crossed_by(path)?;
                let point = path[0].lerp(path[1], share);
                let behind = came_out_of.is_some_and(|portal| portal.holds(point));
                let face = line.face_toward(path[0]);
                let is_link = matches!(face, Face::Link { .. });
                let absent =
                    face == Face::Open || !is_link && self.yields(room, line, path[0], point);
                (!behind && !absent).then_some((share, point, face))
            });
            match met.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, point, Face::Link { room: far, line, onward })) => {
                    path = [point, path[1]].map(|p| onward.transform_point2(p));
                    (room, came_out_of) = (far, Some(self.rooms[far][line]));
                }
                met => return met.is_some(),
            }
        }
        true
    }
}
