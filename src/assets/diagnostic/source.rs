//! A text file's name and text.

use encoding_rs::{Encoding, UTF_8};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    /// What messages call the file.
    pub name: String,
    /// Without the byte order mark, and with the line ends as they were.
    pub text: String,
    /// The encoding that the byte order mark named, if there was one.
    pub(super) mark: Option<&'static Encoding>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        let mark = text.starts_with('\u{feff}').then(|| text.remove(0)).map(|_| UTF_8);
        Self { name: name.into(), text, mark }
    }

    /// The line and the column of a byte offset, both from 1. Columns count characters, and a
    /// line ends at LF, CRLF or a lone CR.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let bytes = self.text.as_bytes();
        let breaks = before.match_indices(['\n', '\r']).map(|(at, _)| at);
        let (line, start) = breaks
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
            .fold((1, 0), |(line, _), at| (line + 1, at + 1));
        (line, before[start..].chars().count() + 1)
    }
}
