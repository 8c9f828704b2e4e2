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

    /// Where a slice of the text lies in it.
    #[cfg(feature = "gpu")]
    pub fn span_of(&self, part: &str) -> std::ops::Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The line and the column of a byte offset, both from 1. Columns count characters, and a
    /// line ends at LF, CRLF or a lone CR.
    #[cfg(feature = "app")]
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        self.lines_and_columns(&[offset])[0]
    }

    /// The same for many offsets, in one pass over the text.
    pub(super) fn lines_and_columns(&self, offsets: &[usize]) -> Vec<(usize, usize)> {
        let mut order = Vec::from_iter(0..offsets.len());
        order.sort_unstable_by_key(|&index| offsets[index]);
        let (bytes, mut places) = (self.text.as_bytes(), vec![(1, 1); offsets.len()]);
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let (mut done, mut line, mut column) = (0, 1, 1);
        for index in order {
            let offset = self.text.floor_char_boundary(offsets[index]);
            for at in (done..offset).filter(ends_line) {
                (done, line, column) = (at + 1, line + 1, 1);
            }
            column += self.text[done..offset].chars().count();
            (done, places[index]) = (offset, (line, column));
        }
        places
    }
}
