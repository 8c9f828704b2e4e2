//! Which way each of many chasers is to go, tick after tick, within a budget of work for each tick.

use super::bearing::Bearing;
use super::chase::{Answer, Chase, Question};
use super::cover::measure_alike;
use super::known::KnownSpace;
use super::plan::{Plan, Way};
use super::roadmap::Roadmap;
use super::work::Work;
use crate::space::Space;
use crate::world::Pose;

/// The work on roadmaps and fields in one tick, and what a look may spend once that has gone.
const BUDGET: usize = 50_000;
const LEAST_ALLOWANCE: usize = 100;
/// The work of chasers' own looks in one tick, and the more for each call. Past that, a look is
/// put off. Each so many ticks of delay allow it one more such budget.
const OWN_BUDGET: usize = 30_000;
const OWN_BUDGET_FOR_EACH_CALL: usize = 100;
const DELAY: usize = 15;
/// A call is given up when it has spent this much more than its allowance.
const MOST_OWN_WORK: usize = 100_000;
/// Once there are this many roadmaps, a radius shares that of one that is at most so much larger.
const EXACT_RADII: usize = 6;
const SHARED_RADIUS: f64 = 1.25;
const MOST_CHASES: usize = 64;
/// In ticks: how long a roadmap is kept that nobody asks for.
const MOST_IDLE: u64 = 3_600;
/// The memory of all roadmaps, and that of all fields, in items of about 100 bytes.
const MOST_SIZE: usize = 1_500_000;

/// The searches that all the chasers of a game share. It starts afresh by itself when the world or
/// a door has changed.
#[derive(Default)]
pub(crate) struct Pursuit {
    /// The world and the doors that `chases` are for, and how many there have been.
    space: KnownSpace,
    version: u64,
    chases: Vec<Chase>,
    tick: u64,
    /// What this tick has used of the two budgets.
    spent: usize,
    own_spent: usize,
    looks: u64,
    work: usize,
}

impl Pursuit {
    /// The way for a body to the place of a goal, or `None` if none is known. A search that is too
    /// long for one tick goes on in later calls.
    ///
    /// Both poses must be of this world, and `radius` one that a move accepts. Chasers share a
    /// search if they give the same `goal_key`, so they must then mean the same goal.
    #[expect(clippy::too_many_arguments)]
    pub fn toward(
        &mut self,
        space: Space<'_>,
        bearing: &mut Bearing,
        from: Pose,
        radius: f64,
        goal: Pose,
        goal_key: u64,
        tick: u64,
    ) -> Option<Way> {
        self.keep_up(space, tick);
        let mut work = Work::default();
        let allowance = BUDGET.saturating_sub(self.spent).max(LEAST_ALLOWANCE);
        let (key, range, is_over_budget) = (goal_key, f64::INFINITY, allowance == LEAST_ALLOWANCE);
        let question =
            Question { space, from, radius, goal, key, tick, range, allowance, is_over_budget };
        let is_due = bearing.follow(self.version, question, &mut work);
        self.own_spent = self.own_spent.saturating_sub(OWN_BUDGET_FOR_EACH_CALL);
        if is_due && self.own_spent > OWN_BUDGET * (1 + bearing.delay / DELAY) {
            bearing.delay += 1;
        } else if is_due {
            let question = Question { range: bearing.range(radius), ..question };
            let answer = self.look(question, bearing, &mut work);
            self.own_spent += answer.own_work;
            self.looks += 1;
            bearing.take(question, answer, self.looks);
        }
        self.work = work.done + 1;
        bearing.way(radius, tick)
    }

    /// The work of the latest call, in units of about 50 ns. Some of it may serve other chasers.
    pub fn work(&self) -> usize {
        self.work
    }

    fn keep_up(&mut self, space: Space<'_>, tick: u64) {
        if self.space.update(space) {
            self.version += 1;
            self.chases.clear();
        }
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.trim();
            (self.spent, self.own_spent) = (0, 0);
        }
    }

    /// Keeps within the limits on memory.
    fn trim(&mut self) {
        self.chases.retain(|chase| chase.used.abs_diff(self.tick) <= MOST_IDLE);
        let size = |chases: &[Chase]| chases.iter().map(|it| it.map.size()).sum::<usize>();
        while self.chases.len() > 1 && size(&self.chases) > MOST_SIZE {
            self.drop_oldest();
        }
        if let [Chase { map, first, used, .. }] = &self.chases[..]
            && map.size() > MOST_SIZE
        {
            // A search that filled it would do so again, unless it is kept nearer.
            let horizon = if self.spent < BUDGET { map.horizon } else { 0.7 * map.deepest };
            self.chases[0] = Chase::new(Roadmap::new(map.radius, horizon), *first, *used);
        }
        let share = MOST_SIZE / self.chases.len().max(1);
        self.chases.iter_mut().for_each(|chase| chase.trim(share));
    }

    fn drop_oldest(&mut self) {
        if let Some(oldest) = (0..self.chases.len()).min_by_key(|&it| self.chases[it].used) {
            self.chases.remove(oldest);
        }
    }

    fn look(&mut self, question: Question<'_>, bearing: &mut Bearing, work: &mut Work) -> Answer {
        let Question { space, from, radius, goal, tick, allowance, .. } = question;
        let sure = |plan| Answer { plan, ..Answer::default() };
        let [near, far] = [from, goal].map(|pose| &space.world.rooms[pose.room]);
        if from.room != goal.room && (near.portals.is_empty() || far.portals.is_empty()) {
            return sure(None);
        } else if near.segments.is_empty() {
            // An empty room has no corner to measure from.
            let (by, frame) = (from.frame * (goal.at - from.at), from.frame);
            return sure(Some(Plan::direct(from, by, Pose { frame, ..goal })));
        }
        let is_exact = self.chases.len() < EXACT_RADII;
        let widest = if is_exact { radius } else { radius * SHARED_RADIUS };
        let is_own = |chase: &Chase| {
            chase.first.room == from.room && measure_alike(chase.first.frame, from.frame)
        };
        let mut numbers = Vec::from_iter((0..self.chases.len()).filter(|&number| {
            let chase = &self.chases[number];
            (radius..=widest).contains(&chase.map.radius) && (!bearing.needs_own || is_own(chase))
        }));
        numbers.sort_by(|&a, &b| self.chases[a].map.radius.total_cmp(&self.chases[b].map.radius));
        for number in numbers.into_iter().map(Some).chain([None]) {
            let number = number.unwrap_or_else(|| {
                if self.chases.len() == MOST_CHASES {
                    self.drop_oldest();
                }
                self.chases.push(Chase::new(Roadmap::new(radius, f64::INFINITY), from, tick));
                self.chases.len() - 1
            });
            let chase = &mut self.chases[number];
            *chase.map.work() = Work::up_to(allowance + MOST_OWN_WORK);
            let (answer, done) = (chase.answer(question), chase.map.work().done);
            work.add(done);
            let Some(mut answer) = answer else { continue };
            self.spent += done - answer.own_work;
            // Other sizes and shapes may have taken the cells that this chaser's way needs.
            let is_lost = answer.plan.is_none() && !answer.is_unfinished;
            if is_lost && chase.map.cover.is_cut_off && !is_own(chase) {
                (bearing.needs_own, answer.is_unfinished) = (true, true);
            }
            return answer;
        }
        sure(None)
    }
}
