//! The state of a level being played. It changes only by moves, so the same moves give the same game.

mod body;
mod event;

use std::sync::Arc;

use body::Body;
pub use event::{Event, EventKind};
use glam::DVec2;

use crate::{
    Error, Moved, Pose, Scene, World, level,
    motion::{self, Feelers, Move},
    world::Leg,
};

/// A level being played: the player, and all that the level's rules let the player change.
///
/// It has no clock. The same moves give the same game.
pub struct Game {
    world: Arc<World>,
    feelers: Feelers,
    player: Body,
    crossings: u64,
    events: Vec<Event>,
}

impl Game {
    /// A game at the level's own start.
    pub fn new(world: Arc<World>) -> Self {
        let start = world.start();
        Self::starting_at(world, start)
    }

    /// A game with the player at a pose of this world.
    pub fn starting_at(world: Arc<World>, pose: Pose) -> Self {
        let player = Body::new(pose, world.level.player.radius);
        Self { world, feelers: Feelers::default(), player, crossings: 0, events: Vec::new() }
    }

    /// Moves the player by a vector in view units. [`Game::events`] then says what happened.
    ///
    /// # Errors
    /// If the move is not finite or is longer than 10,000. The game is then unchanged.
    pub fn step(&mut self, by: DVec2) -> Result<Moved, Error> {
        motion::check_move(by)?;
        self.events.clear();
        let Body { pose, radius, legs } = &mut self.player;
        legs.clear();
        let moved = Move::new(&self.world, &mut self.feelers, *pose, *radius, by)
            .finish(&[], |leg| legs.push(leg));
        *pose = moved.pose;
        self.crossings += u64::from(moved.crossings);
        Ok(moved)
    }

    /// The world that is played in.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Where the player is.
    pub fn pose(&self) -> Pose {
        self.player.pose
    }

    /// How many links the player's centre has crossed since the start.
    pub fn crossings(&self) -> u64 {
        self.crossings
    }

    /// What the last step brought about, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the player has reached a goal. The game goes on after that.
    pub fn goal_reached(&self) -> bool {
        self.goal().is_some()
    }

    /// The text that the player should now be shown.
    pub fn message(&self) -> Option<&str> {
        None
    }

    /// What the player sees.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.world, self.player.pose)
    }

    /// The first goal that was reached. Its `next` starts from the world's folder.
    pub(crate) fn goal(&self) -> Option<&level::Goal> {
        None
    }

    /// What the player saw `share` of the way through the last step, from 0 to 1.
    pub(crate) fn scene_at(&mut self, share: f64) -> Scene<'_> {
        Scene::new(&self.world, self.player.pose_at(&self.world, &[], share))
    }

    /// The path of the player's centre in the last step.
    pub(crate) fn legs(&self) -> &[Leg] {
        &self.player.legs
    }

    /// Puts the player at a pose, with no path to it.
    pub(crate) fn put_player(&mut self, pose: Pose) {
        self.player.pose = pose;
        self.player.legs.clear();
    }

    /// Goes on in a new version of the level. The player stays in place if the room is still there.
    pub(crate) fn swap_world(&mut self, world: Arc<World>) {
        let Pose { at, frame, .. } = self.pose();
        let room = world.room(self.world.room_name(self.pose().room()));
        let pose = room.map_or(world.start(), |room| world.place(room.0, at, frame));
        *self = Self { crossings: self.crossings, ..Self::starting_at(world, pose) };
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("world", &self.world).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
