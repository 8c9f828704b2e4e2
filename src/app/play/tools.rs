//! The panels of the geometry tools.

use egui::{
    Align2, Grid, Id, LayerId, Order, Pos2, Response, RichText, Sense, Shape, Stroke, Ui, vec2,
};
use glam::{DMat2, DVec2};

use super::beam_card::BeamCard;
use super::map_view::MapView;
use crate::app::Host;
use crate::app::lesson::{CORNER_COLORS, Holonomy, Lesson, Ruler, Snap, Triangle, written_length};
use crate::app::theme::{self, hints};
use crate::game::Game;
use crate::scene::Scene;
use crate::world::WorldId;

const CARD: &str = "lesson";
/// How near the pointer must come for the ruler to snap, in points.
const SNAP_REACH: f32 = 8.0;

pub(super) struct Tools {
    pub lesson: Lesson,
    pub shows_readout: bool,
    pub map: MapView,
    beam_card: BeamCard,
    /// Of the world that the tools know.
    revision: WorldId,
}

impl Tools {
    pub fn new(game: &Game) -> Self {
        let (shows_readout, map, beam_card) = Default::default();
        let revision = game.world().revision;
        Self { lesson: Lesson::new(game.pose()), shows_readout, map, beam_card, revision }
    }

    pub fn start_over(&mut self, game: &Game) {
        self.forget_world();
        self.lesson.start_frame = game.pose().frame();
    }

    pub fn forget_world(&mut self) {
        self.lesson.forget_world();
        self.map.forget_world();
    }

    /// Forgets what has been worked out, if portals have changed since.
    pub fn follow_portals(&mut self, game: &Game) {
        if std::mem::replace(&mut self.revision, game.world().revision) != game.world().revision {
            self.lesson.forget_portals();
            self.map.forget_world();
        }
    }

    pub fn toggle_trail(&mut self, host: &mut Host) {
        self.lesson.shows_trail ^= true;
        host.notices.say(if self.lesson.shows_trail { "Trail on" } else { "Trail off" });
    }

    pub fn toggle_beam(&mut self, host: &mut Host) {
        self.lesson.shows_beam ^= true;
        host.notices.say(if self.lesson.shows_beam {
            "Beam on: aim with the pointer, or type an angle or a slope"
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

    pub fn update(&mut self, scene: &Scene<'_>, picture: &Response) {
        let under_pointer =
            picture.ctx.pointer_latest_pos().and_then(|at| picture.ctx.layer_id_at(at));
        self.lesson.beam_tool.is_held = under_pointer == Some(card_layer());
        self.lesson.snap_reach =
            scene.view * f64::from(SNAP_REACH / picture.rect.height().max(1.0));
        self.lesson.update(scene, picture.contains_pointer());
    }

    pub fn is_in_use(&self) -> bool {
        self.sections().contains(&true) || self.map.is_whole()
    }

    /// Whether the card has the ruler, the triangle, the readout and the beam.
    fn sections(&self) -> [bool; 4] {
        let lesson = &self.lesson;
        [lesson.shows_ruler, lesson.triangle.corners() > 0, self.shows_readout, lesson.shows_beam]
    }

    /// The card, and the map if it is at the side.
    pub fn show(&mut self, game: &Game, scene: &Scene<'_>, host: &mut Host) {
        if self.sections().contains(&true) {
            self.show_card(game, scene, host);
        }
        if !self.map.is_whole() {
            self.show_map(scene, host);
        }
    }

    pub fn show_map(&mut self, scene: &Scene<'_>, host: &mut Host) {
        if let Err(error) = self.map.show(&self.lesson, scene, host) {
            self.map.hide();
            host.notices.error(&error);
        }
    }

    fn show_card(&mut self, game: &Game, scene: &Scene<'_>, host: &Host) {
        let [has_ruler, has_triangle, has_readout, has_beam] = self.sections();
        let Self { lesson, beam_card, .. } = self;
        theme::card(&host.context, CARD, Align2::LEFT_BOTTOM, |ui| {
            ui.set_width(250.0);
            let mut is_first = true;
            let mut section = |is_shown: bool, contents: &mut dyn FnMut(&mut Ui)| {
                if is_shown {
                    if !std::mem::take(&mut is_first) {
                        ui.separator();
                    }
                    contents(ui);
                }
            };
            section(has_ruler, &mut |ui| lesson.ruler.iter().for_each(|it| ruler(ui, it)));
            section(has_triangle, &mut |ui| triangle(ui, &lesson.triangle));
            section(has_readout, &mut |ui| readout(ui, game, lesson.holonomy(game.pose())));
            // The card grows upward, so fields at its foot stay where they are.
            section(has_beam, &mut |ui| beam_card.show(ui, &mut lesson.beam_tool, scene));
        });
    }
}

fn card_layer() -> LayerId {
    LayerId::new(Order::Middle, Id::unique(CARD))
}

fn ruler(ui: &mut Ui, ruler: &Ruler) {
    match &ruler.way {
        Ok(Some(path)) => {
            ui.weak(if path.shortest { "Shortest way" } else { "A way, not proved the shortest" });
            let row = ui.horizontal(|ui| {
                ui.label(RichText::new(written_length(path.length)).size(30.0));
                let words = ruler.snap.map(|snap| match snap {
                    Snap::Middle => "to its middle",
                    Snap::Corner => "to the corner",
                });
                if let Some(words) = words {
                    ui.label(RichText::new(words).color(theme::ACCENT));
                }
            });
            row.response
        }
        Ok(None) => ui.label("No way leads to the pointer."),
        Err(error) => ui.label(RichText::new(error.to_string()).small().color(theme::FAULT)),
    };
}

fn triangle(ui: &mut Ui, triangle: &Triangle) {
    let Some(measured) = triangle.measured else {
        ui.label(format!("Triangle: {} of 3 corners", triangle.corners()));
        sides(ui, triangle);
        return hints(ui, [("C", "next corner"), ("X", "clear")]);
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
    sides(ui, triangle);
}

/// Each length comes after the colours of the corners that it joins.
fn sides(ui: &mut Ui, triangle: &Triangle) {
    for (number, length) in triangle.lengths().enumerate() {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(40.0, 14.0), Sense::hover());
            let ends = [-15.0, 15.0].map(|x| rect.center() + vec2(x, 0.0));
            ui.painter().line_segment(ends, Stroke::new(2.0, theme::TEXT));
            for (end, corner) in ends.into_iter().zip([number, (number + 1) % 3]) {
                ui.painter().circle_filled(end, 5.0, theme::color(CORNER_COLORS[corner]));
            }
            ui.label(written_length(length));
        });
    }
}

fn readout(ui: &mut Ui, game: &Game, holonomy: Holonomy) {
    let turn = match holonomy.turn {
        turn if turn.abs() < 0.05 => "none".into(),
        turn if turn.abs() > 179.95 => "180°".into(),
        turn => format!("{:.1}° {}", turn.abs(), if turn > 0.0 { "left" } else { "right" }),
    };
    let rows = [
        ("Room", theme::shortened(game.world().room_name(game.pose().room()), 1)),
        ("x", coordinate(game.pose().at().x)),
        ("y", coordinate(game.pose().at().y)),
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

fn coordinate(value: f64) -> String {
    // Adding zero takes the sign off a zero.
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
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
