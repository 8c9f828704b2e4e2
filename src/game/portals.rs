//! Changing portals and links while a game goes on.

use std::sync::Arc;

use glam::DVec2;

use super::body::{BodyId, BodyKind};
use super::play::Game;
use crate::assets::{Color, Error};
use crate::geometry::Bounds;
use crate::level::keys::Range;
use crate::space::motion::clear_of_walls;
use crate::space::sight::Sight;
use crate::space::{Obstacles, Space};
use crate::world::{Changed, Glue, Pose, RoomId, World};

impl Game {
    /// Links two sides, or both sides of two portals, named as in a level's `[[link]]`. Any link
    /// that led out of those sides is undone first, with its way back.
    ///
    /// After this or any other change to portals, [`Game::world`] is a new world that takes the old
    /// one's poses. A body that the change leaves in a wall is moved clear of it.
    ///
    /// # Errors
    /// If a name is unknown, or a level could not have this link. The game is then unchanged.
    pub fn link(&mut self, from: &str, to: &str, glue: Glue) -> Result<(), Error> {
        self.edit(|world| world.link(from, to, glue))
    }

    /// Makes a side, or both sides of a portal, a wall. The way back becomes one too.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn unlink(&mut self, side: &str) -> Result<(), Error> {
        self.edit(|world| world.unlink(side))
    }

    /// Adds a portal in no link, which opens a wall that it lies along. If the room has one of this
    /// name, that is moved instead, and keeps its links by two sides.
    ///
    /// # Errors
    /// If the room is of another world, or a level could not have this portal.
    pub fn put_portal(
        &mut self,
        room: RoomId,
        name: &str,
        ends: [DVec2; 2],
        color: Option<Color>,
    ) -> Result<(), Error> {
        self.world.must_own(room)?;
        self.edit(|world| world.put_portal(room.index, name, ends, color))
    }

    /// Follows a ray to a plain wall or a solid's edge, and puts a portal there with its left side
    /// toward the ray. `by` and `width` are in the view of `from`. The portal is moved along the
    /// wall as far as it must be to fit, and replaces the level's one of this name, with its links.
    /// Gives whether there was room for it.
    ///
    /// # Errors
    /// As for [`Space::cast`] and [`Game::put_portal`].
    pub fn shoot_portal(
        &mut self,
        name: &str,
        from: Pose,
        by: DVec2,
        width: f64,
        color: Option<Color>,
    ) -> Result<bool, Error> {
        let Some((Pose { room, .. }, ends)) = self.fit_portal(name, from, by, width)? else {
            return Ok(false);
        };
        let world = &self.world;
        let elsewhere = world.portal_named(name).ok().map(|it| world.portals[it as usize].room);
        let old =
            elsewhere.filter(|&it| it != room).map(|it| format!("{}/{name}", world.rooms[it].name));
        self.put_portal(world.origin(room).room(), name, ends, color)?;
        old.map_or(Ok(()), |old| self.remove_portal(&old)).map(|()| true)
    }

    /// Where the ray of [`Game::shoot_portal`] ends, and the ends that it would give the portal.
    pub(super) fn fit_portal(
        &mut self,
        name: &str,
        from: Pose,
        by: DVec2,
        width: f64,
    ) -> Result<Option<(Pose, [DVec2; 2])>, Error> {
        Range::LENGTH.check("width", width)?;
        let cast = Space::from(&*self).cast(from, by, Obstacles::Hard)?;
        let (Pose { room, at, frame, .. }, world) = (cast.pose, &self.world);
        self.work += cast.work() / 4 + world.rooms[room].segments.len() / 16;
        // A door that lies beyond a link is in another room than the ray's end.
        let Some((_, segment)) = cast.segment.filter(|struck| struck.0 == room) else {
            return Ok(None);
        };
        let [a, b] = world.rooms[room].segments[segment as usize].ends;
        let width = width / (frame * (b - a).normalize()).length();
        let facing = -(frame.inverse() * by);
        Ok(world.fit_portal(room, segment, at, facing, width, name).map(|ends| (cast.pose, ends)))
    }

    /// Takes a portal away with its links. A wall that it had opened is whole again.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn remove_portal(&mut self, name: &str) -> Result<(), Error> {
        self.edit(|world| world.remove_portal(name))
    }

    /// Whether `portal` or `room/portal` means just one portal.
    pub fn has_portal(&self, name: &str) -> bool {
        self.world.portal_named(name).is_ok()
    }

    fn edit(
        &mut self,
        edit: impl FnOnce(&mut World) -> Result<Changed, Error>,
    ) -> Result<(), Error> {
        let before = self.world.segments_built;
        let changed = edit(Arc::make_mut(&mut self.world));
        self.work += 10 * self.world.segments_built.wrapping_sub(before);
        let changed = changed?;
        let mut near = Vec::new();
        for (room, ends @ [a, b]) in changed {
            // Alone, the player has no footprints.
            near.extend(self.is_only_walking().then_some(BodyId::PLAYER));
            let part = Bounds::of(ends).grown(a.distance(b) / 100.0);
            self.bodies.footprints.search(room, part, |footprint| near.push(footprint.body));
        }
        near.sort_unstable();
        near.dedup();
        let mut sight = Sight::default();
        for id in near {
            let (body, space) = (&self.bodies[id], Space::from(&*self));
            let mut pose = self.world.place(body.pose.room, body.pose.at, body.pose.frame);
            if body.kind != BodyKind::Pickup {
                pose = clear_of_walls(space.world, space.doors, pose, body.radius, &mut sight);
            }
            self.put(id, pose);
        }
        Ok(())
    }
}
