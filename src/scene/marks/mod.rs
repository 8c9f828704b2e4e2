//! How game objects look. They are plain shapes and discs, so every look can draw them.

mod symbols;

use std::{f64::consts::TAU, sync::Arc};

use glam::{DMat2, DVec2};
use symbols::{COMMA, DISC, GLINT, KEY, RING, STAR};

use super::bodies;
use super::drawable::{Drawable, Form, Kind};
use super::picture::Scene;
use crate::assets::{Color, limits};
use crate::game::rules::areas::{Area, AreaKind};
use crate::game::rules::{pickups::Pickup, refusal::Refusal};
use crate::game::{Body, Game};
use crate::geometry::{Allowance, Fill, edges, nearest};
use crate::level::{Demand, Door, ItemKind, Outline};
use crate::world::{Pose, Purpose, Ray, World, WorldId};

const DARK: Color = Color::rgb(0x16, 0x18, 0x26);
/// A goal shows a pip for each pick-up that it wants, up to this many.
const MOST_PIPS: usize = 16;
/// What the image of a pick-up is multiplied by while it would refuse the player.
const REFUSING: Color = Color::rgb(0x70, 0x72, 0x80);

/// When a mark shows.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// While an area is, or is not, a pressed plate or a goal that would have the player.
    Live(usize, bool),
    Open(usize, bool),
    /// Once this many pick-ups that are not keys are taken.
    Collected(usize),
}

/// Keeps its work for as long as the world is the same.
#[derive(Default)]
pub(crate) struct Marks {
    /// Every mark that the areas of this world may need, from the bottom up.
    world: Option<WorldId>,
    areas: Vec<(When, Drawable)>,
    /// The same for doors, which reach through the portals of this revision.
    revision: Option<WorldId>,
    doors: Vec<(When, Drawable)>,
    /// The player's, by which lines and demands are sized.
    radius: f64,
    shown: Vec<Drawable>,
}

impl Marks {
    /// What shows of a scene's game, from the bottom up: areas, doors, pick-ups, balls, actors
    /// and effects.
    pub fn of(&mut self, scene: &Scene<'_>) -> &[Drawable] {
        let Some((game, share)) = scene.game() else { return &[] };
        let world = scene.world;
        if self.world.replace(world.id) != Some(world.id) {
            self.make_areas(game);
        }
        if self.revision.replace(world.revision) != Some(world.revision) {
            self.make_doors(world);
        }
        let (areas, pickups, player) = (&game.rules.areas.all, &game.rules.pickups, game.pose());
        let shows = |when| match when {
            When::Always => true,
            When::Live(area, live) => match areas[area].kind {
                AreaKind::Plate(_) => live == (areas[area].weight > 0),
                _ => live == areas[area].refusal(player, pickups.taken).is_none(),
            },
            When::Open(door, open) => open == scene.doors()[door],
            When::Collected(count) => pickups.taken >= count,
        };
        let kept = self.areas.iter().chain(&self.doors);
        self.shown.clear();
        self.shown.extend(kept.filter(|mark| shows(mark.0)).map(|mark| mark.1.clone()));
        pickups.all.iter().filter(|it| !it.is_taken).for_each(|it| self.show_pickup(it, game));
        let moving = |body: &Body| bodies::drawn(body, body.pose_at(world, share), Kind::Ball);
        self.shown.extend(bodies::others(game).filter_map(moving));
        scene.add_effects(&mut self.shown);
        &self.shown
    }

    fn make_areas(&mut self, game: &Game) {
        let world = game.world();
        (self.areas, self.radius) = (Vec::new(), world.player.radius);
        let mut allowance =
            Allowance { pieces: 4 * limits::SEGMENTS, comparisons: 100 * limits::SEGMENTS };
        let mut counts = [0; ItemKind::ALL.len()];
        for (number, area) in game.rules.areas.all.iter().enumerate() {
            let first = self.areas.len();
            self.add_area(number, area, world.origin(area.room.index), &mut allowance);
            let kind = match area.kind {
                AreaKind::Plate(_) => ItemKind::Plate,
                AreaKind::Message(_) => ItemKind::Message,
                AreaKind::Goal { .. } => ItemKind::Goal,
            };
            let item = world.items.nth(kind, counts[kind as usize]);
            self.areas[first..].iter_mut().for_each(|(_, mark)| mark.item = item);
            counts[kind as usize] += 1;
        }
    }

    fn make_doors(&mut self, world: &World) {
        self.doors.clear();
        let rooms = world.objects.iter().enumerate();
        let doors = rooms.flat_map(|(room, it)| it.doors.iter().map(move |door| (room, door)));
        for (number, (room, door)) in doors.enumerate() {
            self.add_door(number, door, world, room);
        }
    }

    /// A plate or goal is dull until it is live, and then it glows whatever the light.
    fn add_area(&mut self, number: usize, area: &Area, origin: Pose, allowance: &mut Allowance) {
        let Some(color) = area.color else { return };
        let middle = area.outline.bounds().centre();
        let (inside, clearance) = match area.outline {
            Outline::Circle { at, radius } => (Form::Disc { at, radius }, radius),
            Outline::Polygon(ref points) => {
                let fill = Fill::new(points, &[], allowance).unwrap_or_default();
                let gaps = edges(points).map(|side| nearest(side, middle).distance(middle));
                (Form::Fill(Arc::new(fill)), gaps.fold(f64::INFINITY, f64::min))
            }
        };
        let at_middle = Pose { at: middle, ..origin };
        let has_symbol = clearance > 0.0 && area.outline.holds(middle);
        for live in [false, true] {
            let (when, kind) =
                (When::Live(number, live), if live { Kind::Mark } else { Kind::Shape });
            let ground = mix(color, DARK, if live { 0.25 } else { 0.62 });
            let line = if live { mix(color, Color::WHITE, 0.6) } else { color };
            let mut add = |mark: Drawable| self.areas.push((when, mark.lying().with_kind(kind)));
            add(Drawable::new(origin, inside.clone(), ground).with_opacity(0.9));
            match area.outline {
                Outline::Circle { radius, .. } => add(symbol(at_middle, &RING, radius, line)),
                Outline::Polygon(ref points) => {
                    let width =
                        (area.outline.bounds().size().min_element() / 20.0).min(self.radius / 3.0);
                    for [a, b] in edges(points) {
                        let over = (b - a).normalize() * width / 2.0;
                        add(Drawable::new(origin, Form::strip([a - over, b + over], width), line));
                    }
                }
            }
            let size = (0.62 * clearance).min(4.0 * self.radius);
            match area.kind {
                _ if !has_symbol => {}
                AreaKind::Goal { .. } => {
                    let size = wanted_radius(area.demand, self.radius).unwrap_or(size);
                    if area.demand.mirrored.is_none() {
                        add(symbol(at_middle, &STAR, 0.8 * size, line));
                    }
                    wanted_body(at_middle, area.demand, size, line)
                        .filter(|_| area.demand != Demand::default())
                        .for_each(add);
                }
                _ => wanted_body(at_middle, area.demand, size, line).for_each(add),
            }
        }
        if let AreaKind::Goal { pickups: count @ ..=MOST_PIPS, .. } = area.kind
            && has_symbol
        {
            for pip in 0..count {
                let out = DVec2::from_angle(TAU * (pip as f64 + 0.5) / count as f64).perp();
                let pose = Pose { at: middle + out * 0.72 * clearance, ..at_middle };
                let dot = |size, color| symbol(pose, &DISC, size * clearance, color).lying();
                self.areas.push((When::Always, dot(0.13, DARK)));
                self.areas
                    .push((When::Collected(pip + 1), dot(0.1, Color::WHITE).with_kind(Kind::Mark)));
            }
        }
    }

    /// A bar on the floor while it is shut, and a row of studs while it is open.
    fn add_door(&mut self, number: usize, door: &Door, world: &World, room: usize) {
        const STUDS: u32 = 5;
        let [a, b] = door.points;
        let (half, width) = ((b - a) / 2.0, (a.distance(b) / 6.0).min(self.radius));
        let middle = Pose { at: a + half, ..world.origin(room) };
        // In a portal's doorway, each half of the bar lies in the room on its own side.
        let beyond = [1.0, -1.0].map(|side| {
            let out = half.perp().normalize() * side * width / 4.0;
            let from = world.place(room, middle.at + out, DMat2::IDENTITY);
            let ray = Ray::new(from, -2.0 * out, Purpose::Extent, &world.all_open, 1);
            let trip = world.follow(ray, |_| {});
            let at = trip.pose.at + trip.pose.frame.inverse() * out;
            (trip.crossings == 1 && trip.share == 1.0).then_some(Pose { at, ..trip.pose })
        });
        let item = world.items.nth(ItemKind::Door, number);
        for pose in beyond.into_iter().flatten().chain([middle]) {
            let mut add = |open, [from, to]: [f64; 2], width, color| {
                let bar = Drawable::line(pose, half * from, half * to, width, color);
                self.doors.push((When::Open(number, open), Drawable { item, ..bar.lying() }));
            };
            add(false, [-1.0, 1.0], width, mix(door.color, DARK, 0.5));
            add(false, [-1.0, 1.0], 0.7 * width, door.color);
            for stud in 0..STUDS {
                let place = |share| 2.0 * (f64::from(stud) + share) / f64::from(STUDS) - 1.0;
                add(true, [0.25, 0.75].map(place), 0.3 * width, door.color);
            }
        }
    }

    fn show_pickup(&mut self, pickup: &Pickup, game: &Game) {
        let (body, demand) = (&game.bodies[pickup.body], pickup.demand);
        let Some(own) = bodies::drawn(body, body.pose, Kind::Disc) else { return };
        let (pose, radius, color) = (body.pose, body.radius, body.color);
        let is_refusing = Refusal::of(demand, game.pose()).is_some();
        let mut add = |mark| self.shown.push(Drawable { item: body.item, ..mark });
        add(symbol(pose, &DISC, 1.4 * radius, color).with_kind(Kind::Mark).with_opacity(0.25));
        if own.image.is_some() {
            let tint = if is_refusing { REFUSING } else { Color::WHITE };
            return add(Drawable { rgba: tint.to_rgba(), ..own });
        }
        add(own);
        let ink = mix(color, DARK, 0.85);
        if pickup.lock.is_some() {
            let tilted = Pose { frame: DMat2::from_cols_array(&[0.8, -0.6, 0.6, 0.8]), ..pose };
            add(symbol(tilted, &KEY, 0.85 * radius, ink));
        } else if demand.mirrored.is_some() {
            wanted_body(pose, demand, radius, ink).for_each(&mut add);
        } else {
            let glint = symbol(pose, &GLINT, 0.62 * radius, mix(color, Color::WHITE, 0.85));
            add(glint.with_kind(Kind::Mark));
        }
        if is_refusing {
            add(symbol(pose, &DISC, radius, DARK).with_opacity(0.4));
        }
    }
}

/// One of the symbols, at a size.
fn symbol(pose: Pose, form: &Form, size: f64, color: Color) -> Drawable {
    Drawable::new(Pose { frame: pose.frame / size, ..pose }, form.clone(), color)
}

/// The outline of a body that is wanted and then, if its handedness matters, its mark. That curls
/// the same way as the player's own just when the player is the right way round.
fn wanted_body(
    pose: Pose,
    demand: Demand,
    radius: f64,
    color: Color,
) -> impl Iterator<Item = Drawable> {
    let comma = demand.mirrored.map(|mirrored| {
        let frame = DMat2::from_diagonal(DVec2::new(if mirrored { -1.0 } else { 1.0 }, 1.0));
        symbol(Pose { frame, ..pose }, &COMMA, radius, color)
    });
    [symbol(pose, &RING, radius, color)].into_iter().chain(comma)
}

/// In the room's units: the middle of a narrow range, or else its nearest size to the plain one.
fn wanted_radius(demand: Demand, radius: f64) -> Option<f64> {
    let [least, most] = demand.size?;
    Some(
        radius
            * if most <= 4.0 * least { (least * most).sqrt() } else { 1f64.max(least).min(most) },
    )
}

fn mix(from: Color, to: Color, share: f64) -> Color {
    let [from, to] = [from, to].map(Color::to_rgba);
    let channel =
        |i: usize| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8;
    Color::rgb(channel(0), channel(1), channel(2))
}
