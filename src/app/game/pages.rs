//! What each page of a game says, and what its lines do.

use egui::style::ScrollAnimation;
use egui::{Key, Label, Rect, RichText, ScrollArea, Ui, UiBuilder, ViewportCommand, vec2};

use super::column::{self, Breadth, Column};
use super::list::{Cursor, Keys, List};
use super::{Entry, GameScreen, Page, Place};
use crate::app::play::{Play, take_volume_keys};
use crate::app::saves::{Progress, Score};
use crate::app::screen::{is_full_screen, toggle_full_screen};
use crate::app::{Host, Next, Screen, card::Card, catalog::display_name, licenses, theme};
use crate::assets::Location;
use crate::level::{Tool, parse_toml};

/// Of the text of the title screen, and of the ending.
const MOST_LINES: [usize; 2] = [12, 500];
/// The seconds for which the ending stands before it rolls. Keys of the last level may still be
/// coming in the first of them.
const ENDING_WAITS: f64 = 4.0;
/// In points a second, before they are scaled.
const ROLLING_SPEED: f32 = 24.0;

/// The points that the keys of a line of the controls get, unless they need more.
const CAPS_WIDTH: f32 = 132.0;

/// What the player has asked for.
enum Choice {
    Go(Place),
    Open(Page),
    /// To the page before, or from the pause menu to the level.
    Back,
    Restart,
    StartOver,
    Licenses,
    Gallery,
    Quit,
}

impl GameScreen {
    pub(super) fn open_page(&mut self, page: Page, host: &mut Host) {
        let mut cursor = Cursor::default();
        if let Page::Levels(entries) = &page {
            let current = host.saves.now().progress.place_to_go_on(&self.file.game.levels);
            cursor.selected = entries.iter().position(|it| Some(it.place) == current).unwrap_or(0);
        }
        self.pages.push((page, cursor));
        host.context.request_repaint();
    }

    /// `is_left` says that a level which is played beside the page has had an Esc to spare.
    pub(super) fn show_page(&mut self, ui: &mut Ui, is_left: bool, host: &mut Host) -> Next {
        let Some((mut page, mut cursor)) = self.pages.pop() else { return Next::Stay };
        let (now, mut keys) = (ui.input(|input| input.time), Keys::read(ui));
        let age = now - *cursor.since.get_or_insert(now);
        let is_ending = matches!(page, Page::Ending);
        let is_walked = is_ending && self.play.is_some();
        if is_walked || (is_ending && age < 1.0) {
            keys = Keys::only_back(if is_walked { is_left } else { keys.is_back });
        }
        if self.has(Tool::Volume) && !is_walked {
            take_volume_keys(host);
        }
        let breadth = match page {
            Page::Controls => Breadth::Wide,
            _ if is_walked => Breadth::ClearOfPlayer,
            _ => Breadth::Usual,
        };
        let column = Column::within(ui.ctx().viewport_rect(), breadth);
        if self.play.is_none() {
            column::backdrop(ui, self.image.as_ref());
        }
        column.shade(ui);

        let area = ScrollArea::vertical().id_salt(cursor.since.map(f64::to_bits));
        let lines = |ui: &mut Ui| {
            // A short page sits lower than one that needs all of the window.
            let spare = (column.inside.height() - 560.0 * column.scale).max(0.0);
            ui.add_space(24.0 * column.scale + spare * 0.4);
            let list = &mut List::new(ui, column.scale, &mut cursor, keys);
            let choice = match &page {
                Page::Title => self.title_page(list, host),
                Page::Pause => self.pause_page(list, host),
                Page::Levels(entries) => self.levels_page(list, entries, host),
                Page::Controls => self.controls_page(list),
                Page::Settings => settings_page(list, host),
                Page::StartOver => start_over_page(list),
                Page::Ending => self.ending_page(list),
            };
            list.space(24.0);
            if matches!(page, Page::Ending | Page::Controls) {
                let by = scrolling(ui, keys, &mut cursor, is_ending.then_some(age)) * column.scale;
                ui.scroll_with_delta_animation(vec2(0.0, -by), ScrollAnimation::none());
            }
            choice
        };
        let inside = UiBuilder::new().max_rect(column.inside);
        let shown = ui.scope_builder(inside, |ui| area.auto_shrink(false).show(ui, lines)).inner;
        let mut choice = shown.inner.or(keys.is_back.then_some(Choice::Back));
        if let Page::Levels(entries) = &mut page
            && let Some(Entry { place, card, .. }) = entries.get_mut(cursor.selected)
            && preview(ui, column, card, host)
        {
            choice = Some(Choice::Go(Place::Listed(self.file.game.levels[*place].clone())));
        }
        self.pages.push((page, cursor));
        match choice {
            Some(choice) => self.act(choice, host),
            None => Next::Stay,
        }
    }

    fn has(&self, tool: Tool) -> bool {
        self.file.game.tools.contains(&tool)
    }

    fn act(&mut self, choice: Choice, host: &mut Host) -> Next {
        host.context.request_repaint();
        match choice {
            Choice::Go(place) => self.go(place, host),
            Choice::Open(page) => self.open_page(page, host),
            Choice::Back => match self.pages.last() {
                Some((Page::Title, _)) if self.is_in_gallery => return Next::Back,
                Some((Page::Title, _)) => {}
                Some((Page::Ending, _)) => self.go(Place::Title, host),
                Some((Page::Pause, _)) => self.resume(host),
                _ => _ = self.pages.pop(),
            },
            Choice::Restart => {
                self.play.iter_mut().for_each(Play::restart);
                self.resume(host);
            }
            Choice::StartOver => {
                host.saves.now().progress = Progress::default();
                self.go(Place::Title, host);
            }
            Choice::Licenses => return licenses::open(host),
            Choice::Gallery => return Next::Back,
            Choice::Quit => host.context.send_viewport_cmd(ViewportCommand::Close),
        }
        Next::Stay
    }

    fn resume(&mut self, host: &mut Host) {
        self.pages.clear();
        self.enter(host);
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
        let (place, mut choice) = (host.saves.now().progress.place_to_go_on(&game.levels), None);
        let (label, note) = match place {
            Some(place) => ("Continue", format!("Level {}", place + 1)),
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
        buttons(list, settings.chain(gallery).chain([("Quit", Choice::Quit)])).or(choice)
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
        buttons(list, [("Title screen", Choice::Go(Place::Title)), ("Quit", Choice::Quit)])
            .or(choice)
    }

    /// Opens the list of the levels that are unlocked.
    fn levels(&self, host: &mut Host) -> Choice {
        let (progress, order) = (&host.saves.now().progress, &self.file.game.levels);
        let all = self.file.levels().enumerate();
        let open = all.filter(|&(place, _)| self.has(Tool::Skip) || progress.is_open(order, place));
        let entry = |(place, file)| Entry { place, title: title_of(&file), card: Card::new(file) };
        Choice::Open(Page::Levels(open.map(entry).collect()))
    }

    fn levels_page(&self, list: &mut List, entries: &[Entry], host: &mut Host) -> Option<Choice> {
        let (progress, order) = (&host.saves.now().progress, &self.file.game.levels);
        let won = order.iter().filter(|level| progress.best(level).is_some()).count();
        list.heading("Levels", 44.0);
        list.text(&format!("{won} of {} won", order.len()), theme::QUIET);
        let mut choice = None;
        for Entry { place, title, .. } in entries {
            let note = progress.best(&order[*place]).map(summary).unwrap_or_default();
            if list.noted(&format!("{}  {title}", place + 1), &note) {
                choice = Some(Choice::Go(Place::Listed(order[*place].clone())));
            }
        }
        back(list).or(choice)
    }

    fn controls_page(&self, list: &mut List) -> Option<Choice> {
        list.heading("Controls", 44.0);
        list.follows = false;
        let size = (list.small_letters() * 0.9).max(12.0).round();
        for line in self.play.iter().flat_map(Play::help_lines) {
            list.ui.horizontal(|ui| {
                theme::key_caps(ui, &line.keys);
                ui.add_space((CAPS_WIDTH - ui.min_rect().width()).max(0.0));
                ui.add(Label::new(RichText::new(line.text).size(size)).wrap());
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

fn buttons(
    list: &mut List,
    all: impl IntoIterator<Item = (&'static str, Choice)>,
) -> Option<Choice> {
    all.into_iter().fold(None, |chosen, (label, it)| list.button(label).then_some(it).or(chosen))
}

fn back(list: &mut List) -> Option<Choice> {
    list.space(14.0);
    buttons(list, [("Back", Choice::Back)])
}

/// Of a level that is won.
fn summary(best: Score) -> String {
    match best.pickups {
        0 => format!("{} ✓", best.time()),
        all => format!("★ {}/{all}  {} ✓", best.found, best.time()),
    }
}

/// Without the cost of reading its images and scripts.
fn title_of(level: &Location) -> String {
    let written = level.source().ok().and_then(|source| {
        Some(parse_toml(&source.text).root()?.get("title")?.as_str()?.to_owned())
    });
    theme::shortened(written.unwrap_or_else(|| display_name(level)).replace('\n', " ").trim(), 1)
}

/// The selected level's picture, if there is room for it beside the list. Gives whether it was clicked.
fn preview(ui: &mut Ui, column: Column, card: &mut Card, host: &mut Host) -> bool {
    let width = (column.beside.width() * 0.62).min(520.0 * column.scale).round();
    let place = Rect::from_center_size(column.beside.center(), Card::size(width));
    if width < 220.0 || !column.beside.contains_rect(place) {
        return false;
    }
    if !card.is_loaded() {
        card.load(host, width);
    }
    ui.scope_builder(UiBuilder::new().max_rect(place), |ui| card.show(ui, width, true))
        .inner
        .clicked()
}

/// How far a page of text is to move down in this frame. An ending of this `age` rolls by itself
/// to its last line, unless the reader takes over.
fn scrolling(ui: &Ui, keys: Keys, cursor: &mut Cursor, age: Option<f64>) -> f32 {
    let is_more = ui.min_rect().bottom() > ui.ctx().viewport_rect().bottom() + 1.0;
    let (pages, is_wheeled, seconds) = ui.input(|input| {
        let pages = input.num_presses(Key::PageDown) as f32 - input.num_presses(Key::PageUp) as f32;
        (pages, input.smooth_scroll_delta().y != 0.0, input.stable_dt.min(0.1))
    });
    let by_keys = 40.0 * keys.down as f32 + 400.0 * pages;
    cursor.is_steered |= by_keys != 0.0 || is_wheeled;
    let Some(age) = age.filter(|_| is_more && !cursor.is_steered) else {
        if by_keys != 0.0 {
            ui.ctx().request_repaint();
        }
        return by_keys;
    };
    ui.ctx().request_repaint_after_secs((ENDING_WAITS - age).max(0.0) as f32);
    if age < ENDING_WAITS { 0.0 } else { ROLLING_SPEED * seconds }
}
