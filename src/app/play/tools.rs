//! The panels of the geometry tools.

use egui::{
    Align2, Context, Grid, Image, Pos2, Rect, RichText, Sense, Shape, Stroke, TextureHandle, Ui,
    vec2,
};
use glam::{DMat2, DVec2};

use crate::app::Host;
use crate::app::lesson::{CORNER_COLORS, Holonomy, Lesson, Map, Triangle};
use crate::app::theme::{self, hints};
use crate::assets::Error;
use crate::game::Game;
use crate::render::Look;
use crate::scene::Scene;

pub(super) struct Tools {
    pub lesson: Lesson,
    pub shows_readout: bool,
    map_size: MapSize,
    /// Made when it is first shown, and again when its size changes.
    map: Option<(Map, TextureHandle)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MapSize {
    Hidden,
    Beside,
    Whole,
}

impl Tools {
    pub fn new(game: &Game) -> Self {
        Self {
            lesson: Lesson::new(game.pose()),
            shows_readout: false,
            map_size: MapSize::Hidden,
            map: None,
        }
    }

    pub fn start_over(&mut self, game: &Game) {
        self.forget_world();
        self.lesson.start_frame = game.pose().frame();
    }

    /// Poses and legs mean nothing to another world.
    pub fn forget_world(&mut self) {
        self.lesson.clear();
        self.map = None;
    }

    pub fn toggle_trail(&mut self, host: &mut Host) {
        self.lesson.shows_trail ^= true;
        host.notices.say(if self.lesson.shows_trail { "Trail on" } else { "Trail off" });
    }

    pub fn toggle_beam(&mut self, host: &mut Host) {
        self.lesson.shows_beam ^= true;
        host.notices.say(if self.lesson.shows_beam {
            "Beam on: aim with the pointer"
        } else {
            "Beam off"
        });
    }

    /// At a point of the view.
    pub fn put_corner(&mut self, game: &Game, at: DVec2, host: &mut Host) {
        if let Err(refusal) = self.lesson.put_corner(&game.scene(), at) {
            host.notices.say(refusal.to_string());
        }
    }

    pub fn next_map_size(&mut self) {
        self.map_size = match self.map_size {
            MapSize::Hidden => MapSize::Beside,
            MapSize::Beside => MapSize::Whole,
            MapSize::Whole => MapSize::Hidden,
        };
    }

    pub fn hide_map(&mut self) {
        self.map_size = MapSize::Hidden;
    }

    pub fn show(&mut self, game: &Game, scene: &Scene<'_>, host: &mut Host) {
        if let Err(error) = self.show_map(scene, host) {
            self.map_size = MapSize::Hidden;
            host.notices.error(&error);
        }
        let has_triangle = self.lesson.triangle.corners() > 0;
        if self.map_size == MapSize::Whole || !(has_triangle || self.shows_readout) {
            return;
        }
        theme::card(&host.context, "lesson", Align2::LEFT_BOTTOM, |ui| {
            ui.set_width(250.0);
            if has_triangle {
                triangle(ui, &self.lesson.triangle);
            }
            if has_triangle && self.shows_readout {
                ui.separator();
            }
            if self.shows_readout {
                readout(ui, game, self.lesson.holonomy(game.pose()));
            }
        });
    }

    fn show_map(&mut self, scene: &Scene<'_>, host: &mut Host) -> Result<(), Error> {
        let context = host.context.clone();
        let whole = context.content_rect().size() - vec2(2.0, 2.0) * theme::GAP;
        let size = match self.map_size {
            MapSize::Hidden => return Ok(()),
            MapSize::Beside => vec2(0.38 * whole.x, whole.y.min(0.38 * whole.x)),
            MapSize::Whole => whole,
        };
        let pixels = (size * context.pixels_per_point()).round().max(vec2(16.0, 16.0));
        let wanted = [pixels.x as u32, pixels.y as u32];
        let (map, texture) =
            match self.map.take().filter(|(_, old)| old.resolution_vec2() == pixels) {
                Some(kept) => self.map.insert(kept),
                None => {
                    let map =
                        Map::new(scene.world, wanted, context.pixels_per_point().into(), None);
                    let texture = host.still(&map.scene(), &Look::load("flat")?, wanted)?;
                    self.map.insert((map, texture))
                }
            };
        theme::floating(&context, "map", Align2::RIGHT_TOP, |ui| {
            let size = pixels / context.pixels_per_point();
            let rect = ui.add(Image::new(&*texture).fit_to_exact_size(size).corner_radius(8)).rect;
            mark_map(&context, ui, rect, map, &self.lesson, scene);
        });
        Ok(())
    }
}

/// Draws the lesson's lines and the player over the map's picture.
fn mark_map(context: &Context, ui: &Ui, rect: Rect, map: &Map, lesson: &Lesson, scene: &Scene<'_>) {
    let painter = ui.painter_at(rect);
    let place = |room, at| {
        let pixel = map.pixel_of(room, at);
        rect.min + vec2(pixel.x as f32, pixel.y as f32) / context.pixels_per_point()
    };
    for (legs, color) in lesson.lines(scene) {
        for leg in legs {
            let stroke = Stroke::new(2.0, theme::color(color));
            painter.line_segment(leg.ends.map(|end| place(leg.room, end)), stroke);
        }
    }
    let (pose, color) = (scene.eye, theme::color(scene.world.player.color));
    painter.circle(place(pose.room, pose.at), 5.5, color, Stroke::new(2.0, theme::BACKGROUND));
    painter.rect_stroke(rect, 8, Stroke::new(1.0, theme::EDGE), egui::StrokeKind::Inside);
}

fn triangle(ui: &mut Ui, triangle: &Triangle) {
    let Some(measured) = triangle.measured() else {
        ui.label(format!("Triangle: {} of 3 corners", triangle.corners()));
        return hints(ui, &[("C", "next corner"), ("X", "clear")]);
    };
    ui.horizontal(|ui| {
        for (number, (angle, color)) in measured.angles.into_iter().zip(CORNER_COLORS).enumerate() {
            if number > 0 {
                ui.weak("+");
            }
            ui.label(RichText::new(format!("{angle:.1}°")).size(17.0).color(theme::color(color)));
        }
    });
    ui.label(RichText::new(format!("= {:.1}°", measured.sum())).size(30.0));
    ui.label(RichText::new(measured.meaning()).small().weak());
}

fn readout(ui: &mut Ui, game: &Game, holonomy: Holonomy) {
    let turn = match holonomy.turn {
        turn if turn.abs() < 0.05 => "none".into(),
        turn if turn.abs() > 179.95 => "180°".into(),
        turn => format!("{:.1}° {}", turn.abs(), if turn > 0.0 { "left" } else { "right" }),
    };
    let rows = [
        ("Room", theme::shortened(game.world().room_name(game.pose().room()), 1)),
        ("Portals", game.crossings().to_string()),
        ("Turn", turn),
        ("Scale", times(holonomy.scale)),
        ("Stretch", times(holonomy.stretch)),
        ("Mirrored", if holonomy.mirrored { "yes" } else { "no" }.into()),
    ];
    ui.horizontal(|ui| {
        Grid::new("readout").min_col_width(72.0).max_col_width(90.0).show(ui, |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.add(egui::Label::new(value).truncate());
                ui.end_row();
            }
        });
        letter_f(ui, holonomy.matrix);
    });
}

fn times(factor: f64) -> String {
    let short = |number: f64| (number * 100.0).round() / 100.0;
    if factor < 0.995 {
        format!("÷ {}", short(1.0 / factor))
    } else {
        format!("× {}", short(factor))
    }
}

/// The letter as it looked at the start, and over it as it would look now, at one size.
fn letter_f(ui: &mut Ui, matrix: DMat2) {
    const STROKES: [&[(f64, f64)]; 2] =
        [&[(-0.4, -0.8), (-0.4, 0.8), (0.5, 0.8)], &[(-0.4, 0.05), (0.3, 0.05)]];
    let (rect, _) = ui.allocate_exact_size(vec2(76.0, 120.0), Sense::hover());
    let unit = matrix / crate::geometry::scales(matrix)[1];
    for (matrix, color) in [(DMat2::IDENTITY, theme::EDGE), (unit, theme::ACCENT)] {
        let place = |&point: &(f64, f64)| -> Pos2 {
            let point = matrix * DVec2::from(point) * 34.0;
            rect.center() + vec2(point.x as f32, -point.y as f32)
        };
        for points in STROKES {
            ui.painter()
                .add(Shape::line(points.iter().map(place).collect(), Stroke::new(4.0, color)));
        }
    }
}
