//! Joins a look's files to the engine's own WGSL, and reports faults in the user's own lines.

mod chains;
mod compiled;
mod declarations;
mod depth;
mod errors;
mod hook;
mod ir;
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
pub(super) use hook::Hook;
use tables::Tables;
use text::Text;

/// Whole WGSL that is known to be sound.
#[derive(Debug, PartialEq)]
pub(crate) struct Module {
    pub text: String,
    /// The names of the global variables that the engine's entry points can reach.
    pub reaches: BTreeSet<String>,
    /// Whether a loop in the user's files can be reached, guarded or not.
    pub has_loops: bool,
    /// Whether a guard was put into any of them.
    pub is_guarded: bool,
    /// What keeps it from being drawn with Vulkan, though it is sound.
    pub vulkan_fault: Option<Error>,
}

/// Checks the text of `files` followed by `engine`, and gives it. The first file is the hook's own.
///
/// A loop that may not end is made to call `unflat_stops(N, …)`, and `loops[N - 1]` is what to tell
/// the user if that stops it.
pub(super) fn assemble(
    hook: &Hook,
    files: &[&Source],
    engine: &str,
    loops: &mut Vec<Error>,
) -> Result<Module, Error> {
    files.iter().try_for_each(|file| wording::check(hook, file))?;
    let parts = files.iter().map(|file| file.text.as_str()).chain([engine]);
    let written = parts.collect::<Vec<_>>().join("\n");
    let joined = overrides::into_constants(&Text::new(hook, files, &written))?;
    let text = Text::new(hook, files, &joined);

    chains::check(&text)?;
    let compiled = Compiled::new(&text)?;
    let tables = Tables::find(&text, &compiled.module);
    size::check(&text, &compiled, &tables)?;
    let survey = loops::survey(&text, &compiled)?;

    let mut insertions = loops::guards(&text, &survey, loops)?;
    let is_guarded = !insertions.is_empty();
    insertions.extend(mends::insertions(&text, &compiled.module));
    insertions.extend(tables.insertions(&text));
    Ok(Module {
        text: text.with(insertions),
        reaches: compiled.reaches(),
        has_loops: survey.has_loops,
        is_guarded,
        vulkan_fault: compiled.pointer_to_a_part().map(|fault| text.error(fault)),
    })
}
