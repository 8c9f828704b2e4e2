//! The names of rooms and portals, and what `like` does to them.
//!
//! They are taken as written, so an item with a fault elsewhere keeps its name.

use std::collections::HashMap;

use crate::assets::limits;

/// Names are copied with their room, so their length needs a bound.
pub(crate) const LONGEST_NAME: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// As a link writes it, after a dot.
    pub fn word(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub rooms: Vec<RoomNames>,
    /// Of two rooms with one name, the first.
    pub(super) by_name: HashMap<String, usize>,
    /// For each portal's name, the rooms that have it, as their own or by `like`.
    pub(super) homes: HashMap<String, Vec<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) struct RoomNames {
    /// Empty if it has none.
    pub name: String,
    /// Always an earlier room.
    pub like: Option<usize>,
    /// Each portal, with the room that it is written in. One of the room's own replaces a copy.
    pub portals: HashMap<String, usize>,
}

/// What a link's `from` or `to` means: a portal, and one of its sides unless both are meant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PortalName {
    pub room: usize,
    pub portal: String,
    pub side: Option<Side>,
}

/// Why a text names no portal.
pub(crate) enum Unresolved<'a> {
    /// What stands before the dot, and what after it.
    Side(&'a str, &'a str),
    Room(&'a str),
    /// It is not in that room.
    Portal(usize, &'a str),
    /// A bare name that no room has, or several have.
    Bare(&'a str),
}

impl Names {
    /// From each room's `name`, its `like`, and the names of its own portals.
    pub(super) fn new<'a>(
        rooms: impl Iterator<Item = (Option<&'a str>, Option<&'a str>, Vec<&'a str>)>,
    ) -> Self {
        let (mut names, mut count) = (Self::default(), 0);
        for (index, (name, like, own)) in rooms.enumerate() {
            let like = like.and_then(|name| names.room(name));
            // Past the limits the level is refused, and copying would only make that slow.
            let original = like.filter(|_| count <= limits::PORTALS);
            let mut portals =
                original.map_or_else(HashMap::new, |i| names.rooms[i].portals.clone());
            let own = own.into_iter().filter(|name| name.len() <= 4 * LONGEST_NAME);
            portals.extend(own.map(|name| (name.to_owned(), index)));
            count += portals.len();
            portals.keys().for_each(|it| names.homes.entry(it.clone()).or_default().push(index));
            if let Some(name) = name {
                names.by_name.entry(name.to_owned()).or_insert(index);
            }
            names.rooms.push(RoomNames { name: name.unwrap_or_default().into(), like, portals });
        }
        names
    }

    pub fn room(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// What a room goes by. The space keeps one with no sound name apart from all that have.
    pub fn label(&self, room: usize) -> String {
        let name = &self.rooms[room].name;
        if is_name(name) { name.clone() } else { format!("room {}", room + 1) }
    }

    pub fn homes(&self, portal: &str) -> &[usize] {
        self.homes.get(portal).map_or(&[], Vec::as_slice)
    }

    /// Reads `portal` or `room/portal`, and then perhaps `.left` or `.right`.
    pub fn resolve<'a>(&self, text: &'a str) -> Result<PortalName, Unresolved<'a>> {
        let (path, word) = text.rsplit_once('.').map_or((text, None), |it| (it.0, Some(it.1)));
        let side = |word| Side::BOTH.into_iter().find(|side| side.word() == word);
        let side = word.map(|word| side(word).ok_or(Unresolved::Side(path, word))).transpose()?;
        let (room, portal) = match (path.split_once('/'), self.homes(path)) {
            (Some((room, portal)), _) => (self.room(room).ok_or(Unresolved::Room(room))?, portal),
            (None, &[only]) => (only, path),
            (None, _) => return Err(Unresolved::Bare(path)),
        };
        match self.rooms[room].portals.contains_key(portal) {
            true => Ok(PortalName { room, portal: portal.to_owned(), side }),
            false => Err(Unresolved::Portal(room, portal)),
        }
    }
}

#[cfg(feature = "app")]
impl Names {
    /// A room, the room that it is a copy of, and so on.
    pub fn lineage(&self, room: usize) -> impl Iterator<Item = usize> {
        let first = Some(room).filter(|&room| room < self.rooms.len());
        std::iter::successors(first, |&room| self.rooms[room].like)
    }

    /// With its room's name, the text is right whatever other rooms hold.
    pub fn write(&self, PortalName { room, portal, side }: &PortalName, in_full: bool) -> String {
        let room = if in_full { format!("{}/", self.rooms[*room].name) } else { String::new() };
        format!("{room}{portal}{}", side.map_or(String::new(), |it| format!(".{}", it.word())))
    }
}

/// Letters and digits of any script, `_` and `-`.
pub(crate) fn is_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.chars().count()) && text.chars().all(is_name_char)
}

/// The words of any text, joined by `-`, if they make a name.
pub(crate) fn name_from(text: &str) -> Option<String> {
    let words = text.split(|c| !is_name_char(c)).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-")).filter(|name| is_name(name))
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}
