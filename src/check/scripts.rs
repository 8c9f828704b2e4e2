//! Calls in a script of functions that are not there, which would fail only when they are reached.

use std::collections::HashSet;

use crate::assets::Diagnostic;
use crate::game::unknown_calls;
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let scripts = world.scripts().filter(|script| seen.insert(&script.value.source.name));
    let warnings = scripts.flat_map(|script| {
        let within = |it: Diagnostic| it.within(script.value.source.clone(), script.span.clone());
        unknown_calls(&script.value).into_iter().map(within)
    });
    warnings.collect()
}
