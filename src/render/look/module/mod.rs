//! Joins a look's files to the engine's own WGSL, and reports faults in the user's own lines.

mod chains;
mod compiled;
mod declarations;
mod depth;
mod errors;
mod loops;
mod mends;
mod overrides;
mod size;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod wording;

use std::collections::BTreeSet;

use crate::assets::{Error, Source};
use compiled::Compiled;
use text::Text;

/// One of the functions that a look supplies.
#[derive(PartialEq)]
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

    fn function(&self) -> &'static str {
        self.signature.split([' ', '(']).nth(1).unwrap_or(self.name)
    }
}

/// Whole WGSL that is known to be sound.
#[derive(Debug, PartialEq)]
pub(crate) struct Module {
    pub text: String,
    /// The names of the global variables that the engine's entry points can reach.
    pub reaches: BTreeSet<String>,
    /// Whether a loop in the user's files can be reached, guarded or not.
    pub has_loops: bool,
    /// What keeps it from being drawn with Vulkan, though it is sound.
    pub vulkan_fault: Option<Error>,
}

/// Checks the text of `files` followed by `engine`, and gives it. The first file is the hook's own.
///
/// A loop that may not end is made to call `unflat_stops(N)`, and `loops[N - 1]` is what to tell
/// the user if that stops it.
pub(super) fn assemble(
    hook: &Hook,
    files: &[&Source],
    engine: &str,
    loops: &mut Vec<Error>,
) -> Result<Module, Error> {
    files.iter().try_for_each(|file| wording::check(hook, file))?;
    let changed = Vec::from_iter(files.iter().map(|file| tables::into_variables(file)));
    if changed.iter().any(Option::is_some) {
        let files = changed.iter().zip(files).map(|(new, old)| new.as_ref().unwrap_or(old));
        // A table may be needed as a constant, and an error should quote what the user wrote.
        if let Ok(module) = compile(hook, &Vec::from_iter(files), engine, loops) {
            return Ok(module);
        }
    }
    compile(hook, files, engine, loops)
}

fn compile(
    hook: &Hook,
    files: &[&Source],
    engine: &str,
    loops: &mut Vec<Error>,
) -> Result<Module, Error> {
    let parts = files.iter().map(|file| file.text.as_str()).chain([engine]);
    let written = parts.collect::<Vec<_>>().join("\n");
    let joined = overrides::into_constants(&Text::new(hook, files, &written))?;
    let text = Text::new(hook, files, &joined);

    chains::check(&text)?;
    let compiled = Compiled::new(&text)?;
    size::check(&text, &compiled)?;
    let survey = loops::survey(&text, &compiled)?;

    let mut insertions = loops::guards(&text, &survey, loops)?;
    let mut reaches = compiled.reaches();
    if !insertions.is_empty() {
        reaches.extend(compiled.reaches_of(loops::GUARD));
    }
    insertions.extend(mends::insertions(&text, &compiled.module));
    let vulkan_fault = compiled.pointer_to_a_part().map(|fault| text.error(fault));
    Ok(Module { text: text.with(insertions), reaches, has_loops: survey.has_loops, vulkan_fault })
}
