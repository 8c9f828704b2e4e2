//! One of Tiled's files, whose first character says whether it is XML or JSON.

use std::path::Path;

use super::element::Element;
use super::{json, xml};
use crate::assets::{Diagnostic, Error, Location, Source, limits, other_format};

/// Gives `read` the root, which must be a `tag`, and the folder that paths in the file start from.
pub(super) fn open<T>(
    path: &Path,
    tag: &str,
    read: impl FnOnce(Element, &Path) -> Result<T, Diagnostic>,
) -> Result<T, Error> {
    let (name, bytes) =
        (path.display().to_string(), Location::disk(path).read(limits::FILE_BYTES)?);
    // A file that says UTF-16 in plain bytes is not in it.
    let is_legacy =
        |it: &&'static encoding_rs::Encoding| it.is_ascii_compatible() && *it != encoding_rs::UTF_8;
    let source = match xml::declared_encoding(&bytes).filter(is_legacy) {
        Some(encoding) => Source::new(name, encoding.decode(&bytes).0),
        None => Source::decode(name, &bytes)?,
    };
    drop(bytes);
    let locate = |fault| Error::from_diagnostics(&source, &[fault]);
    let root = match source.text.trim_start().chars().next() {
        Some('<') => Some(xml::parse(&source.text)),
        Some('{' | '[') if !source.name.ends_with(".toml") => Some(json::parse(&source.text, tag)),
        _ => None,
    };
    let is_right = |root: &Element| {
        let has = |name| root.get(name).is_some();
        &*root.tag == tag
            && (tag != "map" || has("orientation") || has("tileheight") && has("width"))
    };
    match root.transpose().map_err(locate)?.filter(is_right) {
        Some(root) => read(root, path.parent().unwrap_or(path)).map_err(locate),
        None => Err(Error::new(match other_format(&source).filter(|_| tag == "map") {
            Some(what) => format!("{} is {what}", source.name),
            None => format!("{} is not a {tag} of Tiled's, in XML or JSON", source.name),
        })),
    }
}

/// What an error says and where, on one line.
pub(super) fn briefly(error: &Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().take(2).map(str::trim);
    Vec::from_iter(lines).join(" ").replace(" --> ", ", at ")
}
