//! The level that is being made, and its text.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::boundary::Boundary;
use super::left_out::{LeftOut, Origin};
use super::outline::{GRID, Polygon};
use crate::assets::{Diagnostic, Span, limits};
use crate::level::write::{Value, Writer};
use crate::level::{CIRCLE_SIDES, ItemKind, LEVEL, LINK, PLAYER, ROOM, keys::Table};

/// The keys of one table, as TOML.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Entries {
    keys: Vec<(&'static str, String)>,
    /// How many points, letters or cells they have.
    pub parts: usize,
}

pub(super) struct Item {
    pub table: &'static Table,
    pub entries: Entries,
    pub origin: Origin,
    /// Where it lay in the text, when that was last made.
    span: Span,
}

/// What counts toward the level's limits.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub segments: usize,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Room {
    pub name: String,
    pub keys: Entries,
    pub items: Vec<Item>,
    /// Of the collision shapes of tiles, to be merged.
    pub tile_solids: Boundary,
    /// Where the player should not start.
    pub obstacles: Vec<Polygon>,
    pub portal_names: HashSet<String>,
    /// The places in `items` of the solids with no colour, and whether each shows in Tiled.
    pub plain_solids: Vec<(usize, bool)>,
    pub has_pictures: bool,
    /// Whether a tile layer or an image layer is among its pictures.
    pub has_backdrop: bool,
    /// Whether a picture is missing that may stand for a solid.
    pub lacks_pictures: bool,
}

#[derive(Default)]
pub(super) struct Draft {
    pub top: Entries,
    pub player: Option<Entries>,
    pub rooms: Vec<Room>,
    pub links: Vec<Item>,
    pub cost: Cost,
    by_name: HashMap<String, usize>,
}

impl Entries {
    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        let value = value.into();
        if let ("text", Value::Text(text)) = (key, &value) {
            self.parts += text.chars().count();
        }
        self.set_toml(key, format!("{value:#}"));
    }

    pub fn set_toml(&mut self, key: &'static str, toml: String) {
        self.keys.retain(|(name, _)| *name != key);
        self.keys.push((key, toml));
    }

    pub fn drop_unless_any(&mut self, key: &str, others: &[&str]) {
        if !self.keys.iter().any(|entry| others.contains(&entry.0)) {
            self.keys.retain(|entry| entry.0 != key);
        }
    }

    pub fn set_number(&mut self, key: &'static str, value: f64) {
        self.set(key, rounded(value));
    }

    pub fn set_at(&mut self, at: DVec2) {
        self.set("at", at.map(rounded));
    }

    pub fn set_points(&mut self, points: &[DVec2]) {
        self.parts = points.len();
        self.set("points", list(points));
    }

    pub fn set_circle(&mut self, at: DVec2, radius: f64) {
        let (at, radius) = (at.map(rounded).into(), rounded(radius).into());
        self.set("circle", Value::table([("at", at), ("radius", radius)]));
    }

    pub fn set_region(&mut self, region: &Polygon) {
        let Some((outline, holes)) = region.split_first() else { return };
        self.set_points(outline);
        self.parts = region.iter().map(Vec::len).sum();
        if !holes.is_empty() {
            self.set("holes", Value::list(holes.iter().map(|hole| list(hole))));
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys.iter().find(|(name, _)| *name == key).map(|(_, toml)| toml.as_str())
    }

    /// Leaves out the keys that only say what their defaults do.
    pub fn drop_defaults(&mut self, table: &Table) {
        let default = |name| Some(table.key(name)?.default()?.to_string());
        self.keys.retain(|(name, toml)| default(name).as_ref() != Some(toml));
    }

    /// The keys come in the order of the table's description. `way_back` goes before a path.
    fn write(&self, table: &Table, way_back: &str, writer: &mut Writer) {
        if table.name != LEVEL.name {
            writer.header(table.path().split('.'), table.name != PLAYER.name);
        }
        for (key, toml) in table.names().filter_map(|key| Some((key, self.get(key)?))) {
            match key {
                "image" => writer.entry([key], format_args!("\"{way_back}{}", &toml[1..])),
                _ => writer.entry([key], toml),
            }
        }
    }
}

impl Item {
    pub fn new(table: &'static Table, entries: Entries, origin: Origin) -> Self {
        Self { table, entries, origin, span: 0..0 }
    }
}

impl Cost {
    pub fn add(&mut self, Item { table, entries, .. }: &Item) {
        let has = |key| entries.get(key).is_some();
        let is_line =
            table.name == "wall" && !has("closed") || ["portal", "door"].contains(&table.name);
        self.segments += match has("circle") && entries.get("solid") == Some("true") {
            true => CIRCLE_SIDES,
            false => entries.parts.saturating_sub(is_line.into()).max(1),
        };
        let lines = entries.keys.iter().map(|(key, toml)| key.len() + toml.len() + 4);
        self.bytes += 20 + lines.sum::<usize>();
    }

    /// With some room left for the list at the top of the file.
    pub fn fits(self) -> bool {
        self.segments <= limits::SEGMENTS && self.bytes as u64 <= limits::FILE_BYTES - (1 << 20)
    }
}

impl Draft {
    /// The index of the room with this name, which is made if it is new.
    pub fn room(&mut self, name: &str) -> usize {
        if !self.by_name.contains_key(name) {
            self.by_name.insert(name.to_owned(), self.rooms.len());
            self.rooms.push(Room { name: name.to_owned(), ..Room::default() });
        }
        self.by_name[name]
    }

    /// Gives the room.
    pub fn add(
        &mut self,
        room: &str,
        kind: ItemKind,
        entries: Entries,
        origin: Origin,
    ) -> &mut Room {
        let (room, item) = (self.room(room), Item::new(kind.table(), entries, origin));
        self.cost.add(&item);
        self.rooms[room].items.push(item);
        &mut self.rooms[room]
    }

    pub fn add_link(&mut self, entries: Entries, origin: Origin) {
        self.links.push(Item::new(&LINK, entries, origin));
    }

    /// `left_out` has no line breaks, and becomes a comment. `way_back` goes before each path.
    pub fn text(&mut self, left_out: &[String], way_back: &str) -> String {
        let mut writer = Writer::new("\n");
        writer.text += "# Imported from a Tiled map.\n";
        if !left_out.is_empty() {
            writer.text += "# Left out:\n";
            writer.text.extend(left_out.iter().take(1000).map(|line| format!("#   {line}\n")));
        }
        self.top.write(&LEVEL, way_back, &mut writer);
        self.player.iter().for_each(|player| player.write(&PLAYER, way_back, &mut writer));
        let write = |items: &mut [Item], writer: &mut Writer| {
            for item in items {
                let start = writer.text.len();
                item.entries.write(item.table, way_back, writer);
                item.span = start..writer.text.len();
            }
        };
        for room in &mut self.rooms {
            room.keys.set("name", &*room.name);
            room.keys.write(&ROOM, way_back, &mut writer);
            write(&mut room.items, &mut writer);
        }
        write(&mut self.links, &mut writer);
        writer.text
    }

    /// Of what lies at this byte of the text.
    pub fn origin_at(&self, at: usize) -> Origin {
        let mut items = self.rooms.iter().flat_map(|room| &room.items).chain(&self.links);
        items.find(|item| item.span.contains(&at)).map(|item| item.origin).unwrap_or_default()
    }

    /// Takes out each item that has an error. False if that cannot mend them all.
    pub fn drop_refused(&mut self, errors: &[Diagnostic], left_out: &mut LeftOut) -> bool {
        let mut errors = Vec::from_iter(errors);
        errors.sort_by_key(|error| error.span.start);
        let mut mended = false;
        for items in self.rooms.iter_mut().map(|room| &mut room.items).chain([&mut self.links]) {
            items.retain(|Item { table, origin, span, .. }| {
                let next = errors.get(errors.partition_point(|it| it.span.start < span.start));
                let error = next.filter(|error| span.contains(&error.span.start));
                if let Some(Diagnostic { message, .. }) = error {
                    left_out
                        .note(*origin, format!("each `{}` with a fault: {message}", table.name));
                    mended = true;
                }
                error.is_none()
            });
        }
        // What is wrong with the level as a whole is no fault of the item at which it was found.
        mended && !errors.iter().any(|error| error.message.starts_with("the level"))
    }
}

fn rounded(value: f64) -> f64 {
    (value * GRID).round() / GRID
}

fn list(points: &[DVec2]) -> Value {
    Value::list(points.iter().map(|point| point.map(rounded)))
}
