//! Makes every loop of a look end: by proving that it does, or else with a guard.

mod arithmetic;
mod budget;
mod call;
mod count;
mod survey;

use super::declarations::Declaration;
use super::hook::Hook;
use super::text::{Insertion, Text};
use crate::assets::{Diagnostic, Error};
use budget::{BUDGET, BUDGET_IN_WORDS};
use survey::Guard;
use survey::Survey;
pub(super) use survey::survey;

/// The function of the prelude that counts a turn.
const GUARD: &str = "unflat_stops";
/// A stopped loop's number comes back from the GPU in one byte.
const MOST_GUARDED: usize = 255;

/// The guards to put in the text. The error for each newly numbered loop is added to `loops`.
pub(super) fn guards(
    text: &Text,
    survey: &Survey,
    loops: &mut Vec<Error>,
) -> Result<Vec<Insertion>, Error> {
    let mut insertions = Vec::new();
    for (&start, &guard) in &survey.guards {
        // With 0, the turns are counted and the stopping is left to a loop with a number.
        let number = if guard == Guard::Named { number(text, start, loops)? } else { 0 };
        let (begun, body) =
            (format!("unflat_begun_{start}"), text.span(text.opening_brace(start)).end);
        insertions.push((body, format!(" if {GUARD}({number}u, {begun}) {{ break; }}")));
        insertions.push((start, format!("let {begun} = unflat_enters({number}u); ")));
    }
    if !insertions.is_empty() {
        insertions.extend(text.own_declarations().flat_map(|it| spare_from_discards(text, it)));
    }
    Ok(insertions)
}

/// A pixel whose loop was stopped must live to tell of it.
fn spare_from_discards(text: &Text, function: &Declaration) -> Vec<Insertion> {
    let body = text.opening_brace(text.span(function.name_at).start);
    let arrow =
        (function.name_at..body).find(|&at| text.word(at) == ">" && text.word_before(at) == "-");
    let zero = arrow.map(|arrow| format!("{}()", text.words[arrow + 1..body].join(" ")));
    let leave = format!("if unflat_stopped_loop != 0u {{ return {}; }} ", zero.unwrap_or_default());
    // The result of an entry point has attributes, and a look's own are never run.
    let discards =
        function.tokens.clone().filter(|&at| text.word(at) == "discard" && !leave.contains('@'));
    discards.map(|at| (text.span(at).start, leave.clone())).collect()
}

fn number(text: &Text, start: usize, loops: &mut Vec<Error>) -> Result<usize, Error> {
    let error =
        |message: String, help| text.error(Diagnostic::error(text.head(start), message).help(help));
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
