//! How game objects look. They are plain shapes and discs, so every look can draw them.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DMat2, DVec2};

use super::{
    PLAYER,
    emblems::{COMMA, DISC, GLINT, KEY, RING, STAR},
    refusal::Refusal,
    rules::{Area, Door, Pickup, Role},
    state::State,
};
use crate::{
    assets::{Color, limits},
    geometry::{Allowance, Fill, edges, nearest},
    level::{Demand, Outline},
    scene::{Drawable, Form, Kind},
    world::{Pause, Pose, Purpose, Ray, World},
};

const DARK: Color = Color::rgb(0x16, 0x18, 0x26);
/// A goal shows a pip for each pick-up that it wants, up to this many.
const MOST_PIPS: usize = 16;

/// When a mark shows.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// While an area is, or is not, a pressed plate or a goal that would have the player.
    Live(usize, bool),
    Open(usize, bool),
    Untaken(usize),
    /// While a pick-up is there, and would refuse the player.
    Refusing(usize),
    /// Once this many pick-ups that are not keys are taken.
    Collected(usize),
}

/// Every mark that a level may need, from the bottom up.
pub(super) struct Marks {
    all: Vec<(When, Drawable)>,
    /// The player's, by which lines and demands are sized.
    radius: f64,
}

impl Marks {
    pub fn new(state: &State) -> Self {
        let (world, rules) = (&*state.world, &*state.rules);
        let mut marks = Self { all: Vec::new(), radius: world.level.player.radius };
        let mut allowance =
            Allowance { pieces: 4 * limits::SEGMENTS, comparisons: 100 * limits::SEGMENTS };
        for (number, area) in rules.areas.iter().enumerate() {
            marks.add_area(number, area, &mut allowance);
        }
        let all_open = world.all_doors_open();
        for (number, door) in rules.doors.iter().enumerate() {
            marks.add_door(number, door, world, &all_open);
        }
        for (number, pickup) in rules.pickups.iter().enumerate() {
            marks.add_pickup(number, pickup);
        }
        marks
    }

    /// Writes what shows now. The balls come last, in order.
    pub fn show(&self, state: &State, shown: &mut Vec<Drawable>) {
        let (rules, player) = (&*state.rules, state.bodies[PLAYER].pose);
        let shows = |when| match when {
            When::Always => true,
            When::Live(area, live) => match rules.areas[area].role {
                Role::Plate { .. } => live == (state.weights[area] > 0),
                _ => live == state.refusal(&rules.areas[area], player).is_none(),
            },
            When::Open(door, open) => open == state.doors[door],
            When::Untaken(pickup) => !state.taken[pickup],
            When::Refusing(pickup) => {
                !state.taken[pickup] && Refusal::of(rules.pickups[pickup].demand, player).is_some()
            }
            When::Collected(count) => state.treasures >= count,
        };
        shown.clear();
        shown.extend(self.all.iter().filter(|mark| shows(mark.0)).map(|mark| mark.1.clone()));
        shown.extend(rules.balls.iter().zip(&state.bodies[PLAYER + 1..]).map(|(ball, body)| {
            Drawable::disc(body.pose, ball.radius, ball.color).with_kind(Kind::Ball)
        }));
    }

    /// A plate or goal is dull until it is live, and then it glows whatever the light.
    fn add_area(&mut self, number: usize, area: &Area, allowance: &mut Allowance) {
        let (Role::Plate { color, .. } | Role::Goal { color, .. }) = area.role else { return };
        let (room, middle) = (area.room, area.outline.bounds().centre());
        let (inside, room_for_emblem) = match area.outline {
            Outline::Circle { at, radius } => (Form::Disc { at, radius }, radius),
            Outline::Polygon(ref points) => {
                let fill = Fill::new(points, &[], allowance).unwrap_or_default();
                let gaps = edges(points).map(|side| nearest(side, middle).distance(middle));
                (Form::Fill(Arc::new(fill)), gaps.fold(f64::INFINITY, f64::min))
            }
        };
        let at_middle = Pose { room, at: middle, frame: DMat2::IDENTITY };
        let has_emblem = room_for_emblem > 0.0 && area.outline.holds(middle);
        for live in [false, true] {
            let (when, kind) =
                (When::Live(number, live), if live { Kind::Mark } else { Kind::Shape });
            let ground = mix(color, DARK, if live { 0.25 } else { 0.62 });
            let line = if live { mix(color, Color::WHITE, 0.6) } else { color };
            let mut add = |mark: Drawable| self.all.push((when, lying(mark).with_kind(kind)));
            add(Drawable::in_room(room, inside.clone(), ground).with_opacity(0.9));
            match area.outline {
                Outline::Circle { radius, .. } => add(emblem(at_middle, &RING, radius, line)),
                Outline::Polygon(ref points) => {
                    let width =
                        (area.outline.bounds().size().min_element() / 20.0).min(self.radius / 3.0);
                    for [a, b] in edges(points) {
                        let over = (b - a).normalize() * width / 2.0;
                        add(Drawable::in_room(
                            room,
                            Form::strip([a - over, b + over], width),
                            line,
                        ));
                    }
                }
            }
            let size = (0.62 * room_for_emblem).min(4.0 * self.radius);
            match area.role {
                _ if !has_emblem => {}
                Role::Goal { .. } => {
                    let size = wanted_radius(area.demand, self.radius).unwrap_or(size);
                    if area.demand.mirrored.is_none() {
                        add(emblem(at_middle, &STAR, 0.8 * size, line));
                    }
                    ghost(at_middle, area.demand, size, line)
                        .filter(|_| area.demand != Demand::default())
                        .for_each(add);
                }
                _ => ghost(at_middle, area.demand, size, line).for_each(add),
            }
        }
        if let Role::Goal { pickups: count @ ..=MOST_PIPS, .. } = area.role
            && has_emblem
        {
            for pip in 0..count {
                let out = DVec2::from_angle(TAU * (pip as f64 + 0.5) / count as f64).perp();
                let pose = Pose { at: middle + out * 0.72 * room_for_emblem, ..at_middle };
                let dot = |size, color| lying(emblem(pose, &DISC, size * room_for_emblem, color));
                self.all.push((When::Always, dot(0.13, DARK)));
                self.all
                    .push((When::Collected(pip + 1), dot(0.1, Color::WHITE).with_kind(Kind::Mark)));
            }
        }
    }

    /// A bar on the floor while it is shut, and a row of studs while it is open.
    fn add_door(&mut self, number: usize, door: &Door, world: &World, doors: &[bool]) {
        const STUDS: u32 = 5;
        let [a, b] = door.ends;
        let (half, width) = ((b - a) / 2.0, (a.distance(b) / 6.0).min(self.radius));
        let middle = Pose { room: door.room, at: a + half, frame: DMat2::IDENTITY };
        // In a portal's doorway, each half of the bar lies in the room on its own side.
        let beyond = [1.0, -1.0].map(|side| {
            let out = half.perp().normalize() * side * width / 4.0;
            let from = world.place(door.room, middle.at + out, DMat2::IDENTITY);
            let (purpose, pause) = (Purpose::Extent, Pause::Never);
            let trip = world.follow(
                Ray { from, by: -2.0 * out, purpose, doors, most_crossings: 1, pause },
                |_| {},
            );
            let at = trip.pose.at + trip.pose.frame.inverse() * out;
            (trip.crossings == 1 && trip.share == 1.0).then_some(Pose { at, ..trip.pose })
        });
        for pose in beyond.into_iter().flatten().chain([middle]) {
            let mut add = |open, [from, to]: [f64; 2], width, color| {
                let bar = Drawable::line(pose, half * from, half * to, width, color);
                self.all.push((When::Open(number, open), lying(bar)));
            };
            add(false, [-1.0, 1.0], width, mix(door.color, DARK, 0.5));
            add(false, [-1.0, 1.0], 0.7 * width, door.color);
            for stud in 0..STUDS {
                let place = |share| 2.0 * (f64::from(stud) + share) / f64::from(STUDS) - 1.0;
                add(true, [0.25, 0.75].map(place), 0.3 * width, door.color);
            }
        }
    }

    fn add_pickup(&mut self, number: usize, pickup: &Pickup) {
        let Pickup { pose, radius, color, demand, .. } = *pickup;
        let mut add = |when, mark| self.all.push((when, mark));
        let there = When::Untaken(number);
        add(
            there,
            emblem(pose, &DISC, 1.4 * radius, color).with_kind(Kind::Mark).with_opacity(0.25),
        );
        add(there, Drawable::disc(pose, radius, color));
        let ink = mix(color, DARK, 0.85);
        if pickup.lock.is_some() {
            let tilted = Pose { frame: DMat2::from_cols_array(&[0.8, -0.6, 0.6, 0.8]), ..pose };
            add(there, emblem(tilted, &KEY, 0.85 * radius, ink));
        } else if demand.mirrored.is_some() {
            ghost(pose, demand, radius, ink).for_each(|mark| add(there, mark));
        } else {
            let glint = emblem(pose, &GLINT, 0.62 * radius, mix(color, Color::WHITE, 0.85));
            add(there, glint.with_kind(Kind::Mark));
        }
        add(When::Refusing(number), emblem(pose, &DISC, radius, DARK).with_opacity(0.4));
    }
}

/// One of the emblems, at a size.
fn emblem(pose: Pose, form: &Form, size: f64, color: Color) -> Drawable {
    Drawable::new(Pose { frame: pose.frame / size, ..pose }, form.clone(), color)
}

/// Makes a mark lie in its room like a shape, and not reach through portals.
fn lying(mark: Drawable) -> Drawable {
    Drawable { unfolds: false, ..mark }
}

/// The outline of a body that is wanted and then, if its handedness matters, its mark. That curls
/// the same way as the player's own just when the player is the right way round.
fn ghost(pose: Pose, demand: Demand, radius: f64, color: Color) -> impl Iterator<Item = Drawable> {
    let comma = demand.mirrored.map(|mirrored| {
        let frame = DMat2::from_diagonal(DVec2::new(if mirrored { -1.0 } else { 1.0 }, 1.0));
        emblem(Pose { frame, ..pose }, &COMMA, radius, color)
    });
    [emblem(pose, &RING, radius, color)].into_iter().chain(comma)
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
