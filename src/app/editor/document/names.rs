//! The names of rooms and portals as written, and keeping links true to them.
//!
//! The level's reader drops what is faulty. This does not, so a rename reaches faulty links too.

use std::collections::HashMap;

use crate::{
    app::editor::text::{Address, Change, Node, Tree},
    level::Side,
};

pub(in crate::app::editor) struct Names {
    pub rooms: Vec<RoomNames>,
    by_name: HashMap<String, usize>,
    /// For each portal's name, the rooms that have it, as their own or by `like`.
    homes: HashMap<String, Vec<usize>>,
}

pub(in crate::app::editor) struct RoomNames {
    /// Empty if it has none.
    pub name: String,
    /// Always an earlier room.
    pub like: Option<usize>,
    portals: Vec<String>,
}

/// One end of a link, as `from` and `to` give it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::app::editor) struct End {
    pub room: usize,
    pub portal: String,
    pub side: Option<Side>,
}

/// `.left`, `.right` or nothing.
pub(super) fn portal_side(side: Option<Side>) -> &'static str {
    match side {
        Some(Side::Left) => ".left",
        Some(Side::Right) => ".right",
        None => "",
    }
}

/// The room's name, if one is given, the portal's name and the side.
fn split(text: &str) -> (Option<&str>, &str, Option<Side>) {
    let sides = [Some(Side::Left), Some(Side::Right), None].into_iter();
    let mut paths = sides.filter_map(|side| Some((text.strip_suffix(portal_side(side))?, side)));
    let (path, side) = paths.next().unwrap_or((text, None));
    path.split_once('/').map_or((None, path, side), |(room, portal)| (Some(room), portal, side))
}

impl Names {
    pub fn of(tree: &Tree) -> Self {
        let mut names = Self { rooms: Vec::new(), by_name: HashMap::new(), homes: HashMap::new() };
        for (index, room) in tree.root.list("room").iter().enumerate() {
            let like = room.text("like").and_then(|name| names.room(name));
            let mut portals = like.map_or(Vec::new(), |like| names.rooms[like].portals.clone());
            portals
                .extend(room.list("portal").iter().filter_map(|it| Some(it.text("name")?.into())));
            portals.sort_unstable();
            portals.dedup();
            portals.iter().for_each(|it| names.homes.entry(it.clone()).or_default().push(index));
            let name = room.text("name").unwrap_or_default().to_owned();
            names.by_name.entry(name.clone()).or_insert(index);
            names.rooms.push(RoomNames { name, like, portals });
        }
        names
    }

    pub fn room(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// A room, the room that it is a copy of, and so on.
    pub fn lineage(&self, room: usize) -> impl Iterator<Item = usize> {
        let first = Some(room).filter(|&room| room < self.rooms.len());
        std::iter::successors(first, |&room| self.rooms[room].like)
    }

    pub fn homes(&self, portal: &str) -> &[usize] {
        self.homes.get(portal).map_or(&[], Vec::as_slice)
    }

    pub fn resolve(&self, text: &str) -> Option<End> {
        let (room, portal, side) = split(text);
        let room = match (room, self.homes(portal)) {
            (Some(room), homes) => self.room(room).filter(|room| homes.contains(room))?,
            (None, &[only]) => only,
            (None, _) => return None,
        };
        Some(End { room, portal: portal.to_owned(), side })
    }

    /// With the room's name, which is right whatever other rooms hold.
    pub fn write(&self, End { room, portal, side }: &End) -> String {
        format!("{}/{portal}{}", self.rooms[*room].name, portal_side(*side))
    }
}

/// The address and the text of each link's `from` and `to`.
pub(super) fn link_ends(tree: &Tree) -> impl Iterator<Item = (Address, &str)> {
    tree.root.list("link").iter().enumerate().flat_map(|(index, link)| {
        let end = move |key| Some((Address::top("link").index(index).key(key), link.text(key)?));
        ["from", "to"].into_iter().filter_map(end)
    })
}

/// What an edit leaves to be done to links that were sound before it. A bare name that now fits
/// several portals gets its room's name, and a link to what has gone goes too.
pub(super) fn repairs(before: &Names, tree: &Tree) -> Vec<Change> {
    let after = Names::of(tree);
    let is_lost = |text: &str| before.resolve(text).is_some() && after.resolve(text).is_none();
    let in_full = |text: &str| {
        let full = before.write(&before.resolve(text)?);
        after.resolve(&full).map(|_| full)
    };
    let lost = link_ends(tree).filter(|(_, text)| is_lost(text));
    let mut changes: Vec<_> =
        lost.filter_map(|(at, text)| Some(Change::Set(at, in_full(text)?.into()))).collect();

    let room_is_gone = |holder: &Node| {
        let name = holder.text("room");
        name.is_some_and(|name| before.room(name).is_some() && after.room(name).is_none())
    };
    for (index, link) in tree.root.list("link").iter().enumerate().rev() {
        let mut ends = ["from", "to"].into_iter().filter_map(|key| link.text(key));
        if room_is_gone(link) || ends.any(|text| is_lost(text) && in_full(text).is_none()) {
            changes.push(Change::Remove(Address::top("link").index(index)));
        }
    }
    if tree.root.get("player").is_some_and(room_is_gone) {
        changes.push(Change::Remove(Address::top("player").key("room")));
    }
    changes
}
