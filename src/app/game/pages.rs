//! What each page of a game says.

use egui::{Label, RichText};

use super::choice::{Choice, back, buttons};
use super::list::List;
use super::{GameScreen, Page, Place};
use crate::app::screen::{is_full_screen, toggle_full_screen};
use crate::app::{Host, play::Play, saves::Progress, theme};
use crate::level::Tool;

/// Of the text of the title screen, and of the ending.
const MOST_LINES: [usize; 2] = [12, 500];
/// The points that the keys of a line of the controls get.
const CAPS_WIDTH: f32 = 132.0;
/// A page cannot close itself.
const QUIT: Option<(&str, Choice)> = if cfg!(page) { None } else { Some(("Quit", Choice::Quit)) };

impl GameScreen {
    pub(super) fn lines_of(&self, page: &Page, list: &mut List, host: &mut Host) -> Option<Choice> {
        match page {
            Page::Title => self.title_page(list, host),
            Page::Pause => self.pause_page(list, host),
            Page::Levels(entries) => self.levels_page(list, entries, host),
            Page::Controls => self.controls_page(list),
            Page::Settings => settings_page(list, host),
            Page::StartOver => start_over_page(list),
            Page::Ending => self.ending_page(list),
        }
    }

    fn title_page(&self, list: &mut List, host: &mut Host) -> Option<Choice> {
        let game = &self.file.game;
        list.heading(&game.name, 64.0);
        if let Some(tagline) = &game.tagline {
            list.text(&theme::shortened(tagline, 3), theme::TEXT);
        }
        if let Some(text) = &self.file.title.text {
            list.text(&theme::shortened(text, MOST_LINES[0]), theme::QUIET);
        }
        list.space(20.0);
        let progress = &host.saves.now().progress;
        let (place, mut choice) = (progress.place_to_go_on(&game.levels), None);
        let (label, note) = match place {
            Some(place) => ("Continue", format!("Level {}", place + 1)),
            None if progress.best(&game.levels[0]).is_some() => ("Play again", "Finished ✓".into()),
            None => ("Start", String::new()),
        };
        if list.noted(label, &note) {
            choice = Some(Choice::Go(Place::Listed(game.levels[place.unwrap_or(0)].clone())));
        }
        if list.button("Levels") {
            choice = Some(self.levels(host));
        }
        let gallery = self.is_in_gallery.then_some(("Gallery", Choice::Gallery));
        let settings = [("Settings", Choice::Open(Page::Settings))].into_iter();
        buttons(list, settings.chain(gallery).chain(QUIT)).or(choice)
    }

    fn pause_page(&self, list: &mut List, host: &mut Host) -> Option<Choice> {
        list.heading("Paused", 44.0);
        list.space(10.0);
        let restart = self.has(Tool::Restart).then_some(("Restart", Choice::Restart));
        let pages = [("Controls", Page::Controls), ("Settings", Page::Settings)];
        let pages = pages.map(|(label, page)| (label, Choice::Open(page)));
        let mut choice =
            buttons(list, [("Resume", Choice::Back)].into_iter().chain(restart).chain(pages));
        if list.button("Levels") {
            choice = Some(self.levels(host));
        }
        buttons(list, [("Title screen", Choice::Go(Place::Title))].into_iter().chain(QUIT))
            .or(choice)
    }

    fn controls_page(&self, list: &mut List) -> Option<Choice> {
        list.heading("Controls", 44.0);
        list.follows = false;
        let size = (list.small_letters() * 0.9).max(12.0).round();
        for line in self.play.iter().flat_map(Play::help_lines) {
            list.ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    rows_of_caps(&line.keys).iter().for_each(|row| theme::key_caps(ui, row));
                });
                ui.add_space((CAPS_WIDTH - ui.min_rect().width()).max(0.0));
                ui.vertical(|ui| {
                    ui.add_space(3.0);
                    ui.add(Label::new(RichText::new(line.text).size(size)).wrap());
                });
            });
            list.space(6.0);
        }
        back(list)
    }

    fn ending_page(&self, list: &mut List) -> Option<Choice> {
        list.heading("The end", 64.0);
        let text = self.file.ending.text.as_deref().unwrap_or("Thank you for playing.");
        list.text(&theme::shortened(text, MOST_LINES[1]), theme::TEXT);
        list.space(20.0);
        list.follows = false;
        list.noted("Title screen", "Esc").then_some(Choice::Back)
    }
}

/// As many to a row as fit in [`CAPS_WIDTH`].
fn rows_of_caps(keys: &str) -> Vec<String> {
    let width = |row: &str| row.split(' ').map(|it| 8 * it.chars().count() + 15).sum::<usize>();
    let mut rows = Vec::<String>::new();
    for key in keys.split_whitespace() {
        match rows.last_mut() {
            Some(row) if (width(row) + width(key)) as f32 <= CAPS_WIDTH => {
                *row += &format!(" {key}")
            }
            _ => rows.push(key.into()),
        }
    }
    rows
}

fn settings_page(list: &mut List, host: &mut Host) -> Option<Choice> {
    list.heading("Settings", 44.0);
    list.space(10.0);
    let volume = &mut host.volume;
    volume.is_muted &= !list.slider("Volume", &mut volume.all);
    list.slider("Music", &mut volume.music);
    volume.is_muted ^= list.switch("Sound", !volume.is_muted);
    if list.switch("Full screen", is_full_screen(&host.context)) {
        toggle_full_screen(&host.context);
    }
    let has_progress = host.saves.now().progress != Progress::default();
    let start_over = has_progress.then_some(("Start over", Choice::Open(Page::StartOver)));
    let choice = buttons(list, start_over.into_iter().chain([("Licences", Choice::Licenses)]));
    back(list).or(choice)
}

fn start_over_page(list: &mut List) -> Option<Choice> {
    list.heading("Start over?", 44.0);
    let text =
        "This erases your wins and best times, and locks the levels again. It cannot be undone.";
    list.text(text, theme::TEXT);
    list.space(10.0);
    buttons(list, [("Keep my progress", Choice::Back), ("Erase it", Choice::StartOver)])
}
