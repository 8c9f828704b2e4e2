//! What one chaser remembers from tick to tick, and when it looks for its way again.

use super::body::step;
use super::chase::{Answer, Question};
use super::plan::{Plan, Way};
use super::work::Work;
use crate::world::Pose;

/// A chaser looks again after this many ticks, or up to twice as many, so that chasers do not all
/// look in the same tick.
const WAIT: u64 = 5;
/// It waits one more tick for each so much work that its look took.
const WORK_FOR_A_WAIT: usize = 1_000;
/// In ticks: how long it keeps its direction while it has no plan and waits for one.
const COAST: u64 = 10;
/// Going past a turn can put a chaser beyond a portal or a cone point, from where it must go back.
/// So one that has lost ground to a still goal turns exactly, for this many ticks.
const CARE: u64 = 60;

/// One chaser's memory, for [`Pursuit::toward`](super::Pursuit::toward).
#[derive(Clone, Debug, Default)]
pub(crate) struct Bearing {
    plan: Option<Plan>,
    /// The latest way that a plan gave, and its tick.
    way: Option<(Way, u64)>,
    /// The version of the space, the goal's key and the bits of the radius, in the latest call.
    question: (u64, u64, u64),
    /// Where the goal was in the latest call.
    goal: Option<Pose>,
    /// Where it was when the plan was made, if the plan surely leads there.
    planned_goal: Option<Pose>,
    /// The length of the way at the latest look, unless the question has changed since.
    distance: Option<f64>,
    /// The tick of that look, and how many may pass before the next.
    looked: u64,
    wait: u64,
    /// For how many more calls it must turn exactly at its stops.
    care: u64,
    is_unfinished: bool,
    /// For how many calls a look has been put off.
    pub(super) delay: usize,
    /// Whether it needs a roadmap that was begun with its own size and shape.
    pub(super) needs_own: bool,
}

impl Bearing {
    /// Whether a way may yet be found, though the latest call gave none.
    #[cfg(test)]
    pub fn is_searching(&self) -> bool {
        self.plan.is_none() && (self.is_unfinished || self.wait == 0)
    }

    /// Brings the plan up to date, and gives whether it is time to look again.
    pub(super) fn follow(&mut self, version: u64, question: Question<'_>, work: &mut Work) -> bool {
        let Question { space, from, radius, goal, key, tick, .. } = question;
        let before = std::mem::replace(&mut self.question, (version, key, radius.to_bits()));
        let has_jumped = self.goal.replace(goal).is_none_or(|it| step(it, goal, radius).is_none());
        if before != self.question || has_jumped {
            (self.distance, self.wait) = (None, 0);
        }
        self.way = self.way.filter(|_| before == self.question);
        if let Some(plan) = self.plan.take().filter(|_| before.1 == key) {
            self.plan = plan.followed(space, (from, radius), goal, work);
            self.wait = if self.plan.is_some() { self.wait } else { 0 };
        }
        let may_appear = self.planned_goal != Some(goal)
            && self.plan.as_ref().is_some_and(Plan::is_almost_direct);
        let haste = if may_appear { 2 * WAIT } else { 0 };
        tick.abs_diff(self.looked) >= self.wait.saturating_sub(haste)
    }

    /// How far it need look. No first move is much longer than the whole way was a moment ago.
    pub(super) fn range(&self, radius: f64) -> f64 {
        self.distance.map_or(f64::INFINITY, |length| 1.25 * length + 8.0 * radius)
    }

    /// Takes the plan of a look, unless the old one is better. `count` tells looks apart.
    pub(super) fn take(&mut self, question: Question<'_>, answer: Answer, count: u64) {
        let (Question { goal, tick, range, is_over_budget, .. }, plan) = (question, answer.plan);
        let [old, new] = [&self.plan, &plan].map(|plan| plan.as_ref().map(Plan::distance));
        self.is_unfinished = answer.is_unfinished || new.is_none() && range.is_finite();
        let is_urgent = new.is_none() && self.is_unfinished && !is_over_budget;
        let wait = WAIT + count % (WAIT + 1) + (answer.own_work / WORK_FOR_A_WAIT) as u64;
        (self.looked, self.wait, self.delay) = (tick, if is_urgent { 0 } else { wait }, 0);

        let before = self.distance.filter(|_| self.planned_goal == Some(goal));
        // A body that slides along a wall passes through places from which no move is free. To turn
        // back there would be to dither.
        let is_gaining = old.zip(before).is_some_and(|(old, before)| old < before);
        if !is_gaining && new.zip(before).is_some_and(|(new, before)| new > before) {
            self.care = CARE;
        }
        let is_old_better = match new {
            Some(new) => is_gaining && old.is_some_and(|old| old * 1.02 < new),
            None => is_gaining || self.is_unfinished,
        };
        if !is_old_better {
            let planned_goal = Some(goal).filter(|_| !answer.is_stale);
            (self.plan, self.planned_goal, self.way) = (plan, planned_goal, None);
        }
        // An old plan that only fills in for a search is no measure of the way.
        let is_sure = is_gaining || new.is_some();
        self.distance = self.plan.as_ref().filter(|_| is_sure).map(Plan::distance);
    }

    /// The answer to the call under way.
    pub(super) fn way(&mut self, radius: f64, tick: u64) -> Option<Way> {
        self.care = self.care.saturating_sub(1);
        if let Some(plan) = &self.plan {
            self.way = Some((plan.way(radius, if self.care > 0 { 0.0 } else { radius }), tick));
        }
        self.way.filter(|it| tick.abs_diff(it.1) <= COAST).map(|it| it.0)
    }
}
