//! The parts of a game as one whole.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;

use super::actor::Touch;
use super::bodies::Bodies;
use super::body::{BodyId, BodyKind};
use super::display::Display;
use super::effects::Effects;
use super::events::{Event, Events};
use super::input::Input;
use super::physics::{Flight, LONGEST_ROW, PushLog, Stepper, Touches, Workspace};
use super::rules::Rules;
use super::scripting::Scripts;
use crate::assets::{Color, Error};
use crate::level::{Glow, Recording};
use crate::space::motion::{self, Move};
use crate::space::{Moved, Space};
use crate::world::{Pose, World, WorldId};

/// A level being played: the player, the actors, and all that rules and scripts let them change.
///
/// Time passes only in [`Game::tick`]. The same calls give the same game, chance included.
pub struct Game {
    /// As it now is, and as the level has it.
    pub(super) world: Arc<World>,
    pub(super) original: Arc<World>,
    pub(crate) bodies: Bodies,
    pub(crate) rules: Rules,
    pub(super) scripts: Scripts,
    /// By name: the room and the place in it of the level's first such actor.
    pub(super) templates: BTreeMap<String, (usize, usize)>,
    /// Each placed light as it now is. Empty while all are as the level has them.
    pub(crate) lights: Vec<Glow>,
    /// The same for the volume of each placed sound.
    pub(crate) volumes: Vec<f64>,
    pub(crate) music: Option<Recording>,
    pub(crate) effects: Effects,
    pub(super) input: Input,
    pub(super) display: Display,
    pub(super) events: Events,
    pub(super) touched: Vec<Touch>,

    pub(super) ticks: u64,
    pub(super) crossings: u64,
    /// The sum of the player's moves as they came out, in view units.
    pub(crate) travel: DVec2,
    /// Differs for each game, and after each restart.
    pub(crate) run: u64,
    /// Grows each time that the player's pose is set as an actor's is.
    pub(crate) jumps: u64,
    /// Until the first step, the events of the start are held back to be told with its own.
    has_begun: bool,
    /// Counts what may make bodies touch, and what it was after the last tick if none moved in that.
    pub(super) changes: u64,
    pub(super) settled_at: Option<u64>,
    /// Of the changes since the last step began, counted in wedges.
    pub(super) work: usize,

    log: PushLog,
    /// One for each body in a row that pushes.
    workspaces: Vec<Workspace>,
    pub(super) touches: Touches,
    pub(super) flight: Flight,
    /// The revision of the world and the count of door changes that `flight` knows.
    pub(super) walls_known: Option<(WorldId, u64)>,
}

impl Game {
    /// It is of no use until it is restarted.
    pub(super) fn unbegun(world: Arc<World>, start: Pose) -> Self {
        let (mut bodies, mut scripts, mut templates) =
            <(Bodies, Scripts, BTreeMap<_, _>)>::default();
        bodies.reset(&world, start);
        world.scripts().for_each(|script| _ = scripts.enrol(&script.value));
        for (room, objects) in world.objects.iter().enumerate() {
            for (number, actor) in objects.actors.iter().enumerate() {
                actor
                    .name
                    .iter()
                    .for_each(|it| _ = templates.entry(it.clone()).or_insert((room, number)));
            }
        }
        Self {
            rules: Rules::new(&world, &bodies),
            original: world.clone(),
            world,
            bodies,
            scripts,
            templates,
            lights: Vec::new(),
            volumes: Vec::new(),
            music: None,
            effects: Effects::default(),
            input: Input::default(),
            display: Display::default(),
            events: Events::default(),
            touched: Vec::new(),
            ticks: 0,
            crossings: 0,
            travel: DVec2::ZERO,
            run: 0,
            jumps: 0,
            has_begun: false,
            changes: 0,
            settled_at: None,
            work: 0,
            log: PushLog::default(),
            workspaces: Vec::new(),
            touches: Touches::default(),
            flight: Flight::default(),
            walls_known: None,
        }
    }

    /// Moves the player by a vector in view units, and lets no time pass: actors move only if they
    /// are pushed, and no script runs. [`Game::events`] then says what happened.
    ///
    /// # Errors
    /// If the move is not finite or is longer than 10,000. The game is then unchanged.
    pub fn step(&mut self, by: DVec2) -> Result<Moved, Error> {
        motion::check_move(by)?;
        self.begin_step();
        self.changes += 1;
        Ok(self.move_player(by, 0.0))
    }

    /// `speed` is in units a second.
    pub(super) fn move_player(&mut self, by: DVec2, speed: f64) -> Moved {
        let is_only_walking = self.is_only_walking();
        let Self { world, bodies, rules, events, log, touches, workspaces, .. } = self;
        let row = (bodies.balls().len() + bodies.actor_count()).min(LONGEST_ROW);
        workspaces.resize_with(workspaces.len().max(row + 1), Workspace::default);
        let moved = if is_only_walking {
            let player = &mut bodies[BodyId::PLAYER];
            let walk = Move::new(world, &mut workspaces[0].scratch, player.pose, player.radius, by);
            let moved = walk.finish(&rules.locks.open, |leg| player.legs.push(leg));
            player.pose = moved.pose;
            moved
        } else {
            Stepper { world, bodies, rules, events, log, touches }
                .move_player(by, speed, workspaces)
        };
        for place in 0..bodies.moved.len() {
            let body = bodies.moved[place];
            let way = bodies[body].moved(1.0);
            bodies[body].face(way);
        }
        bodies[BodyId::PLAYER].face(by);
        self.crossings += u64::from(moved.crossings);
        self.travel += self.bodies[BodyId::PLAYER].moved(1.0);
        moved
    }

    /// Puts the player at a pose, with no path to it. This counts as a step, and has events.
    ///
    /// # Errors
    /// If the pose's room is not one of this world's.
    pub fn teleport(&mut self, pose: Pose) -> Result<(), Error> {
        self.world().must_own(pose.room())?;
        self.begin_step();
        self.put(BodyId::PLAYER, pose);
        Ok(())
    }

    /// Goes back to the level's start, but with no actors or scripts yet.
    pub(super) fn reset(&mut self) {
        self.world = self.original.clone();
        self.bodies.reset(&self.world, self.bodies[BodyId::PLAYER].start);
        self.rules.reset(&self.bodies);
        self.scripts.reset();
        self.lights.clear();
        self.volumes.clear();
        self.music.clone_from(&self.world.audio.music);
        self.touched.clear();
        self.touches.clear();
        self.events.list.clear();
        self.events.unheard.clear();
        self.events.has_listeners = !self.scripts.is_empty();
        (self.crossings, self.has_begun, self.events.notice, self.display) = Default::default();
        static RUNS: AtomicU64 = AtomicU64::new(1);
        (self.travel, self.run) = (DVec2::ZERO, RUNS.fetch_add(1, Ordering::Relaxed));
        self.flight = Flight::default();
        self.bodies.ids().for_each(|body| self.put(body, self.bodies[body].start));
    }

    /// The world that is played in, with its portals as they now are.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Where the player is.
    pub fn pose(&self) -> Pose {
        self.bodies[BodyId::PLAYER].pose
    }

    /// Where each ball is, in the order of the level.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.bodies.balls().iter().map(|ball| ball.pose)
    }

    /// The `key` and colour of each key that has been taken, in that order.
    pub fn keys(&self) -> impl Iterator<Item = (&str, Color)> {
        let key =
            |&(body, lock): &(BodyId, _)| (&**self.rules.locks.name(lock), self.bodies[body].color);
        self.rules.pickups.keys.iter().map(key)
    }

    /// How many pick-ups have been taken. Keys do not count.
    pub fn pickups_taken(&self) -> usize {
        self.rules.pickups.taken
    }

    /// How many pick-ups are still there. Keys do not count.
    pub fn pickups_left(&self) -> usize {
        self.rules.pickups.count - self.rules.pickups.taken
    }

    /// How many links the player's centre has crossed since the start.
    pub fn crossings(&self) -> u64 {
        self.crossings
    }

    /// What the last step brought about, in order. The first step also tells of what was so at the
    /// start, such as a ball on a plate.
    pub fn events(&self) -> &[Event] {
        if self.has_begun { &self.events.list } else { &[] }
    }

    /// Whether the player has reached a goal. The game goes on after that.
    pub fn goal_reached(&self) -> bool {
        self.rules.areas.end.as_ref().is_some_and(|end| end.is_won)
    }

    /// Whether a script has ended the level with no win. The game goes on after that too.
    pub(crate) fn is_left(&self) -> bool {
        self.rules.areas.end.as_ref().is_some_and(|end| !end.is_won)
    }

    /// The `next` of the first goal that was reached, or the level that a script has left this one
    /// for: a path from the folder of this level's file.
    pub fn next_level(&self) -> Option<&str> {
        self.rules.areas.end.as_ref()?.next.as_deref()
    }

    /// The text that the player should now be shown: what a script said, a message, or the reason for
    /// a refusal.
    pub fn message(&self) -> Option<&str> {
        let said = self.display.said.as_ref().map(|(text, _)| text);
        let latest = said.or(self.events.notice.as_ref().map(|(text, _)| text));
        latest.or(self.rules.areas.message()).map(|text| &**text)
    }

    /// Has a body be at a pose of this world, with all that follows.
    pub(super) fn put(&mut self, body: BodyId, pose: Pose) {
        (self.bodies[body].pose, self.changes) = (pose, self.changes + 1);
        if !self.is_only_walking() {
            self.work += self.bodies.put(&self.world, body, pose);
        }
        if self.bodies[body].kind != BodyKind::Pickup {
            self.rules.after_move(body, &self.bodies, &mut self.events);
        }
    }

    /// Whether the level has nothing for rules or scripts to act on.
    pub(super) fn is_only_walking(&self) -> bool {
        let Rules { areas, locks, .. } = &self.rules;
        areas.all.is_empty()
            && locks.open.is_empty()
            && self.bodies.ids().len() == 1
            && self.scripts.is_empty()
    }

    pub(super) fn begin_step(&mut self) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.events.list.clear();
        }
        self.events.without_effects.clear();
        self.bodies.forget_paths();
        self.work = 0;
    }
}

impl<'a> From<&'a Game> for Space<'a> {
    fn from(game: &'a Game) -> Self {
        Self { world: game.world(), doors: &game.rules.locks.open }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("world", self.world()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
