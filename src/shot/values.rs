//! Reads the text of a flag, or of a test case's key. Each error says what to write.

use std::ops::RangeInclusive;

use glam::{DMat2, DVec2};

use crate::assets::{Color, Error, limits};

/// A width and a height in pixels, neither of them zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolution(u64, u64);

impl Resolution {
    pub const USUAL: Self = Self(1280, 720);

    pub fn within_limit(self) -> Result<[u32; 2], Error> {
        let (Self(width, height), limit) = (self, limits::PICTURE_SIDE);
        if width.max(height) > limit.into() {
            return Err(Error::new(format!(
                "a size of {width}x{height} is over the limit of {limit} pixels a side"
            )));
        }
        Ok([width as u32, height as u32])
    }
}

pub(crate) fn size(text: &str) -> Result<Resolution, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Resolution(side(width)?, side(height)?)))
        .ok_or_else(|| "write a width and a height of 1 or more, such as 1280x720".into())
}

pub(crate) fn point(text: &str) -> Result<DVec2, String> {
    match numbers(text).as_deref() {
        Some(&[x, y]) => Ok(DVec2::new(x, y)),
        _ => Err("write two finite numbers, such as 1.5,-2".into()),
    }
}

pub(crate) fn frame(text: &str) -> Result<DMat2, String> {
    match numbers(text).as_deref() {
        Some(&[a, b, c, d]) => Ok(DMat2::from_cols_array(&[a, c, b, d])),
        _ => Err("write four finite numbers, row by row, such as 1,0,0,1".into()),
    }
}

pub(crate) fn number_in(
    range: RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, String> + Clone + Send + Sync {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
    }
}

pub(crate) fn view(text: &str) -> Result<f64, String> {
    number_in(1e-6..=1e6)(text)
}

pub(crate) fn time(text: &str) -> Result<f64, String> {
    number_in(-1e9..=1e9)(text)
}

pub(crate) fn samples(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|count| matches!(count, 1 | 4)).ok_or_else(|| "write 1 or 4".into())
}

/// A colour gives three numbers from 0 to 1, as it does in a level. `true` is 1 and `false` 0.
pub(crate) fn param(text: &str) -> Result<(String, Vec<f64>), String> {
    let color = |text| Color::parse(text).map(Color::to_param);
    let switch = |text: &str| text.parse::<bool>().ok().map(|is_on| vec![is_on.into()]);
    text.split_once('=')
        .and_then(|(name, value)| {
            let value = value.trim();
            let numbers = numbers(value).or_else(|| switch(value)).or_else(|| color(value))?;
            Some((name.trim().to_owned(), numbers))
        })
        .ok_or_else(|| "write a name and numbers or a colour, such as glow=0.5 or tint=#f80".into())
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(|word| word.trim().parse().ok().filter(|n: &f64| n.is_finite())).collect()
}
