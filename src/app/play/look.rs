//! The look that is played in: as its files and the sliders have it, or the last one that drew.

use std::sync::Arc;

use crate::app::{Host, LookChoice, terminal};
use crate::assets::{Error, Location};
use crate::game::Game;
use crate::level::Param;
use crate::render::Look;
use crate::scene::Scene;
use crate::world::World;

pub(super) struct LiveLook {
    pub choice: LookChoice,
    /// The last that was read whole, with the tweaks.
    pub wanted: Look,
    /// Of this look, and of those that were played in before it.
    tweaks: Vec<Tweak>,
    /// What the renderer has, and what it had in the last frame that came out.
    shown: Look,
    good: Option<Look>,
    /// Why what is shown is not what the files say.
    pub fault: Option<Error>,
}

/// A value that a slider has set, and the one that the look's file then had.
struct Tweak {
    folder: Location,
    name: String,
    value: Vec<f64>,
    default: Vec<f64>,
}

impl LiveLook {
    pub fn load(choice: LookChoice, world: &World) -> Result<Self, Error> {
        let wanted = choice.load(world)?;
        terminal::warn_of_look(&wanted);
        let (tweaks, good, fault) = Default::default();
        Ok(Self { choice, shown: wanted.clone(), wanted, tweaks, good, fault })
    }

    pub fn is_animated(&self) -> bool {
        self.shown.program.is_animated
    }

    /// Gives the renderer the look, or if that fails the last good one.
    pub fn show(&mut self, game: &Game, host: &mut Host) {
        // The window has no size before its first frame.
        let size = if host.size == [1, 1] { [640, 360] } else { host.size };
        let in_time = host.refuse_slow(&game.scene(), &self.wanted, size);
        match in_time.and_then(|()| host.renderer.set_look(&self.wanted)) {
            Ok(()) => (self.shown, self.fault) = (self.wanted.clone(), None),
            Err(error) => self.fall_back(error, host),
        }
    }

    /// Called after each frame.
    pub fn follow_renderer(&mut self, host: &mut Host) {
        match host.renderer.stopped_loop.take() {
            Some(error) => self.give_up(error, host),
            None => self.good = Some(self.shown.clone()),
        }
    }

    /// Called before each frame, since the turns of a guarded loop may grow with the time or place.
    pub fn foresee(&mut self, scene: &Scene<'_>, host: &mut Host) {
        if !self.shown.program.loops.is_empty()
            && let Err(error) = host.refuse_slow(scene, &self.shown, host.size)
        {
            self.give_up(error, host);
        }
    }

    /// A tweak lasts until `look.toml` gives its parameter some other value.
    pub fn reload(&mut self, game: &Game, host: &mut Host) {
        self.fault = None;
        let mut new = match self.choice.load_what_fits(game.world()) {
            Ok(new) => new,
            Err(error) => return self.report(error),
        };
        self.tweaks.retain_mut(|Tweak { folder, name, value, default }| {
            if *folder != new.folder {
                return true;
            }
            let Some(is) = new.params.default_of(name).cloned() else { return false };
            let was = std::mem::replace(default, is.clone());
            (is == was || is == *value) && new.set_param(name, value).is_ok()
        });
        if new.program.warnings != self.wanted.program.warnings {
            terminal::warn_of_look(&new);
        }
        self.wanted = new;
        self.show(game, host);
    }

    pub fn tweak(&mut self, name: String, value: Vec<f64>, game: &Game, host: &mut Host) {
        if self.wanted.set_param(&name, &value).is_ok() {
            let folder = self.wanted.folder.clone();
            let default = self.wanted.params.default_of(&name).cloned().unwrap_or_default();
            self.tweaks.retain(|old| (&old.folder, &old.name) != (&folder, &name));
            self.tweaks.push(Tweak { folder, name, value, default });
            self.show(game, host);
        }
    }

    pub fn undo_tweaks(&mut self, game: &Game, host: &mut Host) {
        self.tweaks.retain(|tweak| tweak.folder != self.wanted.folder);
        self.reload(game, host);
    }

    /// The names of the parameters whose tweaks `look.toml` lacks.
    pub fn unsaved(&self) -> Vec<&str> {
        self.own_tweaks().filter(|it| it.value != it.default).map(|it| it.name.as_str()).collect()
    }

    fn own_tweaks(&self) -> impl Iterator<Item = &Tweak> {
        self.tweaks.iter().filter(|tweak| tweak.folder == self.wanted.folder)
    }

    /// The flags that give this look to another command.
    pub fn flags(&self) -> Vec<String> {
        let look = self.choice.look.iter().map(|it| format!("--look={}", it.to_string_lossy()));
        let params = self.set_params().map(|(param, value)| {
            let value = param.written(value).to_string().replace(['[', ']', '"', ' '], "");
            format!("--param={}={value}", param.name.value)
        });
        look.chain(params).collect()
    }

    /// With what the sliders have done.
    #[cfg(page)]
    pub fn as_chosen(&self) -> LookChoice {
        let params =
            self.set_params().map(|(param, value)| (param.name.value.clone(), value.into()));
        LookChoice { look: self.choice.look.clone(), params: params.collect() }
    }

    /// Those whose values come from a flag or a slider.
    fn set_params(&self) -> impl Iterator<Item = (&Param, &[f64])> {
        self.wanted.params.iter().filter(|(Param { name, .. }, _)| {
            self.choice.params.iter().any(|it| it.0 == name.value)
                || self.own_tweaks().any(|it| it.name == name.value)
        })
    }

    /// On the look that is shown, which is then no good one either.
    fn give_up(&mut self, error: Error, host: &mut Host) {
        let Look { program, params, .. } = &self.shown;
        self.good.take_if(|it| Arc::ptr_eq(&it.program, program) && it.params == *params);
        self.fall_back(error, host);
    }

    fn fall_back(&mut self, error: Error, host: &mut Host) {
        let other = self.good.clone().map_or_else(|| Look::load("default"), Ok);
        if let Some(other) = other.ok().filter(|other| host.renderer.set_look(other).is_ok()) {
            self.shown = other;
        }
        host.context.request_repaint();
        self.report(error);
    }

    /// A slider may bring the same fault about in every frame.
    fn report(&mut self, error: Error) {
        if self.fault.as_ref() != Some(&error) {
            terminal::tell(&error.report());
        }
        self.fault = Some(error);
    }
}
