//! Slips in and round scripts that would show late in a game, or never.

use std::collections::{BTreeSet, HashSet};

use crate::assets::{Diagnostic, MOST_SHOWN, did_you_mean, quoted};
use crate::game::unknown_calls;
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let scripts = Vec::from_iter(world.scripts().filter(|it| seen.insert(&it.value.source.name)));
    let mut warnings = Vec::new();
    for script in &scripts {
        let within = |it: Diagnostic| it.within(script.value.source.clone(), script.span.clone());
        warnings.extend(unknown_calls(&script.value).into_iter().map(within));
        let sounds = ["play", "music"].into_iter().flat_map(|call| script.value.first_texts(call));
        warnings.extend(
            sounds
                .filter_map(|(name, span)| {
                    let missing = world.audio.clip(name).err()?.to_string();
                    Some(within(Diagnostic::warning("script", span, missing)))
                })
                .take(MOST_SHOWN),
        );
    }

    // Any script can read any actor's state, and give it a built-in behaviour.
    let read = BTreeSet::from_iter(scripts.iter().flat_map(|script| script.value.keys()));
    let actors = world.objects.iter().flat_map(|room| &room.actors).map(|it| &it.behaviour);
    let states = actors.chain([&world.behaviour]).filter(|_| !read.contains("script"));
    let keys =
        states.flat_map(|it| it.state.iter().flat_map(|all| all.keys()).map(move |key| (it, key)));
    warnings.extend(keys.filter(|it| !read.contains(&**it.1)).take(MOST_SHOWN).map(
        |(owner, key)| {
            let message = format!("no script reads {} of this `state`", quoted(key));
            let help = did_you_mean(key, read.iter().copied());
            Diagnostic::warning("script", owner.state_span.span.clone(), message).help_if_any(help)
        },
    ));

    if !scripts.iter().any(|script| script.value.calls("open")) {
        let doors = world.objects.iter().flat_map(|room| &room.doors);
        warnings.extend(doors.filter(|door| door.key.is_none() && door.plate.is_none()).map(
            |door| {
                Diagnostic::warning(
                    "script",
                    door.span.clone(),
                    "nothing in the level opens this door",
                )
                .help("give it a `key` or a `plate`, or have a script call `open` with its name")
            },
        ));
    }
    warnings
}
