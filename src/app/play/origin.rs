//! Where a game was opened from, which decides where it can lead.

use std::rc::Rc;

use super::controls::{Binding, IN_A_CATALOG, IN_A_PLAYTEST, IN_A_PROGRAM};
use crate::app::catalog::Catalog;

pub(super) enum Origin {
    Menu(Rc<Catalog>),
    /// Its playtest leads to no other level.
    Editor,
    /// One with rules of its own. Only a goal leads on, and leaving closes the window.
    Program,
}

impl Origin {
    pub fn catalog(&self) -> Option<&Catalog> {
        if let Self::Menu(catalog) = self { Some(catalog) } else { None }
    }

    pub fn is_editor(&self) -> bool {
        matches!(self, Self::Editor)
    }

    /// For the help.
    pub fn bindings(&self) -> &'static [Binding] {
        match self {
            Self::Menu(_) => IN_A_CATALOG,
            Self::Editor => IN_A_PLAYTEST,
            Self::Program => IN_A_PROGRAM,
        }
    }

    /// As a hint.
    pub fn way_out(&self) -> (&'static str, &'static str) {
        match self {
            Self::Menu(_) => ("Esc", "menu"),
            Self::Editor => ("Esc", "editor"),
            Self::Program => ("Esc", "quit"),
        }
    }
}
