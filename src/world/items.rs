//! The numbers by which a look tells a level's items apart.

use std::collections::HashMap;

use super::room::Part;
use crate::level::{ItemKind, Room};

/// The default stands for what is no item.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Item {
    /// From 1, through the whole level: kind by kind, and within a kind room by room.
    pub number: u32,
    pub tag: f32,
}

#[derive(Debug)]
pub(crate) struct Items {
    rooms: usize,
    /// By kind and then room, the number of the first item. One more ends the list.
    firsts: Vec<u32>,
    tags: HashMap<u32, f64>,
}

#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
impl Items {
    pub(super) fn new(rooms: &[Room]) -> Self {
        let (mut firsts, mut tags) = (vec![1], HashMap::new());
        for &kind in ItemKind::ALL {
            for room in rooms {
                let first = firsts[firsts.len() - 1];
                let own = room.tags.iter().filter(|((of, _), _)| *of == kind);
                tags.extend(own.map(|(&(_, place), &tag)| (first + place as u32, tag)));
                firsts.push(first + room.count(kind) as u32);
            }
        }
        Self { rooms: rooms.len(), firsts, tags }
    }

    /// By its place among a room's items of its kind.
    pub fn in_room(&self, kind: ItemKind, room: usize, place: usize) -> Item {
        let number = self.firsts[kind as usize * self.rooms + room] + place as u32;
        // A portal that a link made comes after all that were written.
        match number < self.firsts[(kind as usize + 1) * self.rooms] {
            true => {
                Item { number, tag: self.tags.get(&number).copied().unwrap_or_default() as f32 }
            }
            false => Item::default(),
        }
    }

    /// As it was typed, if it was.
    pub fn tag(&self, kind: ItemKind, room: usize, place: usize) -> Option<f64> {
        self.tags.get(&self.in_room(kind, room, place).number).copied()
    }

    /// By its place among all the level's items of its kind.
    pub fn nth(&self, kind: ItemKind, place: usize) -> Item {
        self.in_room(kind, 0, place)
    }

    /// What a segment of a room came from.
    pub fn of_part(&self, room: usize, part: Part) -> Item {
        use Part::{Curtain, Door, Glass, Portal, Solid, Wall};
        match part {
            Wall(at) | Glass(at) | Curtain(at) => self.in_room(ItemKind::Wall, room, at as usize),
            Solid(at) => self.in_room(ItemKind::Shape, room, at as usize),
            Portal(at) => self.nth(ItemKind::Portal, at as usize),
            Door(at) => self.nth(ItemKind::Door, at as usize),
        }
    }
}
