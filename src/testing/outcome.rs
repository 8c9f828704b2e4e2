//! Running one case, and what came of it. Nothing is written here.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::case::Case;
use crate::assets::{Error, Image, inputs};
use crate::shot::Camera;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    /// It could not be drawn.
    Broken,
    Failed,
    /// The picture is to become the reference.
    Updated,
    Passed,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Broken, Self::Failed, Self::Updated, Self::Passed];

    pub fn word(self) -> &'static str {
        ["broken", "failed", "updated", "passed"][self as usize]
    }

    pub fn count(self, outcomes: &[Outcome]) -> usize {
        outcomes.iter().filter(|outcome| outcome.verdict == self).count()
    }

    pub fn is_good(self) -> bool {
        matches!(self, Self::Updated | Self::Passed)
    }
}

/// A picture that is kept until all cases have run, and is therefore packed.
pub(super) struct Png {
    pub bytes: Vec<u8>,
    pub size: glam::UVec2,
}

impl Png {
    pub fn of(image: &Image) -> Result<Self, Error> {
        Ok(Self { bytes: image.encode_png()?, size: image.size() })
    }
}

#[derive(Default)]
pub(super) struct Pictures {
    pub expected: Option<Png>,
    pub actual: Option<Png>,
    pub difference: Option<Png>,
}

pub(super) struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    /// Why, for the user. It may have several lines.
    pub message: String,
    pub warnings: Vec<String>,
    /// None are kept of a case that passed.
    pub pictures: Pictures,
    /// The files that a failure has left.
    pub evidence: Vec<PathBuf>,
    pub time: Duration,
}

impl Outcome {
    pub fn of(case: &Case, camera: &mut Camera, update: bool) -> Self {
        let start = Instant::now();
        let (message, warnings, pictures, evidence, time) = Default::default();
        let (case, verdict) = (case.clone(), Verdict::Broken);
        let mut outcome = Self { case, verdict, message, warnings, pictures, evidence, time };
        if let Err(error) = outcome.judge(camera, update) {
            (outcome.verdict, outcome.message) = (Verdict::Broken, error.report());
        }
        Self { time: start.elapsed(), ..outcome }
    }

    /// The message, and where to look.
    pub fn details(&self) -> String {
        let see = self.evidence.iter().map(|path| format!("\nsee {}", path.display()));
        format!("{}{}", self.message, String::from_iter(see))
    }

    fn judge(&mut self, camera: &mut Camera, update: bool) -> Result<(), Error> {
        let Case { shot, goal, leeway, .. } = &self.case;
        let taken = camera.take(shot)?;
        self.warnings = taken.warnings;
        let path = self.case.reference();
        let expected = inputs::unnoted(&path, || Image::load(&path));
        let comparison = expected.as_ref().map(|it| leeway.compare(&taken.picture, it));
        let matches = comparison.as_ref().is_ok_and(|it| leeway.allows(it));

        self.message = match &comparison {
            Ok(comparison) if comparison.same_size() => comparison.to_string(),
            Ok(comparison) => format!("{comparison}; the second is the reference's"),
            Err(error) if path.exists() => error.to_string(),
            Err(_) if update => format!("there was no reference {}", path.display()),
            Err(_) => format!("the reference {} is missing; `--update` writes it", path.display()),
        };
        self.verdict = if *goal == Some(!taken.goal_reached) {
            let fault = if taken.goal_reached {
                "reached a goal, and should not"
            } else {
                "did not reach the goal"
            };
            self.message = match &comparison {
                Ok(comparison) => format!("the walk {fault}\n{comparison}"),
                Err(_) => format!("the walk {fault}"),
            };
            Verdict::Failed
        } else if matches {
            Verdict::Passed
        } else if update {
            Verdict::Updated
        } else {
            Verdict::Failed
        };
        if self.verdict != Verdict::Passed {
            self.pictures = Pictures {
                expected: expected.as_ref().ok().map(Png::of).transpose()?,
                actual: Some(Png::of(&taken.picture)?),
                difference: comparison.ok().map(|it| Png::of(it.difference_image())).transpose()?,
            };
        }
        Ok(())
    }
}

/// "2 failed, 5 passed"
pub(super) fn summary(outcomes: &[Outcome]) -> String {
    let counts = Verdict::ALL.map(|verdict| (verdict.count(outcomes), verdict.word()));
    let found = counts.iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(found.map(|(count, word)| format!("{count} {word}"))).join(", ")
}
