//! The flat look, one ray for each pixel, straight from its definition. It tests every line of a
//! room at every step, and shares nothing with the engine.

use std::f64::consts::TAU;

use unflat::glam::{DAffine2, DMat2, DVec2};

use super::sketch::{BODY, Gluing, Outline, Rgb, SHADOW, Sketch};

/// Lines that are closer than this lie on each other.
const TOUCHING: f64 = 1e-11;

#[derive(Clone, Copy)]
struct Way {
    /// The portal that it comes out of.
    exit: usize,
    /// From the far room to the near one.
    map: DAffine2,
}

struct Portal {
    room: usize,
    ends: [DVec2; 2],
    /// For someone on its left, and on its right.
    ways: [Option<Way>; 2],
    arrived_at: bool,
}

struct Wall {
    ends: [DVec2; 2],
    /// A solid's edge stops only a line that comes from its left, the inside.
    solid: bool,
    straight: bool,
}

/// The part of a ray that lies in one room.
#[derive(Clone, Copy)]
pub struct Stretch {
    room: usize,
    to_view: DAffine2,
    /// Where it ends, as a multiple of the ray's vector.
    until: f64,
    /// The portal or, after those, the wall that ends it.
    met: Option<usize>,
}

pub struct Tracer<'a> {
    sketch: &'a Sketch,
    portals: Vec<Portal>,
    walls: Vec<Vec<Wall>>,
    room: usize,
    at: DVec2,
    frame: DMat2,
    /// The rooms that the body reaches, each with its map into the view.
    body: Vec<Stretch>,
}

fn side_of([a, b]: [DVec2; 2], point: DVec2) -> usize {
    usize::from((b - a).perp_dot(point - a) < 0.0)
}

fn on_line([a, b]: [DVec2; 2], points: [DVec2; 2]) -> bool {
    points.iter().all(|&p| (b - a).normalize().perp_dot(p - a).abs() < TOUCHING)
}

fn crossing(first @ [a, b]: [DVec2; 2], second @ [c, d]: [DVec2; 2]) -> Option<DVec2> {
    (side_of(first, c) != side_of(first, d) && side_of(second, a) != side_of(second, b))
        .then(|| a.lerp(b, (c - a).perp_dot(d - c) / (b - a).perp_dot(d - c)))
}

fn ring(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]])
}

/// The map that takes three points to three others.
fn map_between(from: [DVec2; 3], to: [DVec2; 3]) -> DAffine2 {
    let basis = |[a, b, c]: [DVec2; 3]| DAffine2::from_cols(b - a, c - a, a);
    basis(to) * basis(from).inverse()
}

fn glue(sketch: &Sketch) -> Vec<Portal> {
    let new = |room, ends| Portal { room, ends, ways: [None; 2], arrived_at: false };
    let mut portals: Vec<_> =
        sketch.portals.iter().map(|portal| new(portal.room, portal.ends)).collect();
    for link in &sketch.links {
        let exit = match link.gluing {
            Gluing::Sides { to, .. } => to,
            Gluing::Matrix { room, matrix, shift } => {
                portals.push(new(
                    room,
                    portals[link.from].ends.map(|end| matrix.inverse() * (end - shift)),
                ));
                portals.len() - 1
            }
        };
        portals[exit].arrived_at |= link.one_way;
        // A portal that is linked to itself has one link: from its left to its right.
        let only = link.side.or((exit == link.from && !link.one_way).then_some(0));
        for side in (0..2).filter(|&side| only.is_none_or(|only| only == side)) {
            let facing = |portal: usize, side: usize| {
                let (p, q) = (portals[portal].ends[side], portals[portal].ends[1 - side]);
                (p, q, q - p, (q - p).perp())
            };
            let (p1, q1, d1, n1) = facing(link.from, side);
            let map = match link.gluing {
                Gluing::Sides { side: far_side, mirror, stretch, shear, .. } => {
                    let (p2, q2, _, n2) = facing(exit, far_side.unwrap_or(1 - side));
                    let [p, q] = if mirror { [p1, q1] } else { [q1, p1] };
                    map_between([p2, q2, p2 + n2], [p, q, p - stretch * n1 - shear * d1])
                }
                Gluing::Matrix { matrix, shift, .. } => {
                    DAffine2::from_mat2_translation(matrix, shift)
                }
            };
            portals[link.from].ways[side] = Some(Way { exit, map });
            if !link.one_way {
                let far_side = side_of(portals[exit].ends, map.inverse().transform_point2(p1 - n1));
                portals[exit].ways[far_side] = Some(Way { exit: link.from, map: map.inverse() });
            }
        }
    }
    portals
}

fn walls(room: &super::sketch::Room) -> Vec<Wall> {
    let plain = room.walls.iter().flat_map(|wall| wall.array_windows());
    let mut walls: Vec<_> =
        plain.map(|&ends| Wall { ends, solid: false, straight: true }).collect();
    for shape in room.shapes.iter().filter(|shape| shape.solid) {
        let (mut corners, straight) = match shape.outline {
            Outline::Polygon(ref corners) => (corners.clone(), true),
            Outline::Circle(at, radius) => (
                (0..128)
                    .map(|i| at + radius * DVec2::from_angle(TAU * f64::from(i) / 128.0))
                    .collect(),
                false,
            ),
        };
        if ring(&corners).map(|[a, b]| a.perp_dot(b)).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        walls.extend(ring(&corners).map(|ends| Wall { ends, solid: true, straight }));
    }
    walls
}

impl<'a> Tracer<'a> {
    pub fn new(sketch: &'a Sketch, room: usize, at: DVec2, frame: DMat2) -> Self {
        let walls = sketch.rooms.iter().map(walls).collect();
        let mut tracer =
            Self { sketch, portals: glue(sketch), walls, room, at, frame, body: vec![] };
        let rim = |i: u32| DVec2::from_angle(TAU * (f64::from(i) + 0.3) / 360.0) * sketch.radius;
        let mut body = Vec::new();
        (0..360).for_each(|i| tracer.sweep_body([rim(i), rim(i + 1)], 20, &mut body));
        tracer.body = body;
        tracer
    }

    /// Halves a fan of rays wherever its two sides take different routes, or a portal lies between.
    fn sweep_body(&self, [a, b]: [DVec2; 2], halvings: u32, body: &mut Vec<Stretch>) {
        let [first, second] = [a, b].map(|ray| self.follow(ray));
        for stretch in &first {
            if !body.iter().any(|old| {
                old.room == stretch.room && old.to_view.abs_diff_eq(stretch.to_view, 1e-12)
            }) {
                body.push(*stretch);
            }
        }
        let route = |path: &[Stretch]| {
            path.iter().map(|s| s.met.filter(|&m| m < self.portals.len())).collect::<Vec<_>>()
        };
        let has_portal_between = |stretch: &Stretch| {
            let is_between = |end: &DVec2| {
                let end = stretch.to_view.transform_point2(*end);
                a.perp_dot(end) > 0.0 && end.perp_dot(b) > 0.0 && end.length() < self.sketch.radius
            };
            self.portals.iter().any(|p| p.room == stretch.room && p.ends.iter().all(is_between))
        };
        if halvings > 0
            && body.len() < 2000
            && (route(&first) != route(&second) || first.iter().any(has_portal_between))
        {
            let middle = (a + b).normalize() * self.sketch.radius;
            self.sweep_body([a, middle], halvings - 1, body);
            self.sweep_body([middle, b], halvings - 1, body);
        }
    }

    /// The ray from the eye to a point of the view. It got there if its last stretch met nothing.
    fn follow(&self, target: DVec2) -> Vec<Stretch> {
        let mut to_view = DAffine2::from_mat2_translation(self.frame, -(self.frame * self.at));
        let (mut room, mut from, mut direction) =
            (self.room, self.at, self.frame.inverse() * target);
        let (mut path, mut travelled, mut came_out_of) = (Vec::new(), 0.0, None::<usize>);
        loop {
            let behind =
                |ends| came_out_of.is_some_and(|portal| on_line(self.portals[portal].ends, ends));
            // How far along the ray a line is met, and from which side.
            let meet = |ends @ [a, b]: [DVec2; 2]| {
                let [left_a, left_b] = ends.map(|end| direction.perp_dot(end - from) > 0.0);
                let distance = (a - from).perp_dot(b - from) / direction.perp_dot(b - a);
                (left_a != left_b && distance > 0.0 && !behind(ends))
                    .then_some((distance, usize::from(left_a)))
            };
            let here = || self.portals.iter().enumerate().filter(|(_, portal)| portal.room == room);
            let lying_on = |ends| {
                here().filter_map(move |(_, p)| {
                    Some((p, meet(p.ends).filter(|_| on_line(ends, p.ends))?.1))
                })
            };
            let portals = here().filter_map(|(i, portal)| {
                let (distance, side) = meet(portal.ends)?;
                let yields = portal.arrived_at
                    || lying_on(portal.ends).any(|(other, side)| other.ways[side].is_some());
                (portal.ways[side].is_some() || !yields).then_some((distance, i, portal.ways[side]))
            });
            let walls =
                self.walls[room].iter().zip(self.portals.len()..).filter_map(|(wall, i)| {
                    let (distance, side) = meet(wall.ends)?;
                    let opened = wall.straight
                        && lying_on(wall.ends)
                            .any(|(p, _)| !p.arrived_at || p.ways.iter().any(Option::is_some));
                    (!(opened || wall.solid && side == 1)).then_some((distance, i, None))
                });
            let nearest = portals.chain(walls).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((distance, met, way)) = nearest.filter(|hit| travelled + hit.0 < 1.0) else {
                path.push(Stretch { room, to_view, until: 1.0, met: None });
                return path;
            };
            travelled += distance;
            path.push(Stretch { room, to_view, until: travelled, met: Some(met) });
            let Some(Way { exit, map }) = way else { return path };
            to_view *= map;
            let (squares, area) = (
                to_view.matrix2.to_cols_array().map(|n| n * n).iter().sum::<f64>(),
                to_view.matrix2.determinant().abs(),
            );
            let most =
                ((squares + (squares * squares - 4.0 * area * area).max(0.0).sqrt()) / 2.0).sqrt();
            if most > 1e6 || area / most < 1e-6 || path.len() > 100_000 {
                return path;
            }
            let back = map.inverse();
            (from, direction) = (
                back.transform_point2(from + direction * distance),
                back.transform_vector2(direction),
            );
            (room, came_out_of) = (self.portals[exit].room, Some(exit));
        }
    }

    /// The room and the point at which the ray to a point of the view ends, unless it is stopped.
    fn end(&self, target: DVec2) -> Option<(usize, DVec2)> {
        let last = self.follow(target).pop().filter(|last| last.met.is_none())?;
        Some((last.room, last.to_view.inverse().transform_point2(target)))
    }

    pub fn color(&self, target: DVec2) -> Rgb {
        let Some((room, point)) = self.end(target) else { return SHADOW };
        let mut seen_at = self
            .body
            .iter()
            .filter(|part| part.room == room)
            .map(|part| part.to_view.transform_point2(point));
        let reaches = |at: DVec2| {
            self.end(at).is_some_and(|end| end.0 == room && end.1.distance(point) < 1e-7)
        };
        if seen_at.any(|at| at.length() <= self.sketch.radius && reaches(at)) {
            return BODY;
        }
        let room = &self.sketch.rooms[room];
        let top = room.shapes.iter().rfind(|shape| match shape.outline {
            Outline::Circle(at, radius) => at.distance(point) <= radius,
            Outline::Polygon(ref corners) => {
                let crosses = |&[a, b]: &[DVec2; 2]| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                ring(corners).filter(crosses).count() % 2 == 1
            }
        });
        top.map_or(room.floor, |shape| shape.color)
    }

    /// Whether the true picture has a `wanted` colour within `reach` of a point. Slivers are looked for
    /// between the ends and crossings of lines, and between the portals along each ray.
    pub fn has_near(&self, wanted: impl Fn(Rgb) -> bool, point: DVec2, reach: f64) -> bool {
        let spread =
            if point.length() > reach { (reach / point.length()).asin() } else { TAU / 2.0 };
        let toward = point.normalize_or(DVec2::X);
        let ray = |angle: f64| DVec2::from_angle(angle).rotate(toward);
        let furthest = point.length() + reach;
        let mut angles: Vec<_> = (-16..=16).map(|i| spread * f64::from(i) / 16.0).collect();
        for stretch in
            angles.clone().into_iter().flat_map(|angle| self.follow(ray(angle) * furthest))
        {
            let portals = self
                .portals
                .iter()
                .filter(|portal| portal.room == stretch.room)
                .map(|portal| portal.ends);
            let lines: Vec<_> =
                portals.chain(self.walls[stretch.room].iter().map(|wall| wall.ends)).collect();
            let crossings =
                lines.iter().flat_map(|&a| lines.iter().filter_map(move |&b| crossing(a, b)));
            let ends = lines.iter().flatten().copied().chain(crossings);
            let seen = ends.map(|end| stretch.to_view.transform_point2(end));
            angles.extend(
                seen.map(|end| toward.perp_dot(end).atan2(toward.dot(end)))
                    .filter(|angle| angle.abs() < spread),
            );
        }
        middles(angles).into_iter().any(|angle| {
            let mut distances: Vec<_> =
                (-16..=16).map(|i| point.length() + reach * f64::from(i) / 16.0).collect();
            distances.extend(
                self.follow(ray(angle) * furthest).iter().map(|stretch| stretch.until * furthest),
            );
            let mut targets = middles(distances).into_iter().map(|distance| ray(angle) * distance);
            targets.any(|target| target.distance(point) <= reach && wanted(self.color(target)))
        })
    }
}

/// The numbers halfway between each two neighbours.
fn middles(mut numbers: Vec<f64>) -> Vec<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers.array_windows().map(|[a, b]| (a + b) / 2.0).collect()
}
