//! One level or game in a menu: its picture, its title and a line about it.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, CursorIcon, FontId, Image, Response, Role, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, Vec2, WidgetInfo, text::LayoutJob, vec2,
};

use crate::app::{Host, catalog::display_name, theme};
use crate::assets::{Error, Location};
use crate::game::Game;
use crate::level::{GameFile, Target};
use crate::render::Look;
use crate::world::{Loaded, World};

/// A picture's height over its width.
const PICTURE_SHAPE: f32 = 0.6;
const CAPTION_HEIGHT: f32 = 92.0;
const PADDING: f32 = 12.0;
const ROUNDING: u8 = 10;

pub(super) struct Card {
    pub file: Location,
    title: String,
    about: String,
    /// `None` until it is first in sight.
    picture: Option<Result<TextureHandle, Error>>,
}

impl Card {
    pub fn new(file: Location) -> Self {
        Self { title: display_name(&file), about: String::new(), picture: None, file }
    }

    pub fn is_loaded(&self) -> bool {
        self.picture.is_some()
    }

    /// A file on disk may have changed since its picture was made, and a failure may have passed.
    pub fn forget_if_stale(&mut self) {
        if self.file.disk_path().is_some() || matches!(self.picture, Some(Err(_))) {
            self.picture = None;
        }
    }

    /// Reads the level, and draws its start for a card this many points wide.
    pub fn load(&mut self, host: &mut Host, width: f32) {
        let width = (width * host.context.pixels_per_point()).clamp(200.0, 1024.0);
        let picture = self.read().and_then(|world| {
            let look = Look::of(&world)?;
            let size = [width, width * PICTURE_SHAPE].map(|side| side.round() as u32);
            host.still(&Game::new(Arc::new(world)).scene(), &look, size)
        });
        if let Err(error) = &picture {
            self.about = theme::shortened(&error.report(), 1);
        }
        self.picture = Some(picture);
    }

    /// The world to picture. A game shows that of its title screen, or else its first.
    fn read(&mut self) -> Result<World, Error> {
        let open = |file: &Location| Loaded::open(file)?.sound();
        if let Target::Game(file) = Target::at(self.file.clone()) {
            let GameFile { folder, game, title, .. } = GameFile::open(&file)?;
            (self.title, self.about) = (game.name, game.tagline.unwrap_or_default());
            return open(&folder.join(title.level.as_ref().unwrap_or(&game.levels[0])));
        }
        let world = open(&self.file)?;
        self.title = world.about.title.clone().unwrap_or_else(|| display_name(&self.file));
        self.about = world.about.description.clone().unwrap_or_default();
        Ok(world)
    }

    /// In points.
    pub fn size(width: f32) -> Vec2 {
        vec2(width, (width * PICTURE_SHAPE).round() + CAPTION_HEIGHT)
    }

    pub fn show(&self, ui: &mut Ui, width: f32, selected: bool) -> Response {
        let size = Self::size(width);
        let picture_size = size - vec2(0.0, CAPTION_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &self.title));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        if let Some(Ok(texture)) = &self.picture {
            // Nothing is filled under the picture, as each pixel costs a software driver dearly.
            let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + picture_size.y);
            let round = |top, bottom| CornerRadius { nw: top, ne: top, sw: bottom, se: bottom };
            painter.rect_filled(caption, round(0, ROUNDING), theme::SURFACE);
            Image::new(texture).corner_radius(round(ROUNDING, 0)).paint_at(ui, picture);
        } else {
            painter.rect_filled(rect, ROUNDING, theme::SURFACE);
        }
        let write = |text: &str, size, color: Color32, most_rows, down| {
            let text = theme::shortened(text, most_rows);
            let mut job =
                LayoutJob::simple(text, FontId::proportional(size), color, width - 2.0 * PADDING);
            job.wrap.max_rows = most_rows;
            painter.galley(
                rect.min + vec2(PADDING, picture_size.y + down),
                painter.layout_job(job),
                color,
            );
        };
        let accent = theme::accent(ui.ctx());
        let is_faulty = matches!(self.picture, Some(Err(_)));
        write(&self.title, 18.0, if selected { accent } else { theme::TEXT }, 1, 9.0);
        write(&self.about, 13.5, if is_faulty { theme::FAULT } else { theme::QUIET }, 3, 35.0);
        let edge = if selected { Stroke::new(2.0, accent) } else { Stroke::new(1.0, theme::EDGE) };
        painter.rect_stroke(rect, ROUNDING, edge, StrokeKind::Outside);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}
