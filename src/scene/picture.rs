//! One picture of a world or a game.

use glam::DVec2;

use super::drawable::Drawable;
use crate::game::{BodyId, Game};
use crate::world::{Pose, World};

/// All that decides a picture, except its size and its look.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub struct Scene<'a> {
    /// The world to draw.
    pub world: &'a World,
    /// The pose in the middle of the picture.
    pub eye: Pose,
    /// The height of the picture in view units, from 10⁻⁶ to 10⁶.
    pub view: f64,
    /// The look's clock, in seconds.
    pub time: f64,
    /// The sum of the eye's moves so far, in view units. From it and the clock, a look learns the
    /// eye's velocity and lines up its last frame. A game's scene has it set.
    pub travel: DVec2,
    /// The pointer that the look is told of, in view units from the middle.
    pub pointer: DVec2,
    /// Whether to draw the player's body round the eye.
    pub show_player: bool,
    /// Drawn in order, over the level's shapes and game objects, and under the player.
    pub drawables: &'a [Drawable],
    /// The game whose objects and doors show, and how far through its last step.
    pub(crate) game: Option<(&'a Game, f64)>,
    /// Whether the game's sparks and flashes show.
    pub(crate) shows_effects: bool,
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
            view: world.style.view,
            time: 0.0,
            travel: DVec2::ZERO,
            pointer: DVec2::ZERO,
            show_player: true,
            drawables: &[],
            game: None,
            shows_effects: false,
            highlight_portals: false,
            plan: false,
        }
    }

    /// None if `world` has been set to another than the game's.
    #[cfg(feature = "gpu")]
    pub(crate) fn game(&self) -> Option<(&'a Game, f64)> {
        self.game.filter(|(game, _)| game.world().id == self.world.id)
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn doors(&self) -> &'a crate::world::Doors {
        self.game().map_or(&[], |(game, _)| &game.rules.locks.open)
    }
}

impl Game {
    /// What the player sees.
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            game: Some((self, 1.0)),
            travel: self.travel,
            ..Scene::new(self.world(), self.pose())
        }
    }

    /// What the player saw `share` of the way through the last step, from 0 to 1. Use it to draw
    /// smoothly between steps of a fixed length. Unlike a still, it has the sparks and flashes of the
    /// last ticks.
    pub fn scene_at(&mut self, share: f64) -> Scene<'_> {
        let player = &self.bodies[BodyId::PLAYER];
        let eye = player.pose_at(self.world(), share);
        let travel = self.travel - player.moved(1.0) + player.moved(share);
        Scene {
            game: Some((self, share)),
            travel,
            shows_effects: true,
            ..Scene::new(self.world(), eye)
        }
    }
}
