//! Which font draws each letter: the first that has it, with the built-in ones last.

use std::{collections::HashSet, sync::LazyLock};

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use glam::dvec2;
use harfrust::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::face::Font;

/// Ubuntu comes first, as release 1 fixed its letters. DejaVu has most of the rest, at much the
/// same width, and Hack a few signs more, such as ⟂. All are too light for a floor seen from afar.
static BUILT_IN: LazyLock<[Font; 3]> = LazyLock::new(|| {
    let fonts = [
        (UBUNTU_LIGHT, dvec2(0.02335, 0.0175)),
        (dejavu::sans_condensed::regular(), dvec2(0.013, 0.008)),
        (HACK_REGULAR, dvec2(0.01, 0.008)),
    ];
    fonts.map(|(bytes, spread)| {
        Font::parse(bytes.into()).expect("a built-in font is sound").thickened(spread)
    })
});

/// A letter and its marks stay in one font, as only that can place them on it.
pub(super) fn font_for<'a>(grapheme: &str, own: &'a [Font]) -> &'a Font {
    // Ubuntu's π looks like п, and its χ like x.
    let is_small_greek =
        |it: char| it.is_lowercase() && harfrust::unicode::script(it.into()) == Script::GREEK;
    let built_in = &BUILT_IN[usize::from(grapheme.starts_with(is_small_greek))..];
    let first_with = |text| own.iter().chain(built_in).find(|font| font.has(text));
    let letter = &grapheme[..grapheme.ceil_char_boundary(1)];
    first_with(grapheme).or_else(|| first_with(letter)).unwrap_or(&BUILT_IN[1])
}

/// Drawn for a missing glyph. It is always DejaVu's, as another font's may be blank.
#[cfg(feature = "gpu")]
pub(super) fn empty_box() -> Option<std::sync::Arc<super::outline::Outline>> {
    BUILT_IN[1].stand_in()
}

/// The lines of a text, with a space for each tab or other control character.
pub(super) fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| line.replace(char::is_control, " "))
}

/// The characters that are drawn as boxes, each once, in the order of the text.
pub(crate) fn missing(text: &str, own: &[Font]) -> Vec<char> {
    let (mut missing, mut seen) = (Vec::new(), HashSet::new());
    for line in lines(text) {
        for grapheme in line.graphemes(true) {
            let font = font_for(grapheme, own);
            if !font.has(grapheme) {
                let lacking = grapheme.chars().filter(|it| !font.has(&it.to_string()));
                missing.extend(lacking.filter(|&character| seen.insert(character)));
            }
        }
    }
    missing
}
