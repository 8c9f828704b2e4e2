//! The corners that cast shadows, and going just past one.

use std::f64::consts::{SQRT_2, TAU};

use glam::{DMat2, DVec2, I64Vec2};

use crate::level::Outline;
use crate::space::Space;
use crate::space::sight::{End, Sight, Wedge};
use crate::world::{Part, Pose, Purpose, Ray, Stop, World};

/// A way clears a corner by this share of how far it goes past.
pub(super) const ASIDE: f64 = 1.0 / 64.0;
/// A round solid is gone round in strides of this share of its radius past the rim, which makes the
/// way 2% longer than the arc. Each stride comes to a further one of its sectors.
const STRIDE: f64 = 0.25;
const SECTORS: f64 = 16.0;
const MOST_CROSSINGS: u32 = 10_000;

/// Where a wall or a portal ends, in the view of an eye.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub eye: usize,
    pub at: DVec2,
    /// 1 if what ends there lies anticlockwise from it, and else -1.
    pub inward: f64,
    pub kind: CornerKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CornerKind {
    Wall,
    /// Of a round solid: how far to go past it, and the shape with its sector.
    Rim {
        stride: f64,
        sector: [i32; 2],
    },
    Portal,
    /// One that the eye has just passed. Where portals end, there may be many turns round it.
    Again,
}

/// Knows a corner again within its room.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Point(I64Vec2),
    /// With the way round that it is passed.
    Sector([i32; 2], bool),
}

/// The place just past a corner.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub pose: Pose,
    /// From the corner, in the view.
    pub offset: DVec2,
    /// 1 if it lies anticlockwise from the corner, and else -1.
    pub hand: f64,
    pub key: Key,
}

impl Corner {
    /// Those at the far end of one of the wedges that an eye sees.
    pub fn of_wedge(world: &World, sight: &Sight, place: usize, eye: usize) -> [Option<Self>; 2] {
        let wedge = &sight.wedges[place];
        [0, 1].map(|side| {
            let (at, ray) = (wedge.far[side], wedge.rays[side]);
            // Otherwise something nearer has cut the wedge off.
            if at.perp_dot(ray).abs() > 1e-9 * at.dot(ray) {
                return None;
            }
            let beside = sight.wedges.get((place + 2 * side).wrapping_sub(1));
            let goes_on = |it: &Wedge| it.is_stopped() && it.far[1 - side] == at;
            let kind = match wedge.end {
                End::Gate(_) => CornerKind::Portal,
                End::Blocked(segment) if !beside.is_some_and(goes_on) => {
                    rim(world, sight, wedge, segment, at).unwrap_or(CornerKind::Wall)
                }
                _ => return None,
            };
            Some(Self { eye, at, inward: [1.0, -1.0][side], kind })
        })
    }

    /// From its eye. `None` if something is in the way. It adds to `work`, counted in wedges.
    pub fn pass(
        self,
        Space { world, doors }: Space<'_>,
        from: Pose,
        hand: f64,
        past: f64,
        work: &mut usize,
    ) -> Option<Passing> {
        let onward = self.at.normalize_or_zero();
        let mut go = |past: f64| {
            let offset = (onward + onward.perp() * hand * ASIDE) * past;
            let ray = Ray::new(from, self.at + offset, Purpose::Extent, doors, MOST_CROSSINGS);
            let trip = world.follow(ray, |_| {});
            *work += 2 + trip.steps / 8 + trip.crossings as usize;
            let point = trip.pose.at - trip.pose.frame.inverse() * offset;
            // An irrational step keeps round numbers away from the borders between keys.
            let key = Key::Point((point * (1e6 * SQRT_2)).round().as_i64vec2());
            match trip.stop {
                Stop::Arrived => Ok(Passing { pose: trip.pose, offset, hand, key }),
                _ => Err(trip.share * ray.by.length() - self.at.length()),
            }
        };
        // There may be a slit between the corner and what lies close behind it.
        go(past).or_else(|gap| if gap > ASIDE * past { go(gap / 2.0) } else { Err(gap) }).ok()
    }
}

impl Passing {
    /// Whether the straight way to the other side of the corner comes to just that passing.
    pub fn is_beside(&self, space: Space<'_>, other: &Self) -> bool {
        let (by, near) = (other.offset - self.offset, ASIDE * self.offset.length() / 8.0);
        self.follow(space, by, MOST_CROSSINGS).is_some_and(|Pose { room, at, frame, .. }| {
            room == other.pose.room
                && (frame * (at - other.pose.at)).length() < near
                && are_alike(frame, other.pose.frame)
        })
    }

    /// Whether nothing lies between it and a point of its room.
    pub fn leads_to(&self, space: Space<'_>, point: DVec2) -> bool {
        self.follow(space, self.pose.frame * (point - self.pose.at), 0).is_some()
    }

    fn follow(&self, Space { world, doors }: Space<'_>, by: DVec2, crossings: u32) -> Option<Pose> {
        let trip = world.follow(Ray::new(self.pose, by, Purpose::Extent, doors, crossings), |_| {});
        (trip.stop == Stop::Arrived).then_some(trip.pose)
    }

    /// In its room's coordinates.
    pub fn turns_left(&self) -> bool {
        (self.hand < 0.0) != self.pose.is_mirrored()
    }
}

pub(super) fn are_alike(a: DMat2, b: DMat2) -> bool {
    (a * b.inverse()).abs_diff_eq(DMat2::IDENTITY, 1e-6)
}

/// Going from each of a circle's many corners to the next would take most of the budget.
fn rim(world: &World, sight: &Sight, wedge: &Wedge, segment: u32, at: DVec2) -> Option<CornerKind> {
    let view = sight.views[wedge.view as usize];
    let Part::Solid(number) = world.rooms[view.room].segments[segment as usize].part else {
        return None;
    };
    let outline = &world.scenery[view.room].shapes[number as usize].outline;
    let &Outline::Circle { at: middle, radius } = outline else { return None };
    let out = view.to_room(at) - middle;
    let sector = [number as i32, (out.to_angle() / TAU * SECTORS + 0.01).floor() as i32];
    // A hole's corner is nearer the middle.
    (out.length() > 0.99 * radius)
        .then(|| CornerKind::Rim { stride: STRIDE * (view.frame * out.perp()).length(), sector })
}
