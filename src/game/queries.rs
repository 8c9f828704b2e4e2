//! Rays and sight that take a game's bodies into account.

use glam::DVec2;

use super::actor::ActorId;
use super::body::{BodyId, BodyKind};
use super::physics::holds;
use super::play::Game;
use crate::assets::Error;
use crate::geometry::Bounds;
use crate::space::motion::time_to_point;
use crate::space::sight::Sight;
use crate::space::{Cast, Obstacles, Space, Stretch, Struck};
use crate::world::Pose;

impl Game {
    /// As [`Space::cast`], but a solid actor, a ball or the player stops the ray too, and is then
    /// given. A body that holds the ray's start does not, so one can cast from its own pose.
    ///
    /// # Errors
    /// As [`Space::cast`].
    pub fn cast(
        &self,
        from: Pose,
        by: DVec2,
        obstacles: Obstacles,
    ) -> Result<(Cast, Option<ActorId>), Error> {
        self.cast_counting(from, by, obstacles, &mut 0)
    }

    pub(super) fn cast_counting(
        &self,
        from: Pose,
        by: DVec2,
        obstacles: Obstacles,
        work: &mut usize,
    ) -> Result<(Cast, Option<ActorId>), Error> {
        let (space, mut gone, mut first) = (Space::from(self), 0.0, None);
        let cast = space.trace(from, by, obstacles, |stretch| {
            if first.is_none() {
                let met = self.first_body(stretch, work);
                first = met.map(|(share, body, normal)| {
                    (gone + share * stretch.by.length(), body, normal)
                });
                gone += stretch.by.length();
            }
        })?;
        *work += cast.work();
        let Some((distance, body, normal)) = first else { return Ok((cast, None)) };
        let short = space.cast(from, by.normalize() * distance, obstacles)?;
        Ok((
            Cast { hit: Some(normal), struck: Some(Struck::Body), ..short },
            Some(self.id_of(body)),
        ))
    }

    /// The share of a stretch at which it enters a body, that body, and its normal in the view.
    fn first_body(
        &self,
        Stretch { from, by }: Stretch,
        work: &mut usize,
    ) -> Option<(f64, BodyId, DVec2)> {
        let (way, mut first) = (from.frame.inverse() * by, None::<(f64, BodyId, DVec2)>);
        let part = Bounds::of([from.at, from.at + way]);
        *work += self.bodies.footprints.search(from.room, part, |footprint| {
            let (body, to_disc) =
                (&self.bodies[footprint.body], self.bodies.ellipse(footprint).inverse());
            let (start, onward) = (to_disc.transform_point2(from.at), to_disc.matrix2 * way);
            if !body.solid || start.length() < 1.0 || onward == DVec2::ZERO {
                return;
            }
            let share = time_to_point(-start, onward, 1.0);
            let is_first =
                share <= 1.0 && first.is_none_or(|it| (share, footprint.body) < (it.0, it.1));
            // A wall or a portal may have cut this part of the body off.
            let (on_disc, there) =
                (start + onward * share, Pose { at: from.at + way * share, ..from });
            if is_first && holds(Space::from(self), body, on_disc, there, &mut 0) {
                let normal = (to_disc.matrix2 * from.frame.inverse()).transpose() * on_disc;
                first = Some((share, footprint.body, normal.normalize_or_zero()));
            }
        });
        first
    }

    /// Each actor, ball or player whose centre shows within a range of the eye, and where it does,
    /// nearest first. One that shows in several places is listed for each.
    pub(super) fn bodies_in(
        &self,
        sight: &Sight,
        range: f64,
        work: &mut usize,
    ) -> Vec<(BodyId, DVec2)> {
        let (range, mut found) = (range.min(sight.horizon.unwrap_or(range)), Vec::new());
        for wedge in &sight.wedges {
            let view = &sight.views[wedge.view as usize];
            let part = Bounds::of(wedge.corners().map(|corner| view.to_room(corner)));
            *work += 4 + self.bodies.footprints.search(view.room, part, |footprint| {
                let body = &self.bodies[footprint.body];
                let point = view.to_view(body.pose.at);
                if body.kind != BodyKind::Pickup
                    && body.pose.room == view.room
                    && point.length() <= range
                    && wedge.holds(point)
                {
                    found.push((footprint.body, point));
                }
            });
        }
        let order = |(body, at): &(BodyId, DVec2)| {
            (at.length().to_bits(), *body, at.to_array().map(f64::to_bits))
        };
        found.sort_unstable_by_key(order);
        found.dedup();
        found
    }
}
