//! The cases of one file, as the command and a Rust test run them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::case::Case;
use super::outcome::Outcome;
use super::report::TestReport;
use super::{file, writing};
use crate::assets::{Error, did_you_mean, one_of, quoted};
use crate::shot::Camera;

/// A file of picture tests, as `unflat test` runs it.
///
/// Each case is drawn, and compared with `expected/NAME.png` beside the file.
///
/// ```no_run
/// let report = unflat::PictureTests::load("tests/pictures.toml")?.run()?;
/// assert!(report.passed(), "{report}");
/// # Ok::<(), unflat::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is tested until `run` is called"]
pub struct PictureTests {
    file: PathBuf,
    pub(crate) cases: Vec<Case>,
    update: bool,
}

impl PictureTests {
    /// Reads the file. Its levels and looks are read later, each by its own case.
    ///
    /// # Errors
    /// If it cannot be read, is faulty or has no cases. The error lists every fault, with its line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = path.as_ref().to_owned();
        Ok(Self { cases: file::read(&file)?, file, update: false })
    }

    /// Keeps only the cases of these names, or all if there are no names. `game` also picks
    /// `game/first` and `game/second`.
    ///
    /// # Errors
    /// If a name picks no case.
    pub fn only(mut self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let known = || self.cases.iter().flat_map(|case| case.name.picks());
        let names = Vec::from_iter(names.iter().map(|name| name.as_ref().trim_end_matches('/')));
        if let Some(name) = names.iter().find(|name| !known().any(|it| it == **name)) {
            let mut listed = HashSet::new();
            let all = || format!("try {}", one_of(known().filter(|it| listed.insert(*it))));
            let (file, help) =
                (self.file.display(), did_you_mean(name, known()).unwrap_or_else(all));
            return Err(Error::new(format!("{file} has no case named {}; {help}", quoted(name))));
        }
        self.cases
            .retain(|case| names.is_empty() || case.name.picks().any(|it| names.contains(&it)));
        Ok(self)
    }

    /// Whether a reference that is missing or does not match is written, and its case then passes.
    /// None is written for a case whose walk went wrong.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Runs the cases on one device. A case that cannot be drawn fails alone. One that is drawn
    /// and fails leaves its picture and the difference in `failed`, beside the file.
    ///
    /// # Errors
    /// If there is no adapter, or the references cannot be written. A failed case is no error, so
    /// ask [`TestReport::passed`].
    pub fn run(&self) -> Result<TestReport, Error> {
        self.run_counting(|| ())
    }

    pub(crate) fn run_counting(&self, count_one: impl Fn()) -> Result<TestReport, Error> {
        // A change of look makes new pipelines. A case with none has its level's.
        let mut order = Vec::from_iter(self.cases.iter().enumerate());
        order.sort_by_key(|(_, case)| (&case.shot.look, &case.shot.level));
        let (mut camera, mut done) = (Camera::open()?, Vec::new());
        for (place, case) in order {
            done.push((place, Outcome::of(case, &mut camera, self.update)));
            count_one();
        }
        done.sort_by_key(|(place, _)| *place);
        let mut outcomes = Vec::from_iter(done.into_iter().map(|(_, outcome)| outcome));

        writing::write_references(&outcomes)?;
        for outcome in &mut outcomes {
            match writing::leave_evidence(outcome) {
                Ok(paths) => outcome.evidence = paths,
                // The verdict and the report are still worth having.
                Err(error) => outcome.warnings.push(error.to_string()),
            }
        }
        Ok(TestReport::new(self.file.display().to_string(), outcomes))
    }
}
