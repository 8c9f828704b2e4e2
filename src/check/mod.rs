//! Warnings about a world that is valid but will disappoint.

mod reach;

use crate::{World, diagnostic::Diagnostic};

/// The warnings that the level does not allow, in the order of the file.
pub(crate) fn warnings(world: &World) -> Vec<Diagnostic> {
    let mut warnings = reach::unreachable_rooms(world);
    warnings.retain(|warning| !world.level.allow.iter().any(|kind| warning.kind == Some(kind)));
    warnings.sort_by_key(|warning| warning.span.start);
    warnings
}
