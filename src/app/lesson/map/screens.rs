//! Glass, curtains and doors, each with a line of its own.

use glam::DVec2;

use super::caption::Caption;
use super::ground::Ground;
use super::layout::Layout;
use super::occupancy::segment;
use super::sheet::Sheet;
use crate::assets::Color;
use crate::geometry::along;
use crate::world::Part;

/// The length of one repeat of a line's pattern. It is longer where there would be too many.
const REPEAT: f64 = 6.0;
const MOST_REPEATS: f64 = 20_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Glass,
    Curtain,
    Door,
}

/// Each stretch comes after its room.
pub(super) struct Screens(Vec<(usize, [DVec2; 2], Kind, Color)>);

impl Screens {
    pub fn new(grounds: &[Ground<'_>]) -> Self {
        let mut stretches = Vec::new();
        for (room, ground) in grounds.iter().enumerate() {
            for (ends, segment) in ground.barriers() {
                let kind = match segment.part {
                    Part::Glass(_) => Kind::Glass,
                    Part::Curtain(_) => Kind::Curtain,
                    Part::Door(_) => Kind::Door,
                    Part::Wall(_) | Part::Solid(_) | Part::Portal(_) => continue,
                };
                stretches.push((room, ends, kind, segment.color));
            }
        }
        Self(stretches)
    }

    pub fn explain(&self, caption: &mut Caption) {
        for (kind, sentence) in [
            (Kind::Glass, "A dotted line is glass."),
            (Kind::Curtain, "A zigzag is a curtain."),
            (Kind::Door, "A line with bars is a door."),
        ] {
            if self.0.iter().any(|it| it.2 == kind) {
                caption.add(sentence);
            }
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, layout: &Layout) {
        let lines = self.0.iter().map(|it| it.1.map(|end| layout.place(it.0, end)));
        sheet.outlines.add(lines.clone().map(segment));
        let pen = sheet.pen.max(0.6);
        let whole = lines.clone().map(|[from, to]| from.distance(to)).sum::<f64>();
        let repeat = (REPEAT * pen).max(whole / MOST_REPEATS);
        for (line @ [from, to], &(.., kind, color)) in lines.zip(&self.0) {
            let count = (from.distance(to) / repeat).round().max(1.0);
            let onward = (to - from).normalize_or_zero() * pen;
            let (aside, mut strokes) = (onward.perp(), Vec::new());
            for number in 0..count as u32 {
                let at = |share| along(line, (f64::from(number) + share) / count);
                match kind {
                    Kind::Glass => strokes.push([-0.2, 0.2].map(|by| at(0.5) + onward * by)),
                    Kind::Curtain => {
                        let [left, right] = [at(0.25) + aside * 2.0, at(0.75) - aside * 2.0];
                        strokes.extend([[at(0.0), left], [left, right], [right, at(1.0)]]);
                    }
                    Kind::Door => strokes.push([-2.8, 2.8].map(|by| at(0.5) + aside * by)),
                }
            }
            strokes.extend((kind == Kind::Door).then_some(line));
            let width = if kind == Kind::Glass { 2.8 } else { 1.4 };
            sheet.page.lines(strokes, width * pen, sheet.palette.line(color));
        }
    }
}
