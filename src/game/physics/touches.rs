//! Which bodies touch, so that only a new touch is told.

use foldhash::HashSet;
use glam::DVec2;

use crate::game::bodies::Bodies;
use crate::game::body::BodyId;

pub(in crate::game) enum Meeting {
    Body(BodyId),
    /// With its unit normal.
    Wall(DVec2),
}

/// The keys of two bodies, the lesser first.
type Pair = [u64; 2];

#[derive(Default)]
pub(in crate::game) struct Touches {
    /// Those that have been told, and that have been seen together since the actors began to move.
    now: HashSet<Pair>,
    /// Those that were told earlier, and may have parted.
    before: HashSet<Pair>,
    /// What is new since the last tick ended, in order.
    pub begun: Vec<(BodyId, Meeting)>,
}

fn pair(bodies: &Bodies, ids: [BodyId; 2]) -> Pair {
    let [a, b] = ids.map(|id| bodies.key(id));
    [a.min(b), a.max(b)]
}

impl Touches {
    pub fn clear(&mut self) {
        self.now.clear();
        self.before.clear();
        self.begun.clear();
    }

    /// For a body that is removed before what it has met is told.
    pub fn forget(&mut self, body: BodyId) {
        self.begun
            .retain(|(own, met)| *own != body && !matches!(met, Meeting::Body(it) if *it == body));
    }

    pub fn end_tick(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        self.begun.clear();
    }

    /// For a touch in the player's move, which may be over by its end.
    pub(super) fn brush(&mut self, bodies: &Bodies, [a, b]: [BodyId; 2]) {
        if self.before.insert(pair(bodies, [a, b])) {
            self.begun.extend([(a, Meeting::Body(b)), (b, Meeting::Body(a))]);
        }
    }

    /// For two that are close: whether they have touched, which then lasts through this tick.
    pub(super) fn lasts(&mut self, bodies: &Bodies, ids: [BodyId; 2]) -> bool {
        let pair = pair(bodies, ids);
        self.now.contains(&pair) || self.before.contains(&pair) && self.now.insert(pair)
    }

    /// Once all that are close have been asked about, the rest have parted.
    pub(super) fn part_the_rest(&mut self) {
        self.before.clear();
    }

    /// For a touch as the actors move.
    pub(super) fn note(&mut self, bodies: &Bodies, [a, b]: [BodyId; 2]) {
        if self.now.insert(pair(bodies, [a, b])) {
            self.begun.extend([(a, Meeting::Body(b)), (b, Meeting::Body(a))]);
        }
    }
}
