//! The steps to a first link, and the keys.

use egui::{Context, Grid, Id, Key, Modal, ScrollArea, TextWrapMode, Ui, vec2};

use super::caption;
use crate::app::theme;

const STEPS: [&str; 4] = [
    "1.  With Portal, drag along a wall to mark a doorway.",
    "2.  Click Add room, and mark a doorway there too.",
    "3.  With Link, click the inside of one doorway, then go to the other room and click the other.",
    "4.  Point at the floor and press Space to walk through.",
];

const KEYS: [(&str, &str); 18] = [
    ("Space", "Play from the pointer, and come back"),
    ("F5", "Play from the start"),
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    ("F", "Show the whole room"),
    ("PgUp PgDn", "Previous or next room"),
    ("Shift-click", "Add to the selection"),
    ("Arrows", "Move it by one step"),
    ("Ctrl+D", "Duplicate"),
    ("Ctrl+C Ctrl+V", "Copy, paste at the pointer"),
    ("Delete", "Delete, or take back a corner"),
    ("Enter Esc", "End or cancel a line"),
    ("G", "Snapping on or off"),
    ("Ctrl+Z Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save"),
    ("Ctrl+Shift+S", "Save in a new file"),
    ("F2", "Show the text"),
    ("F4", "Licences"),
];

#[derive(PartialEq, Eq)]
pub(crate) enum Answer {
    Close,
    Licenses,
}

/// `None` for as long as it stays.
pub(crate) fn show(context: &Context) -> Option<Answer> {
    let modal = Modal::new(Id::unique("help"))
        .frame(theme::card_frame().fill(theme::SURFACE).inner_margin(20));
    let shown = modal.show(context, |ui| {
        let space = (context.content_rect().size() - vec2(70.0, 110.0)).max(vec2(60.0, 60.0));
        ui.set_max_size(space);
        ScrollArea::both().min_scrolled_width(space.x).min_scrolled_height(space.y).show(
            ui,
            |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                ui.heading("Make a linked level");
                for step in STEPS {
                    ui.label(step);
                }
                ui.add_space(12.0);
                caption(ui, "Keys");
                keys(ui);
            },
        );
        ui.add_space(12.0);
        ui.horizontal(|ui| ["Close", "Licences"].map(|name| ui.button(name).clicked())).inner
    });
    let is_pressed = |key| context.input(|input| input.key_pressed(key));
    let [closes, wants_licenses] = shown.inner;
    match wants_licenses || is_pressed(Key::F4) {
        true => Some(Answer::Licenses),
        false => (closes || shown.should_close() || is_pressed(Key::F1)).then_some(Answer::Close),
    }
}

fn keys(ui: &mut Ui) {
    let (left, right) = KEYS.split_at(KEYS.len() / 2);
    Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
        for row in left.iter().zip(right) {
            for (key, work) in [row.0, row.1] {
                theme::key_caps(ui, key);
                ui.label(*work);
            }
            ui.end_row();
        }
    });
}
