//! Letters for signs, drawn once each onto pages that the GPU samples.

use std::{collections::HashMap, collections::HashSet, sync::Arc};

use glam::{DAffine2, DVec2, UVec2};

use crate::assets::Image;
use crate::assets::font::{self, Outline};
use crate::geometry::Bounds;
use crate::level::Sign;

/// The sides that a page can have.
const SIDES: [u32; 5] = [64, 128, 256, 512, 1024];
/// Pixels to an em, which makes 96 to a line.
const DETAIL: f64 = 85.638;
/// Where in a pixel a glyph's origin lies. The pictures of release 1 depend on the grid of pixels:
/// on this, on the detail and the gutter, and on the order of the cells.
const ORIGIN: DVec2 = DVec2::new(0.0, 0.5);
/// The most pixels along one glyph, and of all glyphs. Beyond these they are drawn with less detail.
const MOST_SIDE: f64 = 480.0;
const MOST_PIXELS: f64 = 16e6;
/// Empty pixels round a letter, so that its neighbours stay out of its smaller copies.
const GUTTER: u32 = 8;
/// How much of the gutter is drawn: the edge of a small letter is blurred into it.
const FRINGE: f64 = 4.0;

/// One letter, in lines.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub bounds: Bounds,
    pub page: usize,
    /// On the page, from 0 to 1 with y down.
    pub on_page: Bounds,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// By the address of the outline.
    cells: HashMap<usize, Cell>,
    pages: Vec<Arc<Image>>,
}

/// A glyph's rectangle on a page, with its gutter.
struct Cell {
    outline: Arc<Outline>,
    /// From the outline's ems.
    to_pixels: DAffine2,
    size: UVec2,
    page: usize,
    corner: UVec2,
}

impl Glyphs {
    /// Makes pages that hold the letters of these signs and no others.
    pub fn prepare<'a>(&mut self, signs: impl Iterator<Item = &'a Sign>) {
        let mut wanted = HashSet::new();
        let glyphs = signs.flat_map(|sign| font::lay_out(&sign.text, &sign.font));
        let outlines: Vec<_> =
            glyphs.map(|glyph| glyph.outline).filter(|it| wanted.insert(address(it))).collect();
        // The editor makes a new world at each step of a drag.
        if wanted == self.cells.keys().copied().collect() {
            return;
        }
        let area =
            |outline: &Arc<Outline>| (outline.bounds().size() * detail(outline)).element_product();
        let share = (MOST_PIXELS / outlines.iter().map(area).sum::<f64>().max(MOST_PIXELS)).sqrt();
        let mut cells: Vec<_> = outlines.into_iter().map(|it| Cell::new(it, share)).collect();
        for side in SIDES {
            if pack(&mut cells, side) {
                break;
            }
        }
        self.pages = cells.chunk_by(|a, b| a.page == b.page).map(draw_page).collect();
        self.cells = cells.into_iter().map(|cell| (address(&cell.outline), cell)).collect();
    }

    /// The letters of a prepared sign, whose middle is the origin and whose lines are 1 high.
    pub fn lay_out(&self, sign: &Sign) -> Vec<Letter> {
        let letter = |glyph: font::Glyph| {
            let cell = self.cells.get(&address(&glyph.outline))?;
            let (page, to_ems) = (&self.pages[cell.page], cell.to_pixels.inverse());
            let whole = Bounds { min: DVec2::ZERO, max: cell.size.as_dvec2() };
            let Bounds { min, max } = whole.grown(FRINGE - f64::from(GUTTER));
            let page_size = UVec2::new(page.width(), page.height()).as_dvec2();
            Some(Letter {
                bounds: Bounds::of([min, max].map(|it| glyph.place(to_ems.transform_point2(it)))),
                page: cell.page,
                on_page: Bounds::of([min, max].map(|it| (cell.corner.as_dvec2() + it) / page_size)),
            })
        };
        font::lay_out(&sign.text, &sign.font).into_iter().filter_map(letter).collect()
    }

    pub fn page(&self, page: usize) -> Arc<Image> {
        self.pages[page].clone()
    }
}

fn address(outline: &Arc<Outline>) -> usize {
    Arc::as_ptr(outline).addr()
}

fn detail(outline: &Outline) -> f64 {
    DETAIL.min(MOST_SIDE / outline.bounds().size().max_element())
}

impl Cell {
    /// With a `share` of the usual detail, and no place yet.
    fn new(outline: Arc<Outline>, share: f64) -> Self {
        let (ink, detail) = (outline.bounds(), detail(&outline) * share);
        let scale = DVec2::new(detail, -detail);
        let [first, last] = [(ink.min.x, ink.max.y), (ink.max.x, ink.min.y)]
            .map(|corner| DVec2::from(corner) * scale + ORIGIN);
        let shift = ORIGIN - first.floor() + f64::from(GUTTER);
        let to_pixels = DAffine2::from_scale_angle_translation(scale, 0.0, shift);
        let size = (last.ceil() - first.floor()).as_uvec2() + 2 * GUTTER;
        Self { outline, to_pixels, size, page: 0, corner: UVec2::ZERO }
    }
}

/// Puts the cells on shelves in their order, and gives whether one page of this side holds them.
fn pack(cells: &mut [Cell], side: u32) -> bool {
    let (mut page, mut cursor, mut shelf_end) = (0, UVec2::ZERO, 0);
    for cell in cells.iter_mut() {
        if cursor.x + cell.size.x > side {
            cursor = UVec2::new(0, shelf_end);
        }
        if (cursor + cell.size).max_element() > side {
            (page, cursor, shelf_end) = (page + 1, UVec2::ZERO, 0);
        }
        (cell.page, cell.corner) = (page, cursor);
        cursor.x += cell.size.x;
        shelf_end = shelf_end.max((cursor.y + cell.size.y).next_multiple_of(GUTTER));
    }
    page == 0
}

fn draw_page(cells: &[Cell]) -> Arc<Image> {
    let used = cells.iter().fold(0, |used, cell| (cell.corner + cell.size).max_element().max(used));
    let side = used.next_power_of_two();
    let mut pixels = vec![[255, 255, 255, 0]; (side * side) as usize];
    for cell in cells {
        let coverage = cell.outline.coverage(cell.size, cell.to_pixels);
        for (row, y) in coverage.chunks(cell.size.x as usize).zip(cell.corner.y..) {
            let on_page = &mut pixels[(y * side + cell.corner.x) as usize..];
            on_page.iter_mut().zip(row).for_each(|(pixel, &covered)| pixel[3] = covered);
        }
    }
    let page = Image::from_rgba(side, side, pixels.into_flattened());
    Arc::new(page.expect("a page has four bytes for each pixel"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{Location, Source};
    use crate::level;

    fn sign(text: &str, font: &[u8]) -> Sign {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.ttf"), font).unwrap();
        let level = "font = 'a.ttf'\nroom = [{ name = 'a', sign = [{ text = '', at = [0, 0] }] }]";
        let mut read = level::read(&Source::new("", level), Some(&Location::disk(folder.path())));
        assert_eq!(read.diagnostics, []);
        Sign { text: text.into(), ..read.level.rooms.remove(0).scenery.signs.remove(0) }
    }

    fn prepared(sign: &Sign) -> Glyphs {
        let mut glyphs = Glyphs::default();
        glyphs.prepare([sign].into_iter());
        glyphs
    }

    fn pixels(glyphs: &Glyphs) -> u32 {
        glyphs.pages.iter().map(|page| page.width() * page.height()).sum()
    }

    #[test]
    fn pages_hold_only_what_is_needed_and_are_kept_while_that_stays() {
        let long = sign("The quick brown fox", dejavu::sans::regular());
        let mut glyphs = prepared(&long);
        let page = glyphs.page(0);
        assert!(pixels(&glyphs) <= 512 * 512);
        glyphs.prepare([&long, &long].into_iter());
        assert!(Arc::ptr_eq(&page, &glyphs.page(0)));
        glyphs.prepare([&Sign { text: "x x".into(), ..long }].into_iter());
        assert_eq!(pixels(&glyphs), 64 * 64);
        glyphs.prepare([].into_iter());
        assert_eq!(pixels(&glyphs), 0);
    }

    #[test]
    fn no_two_cells_meet_and_each_has_its_ink_inside_its_gutter() {
        let glyphs = prepared(&sign(&String::from_iter('!'..'\u{180}'), dejavu::sans::regular()));
        assert!(glyphs.pages.len() > 1);
        for Cell { size, page, corner, .. } in glyphs.cells.values() {
            let ink = |inset: u32| {
                let (corner, size) = (corner + inset, size - 2 * inset);
                let part = glyphs.pages[*page].part(corner.x, corner.y, size.x, size.y).unwrap();
                part.rgba().chunks(4).filter(|pixel| pixel[3] > 0).count()
            };
            assert!(ink(GUTTER) > 0 && ink(GUTTER) == ink(0));
        }
    }

    #[test]
    fn enormous_glyphs_keep_their_size_but_not_their_detail() {
        let file = dejavu::sans::regular();
        let magic = file.windows(4).position(|it| it == [0x5f, 0x0f, 0x3c, 0xf5]).unwrap();
        let mut giant = file.to_vec();
        // The em, which follows that number, shrinks from 2048 units to 16.
        giant[magic + 6..][..2].copy_from_slice(&[0, 16]);
        let sign = sign(&String::from_iter('H'..'\u{180}'), &giant);
        let glyphs = prepared(&sign);
        assert!((83.0..88.0).contains(&glyphs.lay_out(&sign)[0].bounds.size().y));
        assert!(f64::from(pixels(&glyphs)) < 2.0 * MOST_PIXELS);
        assert!(glyphs.pages.iter().all(|page| page.width() <= 1024));
    }
}
