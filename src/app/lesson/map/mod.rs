//! A map of the rooms as they really lie: joined into a net, with the rest of the gluing marked.
//!
//! A [`Figure`] is drawn once, onto a page of plain marks. That becomes a scene or an SVG.

mod caption;
mod clip;
mod corners;
mod figure;
mod gluing;
mod ground;
mod landmarks;
mod layout;
mod lengths;
mod net;
mod occupancy;
mod page;
mod palette;
mod rooms;
mod route;
mod scenery;
mod screens;
mod sheet;
mod svg;

use glam::{DAffine2, DVec2};

pub(crate) use figure::Figure;
use palette::Palette;
pub(crate) use route::Route;

use crate::scene::Scene;
use crate::world::{Pose, World};

/// A figure for a screen.
pub(crate) struct Map {
    page: World,
    /// In points. The origin is in the middle.
    height: f64,
    /// By room: to the picture's pixels, counted from its top left corner.
    to_pixels: Vec<DAffine2>,
}

impl Map {
    /// A [`Figure`] with no routes.
    pub fn new(world: &World, size: [u32; 2], density: f64, start: Option<Pose>) -> Self {
        Figure { world, size, density, start, routes: &[], has_lengths: false }.map()
    }

    /// To be drawn with the flat look.
    pub fn scene(&self) -> Scene<'_> {
        Scene { view: self.height, show_player: false, ..Scene::new(&self.page, self.page.start()) }
    }

    /// Where a point of a room is in the picture, from its top left corner.
    pub fn pixel_of(&self, room: usize, at: DVec2) -> DVec2 {
        self.to_pixels[room].transform_point2(at)
    }
}

impl Figure<'_> {
    pub fn map(self) -> Map {
        let (page, to_page) = self.draw(Palette::Screen);
        let pixels = DVec2::new(self.size[0].into(), self.size[1].into());
        let flip = pixels / page.size * DVec2::new(1.0, -1.0);
        let page_to_pixels = DAffine2::from_scale_angle_translation(flip, 0.0, pixels / 2.0);
        Map {
            height: page.size.y.min(1e6),
            page: World::plane(scenery::scenery(page)),
            to_pixels: to_page.into_iter().map(|map| page_to_pixels * map).collect(),
        }
    }

    /// On white, to be printed.
    pub fn svg(self) -> String {
        svg::svg(&self.draw(Palette::Print).0, self.size, self.world.about.title.as_deref())
    }
}
