//! The shape of one glyph.

use glam::{DVec2, Vec2};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use harfrust::{Font, GlyphId};
#[cfg(feature = "gpu")]
use {
    crate::geometry::Bounds,
    ab_glyph_rasterizer::Rasterizer,
    glam::{DAffine2, UVec2},
};

/// In ems, with y up.
pub(crate) struct Outline {
    /// Closed contours of cubic curves. A space has none.
    pub(super) curves: Vec<[Vec2; 4]>,
    /// How far the ink spreads beyond them.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    spread: DVec2,
}

impl Outline {
    /// `None` if the glyph is not there or is damaged.
    pub(super) fn of(font: &Font, id: GlyphId, spread: DVec2) -> Option<Self> {
        let (glyph, mut pen) = (font.outline_glyphs().get(id)?, Pen::default());
        glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
        let em = f32::from(font.units_per_em());
        let curves = pen.curves.iter().map(|curve| curve.map(|point| point / em)).collect();
        Some(Self { curves, spread })
    }
}

#[cfg(feature = "gpu")]
impl Outline {
    pub fn bounds(&self) -> Bounds {
        let points = self.curves.as_flattened().iter().map(|point| point.as_dvec2());
        let Bounds { min, max } = Bounds::of(points);
        Bounds { min: min - self.spread, max: max + self.spread }
    }

    /// How much of each pixel of a picture the glyph covers, up to 255, in rows. `to_pixels` must
    /// put the whole glyph within the picture.
    pub fn coverage(&self, size: UVec2, to_pixels: DAffine2) -> Vec<u8> {
        let mut coverage = vec![0; size.element_product() as usize];
        // Ink is spread by drawing the glyph once toward each corner.
        let shifts = Bounds { min: -self.spread, max: self.spread }.corners();
        for &shift in &shifts[..if self.spread == DVec2::ZERO { 1 } else { 4 }] {
            let place = |point: Vec2| to_pixels.transform_point2(point.as_dvec2() + shift);
            let mut raster = Rasterizer::new(size.x as usize, size.y as usize);
            for curve in &self.curves {
                let [from, first, second, to] =
                    curve.map(|it| place(it).as_vec2().to_array().into());
                raster.draw_cubic(from, first, second, to);
            }
            raster.for_each_pixel(|pixel, share| {
                coverage[pixel] = coverage[pixel].max((share * 255.0 + 0.5) as u8);
            });
        }
        coverage
    }
}

#[derive(Default)]
struct Pen {
    curves: Vec<[Vec2; 4]>,
    start: Vec2,
    at: Vec2,
}

impl Pen {
    fn add(&mut self, first: Vec2, second: Vec2, to: Vec2) {
        self.curves.push([self.at, first, second, to]);
        self.at = to;
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = Vec2::new(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(self.at, Vec2::new(x, y), Vec2::new(x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (Vec2::new(control_x, control_y), Vec2::new(x, y));
        self.add(control.lerp(self.at, 1.0 / 3.0), control.lerp(to, 1.0 / 3.0), to);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(Vec2::new(x0, y0), Vec2::new(x1, y1), Vec2::new(x, y));
    }

    fn close(&mut self) {
        if self.at != self.start {
            self.line_to(self.start.x, self.start.y);
        }
    }
}
