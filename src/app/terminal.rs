//! Standard error, for all that is not a result.

use std::io::{self, Write};

use crate::assets::harmless;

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
    warn(&format!(
        "the picture is over the work budget, so it ends {distance:.3} view units from the centre"
    ));
}

pub(crate) fn warn_of_look(look: &crate::render::Look) {
    look.program.warnings.iter().for_each(|report| tell(report));
}
