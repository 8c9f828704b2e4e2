//! Moves from a pipe as they arrive, so that a program can wait for each answer before it goes on.

use std::io::{BufRead, Read};

use crate::assets::moves::Input;
use crate::assets::{Error, Source, limits, moves, read_stream};

const NAME: &str = "<stdin>";

pub(super) struct Feed<R> {
    input: R,
    lines_read: usize,
}

impl<R: BufRead> Feed<R> {
    pub fn new(input: R) -> Self {
        Self { input, lines_read: 0 }
    }

    /// The moves of all whole lines that have arrived, after waiting for one. `None` at the end.
    pub fn next_moves(&mut self) -> Result<Option<Vec<Input>>, Error> {
        let bytes = self.whole_lines()?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let read = |bytes: &[u8]| {
            let source = Source::decode(NAME, bytes)?;
            Ok((moves::read_moves(&source)?, source.line_and_column(source.text.len()).0 - 1))
        };
        // Reading again behind as many blank lines as came before gives errors their line numbers.
        let again = |_: Error| read(&[vec![b'\n'; self.lines_read].as_slice(), &bytes].concat());
        let (moves, lines) = read(&bytes).or_else(again)?;
        self.lines_read += lines;
        Ok(Some(moves))
    }

    fn whole_lines(&mut self) -> Result<Vec<u8>, Error> {
        let failed = |error| Error::new(format!("cannot read {NAME}: {error}"));
        let arrived = self.input.fill_buf().map_err(failed)?;
        if self.lines_read == 0 && matches!(arrived, [0xfe | 0xff, ..]) {
            // UTF-16 cannot be cut at a byte.
            return read_stream(&NAME, &mut self.input, limits::FILE_BYTES);
        }
        let mut bytes = arrived.to_vec();
        self.input.consume(bytes.len());
        if bytes.last().is_some_and(|&last| last != b'\n') {
            let mut rest = self.input.by_ref().take(limits::FILE_BYTES);
            rest.read_until(b'\n', &mut bytes).map_err(failed)?;
            if rest.limit() == 0 {
                return Err(Error::new(format!("a line of {NAME} is over the limit of 64 MiB")));
            }
        }
        Ok(bytes)
    }
}
