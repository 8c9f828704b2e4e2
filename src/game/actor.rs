//! An actor as a program or a script sees it.

use std::sync::Arc;

use glam::DVec2;

use crate::assets::{Color, Error};
use crate::level::keys::Range;
use crate::level::{self, AMOUNT, FPS, SHARE, STRENGTH, VOLUME};
use crate::world::Pose;

/// No collision makes an actor faster than this, which is more than a level can give.
pub(super) const FASTEST: f64 = 5e6;

/// One actor of one game. It is refused by any other game, once the actor is removed, and after a
/// restart. The player and each ball have one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActorId {
    pub(super) run: u64,
    pub(super) place: usize,
    pub(super) serial: u64,
}

/// All that can be changed of an actor. Its lengths and vectors are in its own view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Where it is.
    pub pose: Pose,
    /// From 10⁻¹² to 10⁶.
    pub radius: f64,
    /// In units a second. The player's is added to each move of a tick.
    pub velocity: DVec2,
    /// From 0, which slides, to 1, which loses no speed. Of two that meet, the greater counts.
    pub bounce: f64,
    /// Its speed falls by a factor of `e^drag` each second.
    pub drag: f64,
    /// Nothing pushes one of mass 0.
    pub mass: f64,
    /// If not, it only senses solid bodies. Walls still stop it.
    pub solid: bool,
    /// For its scripts. The player walks at this speed in the window.
    pub speed: f64,
    /// Of its disc.
    pub color: Color,
    /// Whether it is left out of the picture.
    pub hidden: bool,
    /// The strength of the lamp that it carries, or 0.
    pub light: f64,
    /// Of the sound that it carries, if it has one.
    pub volume: f64,
    /// The way that it last moved, which its image may follow. Of unit length.
    pub facing: DVec2,
    /// The frame of its image that shows, counted from 0. It grows as time passes.
    pub image_frame: f64,
    /// Frames a second.
    pub fps: f64,
}

impl Actor {
    /// As a `[[room.actor]]` with no keys but its place.
    pub fn new(pose: Pose) -> Self {
        Self::of(level::Actor::plain(), pose)
    }

    pub(super) fn of(typed: &level::Actor, pose: Pose) -> Self {
        let level::Actor {
            radius, velocity, bounce, drag, mass, solid, speed, color, hidden, ..
        } = *typed;
        Self {
            pose,
            radius,
            velocity,
            bounce,
            drag,
            mass,
            solid,
            speed,
            color,
            hidden,
            light: typed.light.map_or(0.0, |glow| glow.strength),
            volume: typed.sound.as_ref().map_or(0.0, |it| it.sound.volume),
            facing: velocity.normalize_or(DVec2::X),
            image_frame: 0.0,
            fps: typed.picture.0.as_ref().map_or(0.0, |it| it.fps),
        }
    }

    pub(super) fn must_be_sound(&self) -> Result<(), Error> {
        const SPEED: Range = Range::new(0.0, 2.0 * FASTEST);
        Range::LENGTH.check("radius", self.radius)?;
        SPEED.check("velocity", self.velocity.length())?;
        SHARE.check("bounce", self.bounce)?;
        AMOUNT.check("drag", self.drag)?;
        AMOUNT.check("mass", self.mass)?;
        AMOUNT.check("speed", self.speed)?;
        STRENGTH.check("light", self.light)?;
        VOLUME.check("volume", self.volume)?;
        SPEED.check("facing", self.facing.length())?;
        AMOUNT.check("image_frame", self.image_frame)?;
        FPS.check("fps", self.fps)
    }
}

/// Something that an actor or the player met in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Who met it. Of two bodies that meet, each has a touch of its own.
    pub actor: ActorId,
    /// What it met.
    pub what: Touched,
}

/// The kinds of [`Touch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Touched {
    /// It came to touch another actor, the player or a ball. It may since have been removed.
    Actor(ActorId),
    /// An actor struck a wall, whose unit normal in its view is this.
    Wall(DVec2),
    /// Its centre went into the portal of this name. One that a link made has none.
    Portal(Option<Arc<str>>),
}
