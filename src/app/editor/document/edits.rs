//! What the user can do to a level, each as a list of changes to its text.

use std::collections::HashSet;

use glam::DVec2;

use super::{Geometry, Snapshot, Subject, images::image_key};
use crate::app::editor::text::{Address, Change, Tree};
use crate::assets::{Error, quoted};
use crate::geometry::{Bounds, to_figures, to_places};
use crate::level::{ItemKind, PortalName, Scenery, TOP_LAYER, write::Value};

/// An item that is not yet in a room: its kind, and its table.
pub(crate) type Item = (ItemKind, Value);

/// The changes that add some items, and what those will be.
pub(crate) struct Addition {
    pub changes: Vec<Change>,
    pub subjects: Vec<Subject>,
}

/// Without the last bits that adding decimal fractions leaves, as in 0.30000000000000004.
pub(crate) fn tidy(point: DVec2) -> DVec2 {
    point.map(|x| to_places(x, 9))
}

/// To four figures, since the distance between two points of the grid is seldom a round number.
pub(crate) fn radius_through(centre: DVec2, point: DVec2) -> f64 {
    to_figures(centre.distance(point), 4)
}

/// `stem`, or else the first of `stem-2`, `stem-3` and so on that is free.
pub(super) fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let bare = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    let bare = bare.map_or(stem, |(bare, _)| bare);
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|n| format!("{bare}-{n}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

impl Snapshot {
    /// The address and the text of one key in every item of a kind that has it.
    pub fn texts_of(&self, kind: ItemKind, key: &str) -> Vec<(Address, &str)> {
        let mut found = Vec::new();
        for (room, node) in self.tree.root.list("room").iter().enumerate() {
            let list = Subject::Room(room).address().key(kind.table().name);
            let items = node.list(kind.table().name).iter().enumerate();
            found.extend(items.filter_map(|(i, it)| Some((list.index(i).key(key), it.text(key)?))));
        }
        found
    }

    /// A room with four walls and the floor of `beside`, so that a link between them shows no seam.
    pub fn add_room(&self, beside: usize) -> Vec<Change> {
        let name = free_name("room", |name| self.names().room(name).is_some());
        let mut room = Value::table([("name", name.into())]);
        for key in ["floor", "pattern"] {
            if let Some(value) = self.room_value(beside, key) {
                room = room.with(key, value);
            }
        }
        let corners = Bounds::of([DVec2::new(-6.0, -4.0), DVec2::new(6.0, 4.0)]).corners();
        let wall = Value::table([("points", corners[..].into()), ("closed", true.into())]);
        vec![Change::Push(Address::top("room"), room.with("wall", Value::List(vec![wall])))]
    }

    /// A room that is `like` this one.
    pub fn copy_room(&self, room: usize) -> Vec<Change> {
        let original = self.names().rooms[room].name.as_str();
        let name = free_name(original, |name| self.names().room(name).is_some());
        let copy = Value::table([("name", name.into()), ("like", original.into())]);
        vec![Change::Push(Address::top("room"), copy)]
    }

    /// Adds items to a room, each portal under a name that no other has.
    pub fn add(&self, room: usize, items: Vec<Item>) -> Addition {
        let (address, mut named) = (Subject::Room(room).address(), HashSet::new());
        let (mut changes, mut added) = (Vec::new(), Vec::<Subject>::new());
        for (kind, mut item) in items {
            if kind == ItemKind::Portal {
                let stem = item.get("name").and_then(Value::as_str).unwrap_or("portal");
                let name =
                    free_name(stem, |it| named.contains(it) || !self.names().homes(it).is_empty());
                item = item.with("name", name.as_str());
                named.insert(name);
            }
            let index = match added.iter().rfind(|subject| subject.is(kind)) {
                Some(Subject::Item { index, .. }) => index + 1,
                _ => self.tree.get(&address).map_or(0, |room| room.list(kind.table().name).len()),
            };
            added.push(Subject::Item { room, kind, index });
            changes.push(Change::Push(address.key(kind.table().name), item));
        }
        Addition { changes, subjects: added }
    }

    /// Adds an item with what its kind needs beside its `place`.
    pub fn add_new(&self, room: usize, kind: ItemKind, place: Value, image: &str) -> Addition {
        let needed = match kind {
            ItemKind::Door => return self.add_door(room, place),
            ItemKind::Portal => Some(("name", "portal".to_owned())),
            ItemKind::Plate => {
                let plates = self.texts_of(ItemKind::Plate, "name");
                Some(("name", free_name("plate", |name| plates.iter().any(|(_, it)| *it == name))))
            }
            ItemKind::Sign | ItemKind::Message => Some(("text", "Hello".to_owned())),
            ItemKind::Sound => Some(("file", "hum".to_owned())),
            _ => image_key(kind.table()).map(|key| (key.name, image.to_owned())),
        };
        let mut item = place;
        if let (Value::Table(entries), Some((key, value))) = (&mut item, needed) {
            entries.insert(0, (key.to_owned(), value.into()));
        }
        if let Some(layer) = self.top_layer(room, kind).filter(|&layer| layer > 0) {
            item = item.with("layer", layer);
        }
        self.add(room, vec![(kind, item)])
    }

    /// The lowest layer in which no shape, tiles or sprite of the room would cover a new item.
    fn top_layer(&self, room: usize, kind: ItemKind) -> Option<i32> {
        kind.table().key("layer")?;
        let Scenery { shapes, tiles, sprites, .. } = self.world().scenery.get(room)?;
        let pictures = tiles.iter().map(|it| it.layer).chain(sprites.iter().map(|it| it.layer));
        // Within a layer, shapes lie under pictures.
        let step = i32::from(kind == ItemKind::Shape);
        let top = pictures.map(|layer| layer + step).chain(shapes.iter().map(|it| it.layer)).max();
        top.map(|layer| layer.min(TOP_LAYER))
    }

    pub fn copies(&self, subjects: &[Subject], by: DVec2) -> Vec<Item> {
        let copy = |it: &Subject| Some((it.kind()?, shifted(self.tree.value(&it.address())?, by)));
        subjects.iter().filter_map(copy).collect()
    }

    pub fn shift(&self, subjects: &[Subject], by: DVec2) -> Vec<Change> {
        let change = |subject: &Subject| match subject {
            Subject::Start => {
                let at = shifted(self.world().player.at.into(), by);
                Some(Change::Set(subject.address().key("at"), at))
            }
            Subject::Item { .. } => {
                let item = self.tree.value(&subject.address())?;
                Some(Change::Set(subject.address(), shifted(item, by)))
            }
            _ => None,
        };
        subjects.iter().filter_map(change).collect()
    }

    /// Puts one of a thing's handles at a point. A last corner that repeats the first goes with it.
    pub fn reshape(&self, subject: Subject, handle: usize, to: DVec2) -> Vec<Change> {
        let address = subject.address();
        match self.thing(subject).map(|(_, thing)| &thing.geometry) {
            Some(Geometry::Circle { at, .. }) => {
                let radius = radius_through(*at, to);
                let change = Change::Set(address.key("circle").key("radius"), radius.into());
                [change].into_iter().filter(|_| radius > 0.0).collect()
            }
            Some(Geometry::Line { points, .. } | Geometry::Polygon(points)) => {
                let ends = [0, points.len() - 1];
                let joined = points.len() > 2 && points.first() == points.last();
                let moved = if joined && ends.contains(&handle) { &ends[..] } else { &[handle] };
                let set = |&index| Change::Set(address.key("points").index(index), to.into());
                moved.iter().map(set).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn remove_corner(&self, subject: Subject, corner: usize) -> Result<Vec<Change>, Error> {
        match self.thing(subject).map(|(_, thing)| &thing.geometry) {
            Some(Geometry::Line { points, .. }) if points.len() > 2 => {}
            Some(Geometry::Polygon(points)) if points.len() > 3 => {}
            _ => {
                return Err(Error::new(format!(
                    "This {} has no corner to spare.",
                    subject.table().name
                )));
            }
        }
        Ok(vec![Change::Remove(subject.address().key("points").index(corner))])
    }

    pub fn put_start(&self, room: usize, at: DVec2) -> Vec<Change> {
        let player = Subject::Start.address();
        let name = Change::Set(player.key("room"), self.names().rooms[room].name.as_str().into());
        let moves_room = room != self.world().player.room;
        let at = Change::Set(player.key("at"), at.into());
        if moves_room { vec![name, at] } else { vec![at] }
    }

    pub fn link(&self, from: &PortalName, to: &PortalName) -> Vec<Change> {
        let [from, to] = [from, to].map(|end| self.names().write(end, true).into());
        vec![Change::Push(Address::top("link"), Value::table([("from", from), ("to", to)]))]
    }

    pub fn allow(&self, warning: &str) -> Vec<Change> {
        vec![Change::Push(Address::top("allow"), warning.into())]
    }

    /// The links to what is deleted go when the changes are made.
    pub fn delete(&self, subjects: &[Subject]) -> Result<Vec<Change>, Error> {
        let mut subjects = subjects.to_vec();
        subjects.retain(|subject| !matches!(subject, Subject::Start | Subject::Level));
        for subject in &subjects {
            let Subject::Room(room) = *subject else { continue };
            if self.names().rooms.len() == 1 {
                return Err(Error::new("A level needs at least one room."));
            }
            if let Some(copy) = self.names().rooms.iter().find(|it| it.like == Some(room)) {
                let copy = quoted(&copy.name);
                return Err(Error::new(format!("{copy} is a copy of this room. Delete it first.")));
            }
        }
        subjects.sort_unstable();
        subjects.dedup();
        Ok(subjects.iter().rev().map(|subject| Change::Remove(subject.address())).collect())
    }
}

/// An item, or a part of one, with every point of its outline moved.
fn shifted(value: Value, by: DVec2) -> Value {
    if let Some(point) = value.as_point() {
        // A coordinate that stays is not rounded.
        return DVec2::select(by.cmpeq(DVec2::ZERO), point, tidy(point + by)).into();
    }
    match value {
        Value::List(parts) => Value::List(parts.into_iter().map(|it| shifted(it, by)).collect()),
        Value::Table(entries) => Value::Table(
            (entries.into_iter())
                .map(|(key, part)| match &key[..] {
                    "at" | "points" | "circle" | "holes" => (key, shifted(part, by)),
                    _ => (key, part),
                })
                .collect(),
        ),
        other => other,
    }
}

/// Items, moved together until the first point of the first is at `to`.
pub(crate) fn moved_to(items: Vec<Item>, to: DVec2) -> Vec<Item> {
    let first = items.iter().find_map(|(kind, item)| Geometry::of(*kind, item));
    let by = first.map_or(DVec2::ZERO, |first| to - first.points()[0]);
    items.into_iter().map(|(kind, item)| (kind, shifted(item, by))).collect()
}

/// Items as the clipboard holds them: the lines of a room, as in `wall = [{ ... }]`.
pub(crate) fn to_clipboard(items: &[Item]) -> String {
    let line = |&kind: &ItemKind| {
        let list: Vec<_> = items.iter().filter(|it| it.0 == kind).map(|it| it.1.clone()).collect();
        (!list.is_empty()).then(|| format!("{} = {}\n", kind.table().name, Value::List(list)))
    };
    ItemKind::ALL.iter().filter_map(line).collect()
}

pub(crate) fn from_clipboard(text: &str) -> Vec<Item> {
    let tree = Tree::parse(text.to_owned());
    let lists = ItemKind::ALL.iter().map(|&kind| (kind, tree.root.list(kind.table().name)));
    let items = lists.flat_map(|(kind, list)| list.iter().map(move |item| (kind, item)));
    items.filter(|(_, item)| item.is_table()).map(|(kind, item)| (kind, item.value())).collect()
}
