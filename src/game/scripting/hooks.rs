//! Calling the scripts' hooks as a tick goes on.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, Map};

use super::host::{self, maybe};
use super::{actors, effects, portals, space, world};
use crate::assets::{Diagnostic, Error, quoted};
use crate::game::actor::{ActorId, Touch, Touched};
use crate::game::body::{Body, BodyId};
use crate::game::events::Event;
use crate::game::play::Game;
use crate::script::{Hook, Script, sandbox};

pub(in crate::game) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = sandbox(host::global);
    actors::register(&mut engine);
    effects::register(&mut engine);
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
    pub fn script_fault(&self) -> Option<&Error> {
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
            self.call_each(&self.all_with(hook), hook, Some((&*button).into()));
        }
        self.scripts.bodies().for_each(|body| self.ring_timers(body));
        self.call_each(&self.all_with(Hook::Tick), Hook::Tick, None);
        self.actors_leave();
    }

    pub(in crate::game) fn run_scripts_after_motion(&mut self) {
        if self.scripts.is_empty() {
            return self.events.unheard.clear();
        }
        for number in 0..self.touched.len() {
            let Touch { actor, what } = self.touched[number].clone();
            match what {
                Touched::Portal(name) => {
                    self.call(actor, Hook::Cross, || {
                        Some(name.as_deref().unwrap_or_default().into())
                    });
                }
                Touched::Wall(normal) => {
                    self.call(actor, Hook::Bump, || Some(Dynamic::from(normal)))
                }
                // A shot that has removed itself on a touch is still told of to what it hit.
                Touched::Actor(other) => {
                    self.call(actor, Hook::Touch, || Some(Dynamic::from(other)))
                }
            }
            self.start_the_new();
        }
        // What these hooks bring about is heard in the next tick, so that there is an end.
        let events = std::mem::take(&mut self.events.unheard);
        let listeners = if events.is_empty() { Vec::new() } else { self.all_with(Hook::Event) };
        for event in events.iter().filter(|_| !listeners.is_empty()) {
            self.call_each(&listeners, Hook::Event, Some(self.describe(event).into()));
        }
        self.actors_leave();
    }

    /// Only after the hook that made an actor has ended, so that it has set the actor up.
    fn start_the_new(&mut self) {
        while !self.scripts.unstarted.is_empty() {
            let ids = Vec::from_iter(
                std::mem::take(&mut self.scripts.unstarted).into_iter().map(|it| self.id_of(it)),
            );
            for id in ids {
                self.scripts.instance(BodyId(id.place)).is_unstarted = false;
                self.call(id, Hook::Start, || None);
            }
        }
    }

    /// The level first, and then each actor.
    fn all_with(&self, hook: Hook) -> Vec<ActorId> {
        let bodies = self.scripts.bodies().filter(|&body| self.scripts.has(body, hook));
        bodies.map(|body| self.id_of(body)).collect()
    }

    fn call_each(&mut self, ids: &[ActorId], hook: Hook, argument: Option<Dynamic>) {
        for &id in ids {
            self.call(id, hook, || argument.clone());
            self.start_the_new();
        }
    }

    /// One at a time, as each may cancel another. None is due twice in a tick.
    fn ring_timers(&mut self, body: BodyId) {
        let now = self.ticks as f64 + 1e-6;
        loop {
            let timers = &mut self.scripts.instance(body).timers;
            let Some(place) = timers.iter().position(|timer| timer.due <= now) else { return };
            let name = timers[place].name.clone();
            match timers[place].period {
                Some(period) => timers[place].due += period,
                None => _ = timers.remove(place),
            }
            self.call_each(&[self.id_of(body)], Hook::Timer, Some(name.into()));
        }
    }

    /// Calls a hook of each of an actor's scripts, even if the first of them removes it.
    fn call(&mut self, id: ActorId, hook: Hook, argument: impl Fn() -> Option<Dynamic>) {
        let Some(body) = self.body_of(id).ok().filter(|&it| !self.scripts.is_leaving(it)) else {
            return;
        };
        for nth in 0.. {
            let Some((file, script)) = self.scripts.nth(body, nth, hook) else { return };
            let Some(script) = script else { continue };
            let mut work = self.scripts.work_left;
            let ran = host::lend(self, id, || script.call(&ENGINE, hook, argument(), &mut work));
            self.scripts.work_left = work;
            if let Err(fault) = ran {
                self.scripts.fail(file, fault.with_note(&self.whose(body)));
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

    /// One script may serve many actors.
    fn whose(&self, body: BodyId) -> String {
        let Body { name, start, .. } = &self.bodies[body];
        let who =
            name.as_deref().map_or("an actor".into(), |name| format!("the actor {}", quoted(name)));
        let (room, [x, y]) =
            (self.world.room_name(start.room()), start.at.to_array().map(|it| it as f32));
        match body {
            BodyId::PLAYER => "it ran as the level's script".into(),
            _ => format!("it ran as {who} that began at [{x}, {y}] in {}", quoted(room)),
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
