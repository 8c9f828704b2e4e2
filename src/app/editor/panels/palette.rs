//! The strip of the level's images, under the plan.

use egui::{Align, Layout, ScrollArea, Ui, Vec2, vec2};

use super::{caption, note, plain, thumbnails::Thumbnails, widgets};
use crate::app::FileKind;
use crate::app::editor::document::images::{image_address, image_key};
use crate::app::editor::tools::{self, Tool, Work};
use crate::app::editor::{commands::Command, state::State};
use crate::level::write::Value;

/// The side of an image's button.
const TILE: f32 = 54.0;

pub(crate) fn show(
    ui: &mut Ui,
    state: &mut State,
    thumbnails: &mut Thumbnails,
    asked: &mut Vec<Command>,
) {
    let now = state.now();
    let listed = &now.files().images;
    let unlisted = state.image.clone().filter(|path| !listed.contains(path));
    ui.horizontal(|ui| {
        caption(ui, "Images");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let browse = ui.small_button("Browse").on_hover_text("Pick one from another folder");
            asked.extend(browse.clicked().then_some(Command::Choose(FileKind::Image, None)));
        });
    });
    if listed.is_empty() && unlisted.is_none() {
        return note(ui, "PNG and JPEG files in the level's folder show here.");
    }
    let chosen = chosen(state);
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            for path in listed.iter().chain(&unlisted) {
                let (name, is_chosen) = (plain(path), chosen.as_ref() == Some(path));
                let (response, _) = widgets::tile(ui, &name, Vec2::splat(TILE), is_chosen);
                let about = thumbnails.paint(ui, &now.folder.join(path), response.rect.shrink(3.0));
                if response.on_hover_text(format!("{name}\n{about}")).clicked() {
                    pick(state, path.clone());
                }
            }
        });
    });
}

/// Gives the image to what is selected, or else to a tool that places one.
pub(super) fn pick(state: &mut State, path: String) {
    // With such a tool in hand, what is selected is only the last thing that it placed.
    if !places_images(state.tool) {
        let keys = state.selection.iter().copied().filter_map(image_address);
        let changes = state.now().set_images(keys, &path);
        if !changes.is_empty() {
            state.edit("Change the image", Ok(changes));
            return;
        }
        state.take_tool(tools::OBJECTS.iter().find(|it| places_images(it)).unwrap_or(state.tool));
    }
    state.image = Some(path);
}

/// The image that a pick would replace.
fn chosen(state: &State) -> Option<String> {
    if places_images(state.tool) {
        return Some(state.tool_image());
    }
    let address = state.selection.iter().copied().find_map(image_address)?;
    state.now().tree.value(&address).as_ref().and_then(Value::as_str).map(Into::into)
}

fn places_images(tool: &Tool) -> bool {
    matches!(tool.work, Work::Draw(kind, _) if image_key(kind.table()).is_some())
}
