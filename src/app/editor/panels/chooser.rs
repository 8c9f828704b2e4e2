//! The dialog in which a path is picked.

use egui::Context;

use super::{browser::Browser, dialog, palette, thumbnails::Thumbnails};
use crate::app::FileKind;
use crate::app::editor::{document::Snapshot, state::State, text::Address};
use crate::level::write::Value;

pub(crate) struct Chooser {
    kind: FileKind,
    /// The value to set. With none, an image is picked as from the palette.
    target: Option<Address>,
    browser: Browser,
}

impl Chooser {
    pub fn new(level: &Snapshot, kind: FileKind, target: Option<Address>) -> Self {
        let current = target.as_ref().and_then(|address| level.tree.value(address));
        let current = current.as_ref().and_then(Value::as_str).unwrap_or_default();
        Self { kind, target, browser: Browser::new(&level.folder, kind, current) }
    }

    /// False once it is done with.
    pub fn show(
        &mut self,
        context: &Context,
        state: &mut State,
        thumbnails: &mut Thumbnails,
    ) -> bool {
        let shown = dialog(context, "chooser", |ui| {
            ui.heading(match self.kind {
                FileKind::Image => "Choose an image",
                FileKind::Font => "Choose a font",
                FileKind::Look => "Choose a look",
                FileKind::Level => "Choose a level",
                FileKind::Script => "Choose a script",
                FileKind::Sound => "Choose a sound",
            });
            let picked =
                self.browser.show(ui, (self.kind == FileKind::Image).then_some(thumbnails));
            ui.add_space(6.0);
            (picked, ui.button("Cancel").clicked())
        });
        let is_dismissed = shown.should_close();
        match (shown.inner, &self.target) {
            ((Some(path), _), Some(address)) if self.kind == FileKind::Image => {
                state
                    .edit("Change the image", Ok(state.now().set_images([address.clone()], &path)));
            }
            ((Some(path), _), Some(address)) if self.kind == FileKind::Script => {
                state.edit("Choose a script", Ok(state.now().set_script(address, &path)));
            }
            ((Some(path), _), Some(address)) => state.set(address, Some(path.into())),
            ((Some(path), _), None) => palette::pick(state, path),
            ((None, is_cancelled), _) => return !is_cancelled && !is_dismissed,
        }
        false
    }
}
