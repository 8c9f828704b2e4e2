//! Adds up the turns of one pixel through nesting and calls, and chooses the loops to guard.

use std::collections::BTreeMap;

use wgpu::naga::{self, Block, Expression, Function, Handle, Statement};

use super::arithmetic::Value;
use super::budget::{BUDGET, BUDGET_IN_WORDS};
use super::call::{Call, Known};
use super::count::{Count, Counter};
use crate::assets::{Diagnostic, Error};
use crate::render::look::module::compiled::Compiled;
use crate::render::look::module::ir::{blocks, range, statements};
use crate::render::look::module::text::Text;

/// The steps that counting a module's loops may take: a fraction of a second.
const FUEL: usize = 10_000_000;
/// llvmpipe leaves all loops in silence after 65,535 turns, of which leaving a loop is one too. A
/// guard stops at 55,000 at the latest, so no more than this many may go uncounted.
const UNWATCHED: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Guard {
    /// The loop ends, but its turns are charged to one that may not, and which takes the blame.
    Charged,
    Named,
}

/// Loops are known by the byte at which they begin.
#[derive(Default)]
pub(in super::super) struct Survey {
    pub has_loops: bool,
    pub(super) guards: BTreeMap<usize, Guard>,
}

/// The turns that a piece of code surely makes, and the most that it can make with no guard.
#[derive(Clone, Copy, Default)]
struct Turns {
    least: u64,
    most: u64,
}

struct Surveyor<'a> {
    text: &'a Text<'a>,
    module: &'a naga::Module,
    survey: Survey,
    /// The proved loops that have been met and have no guard yet, in order.
    unguarded: Vec<usize>,
    met_guard: bool,
    /// Whether every pixel comes to the present statement. Only then can a loop be refused.
    is_reached: bool,
    fuel: usize,
    discards: bool,
}

/// This follows every call, so the module's size after inlining must have been checked.
pub(in super::super) fn survey(text: &Text, compiled: &Compiled) -> Result<Survey, Error> {
    let mut surveyor = Surveyor {
        text,
        module: &compiled.module,
        survey: Survey::default(),
        unguarded: Vec::new(),
        met_guard: false,
        is_reached: true,
        fuel: FUEL,
        discards: text.words[..text.token_at(text.own_end())].contains(&"discard"),
    };
    for root in compiled.roots() {
        match surveyor.call(root, Vec::new()).map_err(|fault| text.error(fault))?.most {
            most if most > BUDGET + 1 || (most > UNWATCHED && surveyor.met_guard) => {
                surveyor.guard_from(0, Guard::Named)
            }
            _ => surveyor.unguarded.clear(),
        }
        surveyor.met_guard = false;
    }
    Ok(surveyor.survey)
}

impl<'a> Surveyor<'a> {
    fn call(&mut self, function: &'a Function, arguments: Vec<Value>) -> Result<Turns, Diagnostic> {
        let mut call = Call::new(self.module, function, arguments);
        let mut known = call.known_at_start();
        self.block(&function.body, &mut call, &mut known)
    }

    fn block(
        &mut self,
        block: &'a Block,
        call: &mut Call<'a>,
        known: &mut Known,
    ) -> Result<Turns, Diagnostic> {
        let (mut total, mut is_sure, was_reached) = (Turns::default(), true, self.is_reached);
        for (statement, &span) in block.span_iter() {
            let turns = self.statement(statement, span, call, known)?;
            total.most += turns.most;
            total.least += if is_sure { turns.least } else { 0 };
            is_sure = is_sure && !may_skip_the_rest(statement);
            self.is_reached &= is_sure || !self.text.is_own(&range(span));
            if statement.is_terminator() {
                break;
            }
        }
        self.is_reached = was_reached;
        Ok(total)
    }

    fn statement(
        &mut self,
        statement: &'a Statement,
        span: naga::Span,
        call: &mut Call<'a>,
        known: &mut Known,
    ) -> Result<Turns, Diagnostic> {
        let mut turns = Turns::default();
        match statement {
            Statement::Block(inner) => return self.block(inner, call, known),
            // The engine's own constants differ from one pipeline to the next.
            Statement::If { condition, accept, reject }
                if self.text.is_own(&range(span))
                    && let Some(truth) = call.truth(*condition) =>
            {
                return self.block(if truth { accept } else { reject }, call, known);
            }
            Statement::Call { function, arguments, .. } => {
                let arguments = arguments.iter().map(|&it| call.value(it)).collect();
                turns = self.call(&self.module.functions[*function], arguments)?;
            }
            Statement::Loop { body, continuing, break_if } => {
                let count = self.count([body, continuing], *break_if, call, known);
                // From here on, only what is the same in every turn is known.
                call.step(statement, known);
                let first_inner = self.unguarded.len();
                let each = self.branch(body, count.least > 0, call, known)?;
                let most = each.most + self.branch(continuing, count.least > 0, call, known)?.most;
                return self.judge(span, count, Turns { most, ..each }, first_inner);
            }
            _ => {
                for branch in blocks(statement) {
                    turns.most = turns.most.max(self.branch(branch, false, call, known)?.most);
                }
            }
        }
        call.step(statement, known);
        Ok(turns)
    }

    /// A block of which nothing is known afterward.
    fn branch(
        &mut self,
        block: &'a Block,
        is_taken: bool,
        call: &mut Call<'a>,
        known: &Known,
    ) -> Result<Turns, Diagnostic> {
        let was_reached = self.is_reached;
        self.is_reached &= is_taken;
        let turns = self.block(block, call, &mut known.clone());
        self.is_reached = was_reached;
        turns
    }

    fn count(
        &mut self,
        blocks: [&Block; 2],
        break_if: Option<Handle<Expression>>,
        call: &mut Call<'a>,
        known: &Known,
    ) -> Count {
        let mut counter = Counter { call, fuel: &mut self.fuel, calls_may_discard: self.discards };
        counter.count(blocks, break_if, known.clone())
    }

    /// Decides on a loop, of which `each` is one turn.
    fn judge(
        &mut self,
        span: naga::Span,
        count: Count,
        each: Turns,
        first_inner: usize,
    ) -> Result<Turns, Diagnostic> {
        let span = range(span);
        if !self.text.is_own(&span) {
            return Ok(Turns {
                least: 0,
                most: each.most.saturating_mul(count.most.unwrap_or(1)).min(BUDGET + 1),
            });
        }
        self.survey.has_loops = true;
        let least = (count.least * (1 + each.least)).min(BUDGET + 1);
        if least > BUDGET && self.is_reached {
            let (message, help) = if count.most.is_none() {
                ("does not end within", "see that each turn brings it nearer to its end")
            } else {
                ("and those within it pass", "the turns of nested loops multiply: take fewer")
            };
            let message = format!("this loop {message} the limit of {BUDGET_IN_WORDS}");
            return Err(Diagnostic::error(self.text.head(span.start), message).help(help));
        }
        let most = count.most.map(|turns| turns.saturating_mul(1 + each.most));
        if let Some(most) = most.filter(|&most| most <= BUDGET) {
            self.unguarded.push(span.start);
            return Ok(Turns { least, most: most + 1 });
        }
        let inner = if each.most > UNWATCHED { Guard::Named } else { Guard::Charged };
        self.guard_from(first_inner, inner);
        self.survey.guards.insert(span.start, Guard::Named);
        self.met_guard = true;
        Ok(Turns { least, most: 0 })
    }

    fn guard_from(&mut self, first: usize, guard: Guard) {
        for start in self.unguarded.drain(first..) {
            let present = self.survey.guards.entry(start).or_insert(guard);
            *present = guard.max(*present);
        }
    }
}

/// A `break` is left out: the turns that count as sure are those which no `break` can end.
fn may_skip_the_rest(statement: &Statement) -> bool {
    statements(blocks(statement)).any(|(inner, _)| {
        matches!(inner, Statement::Continue | Statement::Return { .. } | Statement::Kill)
    })
}
