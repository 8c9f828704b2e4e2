//! What a screen tells a page of the level or game that it shows.

use super::{LookChoice, Start};
use crate::assets::{Error, Location};
use crate::pack::Launch;

pub(crate) struct Subject {
    /// A level's, or a game's.
    pub file: Location,
    pub title: Option<String>,
    /// Where the player stands.
    pub start: Start,
    pub look: LookChoice,
    /// Why what is on screen is older than the files.
    pub fault: Option<Error>,
    /// While the player can walk: the buttons that a finger needs. Each is a label, and a key's or a
    /// mouse button's name as a game file spells it.
    pub pad: Option<Vec<(String, &'static str)>>,
}

impl Subject {
    pub fn of(file: Location) -> Self {
        Self {
            file,
            title: None,
            start: Start::default(),
            look: LookChoice::default(),
            fault: None,
            pad: None,
        }
    }

    /// What opens it as it is now, given the name or path of its file.
    pub fn launch(&self, level: String) -> Launch {
        Launch {
            level: Some(level),
            look: self.look.look.as_ref().map(|path| path.to_string_lossy().into()),
            params: self.look.params.clone(),
            start: self.start.clone(),
            is_edit: false,
        }
    }
}
