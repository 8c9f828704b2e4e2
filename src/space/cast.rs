//! A world with its doors as they stand, and rays through it.

use std::sync::Arc;

use glam::DVec2;

use super::motion;
use crate::assets::{Error, limits};
use crate::world::{Doors, Part, Pose, Purpose, Ray, Stop, World};

/// A world, and which of its doors are open.
///
/// Make one with `from`. A [`World`] gives it with every door shut, and a [`Game`](crate::game::Game)
/// with the doors as they now are. Balls, pick-ups and the player are no part of it.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    pub(crate) world: &'a World,
    pub(crate) doors: &'a Doors,
}

impl<'a> From<&'a World> for Space<'a> {
    fn from(world: &'a World) -> Self {
        Self { world, doors: &[] }
    }
}

impl<'a> From<&'a Arc<World>> for Space<'a> {
    fn from(world: &'a Arc<World>) -> Self {
        Self::from(&**world)
    }
}

/// What stops a ray. Walls, shut doors, unlinked portal sides and the near sides of solids always do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacles {
    /// Curtains too, as for a beam of light.
    Opaque,
    /// Glass too, as for a bullet.
    Hard,
}

/// How a ray ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// Where it ended: on the near side of whatever stopped it, and with the frame that it gathered.
    pub pose: Pose,
    /// How far it went, in view units.
    pub distance: f64,
    /// If an obstacle stopped it: that obstacle's unit normal in the view, toward the ray's start.
    pub hit: Option<DVec2>,
    /// And what kind of obstacle that was.
    pub struck: Option<Struck>,
    /// How many links it crossed.
    pub crossings: u32,
    /// Whether it was ended early by the limit on crossings or on scale.
    pub cut_short: bool,
    /// The obstacle's room, and its place among that room's segments.
    pub(crate) segment: Option<(usize, u32)>,
    /// How many triangles it crossed.
    pub(crate) steps: usize,
}

impl Cast {
    /// In units of about 50 ns.
    pub(crate) fn work(&self) -> usize {
        self.steps / 4 + 4 * self.crossings as usize
    }
}

/// What stopped a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Struck {
    /// A plain wall.
    Wall,
    /// A wall of glass.
    Glass,
    /// A curtain.
    Curtain,
    /// A solid shape.
    Solid,
    /// A shut door.
    Door,
    /// A side of a portal that is in no link.
    Portal,
    /// An actor, a ball or the player, which only a game's ray meets.
    Body,
}

impl Struck {
    /// Its name in a script, such as `wall`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Glass => "glass",
            Self::Curtain => "curtain",
            Self::Solid => "solid",
            Self::Door => "door",
            Self::Portal => "portal",
            Self::Body => "actor",
        }
    }

    fn of(part: Part) -> Self {
        match part {
            Part::Wall(_) => Self::Wall,
            Part::Glass(_) => Self::Glass,
            Part::Curtain(_) => Self::Curtain,
            Part::Solid(_) => Self::Solid,
            Part::Door(_) => Self::Door,
            Part::Portal(_) => Self::Portal,
        }
    }
}

/// A part of a ray that lies in one room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it begins.
    pub from: Pose,
    /// From there to its end, in view units.
    pub by: DVec2,
}

impl Space<'_> {
    /// Follows a straight line through portals. `by` is in the view units of `from`.
    ///
    /// # Errors
    /// If `by` is not finite or is longer than 10,000, or the pose's room is of another world.
    pub fn cast(self, from: Pose, by: DVec2, obstacles: Obstacles) -> Result<Cast, Error> {
        self.trace(from, by, obstacles, |_| {})
    }

    /// [`Space::cast`], which also tells `on_stretch` of each part of the line in turn.
    ///
    /// # Errors
    /// As [`Space::cast`].
    pub fn trace(
        self,
        from: Pose,
        by: DVec2,
        obstacles: Obstacles,
        mut on_stretch: impl FnMut(Stretch),
    ) -> Result<Cast, Error> {
        self.world.must_own(from.room())?;
        motion::check_move(by)?;
        let purpose = match obstacles {
            Obstacles::Opaque => Purpose::Opaque,
            Obstacles::Hard => Purpose::Motion,
        };
        let ray = Ray::new(from, by, purpose, self.doors, limits::CROSSINGS_IN_A_MOVE);
        let trip = self.world.follow(ray, |leg| {
            on_stretch(Stretch { from: leg.start(self.world), by: leg.by() });
        });
        let segment = match trip.stop {
            Stop::Blocked { room, segment } => Some((room, segment)),
            _ => None,
        };
        let part = |(room, at): (usize, u32)| self.world.rooms[room].segments[at as usize].part;
        let is_blocked = segment.is_some();
        Ok(Cast {
            pose: trip.pose,
            distance: by.length() * trip.share,
            hit: is_blocked.then_some(trip.normal),
            struck: segment.map(part).map(Struck::of),
            segment,
            steps: trip.steps,
            crossings: trip.crossings,
            cut_short: !is_blocked && trip.stop != Stop::Arrived,
        })
    }
}
