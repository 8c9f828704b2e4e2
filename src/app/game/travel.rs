//! Going from one place of a game to another, and what progress learns of that.

use std::rc::Rc;

use egui::{ColorImage, TextureOptions};

use super::{GameScreen, Page, Place};
use crate::app::play::{Onward, Play, Role};
use crate::app::{Host, Screen};
use crate::assets::{Filter, Location};

impl GameScreen {
    fn number_of(&self, path: &str) -> Option<usize> {
        self.file.game.levels.iter().position(|level| level == path)
    }

    /// The level of a place, if it has one.
    fn level_of(&self, place: &Place) -> Option<(Location, Role)> {
        let (folder, count) = (&self.file.folder, self.file.game.levels.len());
        let stage = match place {
            Place::Title => &self.file.title,
            Place::Ending => &self.file.ending,
            Place::Secret(file) => return Some((file.clone(), Role::Secret)),
            Place::Listed(path) => {
                let role =
                    self.number_of(path).map_or(Role::Secret, |it| Role::Listed([it + 1, count]));
                return Some((folder.join(path), role));
            }
        };
        Some((folder.join(stage.level.as_ref()?), Role::Stage { shows_player: !stage.hide_player }))
    }

    /// If a level cannot be opened, all stays as it is. The title and the ending do without theirs.
    pub(super) fn go(&mut self, place: Place, host: &mut Host) {
        host.notices.clear();
        host.context.request_repaint();
        let open = |(file, role)| Play::in_game(&self.file, file, role, &self.look);
        let opened = self.level_of(&place).map(open).transpose();
        let mut play = match opened.map_err(|error| host.notices.error(&error)) {
            Err(()) if matches!(place, Place::Listed(_) | Place::Secret(_)) => return,
            opened => opened.unwrap_or_default(),
        };
        if let Some(play) = &mut play {
            play.enter(host);
            // Under a menu, a key may have been let go unseen.
            let before = self.play.take().filter(|_| self.pages.is_empty());
            before.into_iter().for_each(|before| play.take_over_from(before));
        }
        (self.play, self.is_win_noted) = (play, false);
        self.pages.clear();
        match &place {
            Place::Title => self.open_page(Page::Title, host),
            Place::Ending => self.open_page(Page::Ending, host),
            Place::Listed(path) => (self.last_listed, self.is_last_won) = (path.clone(), false),
            Place::Secret(_) => {}
        }
        note_reached(&place, host);
        self.place = Some(place);
        self.image =
            self.stage().and_then(|stage| stage.image.0.as_ref()).map(|(image, filter)| {
                let size = [image.width(), image.height()].map(|side| side as usize);
                let options = match filter {
                    Filter::Pixel => TextureOptions::NEAREST,
                    Filter::Smooth => TextureOptions::LINEAR,
                };
                let image = ColorImage::from_rgba_unmultiplied(size, image.rgba());
                host.context.load_texture("stage", image, options)
            });
    }

    /// The place in the order that is so many on from the last listed level to be played.
    fn along(&self, by: isize) -> Place {
        let Some(number) = self.number_of(&self.last_listed) else { return Place::Title };
        let level = self.file.game.levels.get(number.saturating_add_signed(by));
        level.map_or(Place::Ending, |path| Place::Listed(path.clone()))
    }

    /// Where a goal leads, which may name a file.
    fn after(&self, next: Option<&Location>) -> Place {
        let Some(next) = next else {
            let is_ending = self.place == Some(Place::Ending);
            return if is_ending { Place::Title } else { self.along(self.is_last_won.into()) };
        };
        let listed = self.file.game.levels.iter().cloned().map(Place::Listed);
        let is_it =
            |place: &Place| self.level_of(place).is_some_and(|(file, _)| file.is_same(next));
        let named = listed.chain([Place::Ending, Place::Title]).find(is_it);
        named.unwrap_or_else(|| Place::Secret(next.clone()))
    }

    /// At once, since the window may close before the next level opens.
    pub(super) fn note_win(&mut self, host: &mut Host) {
        let win = self.play.as_ref().and_then(Play::win).filter(|_| self.stage().is_none());
        let is_news = !std::mem::replace(&mut self.is_win_noted, win.is_some());
        let Some((score, next)) = win.filter(|_| is_news) else { return };
        if let Some(Place::Listed(path)) = &self.place {
            host.saves.now().progress.note(path, Some(score));
            self.is_last_won = true;
        }
        note_reached(&self.after(next), host);
    }

    pub(super) fn lead_on(&mut self, host: &mut Host) {
        match self.play.as_mut().and_then(Play::take_onward) {
            Some(Onward::Won(next)) => self.go(self.after(next.as_ref()), host),
            Some(Onward::Left(None)) => self.go(Place::Title, host),
            Some(Onward::Left(next)) => self.go(self.after(next.as_ref()), host),
            Some(Onward::Skip(by)) => self.go(self.along(by), host),
            None => {}
        }
    }

    /// Takes up a new version of the game file. A level that is being played goes on.
    pub(super) fn take_up_edits(&mut self, host: &mut Host) {
        if let Some(file) = self.watch.refresh(host)
            && let Some(place) = self.place.clone()
        {
            self.file = Rc::new(file);
            if self.stage().is_some() {
                self.go(place, host);
            } else if let (Some((_, role)), Some(play)) = (self.level_of(&place), &mut self.play) {
                play.recast(&self.file, role);
                // The list of levels may be out of date.
                self.pages.truncate(1);
            }
        }
    }
}

fn note_reached(place: &Place, host: &mut Host) {
    let progress = &mut host.saves.now().progress;
    match place {
        Place::Listed(path) => {
            progress.note(path, None);
            progress.current = Some(path.clone());
        }
        Place::Ending => progress.current = None,
        Place::Title | Place::Secret(_) => {}
    }
}
