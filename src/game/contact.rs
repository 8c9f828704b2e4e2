//! The other discs that a moving body is near.

use glam::{DAffine2, DVec2};

use super::{prints::Owner, state::State};
use crate::{
    geometry::{
        Bounds,
        ellipse::{self, Nearest},
    },
    space::motion::{Move, Stride},
    world::{Pause, Pose, Purpose, Ray, Stop},
};

/// A gap under this share of a body's creep is a touch.
const SKIN: f64 = 1e-5;
/// Motion into a contact that is smaller than this is rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    Apart,
    /// They overlap in the view, but a wall or a portal lies between them.
    Seeming,
    Touching,
    /// Touching, and the mover slides along it.
    Braced,
}

pub(super) struct Contact {
    pub owner: Owner,
    /// From the unit disc into the mover's view.
    pub ellipse: DAffine2,
    /// Of unit length, toward the mover.
    pub normal: DVec2,
    pub touch: Touch,
}

impl Contact {
    /// The body that a velocity presses on here, if any.
    pub fn pressed_by(&self, velocity: DVec2) -> Option<usize> {
        let Owner::Body(body) = self.owner else { return None };
        (self.touch == Touch::Touching && self.normal.dot(velocity) < -ROUNDING).then_some(body)
    }

    /// How much of a stride can be taken before this contact must be judged again.
    pub fn allows(&self, Stride { velocity, time }: Stride, radius: f64, creep: f64) -> f64 {
        time.min(match (self.touch, self.owner) {
            (Touch::Apart, _) => {
                ellipse::time_to_touch(&self.ellipse, velocity, radius, creep * SKIN, time)
            }
            // A straight line that leaves an ellipse does not come back to it.
            (Touch::Touching, Owner::Body(_)) => time,
            _ => creep,
        })
    }
}

impl State {
    /// Lists the discs within the range of a body's last look.
    pub fn find_contacts(&self, mover: usize, walk: &mut Move<'_>, contacts: &mut Vec<Contact>) {
        let (radius, skin) = (self.bodies[mover].radius, walk.creep() * SKIN);
        let range = DVec2::splat(walk.range());
        let mut work = 0;
        contacts.clear();
        for (room, to_view) in walk.views() {
            let near = Bounds { min: -range, max: range }.mapped(&to_view.inverse());
            let prints = &self.prints.rooms[room];
            work += prints.len() / 16;
            for print in prints.iter().filter(|print| print.bounds.meets(near)) {
                let is_there = match print.owner {
                    Owner::Body(body) => body != mover,
                    Owner::Pickup(pickup) => mover == super::PLAYER && !self.taken[pickup],
                };
                if is_there && !walk.has_no_work_for(work) {
                    work += 1;
                    let (owner, ellipse) = (print.owner, to_view * print.to_room);
                    let nearest = ellipse::nearest(&ellipse, DVec2::ZERO);
                    let touch = match nearest.distance <= radius + skin {
                        false => Touch::Apart,
                        true if self.really_touches(mover, owner, &ellipse, nearest, &mut work) => {
                            Touch::Touching
                        }
                        true => Touch::Seeming,
                    };
                    contacts.push(Contact { owner, ellipse, normal: nearest.normal, touch });
                }
            }
            if walk.has_no_work_for(work) {
                break;
            }
        }
        walk.spend(work);
        // The order of the prints depends on the past, and the game must not.
        contacts.sort_unstable_by(|a, b| {
            let (p, q) = (a.ellipse.translation, b.ellipse.translation);
            a.owner.cmp(&b.owner).then(p.x.total_cmp(&q.x)).then(p.y.total_cmp(&q.y))
        });
    }

    /// Whether a line from the mover through the nearest point comes to a point within the disc.
    fn really_touches(
        &self,
        mover: usize,
        owner: Owner,
        ellipse: &DAffine2,
        nearest: Nearest,
        work: &mut usize,
    ) -> bool {
        let (centre, radius) = self.disc(owner);
        let mut follow = |from: Pose, by: DVec2| {
            let (purpose, doors, pause) = (Purpose::Motion, &self.doors[..], Pause::Never);
            let ray = Ray { from, by, purpose, doors, most_crossings: 1000, pause };
            let trip = self.world.follow(ray, |_| {});
            *work += 2 * trip.crossings as usize + trip.steps / 8;
            (trip.stop == Stop::Arrived).then_some(trip.pose)
        };
        let Nearest { on_disc, .. } = nearest;
        let rim = follow(self.bodies[mover].pose, ellipse.transform_point2(on_disc));
        // Two routes to a point on a portal may end on different sides of it, so two points are tried.
        [DVec2::new(0.013, 0.007), DVec2::new(-0.005, -0.011)].into_iter().any(|aside| {
            let inner = on_disc / 2.0 + aside;
            let reached = rim.and_then(|rim| follow(rim, ellipse.matrix2 * (inner - on_disc)));
            reached.zip(follow(centre, inner * radius)).is_some_and(|(reached, own)| {
                reached.room == own.room
                    && (own.frame * (reached.at - own.at)).length() < radius * 1e-3
            })
        })
    }
}
