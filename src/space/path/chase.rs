//! The chasers of one radius: their roadmap, the fields of their goals, and when those are renewed.

use std::collections::BTreeMap;

use super::body::cast;
use super::cover::Target;
use super::field::{Choice, Field};
use super::plan::{Plan, Stage};
use super::roadmap::{Choices, Roadmap};
use super::spots::CONE_RING;
use crate::space::Space;
use crate::world::Pose;

/// The field of a goal that moves is made again when that costs this much for each tick of its age.
const WORK_FOR_EACH_TICK: usize = 3_000;
/// In ticks. While a wide field is older than this, a small one serves the chasers near the goal.
const STALE: u64 = 12;
const SMALL_FIELD: usize = 8_000;
/// In ticks: the least life of a field.
const SHORTEST_LIFE: u64 = 3;
const MOST_GOALS: usize = 4_096;
/// The stages that a plan holds after its first.
const LATER_STAGES: usize = 12;

/// One look of one chaser.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub space: Space<'a>,
    pub from: Pose,
    pub radius: f64,
    pub goal: Pose,
    pub key: u64,
    pub tick: u64,
    /// No first move need be longer.
    pub range: f64,
    /// The work that it may spend on the roadmap and the fields.
    pub allowance: usize,
    /// Whether other looks have used up the tick's budget for that.
    pub is_over_budget: bool,
}

#[derive(Default)]
pub(super) struct Answer {
    pub plan: Option<Plan>,
    /// Whether more work might find a way, or a shorter one.
    pub is_unfinished: bool,
    /// Whether the plan may lead to where the goal was before.
    pub is_stale: bool,
    /// The part of the work that was for this chaser alone.
    pub own_work: usize,
}

struct Fields {
    wide: Field,
    /// The one before, for those whom `wide` has not yet reached.
    older: Option<Field>,
    small: Option<Field>,
    used: u64,
}

impl Fields {
    /// Begins again those that are due.
    fn renew(&mut self, goal: Target, tick: u64) {
        let has_moved = |field: &Field| (field.goal.room, field.goal.at) != (goal.room, goal.at);
        let age = |field: &Field| tick.abs_diff(field.tick);
        let life = SHORTEST_LIFE.max((self.wide.cost / WORK_FOR_EACH_TICK) as u64);
        // A field that is still wanted is given longer, or a far chaser might never be reached.
        let life = if self.wide.is_unfinished { 16 * life } else { life };
        if has_moved(&self.wide) && age(&self.wide) >= life {
            self.older = Some(std::mem::replace(&mut self.wide, Field::new(goal, tick)));
        }
        if !has_moved(&self.wide) || age(&self.wide) <= STALE {
            self.small = None;
        } else if self.small.as_ref().is_none_or(|it| has_moved(it) && age(it) >= SHORTEST_LIFE) {
            self.small = Some(Field::new(goal, tick));
        }
        self.used = tick;
    }
}

pub(super) struct Chase {
    pub map: Roadmap,
    /// The chaser that it was begun for.
    pub first: Pose,
    /// The tick of the latest question.
    pub used: u64,
    /// By the goal's key.
    fields: BTreeMap<u64, Fields>,
}

impl Chase {
    pub fn new(map: Roadmap, first: Pose, used: u64) -> Self {
        Self { map, first, used, fields: BTreeMap::new() }
    }

    /// Drops the fields that were used longest ago, until the rest are within a size.
    pub fn trim(&mut self, most: usize) {
        let size = |it: &Fields| {
            it.wide.size() + it.older.iter().chain(&it.small).map(Field::size).sum::<usize>()
        };
        let mut total = self.fields.values().map(size).sum::<usize>();
        if total > most || self.fields.len() > MOST_GOALS {
            let mut keys = Vec::from_iter(self.fields.iter().map(|(&key, it)| (it.used, key)));
            keys.sort_unstable();
            for (_, key) in keys {
                if total > most || self.fields.len() > MOST_GOALS {
                    total -= self.fields.remove(&key).as_ref().map_or(0, size);
                }
            }
        }
    }

    /// `None` if the roadmap cannot take in a chaser of this size and shape.
    pub fn answer(&mut self, question: Question<'_>) -> Option<Answer> {
        let Question { space, from, radius, key, tick, range, allowance, .. } = question;
        let (map, goal, body) = (&mut self.map, Target::new(space, question.goal), (from, radius));
        let mut choices = map.choices(space, body, goal, range)?;
        self.used = tick;
        let own_work = map.work().done;
        let until = own_work + allowance;
        let fields = self.fields.entry(key).or_insert_with(|| Fields {
            wide: Field::new(goal, tick),
            older: None,
            small: None,
            used: tick,
        });
        fields.renew(goal, tick);
        let Fields { wide, older, small, .. } = fields;
        // A field may lead to where the goal was, so it must beat a straight line by that much.
        let drift = |field: &Field| match field.goal.room == goal.room {
            true => (from.frame * (field.goal.at - goal.at)).length(),
            false => f64::INFINITY,
        };
        let mut ask = |map: &mut Roadmap, field: &mut Field, until| {
            let choice = field.choose((space, map), body, &mut choices, until)?;
            let direct = choices.direct.filter(|by| by.length() <= choice.length + drift(field));
            plan(question, map, field, direct.map_or(choice, Choice::direct))
        };
        let mut plan = small.as_mut().and_then(|field| {
            let until = until.min(map.work().done + SMALL_FIELD.saturating_sub(field.cost));
            ask(map, field, until).filter(|_| !field.is_unfinished)
        });
        let mut is_unfinished = false;
        if plan.is_none() {
            (plan, is_unfinished) = (ask(map, wide, until), wide.is_unfinished);
        }
        if plan.is_none() && is_unfinished {
            plan = older.as_mut().and_then(|field| ask(map, field, 0));
        }
        let plan = plan.or_else(|| way_out(question, map, &choices));
        let is_stale = drift(wide) > 0.0 || is_unfinished && older.is_some();
        Some(Answer { plan, is_unfinished, is_stale, own_work })
    }
}

fn plan(question: Question<'_>, map: &mut Roadmap, field: &Field, choice: Choice) -> Option<Plan> {
    let (Question { space, from, goal, .. }, Choice { by, length, .. }) = (question, choice);
    let Some(stop) = choice.stop else {
        // A goal on a wall may stop the ray, and then the chaser looks again in the next tick.
        let frame = cast(space, from, by, map.work()).map_or(from.frame, |end| end.frame);
        return Some(Plan::direct(from, by, Pose { frame, ..goal }));
    };
    let stage = |by, stop: u32, rest| Stage { by, end: map.stops[stop as usize].pose, rest };
    let later = field.onward(map, stop).map(|(link, rest)| stage(link.by, link.to, rest));
    // One tick takes a body far past the ring round a cone point, so there it looks again.
    let later = later.take_while(|stage| stage.by.length() > 2.0 * CONE_RING * map.radius);
    Some(Plan::new(from, stage(by, stop, length - by.length()), later.take(LATER_STAGES).collect()))
}

/// For a body that is in too narrow a place to come to any stop: the shortest slide out of it.
fn way_out(question: Question<'_>, map: &mut Roadmap, choices: &Choices) -> Option<Plan> {
    let Question { space, from, radius, .. } = question;
    if !choices.is_crowded {
        return None;
    }
    let by = map.with_body(space, radius, |body| body.way_out(from))?;
    let end = cast(space, from, by, map.work())?;
    Some(Plan::new(from, Stage { by, end, rest: radius }, Vec::new()))
}
