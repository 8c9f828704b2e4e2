//! The panel that sets a look's parameters and its clock.

use egui::{Align2, Button, Checkbox, Grid, RichText, ScrollArea, Slider, SliderClamping, Ui};

use super::Play;
use crate::app::{Host, theme};
use crate::assets::one_of;
use crate::level::{Param, ParamKind};

/// The clock's slider grows by so many seconds at a time.
const CLOCK_STRETCH: f64 = 30.0;
/// The height in points that the list of parameters leaves for the rest.
const ROOM_FOR_THE_REST: f32 = 170.0;

impl Play {
    pub(super) fn show_panel(&mut self, host: &mut Host) {
        let context = host.context.clone();
        theme::card(&context, "look", Align2::RIGHT_TOP, |ui| {
            // Over an error too, which a slider may be needed to mend.
            context.move_to_top(ui.layer_id());
            ui.set_max_width(270.0);
            let (look, game) = (&mut self.level.look, &self.level.game);
            ui.heading(theme::shortened(&look.wanted.folder.name(), 1));
            let mut tweaks = Vec::new();
            let height = (context.content_rect().height() - ROOM_FOR_THE_REST).max(60.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                Grid::new("parameters").spacing([12.0, 6.0]).show(ui, |ui| {
                    for (param, value) in look.wanted.params.iter() {
                        let (name, mut value) = (&param.name.value, value.to_vec());
                        ui.label(name);
                        let row = ui.name_inputs(name, |ui| edit(ui, param, &mut value));
                        tweaks.extend(row.then(|| (name.clone(), value)));
                        ui.end_row();
                    }
                });
            });
            tweaks.into_iter().for_each(|(name, value)| look.tweak(name, value, game, host));
            self.buttons(ui, host);
            ui.separator();
            self.clock_row(ui);
        });
    }

    fn buttons(&mut self, ui: &mut Ui, host: &mut Host) {
        let (look, game) = (&mut self.level.look, &self.level.game);
        let hint = |ui: &mut Ui, text: String| _ = ui.label(RichText::new(text).small().weak());
        if look.wanted.params.iter().next().is_none() {
            return hint(ui, "This look has no parameters.".into());
        }
        let is_built_in = look.wanted.folder.disk_path().is_none();
        ui.horizontal(|ui| {
            let unsaved = look.unsaved();
            let is_changed = !unsaved.is_empty();
            if ui.add_enabled(is_changed && !is_built_in, Button::new("Save")).clicked() {
                match look.wanted.save_params(&unsaved) {
                    Ok(()) => host.notices.record("saved look.toml".into()),
                    Err(error) => host.notices.error(&error),
                }
            }
            if ui.add_enabled(is_changed, Button::new("Revert")).clicked() {
                look.undo_tweaks(game, host);
            }
        });
        let of_level = game.world().style.params.iter().map(|(name, _)| name.value.as_str());
        let fixed = of_level.filter(|name| look.wanted.params.default_of(name).is_some());
        let names = one_of(fixed);
        if !names.is_empty() {
            hint(ui, format!("This level overrides what is saved for {names}."));
        }
        if is_built_in && cfg!(page) {
            hint(ui, "Only a copy of a built-in look can be saved.".into());
        } else if is_built_in {
            let name = look.wanted.folder.name();
            hint(ui, format!("To save, play a copy:\nunflat new look DIR --from {name}"));
        }
    }

    fn clock_row(&mut self, ui: &mut Ui) {
        let clock = &mut self.clock;
        ui.horizontal(|ui| {
            let label = if clock.is_paused { "Play" } else { "Pause" };
            clock.is_paused ^= ui.add(Button::new(label).min_size([56.0, 0.0].into())).clicked();
            // Its end must not follow the handle.
            let end = ui.data_mut(|data| {
                let end = data.get_temp_mut_or(egui::Id::unique("clock"), CLOCK_STRETCH);
                *end = end.max((clock.time / CLOCK_STRETCH).ceil() * CLOCK_STRETCH);
                *end
            });
            let slider = Slider::new(&mut clock.time, 0.0..=end).clamping(SliderClamping::Never);
            let slider = slider.custom_formatter(|time, _| format!("{time:.2}")).suffix(" s");
            let is_moved = ui.name_inputs("clock", |ui| ui.add(slider)).changed();
            clock.is_paused |= is_moved;
            clock.time = if clock.time.is_nan() { 0.0 } else { clock.time.clamp(-1e9, 1e9) };
        });
    }
}

/// Gives whether the value was changed.
fn edit(ui: &mut Ui, param: &Param, value: &mut [f64]) -> bool {
    let old = value.to_vec();
    match param.kind {
        ParamKind::Switch => {
            let mut is_on = value[0] != 0.0;
            ui.add(Checkbox::without_text(&mut is_on));
            value[0] = is_on.into();
        }
        ParamKind::Color => {
            let mut bytes = [0, 1, 2].map(|i| (value[i] * 255.0).round() as u8);
            if ui.color_edit_button_srgb(&mut bytes).changed() {
                value.copy_from_slice(&bytes.map(|byte| f64::from(byte) / 255.0));
            }
        }
        ParamKind::Numbers => {
            ui.vertical(|ui| {
                for (number, default) in value.iter_mut().zip(&param.default.value) {
                    ui.add(slider(number, *default, param.range));
                }
            });
        }
    }
    *value != old
}

/// With no range it reaches to twice the default, and any number can be typed.
fn slider(number: &mut f64, default: f64, range: Option<[f64; 2]>) -> Slider<'_> {
    let reach = if default == 0.0 { 1.0 } else { 2.0 * default };
    let [least, most] = range.unwrap_or([reach.min(0.0), reach.max(0.0)]);
    let clamping = if range.is_some() { SliderClamping::Edits } else { SliderClamping::Never };
    Slider::new(number, least..=most).clamping(clamping)
}
