//! `unflat check`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{EarlyEnd, output, values::has_extension};
use crate::app::terminal;
use crate::assets::{Diagnostic, Error, Location, harmless};
use crate::check;
use crate::game::unknown_calls;
use crate::level::{GameFile, Target, is_test_file};
use crate::render::Look;
use crate::script::{Script, Unfit};
use crate::world::{Loaded, World};

#[derive(Args)]
pub(super) struct Arguments {
    /// Level files, built-in names, scripts, and folders of levels, scripts or shaders
    #[arg(required = true, value_name = "LEVEL_OR_FOLDER")]
    targets: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Clean,
    Warned,
    Faulty,
}

pub(super) fn run(Arguments { targets, strict }: Arguments) -> Result<(), EarlyEnd> {
    let mut worst = Verdict::Clean;
    let mut printed = Ok(());
    for subject in targets.iter().flat_map(|target| subjects(target)) {
        let judged = subject.map(|subject| (judge(&subject), subject));
        match judged {
            Ok((verdict, subject)) => {
                worst = worst.max(verdict);
                let words = match verdict {
                    Verdict::Clean => "ok",
                    Verdict::Warned => "has warnings",
                    Verdict::Faulty => "has errors",
                };
                // The exit status must judge every file, whether or not these lines are read.
                printed = printed.and(output::print(harmless(&format!("{subject}: {words}\n"))));
            }
            Err(error) => worst = faulty(&error),
        }
    }
    let failing = if strict { Verdict::Warned } else { Verdict::Faulty };
    if worst >= failing { Err(EarlyEnd::Reported) } else { printed }
}

/// The level files, scripts and look folders that a target stands for.
fn subjects(target: &Path) -> Vec<Result<Location, Error>> {
    let on_disk = Location::disk(target);
    if is_script(&on_disk) {
        return vec![Ok(on_disk)];
    }
    let scripts = on_disk.list().into_iter().filter(is_script);
    let look = match on_disk.is_file() {
        true if has_extension(target, &["wgsl"]) || on_disk.name() == "look.toml" => {
            return vec![Ok(on_disk.parent())];
        }
        true => None,
        false => Look::find(&target.to_string_lossy(), Some(on_disk)).ok(),
    };
    let has_shaders = |folder: &Location| {
        Look::is_in(folder) || folder.list().iter().any(|file| file.name().ends_with(".wgsl"))
    };
    let others = Vec::from_iter(scripts.chain(look.filter(has_shaders)));
    let own = match Target::find(target) {
        Err(error) if others.is_empty() => return vec![Err(error)],
        Err(_) => Vec::new(),
        Ok(Target::Game(file)) => files_of_game(file),
        Ok(found) => found.levels().unwrap_or_default(),
    };
    distinct(own.into_iter().chain(others)).into_iter().map(Ok).collect()
}

/// The game file, the levels that it names, and the other levels and the scripts in its folder or
/// below.
fn files_of_game(file: Location) -> Vec<Location> {
    let game = GameFile::open(&file);
    let named = game.iter().flat_map(GameFile::named_levels);
    let mut folders = vec![file.parent()];
    let (mut secret, mut scripts) = (Vec::new(), Vec::new());
    while let Some(folder) = folders.pop() {
        secret.extend(folder.levels().into_iter().filter(|it| !is_test_file(it)));
        scripts.extend(folder.list().into_iter().filter(is_script));
        // A link could lead round in a circle, and a game within this one is its own.
        let is_part = |it: &Location| {
            let is_link = it.disk_path().is_some_and(Path::is_symlink);
            it.is_dir() && !is_link && GameFile::place_in(it).is_none()
        };
        folders.extend(folder.list().into_iter().filter(is_part).rev());
    }
    distinct([file].into_iter().chain(named).chain(secret).chain(scripts))
}

fn distinct(places: impl Iterator<Item = Location>) -> Vec<Location> {
    let mut seen = HashSet::new();
    places.filter(|it| seen.insert(it.clone())).collect()
}

fn is_script(place: &Location) -> bool {
    has_extension(place.name().as_ref(), &["rhai"]) && !place.is_dir()
}

fn judge(subject: &Location) -> Verdict {
    let verdict = match subject.is_dir() {
        true => Look::open(subject).map(|look| judge_look(&look)),
        false if is_script(subject) => {
            Script::read(subject).map(judge_script).map_err(Unfit::into_error)
        }
        false => match Target::at(subject.clone()) {
            Target::Game(file) => GameFile::open(&file).and_then(judge_game),
            _ => Loaded::open(subject).map(judge_level),
        },
    };
    verdict.unwrap_or_else(|error| faulty(&error))
}

fn judge_game(game: GameFile) -> Result<Verdict, Error> {
    let source = game.file.source()?;
    let mut levels = files_of_game(game.file.clone());
    levels.retain(|it| *it != game.file && !is_script(it));
    let warnings = check::game_warnings(&game, &source, &levels);
    if warnings.is_empty() {
        return Ok(Verdict::Clean);
    }
    terminal::tell(&format!("{}\n", source.report(&warnings)));
    Ok(Verdict::Warned)
}

fn judge_script(script: Script) -> Verdict {
    let warnings = unknown_calls(&script);
    if warnings.is_empty() {
        return Verdict::Clean;
    }
    terminal::tell(&format!("{}\n", script.source.report(&warnings)));
    Verdict::Warned
}

fn judge_level(Loaded { source, world, mut diagnostics, .. }: Loaded) -> Verdict {
    // What is left of a faulty level would raise false alarms.
    if !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.extend(check::warnings(&world));
    }
    let look = judge_own_look(&world, &mut diagnostics);
    if !diagnostics.is_empty() {
        terminal::tell(&format!("{}\n", source.report(&diagnostics)));
    }
    match look {
        Err(error) => faulty(&error),
        Ok(_) if diagnostics.iter().any(Diagnostic::is_error) => Verdict::Faulty,
        Ok(verdict) if diagnostics.is_empty() => verdict,
        Ok(verdict) => verdict.max(Verdict::Warned),
    }
}

/// Adds what is wrong with the level's `look` and `params` keys. The rest is about the look itself.
fn judge_own_look(world: &World, faults: &mut Vec<Diagnostic>) -> Result<Verdict, Error> {
    match (Look::folder_of(world), &world.style.look) {
        (Err(error), Some(name)) => {
            faults.push(Diagnostic::error(name.span.clone(), error.to_string()));
            Ok(Verdict::Clean)
        }
        (folder, _) => {
            let mut look = Look::open(&folder?)?;
            faults.extend(look.apply_level_params(world));
            Ok(judge_look(&look))
        }
    }
}

fn judge_look(look: &Look) -> Verdict {
    terminal::warn_of_look(look);
    match &look.program.vulkan_fault {
        Some(fault) => faulty(fault),
        None if look.program.warnings.is_empty() => Verdict::Clean,
        None => Verdict::Warned,
    }
}

fn faulty(error: &Error) -> Verdict {
    terminal::tell(&format!("{}\n", error.report()));
    Verdict::Faulty
}
