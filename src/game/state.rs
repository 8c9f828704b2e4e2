//! All that changes in a game.

use std::sync::Arc;

use super::{
    Event, PLAYER,
    body::Body,
    prints::{Owner, Prints},
    refusal::Refusal,
    rules::Rules,
};
use crate::world::{Pose, World};

/// An area that holds a body's centre, and why it will not have that body.
pub(super) type Visit = (usize, Option<Refusal>);

pub(super) struct State {
    pub world: Arc<World>,
    pub rules: Arc<Rules>,
    /// The player, then the balls.
    pub bodies: Vec<Body>,
    pub prints: Prints,
    /// The balls that have moved in this step.
    pub rolled: Vec<usize>,
    /// How many slices of pushing there have been, and which was the player's last.
    pub slices: u64,
    pub round: u64,

    /// By pick-up.
    pub taken: Vec<bool>,
    /// The keys among those, in the order taken, and how many are not keys.
    pub keys: Vec<usize>,
    pub treasures: usize,
    /// How often the player has felt for pick-ups and, by pick-up, the last time that it refused.
    pub feels: u64,
    pub refused_at: Vec<Option<u64>>,
    /// By area: how many bodies press it.
    pub weights: Vec<usize>,
    /// By lock: how many of its keys are taken, or of its plates pressed.
    pub undone: Vec<usize>,
    /// By door: whether it is open.
    pub doors: Vec<bool>,
    /// The doors that may not be as their locks want.
    pub restless: Vec<usize>,
    /// The area of the first goal that was reached.
    pub goal: Option<usize>,

    pub events: Vec<Event>,
    /// The latest text for the player, and the distance for which it still shows.
    pub notice: Option<(Arc<str>, f64)>,
    /// Spare memory.
    pub visits: Vec<Visit>,
}

impl State {
    pub fn new(world: Arc<World>, start: Pose) -> Self {
        let rules = Arc::new(Rules::of(&world));
        let balls = rules.balls.iter().map(|ball| Body::new(ball.start, ball.radius));
        let bodies: Vec<_> =
            [Body::new(start, world.level.player.radius)].into_iter().chain(balls).collect();
        let mut state = Self {
            prints: Prints::new(&world, bodies.len(), rules.pickups.len()),
            bodies,
            rolled: Vec::new(),
            slices: 0,
            round: 0,
            taken: vec![false; rules.pickups.len()],
            keys: Vec::new(),
            treasures: 0,
            feels: 0,
            refused_at: vec![None; rules.pickups.len()],
            weights: vec![0; rules.areas.len()],
            undone: vec![0; rules.locks.len()],
            doors: vec![false; rules.doors.len()],
            restless: Vec::new(),
            goal: None,
            events: Vec::new(),
            notice: None,
            visits: Vec::new(),
            world,
            rules,
        };
        state.reset(start);
        state
    }

    /// Goes back to the beginning, in the memory that it has.
    pub fn reset(&mut self, start: Pose) {
        self.taken.fill(false);
        self.refused_at.fill(None);
        self.weights.fill(0);
        self.undone.fill(0);
        self.doors.fill(false);
        self.keys.clear();
        self.restless.clear();
        self.events.clear();
        (self.treasures, self.goal, self.notice) = (0, None, None);
        self.forget_paths();
        self.bodies.iter_mut().for_each(|body| body.visits.clear());

        let rules = self.rules.clone();
        self.prints.clear();
        for (number, pickup) in rules.pickups.iter().enumerate() {
            self.prints.lay(&self.world, Owner::Pickup(number), pickup.pose, pickup.radius);
        }
        let starts = [start].into_iter().chain(rules.balls.iter().map(|ball| ball.start));
        for (body, pose) in starts.enumerate() {
            self.put(body, pose);
        }
    }

    pub fn forget_paths(&mut self) {
        for body in self.rolled.drain(..).chain([PLAYER]) {
            self.bodies[body].legs.clear();
        }
    }

    /// Has a body be at a pose, with all that follows. Gives the work, counted in wedges.
    pub fn put(&mut self, body: usize, pose: Pose) -> usize {
        self.bodies[body].pose = pose;
        if self.rules.is_empty() {
            return 0;
        }
        let laid = self.prints.lay(&self.world, Owner::Body(body), pose, self.bodies[body].radius);
        // A door that was waiting for the body to pass has shut before anything else happens.
        laid + self.swing_doors() + self.visit_areas(body) + self.swing_doors()
    }

    /// The centre and radius of a body or a pick-up.
    pub fn disc(&self, owner: Owner) -> (Pose, f64) {
        match owner {
            Owner::Body(body) => (self.bodies[body].pose, self.bodies[body].radius),
            Owner::Pickup(pickup) => {
                (self.rules.pickups[pickup].pose, self.rules.pickups[pickup].radius)
            }
        }
    }
}
