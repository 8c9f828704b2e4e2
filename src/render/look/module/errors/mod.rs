//! Puts the compiler's complaints into the user's terms, with the likely fix.

mod glsl;
mod names;
mod parsing;
mod probe;
mod types;
mod validation;

use std::ops::Range;

use wgpu::naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::text::Text;
use crate::assets::{Diagnostic, quoted};
pub(super) use glsl::check_language;
pub(super) use parsing::of_parsing;
pub(super) use validation::of_validation;

pub(super) const OWN_BINDING: (&str, &str) = (
    "a look cannot declare bindings of its own",
    "declare parameters in look.toml, and read texture.png with `look_texture`",
);

fn fault(span: Range<usize>, message: impl Into<String>, help: Option<String>) -> Diagnostic {
    let mut fault = Diagnostic::error(span, message);
    fault.help = help;
    fault
}

/// Finds the cause of a fault that shows only in the engine's part.
fn blame_for_engine(text: &Text, message: &str) -> Diagnostic {
    let engine = &text.words[text.token_at(text.own_end())..];
    let is_needed = |name| engine.windows(2).any(|pair| pair == [name, "("]);
    let mut built_in = text.own_declarations().filter(|it| BUILTIN_IDENTIFIERS.contains(&it.name));
    if let Some(hiding) = built_in.find(|it| is_needed(it.name)) {
        let message =
            format!("this hides WGSL's own {}, which the engine needs", quoted(hiding.name));
        return Diagnostic::error(text.span(hiding.name_at), message).help("choose another name");
    }
    let message = format!("the engine cannot call `{}`: {message}", text.hook.name);
    let help = format!("this file must define `{}`", text.hook.signature);
    Diagnostic::error(text.hook_span(), message).help(help)
}
