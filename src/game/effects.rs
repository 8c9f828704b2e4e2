//! What a game gives the ear and the eye in passing. Nothing in the game depends on it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::actor::ActorId;
use super::body::TICK;
use crate::assets::{Clip, Color};
use crate::world::Pose;

/// That wait for a mixer. Those with a place give way first, the oldest of them first.
const MOST_WAITING: usize = 128;
/// At one time. The oldest gives way.
const MOST_BURSTS: usize = 32;
/// In seconds.
const BURST_TIME: f64 = 0.6;
const FLASH_TIME: f64 = 0.35;

/// A sound to be played once.
pub(crate) struct Cue {
    /// By which a script can stop it. An event's has none.
    pub name: Option<Arc<str>>,
    pub clip: Clip,
    /// `None` for one in both ears.
    pub from: Option<Pose>,
    /// It goes where this actor goes, for as long as that is there.
    pub carrier: Option<ActorId>,
    pub options: PlayOptions,
}

#[derive(Clone, Copy)]
pub(crate) struct PlayOptions {
    pub volume: f64,
    /// Multiplies its speed.
    pub pitch: f64,
    pub range: f64,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Burst {
    pub pose: Pose,
    pub color: Color,
    pub radius: f64,
    pub age: Age,
}

/// The share of its time that an effect has lasted, and how much a tick adds.
#[derive(Clone, Copy)]
pub(crate) struct Age {
    now: f64,
    step: f64,
}

/// A script's restart leaves these, so that what led to it is still seen and heard.
#[derive(Default)]
pub(crate) struct Effects {
    /// Those that no mixer has taken yet.
    pub cues: Vec<Cue>,
    /// The same of the names of the sounds that are to end. None is there twice.
    pub stopped: Vec<Arc<str>>,
    pub bursts: VecDeque<Burst>,
    pub flash: Option<(Color, Age)>,
}

impl Age {
    fn lasting(seconds: f64) -> Self {
        Self { now: 0.0, step: TICK / seconds }
    }

    /// `share` of the way through the last tick.
    #[cfg(feature = "gpu")]
    pub fn at(self, share: f64) -> f64 {
        (self.now + share * self.step).min(1.0)
    }

    /// Gives whether it goes on.
    fn tick(&mut self) -> bool {
        self.now += self.step;
        self.now < 1.0
    }
}

impl Effects {
    /// Ten pick-ups at once are one sound, and not one that is ten times as loud.
    pub(super) fn add_cue(&mut self, cue: Cue) {
        let key = |it: &Cue| (it.from, it.carrier, it.options.pitch, it.options.range);
        let is_same = |old: &&mut Cue| {
            let names_differ =
                old.name.as_ref().zip(cue.name.as_ref()).is_some_and(|(a, b)| a != b);
            !names_differ && old.clip == cue.clip && key(old) == key(&cue)
        };
        if let Some(old) = self.cues.iter_mut().find(is_same) {
            // What an event plays is not a script's to stop.
            old.name = old.name.take().and(cue.name);
            return old.options.volume = old.options.volume.max(cue.options.volume);
        } else if self.cues.len() == MOST_WAITING {
            self.cues.remove(self.cues.iter().position(|it| it.from.is_some()).unwrap_or(0));
        }
        self.cues.push(cue);
    }

    pub(super) fn stop(&mut self, name: &str) {
        self.cues.retain(|cue| cue.name.as_deref() != Some(name));
        self.stopped.retain(|old| **old != *name);
        self.stopped.push(name.into());
    }

    pub(super) fn add_burst(&mut self, pose: Pose, color: Color, radius: f64) {
        let age = Age::lasting(BURST_TIME);
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.pop_front();
        }
        self.bursts.push_back(Burst { pose, color, radius, age });
    }

    pub(super) fn add_flash(&mut self, color: Color) {
        self.flash = Some((color, Age::lasting(FLASH_TIME)));
    }

    pub(super) fn tick(&mut self) {
        self.bursts.retain_mut(|burst| burst.age.tick());
        self.flash.take_if(|(_, age)| !age.tick());
    }

    pub(super) fn is_still(&self) -> bool {
        self.bursts.is_empty() && self.flash.is_none()
    }

    pub(super) fn clear(&mut self) {
        self.cues.clear();
        self.stopped.clear();
        self.bursts.clear();
        self.flash = None;
    }
}
