//! Counts one loop's turns by running it with the numbers that are known.

use wgpu::naga::{Block, Expression, Handle, Statement};

use super::budget::BUDGET;
use super::call::{Call, Known};
use crate::render::look::module::ir::{blocks, statements};

#[derive(Clone, Copy)]
pub(super) struct Count {
    /// The turns that it surely completes. One over the budget stands for any more.
    pub least: u64,
    /// The most turns that it can make, if it surely ends within the budget.
    pub most: Option<u64>,
}

pub(super) struct Counter<'a, 'b> {
    pub call: &'b mut Call<'a>,
    /// The work that may still be done. Once it is spent, no loop is proved.
    pub fuel: &'b mut usize,
    /// Whether a call may end the pixel.
    pub calls_may_discard: bool,
}

/// The ways out of a turn that may have been taken.
#[derive(Default)]
struct Exits {
    leaves: bool,
    continued: Option<Known>,
    /// Whether this turn came as far as a call or a loop, and so counts even if it is cut short.
    is_costly: bool,
}

impl Counter<'_, '_> {
    pub fn count(
        &mut self,
        [body, continuing]: [&Block; 2],
        break_if: Option<Handle<Expression>>,
        mut known: Known,
    ) -> Count {
        let (mut exits, mut least) = (Exits::default(), 0);
        for turn in 0..=BUDGET {
            let decisions = self.call.decisions;
            exits.is_costly = false;
            let Some(ended) = join(self.run(body, known, &mut exits), exits.continued.take())
            else {
                return Count { least, most: Some(turn + u64::from(exits.is_costly)) };
            };
            least += u64::from(!exits.leaves);
            let next = self.run(continuing, ended, &mut exits);
            let breaks = break_if.map_or(Some(false), |condition| self.call.truth(condition));
            exits.leaves |= breaks.is_none();
            let Some(next) = next.filter(|_| breaks != Some(true)) else {
                return Count { least, most: Some(turn + 1) };
            };
            // With nothing decided, every way was tried, and so it would be in each later turn.
            if self.call.decisions == decisions {
                return Count { least: if exits.leaves { least } else { BUDGET + 1 }, most: None };
            }
            if *self.fuel == 0 {
                break;
            }
            known = next;
        }
        Count { least, most: None }
    }

    /// Gives what is known at the end of the block, if that can be reached.
    fn run(&mut self, block: &Block, mut known: Known, exits: &mut Exits) -> Option<Known> {
        for statement in block {
            match statement {
                Statement::Block(inner) => known = self.run(inner, known, exits)?,
                Statement::If { condition, accept, reject } => {
                    self.spend(1 + known.len());
                    known = match self.call.truth(*condition) {
                        Some(true) => self.run(accept, known, exits),
                        Some(false) => self.run(reject, known, exits),
                        None => {
                            let accepted = self.run(accept, known.clone(), exits);
                            join(accepted, self.run(reject, known, exits))
                        }
                    }?;
                }
                Statement::Break | Statement::Return { .. } => {
                    exits.leaves = true;
                    return None;
                }
                Statement::Continue => {
                    exits.continued = join(exits.continued.take(), Some(known));
                    return None;
                }
                _ => self.step(statement, &mut known, exits),
            }
        }
        Some(known)
    }

    /// Passes a statement without following its branches.
    fn step(&mut self, statement: &Statement, known: &mut Known, exits: &mut Exits) {
        let work = self.call.step(statement, known);
        self.spend(work);
        for inner in statements(blocks(statement)).map(|(inner, _)| inner).chain([statement]) {
            exits.is_costly |= matches!(inner, Statement::Call { .. } | Statement::Loop { .. });
            match inner {
                // A discarded pixel may run on, to give its neighbours their derivatives.
                Statement::Return { .. } | Statement::Kill => exits.leaves = true,
                Statement::Call { .. } => exits.leaves |= self.calls_may_discard,
                Statement::Continue if matches!(statement, Statement::Switch { .. }) => {
                    exits.continued = join(exits.continued.take(), Some(known.clone()));
                }
                _ => {}
            }
        }
    }

    fn spend(&mut self, work: usize) {
        *self.fuel = self.fuel.saturating_sub(work);
    }
}

/// What is known where two ways meet.
fn join(first: Option<Known>, second: Option<Known>) -> Option<Known> {
    match (first, second) {
        (Some(mut first), Some(second)) => {
            first.retain(|local, value| second.get(local) == Some(value));
            Some(first)
        }
        (first, second) => first.or(second),
    }
}
