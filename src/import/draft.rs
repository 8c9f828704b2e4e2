//! The level that is being made, and its text.

use std::collections::HashSet;

use glam::DVec2;

use super::outline::{self, GRID, Polygon, Ring};
use crate::level::write::{Value, Writer};
use crate::level::{ItemKind, LEVEL, LINK, PLAYER, ROOM, keys::Table};

const TILE_COLOR: &str = "#5c5a66";

/// The keys of one table, as TOML.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Entries(Vec<(&'static str, String)>);

#[derive(Default)]
pub(super) struct Room {
    pub name: String,
    pub keys: Entries,
    pub items: Vec<(ItemKind, Entries)>,
    /// The collision shapes of tiles, to be merged.
    pub tile_rings: Vec<Ring>,
    /// Where the player should not start.
    pub solids: Vec<Polygon>,
    pub portal_names: HashSet<String>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub top: Entries,
    pub player: Option<Entries>,
    pub rooms: Vec<Room>,
    pub links: Vec<Entries>,
}

impl Entries {
    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        self.0.retain(|(name, _)| *name != key);
        self.0.push((key, format!("{:#}", value.into())));
    }

    pub fn set_number(&mut self, key: &'static str, value: f64) {
        self.set(key, rounded(value));
    }

    pub fn set_at(&mut self, at: DVec2) {
        self.set("at", at.map(rounded));
    }

    pub fn set_points(&mut self, points: &[DVec2]) {
        self.set("points", list(points));
    }

    pub fn set_circle(&mut self, at: DVec2, radius: f64) {
        let (at, radius) = (at.map(rounded).into(), rounded(radius).into());
        self.set("circle", Value::table([("at", at), ("radius", radius)]));
    }

    pub fn set_region(&mut self, region: &Polygon) {
        let Some((outline, holes)) = region.split_first() else { return };
        self.set_points(outline);
        if !holes.is_empty() {
            self.set("holes", Value::list(holes.iter().map(|hole| list(hole))));
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, toml)| toml.as_str())
    }

    /// The keys come in the order of the table's description.
    fn write(&self, table: &Table, writer: &mut Writer) {
        if table.name != LEVEL.name {
            writer.header(table.path().split('.'), table.name != PLAYER.name);
        }
        table
            .names()
            .for_each(|key| self.get(key).into_iter().for_each(|it| writer.entry([key], it)));
    }
}

impl Room {
    /// Puts the merged tiles under everything else.
    pub fn merge_tiles(&mut self) {
        let regions = outline::merge(&std::mem::take(&mut self.tile_rings));
        let shapes = regions.iter().map(|region| {
            let mut shape = Entries::default();
            shape.set_region(region);
            shape.set("color", TILE_COLOR);
            shape.set("solid", true);
            (ItemKind::Shape, shape)
        });
        self.items.splice(0..0, shapes);
        self.solids.extend(regions);
    }
}

impl Draft {
    /// The index of the room with this name, which is made if it is new.
    pub fn room(&mut self, name: &str) -> usize {
        self.rooms.iter().position(|room| room.name == name).unwrap_or_else(|| {
            self.rooms.push(Room { name: name.to_owned(), ..Room::default() });
            self.rooms.len() - 1
        })
    }

    /// `left_out` has no line breaks, and becomes a comment.
    pub fn text(&self, left_out: &[String]) -> String {
        let mut writer = Writer::new("\n");
        writer.text += "# Imported from a Tiled map.\n";
        if !left_out.is_empty() {
            writer.text += "# Left out:\n";
            writer.text.extend(left_out.iter().map(|line| format!("#   {line}\n")));
        }
        self.top.write(&LEVEL, &mut writer);
        self.player.iter().for_each(|player| player.write(&PLAYER, &mut writer));
        for room in &self.rooms {
            let mut own = room.keys.clone();
            own.set("name", &*room.name);
            own.write(&ROOM, &mut writer);
            room.items.iter().for_each(|(kind, item)| item.write(kind.table(), &mut writer));
        }
        self.links.iter().for_each(|link| link.write(&LINK, &mut writer));
        writer.text
    }
}

fn rounded(value: f64) -> f64 {
    (value * GRID).round() / GRID
}

fn list(points: &[DVec2]) -> Value {
    Value::list(points.iter().map(|point| point.map(rounded)))
}
