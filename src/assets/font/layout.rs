//! A text as glyphs in their places: split into lines and runs, ordered, shaped and centred.

use std::{ops::Range, sync::Arc};

use glam::DVec2;
use harfrust::{Direction, Script};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::face::{Font, Run, Shaped};
use super::fallback::{empty_box, font_for, lines};
use super::outline::Outline;

/// From one baseline to the next, in ems. It is Ubuntu's for every font, so that fonts which share
/// a line match in size.
const LINE: f64 = 1.121;
/// How far below the top of its line a baseline is, in lines.
const BASELINE: f64 = 0.8156;

pub(crate) struct Glyph {
    /// In ems. The same glyph of the same font is always the same `Arc`.
    pub outline: Arc<Outline>,
    /// Where the outline's origin lies, in lines.
    pub at: DVec2,
}

impl Glyph {
    /// Where a point of the outline lies, in lines.
    pub fn place(&self, point: DVec2) -> DVec2 {
        self.at + point / LINE
    }
}

/// The visible glyphs of a text whose middle is the origin and whose lines are 1 high, from left to
/// right in each line. `own` fonts come before the built-in ones.
pub(crate) fn lay_out(text: &str, own: &[Font]) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    let top = text.lines().count() as f64 / 2.0;
    for (row, line) in lines(text).enumerate().filter(|(_, line)| !line.is_empty()) {
        let runs = runs(&line, own);
        let shaped = runs.iter().flat_map(|(font, run)| font.shape(run));
        let shaped: Vec<_> = shaped.map(or_box).collect();
        let width: f64 = shaped.iter().map(|glyph| glyph.advance / LINE).sum();
        let mut pen = DVec2::new(-width / 2.0, top - row as f64 - BASELINE);
        for Shaped { outline, offset, advance } in shaped {
            let visible = outline.filter(|outline| !outline.curves.is_empty());
            glyphs.extend(visible.map(|outline| Glyph { outline, at: pen + offset / LINE }));
            pen.x += advance / LINE;
        }
    }
    glyphs
}

fn or_box(glyph: Shaped) -> Shaped {
    if glyph.outline.is_some() {
        return glyph;
    }
    let outline = empty_box();
    let advance = outline.as_ref().map_or(0.0, |it| 2.0 * it.bounds().centre().x);
    Shaped { outline, offset: DVec2::ZERO, advance }
}

/// From left to right. A line runs in the direction of its first letter.
fn runs<'a>(line: &'a str, own: &'a [Font]) -> Vec<(&'a Font, Run<'a>)> {
    let (levels, stretches) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let split = |bytes: Range<usize>| {
        if levels[bytes.start].is_ltr() {
            return split(line, bytes, Direction::LeftToRight, own);
        }
        split(line, bytes, Direction::RightToLeft, own).into_iter().rev().collect()
    };
    stretches.into_iter().flat_map(split).collect()
}

/// Cuts a stretch of one direction wherever the script or the font changes.
fn split<'a>(
    line: &'a str,
    bytes: Range<usize>,
    direction: Direction,
    own: &'a [Font],
) -> Vec<(&'a Font, Run<'a>)> {
    let mut runs: Vec<(&Font, Run)> = Vec::new();
    let stretch = &line[bytes.clone()];
    // Spaces, digits and punctuation go with the letters before them, or else with the first.
    let mut script = script_of(stretch).unwrap_or(Script::COMMON);
    for (start, grapheme) in stretch.grapheme_indices(true) {
        script = script_of(grapheme).unwrap_or(script);
        let (font, start) = (font_for(grapheme, own), bytes.start + start);
        let bytes = start..start + grapheme.len();
        match runs.last_mut() {
            Some((last, run)) if *last == font && run.script == script => run.bytes.end = bytes.end,
            _ => runs.push((font, Run { line, bytes, script, direction })),
        }
    }
    runs
}

/// That of the first character which belongs to one.
fn script_of(text: &str) -> Option<Script> {
    let mut scripts = text.chars().map(|character| harfrust::unicode::script(character.into()));
    scripts.find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}
