//! The state of a level being played. It changes only by moves, so the same moves give the same game.

mod areas;
mod body;
mod contact;
mod emblems;
mod event;
mod locks;
mod marks;
mod notices;
mod prints;
mod push;
mod refusal;
#[cfg(any(feature = "app", test))]
mod reload;
mod rules;
mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use event::{Event, EventKind};
use glam::DVec2;
use marks::Marks;
use push::{LONGEST_ROW, Senses};
use rules::Role;
use state::State;

use crate::{
    assets::{Color, Error},
    level,
    scene::{Drawable, Scene},
    space::{
        Moved, Space,
        motion::{self, Move},
    },
    world::{Pose, World},
};

/// The player's place among the bodies.
const PLAYER: usize = 0;

/// A level being played: the player, and all that the level's rules let the player change.
///
/// It has no clock. The same moves give the same game.
pub struct Game {
    state: State,
    start: Pose,
    crossings: u64,
    /// Until the first step, the events of the start are held back to be told with its own.
    has_begun: bool,
    /// One for each body in a row that pushes.
    senses: Vec<Senses>,
    marks: Marks,
    /// The game objects after the last step, and as they were at some time within it.
    shown: Vec<Drawable>,
    between: Vec<Drawable>,
    all_open: Vec<bool>,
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
        let state = State::new(world, start);
        let senses =
            (0..state.bodies.len().min(LONGEST_ROW + 1)).map(|_| Senses::default()).collect();
        let mut game = Self {
            marks: Marks::new(&state),
            all_open: state.world.all_doors_open(),
            state,
            start,
            crossings: 0,
            has_begun: false,
            senses,
            shown: Vec::new(),
            between: Vec::new(),
        };
        game.redraw();
        game
    }

    /// Moves the player by a vector in view units. [`Game::events`] then says what happened.
    ///
    /// # Errors
    /// If the move is not finite or is longer than 10,000. The game is then unchanged.
    pub fn step(&mut self, by: DVec2) -> Result<Moved, Error> {
        motion::check_move(by)?;
        self.begin_step();
        let state = &mut self.state;
        let moved = if state.rules.is_empty() {
            let player = &mut state.bodies[PLAYER];
            let walk = Move::new(
                &state.world,
                &mut self.senses[PLAYER].feelers,
                player.pose,
                player.radius,
                by,
            );
            let moved = walk.finish(&state.doors, |leg| player.legs.push(leg));
            player.pose = moved.pose;
            moved
        } else {
            state.advance(&state.world.clone(), PLAYER, by, 0, &mut self.senses).0
        };
        self.crossings += u64::from(moved.crossings);
        if moved.crossings > 0 || !state.events.is_empty() || !state.rolled.is_empty() {
            self.redraw();
        }
        Ok(moved)
    }

    /// Puts the player at a pose, with no path to it. This counts as a step, and has events.
    ///
    /// # Errors
    /// If the pose's room is not one of this world's.
    pub fn teleport(&mut self, pose: Pose) -> Result<(), Error> {
        self.world().must_own(pose.room())?;
        self.put_player(pose);
        Ok(())
    }

    /// Begins the level again.
    pub fn restart(&mut self) {
        self.state.reset(self.start);
        (self.crossings, self.has_begun) = (0, false);
        self.redraw();
    }

    /// The world that is played in.
    pub fn world(&self) -> &Arc<World> {
        &self.state.world
    }

    /// Where the player is.
    pub fn pose(&self) -> Pose {
        self.state.bodies[PLAYER].pose
    }

    /// Where each ball is, in the order of the level.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.state.bodies[PLAYER + 1..].iter().map(|ball| ball.pose)
    }

    /// The `key` and colour of each key that has been taken, in that order.
    pub fn keys(&self) -> impl Iterator<Item = (&str, Color)> {
        let rules = &self.state.rules;
        self.state.keys.iter().filter_map(|&key| {
            let key = &rules.pickups[key];
            Some((&*rules.locks[key.lock?].name, key.color))
        })
    }

    /// How many pick-ups have been taken. Keys do not count.
    pub fn pickups_taken(&self) -> usize {
        self.state.treasures
    }

    /// How many pick-ups are still there. Keys do not count.
    pub fn pickups_left(&self) -> usize {
        self.state.rules.treasures - self.state.treasures
    }

    /// How many links the player's centre has crossed since the start.
    pub fn crossings(&self) -> u64 {
        self.crossings
    }

    /// What the last step brought about, in order. The first step also tells of what was so at the
    /// start, such as a ball on a plate.
    pub fn events(&self) -> &[Event] {
        if self.has_begun { &self.state.events } else { &[] }
    }

    /// Whether the player has reached a goal. The game goes on after that.
    pub fn goal_reached(&self) -> bool {
        self.goal().is_some()
    }

    /// The `next` of the first goal that was reached: a path from the folder of this level's file.
    pub fn next_level(&self) -> Option<&str> {
        self.goal()?.next.as_ref().map(|next| next.value.as_str())
    }

    /// The text that the player should now be shown: a message, or the reason for a refusal.
    pub fn message(&self) -> Option<&str> {
        self.state.message()
    }

    /// What the player sees.
    pub fn scene(&self) -> Scene<'_> {
        let State { world, doors, .. } = &self.state;
        Scene { objects: &self.shown, doors, ..Scene::new(world, self.pose()) }
    }

    /// What the player saw `share` of the way through the last step, from 0 to 1. Use it to draw
    /// smoothly between steps of a fixed length.
    pub fn scene_at(&mut self, share: f64) -> Scene<'_> {
        let State { world, bodies, rolled, .. } = &self.state;
        let pose_of = |body: usize| bodies[body].pose_at(world, &self.all_open, share);
        if !rolled.is_empty() {
            self.between.clone_from(&self.shown);
            for &ball in rolled {
                self.between[self.shown.len() + ball - bodies.len()].set_pose(pose_of(ball));
            }
        }
        let objects = if rolled.is_empty() { &self.shown } else { &self.between };
        Scene { eye: pose_of(PLAYER), objects, ..self.scene() }
    }

    /// The first goal that was reached. Its `next` starts from the world's folder.
    pub(crate) fn goal(&self) -> Option<&level::Goal> {
        let area = &self.state.rules.areas[self.state.goal?];
        let Role::Goal { place, .. } = area.role else { return None };
        Some(&self.world().level.rooms[area.room].goals[place])
    }

    /// The path of the player's centre in the last step.
    #[cfg(any(feature = "app", test))]
    pub(crate) fn legs(&self) -> &[crate::world::Leg] {
        &self.state.bodies[PLAYER].legs
    }

    /// [`Game::teleport`] for a pose that is known to be of this world.
    pub(crate) fn put_player(&mut self, pose: Pose) {
        self.begin_step();
        self.state.put(PLAYER, pose);
        self.redraw();
    }

    /// Goes on in a new version of the level. The player stays in place if the room is still there.
    #[cfg(any(feature = "app", test))]
    pub(crate) fn swap_world(&mut self, world: Arc<World>) {
        let (start, pose) = (world.start(), self.state.moved_into(&world, self.pose()));
        let mut game = Self::starting_at(world, pose.unwrap_or(start));
        game.state.inherit(&self.state);
        *self = Self { start, crossings: self.crossings, ..game };
        self.redraw();
    }

    fn begin_step(&mut self) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.state.events.clear();
        }
        self.state.forget_paths();
    }

    fn redraw(&mut self) {
        self.marks.show(&self.state, &mut self.shown);
    }
}

impl<'a> From<&'a Game> for Space<'a> {
    fn from(game: &'a Game) -> Self {
        Self { world: game.world(), doors: &game.state.doors }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("world", self.world()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
