//! Reads the values of flags. What fails here is a wrong command line.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::app::lesson::Heading;
use crate::assets::Error;
pub(super) use crate::shot::values::*;

/// Names that promise another format, or that are likely one of the user's own inputs.
const NOT_PNG: [&str; 10] =
    ["bmp", "gif", "jpeg", "jpg", "pdf", "svg", "toml", "txt", "webp", "wgsl"];

pub(super) fn png_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match has_extension(&path, &NOT_PNG) {
        true => Err("the picture is a PNG, so end its name with .png"),
        false => Ok(path),
    })
}

/// Of a PNG or an SVG.
pub(super) fn figure_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        match has_extension(&path, &NOT_PNG) && !has_extension(&path, &["svg"]) {
            true => Err("the map is a PNG or an SVG, so end its name with .png or .svg"),
            false => Ok(path),
        }
    })
}

pub(super) fn heading(text: &str) -> Result<Heading, String> {
    text.parse().map_err(|error: Error| error.to_string())
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}
