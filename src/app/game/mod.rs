//! The screen of a game with a game file: its title, its levels, the pause menu and the ending.

mod choice;
mod column;
mod levels;
mod list;
mod pages;
mod showing;
mod travel;

use std::rc::Rc;

use egui::{Align2, Context, TextureHandle, Ui};
use list::Cursor;

use super::notices::{STILL_PLAYING, fault_card};
use super::play::Play;
use super::screen::Audible;
use super::{Host, LookChoice, Next, Screen, card::Card, game_watch::GameWatch};
use crate::assets::{Error, Location};
use crate::level::{GameFile, Stage, Tool};
use crate::scene::Scene;

pub(super) struct GameScreen {
    file: Rc<GameFile>,
    watch: GameWatch,
    look: LookChoice,
    /// Whether leaving it leads to the gallery, and does not close the window.
    is_in_gallery: bool,
    /// `None` until the screen is first entered.
    place: Option<Place>,
    /// The level there. The title and the ending may have none, or an image.
    play: Option<Play>,
    image: Option<TextureHandle>,
    /// The last of the listed levels to be played, from which a secret one leads on.
    last_listed: String,
    /// If it was left with no win, a secret one leads back to it.
    is_last_won: bool,
    /// Whether progress has the win that the level now shows.
    is_win_noted: bool,
    /// The last is shown. While there is one over a level, that is paused.
    pages: Vec<(Page, Cursor)>,
}

#[derive(Clone, PartialEq)]
enum Place {
    Title,
    /// As the game file has its path.
    Listed(String),
    Secret(Location),
    Ending,
}

enum Page {
    Title,
    Pause,
    Levels(Vec<Entry>),
    Controls,
    Settings,
    StartOver,
    Ending,
}

/// A line of the list of levels.
struct Entry {
    /// In the game's order, from 0.
    place: usize,
    title: String,
    card: Card,
}

impl GameScreen {
    pub fn open(file: Location, look: LookChoice, is_in_gallery: bool) -> Result<Self, Error> {
        let mut watch = GameWatch::new(file);
        Ok(Self {
            file: Rc::new(watch.read()?),
            watch,
            look,
            is_in_gallery,
            place: None,
            play: None,
            image: None,
            last_listed: String::new(),
            is_last_won: false,
            is_win_noted: false,
            pages: Vec::new(),
        })
    }

    /// The title screen or the ending, while the game is at one of them.
    fn stage(&self) -> Option<&Stage> {
        match self.place.as_ref()? {
            Place::Title => Some(&self.file.title),
            Place::Ending => Some(&self.file.ending),
            _ => None,
        }
    }

    fn has(&self, tool: Tool) -> bool {
        self.file.game.tools.contains(&tool)
    }

    /// Whether a level is there, and stands still under a menu.
    fn is_paused(&self) -> bool {
        self.stage().is_none() && !self.pages.is_empty()
    }

    /// Runs the level for a frame, in the way that its place calls for.
    fn run_level(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        let (now, is_paused) = (ui.input(|input| input.time), self.is_paused());
        match &mut self.play {
            None => {}
            Some(play) if self.place == Some(Place::Title) => play.run_unattended(now, host),
            Some(play) if is_paused => play.stand_still(now, host),
            Some(play) => return play.update(ui, host),
        }
        Next::Stay
    }

    /// A level with no page over it shows its own.
    fn show_faults(&self, context: &Context) {
        let play = self.play.as_ref().filter(|_| !self.pages.is_empty());
        let is_walked = self.place == Some(Place::Ending);
        if let Some((fault, footer)) = play.and_then(|play| play.fault(is_walked)) {
            fault_card(context, Align2::RIGHT_TOP, fault, &footer);
        }
        if let Some(fault) = &self.watch.fault {
            fault_card(context, Align2::RIGHT_BOTTOM, fault, STILL_PLAYING);
        }
    }
}

impl Screen for GameScreen {
    fn title(&self) -> String {
        self.file.game.name.clone()
    }

    fn enter(&mut self, host: &mut Host) {
        if self.place.is_none() {
            self.go(Place::Title, host);
        } else if let Some(play) = &mut self.play {
            play.enter(host);
        }
    }

    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        self.take_up_edits(host);
        let wants_pause = matches!(self.run_level(ui, host), Next::Back);
        self.note_win(host);
        let mut next = Next::Stay;
        if !self.pages.is_empty() {
            next = self.show_page(ui, wants_pause, host);
        } else if wants_pause || column::pause_button(ui.ctx()) {
            self.open_page(Page::Pause, host);
        }
        self.show_faults(&host.context);
        self.lead_on(host);
        next
    }

    fn scene(&mut self) -> Option<Scene<'_>> {
        self.play.as_mut()?.scene()
    }

    fn audible(&mut self) -> Audible<'_> {
        let (own, is_paused) = (self.stage().and_then(|it| it.music.clone()), self.is_paused());
        let Audible { music, game, .. } = self.play.as_mut().map(Play::audible).unwrap_or_default();
        Audible { music: own.or(music), game, is_paused }
    }

    fn is_moving(&self) -> bool {
        !self.is_paused() && self.play.as_ref().is_some_and(Play::is_moving)
    }

    fn game_file(&self) -> Option<&GameFile> {
        Some(&self.file)
    }

    #[cfg(page)]
    fn subject(&self) -> Option<super::subject::Subject> {
        use super::subject::Subject;
        let mut level = self.play.as_ref().and_then(Play::subject);
        let fault = self.watch.fault.clone().or(level.as_mut().and_then(|it| it.fault.take()));
        let is_walked = self.pages.is_empty() || matches!(self.pages[..], [(Page::Ending, _)]);
        let pad = level.as_mut().and_then(|it| it.pad.take()).filter(|_| is_walked);
        let whole = || Subject { look: self.look.clone(), ..Subject::of(self.file.file.clone()) };
        Some(Subject {
            fault,
            pad,
            ..level.filter(|_| self.stage().is_none()).unwrap_or_else(whole)
        })
    }
}
