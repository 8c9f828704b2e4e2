//! Slips in and round scripts that would show late in a game, or never.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use crate::assets::{Clip, Diagnostic, MOST_SHOWN, did_you_mean, no_such, quoted};
use crate::game::unknown_calls;
use crate::level::Spanned;
use crate::script::Script;
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let scripts = Vec::from_iter(world.scripts().filter(|it| seen.insert(&it.value.source.name)));
    let mut warnings = Vec::new();
    for script in &scripts {
        let within = |it: Diagnostic| it.within(script.value.source.clone(), script.span.clone());
        warnings.extend(unknown_calls(&script.value).into_iter().map(within));
    }

    warnings.extend(sounds(world, &scripts));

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

/// Those that a script names and the level lacks, and those that were meant to replace a built-in one.
fn sounds(world: &World, scripts: &[&Spanned<Arc<Script>>]) -> Vec<Diagnostic> {
    let placed = world.objects.iter().flat_map(|room| &room.sounds);
    let placed = BTreeSet::from_iter(placed.filter_map(|it| it.name.as_deref()));
    let fault = |call, name| match call {
        "volume" if placed.contains(name) => None,
        "volume" => Some(no_such("placed sound", name, placed.iter().copied())),
        _ => world.audio.recording(name).err(),
    };
    let calls =
        scripts.iter().flat_map(|it| ["play", "stop", "music", "volume"].map(|call| (it, call)));
    let missing = calls.flat_map(|(script, call)| {
        script.value.first_texts(call).filter_map(move |(name, span)| {
            let warning = Diagnostic::warning("script", span, fault(call, name)?.to_string());
            Some(warning.within(script.value.source.clone(), script.span.clone()))
        })
    });
    let is_used = |name: &str| {
        Clip::built_in(name).is_some()
            || scripts.iter().any(|it| it.value.quotes(name) || it.value.works_out_first("play"))
    };
    let misspelt =
        world.audio.sounds.iter().filter(|it| !is_used(it.0)).filter_map(|(name, sound)| {
            let help = did_you_mean(name, Clip::built_in_names())?;
            let message = format!("nothing plays {}", quoted(name));
            Some(Diagnostic::warning("script", sound.span.clone(), message).help(help))
        });
    missing.chain(misspelt).take(MOST_SHOWN).collect()
}
