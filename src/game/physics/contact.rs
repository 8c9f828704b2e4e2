//! The other bodies that a moving one is near.

use glam::{DAffine2, DVec2};

use crate::game::bodies::Bodies;
use crate::game::body::{Body, BodyId};
use crate::geometry::{Bounds, ellipse};
use crate::space::Space;
use crate::space::motion::{Move, Stride};
use crate::world::{Pose, Purpose, Ray, Stop};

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
    pub body: BodyId,
    pub is_solid: bool,
    /// From the unit disc into the mover's view.
    pub ellipse: DAffine2,
    /// Of unit length, toward the mover.
    pub normal: DVec2,
    pub touch: Touch,
}

impl Contact {
    pub fn is_pressed_by(&self, velocity: DVec2) -> bool {
        self.is_solid && self.touch == Touch::Touching && self.normal.dot(velocity) < -ROUNDING
    }

    /// How much of a stride can be taken before this contact must be judged again.
    pub fn allows(&self, Stride { velocity, time }: Stride, radius: f64, creep: f64) -> f64 {
        time.min(match self.touch {
            Touch::Apart => {
                ellipse::time_to_touch(&self.ellipse, velocity, radius, creep * SKIN, time)
            }
            // A straight line that leaves an ellipse does not come back to it.
            Touch::Touching if self.is_solid => time,
            _ => creep,
        })
    }
}

/// Lists the bodies within the range of a mover's last scan.
pub(super) fn find(
    space: Space<'_>,
    bodies: &Bodies,
    mover: BodyId,
    walk: &mut Move<'_>,
    contacts: &mut Vec<Contact>,
) {
    let (reach, range) = (bodies[mover].radius + walk.creep() * SKIN, DVec2::splat(walk.range()));
    let mut work = 0;
    contacts.clear();
    for (room, to_view) in walk.views() {
        let near = Bounds { min: -range, max: range }.mapped(&to_view.inverse());
        let passed = bodies.footprints.search(room, near, |footprint| {
            let (body, is_solid) = (footprint.body, bodies[footprint.body].solid);
            if body == mover || !(is_solid || mover == BodyId::PLAYER) || walk.has_no_work_for(work)
            {
                return;
            }
            work += 1;
            let ellipse = to_view * bodies.ellipse(footprint);
            let nearest = ellipse::nearest(&ellipse, DVec2::ZERO);
            let (from, on_disc) = (bodies[mover].pose, nearest.on_disc);
            let touch = match nearest.distance <= reach {
                false => Touch::Apart,
                true if reaches(space, from, &bodies[body], &ellipse, on_disc, &mut work) => {
                    Touch::Touching
                }
                true => Touch::Seeming,
            };
            contacts.push(Contact { body, is_solid, ellipse, normal: nearest.normal, touch });
        });
        work += passed / 16;
        if walk.has_no_work_for(work) {
            break;
        }
    }
    walk.spend(work);
    // The order of the footprints depends on the past, and the game must not.
    contacts.sort_unstable_by(|a, b| {
        let (p, q) = (a.ellipse.translation, b.ellipse.translation);
        a.body.cmp(&b.body).then(p.x.total_cmp(&q.x)).then(p.y.total_cmp(&q.y))
    });
}

/// Whether a line from a pose through a point of a body's rim comes to a point within that body.
pub(super) fn reaches(
    space: Space<'_>,
    from: Pose,
    body: &Body,
    ellipse: &DAffine2,
    on_disc: DVec2,
    work: &mut usize,
) -> bool {
    let rim = follow(space, from, ellipse.transform_point2(on_disc), work);
    // Two routes to a point on a portal may end on different sides of it, so two points are tried.
    [DVec2::new(0.013, 0.007), DVec2::new(-0.005, -0.011)].into_iter().any(|aside| {
        let inner = on_disc / 2.0 + aside;
        let reached =
            rim.and_then(|rim| follow(space, rim, ellipse.matrix2 * (inner - on_disc), work));
        reached.is_some_and(|reached| holds(space, body, inner, reached, work))
    })
}

/// Whether a point of a body's own disc really lies at a place.
pub(in crate::game) fn holds(
    space: Space<'_>,
    body: &Body,
    on_disc: DVec2,
    place: Pose,
    work: &mut usize,
) -> bool {
    follow(space, body.pose, on_disc * body.radius, work).is_some_and(|own| {
        place.room == own.room && (own.frame * (place.at - own.at)).length() < body.radius * 1e-3
    })
}

fn follow(
    Space { world, doors }: Space<'_>,
    from: Pose,
    by: DVec2,
    work: &mut usize,
) -> Option<Pose> {
    let trip = world.follow(Ray::new(from, by, Purpose::Motion, doors, 1000), |_| {});
    *work += 2 * trip.crossings as usize + trip.steps / 8;
    (trip.stop == Stop::Arrived).then_some(trip.pose)
}
