//! The parts of a game as one whole.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;

use super::bodies::Bodies;
use super::body::{BodyId, BodyKind};
use super::events::{Event, Events};
use super::push::{LONGEST_ROW, PushLog, Stepper, Workspace};
use super::rules::{Rules, areas::AreaKind};
use crate::assets::{Color, Error};
use crate::space::motion::{self, Move};
use crate::space::{Moved, Space};
use crate::world::{Pose, World};

/// A level being played: the player, and all that the level's rules let the player change.
///
/// It has no clock. The same moves give the same game.
pub struct Game {
    world: Arc<World>,
    pub(crate) bodies: Bodies,
    pub(crate) rules: Rules,
    events: Events,
    pub(super) crossings: u64,
    /// The sum of the player's moves as they came out, in view units.
    pub(crate) travel: DVec2,
    /// Differs for each game, and after each restart.
    pub(crate) run: u64,
    /// Until the first step, the events of the start are held back to be told with its own.
    has_begun: bool,
    log: PushLog,
    /// One for each body in a row that pushes.
    workspaces: Vec<Workspace>,
}

impl Game {
    /// A game at the level's own start. It takes a `World` or an `Arc<World>`.
    pub fn new(world: impl Into<Arc<World>>) -> Self {
        let world = world.into();
        let start = world.start();
        Self::starting_at(world, start)
    }

    /// A game with the player at a pose of this world.
    pub(crate) fn starting_at(world: Arc<World>, start: Pose) -> Self {
        let bodies = Bodies::new(&world, start);
        let rules = Rules::new(&world, &bodies);
        let workspaces =
            (0..=bodies.balls().len().min(LONGEST_ROW)).map(|_| Workspace::default()).collect();
        let (events, crossings, travel, run, has_begun, log) = Default::default();
        let mut game = Self {
            world,
            bodies,
            rules,
            events,
            crossings,
            travel,
            run,
            has_begun,
            log,
            workspaces,
        };
        game.restart();
        game
    }

    /// Moves the player by a vector in view units. [`Game::events`] then says what happened.
    ///
    /// # Errors
    /// If the move is not finite or is longer than 10,000. The game is then unchanged.
    pub fn step(&mut self, by: DVec2) -> Result<Moved, Error> {
        motion::check_move(by)?;
        self.begin_step();
        let is_only_walking = self.is_only_walking();
        let Self { world, bodies, rules, events, log, workspaces, .. } = self;
        let moved = if is_only_walking {
            let player = &mut bodies[BodyId::PLAYER];
            let walk = Move::new(world, &mut workspaces[0].scratch, player.pose, player.radius, by);
            let moved = walk.finish(&rules.locks.open, |leg| player.legs.push(leg));
            player.pose = moved.pose;
            moved
        } else {
            Stepper { world, bodies, rules, events, log }.move_player(by, workspaces)
        };
        self.crossings += u64::from(moved.crossings);
        self.travel += self.bodies[BodyId::PLAYER].moved(1.0);
        Ok(moved)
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

    /// Begins the level again.
    pub fn restart(&mut self) {
        self.rules.reset(&self.bodies);
        self.events.list.clear();
        (self.crossings, self.has_begun, self.events.notice) = (0, false, None);
        static RUNS: AtomicU64 = AtomicU64::new(1);
        (self.travel, self.run) = (DVec2::ZERO, RUNS.fetch_add(1, Ordering::Relaxed));
        self.bodies.forget_paths();
        self.bodies.lift_all();
        self.bodies.ids().for_each(|body| self.put(body, self.bodies[body].start));
    }

    /// The world that is played in.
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
        self.rules.areas.goal.is_some()
    }

    /// The `next` of the first goal that was reached: a path from the folder of this level's file.
    pub fn next_level(&self) -> Option<&str> {
        let areas = &self.rules.areas;
        if let AreaKind::Goal { next, .. } = &areas.all[areas.goal?].kind {
            next.as_deref()
        } else {
            None
        }
    }

    /// The text that the player should now be shown: a message, or the reason for a refusal.
    pub fn message(&self) -> Option<&str> {
        let latest = self.events.notice.as_ref().map(|(text, _)| text);
        latest.or(self.rules.areas.message()).map(|text| &**text)
    }

    /// Has a body be at a pose of this world, with all that follows.
    pub(super) fn put(&mut self, body: BodyId, pose: Pose) {
        self.bodies[body].pose = pose;
        if !self.is_only_walking() {
            self.bodies.put(&self.world, body, pose);
        }
        if self.bodies[body].kind != BodyKind::Pickup {
            self.rules.after_move(body, &self.bodies, &mut self.events);
        }
    }

    /// Whether the level has nothing for the rules to act on.
    fn is_only_walking(&self) -> bool {
        self.rules.areas.all.is_empty() && self.bodies.ids().len() == 1
    }

    fn begin_step(&mut self) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.events.list.clear();
        }
        self.bodies.forget_paths();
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
