//! The list of keys. Each line is a button too, for a keyboard that lacks the key.

use egui::{Align2, Button, Context, Grid, PointerButton, ScrollArea, Ui};

use super::Play;
use super::buttons::{self, Switch};
use super::keymap::{Binding, Command, LEARNING, MAKING, PLAYING, SOUND};
use crate::app::theme;
use crate::level::Tool;

/// Each with the tool that it needs.
const WALKING: [(Option<Tool>, &str, &str); 4] = [
    (None, "W A S D", "Walk, as the arrows do"),
    (Some(Tool::MouseWalk), "Mouse", "Hold to walk toward the pointer"),
    (Some(Tool::PathWalk), "Mouse", "Double-click to walk there"),
    (Some(Tool::Run), "Shift", "Hold to run"),
];

/// The window's width, in points, from which the help has two columns.
const WIDE: f32 = 720.0;

pub(in crate::app) struct Line {
    /// Names with spaces between. Empty for a command whose keys have all gone to buttons.
    pub keys: String,
    pub text: String,
    command: Option<Command>,
}

impl Line {
    fn note((keys, text): (impl Into<String>, impl AsRef<str>)) -> Self {
        Self { keys: keys.into(), text: theme::shortened(text.as_ref(), 1), command: None }
    }
}

impl Play {
    /// Each with its heading, and perhaps with no line.
    fn help_sections(&self) -> [(&'static str, Vec<Line>); 5] {
        let keymap = &self.keymap;
        let commands = |bindings: &[&'static [Binding]]| {
            let allowed = bindings.iter().copied().flatten().filter(|it| keymap.allows(it.0));
            Vec::from_iter(allowed.map(|&Binding(command, _, _, text)| Line {
                command: Some(command),
                ..Line::note((keymap.cap(command).unwrap_or_default(), text))
            }))
        };
        let is_listed = |it: &&buttons::Button| it.is_declared() || self.listens_to(&it.name);
        let own = buttons::described(keymap.buttons.iter().filter(is_listed));
        let has_mouse =
            keymap.button(Switch::Mouse(PointerButton::Primary)).filter(is_listed).is_none();
        let walking = WALKING.into_iter().filter(|&(tool, keys, _)| {
            tool.is_none_or(|tool| keymap.has(tool)) && (has_mouse || keys != "Mouse")
        });
        let walking = walking.map(|(_, keys, text)| Line::note((keys, text)));
        let [onward, way_out] = self.origin.bindings();
        let has_declared = keymap.buttons.iter().any(buttons::Button::is_declared);
        [
            (
                if has_declared { "This game" } else { "This level" },
                own.into_iter().map(Line::note).collect(),
            ),
            ("Play", walking.chain(commands(&[PLAYING, onward, way_out])).collect()),
            ("Sound", commands(&[SOUND])),
            ("Understand", commands(&[LEARNING])),
            ("Make", commands(&[MAKING])),
        ]
    }

    /// All that the player can press, for a page that takes the place of the help.
    pub(in crate::app) fn help_lines(&self) -> impl Iterator<Item = Line> {
        let lines = self.help_sections().into_iter().flat_map(|(_, lines)| lines);
        lines.filter(|line| !line.keys.is_empty() && line.command != Some(Command::Help))
    }

    /// Gives the command that was clicked.
    pub(super) fn show_help(&self, context: &Context) -> Option<Command> {
        let mut sections = Vec::from(self.help_sections());
        // A player who has none of an author's tools needs no column of them.
        if self.origin.is_game() && sections[3].1.is_empty() {
            let making = std::mem::take(&mut sections[4].1);
            sections[1].1.extend(making);
        }
        if theme::has_pad(context) {
            let is_for_fingers = |it: &Line| it.command.is_some_and(|it| it != Command::Help);
            sections.iter_mut().for_each(|(_, lines)| lines.retain(is_for_fingers));
        }
        let mut clicked = None;
        theme::card(context, "help", Align2::CENTER_CENTER, |ui| {
            let is_wide = context.content_rect().width() >= WIDE;
            ui.spacing_mut().scroll.floating_allocated_width = 14.0;
            ScrollArea::both().show(ui, |ui| {
                let layout = match is_wide {
                    true => egui::Layout::left_to_right(egui::Align::Min),
                    false => egui::Layout::top_down(egui::Align::Min),
                };
                ui.with_layout(layout, |ui| {
                    let columns =
                        sections.chunks(3).filter(|it| it.iter().any(|it| !it.1.is_empty()));
                    for (place, column) in columns.enumerate() {
                        ui.add_space(if is_wide && place > 0 { 24.0 } else { 0.0 });
                        ui.vertical(|ui| {
                            for (heading, lines) in column.iter().filter(|it| !it.1.is_empty()) {
                                clicked = section(ui, heading, lines).or(clicked);
                            }
                        });
                    }
                });
            });
        });
        clicked
    }
}

fn section(ui: &mut Ui, heading: &str, lines: &[Line]) -> Option<Command> {
    let mut clicked = None;
    ui.heading(heading);
    ui.add_space(4.0);
    if theme::has_pad(ui.ctx()) {
        let button = |text| Button::new(text).min_size(egui::vec2(260.0, 36.0));
        return lines.iter().fold(None, |chosen, line| {
            line.command.filter(|_| ui.add(button(&line.text)).clicked()).or(chosen)
        });
    }
    Grid::new(heading).min_col_width(36.0).spacing([12.0, 5.0]).show(ui, |ui| {
        for Line { keys, text, command } in lines {
            theme::key_caps(ui, keys);
            if command.is_none() {
                ui.label(text);
            } else if ui.add(Button::new(text).frame(false)).clicked() {
                clicked = *command;
            }
            ui.end_row();
        }
    });
    ui.add_space(8.0);
    clicked
}
