//! A walk, a beam or a path, drawn on the map.

use glam::DVec2;

use super::caption::Caption;
use super::layout::Layout;
use super::page::{Page, arrowhead};
use super::palette::Palette;
use super::sheet::{Sheet, segments};
use crate::app::lesson::beam::{Beam, written_length};
use crate::app::lesson::beam_tool::BEAM_COLOR;
use crate::app::lesson::trail::TRAIL_COLOR;
use crate::assets::Color;
use crate::space::{Path, Space};
use crate::world::Leg;

/// The length of a dash, and of the gap after it.
const DASH: [f64; 2] = [5.0, 6.0];
/// A line that would have more is not broken into dashes.
const MOST_DASHES: f64 = 20_000.0;

pub(crate) struct Route {
    kind: Kind,
    pub(super) legs: Vec<Leg>,
    /// What the caption says of it.
    words: String,
}

/// In greyscale, a path is thick, a beam is thin and a walk is dashed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Path,
    Beam,
    Walk,
}

impl Route {
    pub const MOST_LEGS: usize = 200_000;

    /// `None` is told in the caption.
    pub fn path(space: Space<'_>, path: Option<Path>) -> Self {
        let words = match path.as_ref().map(|it| (written_length(it.length), it.shortest)) {
            Some((length, true)) => format!("The shortest path is {length} long."),
            Some((length, false)) => {
                format!("The path is {length} long, and may not be the shortest.")
            }
            None => "No path to the goal was found.".to_owned(),
        };
        Self { kind: Kind::Path, legs: path.map(|it| it.legs(space)).unwrap_or_default(), words }
    }

    pub fn beam(beam: Beam) -> Self {
        Self { kind: Kind::Beam, words: beam.to_string(), legs: beam.legs }
    }

    pub fn walk(legs: Vec<Leg>) -> Self {
        let length = legs.iter().fold(0.0, |sum, leg| sum + leg.by().length());
        Self {
            kind: Kind::Walk,
            legs,
            words: format!("The walk is {} long.", written_length(length)),
        }
    }

    /// Gives the caption's line that has room for a sample, if one is needed.
    pub(super) fn explain(&self, caption: &mut Caption) -> Option<usize> {
        if self.legs.is_empty() {
            caption.add(&self.words);
            return None;
        }
        caption.add_key(&self.words)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, layout: &Layout) {
        let on_page = |leg: &Leg| leg.ends.map(|end| layout.place(leg.room, end));
        let lines = Vec::from_iter(self.legs.iter().map(on_page));
        sheet.details.add(segments(&lines));
        let (pen, palette) = (sheet.pen.max(0.6), sheet.palette);
        self.stroke(&mut sheet.page, palette, pen, &lines);
        let heading = lines.iter().rev().find_map(|&[from, to]| (to - from).try_normalize());
        let (Some(&[_, end]), Some(heading)) = (lines.last(), heading) else { return };
        if self.kind == Kind::Path {
            sheet.dot(
                end,
                6.0 * pen,
                [palette.pick(palette.paper(), palette.ink()), self.color(palette)],
            );
        } else {
            let onward = heading * 8.0 * pen;
            sheet.arrow(arrowhead(end - onward * 0.6, onward), self.color(palette));
        }
    }

    pub(super) fn stroke(&self, page: &mut Page, palette: Palette, pen: f64, lines: &[[DVec2; 2]]) {
        let (width, lines) = match self.kind {
            Kind::Path => (3.2, lines.to_vec()),
            Kind::Beam => (1.3, lines.to_vec()),
            Kind::Walk => (2.2, dashed(lines)),
        };
        // On a screen, the floor may be of the line's own colour.
        page.lines(palette.pick(lines.clone(), Vec::new()), (width + 1.8) * pen, page.paper);
        page.lines(lines, width * pen, self.color(palette));
    }

    fn color(&self, palette: Palette) -> Color {
        let [on_screen, in_print] = match self.kind {
            Kind::Path => [Color::rgb(0x6c, 0xff, 0xb0), Color::rgb(0xb0, 0x10, 0x10)],
            Kind::Beam => [BEAM_COLOR, Color::BLACK],
            Kind::Walk => [TRAIL_COLOR, Color::rgb(0x10, 0x30, 0xa0)],
        };
        palette.pick(on_screen, in_print)
    }
}

/// The pattern runs on from one line to the next, since a walk may be made of very short ones.
fn dashed(lines: &[[DVec2; 2]]) -> Vec<[DVec2; 2]> {
    let period = DASH[0] + DASH[1];
    if lines.iter().map(|[from, to]| from.distance(*to)).sum::<f64>() > MOST_DASHES * period {
        return lines.to_vec();
    }
    let (mut dashes, mut phase) = (Vec::new(), 0.0);
    for &[from, to] in lines {
        let (direction, length) = (to - from).normalize_and_length();
        let mut start = -phase;
        while start < length {
            let ends = [start.max(0.0), (start + DASH[0]).min(length)];
            dashes.extend((ends[0] < ends[1]).then(|| ends.map(|it| from + direction * it)));
            start += period;
        }
        phase = (phase + length) % period;
    }
    dashes
}
