//! Colours as the sRGB bytes that a level gives.

use std::fmt;

use csscolorparser::NAMED_COLORS;

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

impl Color {
    /// `#000000`.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// `#ffffff`.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// The colour with these sRGB bytes.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    /// Red, green and blue from 0 to 1, still in sRGB.
    #[cfg(feature = "gpu")]
    pub(crate) fn to_unit(self) -> glam::Vec3 {
        self.0.map(|byte| f32::from(byte) / 255.0).into()
    }

    /// From red, green and blue between 0 and 1, in sRGB. What lies beyond that is cut off.
    #[cfg(feature = "app")]
    pub(crate) fn from_unit(color: glam::DVec3) -> Self {
        Self((color * 255.0).round().to_array().map(|part| part as u8))
    }

    /// As a look's parameter: three numbers from 0 to 1.
    pub(crate) fn to_param(self) -> Vec<f64> {
        self.0.map(|byte| f64::from(byte) / 255.0).into()
    }

    /// Red, green, blue, and 255 for alpha.
    pub const fn to_rgba(self) -> [u8; 4] {
        [self.0[0], self.0[1], self.0[2], 255]
    }

    /// Reads `#rgb`, `#rrggbb` or a CSS name, in either case.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(hex) = text.strip_prefix('#') else {
            return NAMED_COLORS.get(text.into()).map(|&bytes| Self(bytes));
        };
        let digits: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits?[..] {
            [r, g, b] => Some(Self::rgb(r * 17, g * 17, b * 17)),
            [r1, r0, g1, g0, b1, b0] => Some(Self::rgb(r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0)),
            _ => None,
        }
    }

    /// The CSS names, in lower case.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED_COLORS.keys().map(|name| name.as_str())
    }
}

/// Writes `#rrggbb`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
