//! Which scripts each body runs, and all that they keep between ticks.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::assets::Error;
use crate::game::actor::ActorId;
use crate::game::body::BodyId;
use crate::game::events::Event;
use crate::level::Behaviour;
use crate::script::meter::TICK_WORK;
use crate::script::{Hook, Script, State};
use crate::space::sight::Sight;
use crate::space::{Bearing, PathFinder, Pursuit};
use crate::world::Pose;

/// The versions of one file.
struct Versions {
    newest: Arc<Script>,
    /// `None` once it has failed with nothing to fall back on.
    running: Option<Arc<Script>>,
    /// The last that ran without a fault before the newest.
    good: Option<Arc<Script>>,
}

pub(super) struct Timer {
    pub name: String,
    /// In ticks, which need not be whole.
    pub due: f64,
    pub period: Option<f64>,
}

/// What one body's scripts keep. The level's are the player's.
#[derive(Default)]
pub(super) struct Instance {
    /// Places among the files.
    pub files: Vec<usize>,
    /// A panic leaves each value either old or new.
    pub state: AssertUnwindSafe<State>,
    pub timers: Vec<Timer>,
    pub bearing: Bearing,
    pub is_unstarted: bool,
    pub is_leaving: bool,
}

#[derive(Default)]
pub(in crate::game) struct Scripts {
    files: Vec<Versions>,
    by_name: HashMap<String, usize>,
    /// By body, up to the last that has had any.
    instances: Vec<Instance>,
    /// Those whose `start` is still to be called.
    pub(super) unstarted: Vec<BodyId>,
    /// Those that are to be removed when the hooks that are due have all been called.
    pub(super) leaving: Vec<ActorId>,
    /// The weight of all states.
    pub(super) kept: usize,
    pub(super) work_left: usize,
    pub(super) random: u64,
    pub wants_restart: bool,
    /// The first fault since the scripts were last tried, and the first that is still to be told.
    pub fault: Option<Error>,
    new_fault: Option<Error>,
    pub(super) sight: Sight,
    pub(super) finder: PathFinder,
    pub(super) pursuit: Pursuit,
    /// A goal, a chaser's radius there and the tick; and the nearest place at which that one fits.
    pub(super) last_goal: Option<((Pose, f32, u64), Pose)>,
}

impl Scripts {
    /// Forgets the bodies, but not the files or the run of chance.
    pub fn reset(&mut self) {
        self.instances.clear();
        self.unstarted.clear();
        self.leaving.clear();
        (self.kept, self.wants_restart, self.finder, self.pursuit, self.last_goal) =
            Default::default();
    }

    pub fn try_again(&mut self) {
        self.files.iter_mut().for_each(|file| file.running = Some(file.newest.clone()));
        (self.random, self.fault, self.new_fault) = Default::default();
    }

    pub(super) fn begin_tick(&mut self) {
        self.work_left = TICK_WORK;
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn add(&mut self, body: BodyId, behaviour: &Behaviour) {
        if behaviour.state.is_some() {
            self.instance(body).state = AssertUnwindSafe(State::new(behaviour.state.clone()));
        }
        if !behaviour.script.is_empty() {
            let files = behaviour.script.iter().map(|script| self.enrol(&script.value)).collect();
            self.give(body, files);
        }
    }

    /// Replaces a body's scripts.
    pub(super) fn give(&mut self, body: BodyId, files: Vec<usize>) {
        let instance = self.instance(body);
        instance.files = files;
        if !std::mem::replace(&mut instance.is_unstarted, true) {
            self.unstarted.push(body);
        }
    }

    pub fn remove(&mut self, body: BodyId) {
        self.kept -=
            self.instances.get_mut(body.0).map_or(0, |it| std::mem::take(it).state.weight());
        self.unstarted.retain(|&it| it != body);
    }

    /// The place of a script among the files, which is added if it is new.
    pub fn enrol(&mut self, script: &Arc<Script>) -> usize {
        self.find(&script.source.name).unwrap_or_else(|| {
            self.by_name.insert(script.source.name.clone(), self.files.len());
            let (newest, running) = (script.clone(), Some(script.clone()));
            self.files.push(Versions { newest, running, good: None });
            self.files.len() - 1
        })
    }

    pub(super) fn find(&self, file: &str) -> Option<usize> {
        self.by_name.get(file).copied()
    }

    pub(super) fn instance(&mut self, body: BodyId) -> &mut Instance {
        self.instances.resize_with(self.instances.len().max(body.0 + 1), Default::default);
        &mut self.instances[body.0]
    }

    pub(super) fn is_leaving(&self, body: BodyId) -> bool {
        self.instances.get(body.0).is_some_and(|it| it.is_leaving)
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        (0..self.instances.len()).map(BodyId)
    }

    /// A body's `nth` script, if it has so many and they have started, and its running version, if that has a hook.
    pub(super) fn nth(
        &self,
        body: BodyId,
        nth: usize,
        hook: Hook,
    ) -> Option<(usize, Option<Arc<Script>>)> {
        let file = *self.instances.get(body.0).filter(|it| !it.is_unstarted)?.files.get(nth)?;
        Some((file, self.files[file].running.as_ref().filter(|it| it.has(hook)).cloned()))
    }

    /// Whether one of a body's scripts has a hook, or had until it failed.
    pub(super) fn has(&self, body: BodyId, hook: Hook) -> bool {
        let files = self.instances.get(body.0).into_iter().flat_map(|it| &it.files);
        files
            .map(|&file| &self.files[file])
            .any(|it| it.running.as_ref().unwrap_or(&it.newest).has(hook))
    }

    /// Whether a body's scripts may set its course anew in each tick.
    #[cfg(feature = "app")]
    pub fn drive(&self, body: BodyId) -> bool {
        self.has(body, Hook::Tick)
    }

    /// Stops the version that has failed, for all who run it.
    pub(super) fn fail(&mut self, file: usize, fault: Error) {
        let Versions { running, good, .. } = &mut self.files[file];
        if *running == *good {
            *good = None;
        }
        running.clone_from(good);
        self.fault.get_or_insert(fault.clone());
        self.new_fault.get_or_insert(fault);
    }

    pub fn take_new_fault(&mut self) -> Option<Error> {
        self.new_fault.take()
    }

    /// Whether a tick would call any hook, given what has not been heard of yet.
    pub fn is_busy(&self, buttons: &[(Arc<str>, bool)], events: &[Event]) -> bool {
        let ticks =
            |&file: &usize| self.files[file].running.as_ref().is_some_and(|it| it.has(Hook::Tick));
        let is_busy = |it: &Instance| !it.timers.is_empty() || it.files.iter().any(ticks);
        let has_news = !(buttons.is_empty() && events.is_empty() && self.unstarted.is_empty());
        !self.is_empty() && (has_news || self.wants_restart || self.instances.iter().any(is_busy))
    }

    /// Whether any of them has a word in quotes.
    #[cfg(feature = "app")]
    pub fn quote(&self, word: &str) -> bool {
        self.files.iter().any(|file| file.newest.quotes(word))
    }

    /// Takes up a script as it has been read again. The one before is kept in case it fails.
    #[cfg(feature = "app")]
    pub fn renew(&mut self, script: &Arc<Script>) {
        let place = self.enrol(script);
        let file = &mut self.files[place];
        if file.newest != *script {
            file.good = file.running.replace(script.clone());
            file.newest = script.clone();
        }
        file.running = Some(script.clone());
        (self.fault, self.new_fault) = (None, None);
    }
}
