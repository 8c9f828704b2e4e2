//! Starting sounds, sparks and flashes: for a program, for a script, and for the rules' events.

use super::actor::ActorId;
use super::body::BodyId;
use super::effects::{Cue, PlayOptions};
use super::events::EventKind;
use super::play::Game;
use crate::assets::{Color, Error, no_such};
use crate::level::keys::Range;
use crate::level::{Recording, VOLUME};
use crate::world::Pose;

const PITCH: Range = Range::new(0.1, 10.0);

impl Game {
    /// Plays a built-in sound, or one of the level's `sounds`, once: from a place, or with `None` in
    /// both ears. It is heard in a `Window`.
    ///
    /// # Errors
    /// If no sound has that name, or the pose is of another world.
    pub fn play(&mut self, sound: &str, from: Option<Pose>) -> Result<(), Error> {
        self.play_with(sound, from.map(|pose| (pose, None)), self.usual_options())
    }

    /// Throws sparks from a place, as far as `radius` in its view. They show in [`Game::scene_at`].
    ///
    /// # Errors
    /// If the pose is of another world, or the radius is not from 10⁻¹² to 10⁶.
    pub fn burst(&mut self, pose: Pose, color: Color, radius: f64) -> Result<(), Error> {
        self.world.must_own(pose.room())?;
        Range::LENGTH.check("radius", radius)?;
        self.effects.add_burst(pose, color, radius);
        Ok(())
    }

    /// Tints the whole picture for a moment, in [`Game::scene_at`].
    pub fn flash(&mut self, color: Color) {
        self.effects.add_flash(color);
    }

    /// What happens anywhere in the picture is well heard.
    pub(super) fn usual_options(&self) -> PlayOptions {
        PlayOptions { volume: 1.0, pitch: 1.0, range: (2.0 * self.world.style.view).min(1e6) }
    }

    /// It goes along with the actor whose place it has, if one is given.
    pub(super) fn play_with(
        &mut self,
        sound: &str,
        from: Option<(Pose, Option<ActorId>)>,
        options: PlayOptions,
    ) -> Result<(), Error> {
        let (from, carrier) = (from.map(|it| it.0), from.and_then(|it| it.1));
        from.iter().try_for_each(|pose| self.world.must_own(pose.room()))?;
        VOLUME.check("volume", options.volume)?;
        PITCH.check("pitch", options.pitch)?;
        Range::LENGTH.check("range", options.range)?;
        if let Some(Recording { file: clip, volume }) = self.world.audio.recording(sound)? {
            let options = PlayOptions { volume: volume * options.volume, ..options };
            self.effects.add_cue(Cue { name: Some(sound.into()), clip, from, carrier, options });
        }
        Ok(())
    }

    /// Ends every playing of a sound that `play` began.
    pub(super) fn stop(&mut self, sound: &str) -> Result<(), Error> {
        self.world.audio.recording(sound).map(|_| self.effects.stop(sound))
    }

    /// `None` is silence.
    pub(super) fn set_music(&mut self, sound: Option<&str>, volume: f64) -> Result<(), Error> {
        VOLUME.check("volume", volume)?;
        let found = sound.map(|name| self.world.audio.recording(name)).transpose()?.flatten();
        self.music = found.map(|it| Recording { volume: it.volume * volume, ..it });
        Ok(())
    }

    /// Of every placed sound of this name.
    pub(super) fn set_volume(&mut self, name: &str, volume: f64) -> Result<(), Error> {
        VOLUME.check("volume", volume)?;
        let sounds = || self.world.objects.iter().flat_map(|room| &room.sounds);
        if !sounds().any(|sound| sound.name.as_deref() == Some(name)) {
            let names = sounds().filter_map(|sound| sound.name.as_deref());
            return Err(no_such("placed sound", name, names));
        }
        if self.volumes.is_empty() {
            self.volumes.extend(sounds().map(|it| it.source.sound.volume));
        }
        let named = sounds().zip(&mut self.volumes).filter(|it| it.0.name.as_deref() == Some(name));
        named.for_each(|(_, old)| *old = volume);
        Ok(())
    }

    /// Gives each of the rules' events that has had none its sound and its sparks.
    pub(super) fn add_effects_of_events(&mut self) {
        self.events.without_effects.reverse();
        while let Some((kind, site)) = self.events.without_effects.pop() {
            let (own, radius) = (self.pose(), self.bodies[BodyId::PLAYER].radius);
            let from = match kind {
                EventKind::Message | EventKind::Print => continue,
                EventKind::Pickup | EventKind::Key | EventKind::Goal => None,
                _ => Some(Pose { at: site.at, ..self.world.origin(site.room.index) }),
            };
            if let Ok(Some(Recording { file: clip, volume })) =
                self.world.audio.recording(kind.as_str())
            {
                let options = PlayOptions { volume, ..self.usual_options() };
                self.effects.add_cue(Cue { name: None, clip, from, carrier: None, options });
            }
            let Some(color) = site.color else { continue };
            _ = match kind {
                EventKind::Goal => self.burst(own, color, 10.0 * radius),
                _ => self.burst(
                    Pose { room: site.room.index, at: site.at, ..own },
                    color,
                    4.0 * radius,
                ),
            };
        }
    }
}
