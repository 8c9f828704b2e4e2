//! Rooms, and their copies by `like`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use super::field::Field;
use super::items::*;
use super::outline::{CIRCLE_SIDES, Outline};
use super::paint::{Paint, pattern};
use super::pictures::{Sprite, Tiles};
use super::sound::Sound;
use crate::assets::{Color, Span, limits, quoted};
use crate::level::keys::{Role, Table, Type, default, optional, required};
use crate::level::read::{Count, Fields, Reader};
use crate::level::toml::{Node, Spanned};

const FLOOR: Color = Color::rgb(0x80, 0x80, 0x80);

pub(crate) static ROOM: LazyLock<Table> = LazyLock::new(|| {
    let own = [
        required(Type::Name(Role::Own), "Unique in the level.").named("name"),
        optional(Type::Room, "An earlier room, of which this starts as a copy.").named("like"),
        default(Type::Color, FLOOR, "The floor's colour.").named("floor"),
        optional(Type::Pattern, "A pattern or an image on the floor.").named("pattern"),
        tag(),
    ];
    Table::new("room", own.into_iter().chain(ItemKind::keys()).collect())
});

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Room {
    /// Of the name.
    pub span: Span,
    pub name: String,
    pub walls: Vec<Wall>,
    pub portals: Vec<Portal>,
    pub scenery: Scenery,
    pub objects: Objects,
    /// Of the items that have one, by kind and place.
    pub tags: BTreeMap<(ItemKind, usize), f64>,
}

/// What is drawn in a room and never changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scenery {
    pub floor: Paint,
    pub floor_tag: f64,
    pub shapes: Vec<Shape>,
    pub tiles: Vec<Tiles>,
    pub sprites: Vec<Sprite>,
    pub signs: Vec<Sign>,
    pub lights: Vec<Light>,
}

/// What a game's rules act on in a room.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Objects {
    pub balls: Vec<Ball>,
    pub pickups: Vec<Pickup>,
    pub doors: Vec<Door>,
    pub plates: Vec<Plate>,
    pub messages: Vec<Message>,
    pub goals: Vec<Goal>,
    pub actors: Vec<Actor>,
    pub sounds: Vec<Sound>,
}

impl Default for Scenery {
    fn default() -> Self {
        let (shapes, tiles, sprites, signs, lights) = Default::default();
        let floor = Paint { color: FLOOR, pattern: None };
        Self { floor, floor_tag: 0.0, shapes, tiles, sprites, signs, lights }
    }
}

/// One room for each node, so that a room's index is its place in the file.
pub(super) fn rooms(reader: &mut Reader, nodes: &[Node]) -> Vec<Room> {
    reader.names = Node::names(nodes);
    // Any room's keys may lose a name that another refers to.
    let tables: Vec<_> = nodes.iter().map(|node| reader.fields(node, &ROOM)).collect();
    for (index, fields) in tables.iter().enumerate() {
        if let Some(name) = fields.text("name").filter(|it| reader.names.room(it) != Some(index)) {
            let message = format!("there is already a room named {}", quoted(name));
            reader.error(fields.span_of("name"), message, "give each room a name of its own");
            reader.names_lost = true;
        }
    }
    let (mut rooms, mut counts) = (Vec::<Room>::new(), Vec::new());
    for (index, mut fields) in tables.into_iter().enumerate() {
        let (before, span, name) =
            (reader.count, fields.span_of("name"), reader.names.label(index));
        let copy = original(reader, &mut fields, &counts).map(|like| rooms[like].clone());
        let mut room = Room { span, name, ..copy.unwrap_or_default() };
        room.furnish(reader, &mut fields);
        rooms.push(room);
        let Count { segments, portals } = reader.count;
        counts.push(Count {
            segments: segments - before.segments,
            portals: portals - before.portals,
        });
    }
    reader.check_used_names();
    drop_dead_doors(&mut rooms);
    if let Some(extra) = rooms.iter().flat_map(|room| &room.objects.actors).nth(limits::ACTORS) {
        let message = "the level passes the limit of 20,000 actors here";
        reader.error(extra.span.clone(), message, "use fewer; a copy by `like` adds actors too");
        reader.over_limit = true;
    }
    rooms
}

/// The room that this one starts as a copy of. `counts` has an entry for each earlier room.
fn original(reader: &mut Reader, fields: &mut Fields, counts: &[Count]) -> Option<usize> {
    let Spanned { value: name, span } = fields.take_spanned("like")?;
    if let Some(like) = reader.names.rooms[counts.len()].like {
        return (!reader.has_given_up()).then(|| reader.admit(counts[like], &span))?.map(|()| like);
    }
    if reader.room_named(name, &span).is_some() {
        let message = format!("{} does not come before this room", quoted(name));
        reader.error(span, message, "a room can only start as a copy of an earlier one");
    }
    reader.names_lost = true;
    None
}

impl Room {
    pub fn count(&self, kind: ItemKind) -> usize {
        let Self { walls, portals, scenery, objects, .. } = self;
        match kind {
            ItemKind::Wall => walls.len(),
            ItemKind::Shape => scenery.shapes.len(),
            ItemKind::Portal => portals.len(),
            ItemKind::Tiles => scenery.tiles.len(),
            ItemKind::Sprite => scenery.sprites.len(),
            ItemKind::Sign => scenery.signs.len(),
            ItemKind::Light => scenery.lights.len(),
            ItemKind::Ball => objects.balls.len(),
            ItemKind::Pickup => objects.pickups.len(),
            ItemKind::Door => objects.doors.len(),
            ItemKind::Plate => objects.plates.len(),
            ItemKind::Message => objects.messages.len(),
            ItemKind::Goal => objects.goals.len(),
            ItemKind::Actor => objects.actors.len(),
            ItemKind::Sound => objects.sounds.len(),
        }
    }

    /// Adds to what the room already has from its original.
    fn furnish(&mut self, reader: &mut Reader, fields: &mut Fields) {
        let Self { walls, portals, scenery, objects, tags, .. } = self;
        if fields.has("tag") {
            scenery.floor_tag = fields.take("tag").unwrap_or_default();
        }
        if fields.has("floor") {
            scenery.floor.color = fields.take("floor").unwrap_or(FLOOR);
        }
        if fields.has("pattern") {
            scenery.floor.pattern = pattern(reader, fields, "pattern").flatten();
        }
        let letters = |text: &str| text.chars().count();
        let copied: HashMap<_, _> = portals.iter().map(|it| it.name.clone()).zip(0..).collect();
        let mut own = HashSet::new();
        for &kind in ItemKind::ALL {
            reader.each(fields, kind.table(), |reader, fields| {
                let tag = fields.has("tag").then(|| fields.take("tag")).flatten();
                let item = ItemTable { reader, fields };
                let place = match kind {
                    ItemKind::Wall => item.add_to(walls, close),
                    ItemKind::Shape => item.add_to(&mut scenery.shapes, |it| segments(it)),
                    ItemKind::Portal => item.add_portal(portals, &copied, &mut own),
                    ItemKind::Tiles => item.add_to(&mut scenery.tiles, |it| it.count().max(1)),
                    ItemKind::Sprite => item.add_to(&mut scenery.sprites, |_| 1),
                    ItemKind::Sign => {
                        item.add_to(&mut scenery.signs, |it| letters(&it.text).max(1))
                    }
                    ItemKind::Light => item.add_to(&mut scenery.lights, |_| 1),
                    ItemKind::Ball => item.add_to(&mut objects.balls, |_| 1),
                    ItemKind::Pickup => item.add_to(&mut objects.pickups, |_| 1),
                    ItemKind::Door => item.add_door(&mut objects.doors),
                    ItemKind::Plate => item.add_to(&mut objects.plates, |it| it.area.sides()),
                    ItemKind::Message => {
                        item.add_to(&mut objects.messages, |it| it.area.sides() + letters(&it.text))
                    }
                    ItemKind::Goal => item.add_to(&mut objects.goals, |it| it.area.sides()),
                    ItemKind::Actor => item.add_to(&mut objects.actors, |_| 1),
                    ItemKind::Sound => item.add_to(&mut objects.sounds, |_| 1),
                };
                // A portal that takes the place of a copied one does not take its tag.
                match (place, tag) {
                    (Some(place), Some(tag)) => _ = tags.insert((kind, place), tag),
                    (Some(place), None) => _ = tags.remove(&(kind, place)),
                    (None, _) => {}
                }
            });
        }
    }
}

/// The table of one item, which is added only if it is sound and within the limits. Adding it
/// gives its place.
struct ItemTable<'a, 'r, 'f> {
    reader: &'a mut Reader<'r>,
    fields: &'a mut Fields<'f>,
}

impl ItemTable<'_, '_, '_> {
    /// `finish` may tidy it, and gives how many segments it counts as.
    fn add_to<T: Field>(
        self,
        items: &mut Vec<T>,
        finish: impl Fn(&mut T) -> usize,
    ) -> Option<usize> {
        let Self { reader, fields } = self;
        let (mut item, span) = (T::read(reader, fields, "")?, Span::read(reader, fields, "")?);
        reader.admit(Count { segments: finish(&mut item), portals: 0 }, &span)?;
        items.push(item);
        Some(items.len() - 1)
    }

    fn add_door(self, doors: &mut Vec<Door>) -> Option<usize> {
        if !["key", "plate", "name"].into_iter().any(|key| self.fields.has(key)) {
            let help = "name what opens it, give it a `name` for a script, or make it a wall";
            self.reader.missing(self.fields, "`key` or `plate`", help);
        }
        self.add_to(doors, |_| 1)
    }

    /// One with the name of a `copied` portal takes its place.
    fn add_portal(
        self,
        portals: &mut Vec<Portal>,
        copied: &HashMap<String, usize>,
        own: &mut HashSet<String>,
    ) -> Option<usize> {
        let Self { reader, fields } = self;
        let name = fields.text("name")?;
        if !own.insert(name.to_owned()) {
            let message = format!("this room already has a portal named {}", quoted(name));
            reader.error(
                fields.span_of("name"),
                message,
                "give each portal of a room a name of its own",
            );
            reader.names_lost = true;
            return None;
        }
        let portal = Portal::read(reader, fields, "")?;
        if let Some(&place) = copied.get(&portal.name) {
            portals[place] = portal;
            return Some(place);
        }
        reader.admit(Count::PORTAL, &portal.span)?;
        portals.push(portal);
        Some(portals.len() - 1)
    }
}

fn segments(shape: &Shape) -> usize {
    let is_solid_circle = |ring: &Outline| shape.solid && matches!(ring, Outline::Circle { .. });
    shape.rings().map(|ring| if is_solid_circle(ring) { CIRCLE_SIDES } else { ring.sides() }).sum()
}

/// A wall that ends where it began is closed, and one of two points never is. Gives its segments.
fn close(wall: &mut Wall) -> usize {
    let returns = wall.points.first() == wall.points.last();
    wall.points.truncate(wall.points.len() - usize::from(returns));
    wall.closed = (returns || wall.closed) && wall.points.len() > 2;
    wall.points.len() - usize::from(!wall.closed)
}

/// A door goes if nothing can open it, or if its key or plate was written but dropped.
fn drop_dead_doors(rooms: &mut [Room]) {
    let pickups = rooms.iter().flat_map(|room| &room.objects.pickups);
    let keys: HashSet<_> = pickups.filter_map(|pickup| pickup.key.clone()).collect();
    let plates = rooms.iter().flat_map(|room| &room.objects.plates);
    let plates: HashSet<_> = plates.map(|plate| plate.name.clone()).collect();
    for room in rooms {
        room.objects.doors.retain(|Door { key, plate, name, .. }| {
            (key.is_some() || plate.is_some() || name.is_some())
                && key.iter().all(|key| keys.contains(key))
                && plate.iter().all(|plate| plates.contains(plate))
        });
    }
}
