//! The results of a run: as text, as a page and as JUnit XML.

mod html;
mod junit;

use std::fmt;
use std::path::Path;

use super::outcome::{Outcome, Verdict, summary};
use super::writing;
use crate::assets::{Error, harmless};

/// What came of each case of some [`PictureTests`](crate::PictureTests).
///
/// Its `Display` form is what `unflat test` prints: each case, why it failed if it did, and the counts.
#[must_use = "a failed case is no error, so ask `passed`"]
pub struct TestReport {
    /// The test file's name.
    title: String,
    /// In the order of the file.
    outcomes: Vec<Outcome>,
}

impl TestReport {
    pub(super) fn new(title: String, outcomes: Vec<Outcome>) -> Self {
        Self { title, outcomes }
    }

    /// Whether every case matched its reference, or wrote it.
    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.verdict.is_good())
    }

    /// Writes `index.html`, which holds its pictures, and `junit.xml`. The folder is made if it is
    /// not there.
    ///
    /// # Errors
    /// If either cannot be written. Neither is then.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let page = html::page(&self.title, &self.outcomes);
        let junit = junit::document(&self.title, &self.outcomes);
        let file = |name, text| (folder.as_ref().join(name), str::as_bytes(text));
        writing::write(&[file("index.html", &page), file("junit.xml", &junit)])
    }

    /// Each starts with its case's name.
    #[cfg(feature = "app")]
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.outcomes.iter().flat_map(|Outcome { case, warnings, .. }| {
            warnings.iter().map(|warning| format!("{}: {warning}", case.name))
        })
    }
}

impl fmt::Display for TestReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for outcome in &self.outcomes {
            let word = outcome.verdict.word();
            let word = if outcome.verdict.is_good() { word.into() } else { word.to_uppercase() };
            writeln!(f, "{word:<8}{}", outcome.case.name)?;
            if outcome.verdict != Verdict::Passed {
                for line in harmless(&outcome.details()).lines() {
                    writeln!(f, "{}", format!("        {line}").trim_end())?;
                }
            }
        }
        f.write_str(&summary(&self.outcomes))
    }
}

impl fmt::Debug for TestReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
