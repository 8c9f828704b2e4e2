//! The keys of what is selected, or else of the room, and what can be done to it.

use egui::{RichText, ScrollArea, Ui};

use super::{fields::Inspector, note, plain};
use crate::app::editor::document::{Snapshot, Subject, glue::Glue};
use crate::app::editor::{commands::Command, state::State};
use crate::assets::quoted;
use crate::level::ItemKind;

pub(crate) fn show(ui: &mut Ui, state: &mut State, asked: &mut Vec<Command>) {
    let subject = match state.selection[..] {
        [] if state.has_room() => Subject::Room(state.room),
        [] => Subject::Level,
        [only] => only,
        _ => {
            heading(ui, &format!("{} things", state.selection.len()));
            ui.horizontal(|ui| item_buttons(ui, asked));
            return;
        }
    };
    heading(ui, title(subject));
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        Inspector { state, asked }.table(ui, &subject.address(), subject.table());
        ui.add_space(6.0);
        match subject {
            Subject::Room(room) => room_extras(ui, state, room),
            Subject::Link(_) => link_extras(ui, state, subject, asked),
            Subject::Item { room, .. } => item_extras(ui, state, subject, room, asked),
            Subject::Level | Subject::Start => {}
        }
    });
}

fn heading(ui: &mut Ui, text: &str) {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    ui.label(RichText::new(first.chain(letters).collect::<String>()).size(18.0));
    ui.add_space(2.0);
}

fn title(subject: Subject) -> &'static str {
    if subject.is(ItemKind::Pickup) { "pick-up" } else { subject.table().name }
}

fn item_buttons(ui: &mut Ui, asked: &mut Vec<Command>) {
    asked.extend(
        ui.button("Duplicate").on_hover_text("Ctrl+D").clicked().then_some(Command::Duplicate),
    );
    asked.extend(ui.button("Delete").clicked().then_some(Command::Delete));
}

fn room_extras(ui: &mut Ui, state: &mut State, room: usize) {
    ui.horizontal(|ui| {
        let tip = "Adds a room that is `like` this one, and follows its changes";
        if ui.button("Copy room").on_hover_text(tip).clicked() {
            state.add_room("Copy room", state.now().copy_room(room));
        }
        if ui.button("Delete room").clicked() {
            state.delete(&[Subject::Room(room)]);
        }
    });
}

fn item_extras(
    ui: &mut Ui,
    state: &mut State,
    item: Subject,
    home: usize,
    asked: &mut Vec<Command>,
) {
    let now = state.now();
    ui.horizontal(|ui| item_buttons(ui, asked));
    if let Some(original) = now.names().rooms.get(home).filter(|_| home != state.room) {
        let name = quoted(&original.name);
        note(
            ui,
            &format!("This room has it from {name}. A change is made there, and in every copy."),
        );
    }
    let Some((_, portal)) = now.thing(item).filter(|_| item.is(ItemKind::Portal)) else { return };
    let mut glues = now.glue_in(state.room);
    glues.retain(|Glue { ends: [a, b], .. }| {
        [[*a, *b], [*b, *a]].iter().any(|it| it == portal.geometry.points())
    });
    glues.dedup_by_key(|glue| glue.link);
    if glues.is_empty() {
        note(ui, "It is a wall until it is linked. Use the Link tool.");
    }
    for glue in glues {
        if ui.button(format!("Link to {}", room_name(&now, glue.far_room))).clicked() {
            state.selection = vec![glue.link];
        }
    }
}

fn link_extras(ui: &mut Ui, state: &mut State, link: Subject, asked: &mut Vec<Command>) {
    let now = state.now();
    let glue = now.glue_in(state.room).into_iter().find(|glue| glue.link == link);
    let glue = glue.filter(|glue| glue.far_room != state.room);
    ui.horizontal_wrapped(|ui| {
        if let Some(glue) = &glue {
            if ui.button("Other end").clicked() {
                state.open_room(glue.far_room);
                (state.selection, state.wanted_point) = (vec![link], Some(glue.far_middle));
            }
            let far = room_name(&now, glue.far_room);
            let tip = format!("Gives {far} this room's floor, lined up so that no seam shows");
            if ui.button("Match floors").on_hover_text(tip).clicked() {
                state.edit("Match floors", Ok(now.continue_floor(state.room, glue)));
            }
        }
        asked.extend(ui.button("Delete").clicked().then_some(Command::Delete));
    });
    note(ui, "Its two arrows are glued head to head. Unequal portals scale the world.");
}

fn room_name(level: &Snapshot, room: usize) -> String {
    plain(&level.world().rooms[room].name)
}
