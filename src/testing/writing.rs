//! What a run leaves on the disk. It is written after the last case, when all inputs are known.

use std::fs;
use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Verdict};
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, inputs};

pub(super) type File<'a> = (PathBuf, &'a [u8]);

/// All of the files or none, with the folders above them.
pub(super) fn write(files: &[File]) -> Result<(), Error> {
    files.iter().try_for_each(|(path, _)| inputs::protect(path))?;
    let folders = files.iter().filter_map(|(path, _)| path.parent());
    writer::write_all(folders, Mode::Update, files.iter().cloned().map(Ok))
}

pub(super) fn write_references(outcomes: &[Outcome]) -> Result<(), Error> {
    let updated = outcomes.iter().filter(|it| it.verdict == Verdict::Updated);
    let files = updated
        .filter_map(|it| Some((it.case.reference(), &it.pictures.actual.as_ref()?.bytes[..])));
    write(&Vec::from_iter(files))
}

/// Replaces what an earlier run left of this case with what this one has to show, and gives the
/// paths of that.
pub(super) fn leave_evidence(outcome: &Outcome) -> Result<Vec<PathBuf>, Error> {
    let pictures = [&outcome.pictures.actual, &outcome.pictures.difference];
    let mut files = Vec::new();
    for (path, picture) in outcome.case.evidence().into_iter().zip(pictures) {
        match picture.as_ref().filter(|_| outcome.verdict == Verdict::Failed) {
            Some(picture) => files.push((path, &picture.bytes[..])),
            None => remove(&path, &outcome.case.shot.folder),
        }
    }
    write(&files)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// With the folders below `top` that it leaves empty.
fn remove(path: &Path, top: &Path) {
    if !inputs::contain(path) && fs::remove_file(path).is_ok() {
        let folders = path.ancestors().skip(1).take_while(|folder| *folder != top);
        folders.for_each(|folder| _ = fs::remove_dir(folder));
    }
}
