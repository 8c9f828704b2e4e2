//! Rhai's errors, in the words and at the places of a diagnostic.

use rhai::{Engine, EvalAltResult, ParseError, ParseErrorType, Position};

use super::meter::{HOOK_WORK, Limit};
use super::sandbox::{FORBIDDEN, MOST_CALLS, MOST_VARIABLES};
use crate::assets::{Diagnostic, Span, did_you_mean, quoted};

const IN_STATE: &str = "keep what changes in `state`, as in `state.count += 1`";

/// Functions of other engines, and what does their job.
const SYNONYMS: [(&str, &str); 7] = [
    ("normalize", "v.unit()"),
    ("normalized", "v.unit()"),
    ("rotate", "v.turned(degrees)"),
    ("rotated", "v.turned(degrees)"),
    ("distance", "see(from, to).length"),
    ("destroy", "remove(actor)"),
    ("rand", "random()"),
];

/// The word at a position, or the script's start if there is none.
pub(super) fn span(text: &str, position: Position) -> Span {
    let lines = text.split_inclusive('\n').take(position.line().unwrap_or(1) - 1);
    let line: usize = lines.map(str::len).sum();
    let before = text[line..].chars().take(position.position().unwrap_or(1) - 1);
    let start = line + before.take_while(|&c| c != '\n').map(char::len_utf8).sum::<usize>();
    // The end of the file is shown at the end of the last line that has anything on it.
    let start = start.min(text.trim_end().len());
    let word = text[start..].find(|c: char| !c.is_alphanumeric() && c != '_');
    start..start + word.unwrap_or(text.len() - start)
}

pub(super) fn of_syntax(text: &str, ParseError(kind, position): ParseError) -> Diagnostic {
    let span = span(text, position);
    let (word, onward) = (&text[span.clone()], &text[span.start..]);
    let is_here = |symbol: &str| word == symbol || word.is_empty() && onward.starts_with(symbol);
    let (message, help) = match (&*kind, FORBIDDEN.iter().find(|it| is_here(it.0))) {
        (_, Some((symbol, help))) => {
            (format!("`{symbol}` is not allowed in a script"), Some(*help))
        }
        (ParseErrorType::VariableUndefined(name), _) => {
            let help = "declare it with `let`, or keep it in `state` if it must last";
            (format!("there is no variable named {}", quoted(name)), Some(help))
        }
        (ParseErrorType::ExprTooDeep, _) => {
            ("this is nested past the limit".into(), Some("move a part into a function of its own"))
        }
        (ParseErrorType::AssignmentToInvalidLHS(_), _) if text[span.end..].starts_with('(') => {
            let help = "give it a name first: `let it = actor(\"bat\"); it.speed = 2;`";
            ("what a call gives cannot be changed in place".into(), Some(help))
        }
        _ if onward.starts_with(':') && opens_a_block(&text[..span.start]) => {
            ("this is a block, and not a map".into(), Some("begin a map with `#{`"))
        }
        _ if onward.starts_with('|') => {
            ("a script cannot have a function with no name".into(), Some("use a `for` loop"))
        }
        _ if onward.starts_with(['“', '”', '‘', '’']) => {
            ("this is a curly quotation mark".into(), Some("type a straight `\"`"))
        }
        (kind, _) => (lower_case(&kind.to_string()), None),
    };
    Diagnostic::error(span, message).help_if_any(help.map(Into::into))
}

/// Whether the text ends in a bare `{` and a word.
fn opens_a_block(text: &str) -> bool {
    let before = text.trim_end().trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    before.trim_end().strip_suffix('{').is_some_and(|rest| !rest.ends_with('#'))
}

/// `start` is where the call began, and `allowance` the work that it was given, if it is a hook.
pub(super) fn of_run(
    (engine, text): (&Engine, &str),
    mut error: EvalAltResult,
    mut start: Position,
    allowance: Option<usize>,
) -> Diagnostic {
    loop {
        start = Some(error.take_position()).filter(|it| !it.is_none()).unwrap_or(start);
        let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error else { break };
        error = *inner;
    }
    let (message, help) = explain(engine, error, allowance);
    Diagnostic::error(span(text, start), message).help_if_any(help)
}

fn explain(
    engine: &Engine,
    error: EvalAltResult,
    allowance: Option<usize>,
) -> (String, Option<String>) {
    let plain = |message: &str, help: &str| (message.into(), Some(help.into()));
    let too_deep = || {
        let help = format!("a function may be calling itself; calls go {MOST_CALLS} deep at most");
        plain("calls and brackets are nested past the limit", &help)
    };
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) if !thrown.is::<Limit>() => {
            (shortened(&thrown.to_string()), None)
        }
        EvalAltResult::ErrorTerminated(limit, _) | EvalAltResult::ErrorRuntime(limit, _) => {
            match limit.try_cast() {
                Some(Limit::Other(message)) => (message, None),
                Some(Limit::Stack) => too_deep(),
                _ if allowance.is_none() => plain(
                    "this passed the limit of 50,000 operations outside a function",
                    "do the work in `fn start()`, and keep it in `state`",
                ),
                _ if allowance < Some(HOOK_WORK) => plain(
                    "the scripts together passed the limit of 5,000,000 operations in one tick",
                    "use fewer actors, or do less in each tick",
                ),
                _ => plain(
                    "this passed the limit of 1,000,000 operations in one call",
                    "a loop may never end; to do something again and again, put it in `fn tick()`",
                ),
            }
        }
        EvalAltResult::ErrorStackOverflow(_) => too_deep(),
        EvalAltResult::ErrorTooManyVariables(_) => {
            (format!("this passes the limit of {MOST_VARIABLES} variables"), None)
        }
        EvalAltResult::ErrorDataTooLarge(..) => plain(
            "a value passes the limit of 20,000 items, or bytes of text",
            "something may be added again and again, and never taken away",
        ),
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            plain("a function cannot change a constant, or a variable outside itself", IN_STATE)
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if found == "()" => {
            plain(&format!("expected a value of type `{wanted}`, found `()`"), NOTHING)
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => no_such_call(engine, &call),
        EvalAltResult::ErrorDotExpr(why, _) => no_such_property(engine, &why),
        other => (shortened(&lower_case(&other.to_string())), None),
    }
}

/// `call` is a name, and then the types of the arguments in brackets.
fn no_such_call(engine: &Engine, call: &str) -> (String, Option<String>) {
    let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
    let known = function_names(engine);
    if name.starts_with(char::is_alphabetic) && !known.iter().any(|it| it == name) {
        return no_such_function(name, &known);
    }
    let types = types.replace("&str | ImmutableString | String", "text");
    let types = types.replace("i64", "whole number").replace("f64", "decimal number");
    let helps = [("()", NOTHING), ("array", "to reckon with `[x, y]`, write `vec(x, y)`")];
    let help = helps.into_iter().find(|it| types.contains(it.0)).map(|it| it.1.into());
    (format!("{} does not take ({types}", quoted(name)), help)
}

const NOTHING: &str = "`()` is nothing, such as a name in `state` that has not been set yet; \
                       test for it with `== ()`, or give a default with `??`";

pub(super) fn no_such_function(name: &str, known: &[String]) -> (String, Option<String>) {
    let synonym =
        SYNONYMS.into_iter().find(|it| it.0 == name).map(|it| format!("write `{}`", it.1));
    let help = synonym.or_else(|| did_you_mean(name, known.iter().map(String::as_str)));
    (format!("there is no function named {}", quoted(name)), help)
}

/// Rhai's words have the property's name and then the type's, each in single quotes.
fn no_such_property(engine: &Engine, why: &str) -> (String, Option<String>) {
    let words = Vec::from_iter(why.split('\'').skip(1).step_by(2));
    let &[name, owner, ..] = &words[..] else { return (lower_case(why), None) };
    let names = function_names(engine);
    let known = || names.iter().filter_map(|it| it.strip_prefix("get$"));
    if owner == "()" {
        (format!("this asks for {} of `()`", quoted(name)), Some(NOTHING.into()))
    } else if owner != "vec" && ["x", "y"].contains(&name) {
        let help = format!("of an actor or a place, ask for `at.{name}`");
        (format!("a value of type `{owner}` has no `{name}`"), Some(help))
    } else if known().any(|it| it == name) {
        let verb = if why.contains("setter") { "set" } else { "read" };
        (format!("{} cannot be {verb} on a value of type `{owner}`", quoted(name)), None)
    } else {
        let help = did_you_mean(name, known()).unwrap_or(
            "the script reference lists what there is; values of your own go in `state`".into(),
        );
        (format!("a value of type `{owner}` has no {}", quoted(name)), Some(help))
    }
}

pub(crate) fn function_names(engine: &Engine) -> Vec<String> {
    engine.collect_fn_metadata(None, |it| Some(it.metadata.name.to_string()), true)
}

fn lower_case(sentence: &str) -> String {
    let first = sentence.ceil_char_boundary(1);
    sentence[..first].to_lowercase() + &sentence[first..]
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(400);
    format!("{}{}", &text[..end], if end < text.len() { "..." } else { "" })
}
