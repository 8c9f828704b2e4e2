//! What must be refused in one file before the compiler reads it.

use super::{depth, errors, hook::Hook};
use crate::assets::{Diagnostic, Error, Source, quoted};
use crate::render::look::tokens::tokens;

/// With these a look could undo the guard on its loops.
const GUARD_NAMES: [&str; 4] =
    ["unflat_enters", "unflat_stops", "unflat_turns", "unflat_stopped_loop"];

pub(super) fn check(hook: &Hook, file: &Source) -> Result<(), Error> {
    let text = &file.text;
    errors::check_language(hook, text)
        .and_then(|()| check_words(text))
        .and_then(|()| depth::check(text))
        .and_then(|()| check_ending(text))
        .map_err(|fault| Error::from_diagnostics(file, &[fault]))
}

fn check_words(text: &str) -> Result<(), Diagnostic> {
    let mut last = ";";
    for (start, token) in tokens(text) {
        let span = start..start + token.len();
        if last == ";" && matches!(token, "enable" | "requires") {
            let message = "a look cannot use extensions of WGSL, since not every adapter has them";
            return Err(Diagnostic::error(span, message).help("remove this line"));
        }
        if GUARD_NAMES.contains(&token) {
            let message = format!("{} is the engine's own", quoted(token));
            return Err(Diagnostic::error(span, message).help("choose a name without `unflat_`"));
        }
        last = token;
    }
    Ok(())
}

/// What a file leaves open would be found wanting in the next one, which is not the user's.
fn check_ending(text: &str) -> Result<(), Diagnostic> {
    let (mut open, mut last) = (Vec::new(), None);
    for (start, token) in tokens(text) {
        last = Some((start, token));
        match token {
            "{" | "(" | "[" | "/*" => open.push((start, token)),
            "}" | ")" | "]" => match (open.pop(), token) {
                (Some((_, "{")), "}") | (Some((_, "(")), ")") | (Some((_, "[")), "]") => {}
                // The compiler has more to say of this, and says it in the right file.
                _ => return Ok(()),
            },
            // So it has of a line for GLSL's preprocessor, which needs no `;`.
            "#" => return Ok(()),
            _ => {}
        }
    }
    let ((start, token), message, help) = match (open.pop(), last) {
        (Some(comment @ (_, "/*")), _) => (comment, "this comment is never closed", "add `*/`"),
        (Some(bracket), _) => (bracket, "this bracket is never closed", "add the one that ends it"),
        (_, None | Some((_, ";" | "}"))) => return Ok(()),
        (_, Some(last)) => (last, "the file ends in the middle of a statement", "add `;`"),
    };
    Err(Diagnostic::error(start..start + token.len(), message).help(help))
}
