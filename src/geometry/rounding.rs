//! Numbers rounded in decimal, so that they print short.

/// To so many significant figures.
pub(crate) fn to_figures(number: f64, figures: usize) -> f64 {
    read_back(&format!("{number:.*e}", figures - 1), number)
}

/// To so many decimal places.
#[cfg(feature = "app")]
pub(crate) fn to_places(number: f64, places: usize) -> f64 {
    read_back(&format!("{number:.places$}"), number)
}

/// Adding zero turns -0.0 into 0.0.
fn read_back(text: &str, number: f64) -> f64 {
    text.parse().unwrap_or(number) + 0.0
}
