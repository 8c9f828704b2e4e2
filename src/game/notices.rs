//! Recording events, and choosing the text that the player is shown.

use std::sync::Arc;

use super::{Event, EventKind, PLAYER, refusal::Refusal, rules::Role, state::State};
use crate::world::RoomId;

/// A text shows until the player has gone this share of the level's `view`, so that one from a
/// narrow area can be read.
const LINGER: f64 = 0.4;

impl State {
    pub fn tell(
        &mut self,
        kind: EventKind,
        room: usize,
        name: Option<&Arc<str>>,
        text: Option<Arc<str>>,
    ) {
        if let Some(text) = &text {
            self.notice = Some((text.clone(), LINGER * self.world.level.view));
        }
        self.events.push(Event { kind, room: RoomId(room), name: name.cloned(), text });
    }

    pub fn refuse(&mut self, room: usize, name: Option<&Arc<str>>, refusal: Refusal, body: usize) {
        self.tell(EventKind::Refused, room, name, Some(refusal.text(body == PLAYER)));
    }

    pub fn let_notice_fade(&mut self, distance: f64) {
        self.notice.take_if(|(_, left)| {
            *left -= distance;
            *left < 0.0
        });
    }

    /// The latest text, or else that of the last message whose area the player is in.
    pub fn message(&self) -> Option<&str> {
        let standing = self.bodies[PLAYER].visits.iter().rev().find_map(|&(area, _)| {
            let Role::Message(text) = &self.rules.areas[area].role else { return None };
            Some(text)
        });
        self.notice.as_ref().map(|(text, _)| text).or(standing).map(|text| &**text)
    }
}
