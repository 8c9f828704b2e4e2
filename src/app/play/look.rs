//! The look that is played in: as its files and the sliders have it, or the last one that drew.

use std::sync::Arc;
use std::time::Instant;

use glam::UVec2;

use crate::app::{Host, LookChoice, terminal};
use crate::assets::Error;
use crate::game::Game;
use crate::render::Look;
use crate::world::World;

/// A look is refused if one frame would leave the window unanswered for this many seconds.
const SLOWEST_FRAME: f64 = 5.0;
/// A picture that takes this many seconds says something of a larger one. A quicker one may not.
const TELLING_TIME: f64 = 0.3;

pub(super) struct LiveLook {
    pub choice: LookChoice,
    /// The last that was read whole, with the tweaks.
    pub wanted: Look,
    /// The values that the sliders have set.
    tweaks: Vec<(String, Vec<f64>)>,
    /// What the renderer has, and what it had in the last frame that came out.
    shown: Look,
    good: Option<Look>,
    /// Why what is shown is not what the files say.
    pub fault: Option<Error>,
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
        match try_out(&self.wanted, game, host).and_then(|()| host.renderer.set_look(&self.wanted))
        {
            Ok(()) => (self.shown, self.fault) = (self.wanted.clone(), None),
            Err(error) => self.fall_back(error, host),
        }
    }

    /// Called after each frame.
    pub fn follow_renderer(&mut self, host: &mut Host) {
        match host.renderer.stopped_loop.take() {
            Some(error) => {
                let Look { program, params, .. } = &self.shown;
                self.good.take_if(|it| Arc::ptr_eq(&it.program, program) && it.params == *params);
                self.fall_back(error, host);
            }
            None => self.good = Some(self.shown.clone()),
        }
    }

    /// A tweak lasts until the look is another, or its `look.toml` gives the parameter a new value.
    pub fn reload(&mut self, game: &Game, host: &mut Host) {
        let mut new = match self.choice.load_what_fits(game.world()) {
            Ok(new) => new,
            Err(error) => {
                self.fault = None;
                return self.report(error);
            }
        };
        self.tweaks.retain(|(name, value)| {
            let [was, is] = [&self.wanted, &new].map(|look| look.params.default_of(name));
            new.folder == self.wanted.folder
                && (was == is || is == Some(value))
                && new.set_param(name, value).is_ok()
        });
        terminal::warn_of_look(&new);
        (self.wanted, self.fault) = (new, None);
        self.show(game, host);
    }

    pub fn tweak(&mut self, name: String, value: Vec<f64>, game: &Game, host: &mut Host) {
        if self.wanted.set_param(&name, &value).is_ok() {
            self.tweaks.retain(|(old, _)| *old != name);
            self.tweaks.push((name, value));
            self.show(game, host);
        }
    }

    pub fn undo_tweaks(&mut self, game: &Game, host: &mut Host) {
        self.tweaks.clear();
        self.reload(game, host);
    }

    /// The names of the parameters whose tweaks `look.toml` lacks.
    pub fn unsaved(&self) -> Vec<&str> {
        let is_saved = |name, value| self.wanted.params.default_of(name) == Some(value);
        let unsaved = self.tweaks.iter().filter(|(name, value)| !is_saved(name, value));
        unsaved.map(|(name, _)| name.as_str()).collect()
    }

    /// The flags that give this look to another command.
    pub fn flags(&self) -> Vec<String> {
        let look = self.choice.look.iter().map(|it| format!("--look={}", it.to_string_lossy()));
        let is_set = |name| self.choice.params.iter().chain(&self.tweaks).any(|it| it.0 == name);
        let params = self.wanted.params.iter().filter(|(param, _)| is_set(&*param.name.value));
        let params = params.map(|(param, value)| {
            let value = param.written(value).to_string().replace(['[', ']', '"', ' '], "");
            format!("--param={}={value}", param.name.value)
        });
        look.chain(params).collect()
    }

    fn fall_back(&mut self, error: Error, host: &mut Host) {
        let other = self.good.clone().map_or_else(|| Look::load("default"), Ok);
        if let Some(other) = other.ok().filter(|other| host.renderer.set_look(other).is_ok()) {
            self.shown = other;
        }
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

/// Loops that do end can still take minutes a frame, so a look that has any is timed on small pictures.
fn try_out(look: &Look, game: &Game, host: &mut Host) -> Result<(), Error> {
    if !look.program.has_loops {
        return Ok(());
    }
    // The window has no size before its first frame.
    let pixels = f64::from((host.size[0] * host.size[1]).max(640 * 360));
    let renderer = host.spare_renderer(look, 1)?;
    let mut size = UVec2::new(32, 18);
    loop {
        // The first of two frames may compile.
        let mut time = || renderer.time(&game.scene(), size, Instant::now());
        let seconds = time()?.frame.min(time()?.frame).as_secs_f64();
        let whole = seconds * pixels / f64::from(size.element_product());
        if whole < SLOWEST_FRAME {
            return Ok(());
        } else if seconds > TELLING_TIME {
            return Err(Error::new(format!(
                "a frame of {} would take about {whole:.0} s, and the window's limit is \
                {SLOWEST_FRAME} s: shorten its loops, or use `unflat render`",
                look.folder
            )));
        }
        size *= 2;
    }
}
