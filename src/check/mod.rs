//! Warnings about a world that is valid but will disappoint.

mod cones;
mod floors;
#[cfg(feature = "app")]
mod game;
mod gaps;
mod glyphs;
mod locked;
mod next;
mod play;
mod scripts;
mod start;
#[cfg(test)]
mod tests;
mod unreachable;
mod words;

use crate::assets::Diagnostic;
use crate::world::{Reach, World};
#[cfg(feature = "app")]
pub(crate) use game::game_warnings;

/// The warnings that the level does not allow, in the order of the file.
pub(crate) fn warnings(world: &World) -> Vec<Diagnostic> {
    let reach = Reach::new(world);
    // What scripts and actors will open cannot be foreseen.
    let calls = |function| world.scripts().any(|script| script.value.calls(function));
    let has_actors =
        calls("spawn") || world.objects.iter().flat_map(|it| &it.actors).any(|it| it.solid);
    let mut warnings = if calls("link") { Vec::new() } else { unreachable::rooms(&reach) };
    let gaps = gaps::find(&reach);
    warnings.extend(cones::warnings(&reach, &gaps));
    warnings.extend(gaps.iter().map(|gap| gap.warning(world)));
    warnings.extend(floors::warnings(&reach));
    warnings.extend(start::warning(world));
    warnings.extend(unreachable::goals(world));
    if !(calls("link") || calls("open") || has_actors) {
        warnings.extend(locked::warnings(world));
    }
    warnings.extend(glyphs::warnings(world));
    warnings.extend(scripts::warnings(world));
    warnings.extend(next::warnings(world));
    warnings.retain(|warning| !world.allowed.iter().any(|kind| warning.kind == Some(kind)));
    warnings.sort_by(|a, b| (a.span.start, &a.message).cmp(&(b.span.start, &b.message)));
    // Each side of a one-way portal finds the same fault, as does each copy of a room.
    warnings.dedup();
    warnings
}

impl World {
    /// What `unflat check` would warn of, such as a portal's end in the open. Each is one line that
    /// starts with the name by which a level can allow it, as in `gap: …`.
    pub fn warnings(&self) -> Vec<String> {
        let line =
            |found: Diagnostic| format!("{}: {}", found.kind.unwrap_or_default(), found.message);
        warnings(self).into_iter().map(line).collect()
    }
}
