//! Standard error, for all that is not a result.

pub(crate) use crate::assets::tell;
use crate::render::Look;
use crate::shot;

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
