//! Frames that wait on the disk, so that memory does not grow with a film's length.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

/// A file with no name, which the system removes however the program ends.
pub(super) struct Spool {
    file: File,
    lengths: Vec<usize>,
}

impl Spool {
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)?, lengths: Vec::new() })
    }

    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.lengths.push(bytes.len());
        self.file.write_all(bytes)
    }

    /// What was pushed, in order.
    pub fn drain(mut self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        self.file.rewind()?;
        Ok(self.lengths.into_iter().map(move |length| {
            let mut bytes = vec![0; length];
            self.file.read_exact(&mut bytes).map(|()| bytes)
        }))
    }
}
