//! How the player, balls and actors look, and the lamps that they carry.

use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::drawable::{Drawable, Kind, Place};
use super::picture::Scene;
use crate::game::{Body, BodyId, Game};
use crate::level::{Animation, Facing, Glow};
use crate::world::{Pose, Purpose};

impl Scene<'_> {
    /// The player's body at the eye, if it shows.
    pub(crate) fn player(&self) -> Option<Drawable> {
        let (typed, eye) = (&self.world.player, self.eye);
        match (self.game(), &typed.picture.0) {
            _ if !self.show_player => None,
            (Some((game, _)), _) => drawn(&game.bodies[BodyId::PLAYER], eye, Kind::Player),
            (None, Some(picture)) => Some(still(picture, 0, eye, typed.radius)),
            (None, None) => {
                Some(Drawable::disc(eye, typed.radius, typed.color).with_kind(Kind::Player))
            }
        }
    }

    /// The player's lamp, and then the actors'.
    pub(crate) fn carried_lamps(&self) -> impl Iterator<Item = (Pose, Glow)> {
        let own = match self.game() {
            Some((game, _)) => game.bodies[BodyId::PLAYER].glow(),
            None => self.world.player.light,
        };
        let others = self.game().into_iter().flat_map(move |(game, share)| {
            let lit = others(game).filter_map(|body| Some((body, body.glow()?)));
            lit.map(move |(body, glow)| (body.pose_at(self.world, share), glow))
        });
        own.map(|glow| (self.eye, glow)).into_iter().chain(others)
    }

    /// The level's lights as they now are. Empty while all are as the level has them.
    pub(crate) fn placed_glows(&self) -> &[Glow] {
        self.game().map_or(&[], |(game, _)| &game.lights)
    }
}

/// The balls, and then the actors.
pub(super) fn others(game: &Game) -> impl Iterator<Item = &Body> {
    game.bodies.balls().iter().chain(game.bodies.actors().map(|actor| &game.bodies[actor]))
}

/// A body at a pose: its image, or else a disc of this kind. `None` if it is hidden.
pub(super) fn drawn(body: &Body, pose: Pose, kind: Kind) -> Option<Drawable> {
    let drawable = match body.picture.as_deref() {
        _ if body.hidden => return None,
        Some(picture) => {
            // From the body's view to the image's.
            let turn = match picture.facing {
                Facing::Turn => DMat2::from_cols(body.facing, body.facing.perp()).transpose(),
                Facing::Flip if body.heads_left => DMat2::from_diagonal(DVec2::new(-1.0, 1.0)),
                _ => DMat2::IDENTITY,
            };
            let turned = Pose { frame: turn * pose.frame, ..pose };
            still(picture, body.image_frame as usize, turned, body.radius)
        }
        None => Drawable::disc(pose, body.radius, body.color).with_kind(kind),
    };
    Some(Drawable { item: body.item, ..drawable })
}

/// One frame of an image. It is of the kind of a sprite, since looks give a body's kinds a round rim.
fn still(picture: &Animation, frame: usize, pose: Pose, radius: f64) -> Drawable {
    let image = Arc::clone(&picture.frames[frame % picture.frames.len()]);
    let sprite = Drawable::sprite(pose, image, picture.size(radius));
    // It may be larger than its body, and would then lie across a solid's side and top.
    Drawable { filter: Some(picture.filter), place: Place::Unfolded(Purpose::Motion), ..sprite }
}
