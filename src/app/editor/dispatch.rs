//! Carrying out commands.

use glam::DVec2;

use super::Editor;
use super::commands::Command;
use super::document::edits::{from_clipboard, moved_to, to_clipboard};
use super::eye;
use super::panels::chooser::Chooser;
use super::tools;
use crate::app::{Host, Next, licenses, play::Play};
use crate::assets::Location;
use crate::world::Pose;

impl Editor {
    pub(super) fn dispatch(&mut self, command: Command, host: &mut Host) -> Next {
        if !self.state.finish_typing() {
            return Next::Stay;
        }
        if matches!(command, Command::Save | Command::SaveAs) {
            self.plan.end_drag(&mut self.state);
        }
        let (state, plan) = (&mut self.state, &mut self.plan);
        let (now, step) = (state.now(), state.grid.step);
        match command {
            Command::Save => self.saver.save(state),
            Command::SaveAs => self.saver.save_as(state, None),
            Command::Undo | Command::Delete if state.sketch.points.pop().is_some() => {}
            Command::Undo => {
                let action = state.document.undo();
                state.revisit("Undone", action);
            }
            // The step might move or remove the room that it is in.
            Command::Redo if state.sketch.is_begun() => {
                state.refuse("End what is half drawn, or press Esc.");
            }
            Command::Redo => {
                let action = state.document.redo();
                state.revisit("Redone", action);
            }
            Command::PlayFromStart => return self.play(now.world().start()),
            Command::PlayFromPointer => {
                let pose = eye::pose(&now, state, plan.pointer());
                return self.play(pose.unwrap_or_else(|| now.world().start()));
            }
            Command::Use(tool) => {
                plan.cancel();
                state.take_tool(tool);
            }
            Command::Duplicate => {
                state.add("Duplicate", now.copies(&state.selection, DVec2::new(step, -step)));
            }
            Command::Copy => match now.copies(&state.selection, DVec2::ZERO) {
                items if items.is_empty() => {}
                items => host.context.copy_text(to_clipboard(&items)),
            },
            Command::Paste(text) => match (from_clipboard(&text), plan.aim(state)) {
                (items, _) if items.is_empty() => {
                    state.refuse("The clipboard holds nothing of a room.")
                }
                (items, Some(aim)) => state.add("Paste", moved_to(items, aim)),
                (items, None) => state.add("Paste", items),
            },
            Command::Delete => state.delete(&state.selection.clone()),
            Command::SelectAll => {
                state.selection = now.things_in(state.room).iter().map(|it| it.subject).collect();
            }
            Command::Nudge(by) => {
                state.edit("Move", Ok(now.shift(&state.selection, by * step)));
            }
            Command::Finish => state.finish_sketch(),
            Command::Cancel if plan.cancel() | state.cancel_unfinished() => {}
            Command::Cancel if state.tool != tools::SELECT => state.tool = tools::SELECT,
            Command::Cancel => state.selection.clear(),
            Command::Fit => state.wants_fit = true,
            Command::TurnRoom(by) => {
                let count = now.names().rooms.len().max(1) as isize;
                state.open_room((state.room as isize + by).rem_euclid(count) as usize);
            }
            Command::ToggleSnap => state.grid.snaps = !state.grid.snaps,
            Command::ToggleText => self.source = self.source.is_none().then(Default::default),
            Command::Choose(kind, target) => {
                self.thumbnails.mark_stale();
                self.chooser = Some(Chooser::new(&now, kind, target));
            }
            Command::Help => self.shows_help = true,
            Command::Licenses => return licenses::open(host),
        }
        Next::Stay
    }

    fn play(&mut self, pose: Pose) -> Next {
        let file = Location::disk(self.state.document.path());
        match Play::playtest(self.state.now().world().clone(), pose, file) {
            Ok(play) => Next::Open(Box::new(play)),
            Err(error) => {
                self.state.refuse(error);
                Next::Stay
            }
        }
    }
}
