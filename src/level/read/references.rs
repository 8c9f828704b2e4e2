//! Looking names up, and saying why one leads nowhere.

use super::reader::Reader;
use crate::assets::{MOST_SHOWN, Span, did_you_mean, one_of, quoted};
use crate::level::names::{PortalName, Side, Unresolved};

impl Reader<'_> {
    pub fn room_named(&mut self, name: &str, span: &Span) -> Option<usize> {
        let room = self.names.room(name);
        if room.is_none() {
            self.unknown_name("room", name, span, |it| it.names.by_name.keys().collect());
        }
        room
    }

    pub fn portal_named(&mut self, text: &str, span: &Span) -> Option<PortalName> {
        match self.names.resolve(text) {
            Ok(portal) => return Some(portal),
            Err(Unresolved::Side(path, side)) => {
                let as_portal = || format!("did you mean {}?", quoted(&format!("{path}/{side}")));
                let help = did_you_mean(side, Side::BOTH.map(Side::word))
                    .or(self.names.room(path).map(|_| as_portal()))
                    .unwrap_or("a side is `.left` or `.right`".into());
                self.error(span.clone(), format!("{} is not a side", quoted(side)), help);
            }
            Err(Unresolved::Room(name)) => _ = self.room_named(name, span),
            Err(Unresolved::Portal(room, name)) => {
                let what = format!("portal in {}", quoted(&self.names.label(room)));
                self.unknown_name(&what, name, span, |it| {
                    it.names.rooms[room].portals.keys().collect()
                });
            }
            Err(Unresolved::Bare(name)) if self.names.homes(name).is_empty() => {
                self.unknown_name("portal", name, span, |it| it.names.homes.keys().collect());
            }
            Err(Unresolved::Bare(name)) => {
                let homes = self.names.homes(name);
                let path = |&room: &usize| format!("{}/{name}", self.names.label(room));
                let paths: Vec<_> = homes.iter().take(MOST_SHOWN).map(path).collect();
                let message = format!("{} rooms have a portal named {}", homes.len(), quoted(name));
                let help = format!("say which: {}", one_of(paths.iter().map(String::as_str)));
                self.error(span.clone(), message, help);
            }
        }
        None
    }

    /// Reports each name that an item uses and none defines.
    pub fn check_used_names(&mut self) {
        for (space, name) in std::mem::take(&mut self.used) {
            if !self.defined.contains(&(space, name.value.clone())) {
                self.unknown_name(space, &name.value, &name.span, |reader| {
                    reader.defined.iter().filter(|it| it.0 == space).map(|it| &it.1).collect()
                });
            }
        }
    }

    fn unknown_name(
        &mut self,
        what: &str,
        name: &str,
        span: &Span,
        known: impl FnOnce(&Self) -> Vec<&String>,
    ) {
        if self.names_lost || self.keys_lost {
            return;
        }
        // Searching every name for every error would take quadratic time.
        let help = if self.diagnostics.len() < MOST_SHOWN {
            let mut known: Vec<_> = known(self).into_iter().map(String::as_str).collect();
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
