//! Turns figures into triangles, view by view.

use glam::{DAffine2, DVec2};

use super::batches::{Batches, Order};
use super::clip::{Contact, Hole, OVERHANG, Tile};
use super::figure::{Figure, ViewMap};
use super::list::{Corner, Job, Source};
use super::parts::{Parts, ROUNDNESS};
use crate::geometry::{Bounds, HalfPlane, area, cut};
use crate::scene::{Form, Kind};
use crate::space::sight::{self, Tiling};

/// How far beyond a view its figures may reach before they are cut, in pixels. The stencil makes the
/// exact edge, so cutting only saves the GPU from far-flung corners and from wasted pixels.
pub(super) const MARGIN: f64 = 4.0;
/// A step of height that any depth buffer keeps, for as many figures as a picture can have.
const HEIGHT_STEP: f32 = 1.0 / 4_194_304.0;
/// Trying this many tiles costs as much as one corner.
const TILES_A_CORNER: usize = 32;

/// The part of the picture that one view fills.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub map: ViewMap,
    pub tiling: &'a Tiling,
    pub tiles: &'a [sight::Tile],
    pub bounds: Bounds,
    pub area: f64,
    /// The whole picture. A GPU that cuts triangles to it may open cracks between them.
    pub screen: Bounds,
    /// Whether a view close by has the same stencil value, so that nothing may reach past the tiles.
    pub crowded: bool,
}

impl<'a> Window<'a> {
    pub fn tiles_meeting(&self, bounds: Bounds) -> impl Iterator<Item = Tile<'a>> + Clone {
        let (near, tiling) = (self.tiles.iter(), self.tiling);
        near.filter(move |tile| tile.bounds.meets(bounds)).map(move |tile| Tile::of(tiling, tile))
    }
}

/// Where one copy of a figure is.
#[derive(Clone, Copy)]
pub(super) struct Placing<'a> {
    pub to_view: DAffine2,
    /// The sides that it is cut to, in its own coordinates.
    pub within: &'a [HalfPlane],
    /// The sides of what covers it, in those coordinates too; none if nothing does.
    pub hole: &'a [HalfPlane],
    pub job: Job,
    /// Whether it is more of the last figure, so that a pixel which both cover is blended once.
    pub continues: bool,
}

#[derive(Default)]
pub(super) struct Tessellator {
    pub batches: Batches,
    /// The size of a pixel in view units.
    pub pixel: f64,
    /// The corners handled so far, drawn or not.
    pub work: usize,
    /// The height of the view's last figure, and the area that its opaque figures take.
    height: f32,
    pub covered: f64,
    /// Whether any of the view's figures needs the stencil.
    pub needs_mask: bool,
    pub hole: Hole,
    parts: Parts,
    /// Each part that meets a tile, with that tile's place in the view.
    meetings: Vec<(usize, usize)>,
    polygon: Vec<DVec2>,
    piece: Vec<DVec2>,
}

impl Tessellator {
    pub fn begin_view(&mut self) {
        (self.height, self.covered, self.needs_mask) = (0.0, 0.0, false);
    }

    pub fn figure(&mut self, window: &Window<'_>, figure: &Figure, placing: Placing<'_>) {
        let Placing { to_view, within, hole, job, continues } = placing;
        let (Figure { form, material, .. }, pixel) = (figure, self.pixel);
        self.height += if continues { 0.0 } else { HEIGHT_STEP };
        self.work += 1 + window.tiles.len() / TILES_A_CORNER;
        let bounds = form.bounds().mapped(&to_view).grown((ROUNDNESS + OVERHANG) * pixel);
        let mut near = window.tiles_meeting(bounds).peekable();
        if near.peek().is_none() {
            return;
        }
        // Tiles end a little short of the picture's edge, where there is nothing to keep out of.
        let shown = bounds.intersection(window.screen.grown(-0.1 * pixel));
        let inside = within.is_empty() && job != Job::Raised && near.any(|tile| tile.holds(shown));
        let to_own = to_view.inverse();
        let style = window.map.style(material, material.local_map(to_own, window.bounds.centre()));
        let height = self.height + if job == Job::Raised { 0.5 } else { 0.0 };
        let corner =
            |at: &DVec2| Corner { view: at.as_vec2().into(), outward: [0.0; 2], height, style };
        let (first, order) =
            (self.batches.indices.len(), Order { run: figure.run, room: window.map.room });
        if let Form::Fill(fill) = form
            && inside
            && shown == bounds
            && hole.is_empty()
            && !fill.points.is_empty()
        {
            let batches = &mut self.batches;
            let base = batches.corners.len() as u32;
            batches
                .corners
                .extend(fill.points.iter().map(|&at| corner(&to_view.transform_point2(at))));
            batches.indices.extend(fill.places.iter().map(|place| base + place));
            self.work += fill.places.len();
            return batches.add(
                window.map.draw(job, Source::Corners, material, [first, batches.indices.len()]),
                order,
            );
        }
        self.parts.begin(window.bounds.grown(OVERHANG * pixel), (within, &to_own), !inside);
        // A solid must reach its shadow.
        self.work += self.parts.add(form, &to_view, pixel, material.paint.kind == Kind::Solid);

        // A large figure would mostly fall outside a view that is thin or has a hole.
        let box_area = |bounds: Bounds| bounds.size().element_product();
        let wasteful = box_area(bounds.intersection(window.bounds)) > 1.5 * window.area;
        let unmasked = window.crowded || job == Job::Raised;
        let by_tile = !inside && (self.meet(window) | wasteful | unmasked | !within.is_empty());

        self.hole.set(hole, &to_own, pixel);
        let Self { batches, hole, parts, polygon, piece, covered, meetings, work, .. } = self;
        let mut draw = |corners: &[DVec2]| {
            *covered += if job == Job::Opaque { area(corners) } else { 0.0 };
            hole.pieces(corners, |piece| batches.polygon(piece.iter().map(corner)));
        };
        if inside {
            for part in &parts.all {
                parts.corners(part).clone_into(polygon);
                window.screen.cut(polygon);
                draw(polygon);
            }
        } else if by_tile {
            for &(part, tile) in &*meetings {
                let (part, tile) = (&parts.all[part], Tile::of(window.tiling, &window.tiles[tile]));
                tile.fit(parts.corners(part), parts.sides(part), pixel, [polygon, piece]);
                window.screen.cut(polygon);
                *work += polygon.len();
                draw(polygon);
            }
        } else {
            let lone_tile = if let [tile] = window.tiles { window.tiling.sides(tile) } else { &[] };
            for meetings in meetings.chunk_by(|a, b| a.0 == b.0) {
                polygon.clear();
                polygon.extend(parts.corners(&parts.all[meetings[0].0]));
                lone_tile.iter().for_each(|side| cut(polygon, side.grown(MARGIN * pixel)));
                window.bounds.grown(MARGIN * pixel).intersection(window.screen).cut(polygon);
                draw(polygon);
            }
        }
        self.needs_mask |= !inside && batches.indices.len() > first;
        let draw = window.map.draw(job, Source::Corners, material, [first, batches.indices.len()]);
        batches.add(draw, order);
    }

    /// Finds which parts meet which tiles. Gives whether any ends or begins in a tile's overlap.
    fn meet(&mut self, window: &Window<'_>) -> bool {
        self.meetings.clear();
        let mut delicate = false;
        for (number, part) in self.parts.all.iter().enumerate() {
            let (corners, sides) = (self.parts.corners(part), self.parts.sides(part));
            let bounds = part.bounds.grown(OVERHANG * self.pixel);
            self.work += window.tiles.len() / TILES_A_CORNER;
            for (place, tile) in
                window.tiles.iter().enumerate().filter(|t| t.1.bounds.meets(bounds))
            {
                let contact = Tile::of(window.tiling, tile).contact(corners, sides, self.pixel);
                delicate |= matches!(contact, Contact::Behind | Contact::Flush);
                if matches!(contact, Contact::Flush | Contact::Across) {
                    self.meetings.push((number, place));
                }
            }
        }
        delicate
    }
}
