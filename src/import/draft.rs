//! The level that is being made, and its text.

use std::collections::HashSet;

use glam::DVec2;
use toml_edit::Value;

use super::outline::{self, GRID, Region, Ring};
use crate::level::keys::{self, Table};

const POINTS_IN_A_LINE: usize = 6;
const TILE_COLOR: &str = "#5c5a66";

/// The keys of one table, as TOML.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Item(Vec<(&'static str, String)>);

#[derive(Default)]
pub(super) struct Room {
    pub name: String,
    pub keys: Item,
    pub items: Vec<(&'static Table, Item)>,
    /// The collision shapes of tiles, to be merged.
    pub tile_rings: Vec<Ring>,
    /// Where the player should not start.
    pub solids: Vec<Region>,
    pub portal_names: HashSet<String>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub top: Item,
    pub player: Option<Item>,
    pub rooms: Vec<Room>,
    pub links: Vec<Item>,
}

impl Item {
    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        self.set_toml(key, value.into().to_string());
    }

    pub fn set_number(&mut self, key: &'static str, value: f64) {
        self.set_toml(key, number(value));
    }

    pub fn set_at(&mut self, at: DVec2) {
        self.set_toml("at", point(at));
    }

    pub fn set_points(&mut self, points: &[DVec2]) {
        self.set_toml("points", list(points, ""));
    }

    pub fn set_circle(&mut self, at: DVec2, radius: f64) {
        self.set_toml("circle", format!("{{ at = {}, radius = {} }}", point(at), number(radius)));
    }

    pub fn set_region(&mut self, region: &Region) {
        let Some((outline, holes)) = region.split_first() else { return };
        self.set_points(outline);
        if !holes.is_empty() {
            let holes: String =
                holes.iter().map(|hole| format!("  {},\n", list(hole, "  "))).collect();
            self.set_toml("holes", format!("[\n{holes}]"));
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, toml)| toml.as_str())
    }

    fn set_toml(&mut self, key: &'static str, toml: String) {
        self.0.retain(|(name, _)| *name != key);
        self.0.push((key, toml));
    }

    /// The keys come in the order of the table's description.
    fn write(&self, table: &Table, header: &str, text: &mut String) {
        text.push_str(header);
        text.extend(table.names().filter_map(|key| Some(format!("{key} = {}\n", self.get(key)?))));
    }
}

impl Room {
    /// Puts the merged tiles under everything else.
    pub fn merge_tiles(&mut self) {
        let regions = outline::merge(&std::mem::take(&mut self.tile_rings));
        let shapes = regions.iter().map(|region| {
            let mut shape = Item::default();
            shape.set_region(region);
            shape.set("color", TILE_COLOR);
            shape.set("solid", true);
            (&keys::SHAPE, shape)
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
        let mut text = String::from("# Imported from a Tiled map.\n");
        if !left_out.is_empty() {
            text.push_str("# Left out:\n");
            text.extend(left_out.iter().map(|line| format!("#   {line}\n")));
        }
        self.top.write(&keys::LEVEL, "", &mut text);
        if let Some(player) = &self.player {
            player.write(&keys::PLAYER, "\n[player]\n", &mut text);
        }
        let header = |table: &Table| format!("\n{}\n", table.header());
        for room in &self.rooms {
            let mut own = room.keys.clone();
            own.set("name", &room.name);
            own.write(&keys::ROOM, &header(&keys::ROOM), &mut text);
            room.items
                .iter()
                .for_each(|(table, item)| item.write(table, &header(table), &mut text));
        }
        self.links.iter().for_each(|link| link.write(&keys::LINK, &header(&keys::LINK), &mut text));
        text
    }
}

fn number(value: f64) -> String {
    // Adding zero turns -0 into 0.
    let value = (value * GRID).round() / GRID + 0.0;
    if value.abs() < 1e15 { value.to_string() } else { Value::from(value).to_string() }
}

fn point(point: DVec2) -> String {
    format!("[{}, {}]", number(point.x), number(point.y))
}

fn list(points: &[DVec2], indent: &str) -> String {
    let line = |points: &[DVec2]| points.iter().map(|&p| point(p)).collect::<Vec<_>>().join(", ");
    if points.len() <= POINTS_IN_A_LINE {
        return format!("[{}]", line(points));
    }
    let lines =
        points.chunks(POINTS_IN_A_LINE).map(|chunk| format!("{indent}  {},\n", line(chunk)));
    format!("[\n{}{indent}]", lines.collect::<String>())
}
