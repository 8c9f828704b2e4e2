//! `unflat test`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressFinish};

use super::flags::LeewayFlags;
use super::{EarlyEnd, output};
use crate::app::terminal;
use crate::testing::PictureTests;

#[derive(Args)]
pub(super) struct Arguments {
    /// The file of cases; `unflat new test` writes one
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    /// Run only these cases, or those in these folders of names [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write each reference that is missing or does not match
    #[arg(long)]
    update: bool,
    /// Write index.html and junit.xml into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    report: Option<PathBuf>,
    #[command(flatten)]
    leeway: LeewayFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { file, names, update, report: folder, leeway } = arguments;
    let mut tests = PictureTests::load(file)?.only(&names)?.update(update);
    tests.cases.iter_mut().for_each(|case| case.leeway = leeway.over(case.leeway));

    let progress = ProgressBar::new(tests.cases.len() as u64).with_finish(ProgressFinish::AndClear);
    let report = tests.run_counting(move || progress.inc(1))?;
    report.warnings().for_each(|warning| terminal::warn(&warning));
    let printed = output::print(format!("{report}\n"));
    if let Some(folder) = folder {
        report.save(&folder)?;
        terminal::tell(&format!("the report is {}", folder.join("index.html").display()));
    }
    if report.passed() { printed } else { Err(EarlyEnd::Reported) }
}
