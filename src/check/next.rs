//! Levels that a script leads to, and that it cannot reach.

use crate::assets::{Diagnostic, MOST_SHOWN};
use crate::level::onward_fault;
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Diagnostic> {
    let (mut warnings, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for script in world.scripts().filter(|it| seen.insert(&it.value.source.name)) {
        let paths = ["go_to", "leave"].into_iter().flat_map(|call| script.value.first_texts(call));
        let missing = paths.filter_map(|(path, span)| {
            let folder = world.folder.as_ref()?;
            let warning = Diagnostic::warning("script", span, onward_fault(Some(folder), path)?);
            let missing = Some(folder.join(path)).filter(|it| !it.is_file());
            Some(warning.help_if_any(missing.and_then(|file| file.suggestion_for(path))))
        });
        let within = |it: Diagnostic| it.within(script.value.source.clone(), script.span.clone());
        warnings.extend(missing.take(MOST_SHOWN).map(within));
    }
    warnings
}
