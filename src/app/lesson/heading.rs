//! A direction, typed as an angle or as a slope.

use std::str::FromStr;

use glam::DVec2;

use crate::assets::{Error, quoted};

/// A direction in the view.
///
/// An angle is in degrees, anticlockwise from the right: `30`, `30°`, `-22.5deg` or `180/7°`. A
/// slope is a rise and a run, each with its own sign: `2/3`, `2:3` or `slope 1.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heading(DVec2);

impl Heading {
    /// To the right, for a vector of no length.
    pub fn along(vector: DVec2) -> Self {
        Self(vector.normalize_or(DVec2::X))
    }

    /// Of unit length.
    pub fn direction(self) -> DVec2 {
        self.0
    }

    /// From 0 up to 360.
    pub fn degrees(self) -> f64 {
        self.0.to_angle().to_degrees().rem_euclid(360.0)
    }

    fn of_degrees(degrees: f64) -> Option<Self> {
        let degrees = degrees.rem_euclid(360.0);
        let direction = DVec2::from_angle(degrees.to_radians());
        // Along an axis or a diagonal it must be exact, as the same slope would be.
        let exact = if degrees % 45.0 == 0.0 { direction.round() } else { direction };
        exact.try_normalize().map(Self)
    }

    fn of_slope([rise, run]: [f64; 2]) -> Option<Self> {
        (DVec2::new(run, rise) / run.abs().max(rise.abs())).try_normalize().map(Self)
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let text = typed.trim().to_lowercase().replace('−', "-");
        let units = ["°", "º", "deg", "degree", "degrees"];
        let heading = if let Some(slope) = text.strip_prefix("slope") {
            ratio(slope, &['/', ':']).and_then(Self::of_slope)
        } else if let Some(angle) = units.iter().find_map(|unit| text.strip_suffix(unit)) {
            ratio(angle, &['/']).and_then(|[over, under]| Self::of_degrees(over / under))
        } else if text.contains(['/', ':']) {
            ratio(&text, &['/', ':']).and_then(Self::of_slope)
        } else {
            number(&text).and_then(Self::of_degrees)
        };
        heading.ok_or_else(|| {
            Error::new(format!(
                "{} is neither an angle, such as 30 or 22.5°, nor a slope, such as 2/3 or slope 1.5",
                quoted(typed)
            ))
        })
    }
}

/// Two numbers with one of the signs between them, or one number over 1.
fn ratio(text: &str, signs: &[char]) -> Option<[f64; 2]> {
    let (over, under) = text.split_once(signs).unwrap_or((text, "1"));
    Some([number(over)?, number(under)?])
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
