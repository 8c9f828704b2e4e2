//! The fields of a number, a point, or a list of points.

use std::cell::Cell;

use egui::{DragValue, Ui, vec2};

use super::note;
use crate::app::editor::typing::{Form, Slot, Typing};
use crate::app::editor::{state::State, text::Address};
use crate::level::{keys::Range, write::Value};

/// A longer list of points is edited on the plan or in the text.
const MOST_POINTS: usize = 12;

pub(super) fn show(ui: &mut Ui, state: &mut State, address: &Address, value: &Value, range: Range) {
    let mut field = |ui: &mut Ui, indices: &[usize], old: f64| {
        let slot = Slot { value: value.clone(), indices: indices.to_vec(), range };
        field(ui, state, address, slot, old);
    };
    match (value.as_number(), value.as_point(), value.as_points().unwrap_or_default()) {
        (Some(old), ..) => field(ui, &[], old),
        (_, Some(old), _) => {
            ui.horizontal(|ui| (0..2).for_each(|axis| field(ui, &[axis], old[axis])));
        }
        (.., points) if points.len() > MOST_POINTS => {
            note(ui, &format!("{} corners", points.len()));
        }
        (.., points) => {
            for (row, old) in points.into_iter().enumerate() {
                ui.horizontal(|ui| (0..2).for_each(|axis| field(ui, &[row, axis], old[axis])));
            }
        }
    }
}

/// A number that fits is set as it is typed. Any other text is held, as a text field's is.
fn field(ui: &mut Ui, state: &mut State, address: &Address, slot: Slot, old: f64) {
    let (field, range) = (ui.next_auto_id(), slot.range);
    // Typing starts from all the digits, so that a look at a number does not round it.
    let is_typed_in = ui.memory(|memory| memory.has_focus(field));
    let spell = |number: f64, _| match is_typed_in || number.abs() < 1e-3 {
        true => number.to_string(),
        false => ((number * 1e3).round() / 1e3).to_string(),
    };
    // The widget shows its text only to the parser.
    let (mut new, typed) = (old, Cell::new(None));
    let parse = |text: &str| {
        typed.set(is_typed_in.then(|| text.to_owned()));
        slot.parse(text).ok()
    };
    let response = ui.add(
        DragValue::new(&mut new)
            .range(range.least..=range.most)
            .clamp_existing_to_range(false)
            .update_while_editing(true)
            .speed(if range.whole { 0.1 } else { 0.02 })
            .min_size(vec2(66.0, 20.0))
            .clip_text(true)
            .custom_parser(parse)
            .custom_formatter(spell),
    );
    let typed = typed.into_inner();
    if typed.is_some() || new != old {
        state.typing.take_if(|it| it.field == field);
    }
    if new != old {
        state.set(address, Some(slot.filled(if range.whole { new.round() } else { new }.into())));
    } else if let Some(text) = typed.filter(|text| slot.parse(text).is_err())
        && state.finish_typing()
    {
        let (rect, address, form) = (response.rect, address.clone(), Form::Number(slot));
        let (is_required, refusal) = (true, None);
        state.typing = Some(Typing { field, rect, address, text, form, is_required, refusal });
    }
}
