//! The links that do not lie joined: mirrors, and pairs of edges with an arrow and a letter.

use glam::DVec2;

use super::caption::Caption;
use super::ground::Ground;
use super::layout::Layout;
use super::net::{Net, beyond};
use super::page::arrowhead;
use super::palette::Palette;
use super::sheet::{CLEAR, MOST_LABELS, Sheet, Spot, segments};
use crate::assets::{Color, counted};
use crate::geometry::{Bounds, along, nearest};
use crate::level::Side;
use crate::world::{Gate, World};

const LETTERS: &str = "Edges with one letter are glued, arrow onto arrow.";

pub(super) struct Gluing {
    mirrors: Vec<Edge>,
    /// Each edge runs from the end that is glued to the other's start.
    pairs: Vec<[Edge; 2]>,
}

/// In its room's coordinates.
struct Edge {
    room: usize,
    ends: [DVec2; 2],
    /// A normal on the side that is glued, or on one of the two.
    toward: DVec2,
    /// Whether its marks may reach to the other side, where they could be taken for no other edge's.
    has_free_back: bool,
    note: &'static str,
}

impl Gluing {
    pub fn new(world: &World, grounds: &[Ground<'_>], net: &Net) -> Self {
        let faces = |portal: u32, side| {
            let portal = &world.portals[portal as usize];
            grounds[portal.room].faces(portal, side)
        };
        let (mut mirrors, mut pairs) = (Vec::new(), Vec::new());
        let is_cut = |gate: &&Gate| faces(gate.portal, gate.side) && !net.joins(world, gate);
        let gates = world.gates_by_link();
        let links = gates.chunk_by(|a, b| a.link == b.link);
        let cuts = Vec::from_iter(links.filter_map(|gates| gates.iter().copied().find(is_cut)));
        let has_letters = cuts.iter().filter(|gate| !gate.is_mirror()).count() <= MOST_LABELS;
        for gate in cuts {
            let edge = |number: u32, side: Side, ends, note| {
                let portal = &world.portals[number as usize];
                let [a, b] = portal.seen_from(side);
                let has_free_back = match faces(number, side.opposite()) {
                    // Only arrows and letters need the search.
                    _ if gate.is_mirror() || !has_letters => false,
                    true => glues_both_sides(world, gate),
                    false => !net.covers(grounds, portal.room, beyond([a, b])),
                };
                Edge {
                    room: portal.room,
                    ends,
                    toward: (b - a).perp(),
                    has_free_back,
                    note: if gate.one_way { note } else { "" },
                }
            };
            let near = edge(gate.portal, gate.side, gate.ends, " in");
            match gate.is_mirror() {
                true => mirrors.push(near),
                false => {
                    pairs.push([near, edge(gate.far_portal, gate.far_side, gate.far_ends, " out")])
                }
            }
        }
        Self { mirrors, pairs }
    }

    pub fn explain(&self, caption: &mut Caption) {
        match self.pairs.len() {
            0 => false,
            1..=MOST_LABELS => caption.add(LETTERS),
            count => {
                caption.add(&format!("{count} pairs of glued edges lie apart, too many to letter."))
            }
        };
        if !self.mirrors.is_empty() {
            caption.add("A double line is a mirror.");
        }
    }

    /// Mends the caption if some pairs had no room for their letters.
    pub fn correct(&self, caption: &mut Caption, unlettered: usize) {
        if unlettered == self.pairs.len() {
            caption.replace(LETTERS, Some("The glued edges have no room for letters."));
        } else if unlettered > 0 {
            caption.add(&format!("There is no room to letter {}.", counted(unlettered, "pair")));
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, layout: &Layout) {
        let (palette, pen) = (sheet.palette, sheet.pen);
        let mirrors = Vec::from_iter(self.mirrors.iter().map(|edge| edge.on_page(layout).0));
        sheet.outlines.add(segments(&mirrors));
        sheet.page.lines(mirrors.clone(), 4.6 * pen, palette.ink());
        sheet.page.lines(mirrors, 1.8 * pen, palette.paper());

        let cuts = self.cuts(layout);
        sheet.outlines.add(segments(&cuts));
        if self.pairs.len() > MOST_LABELS {
            return sheet.page.lines(cuts, 1.6 * pen, palette.ink());
        }
        let edges = || {
            self.pairs.iter().enumerate().flat_map(|(n, pair)| pair.each_ref().map(|it| (n, it)))
        };
        for (number, edge) in edges() {
            sheet.page.lines(vec![edge.line(layout, pen)], 2.4 * pen, palette.accent(number));
        }
        edges().for_each(|(number, edge)| edge.arrow(sheet, layout, palette.accent(number)));
    }

    /// A letter is written on both edges of a pair or on neither. Says how many pairs have none.
    pub fn letter(&self, sheet: &mut Sheet, layout: &Layout) -> usize {
        let mut unlettered = self.pairs.len();
        if unlettered > MOST_LABELS {
            return unlettered;
        }
        let (palette, cuts) = (sheet.palette, self.cuts(layout));
        for (number, pair) in self.pairs.iter().enumerate() {
            let labels = pair.each_ref().map(|edge| sheet.label(letters(number) + edge.note, 14.0));
            let mut find = |end: usize, beside: Bounds| {
                // It must not be taken for another edge's. Two may lie back to back.
                let suits = |place: Bounds| {
                    let away = |edge| nearest(edge, place.centre()).distance(place.centre());
                    let own = away(cuts[2 * number + end]) - 0.1;
                    !place.grown(CLEAR).meets(beside) && cuts.iter().all(|&it| away(it) > own)
                };
                sheet.find(&labels[end], &pair[end].spots(layout), suits)
            };
            let Some(first) = find(0, Bounds::EMPTY) else { continue };
            let Some(second) = find(1, first) else { continue };
            let (ink, paper, own) = (palette.ink(), palette.paper(), palette.accent(number));
            let colors = palette.pick([paper, paper, own], [ink, own, paper]);
            sheet.write(&labels[0], first, colors);
            sheet.write(&labels[1], second, colors);
            unlettered -= 1;
        }
        unlettered
    }

    /// Both edges of each pair, on the page.
    fn cuts(&self, layout: &Layout) -> Vec<[DVec2; 2]> {
        self.pairs.iter().flatten().map(|edge| edge.on_page(layout).0).collect()
    }
}

impl Edge {
    /// Its ends, and its unit normal on the side that is glued.
    fn on_page(&self, layout: &Layout) -> ([DVec2; 2], DVec2) {
        let toward = layout.maps[self.room].transform_vector2(self.toward).normalize_or_zero();
        (self.ends.map(|end| layout.place(self.room, end)), toward)
    }

    /// A line for one side lies on that side, so that the other side can have its own.
    fn line(&self, layout: &Layout, pen: f64) -> [DVec2; 2] {
        let (ends, toward) = self.on_page(layout);
        ends.map(|end| end + toward * if self.has_free_back { 0.0 } else { 1.2 * pen })
    }

    fn arrow(&self, sheet: &mut Sheet, layout: &Layout, color: Color) {
        let ends = self.line(layout, sheet.pen);
        let (direction, length) = (ends[1] - ends[0]).normalize_and_length();
        let onward = direction * (length / 4.0).min(8.0 * sheet.pen.max(0.6));
        let toward = self.on_page(layout).1;
        let head = |grown: f64| {
            let [right, tip, left] = arrowhead(along(ends, 0.64), onward * grown);
            let base = right.midpoint(left);
            let is_kept = |wing: DVec2| self.has_free_back || (wing - base).dot(toward) > 0.0;
            let [right, left] = [right, left].map(|wing| if is_kept(wing) { wing } else { base });
            [right, tip, left]
        };
        // On a screen, the floor may be of the arrow's own colour.
        if sheet.palette == Palette::Screen {
            sheet.page.triangle(head(1.35), sheet.page.paper);
        }
        sheet.arrow(head(1.0), color);
    }

    fn spots(&self, layout: &Layout) -> Vec<Spot> {
        let (ends, toward) = self.on_page(layout);
        let sides = [Some(toward), self.has_free_back.then_some(-toward)];
        let mut spots = Vec::new();
        for gap in [0.5, 6.0, 13.0, 22.0, 32.0] {
            for toward in sides.into_iter().flatten() {
                let shares = [0.4, 0.47, 0.33, 0.54, 0.26, 0.8, 0.18, 0.64, 0.88, 0.1];
                spots.extend(shares.map(|share| Spot { anchor: along(ends, share), toward, gap }));
                // A short edge may have something right in front of it.
                for turn in [0.7, -0.7].map(DVec2::from_angle) {
                    spots.push(Spot { anchor: along(ends, 0.5), toward: turn.rotate(toward), gap });
                }
            }
        }
        spots
    }
}

/// Whether a gate's link named no side, and no edit has undone half of it.
fn glues_both_sides(world: &World, gate: &Gate) -> bool {
    let behind = world.portals[gate.portal as usize].gates[gate.side.opposite() as usize];
    behind.is_some_and(|behind| world.gates[behind as usize].link == gate.link)
        && world.links.get(gate.link).is_none_or(|from| from.side.is_none())
}

/// A to Z, then AA and onward.
fn letters(number: usize) -> String {
    let before = if number >= 26 { letters(number / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}
