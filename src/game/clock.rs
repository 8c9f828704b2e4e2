//! Beginning a game, and taking it on by a tick.

use std::sync::Arc;

use glam::DVec2;

use super::actor::{Touch, Touched};
use super::body::{BodyId, TICK};
use super::events::EventKind;
use super::physics::{Meeting, dragged};
use super::play::Game;
use crate::assets::Error;
use crate::space::{Moved, Space, motion};
use crate::world::{Pose, World};

impl Game {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = TICK;

    /// A game at the level's own start. It takes a `World` or an `Arc<World>`.
    pub fn new(world: impl Into<Arc<World>>) -> Self {
        let world = world.into();
        let start = world.start();
        Self::starting_at(world, start)
    }

    /// A game with the player at a pose of this world.
    pub(crate) fn starting_at(world: Arc<World>, start: Pose) -> Self {
        let mut game = Self::unbegun(world, start);
        game.restart();
        game
    }

    /// A level just as it is written, for looking at: no script has had its `start`.
    #[cfg(feature = "app")]
    pub(crate) fn unstarted(world: World) -> Self {
        let start = world.start();
        let mut game = Self::unbegun(world.into(), start);
        game.reset();
        game.add_the_levels_actors();
        game
    }

    /// Begins the level again, as a new game does: with its own portals, its clock at 0 and no
    /// button held. Scripts that had failed are tried again.
    pub fn restart(&mut self) {
        (self.ticks, self.input) = Default::default();
        self.effects.clear();
        self.scripts.try_again();
        self.begin_level();
    }

    fn begin_level(&mut self) {
        self.reset();
        self.scripts.add(BodyId::PLAYER, &self.world.behaviour);
        self.add_the_levels_actors();
        self.start_scripts();
        // What is so from the start makes no sound.
        self.events.without_effects.clear();
    }

    /// Lets 1/60 s pass. Scripts run, the player moves as in [`Game::step`], and actors move.
    /// [`Game::events`] and [`Game::touches`] then say what happened. `cut_short` is also set if
    /// the limit on work held an actor back.
    ///
    /// # Errors
    /// If the move is not finite or is longer than 10,000, and the game is then unchanged. Or if a
    /// script has failed since the last tick ended. That script is stopped, the tick is whole, and
    /// the game can go on.
    pub fn tick(&mut self, by: DVec2) -> Result<Moved, Error> {
        motion::check_move(by)?;
        self.effects.tick();
        // A program may have opened a door since the last tick.
        self.add_effects_of_events();
        self.begin_step();
        let was_left = self.is_left();
        self.ticks += 1;
        self.display.tick();
        self.run_scripts_before_motion();
        self.input.changes.clear();

        let player = &mut self.bodies[BodyId::PLAYER];
        let drift = player.velocity * TICK;
        player.velocity = dragged(player.velocity, player.drag, player.radius);
        let by = if drift == DVec2::ZERO { by } else { by + drift };
        let mut moved = self.move_player(by, by.length() / TICK);
        moved.cut_short |= self.move_actors();
        self.bodies.animate();
        self.list_touches();

        let count = self.changes;
        self.run_scripts_after_motion();
        self.settled_at =
            (self.bodies.moved.is_empty() && moved.by == DVec2::ZERO).then_some(count);
        self.add_effects_of_events();
        let is_just_won = self.events.list.iter().any(|event| event.kind == EventKind::Goal);
        let has_just_ended = is_just_won || (self.is_left() && !was_left);
        if std::mem::take(&mut self.scripts.wants_restart) && !has_just_ended {
            // What led to it is still told.
            let mut events = std::mem::take(&mut self.events.list);
            self.begin_level();
            events.append(&mut self.events.list);
            self.begin_step();
            self.events.list = events;
        }
        self.scripts.take_new_fault().map_or(Ok(Moved { pose: self.pose(), ..moved }), Err)
    }

    /// How many ticks there have been. A script that restarts the level does not set this back.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether a tick with no move would change nothing but the count of ticks, so that a program
    /// may sleep until there is input.
    pub fn is_still(&self) -> bool {
        (self.settled_at == Some(self.changes) || self.bodies.actor_count() == 0)
            && self.display.said.is_none()
            && self.effects.is_still()
            && !self.scripts.is_busy(&self.input.changes, &self.events.unheard)
            && !self.bodies.any_moves()
    }

    /// Lets ticks go by at once while the game is still.
    #[cfg(feature = "app")]
    pub(crate) fn idle(&mut self, ticks: u64) {
        self.ticks += ticks;
    }

    /// Holds a button down, from the next tick on.
    pub fn press(&mut self, button: &str) {
        self.input.set(button, true);
    }

    /// Lets a button go, from the next tick on.
    pub fn release(&mut self, button: &str) {
        self.input.set(button, false);
    }

    /// Whether a button is down.
    pub fn is_held(&self, button: &str) -> bool {
        self.input.held.contains(button)
    }

    /// Whether a button has gone down since the last tick, even if it is up again.
    pub fn is_pressed(&self, button: &str) -> bool {
        self.input.changes.iter().any(|(name, is_down)| *is_down && **name == *button)
    }

    /// Moves the pointer, which is in the player's view, from the next tick on.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn aim(&mut self, pointer: DVec2) -> Result<(), Error> {
        if !pointer.is_finite() {
            return Err(Error::new("the pointer must be two finite numbers"));
        }
        self.input.pointer = pointer;
        Ok(())
    }

    /// Where the pointer was last aimed.
    pub fn pointer(&self) -> DVec2 {
        self.input.pointer
    }

    /// Gives whether the limit on work held one back.
    fn move_actors(&mut self) -> bool {
        if self.bodies.actor_count() == 0 {
            return false;
        }
        let Self { world, bodies, rules, events, flight, touches, walls_known, .. } = self;
        let walls = Some((world.revision, rules.locks.changes));
        if std::mem::replace(walls_known, walls) != walls {
            flight.forget_walls();
        }
        let is_cut_short = flight.tick(Space { world, doors: &rules.locks.open }, bodies, touches);
        if !(rules.areas.all.is_empty() && rules.locks.open.is_empty()) {
            bodies.moved.iter().for_each(|&body| _ = rules.after_move(body, bodies, events));
        }
        is_cut_short
    }

    fn list_touches(&mut self) {
        let mut touched = std::mem::take(&mut self.touched);
        touched.clear();
        for body in [BodyId::PLAYER].iter().chain(&self.bodies.moved) {
            for gate in self.bodies[*body].legs.iter().filter_map(|leg| leg.gate) {
                let portal = self.world.gates[gate as usize].portal;
                let what = Touched::Portal(self.world.portal_name(portal).map(Into::into));
                touched.push(Touch { actor: self.id_of(*body), what });
            }
        }
        touched.extend(self.touches.begun.iter().map(|(body, meeting)| Touch {
            actor: self.id_of(*body),
            what: match *meeting {
                Meeting::Body(other) => Touched::Actor(self.id_of(other)),
                Meeting::Wall(normal) => Touched::Wall(normal),
            },
        }));
        self.touches.end_tick();
        self.touched = touched;
    }
}
