//! The functions of a script that a game calls.

use crate::assets::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Start,
    Tick,
    Touch,
    Bump,
    Cross,
    Press,
    Release,
    Timer,
    Event,
}

/// What other engines call them.
const SYNONYMS: [(&str, Hook); 16] = [
    ("init", Hook::Start),
    ("ready", Hook::Start),
    ("setup", Hook::Start),
    ("load", Hook::Start),
    ("main", Hook::Start),
    ("update", Hook::Tick),
    ("process", Hook::Tick),
    ("step", Hook::Tick),
    ("collide", Hook::Touch),
    ("collision", Hook::Touch),
    ("touched", Hook::Touch),
    ("bounce", Hook::Bump),
    ("crossing", Hook::Cross),
    ("crossed", Hook::Cross),
    ("button", Hook::Press),
    ("pressed", Hook::Press),
];

impl Hook {
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::Tick,
        Self::Touch,
        Self::Bump,
        Self::Cross,
        Self::Press,
        Self::Release,
        Self::Timer,
        Self::Event,
    ];

    /// Its name, and that of its argument.
    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Start => ("start", None),
            Self::Tick => ("tick", None),
            Self::Touch => ("touch", Some("other")),
            Self::Bump => ("bump", Some("normal")),
            Self::Cross => ("cross", Some("portal")),
            Self::Press => ("press", Some("button")),
            Self::Release => ("release", Some("button")),
            Self::Timer => ("timer", Some("name")),
            Self::Event => ("event", Some("what")),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub(super) fn arguments(self) -> usize {
        usize::from(self.words().1.is_some())
    }

    pub fn signature(self) -> String {
        format!("fn {}({})", self.name(), self.words().1.unwrap_or_default())
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|hook| hook.name() == name)
    }

    /// The one that a function was likely meant to be, such as `tik`, `onTick` or `update`.
    pub(super) fn meant_by(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let name = name.strip_prefix("on").unwrap_or(&name).trim_start_matches('_');
        let synonym = SYNONYMS.into_iter().find(|(word, _)| *word == name).map(|(_, hook)| hook);
        synonym.or_else(|| Self::named(nearest(name, Self::ALL.map(Self::name))?))
    }
}
