//! The kinds of file that a level can name.

use std::sync::LazyLock;

use crate::assets::{Clip, Location};
use crate::level::keys::{Key, Type};
use crate::render::Look;
use crate::script::Script;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Image,
    Font,
    Look,
    Level,
    Script,
    Sound,
}

impl FileKind {
    /// `None` unless the key takes a path, or a list or table that holds them.
    pub fn of(key: &Key) -> Option<Self> {
        match (key.ty, key.name) {
            (Type::Path, "image") => Some(Self::Image),
            (Type::Path, "font") => Some(Self::Font),
            (Type::Path, "look") => Some(Self::Look),
            (Type::Path, "next") => Some(Self::Level),
            (Type::Scripts, _) => Some(Self::Script),
            (Type::Sound | Type::SoundOr(_) | Type::Sounds, _) => Some(Self::Sound),
            _ => None,
        }
    }

    /// By the name alone. A look is a folder, and these are the files in it.
    pub fn by_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        match name.rsplit_once('.')? {
            (_, "png" | "jpg" | "jpeg") => Some(Self::Image),
            (_, "ttf" | "otf") => Some(Self::Font),
            (_, "wgsl") | ("look", "toml") => Some(Self::Look),
            (_, "wav" | "ogg" | "mp3") => Some(Self::Sound),
            (_, "rhai") => Some(Self::Script),
            (_, "toml") => Some(Self::Level),
            _ => None,
        }
    }

    pub fn fits(self, place: &Location) -> bool {
        match self {
            Self::Look => Look::is_in(place),
            _ => Self::by_name(&place.name()) == Some(self) && place.is_file(),
        }
    }

    /// The values that stand for no file.
    pub fn built_in(self) -> &'static [&'static str] {
        static BEHAVIOURS: LazyLock<Vec<&str>> =
            LazyLock::new(|| Script::built_in_names().into_iter().map(|it| &*it.leak()).collect());
        static SOUNDS: LazyLock<Vec<&str>> = LazyLock::new(|| Clip::built_in_names().collect());
        match self {
            Self::Sound => &SOUNDS,
            Self::Look => &Look::BUILT_IN,
            Self::Script => &BEHAVIOURS,
            _ => &[],
        }
    }
}
