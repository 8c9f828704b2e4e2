//! What the faults of parsing and of validation share.

use std::ops::Range;

use wgpu::naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use crate::assets::{Diagnostic, quoted};
use crate::render::look::module::text::Text;

pub(in super::super) const OWN_BINDING: (&str, &str) = (
    "a look cannot declare bindings of its own",
    "declare parameters in look.toml, and read texture.png with `look_texture`",
);

pub(super) fn fault(
    span: Range<usize>,
    message: impl Into<String>,
    help: Option<String>,
) -> Diagnostic {
    let mut fault = Diagnostic::error(span, message);
    fault.help = help;
    fault
}

/// Finds the cause of a fault that shows only in the engine's part.
pub(super) fn blame_for_engine(text: &Text, message: &str) -> Diagnostic {
    let engine = &text.words[text.token_at(text.own_end())..];
    let is_needed = |name| engine.windows(2).any(|pair| pair == [name, "("]);
    let mut built_in = text.own_declarations().filter(|it| BUILTIN_IDENTIFIERS.contains(&it.name));
    if let Some(hiding) = built_in.find(|it| is_needed(it.name)) {
        let message =
            format!("this hides WGSL's own {}, which the engine needs", quoted(hiding.name));
        return Diagnostic::error(text.span(hiding.name_at), message).help("choose another name");
    }
    // The engine's own names would tell the user nothing.
    let message = if message.contains("unflat_") { "it returns the wrong type" } else { message };
    let message = format!("the engine cannot call `{}`: {message}", text.hook.name);
    let help = format!("this file must define `{}`", text.hook.signature);
    Diagnostic::error(text.hook_span(), message).help(help)
}
