//! Rooms, their copies by `like`, and their portals.

use std::collections::{HashMap, HashSet};

use super::{Load, Reader, fields::Fields, node::Node};
use crate::{
    assets::quoted,
    level::{
        Portal, Room, Spanned,
        keys::{self, Table},
    },
};

impl Reader<'_> {
    /// One room for each node that is reached, so that a room's index is its place in the file.
    pub(super) fn rooms(&mut self, nodes: &[Node]) -> Vec<Room> {
        let mut tables: Vec<_> = nodes.iter().map(|node| self.fields(node, &keys::ROOM)).collect();
        let names: Vec<_> = tables.iter_mut().map(|fields| fields.take_spanned("name")).collect();
        for (index, name) in names.iter().enumerate() {
            self.name_room(name.as_ref(), index);
        }
        let mut rooms: Vec<Room> = Vec::with_capacity(nodes.len());
        let mut loads: Vec<Load> = Vec::with_capacity(nodes.len());
        for (mut fields, name) in tables.into_iter().zip(names) {
            let before = self.load;
            let original = self.original(&mut fields, &loads);
            let mut room = original.map_or_else(Room::default, |index| rooms[index].clone());
            let portals =
                original.map_or_else(HashMap::new, |index| self.names.portals[index].clone());
            room.span = fields.span_of("name");
            // The space keeps this apart from every name that a file can give.
            room.name = name.map_or_else(|| format!("room {}", rooms.len() + 1), |name| name.value);
            self.portals(&mut fields, &mut room, portals);
            self.furnish(&mut fields, &mut room);
            rooms.push(room);
            let (segments, portals) = (self.load.segments, self.load.portals);
            loads.push(Load {
                segments: segments - before.segments,
                portals: portals - before.portals,
            });
        }
        rooms
    }

    /// Reads each table of an array, and keeps those that are sound.
    pub(super) fn each<'a, T>(
        &mut self,
        fields: &mut Fields<'a>,
        key: &str,
        table: &'static Table,
        mut read: impl FnMut(&mut Self, &mut Fields<'a>) -> Option<T>,
    ) -> Vec<T> {
        let nodes: Vec<Node> = fields.take(key).unwrap_or_default();
        let mut items = Vec::with_capacity(nodes.len());
        for node in &nodes {
            if self.has_given_up() {
                break;
            }
            let mut fields = self.fields(node, table);
            items.extend(read(self, &mut fields));
        }
        items
    }

    fn name_room(&mut self, name: Option<&Spanned<String>>, index: usize) {
        let Some(Spanned { value: name, span }) = name else { return };
        if *self.names.rooms.entry(name.clone()).or_insert(index) != index {
            let message = format!("there is already a room named {}", quoted(name));
            self.error(span.clone(), message, "give each room a name of its own");
            self.names.some_lost = true;
        }
    }

    /// The room that this one starts as a copy of. `loads` has an entry for each earlier room.
    fn original(&mut self, fields: &mut Fields, loads: &[Load]) -> Option<usize> {
        let Spanned { value: name, span } = fields.take_spanned("like")?;
        match self.room_named(name, &span) {
            Some(index) if index < loads.len() => {
                return (!self.has_given_up())
                    .then(|| self.admit(loads[index], &span))?
                    .map(|()| index);
            }
            Some(_) => {
                let message = format!("{} does not come before this room", quoted(name));
                self.error(span, message, "a room can only start as a copy of an earlier one");
            }
            None => {}
        }
        self.names.some_lost = true;
        None
    }

    /// Adds the room's own portals to those in `known`, which it has from its original.
    fn portals(
        &mut self,
        fields: &mut Fields,
        room: &mut Room,
        mut known: HashMap<String, Option<usize>>,
    ) {
        let mut own = HashSet::new();
        self.each(fields, "portal", &keys::PORTAL, |reader, fields| {
            let name: &str = fields.take("name")?;
            if !own.insert(name) {
                let message = format!("this room already has a portal named {}", quoted(name));
                let help = "give each portal of a room a name of its own";
                reader.error(fields.span_of("name"), message, help);
                reader.names.some_lost = true;
                return None;
            }
            let span = fields.span_of("points");
            if !known.contains_key(name) {
                reader.admit(Load::PORTAL, &span)?;
            }
            let slot = known.entry(name.to_owned()).or_default();
            let (points, color) = (fields.segment()?, fields.take("color"));
            let portal = Portal { span, name: name.to_owned(), points, color };
            match *slot {
                Some(copied) => room.portals[copied] = portal,
                None => {
                    *slot = Some(room.portals.len());
                    room.portals.push(portal);
                }
            }
            Some(())
        });
        let index = self.names.portals.len();
        for name in known.keys() {
            self.names.homes.entry(name.clone()).or_default().push(index);
        }
        self.names.portals.push(known);
    }
}
