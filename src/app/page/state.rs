//! All that a page holds.

use std::any::Any;

use egui::{Event, Modifiers};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::app::shell::Shell;
use crate::app::subject::Subject;
use crate::app::surface::{Presenter, WindowSurface};
use crate::app::{Screen, editor::Editor};
use crate::assets::{Error, Location, disk};
use crate::level::GameFile;
use crate::pack::{Launch, archive::Files};

#[wasm_bindgen]
#[expect(missing_debug_implementations)]
pub struct Page {
    pub(super) shell: Shell,
    pub(super) presenter: Presenter<WindowSurface>,
    /// Since the last frame.
    pub(super) events: Vec<Event>,
    pub(super) modifiers: Modifiers,
    pub(super) is_focused: bool,
    /// The CSS pixels to one of egui's points.
    pub(super) zoom: f32,
    /// What an exported page plays.
    pub(super) exported: Option<Launch>,
    /// The level or game among the page's files that was last opened.
    pub(super) own_file: Option<Location>,
    /// Files that are handed over one by one, to be opened together.
    pub(super) incoming: Files,
    /// Counts the times that the disk has been given other files.
    pub(super) work_number: u32,
    /// Up to when the browser has been told of changes to them.
    pub(super) kept: disk::Stamp,
}

impl Page {
    /// That of the highest screen with one. It has no pad while another screen lies over it.
    pub(super) fn shown(&self) -> Option<Subject> {
        self.shell.screens.iter().rev().enumerate().find_map(|(above, screen)| {
            let subject = screen.subject()?;
            Some(Subject { pad: subject.pad.filter(|_| above == 0), ..subject })
        })
    }

    /// A script can leave for the menu at once, and its work must still be within reach there.
    pub(super) fn or_own_file(&self, shown: Option<Subject>) -> Option<Subject> {
        shown.or_else(|| self.own_file.clone().map(Subject::of))
    }

    /// For an action on its files, which then have all that the editor shows.
    pub(super) fn needed_subject(&mut self) -> Result<Subject, Error> {
        for screen in &mut self.shell.screens {
            (&mut **screen as &mut dyn Any).downcast_mut().map(Editor::finish).transpose()?;
        }
        self.or_own_file(self.shown()).ok_or_else(|| Error::new("open a level first"))
    }

    /// Even under a playtest.
    pub(super) fn is_editing(&self) -> bool {
        self.shell.screens.iter().any(|screen| is::<Editor>(&**screen))
    }

    pub(super) fn is_on_top<T: Screen>(&self) -> bool {
        self.shell.screens.last().is_some_and(|screen| is::<T>(&**screen))
    }
}

fn is<T: Screen>(screen: &dyn Screen) -> bool {
    (screen as &dyn Any).is::<T>()
}

/// The game file of a level that has one, or else the file itself.
pub(super) fn whole_of(file: &Location) -> Location {
    GameFile::place_over(file).unwrap_or_else(|| file.clone())
}

/// As a link names it.
pub(super) fn address_of(file: &Location) -> String {
    match file {
        Location::Disk(path) => {
            Some(disk::key(path)).filter(|it| !it.is_empty()).unwrap_or(".".into())
        }
        Location::Memory(path, _) => {
            let name = path.trim_start_matches("levels/").trim_end_matches(".toml");
            name.trim_end_matches("/game").into()
        }
    }
}

/// A refusal is thrown as plain text, which tells it from a failure of the program.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}
