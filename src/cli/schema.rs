//! `unflat schema`

use super::{Stop, output};
use crate::level;

pub(super) fn run() -> Result<(), Stop> {
    output::print(level::schema())
}
