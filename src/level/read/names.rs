//! The names that a level defines, and the references to them.

use std::collections::{HashMap, HashSet};

use super::Reader;
use crate::{
    assets::{MOST_SHOWN, Span, did_you_mean, one_of, quoted},
    level::{PortalRef, Room, Side, Spanned},
};

#[derive(Default)]
pub(super) struct Names {
    pub rooms: HashMap<String, usize>,
    /// For each room, the index of each portal, or `None` for one that was faulty and dropped.
    pub portals: Vec<HashMap<String, Option<usize>>>,
    /// For each portal name, the rooms that have it.
    pub homes: HashMap<String, Vec<usize>>,
    pub keys: HashSet<String>,
    pub plates: HashSet<String>,
    /// The keys and plates that doors ask for, to look up when all rooms are read.
    pub wanted_keys: Vec<Spanned<String>>,
    pub wanted_plates: Vec<Spanned<String>>,
    /// A name was lost to an error, so a reference that leads nowhere may be right.
    pub some_lost: bool,
}

impl Reader<'_> {
    pub(super) fn room_named(&mut self, name: &str, span: &Span) -> Option<usize> {
        let room = self.names.rooms.get(name).copied();
        if room.is_none() {
            self.unknown_name("room", name, span, |names| names.rooms.keys().collect());
        }
        room
    }

    /// Reads `portal` or `room/portal`, and then perhaps `.left` or `.right`.
    pub(super) fn portal_named(
        &mut self,
        text: Spanned<&str>,
        rooms: &[Room],
    ) -> Option<PortalRef> {
        let Spanned { value: text, span } = text;
        let (path, side) = match text.rsplit_once('.') {
            None => (text, None),
            Some((path, "left")) => (path, Some(Side::Left)),
            Some((path, "right")) => (path, Some(Side::Right)),
            Some((path, side)) => {
                let help = did_you_mean(side, ["left", "right"]).unwrap_or_else(|| {
                    match self.names.rooms.contains_key(path) {
                        true => format!("did you mean {}?", quoted(&format!("{path}/{side}"))),
                        false => "a side is `.left` or `.right`".into(),
                    }
                });
                self.error(span, format!("{} is not a side", quoted(side)), help);
                return None;
            }
        };
        let (room, name) = match path.split_once('/') {
            Some((room, name)) => (self.room_named(room, &span)?, name),
            None => (self.only_home(path, &span, rooms)?, path),
        };
        let Some(&portal) = self.names.portals[room].get(name) else {
            let what = format!("portal in {}", quoted(&rooms[room].name));
            self.unknown_name(&what, name, &span, |names| names.portals[room].keys().collect());
            return None;
        };
        Some(PortalRef { span, room, portal: portal?, side })
    }

    /// Reports each door's key or plate that does not exist.
    pub(super) fn check_doors(&mut self, rooms: &mut [Room]) {
        for Spanned { value, span } in std::mem::take(&mut self.names.wanted_keys) {
            if !self.names.keys.contains(&value) {
                self.unknown_name("key", &value, &span, |names| names.keys.iter().collect());
            }
        }
        for Spanned { value, span } in std::mem::take(&mut self.names.wanted_plates) {
            if !self.names.plates.contains(&value) {
                self.unknown_name("plate", &value, &span, |names| names.plates.iter().collect());
            }
        }
        // A door also goes if its key or plate was written but dropped.
        let pickups = rooms.iter().flat_map(|room| &room.pickups);
        let keys: HashSet<_> = pickups.filter_map(|pickup| pickup.key.clone()).collect();
        let plates = rooms.iter().flat_map(|room| &room.plates);
        let plates: HashSet<_> = plates.map(|plate| plate.name.clone()).collect();
        for room in rooms {
            room.doors.retain(|door| {
                door.key.iter().all(|key| keys.contains(key))
                    && door.plate.iter().all(|plate| plates.contains(plate))
            });
        }
    }

    fn only_home(&mut self, name: &str, span: &Span, rooms: &[Room]) -> Option<usize> {
        match self.names.homes.get(name).map(Vec::as_slice) {
            Some(&[room]) => return Some(room),
            Some(homes) => {
                let path = |&room: &usize| format!("{}/{name}", rooms[room].name);
                let paths: Vec<_> = homes.iter().take(MOST_SHOWN).map(path).collect();
                let message = format!("{} rooms have a portal named {}", homes.len(), quoted(name));
                let help = format!("say which: {}", one_of(paths.iter().map(String::as_str)));
                self.error(span.clone(), message, help);
            }
            None => self.unknown_name("portal", name, span, |names| names.homes.keys().collect()),
        }
        None
    }

    fn unknown_name(
        &mut self,
        what: &str,
        name: &str,
        span: &Span,
        known: impl FnOnce(&Names) -> Vec<&String>,
    ) {
        if self.names.some_lost || self.keys_lost {
            return;
        }
        // Searching every name for every error would take quadratic time.
        let help = if self.diagnostics.len() < MOST_SHOWN {
            let mut known: Vec<_> = known(&self.names).into_iter().map(String::as_str).collect();
            did_you_mean(name, known.iter().copied()).unwrap_or_else(|| {
                known.sort_unstable();
                match (known.is_empty(), what) {
                    (true, "key") => "add a `[[room.pickup]]` with this `key`".into(),
                    (true, _) => "add one with this name".into(),
                    _ => format!("choose {}", one_of(known)),
                }
            })
        } else {
            "check its spelling".into()
        };
        self.error(span.clone(), format!("there is no {what} named {}", quoted(name)), help);
    }
}
