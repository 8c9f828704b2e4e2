//! The fields in which the beam is aimed, and what became of it.

use egui::text::CCursorRange;
use egui::{Grid, Response, RichText, TextEdit, Ui};

use crate::app::lesson::{Beam, BeamEnd, BeamTool, written_length};
use crate::app::theme;
use crate::assets::Error;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct BeamCard {
    heading: String,
    length: String,
}

impl BeamCard {
    /// A field that is empty or faulty leaves the beam to the pointer and the zoom.
    pub fn show(&mut self, ui: &mut Ui, beam_tool: &mut BeamTool, scene: &Scene<'_>) {
        let heading = typed(&self.heading, str::parse);
        let length =
            typed(&self.length, |text| Beam::check_length(text.parse().unwrap_or(f64::NAN)));
        let aim = (heading.clone().unwrap_or_default(), length.clone().unwrap_or_default());
        if aim != (beam_tool.heading, beam_tool.length) {
            (beam_tool.heading, beam_tool.length) = aim;
            ui.ctx().request_repaint();
        }
        if let Some(error) = heading.err().or(length.err()) {
            ui.label(RichText::new(error.to_string()).small().color(theme::FAULT));
        } else if let Some(beam) = beam_tool.beam() {
            let color = if beam.end == BeamEnd::Closed { theme::ACCENT } else { theme::QUIET };
            ui.label(RichText::new(beam.to_string()).color(color));
        }
        let pointer = format!("pointer: {:.1}°", beam_tool.pointed().degrees());
        let usual = format!("usual: {}", written_length(beam_tool.usual_length(scene)));
        Grid::new("beam").show(ui, |ui| {
            for (name, text, hint) in [
                ("Angle or slope", &mut self.heading, pointer),
                ("Length", &mut self.length, usual),
            ] {
                let label = ui.weak(name);
                let field = TextEdit::singleline(text).hint_text(hint).char_limit(60);
                let field = ui.add_sized([140.0, 22.0], field).labelled_by(label.id);
                if field.clicked() || field.gained_focus() {
                    select_all(&field, text);
                }
                if field.changed() {
                    ui.ctx().request_repaint();
                }
                ui.end_row();
            }
        });
    }
}

/// So that typing replaces it.
fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
    state.store(&field.ctx, field.id);
    field.ctx.request_repaint();
}

fn typed<T>(text: &str, read: impl Fn(&str) -> Result<T, Error>) -> Result<Option<T>, Error> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(read).transpose()
}
