//! What the lines of a game's pages do.

use egui::ViewportCommand;

use super::list::{Cursor, List};
use super::{GameScreen, Page, Place};
use crate::app::{Host, Next, Screen, licenses, play::Play, saves::Progress};

/// What the player has asked for.
pub(super) enum Choice {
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

    pub(super) fn act(&mut self, choice: Choice, host: &mut Host) -> Next {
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
}

pub(super) fn buttons(
    list: &mut List,
    all: impl IntoIterator<Item = (&'static str, Choice)>,
) -> Option<Choice> {
    all.into_iter().fold(None, |chosen, (label, it)| list.button(label).then_some(it).or(chosen))
}

pub(super) fn back(list: &mut List) -> Option<Choice> {
    list.space(14.0);
    buttons(list, [("Back", Choice::Back)])
}
