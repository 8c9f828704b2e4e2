//! Carrying out commands.

use glam::DVec2;

use super::{
    Editor,
    commands::Command,
    document::edits::{from_clipboard, moved_to, to_clipboard},
    eye,
    panels::Typing,
    tools,
};
use crate::{
    Pose,
    app::{self, Next},
    files::Location,
};

impl Editor {
    pub(super) fn obey(&mut self, command: Command, context: &egui::Context) -> Next {
        Typing::commit(&mut self.typing, &mut self.desk);
        let (desk, plan) = (&mut self.desk, &mut self.plan);
        let (now, step) = (desk.now(), desk.grid.step);
        match command {
            Command::Save => self.keeper.save(desk),
            Command::SaveAs => self.keeper.save_as(desk),
            Command::Undo | Command::Delete if plan.take_back() => {}
            Command::Undo => {
                let action = desk.document.undo();
                desk.revisit("Undone", action);
            }
            Command::Redo => {
                let action = desk.document.redo();
                desk.revisit("Redone", action);
            }
            Command::PlayFromStart => return self.play(now.world().start()),
            Command::PlayFromPointer => {
                let pose = eye::pose(&now, desk, plan.pointer());
                return self.play(pose.unwrap_or_else(|| now.world().start()));
            }
            Command::Use(tool) => {
                plan.cancel();
                desk.tool = tool;
            }
            Command::Duplicate => {
                desk.add("Duplicate", now.copies(&desk.selection, DVec2::new(step, -step)));
            }
            Command::Copy => match now.copies(&desk.selection, DVec2::ZERO) {
                items if items.is_empty() => {}
                items => context.copy_text(to_clipboard(&items)),
            },
            Command::Paste(text) => match (from_clipboard(&text), plan.aim(desk)) {
                (items, _) if items.is_empty() => {
                    desk.refuse("The clipboard holds nothing of a room.")
                }
                (items, Some(aim)) => desk.add("Paste", moved_to(items, aim)),
                (items, None) => desk.add("Paste", items),
            },
            Command::Delete => desk.delete(&desk.selection.clone()),
            Command::SelectAll => {
                desk.selection = now.things_in(desk.room).iter().map(|it| it.subject).collect();
            }
            Command::Nudge(by) => {
                desk.edit("Move", Ok(now.shift(&desk.selection, by * step)));
            }
            Command::Finish => plan.finish(desk),
            Command::Cancel if plan.cancel() => {}
            Command::Cancel if desk.tool != tools::SELECT => desk.tool = tools::SELECT,
            Command::Cancel => desk.selection.clear(),
            Command::Fit => plan.fit(),
            Command::TurnRoom(by) => {
                let count = now.names.rooms.len().max(1) as isize;
                desk.open_room((desk.room as isize + by).rem_euclid(count) as usize);
            }
            Command::ToggleSnap => desk.grid.snaps = !desk.grid.snaps,
            Command::ToggleText => self.source = self.source.is_none().then(Default::default),
            Command::Help => self.shows_help = true,
        }
        Next::Stay
    }

    fn play(&mut self, pose: Pose) -> Next {
        let file = Location::disk(self.desk.document.path());
        match app::trial(self.desk.now().world().clone(), pose, file) {
            Ok(game) => Next::Open(game),
            Err(error) => {
                self.desk.refuse(error);
                Next::Stay
            }
        }
    }
}
