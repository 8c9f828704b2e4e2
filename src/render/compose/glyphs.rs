//! Letters for signs, drawn once each onto pages that the GPU samples.

use std::{collections::HashMap, sync::Arc};

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{DVec2, UVec2};
use unicode_normalization::UnicodeNormalization;

use crate::assets::Image;
use crate::geometry::Bounds;

const PAGE: u32 = 1024;
/// The height of a line on a page, in pixels.
const LINE: f32 = 96.0;
/// Empty pixels round a letter, so that its neighbours stay out of its smaller copies.
const GUTTER: u32 = 8;
/// Pixels added to each stroke: the typeface is too light for a floor seen from afar.
const WEIGHT: u32 = 4;

/// One letter, in lines.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub bounds: Bounds,
    pub page: usize,
    /// On the page, from 0 to 1 with y down.
    pub on_page: Bounds,
}

#[derive(Clone, Copy)]
struct Glyph {
    /// From the pen on the baseline. A space has none.
    letter: Option<Letter>,
    advance: f64,
}

#[derive(Default)]
pub(super) struct Glyphs {
    known: HashMap<char, Glyph>,
    coverage: Vec<Vec<u8>>,
    /// `None` where the coverage has changed since.
    pages: Vec<Option<Arc<Image>>>,
    cursor: UVec2,
    shelf_height: u32,
}

impl Glyphs {
    /// The letters of a text whose middle is the origin and whose lines are 1 high.
    pub fn lay_out(&mut self, text: &str) -> Vec<Letter> {
        let mut letters = Vec::new();
        let top = text.lines().count() as f64 / 2.0;
        for (row, line) in text.lines().enumerate() {
            let glyphs: Vec<_> = line.nfc().map(|character| self.glyph(character)).collect();
            let width: f64 = glyphs.iter().map(|glyph| glyph.advance).sum();
            let mut pen = DVec2::new(-width / 2.0, top - row as f64 - 0.8);
            for glyph in glyphs {
                letters.extend(glyph.letter.map(|letter| {
                    let bounds =
                        Bounds { min: letter.bounds.min + pen, max: letter.bounds.max + pen };
                    Letter { bounds, ..letter }
                }));
                pen.x += glyph.advance;
            }
        }
        letters
    }

    pub fn page(&mut self, page: usize) -> Arc<Image> {
        let image = self.pages[page].get_or_insert_with(|| {
            let pixels = self.coverage[page].iter().map(|&alpha| [255, 255, 255, alpha]);
            let rgba = Vec::from_iter(pixels).into_flattened();
            Arc::new(Image::from_rgba(PAGE, PAGE, rgba).expect("a page has a byte for each pixel"))
        });
        image.clone()
    }

    fn glyph(&mut self, character: char) -> Glyph {
        if let Some(&glyph) = self.known.get(&character) {
            return glyph;
        }
        use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
        let fonts = [UBUNTU_LIGHT, HACK_REGULAR].into_iter();
        let mut fonts = fonts.filter_map(|data| FontRef::try_from_slice(data).ok());
        let glyph = match fonts.find(|font| font.glyph_id(character).0 != 0) {
            _ if character.is_control() => self.glyph(' '),
            Some(font) => self.draw(&font, character),
            None if character == '?' => Glyph { advance: 0.0, letter: None },
            None => self.glyph('?'),
        };
        self.known.insert(character, glyph);
        glyph
    }

    fn draw(&mut self, font: &FontRef<'_>, character: char) -> Glyph {
        let scaled = font.as_scaled(LINE);
        let glyph = scaled.scaled_glyph(character);
        let advance = f64::from((scaled.h_advance(glyph.id) + WEIGHT as f32 / 2.0) / LINE);
        let letter = font.outline_glyph(glyph).map(|outline| {
            let ink = outline.px_bounds();
            let size = UVec2::new(ink.width() as u32, ink.height() as u32) + WEIGHT + 2 * GUTTER;
            let (page, corner) = self.reserve(size);
            let coverage = &mut self.coverage[page];
            outline.draw(|x, y, covered| {
                let at = corner + GUTTER + UVec2::new(x, y);
                for row in at.y..at.y + WEIGHT {
                    for pixel in &mut coverage[(row * PAGE + at.x) as usize..][..=WEIGHT as usize] {
                        *pixel = (*pixel).max((covered * 255.0) as u8);
                    }
                }
            });
            let top_left = DVec2::new(ink.min.x.into(), ink.min.y.into()) - f64::from(GUTTER);
            let in_lines = |p: DVec2| DVec2::new(p.x, -p.y) / f64::from(LINE);
            Letter {
                bounds: Bounds::of([top_left, top_left + size.as_dvec2()].map(in_lines)),
                page,
                on_page: Bounds::of(
                    [corner, corner + size].map(|p| p.as_dvec2() / f64::from(PAGE)),
                ),
            }
        });
        Glyph { letter, advance }
    }

    fn reserve(&mut self, size: UVec2) -> (usize, UVec2) {
        if self.cursor.x + size.x > PAGE {
            self.cursor = UVec2::new(0, self.cursor.y + std::mem::take(&mut self.shelf_height));
        }
        if self.cursor.y + size.y > PAGE || self.pages.is_empty() {
            (self.cursor, self.shelf_height) = (UVec2::ZERO, 0);
            self.coverage.push(vec![0; (PAGE * PAGE) as usize]);
            self.pages.push(None);
        }
        let (page, corner) = (self.pages.len() - 1, self.cursor);
        self.pages[page] = None;
        self.cursor.x += size.x;
        self.shelf_height = self.shelf_height.max(size.y);
        (page, corner)
    }
}

#[cfg(test)]
mod tests {
    use super::Glyphs;

    #[test]
    fn every_character_is_laid_out_and_one_that_the_fonts_lack_is_a_question_mark() {
        let mut glyphs = Glyphs::default();
        assert!(glyphs.lay_out(&String::from_iter('\0'..'\u{10000}')).len() > 60_000);
        let mut places = |text| Vec::from_iter(glyphs.lay_out(text).iter().map(|l| l.on_page.min));
        assert_eq!(places("a日😀\u{fffd}"), places("a???"));
        assert_ne!(places("é"), places("?"));
    }
}
