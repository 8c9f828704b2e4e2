//! Makes every loop of a look end: by proving that it does, or else with a guard.

mod arithmetic;
mod call;
mod count;
mod survey;

use std::ops::Range;

use super::Hook;
use super::text::{Insertion, Text};
use crate::assets::{Diagnostic, Error};
use survey::Guard;
use survey::Survey;
pub(super) use survey::survey;

/// The function of the prelude that counts a turn.
pub(super) const GUARD: &str = "unflat_stops";
/// The turns that a pixel may make, as in the prelude's `unflat_stops`.
const BUDGET: u64 = 50_000;
const BUDGET_IN_WORDS: &str = "50,000 turns for one pixel";
/// A stopped loop's number comes back from the GPU in one byte.
const MOST_GUARDED: usize = 255;

/// The guards to put in the text. The error for each newly numbered loop is added to `loops`.
pub(super) fn guards(
    text: &Text,
    survey: &Survey,
    loops: &mut Vec<Error>,
) -> Result<Vec<Insertion>, Error> {
    let insertion = |(&start, &guard)| {
        // `unflat_stops(0u)` counts a turn, and leaves the stopping to a loop with a number.
        let number = if guard == Guard::Named { number(text, start, loops)? } else { 0 };
        let body = text.span(opening_brace(text, start)).end;
        Ok((body, format!(" if {GUARD}({number}u) {{ break; }}")))
    };
    survey.guards.iter().map(insertion).collect()
}

fn number(text: &Text, start: usize, loops: &mut Vec<Error>) -> Result<usize, Error> {
    let error = |message: String, help| {
        text.error(Diagnostic::error(head(text, start), message).help(help))
    };
    let fix = "count to a constant, and `break` when the work is done";
    if *text.hook == Hook::WEDGE {
        let message = format!(
            "a loop that makes wedges must be sure to end, within the limit of {BUDGET} turns"
        );
        return Err(error(message, fix));
    }
    let stopped = error(
        format!("this loop did not end: it was stopped after {BUDGET_IN_WORDS}"),
        "all the loops of a pixel share that limit: see that this one, and any around it, comes to its end",
    );
    let index = loops.iter().position(|listed| *listed == stopped).unwrap_or(loops.len());
    if index == MOST_GUARDED {
        let message =
            format!("the look passes the limit of {MOST_GUARDED} loops that are not sure to end");
        return Err(error(message, fix));
    }
    if index == loops.len() {
        loops.push(stopped);
    }
    Ok(index + 1)
}

/// What comes before the body of the loop that begins at this byte.
fn head(text: &Text, start: usize) -> Range<usize> {
    text.span_of(text.token_at(start)..opening_brace(text, start))
}

fn opening_brace(text: &Text, start: usize) -> usize {
    let first = text.token_at(start);
    (first..text.words.len()).find(|&at| text.word(at) == "{").unwrap_or(first)
}
