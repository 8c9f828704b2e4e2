//! One case: what it asks for, and where its pictures lie.

use std::path::PathBuf;

use super::leeway::Leeway;
use super::name::Name;
use crate::shot::Shot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Case {
    pub(super) name: Name,
    pub(super) shot: Shot,
    /// Whether the walk must have reached a goal, or must not have. `None` if either will do.
    pub(super) goal: Option<bool>,
    pub leeway: Leeway,
}

impl Case {
    pub(super) fn reference(&self) -> PathBuf {
        self.file("expected", "png")
    }

    /// Where a failure leaves the actual picture, and the difference.
    pub(super) fn evidence(&self) -> [PathBuf; 2] {
        ["actual.png", "difference.png"].map(|ending| self.file("failed", ending))
    }

    fn file(&self, folder: &str, ending: &str) -> PathBuf {
        self.shot.folder.join(folder).join(format!("{}.{ending}", self.name.stem()))
    }
}
