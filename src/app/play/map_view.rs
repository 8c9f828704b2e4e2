//! The map in the window, with the player and the lesson's lines on it.

use egui::{
    Align2, Area, Id, Image, Order, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, vec2,
};
use glam::DVec2;

use crate::app::lesson::{Lesson, Map};
use crate::app::{Host, theme};
use crate::assets::{self, Color, Error};
use crate::render::Look;
use crate::scene::{Drawable, Form, Scene};

/// In points.
const LINE_WIDTH: f32 = 2.0;
const PLAYER_RADIUS: f32 = 5.5;

#[derive(Default)]
pub(super) struct MapView {
    size: MapSize,
    /// Made when it is first shown, and again when its size changes.
    drawn: Option<(Map, TextureHandle)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum MapSize {
    #[default]
    Hidden,
    Beside,
    Whole,
}

impl MapView {
    pub fn next_size(&mut self) {
        self.size = match self.size {
            MapSize::Hidden => MapSize::Beside,
            MapSize::Beside => MapSize::Whole,
            MapSize::Whole => MapSize::Hidden,
        };
    }

    pub fn hide(&mut self) {
        self.size = MapSize::Hidden;
    }

    pub fn is_whole(&self) -> bool {
        self.size == MapSize::Whole
    }

    pub fn forget_world(&mut self) {
        self.drawn = None;
    }

    pub fn show(
        &mut self,
        lesson: &Lesson,
        scene: &Scene<'_>,
        host: &mut Host,
    ) -> Result<(), Error> {
        let (context, density) = (host.context.clone(), host.context.pixels_per_point());
        let (window, free) = (theme::window(&context), theme::free_part(&context));
        let size = match self.size {
            MapSize::Hidden => return Ok(()),
            MapSize::Beside => {
                vec2(0.38 * window.width(), window.height().min(0.38 * window.width()))
            }
            MapSize::Whole => free.size(),
        };
        let is_whole = self.is_whole();
        let pixels = (size * density).round().max(vec2(16.0, 16.0));
        let wanted = [pixels.x as u32, pixels.y as u32];
        let (map, texture) =
            match self.drawn.take().filter(|(_, old)| old.resolution_vec2() == pixels) {
                Some(kept) => self.drawn.insert(kept),
                None => {
                    let map = Map::new(scene.world, wanted, density.into(), None);
                    let texture = host.still(&map.scene(), &Look::load("flat")?, wanted)?;
                    self.drawn.insert((map, texture))
                }
            };
        // The map lies at `corner`, on a ground that fills the panel.
        let paint = |ui: &mut Ui, size, corner: Option<_>| {
            let panel = ui.allocate_exact_size(size, Sense::hover()).0;
            let rect = Rect::from_min_size(corner.unwrap_or(panel.min), pixels / density);
            ui.painter().rect_filled(panel, 8, theme::BACKGROUND);
            ui.place(
                rect,
                Image::new(&*texture)
                    .fit_to_exact_size(rect.size())
                    .corner_radius(8)
                    .alt_text("Map"),
            );
            let painter = ui.painter_at(rect);
            let place = |pixel: DVec2| rect.min + vec2(pixel.x as f32, pixel.y as f32) / density;
            for (ends, color) in lines(map, lesson) {
                painter.line_segment(ends.map(place), Stroke::new(LINE_WIDTH, theme::color(color)));
            }
            let player = place(map.pixel_of(scene.eye.room, scene.eye.at));
            let rim = Stroke::new(LINE_WIDTH, theme::BACKGROUND);
            painter.circle(player, PLAYER_RADIUS, theme::color(scene.world.player.color), rim);
            ui.painter().rect_stroke(panel, 8, Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
        };
        if is_whole {
            let area = Area::new(Id::unique("whole map")).order(Order::Background).fade_in(false);
            area.fixed_pos(window.min)
                .show(&context, |ui| paint(ui, window.size(), Some(free.min)));
        } else {
            theme::floating(&context, "map", Align2::RIGHT_TOP, theme::Layer::Panel, |ui| {
                paint(ui, pixels / density, None);
            });
        }
        Ok(())
    }
}

/// The same as a picture of the window's size.
pub(super) fn picture(
    lesson: &Lesson,
    scene: &Scene<'_>,
    host: &mut Host,
) -> Result<assets::Image, Error> {
    let density = f64::from(host.context.pixels_per_point());
    let map = Map::new(scene.world, host.size, density, Some(scene.eye));
    let (page, pixels) = (map.scene(), DVec2::from(host.size.map(f64::from)));
    let pixel = page.view / pixels.y;
    let place = |at: DVec2| (at - pixels / 2.0) * DVec2::new(pixel, -pixel);
    let width = f64::from(LINE_WIDTH) * density * pixel;
    let drawables = Vec::from_iter(lines(&map, lesson).map(|(ends, color)| {
        Drawable::new(page.eye, Form::strip(ends.map(place), width), color).lying()
    }));
    host.capture(&Scene { drawables: &drawables, ..page }, &Look::load("flat")?, host.size)
}

/// In the map's pixels.
fn lines(map: &Map, lesson: &Lesson) -> impl Iterator<Item = ([DVec2; 2], Color)> {
    lesson.lines().map(|(leg, color)| (leg.ends.map(|end| map.pixel_of(leg.room, end)), color))
}
