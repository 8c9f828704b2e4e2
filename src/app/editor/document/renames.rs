//! Setting one value, and renaming with it all that refers to it.

use super::{
    End, Snapshot, Subject,
    names::{link_ends, portal_side},
};
use crate::{
    app::editor::text::{Address, Change, Node, Step, Value},
    assets::{Error, quoted},
    level::{is_name, name_from},
};

impl Snapshot {
    /// Sets a value or, with `None`, leaves it out. What refers to a name follows it.
    pub fn set(&self, address: &Address, value: Option<Value>) -> Result<Vec<Change>, Error> {
        let Some(value) = value else { return Ok(vec![Change::Remove(address.clone())]) };
        let mut changes = vec![Change::Set(address.clone(), value.clone())];
        let (subject, old) = (Subject::holding(address), self.tree.value(address));
        let (Some((above, Step::Key(key))), Some(new)) = (address.split_last(), value.as_str())
        else {
            return Ok(changes);
        };
        let old = old.as_ref().and_then(Value::as_str).unwrap_or_default();
        let is_name_key =
            above == subject.address() && matches!(&key[..], "name" | "key" | "plate");
        if !is_name_key || old == new {
            return Ok(changes);
        }
        if !is_name(new) {
            let example = name_from(new).map_or(String::new(), |it| format!(", as in `{it}`"));
            return Err(Error::new(format!("A name is letters, digits, `_` and `-`{example}.")));
        }
        changes.extend(match (subject, &key[..]) {
            (Subject::Room(room), "name") => self.rename_room(room, old, new)?,
            (Subject::Item { kind: "portal", room, .. }, "name") => {
                let mut changes = self.rename_portal(room, old, new)?;
                changes.retain(|it| !matches!(it, Change::Set(other, _) if other == address));
                changes
            }
            (Subject::Item { kind: "plate", .. }, "name") => {
                self.rename_opener(["plate", "name", "plate"], old, new)
            }
            (Subject::Item { kind: "pickup", .. }, "key") => {
                self.rename_opener(["pickup", "key", "key"], old, new)
            }
            _ => Vec::new(),
        });
        Ok(changes)
    }

    fn rename_room(&self, room: usize, old: &str, new: &str) -> Result<Vec<Change>, Error> {
        if self.names.room(new).is_some() {
            return Err(Error::new(format!("There is already a room named {}.", quoted(new))));
        }
        // Of two rooms with one name, the references are to the first.
        if self.names.room(old) != Some(room) {
            return Ok(Vec::new());
        }
        let count = |key| 0..self.tree.root.list(key).len();
        let whole = (count("room").map(|room| Subject::Room(room).address().key("like")))
            .chain(count("link").map(|link| Subject::Link(link).address().key("room")))
            .chain([Subject::Start.address().key("room")])
            .filter(|address| self.tree.value(address) == Some(old.into()))
            .map(|address| Change::Set(address, new.into()));
        let ends = link_ends(&self.tree).filter_map(|(address, text)| {
            let portal = text.strip_prefix(old)?.strip_prefix('/')?;
            Some(Change::Set(address, format!("{new}/{portal}").into()))
        });
        Ok(whole.chain(ends).collect())
    }

    /// A portal that replaces a copied one does so by its name, so the two are renamed together.
    fn rename_portal(&self, room: usize, old: &str, new: &str) -> Result<Vec<Change>, Error> {
        let names = &self.names;
        let first = names.lineage(room).filter(|room| names.homes(old).contains(room)).last();
        let is_kin = |other: usize| names.lineage(other).any(|it| it == first.unwrap_or(room));
        if let Some(&home) = names.homes(new).iter().find(|&&home| is_kin(home)) {
            let (home, new) = (quoted(&names.rooms[home].name), quoted(new));
            return Err(Error::new(format!("{home} already has a portal named {new}.")));
        }
        let portals = self.tree.get(&Subject::Room(room).address()).map(|it| it.list("portal"));
        let is_namesake = |portal: &&Node| portal.text("name") == Some(old);
        if portals.unwrap_or_default().iter().filter(is_namesake).count() > 1 {
            return Ok(Vec::new());
        }
        let portals = self.texts_of("portal", "name").into_iter().filter(|(address, name)| {
            *name == old
                && matches!(Subject::holding(address), Subject::Item { room, .. } if is_kin(room))
        });
        let ends = link_ends(&self.tree).filter_map(|(address, text)| {
            let end = names.resolve(text).filter(|end| end.portal == old && is_kin(end.room))?;
            let text = match text.contains('/') || !names.homes(new).is_empty() {
                true => names.write(&End { portal: new.to_owned(), ..end }),
                false => format!("{new}{}", portal_side(end.side)),
            };
            Some(Change::Set(address, text.into()))
        });
        Ok(portals.map(|(address, _)| Change::Set(address, new.into())).chain(ends).collect())
    }

    /// Doors follow the last plate or key of a name.
    fn rename_opener(&self, [kind, key, door_key]: [&str; 3], old: &str, new: &str) -> Vec<Change> {
        let is_last = self.texts_of(kind, key).iter().filter(|(_, it)| *it == old).count() == 1;
        let doors = self.texts_of("door", door_key).into_iter();
        doors.filter(|it| is_last && it.1 == old).map(|it| Change::Set(it.0, new.into())).collect()
    }
}
