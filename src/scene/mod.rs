//! What to draw, as plain data.

mod drawable;

pub use drawable::Drawable;
pub(crate) use drawable::{Form, Kind};
use glam::DVec2;

use crate::world::{Doors, Pose, World};

/// All that decides a picture, except its size and its look.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The world to draw.
    pub world: &'a World,
    /// The pose in the middle of the picture.
    pub eye: Pose,
    /// The height of the picture in view units, from 10⁻⁶ to 10⁶.
    pub view: f64,
    /// The look's clock, in seconds.
    pub time: f64,
    /// The pointer that the look is told of, in view units from the middle.
    pub pointer: DVec2,
    /// Whether to draw the player's body round the eye.
    pub show_player: bool,
    /// Drawn in order, over the level's shapes and game objects, and under the player.
    pub drawables: &'a [Drawable],
    /// A game's own objects, which lie under `drawables`.
    pub(crate) objects: &'a [Drawable],
    pub(crate) doors: &'a Doors,
    pub(crate) highlight_portals: bool,
    /// Draws only the eye's room, whole, with no shadows or lights and with its walls as lines.
    pub(crate) plan: bool,
}

impl<'a> Scene<'a> {
    /// What a player at `eye` sees, at the level's own zoom and at time zero.
    pub fn new(world: &'a World, eye: Pose) -> Self {
        Self {
            world,
            eye,
            view: world.level.view,
            time: 0.0,
            pointer: DVec2::ZERO,
            show_player: true,
            drawables: &[],
            objects: &[],
            doors: &[],
            highlight_portals: false,
            plan: false,
        }
    }
}
