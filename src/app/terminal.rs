//! Standard error, for all that is not a result.

use std::io::{self, Write};

use crate::assets::harmless;
use crate::render::Look;
use crate::shot;

/// Unlike `eprintln!`, this does not panic when the stream is closed.
pub(crate) fn tell(text: &str) {
    if cfg!(test) {
        // Only this is captured by the test harness.
        return eprintln!("{}", harmless(text));
    }
    writeln!(io::stderr(), "{}", harmless(text)).ok();
}

pub(crate) fn warn(text: &str) {
    tell(&format!("warning: {text}"));
}

/// For a picture whose work budget ran out at this distance.
pub(crate) fn warn_of_horizon(distance: f64) {
    warn(&shot::over_budget(distance));
}

pub(crate) fn warn_of_look(look: &Look) {
    look.program.warnings.iter().for_each(|report| tell(report));
}
