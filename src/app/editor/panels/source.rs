//! The level's text, to read and to type in.

use std::{ops::RangeInclusive, sync::Arc};

use egui::Align;
use egui::Color32;
use egui::FontId;
use egui::Frame;
use egui::Galley;
use egui::Rect;
use egui::ScrollArea;
use egui::TextBuffer;
use egui::TextEdit;
use egui::TextFormat;
use egui::Ui;
use egui::text::{CCursor, LayoutJob};

use super::note;
use crate::app::editor::document::{Action, Difference, Snapshot, Subject};
use crate::app::editor::state::State;
use crate::app::editor::text::{Address, Tree};
use crate::app::theme;

/// In bytes. A longer text would take too long to lay out after each key.
const LONGEST: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct SourceView {
    /// What the text last scrolled to.
    followed: Option<Subject>,
}

impl SourceView {
    pub fn show(&mut self, ui: &mut Ui, state: &mut State) {
        let now = state.now();
        if now.tree.text.len() > LONGEST {
            return note(
                ui,
                "This level is too long to show. Save it from a text editor, and it is loaded here.",
            );
        }
        let subject = state.selection.first().copied().unwrap_or(Subject::Room(state.room));
        let lines = lines_of(&now.tree, subject);
        let is_new = self.followed.replace(subject) != Some(subject);
        let wanted =
            state.wanted_line.take().or(lines.clone().filter(|_| is_new).map(|it| *it.start()));
        let marked = lines.filter(|_| !state.selection.is_empty());

        // The field knows only of line feeds.
        let before = now.tree.text.replace("\r\n", "\n");
        let mut after = before.clone();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            colored(ui, text.as_str(), width, &now, marked.as_ref())
        };
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut after).code_editor().layouter(&mut layouter);
            let edit = edit.frame(Frame::NONE).desired_width(f32::INFINITY).desired_rows(30);
            let output = ui.name_inputs("Level text", |ui| edit.show(ui));
            if let Some(line) = wanted {
                let above =
                    before.split_inclusive('\n').take(line - 1).flat_map(str::chars).count();
                let row: Rect = output.galley.pos_from_cursor(CCursor::new(above));
                ui.scroll_to_rect(row.translate(output.galley_pos.to_vec2()), Some(Align::Center));
            }
            output.response.has_focus()
        });
        if after != before {
            let action = Action { target: Some(Address::default()), ..Action::new("Type") };
            state
                .document
                .set_text(action, retyped(&now.tree, &Difference::between(&before, &after)));
            state.forget_what_is_gone();
        }
        // Typing here might move or break the room that it is in.
        if shown.inner {
            state.leave_sketch();
        }
    }
}

/// Counted from 1.
fn lines_of(tree: &Tree, subject: Subject) -> Option<RangeInclusive<usize>> {
    let extent = tree.get(&subject.address()).filter(|_| subject != Subject::Level)?.extent();
    let line = |offset: usize| tree.text.bytes().take(offset).filter(|&it| it == b'\n').count() + 1;
    Some(line(extent.start)..=line(extent.end))
}

/// The text with a change that was made to its copy with plain line feeds.
fn retyped(tree: &Tree, change: &Difference) -> String {
    let text = &tree.text;
    let is_second_half = |at: usize| at > 0 && text.as_bytes()[at - 1..].starts_with(b"\r\n");
    let place = |offset| (0..=text.len()).filter(|&at| !is_second_half(at)).nth(offset);
    let [start, end] = [0, change.old.len()].map(|it| place(change.at + it).unwrap_or(text.len()));
    let new = change.new.replace("\r\n", "\n").replace('\n', tree.newline());
    [&text[..start], &new, &text[end..]].concat()
}

fn colored(
    ui: &Ui,
    text: &str,
    width: f32,
    level: &Snapshot,
    marked: Option<&RangeInclusive<usize>>,
) -> Arc<Galley> {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let color = match line.trim_start() {
            comment if comment.starts_with('#') => theme::QUIET,
            _ if line.starts_with('[') => theme::ACCENT,
            _ => theme::TEXT,
        };
        let background = match level.findings.iter().find(|finding| finding.line == number) {
            Some(finding) => {
                super::problems::color(finding.diagnostic.severity).gamma_multiply(0.3)
            }
            None if marked.is_some_and(|lines| lines.contains(&number)) => theme::EDGE,
            None => Color32::TRANSPARENT,
        };
        job.append(
            line,
            0.0,
            TextFormat { background, ..TextFormat::simple(FontId::monospace(13.0), color) },
        );
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(FontId::monospace(13.0), theme::TEXT));
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
