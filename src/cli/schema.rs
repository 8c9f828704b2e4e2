//! `unflat schema`

use super::{EarlyEnd, output};
use crate::level;

pub(super) fn run() -> Result<(), EarlyEnd> {
    output::print(level::schema())
}
