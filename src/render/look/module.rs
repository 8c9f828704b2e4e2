//! Joins a look's files to the engine's own WGSL, and reports faults in the user's own lines.

use wgpu::naga;

use crate::assets::{Diagnostic, Error, Source};

const PRELUDE: &str = include_str!("../../../shaders/engine/prelude.wgsl");
/// The most tokens in one statement. The compiler recurses once for each link of a chain such as
/// `a + b + c`, and a much longer one would overflow its stack.
const STATEMENT_TOKENS: usize = 1000;
/// The prelude's own resources.
const BINDINGS: usize = 11;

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
    pub const WEDGE: Self = Self {
        name: "wedge",
        signature: "fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f",
    };
}

/// The words and signs of WGSL text with where each begins, less the comments. Of a comment that
/// is never closed, the `/*` is given.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut at, mut comment_depth, mut comment_start) = (0, 0, 0);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let Some(first) = rest.chars().next() else {
                return (std::mem::take(&mut comment_depth) > 0).then_some((comment_start, "/*"));
            };
            if rest.starts_with("/*") {
                comment_start = if comment_depth == 0 { start } else { comment_start };
                (at, comment_depth) = (at + 2, comment_depth + 1);
            } else if comment_depth > 0 && rest.starts_with("*/") {
                (at, comment_depth) = (at + 2, comment_depth - 1);
            } else if comment_depth > 0 || first.is_whitespace() {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest.find(['\n', '\r']).unwrap_or(rest.len());
            } else {
                at += rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

/// Whether a file may read a struct member of this name. WGSL has no other way to get at one.
pub(super) fn reads(source: &Source, member: &str) -> bool {
    let mut last = "";
    tokens(&source.text)
        .any(|(_, token)| std::mem::replace(&mut last, token) == "." && token == member)
}

pub(super) fn discards(source: &Source) -> bool {
    tokens(&source.text).any(|(_, token)| token == "discard")
}

/// Whether each `return` of a file's `surface` plainly has an alpha of 1, as in `vec4f(…, 1.0)`.
pub(super) fn returns_opaque(source: &Source) -> bool {
    let all: Vec<_> = tokens(&source.text).map(|(_, token)| token).collect();
    let Some(start) = all.windows(2).position(|pair| pair == ["fn", "surface"]) else {
        return false;
    };
    let body = all[start + 1..].split(|&token| token == "fn").next().unwrap_or_default();
    body.split(|&token| token == "return").skip(1).all(|rest| {
        let value = rest.split(|&token| token == ";").next().unwrap_or_default();
        let inside = match value {
            ["vec4f" | "vec4", "(", inside @ .., ")"]
            | ["vec4", "<", "f32", ">", "(", inside @ .., ")"] => inside,
            _ => return false,
        };
        let mut depth = 0;
        let is_one_call = inside.iter().all(|&token| {
            depth += i32::from(token == "(") - i32::from(token == ")");
            depth >= 0
        });
        is_one_call
            && matches!(inside, [.., ",", "1"] | [.., ",", "1", "."] | [.., ",", "1", ".", "0"])
    })
}

/// Checks the text of `files` followed by `engine`, and gives it. The first file is the hook's own.
pub(super) fn assemble(hook: &Hook, files: &[&Source], engine: &[&str]) -> Result<String, Error> {
    files.iter().try_for_each(|file| check_statements(file).and_then(|()| check_ending(file)))?;
    let parts =
        files.iter().map(|file| file.text.as_str()).chain([PRELUDE]).chain(engine.iter().copied());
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
    validator.validate(&module).map_err(|error| {
        let first: &dyn std::error::Error = error.as_inner();
        let causes = std::iter::successors(Some(first), |error| error.source());
        // The innermost span and the last cause say the most.
        let mut labels: Vec<_> = error.spans().map(|(span, _)| (*span, String::new())).collect();
        labels.reverse();
        fail(causes.last().map(ToString::to_string).unwrap_or_default(), labels)
    })?;

    let bound = || module.global_variables.iter().filter(|(_, global)| global.binding.is_some());
    if bound().count() > BINDINGS {
        let spans = bound().map(|(handle, _)| module.global_variables.get_span(handle));
        let help = "declare parameters in look.toml, and read texture.png with `look_texture`";
        let labels = spans.map(|span| (span, help.to_owned())).collect();
        return Err(fail("a look cannot declare bindings of its own".to_owned(), labels));
    }
    if let Some((handle, _)) = module.overrides.iter().find(|(_, constant)| constant.init.is_none())
    {
        let labels = vec![(module.overrides.get_span(handle), "give it a value".to_owned())];
        return Err(fail("nothing sets this override".to_owned(), labels));
    }
    Ok(text)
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
