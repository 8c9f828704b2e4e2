//! Finding rooms, portals and sides by the names that a link gives them.

use std::collections::{BTreeMap, HashMap};

use super::gate::Portal;
use super::room::Room;
use crate::assets::{Error, did_you_mean, no_such, one_of, quoted};
use crate::level::Side;

#[derive(Clone, Default)]
pub(super) struct Names {
    rooms: HashMap<String, usize>,
    /// By name, and then by room. None is empty.
    portals: HashMap<String, BTreeMap<usize, u32>>,
}

impl Names {
    pub fn new(rooms: &[Room], portals: &[Portal]) -> Self {
        let mut names = Self::default();
        for (index, room) in rooms.iter().enumerate() {
            names.rooms.entry(room.name.clone()).or_insert(index);
        }
        for (portal, number) in portals.iter().zip(0..) {
            portal.name.iter().for_each(|name| names.add(portal.room, name, number));
        }
        names
    }

    pub fn add(&mut self, room: usize, name: &str, portal: u32) {
        self.portals.entry(name.to_owned()).or_default().insert(room, portal);
    }

    pub fn remove(&mut self, room: usize, name: &str) {
        let Some(homes) = self.portals.get_mut(name) else { return };
        homes.remove(&room);
        if homes.is_empty() {
            self.portals.remove(name);
        }
    }

    pub fn room(&self, name: &str) -> Option<usize> {
        self.rooms.get(name).copied()
    }

    pub fn portal_in(&self, room: usize, name: &str) -> Option<u32> {
        self.portals.get(name)?.get(&room).copied()
    }

    /// Reads `portal` or `room/portal`.
    pub fn portal(&self, path: &str, rooms: &[Room]) -> Result<u32, Error> {
        if let Some((home, name)) = path.split_once('/') {
            let room = self.room(home).ok_or_else(|| no_such("room", home, self.rooms.keys()))?;
            return self.portal_in(room, name).ok_or_else(|| {
                let own = self.portals.iter().filter(|(_, homes)| homes.contains_key(&room));
                no_such(&format!("portal in {}", quoted(home)), name, own.map(|(name, _)| name))
            });
        }
        let homes =
            self.portals.get(path).ok_or_else(|| no_such("portal", path, self.portals.keys()))?;
        if let (1, Some(&only)) = (homes.len(), homes.values().next()) {
            return Ok(only);
        }
        let paths = Vec::from_iter(homes.keys().map(|&it| format!("{}/{path}", rooms[it].name)));
        Err(Error::new(format!(
            "{} rooms have a portal named {}; say which: {}",
            homes.len(),
            quoted(path),
            one_of(paths.iter().map(String::as_str))
        )))
    }

    /// Reads a portal, and then perhaps `.left` or `.right`.
    pub fn side(&self, text: &str, rooms: &[Room]) -> Result<(u32, Option<Side>), Error> {
        let Some((path, word)) = text.rsplit_once('.') else {
            return Ok((self.portal(text, rooms)?, None));
        };
        let Some(side) = Side::BOTH.into_iter().find(|side| side.word() == word) else {
            let as_portal = |_| format!("did you mean {}?", quoted(&format!("{path}/{word}")));
            let help = did_you_mean(word, Side::BOTH.map(Side::word))
                .or(self.room(path).map(as_portal))
                .unwrap_or("a side is `.left` or `.right`".into());
            return Err(Error::new(format!("{} is not a side; {help}", quoted(word))));
        };
        Ok((self.portal(path, rooms)?, Some(side)))
    }
}
