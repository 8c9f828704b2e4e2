//! `unflat check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Stop, output};
use crate::{
    Error,
    app::{Target, terminal},
    check,
    diagnostic::{Diagnostic, harmless},
    files::Location,
    load::Loaded,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// Level files, built-in names, folders of levels and folders of shaders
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

pub(super) fn run(Arguments { targets, strict }: Arguments) -> Result<(), Stop> {
    let mut worst = Verdict::Clean;
    let mut printed = Ok(());
    for subject in targets.iter().flat_map(|target| subjects(target)) {
        let judged = subject.and_then(|subject| Ok((check_level(&subject)?, subject)));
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
            Err(error) => {
                terminal::tell(&error.report());
                worst = Verdict::Faulty;
            }
        }
    }
    let failing = if strict { Verdict::Warned } else { Verdict::Faulty };
    if worst >= failing { Err(Stop::Reported) } else { printed }
}

/// Each level that a target stands for.
fn subjects(target: &Path) -> Vec<Result<Location, Error>> {
    match Target::find(target) {
        Ok(found) => found.levels().into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn check_level(file: &Location) -> Result<Verdict, Error> {
    let Loaded { source, world, mut diagnostics, .. } = Loaded::open(file)?;
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    // What is left of a faulty level would raise false alarms.
    if is_sound {
        diagnostics.extend(check::warnings(&world));
    }
    if diagnostics.is_empty() {
        return Ok(Verdict::Clean);
    }
    terminal::tell(&format!("{}\n", source.report(&diagnostics)));
    Ok(if is_sound { Verdict::Warned } else { Verdict::Faulty })
}
