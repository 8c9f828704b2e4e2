//! A disc that takes part in a game.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::DVec2;

use super::actor::Actor;
use crate::level::{Animation, Glow, Source};
use crate::world::{Item, Leg, Pose, Purpose, Ray, World};

/// In seconds.
pub(crate) const TICK: f64 = 1.0 / 60.0;
/// A facing whose x is no larger than this heads neither left nor right.
const UPRIGHT: f64 = 0.05;

/// Means something only to the game that has the body, and only until that is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BodyId(pub(super) usize);

impl BodyId {
    pub const PLAYER: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyKind {
    Player,
    Ball,
    /// Stops nothing, and only the player touches it.
    Pickup,
    Actor,
    /// The place of an actor that was removed.
    Gone,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub kind: BodyKind,
    pub actor: Actor,
    /// Tells apart the bodies that have had its place in the list.
    pub(super) serial: u64,
    /// How far it has gone, in its view, since its footprints were made, and how far it may.
    pub(super) drift: DVec2,
    pub(super) margin: f64,
    /// The path of its centre in the last step.
    pub legs: Vec<Leg>,
    pub start: Pose,
    pub name: Option<Arc<str>>,
    pub picture: Option<Arc<Animation>>,
    /// Whether it last faced left rather than right, whatever it has done straight up or down since.
    pub heads_left: bool,
    /// Whether a script has turned it for this tick, so that its motion does not.
    pub(super) is_turned: bool,
    /// But for its strength, which is the actor's `light`.
    pub(super) lamp: Glow,
    /// But for its volume, which is the actor's.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub sound: Option<Box<Source>>,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub item: Item,
}

impl Deref for Body {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        &self.actor
    }
}

impl DerefMut for Body {
    fn deref_mut(&mut self) -> &mut Actor {
        &mut self.actor
    }
}

impl Body {
    pub(super) fn new(kind: BodyKind, actor: Actor) -> Self {
        let (serial, drift, margin, legs, name, picture, is_turned, sound, item) =
            Default::default();
        let (start, lamp, heads_left) = (actor.pose, Glow::dark(), actor.facing.x < -UPRIGHT);
        Self {
            kind,
            actor,
            serial,
            drift,
            margin,
            legs,
            start,
            name,
            picture,
            heads_left,
            is_turned,
            lamp,
            sound,
            item,
        }
    }

    /// Whether another body can move it.
    pub(super) fn yields(&self) -> bool {
        self.kind == BodyKind::Ball || self.kind == BodyKind::Actor && self.mass > 0.0
    }

    #[cfg(feature = "gpu")]
    pub fn glow(&self) -> Option<Glow> {
        (self.light > 0.0).then_some(Glow { strength: self.light, ..self.lamp })
    }

    /// Whether its image changes while it stands.
    pub(super) fn is_animated(&self) -> bool {
        let moves = |it: &Animation| it.frames.len() > 1 && !it.is_only_in_motion;
        self.fps > 0.0 && !self.hidden && self.picture.as_deref().is_some_and(moves)
    }

    /// Takes its image on by a tick.
    pub(super) fn animate(&mut self) {
        self.is_turned = false;
        let Some(picture) = self.picture.as_deref() else { return };
        // Sliding to a stop leaves moves of the size of rounding.
        if !picture.is_only_in_motion || self.path_length() > 1e-6 * self.radius {
            let count = picture.frames.len() as f64;
            self.actor.image_frame = (self.image_frame + self.fps * TICK) % count;
        }
    }

    /// Turns it the way of a vector, unless that is next to nothing.
    pub(super) fn face(&mut self, way: DVec2) {
        let length = way.length();
        if length > 1e-6 * self.radius && !self.is_turned {
            self.facing = way / length;
            self.note_facing();
        }
    }

    /// Follows a change to `facing`.
    pub(super) fn note_facing(&mut self) {
        self.heads_left = self.facing.x < if self.heads_left { UPRIGHT } else { -UPRIGHT };
    }

    /// How far `share` of the last step's path took it, in its view units.
    pub fn moved(&self, share: f64) -> DVec2 {
        let mut to_go = share * self.path_length();
        let legs = self.legs.iter().map(Leg::by).map(|by| {
            let allowed = if share < 1.0 { to_go.max(0.0) } else { f64::INFINITY };
            to_go -= by.length();
            by.clamp_length_max(allowed)
        });
        legs.sum()
    }

    fn path_length(&self) -> f64 {
        self.legs.iter().map(|leg| leg.by().length()).sum()
    }

    /// Where it was when it had gone `share` of the last step's path.
    pub fn pose_at(&self, world: &World, share: f64) -> Pose {
        let mut to_go = share * self.path_length();
        for leg in self.legs.iter().filter(|_| share < 1.0) {
            let length = leg.by().length();
            if to_go < length {
                // Only a cast ray is sure to end on the right side of a portal that it grazes. A
                // door that has shut behind the body is not in its way.
                let by = DVec2::ZERO.lerp(leg.by(), to_go.max(0.0) / length);
                let ray = Ray::new(leg.start(world), by, Purpose::Motion, &world.all_open, 0);
                return world.follow(ray, |_| {}).pose;
            }
            to_go -= length;
        }
        self.pose
    }
}
