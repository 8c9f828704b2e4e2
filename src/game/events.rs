//! What happens in a game, and the text that the player is shown for it.

use std::sync::Arc;

use glam::DVec2;

use crate::assets::Color;
use crate::world::RoomId;

/// A text shows until the player has gone this share of the level's `view`, so that one from a
/// narrow area can be read.
const LINGER: f64 = 0.4;

/// Something that a move brought about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The room of the thing that it happened to.
    pub room: RoomId,
    /// That thing's `name` in the level. A key with no name of its own goes by its `key`.
    pub name: Option<Arc<str>>,
    /// A message's text, or the reason for a refusal.
    pub text: Option<Arc<str>>,
}

/// Where one of the rules' events happened.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub room: RoomId,
    pub at: DVec2,
    /// Of its sparks, if it has any.
    pub color: Option<Color>,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The player took a pick-up that is not a key.
    Pickup,
    /// The player took a key.
    Key,
    /// A door opened.
    DoorOpened,
    /// A door closed.
    DoorClosed,
    /// A body came onto a plate that was up.
    PlatePressed,
    /// The last body left a plate.
    PlateReleased,
    /// The player came into a message's area, or a script said something.
    Message,
    /// A body came to a pick-up, plate or goal that asks for something else.
    Refused,
    /// The player reached a goal.
    Goal,
    /// A script printed a text, for its author to read.
    Print,
}

impl EventKind {
    /// Its name in the output of `unflat walk`, such as `door-opened`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pickup => "pickup",
            Self::Key => "key",
            Self::DoorOpened => "door-opened",
            Self::DoorClosed => "door-closed",
            Self::PlatePressed => "plate-pressed",
            Self::PlateReleased => "plate-released",
            Self::Message => "message",
            Self::Refused => "refused",
            Self::Goal => "goal",
            Self::Print => "print",
        }
    }
}

#[derive(Default)]
pub(super) struct Events {
    pub list: Vec<Event>,
    /// Those that have yet to be given their sound and sparks.
    pub without_effects: Vec<(EventKind, Site)>,
    /// What scripts have not yet been told of, if there are any to tell.
    pub unheard: Vec<Event>,
    pub has_listeners: bool,
    /// The latest text, and the share of the view for which it still shows.
    pub notice: Option<(Arc<str>, f64)>,
}

impl Events {
    pub fn add(&mut self, kind: EventKind, site: Site, name: Option<&Arc<str>>) {
        self.push(kind, site, name, None);
    }

    pub fn say(&mut self, kind: EventKind, site: Site, name: Option<&Arc<str>>, text: Arc<str>) {
        self.notice = Some((text.clone(), LINGER));
        self.push(kind, site, name, Some(text));
    }

    /// One of the scripts' own, which they do not hear of.
    pub fn tell(&mut self, kind: EventKind, room: RoomId, text: Arc<str>) {
        self.list.push(Event { kind, room, name: None, text: Some(text) });
    }

    fn push(
        &mut self,
        kind: EventKind,
        site: Site,
        name: Option<&Arc<str>>,
        text: Option<Arc<str>>,
    ) {
        let event = Event { kind, room: site.room, name: name.cloned(), text };
        self.without_effects.push((kind, site));
        self.unheard.extend(self.has_listeners.then(|| event.clone()));
        self.list.push(event);
    }

    /// The player has gone this share of the view.
    pub fn fade(&mut self, share: f64) {
        self.notice.take_if(|(_, left)| {
            *left -= share;
            *left < 0.0
        });
    }
}
