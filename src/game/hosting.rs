//! What only the commands and the window ask of a game.

use super::events::EventKind;
use super::play::Game;
#[cfg(feature = "app")]
use {super::actor::ActorId, crate::assets::Error, crate::world::Pose};

impl Game {
    /// Takes what scripts have printed out of the events, even before the first tick.
    pub(crate) fn take_prints(&mut self) -> impl Iterator<Item = std::sync::Arc<str>> {
        let prints = self.events.list.extract_if(.., |event| event.kind == EventKind::Print);
        prints.filter_map(|event| event.text)
    }

    #[cfg(feature = "app")]
    pub(crate) fn has_scripts(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// Whether it matters when moves are made, and not only in what order.
    #[cfg(feature = "app")]
    pub(crate) fn keeps_time(&self) -> bool {
        self.has_scripts() || self.bodies.actor_count() > 0 || !self.is_still()
    }

    /// Where an actor was `share` of the way through the last tick.
    #[cfg(feature = "app")]
    pub(crate) fn pose_at(&self, id: ActorId, share: f64) -> Result<Pose, Error> {
        Ok(self.bodies[self.body_of(id)?].pose_at(self.world(), share))
    }
}
