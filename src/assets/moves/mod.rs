//! Files of moves, points or queries: one a line, with blank lines and `#` comments skipped.

mod input;
mod lines;
#[cfg(test)]
mod tests;

pub(crate) use input::{Input, read_input, read_moves};
pub(crate) use lines::open;
#[cfg(feature = "app")]
pub(crate) use {
    input::{LONGEST_WAIT, ticks_of, write_moves},
    lines::{point, read_lines, read_points},
};
