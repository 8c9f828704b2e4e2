//! The page that lists a game's levels.

use egui::{Rect, Ui, UiBuilder};

use super::choice::{Choice, back};
use super::{Entry, GameScreen, Page, Place, column::Column, list::List};
use crate::app::{Host, card::Card, catalog::display_name, saves::Score, theme};
use crate::assets::Location;
use crate::level::{Tool, parse_toml};

impl GameScreen {
    /// Opens the list of the levels that are unlocked.
    pub(super) fn levels(&self, host: &mut Host) -> Choice {
        let (progress, order) = (&host.saves.now().progress, &self.file.game.levels);
        let all = self.file.levels().enumerate();
        let open = all.filter(|&(place, _)| self.has(Tool::Skip) || progress.is_open(order, place));
        let entry = |(place, file)| Entry { place, title: title_of(&file), card: Card::new(file) };
        Choice::Open(Page::Levels(open.map(entry).collect()))
    }

    pub(super) fn levels_page(
        &self,
        list: &mut List,
        entries: &[Entry],
        host: &mut Host,
    ) -> Option<Choice> {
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
pub(super) fn preview(ui: &mut Ui, column: Column, card: &mut Card, host: &mut Host) -> bool {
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
