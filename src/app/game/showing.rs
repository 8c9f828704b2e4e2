//! One frame of a game's page: its keys, its place in the window and its scrolling.

use egui::{Key, ScrollArea, Ui, UiBuilder, style::ScrollAnimation, vec2};

use super::column::{self, Breadth, Column};
use super::list::{Cursor, Keys, List};
use super::{Entry, GameScreen, Page, Place, choice::Choice, levels::preview};
use crate::app::{Host, Next, play::take_volume_keys};
use crate::level::Tool;

/// The seconds for which the ending stands before it rolls. Keys of the last level may still be
/// coming in the first of them.
const ENDING_WAITS: f64 = 4.0;
/// In points a second, before they are scaled.
const ROLLING_SPEED: f32 = 24.0;

impl GameScreen {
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
            let choice = self.lines_of(&page, list, host);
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
