//! A case's name, which also names its pictures.

use std::fmt;

use crate::assets::harmless_line;

/// Leaves room for the longest ending in the 255 bytes that file systems allow.
const LONGEST: usize = 200;

/// Any text that stays within a folder. A `/` in it makes a folder of names.
#[derive(Clone, Debug, Default)]
pub(super) struct Name(String);

impl Name {
    /// The error says what to change.
    pub fn new(text: &str) -> Result<Self, String> {
        let name = Self(text.to_owned());
        if text.split('/').any(|part| matches!(part.trim(), "" | "." | "..")) {
            Err("it names a file within `expected`, so no part may be empty, `.` or `..`".into())
        } else if name.stem().len() > LONGEST {
            Err(format!("it names a file, so keep it within {LONGEST} bytes"))
        } else {
            Ok(name)
        }
    }

    /// The name, and the folders that it is in. Any of them picks the case.
    pub fn picks(&self) -> impl Iterator<Item = &str> {
        self.0.match_indices('/').map(|(end, _)| &self.0[..end]).chain([self.0.as_str()])
    }

    /// Its files' path with no ending. What a file's name cannot hold is written as in a URL.
    pub fn stem(&self) -> String {
        let unfit = if cfg!(windows) { "\\<>:\"|?*" } else { "\\" };
        let is_unfit = |c: char| c.is_ascii_control() || unfit.contains(c);
        let spell = |c| if is_unfit(c) { format!("%{:02X}", c as u8) } else { c.into() };
        self.0.chars().map(spell).collect()
    }
}

/// On one line, and safe to print.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&harmless_line(&self.0))
    }
}
