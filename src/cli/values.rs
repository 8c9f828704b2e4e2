//! Reads the values of flags. What fails here is a wrong command line.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

pub(super) use crate::shot::values::*;

/// Refuses a name that promises another format, or that is likely one of the user's own inputs.
pub(super) fn png_path() -> impl TypedValueParser<Value = PathBuf> {
    const OTHERS: [&str; 10] =
        ["bmp", "gif", "jpeg", "jpg", "pdf", "svg", "toml", "txt", "webp", "wgsl"];
    PathBufValueParser::new().try_map(|path| match has_extension(&path, &OTHERS) {
        true => Err("the picture is a PNG, so end its name with .png"),
        false => Ok(path),
    })
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}
