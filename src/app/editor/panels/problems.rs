//! The list of what `unflat check` would say.

use std::path::MAIN_SEPARATOR;

use egui::{Color32, CursorIcon, Label, RichText, ScrollArea, Sense, Ui};

use super::{caption, note, plain};
use crate::app::editor::document::{Finding, Subject};
use crate::app::editor::state::State;
use crate::app::theme;
use crate::assets::{Severity, counted};

pub(super) fn color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => theme::FAULT,
        Severity::Warning => theme::ACCENT,
    }
}

/// True if the user has picked a finding that only the text can show.
pub(crate) fn show(ui: &mut Ui, state: &mut State, height: f32) -> bool {
    let (now, mut wants_text) = (state.now(), false);
    let Some(first) = now.findings.first() else {
        note(ui, "No errors or warnings.");
        return false;
    };
    let kind = if first.diagnostic.is_error() { "error" } else { "warning" };
    caption(ui, &counted(now.findings.len(), kind));
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    list.auto_shrink([false, true]).show(ui, |ui| {
        for finding in &now.findings {
            if entry(ui, state, finding) {
                go_to(state, finding);
                wants_text = now.tree.syntax_errors > 0;
            }
        }
    });
    wants_text
}

/// True if it was clicked.
fn entry(ui: &mut Ui, state: &mut State, Finding { diagnostic, line, .. }: &Finding) -> bool {
    let folder = format!("{}{MAIN_SEPARATOR}", state.now().folder);
    let inner = diagnostic.inner_place().map_or(String::new(), |place| {
        format!(", in {}", plain(place.strip_prefix(&folder).unwrap_or(&place)))
    });
    let words = format!("Line {line}{inner}: {}", theme::shortened(&diagnostic.message, 3));
    let words = RichText::new(words).size(14.0).color(color(diagnostic.severity));
    let label = ui.add(Label::new(words).wrap().sense(Sense::click()));
    if let Some(help) = &diagnostic.help {
        note(ui, help);
    }
    if let Some(kind) = diagnostic.kind
        && ui
            .small_button(format!("Allow {kind}"))
            .on_hover_text("Accept it in this level")
            .clicked()
    {
        state.edit("Allow a warning", Ok(state.now().allow(kind)));
    }
    ui.add_space(4.0);
    label.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn go_to(state: &mut State, finding: &Finding) {
    state.open_room(finding.room().unwrap_or(state.room));
    state.selection.extend(Some(finding.subject).filter(|it| !matches!(it, Subject::Room(_))));
    state.wanted_point = finding.place.map(|(_, point)| point);
    state.wanted_line = Some(finding.line);
    state.forget_what_is_gone();
}
