//! Which changes matter to a watch.

use std::path::Path;

use crate::app::FileKind;

/// Whether `path` is the target, a folder above it, or an image or one of a look's files in it.
pub(super) fn touches(path: &Path, target: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_part = !name.starts_with('.')
        && matches!(FileKind::by_name(&name), Some(FileKind::Image | FileKind::Look));
    target.starts_with(path) || (is_part && path.parent() == Some(target))
}
