//! Where a game was opened from, which decides where it can lead.

use std::rc::Rc;

use super::keymap::{Binding, IN_A_CATALOG, IN_A_GAME, IN_A_PLAYTEST, IN_A_PROGRAM, SKIPPING};
use crate::app::catalog::Catalog;

pub(super) enum Origin {
    Menu(Rc<Catalog>),
    /// Its playtest leads to no other level.
    Editor,
    /// One with rules of its own. Only a goal or a script leads on, and leaving closes the window.
    Program {
        is_from_file: bool,
    },
    /// A page that holds nothing else.
    #[cfg_attr(desktop, expect(dead_code))]
    Alone,
    /// One with a game file, whose screen decides where it leads.
    Game(Role),
}

/// What a level is to its game.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Role {
    /// Its number from 1, and how many there are.
    Listed([usize; 2]),
    Secret,
    /// That of the title screen or of the ending.
    Stage {
        shows_player: bool,
    },
}

impl Origin {
    pub fn catalog(&self) -> Option<&Catalog> {
        if let Self::Menu(catalog) = self { Some(catalog) } else { None }
    }

    pub fn is_editor(&self) -> bool {
        matches!(self, Self::Editor)
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Self::Game(_))
    }

    /// A game's screen has read its own, and a world that a program hands over has none.
    pub fn looks_for_game_file(&self) -> bool {
        !matches!(self, Self::Game(_) | Self::Program { is_from_file: false })
    }

    pub fn is_stage(&self) -> bool {
        matches!(self, Self::Game(Role::Stage { .. }))
    }

    pub fn shows_player(&self) -> bool {
        !matches!(self, Self::Game(Role::Stage { shows_player: false }))
    }

    /// If the level counts in a game: its number there, from 1, and how many the game has.
    pub fn progress(&self) -> Option<[usize; 2]> {
        match self {
            Self::Game(Role::Listed(progress)) => Some(*progress),
            _ => self.catalog()?.progress(),
        }
    }

    /// For the help.
    pub fn bindings(&self) -> [&'static [Binding]; 2] {
        match self {
            Self::Menu(_) => [SKIPPING, IN_A_CATALOG],
            Self::Editor => [&[], IN_A_PLAYTEST],
            Self::Program { .. } => [&[], IN_A_PROGRAM],
            Self::Alone => [&[], &[]],
            Self::Game(_) => [SKIPPING, IN_A_GAME],
        }
    }

    /// As a hint.
    pub fn way_out(&self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Menu(_) => ("Esc", "menu"),
            Self::Editor => ("Esc", "editor"),
            Self::Program { .. } => ("Esc", "quit"),
            Self::Game(_) => ("Esc", "pause"),
            Self::Alone => return None,
        })
    }
}
