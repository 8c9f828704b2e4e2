//! Joins a look's files to the engine's own WGSL, and reports faults in the user's own lines.

use std::collections::BTreeSet;

use wgpu::naga;

use super::tokens::tokens;
use crate::assets::{Diagnostic, Error, Source};

/// The most tokens in one statement. The compiler recurses once for each link of a chain such as
/// `a + b + c`, and a much longer one would overflow its stack.
const STATEMENT_TOKENS: usize = 1000;

/// One of the functions that a look supplies.
pub(super) struct Hook {
    pub name: &'static str,
    pub signature: &'static str,
}

impl Hook {
    pub const SURFACE: Self =
        Self { name: "surface", signature: "fn surface(s: Surface) -> vec4f" };
    pub const SHADOW: Self = Self { name: "shadow", signature: "fn shadow(s: Shadow) -> vec3f" };
    pub const FINISH: Self = Self { name: "finish", signature: "fn finish(f: Finish) -> vec3f" };
    pub const PASS: Self = Self { name: "paint", signature: "fn paint(p: Pass) -> vec4f" };
    pub const WEDGE: Self = Self {
        name: "wedge",
        signature: "fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f",
    };
}

/// Whole WGSL that is known to be sound.
#[derive(Debug, PartialEq)]
pub(crate) struct Module {
    pub text: String,
    /// The names of the global variables that its entry points can reach.
    pub reaches: BTreeSet<String>,
}

/// Checks the text of `files` followed by `engine`, and gives it. The first file is the hook's own.
pub(super) fn assemble(hook: &Hook, files: &[&Source], engine: &str) -> Result<Module, Error> {
    files.iter().try_for_each(|file| check_statements(file).and_then(|()| check_ending(file)))?;
    let parts = files.iter().map(|file| file.text.as_str()).chain([engine]);
    let text = parts.collect::<Vec<_>>().join("\n");
    let fail =
        |message: String, labels: Vec<(naga::Span, String)>| report(hook, files, message, labels);

    let module = naga::front::wgsl::parse_str(&text).map_err(|error| {
        fail(
            error.message().to_owned(),
            error.labels().map(|(span, label)| (span, label.to_owned())).collect(),
        )
    })?;
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    let info = validator.validate(&module).map_err(|error| {
        let first: &dyn std::error::Error = error.as_inner();
        let causes = std::iter::successors(Some(first), |error| error.source());
        // The innermost span and the last cause say the most.
        let mut labels: Vec<_> = error.spans().map(|(span, _)| (*span, String::new())).collect();
        labels.reverse();
        fail(causes.last().map(ToString::to_string).unwrap_or_default(), labels)
    })?;

    let is_own =
        |span: &naga::Span| span.to_range().is_some_and(|it| it.end <= text.len() - engine.len());
    let bound = module.global_variables.iter().filter(|(_, global)| global.binding.is_some());
    if let Some(span) =
        bound.map(|(handle, _)| module.global_variables.get_span(handle)).find(is_own)
    {
        let help = "declare parameters in look.toml, and read texture.png with `look_texture`";
        let labels = vec![(span, help.to_owned())];
        return Err(fail("a look cannot declare bindings of its own".to_owned(), labels));
    }
    if let Some((handle, _)) = module.overrides.iter().find(|(_, constant)| constant.init.is_none())
    {
        let labels = vec![(module.overrides.get_span(handle), "give it a value".to_owned())];
        return Err(fail("nothing sets this override".to_owned(), labels));
    }
    let is_reached = |handle: naga::Handle<naga::GlobalVariable>| {
        (0..module.entry_points.len()).any(|i| !info.get_entry_point(i)[handle].is_empty())
    };
    let reached = module.global_variables.iter().filter(|&(handle, _)| is_reached(handle));
    Ok(Module { reaches: reached.filter_map(|(_, global)| global.name.clone()).collect(), text })
}

fn check_statements(file: &Source) -> Result<(), Error> {
    let mut count = 0;
    for (start, token) in tokens(&file.text) {
        if count == 0 && matches!(token, "enable" | "requires") {
            let message = "a look cannot use extensions of WGSL, since not every adapter has them";
            let error =
                Diagnostic::error(start..start + token.len(), message).help("remove this line");
            return Err(Error::from_diagnostics(file, &[error]));
        }
        count = if matches!(token, ";" | "," | "{" | "}") { 0 } else { count + 1 };
        if count > STATEMENT_TOKENS {
            let message = format!("this expression passes the limit of {STATEMENT_TOKENS} tokens");
            let error =
                Diagnostic::error(start..start + token.len(), message).help("split it with `let`");
            return Err(Error::from_diagnostics(file, &[error]));
        }
    }
    Ok(())
}

/// What a file leaves open would be found wanting in the next one, which is not the user's.
fn check_ending(file: &Source) -> Result<(), Error> {
    let (mut open, mut last) = (Vec::new(), None);
    for (start, token) in tokens(&file.text) {
        last = Some((start, token));
        match token {
            "{" | "(" | "[" | "/*" => open.push((start, token)),
            "}" | ")" | "]" => match (open.pop(), token) {
                (Some((_, "{")), "}") | (Some((_, "(")), ")") | (Some((_, "[")), "]") => {}
                // The compiler has more to say of this, and says it in the right file.
                _ => return Ok(()),
            },
            _ => {}
        }
    }
    let ((start, token), message, help) = match (open.pop(), last) {
        (Some(comment @ (_, "/*")), _) => (comment, "this comment is never closed", "add `*/`"),
        (Some(bracket), _) => (bracket, "this bracket is never closed", "add the one that ends it"),
        (_, None | Some((_, ";" | "}"))) => return Ok(()),
        (_, Some(last)) => (last, "the file ends in the middle of a statement", "add `;`"),
    };
    let error = Diagnostic::error(start..start + token.len(), message).help(help);
    Err(Error::from_diagnostics(file, &[error]))
}

/// Points at the first label that lies in one of the user's files.
fn report(
    hook: &Hook,
    files: &[&Source],
    message: String,
    labels: Vec<(naga::Span, String)>,
) -> Error {
    for (span, label) in labels {
        let Some(mut span) = span.to_range() else { continue };
        for file in files {
            if span.start < file.text.len() {
                let error = Diagnostic::error(span.start..span.end.min(file.text.len()), &message);
                let error =
                    if label.is_empty() || label == message { error } else { error.help(label) };
                return Error::from_diagnostics(file, &[error]);
            }
            let length = file.text.len() + 1;
            span = span.start.saturating_sub(length)..span.end.saturating_sub(length);
        }
    }
    // The fault shows only in the engine's part, so the hook is amiss.
    let named = tokens(&files[0].text).find(|(_, token)| token.starts_with(hook.name));
    let span = named.map_or(0..0, |(start, token)| start..start + token.len());
    let message = format!("the engine cannot call `{}`: {message}", hook.name);
    let help = format!("this file must define `{}`", hook.signature);
    Error::from_diagnostics(files[0], &[Diagnostic::error(span, message).help(help)])
}
