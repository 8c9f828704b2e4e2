//! Calling the scripts' hooks as a tick goes on.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, Map};

use super::host::{self, maybe};
use super::{actors, portals, space, world};
use crate::assets::Diagnostic;
use crate::game::actor::{ActorId, Touch, Touched};
use crate::game::body::BodyId;
use crate::game::events::Event;
use crate::game::play::Game;
use crate::script::{Hook, Script, sandbox};

pub(in crate::game) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = sandbox(host::global);
    actors::register(&mut engine);
    portals::register(&mut engine);
    space::register(&mut engine);
    world::register(&mut engine);
    engine
});

/// A warning for each function that a script calls and that is not there.
pub(crate) fn unknown_calls(script: &Script) -> Vec<Diagnostic> {
    script.unknown_calls(&ENGINE)
}

impl Game {
    /// The first fault of a script since the game began, with its file and line. It may be from
    /// `start`, before any tick.
    pub fn script_fault(&self) -> Option<&crate::assets::Error> {
        self.scripts.fault.as_ref()
    }

    pub(in crate::game) fn start_scripts(&mut self) {
        self.scripts.begin_tick();
        self.start_the_new();
        self.actors_leave();
    }

    pub(in crate::game) fn run_scripts_before_motion(&mut self) {
        if self.scripts.is_empty() {
            return;
        }
        self.start_scripts();
        for (button, is_down) in self.input.changes.clone() {
            let hook = if is_down { Hook::Press } else { Hook::Release };
            self.call_all(hook, Some((&*button).into()));
        }
        self.scripts.bodies().for_each(|body| self.ring_timers(body));
        self.call_all(Hook::Tick, None);
        self.actors_leave();
    }

    pub(in crate::game) fn run_scripts_after_motion(&mut self) {
        if self.scripts.is_empty() {
            return self.events.unheard.clear();
        }
        for number in 0..self.touched.len() {
            let Touch { actor, what } = self.touched[number].clone();
            match what {
                Touched::Portal(name) => self.call(actor, Hook::Cross, || Some((&*name).into())),
                Touched::Wall(normal) => {
                    self.call(actor, Hook::Bump, || Some(Dynamic::from(normal)))
                }
                // A shot that has removed itself on a touch is still told of to what it hit.
                Touched::Actor(other) => {
                    self.call(actor, Hook::Touch, || Some(Dynamic::from(other)))
                }
            }
        }
        // What these hooks bring about is heard in the next tick, so that there is an end.
        for event in std::mem::take(&mut self.events.unheard) {
            let what = self.describe(&event);
            self.call_all(Hook::Event, Some(what.into()));
        }
        self.start_the_new();
        self.actors_leave();
    }

    /// Only after the hook that made an actor has ended, so that it has set the actor up.
    fn start_the_new(&mut self) {
        while !self.scripts.unstarted.is_empty() {
            let ids = Vec::from_iter(
                std::mem::take(&mut self.scripts.unstarted).into_iter().map(|it| self.id_of(it)),
            );
            ids.into_iter().for_each(|id| self.call(id, Hook::Start, || None));
        }
    }

    /// The level first, and then each actor, but for those that these calls make.
    fn call_all(&mut self, hook: Hook, argument: Option<Dynamic>) {
        if !self.scripts.any_has(hook) {
            return;
        }
        for id in Vec::from_iter(self.scripts.bodies().map(|body| self.id_of(body))) {
            self.call(id, hook, || argument.clone());
            self.start_the_new();
        }
    }

    fn ring_timers(&mut self, body: BodyId) {
        let (now, mut rung) = (self.ticks as f64, Vec::new());
        self.scripts.instance(body).timers.retain_mut(|timer| {
            if timer.due > now + 1e-6 {
                return true;
            }
            rung.push(timer.name.clone());
            timer.due += timer.period.unwrap_or_default();
            timer.period.is_some()
        });
        let id = self.id_of(body);
        rung.into_iter().for_each(|name| self.call(id, Hook::Timer, || Some((&name).into())));
        self.start_the_new();
    }

    /// Calls a hook of each of an actor's scripts, for as long as the actor is there.
    fn call(&mut self, id: ActorId, hook: Hook, argument: impl Fn() -> Option<Dynamic>) {
        for nth in 0.. {
            let body = self.body_of(id).ok().filter(|&body| !self.scripts.is_leaving(body));
            let Some((file, script)) = body.and_then(|it| self.scripts.nth(it, nth, hook)) else {
                return;
            };
            let Some(script) = script else { continue };
            let mut work = self.scripts.work_left;
            let ran = host::lend(self, id, || script.call(&ENGINE, hook, argument(), &mut work));
            self.scripts.work_left = work;
            if let Err(fault) = ran {
                self.scripts.fail(file, fault);
                // The others have done no wrong, and each file can fail only once.
                self.scripts.begin_tick();
            }
        }
    }

    /// Removes the actors that scripts have asked to. Until now, other scripts could still read them.
    fn actors_leave(&mut self) {
        for id in std::mem::take(&mut self.scripts.leaving) {
            _ = self.remove_actor(id);
        }
    }

    fn describe(&self, event: &Event) -> Map {
        let text = |text: &Option<std::sync::Arc<str>>| maybe(text.as_deref().map(str::to_owned));
        Map::from([
            ("kind".into(), event.kind.as_str().into()),
            ("room".into(), self.world.room_name(event.room).into()),
            ("name".into(), text(&event.name)),
            ("text".into(), text(&event.text)),
        ])
    }
}
