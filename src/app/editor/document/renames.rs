//! Setting one value, and renaming with it all that refers to it.

use super::{Snapshot, Subject, links::link_ends, schema};
use crate::app::editor::text::{Address, Change, Node, Step};
use crate::assets::{Error, quoted};
use crate::level::keys::{Role, Type};
use crate::level::{ItemKind, PortalName, is_name, name_from, write::Value};

impl Snapshot {
    /// Sets a value or, with `None`, leaves it out. What refers to a name follows it, and a key
    /// replaces those that cannot stand beside it.
    pub fn set(&self, address: &Address, value: Option<Value>) -> Result<Vec<Change>, Error> {
        let mut changes = schema::knock_on(&self.tree, address, value.is_some());
        let Some(value) = value else {
            changes.push(Change::Remove(address.clone()));
            return Ok(changes);
        };
        changes.insert(0, Change::Set(address.clone(), value.clone()));
        let (subject, old) = (Subject::holding(address), self.tree.value(address));
        let (Some((above, Step::Key(key))), Some(new)) = (address.split_last(), value.as_str())
        else {
            return Ok(changes);
        };
        let old = old.as_ref().and_then(Value::as_str).unwrap_or_default();
        let kind = subject.table().key(key).filter(|_| above == subject.address()).map(|it| it.ty);
        let Some(Type::Name(role)) = kind.filter(|_| old != new) else { return Ok(changes) };
        if !is_name(new) {
            let example = name_from(new).map_or(String::new(), |it| format!(", as in `{it}`"));
            return Err(Error::new(format!("A name is letters, digits, `_` and `-`{example}.")));
        }
        changes.extend(match (subject, role) {
            (Subject::Room(room), _) => self.rename_room(room, old, new)?,
            (Subject::Item { kind: ItemKind::Portal, room, .. }, _) => {
                let mut changes = self.rename_portal(room, old, new)?;
                changes.retain(|it| !matches!(it, Change::Set(other, _) if other == address));
                changes
            }
            (_, Role::Defines(space)) => self.rename_uses(space, old, new),
            _ => Vec::new(),
        });
        Ok(changes)
    }

    fn rename_room(&self, room: usize, old: &str, new: &str) -> Result<Vec<Change>, Error> {
        if self.names().room(new).is_some() {
            return Err(Error::new(format!("There is already a room named {}.", quoted(new))));
        }
        // Of two rooms with one name, the references are to the first.
        if self.names().room(old) != Some(room) {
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
        let names = self.names();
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
        let portals = self.texts_of(ItemKind::Portal, "name").into_iter().filter(|(address, name)| {
            *name == old
                && matches!(Subject::holding(address), Subject::Item { room, .. } if is_kin(room))
        });
        let ends = link_ends(&self.tree).filter_map(|(address, text)| {
            let end =
                names.resolve(text).ok().filter(|end| end.portal == old && is_kin(end.room))?;
            let in_full = text.contains('/') || !names.homes(new).is_empty();
            let text = names.write(&PortalName { portal: new.to_owned(), ..end }, in_full);
            Some(Change::Set(address, text.into()))
        });
        Ok(portals.map(|(address, _)| Change::Set(address, new.into())).chain(ends).collect())
    }

    /// The items that use a name follow the last one that defines it.
    fn rename_uses(&self, space: &'static str, old: &str, new: &str) -> Vec<Change> {
        let with = |role| {
            let keys = ItemKind::ALL
                .iter()
                .flat_map(|&kind| kind.table().keys.iter().map(move |it| (kind, it)));
            let keys =
                keys.filter(move |(_, key)| matches!(key.ty, Type::Name(own) if own == role));
            keys.flat_map(|(kind, key)| self.texts_of(kind, key.name)).filter(|it| it.1 == old)
        };
        let is_last = with(Role::Defines(space)).count() == 1;
        with(Role::Uses(space))
            .filter(|_| is_last)
            .map(|it| Change::Set(it.0, new.into()))
            .collect()
    }
}
