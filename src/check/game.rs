//! Slips in a game as a whole, which no one of its files shows.

use std::collections::HashSet;
use std::path::Component;

use crate::assets::{Diagnostic, Location, Source, quoted};
use crate::level::GameFile;
use crate::world::{Loaded, World};

/// The warnings that the game file does not allow. `levels` are all of the game's, secret or not.
pub(crate) fn game_warnings(
    game: &GameFile,
    source: &Source,
    levels: &[Location],
) -> Vec<Diagnostic> {
    let mut unnamed = Vec::from_iter(&game.buttons);
    let listed = HashSet::<_>::from_iter(game.levels());
    let mut warnings = Vec::from_iter(outside(game, &game.file, game.files.clone(), source));
    for level in levels {
        let is_sound = |it: &Loaded| !it.diagnostics.iter().any(Diagnostic::is_error);
        let Some(Loaded { world, mut files, .. }) = Loaded::open(level).ok().filter(is_sound)
        else {
            // It has errors of its own, and its scripts may name any button.
            unnamed.clear();
            continue;
        };
        unnamed.retain(|button| !world.scripts().any(|it| it.value.quotes(&button.name.value)));
        if listed.contains(level) && !can_end(&world) {
            let message = format!("nothing ends the level {}", quoted(&level.name()));
            let help = "give it a goal, or a script that calls `win`, `go_to` or `leave`";
            warnings
                .push(Diagnostic::warning("no-end", place_of(level, source), message).help(help));
        }
        let goals = world.objects.iter().flat_map(|room| &room.goals);
        let paths =
            goals.flat_map(|it| &it.next).chain(world.style.look.iter().map(|it| &it.value));
        files.extend(paths.map(|path| level.parent().join(path)).filter(Location::exists));
        warnings.extend(outside(game, level, files, source));
    }
    warnings.extend(unnamed.into_iter().map(|button| {
        let message =
            format!("no script of this game names the button {}", quoted(&button.name.value));
        Diagnostic::warning("button", button.name.span.clone(), message)
            .help("a script must have its name in quotes, spelt as it is here")
    }));
    warnings.retain(|warning| !game.game.allow.iter().any(|kind| warning.kind == Some(kind)));
    warnings.sort_by_key(|warning| warning.span.start);
    warnings
}

fn can_end(world: &World) -> bool {
    let calls = |function| world.scripts().any(|script| script.value.calls(function));
    world.objects.iter().any(|room| !room.goals.is_empty())
        || ["win", "go_to", "leave"].into_iter().any(calls)
}

/// Of the first of the files that `owner` names whose path leaves the game's folder.
fn outside(
    game: &GameFile,
    owner: &Location,
    files: Vec<Location>,
    source: &Source,
) -> Option<Diagnostic> {
    let Location::Disk(folder) = &game.folder else { return None };
    let deeper = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::Prefix(_) | Component::RootDir => None,
    };
    let path = files.iter().filter_map(Location::disk_path).find(|path| {
        let depth =
            path.strip_prefix(folder).ok().and_then(|it| it.components().try_fold(0, deeper));
        depth.is_none()
    })?;
    let (name, path) = (quoted(&owner.name()), path.display());
    let message = format!("{name} uses {path}, which is outside the game's folder");
    let help = "copy it into the folder, or the game will lack it when it is shipped";
    Some(Diagnostic::warning("outside", place_of(owner, source), message).help(help))
}

/// Where the game file first names a file, or else its start.
fn place_of(file: &Location, source: &Source) -> std::ops::Range<usize> {
    let name = file.name();
    let is_whole = |&(at, _): &(usize, _)| source.text[..at].ends_with(['"', '\'', '/', '\\']);
    source.text.match_indices(&name).find(is_whole).map_or(0..0, |(at, _)| at..at + name.len())
}
