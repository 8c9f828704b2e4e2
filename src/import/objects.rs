//! The objects of an object layer, by their class.

use glam::DVec2;

use super::draft::Entries;
use super::importer::{Context, Importer};
use super::left_out::{Origin, unknown};
use super::links::{LINK_PROPERTIES, Portal};
use super::outline::{self, Geometry};
use super::properties::{self, SOLIDITY};
use super::tiled::{Object, Shape};
use crate::assets::quoted;
use crate::geometry::Bounds;
use crate::level::{ItemKind, PLAYER, keys::Table, name_from};

const CLASSES: [&str; 16] = [
    "", "start", "portal", "wall", "glass", "curtain", "solid", "shape", "light", "ball", "pickup",
    "door", "plate", "message", "goal", "actor",
];

/// An object in the room's units.
struct Thing<'a> {
    object: &'a Object,
    class: String,
    figure: Geometry,
    context: &'a Context,
    origin: Origin,
}

/// `class` is in lower case.
pub(super) fn is_class(class: &str) -> bool {
    CLASSES.contains(&class)
}

pub(super) fn is_tile(object: &Object) -> bool {
    matches!(object.shape, Shape::Tile(_))
}

/// Whether it becomes something that moves or goes, and so would leave its picture behind.
pub(super) fn does_not_stay(object: &Object, context: &Context) -> bool {
    !context.has_parallax
        && ["start", "ball", "pickup", "actor"].contains(&&*class(object, context).to_lowercase())
}

/// As it is written.
fn class<'a>(object: &'a Object, context: &'a Context) -> &'a str {
    if object.class.is_empty() { &context.class } else { &object.class }
}

/// As `boxcollider` does, and `no_collision` does not.
fn speaks_of_collision(class: &str) -> bool {
    let before = |word| Some(class.split_once(word)?.0.trim_end_matches(['_', '-', ' ']));
    let mut prefixes = ["collision", "collider", "obstacle"].into_iter().filter_map(before);
    prefixes.any(|prefix| !["no", "non", "not", "without"].contains(&prefix))
}

impl Thing<'_> {
    /// The middle of the box round it.
    fn middle(&self) -> DVec2 {
        match &self.figure {
            Geometry::Line(points) | Geometry::Area(points) if !points.is_empty() => {
                Bounds::of(points.iter().copied()).centre()
            }
            _ => self.context.to_room.transform_point2(self.object.at),
        }
    }

    fn shows(&self) -> bool {
        self.context.visible && !self.object.hidden
    }

    /// Its radius, if it is a circle.
    fn radius(&self) -> Option<f64> {
        let Object { shape: Shape::Ellipse, size, .. } = self.object else { return None };
        (size.x == size.y && size.x > 0.0).then_some(size.x * self.context.to_room.x_axis.x / 2.0)
    }

    fn area(&self) -> Option<Entries> {
        let Geometry::Area(ring) = &self.figure else { return None };
        let mut item = Entries::default();
        match self.radius() {
            Some(radius) => item.set_circle(self.middle(), radius),
            None => item.set_points(ring),
        }
        Some(item)
    }

    fn segment(&self) -> Option<Entries> {
        let mut item = Entries::default();
        match &self.figure {
            Geometry::Line(ends) if ends.len() == 2 => item.set_points(ends),
            _ => return None,
        }
        Some(item)
    }
}

impl Importer<'_> {
    pub fn object(&mut self, object: &Object, context: &Context) {
        if let Err(why) = self.try_object(object, context) {
            self.left_out.note(context.origin.of(object.id), why);
        }
    }

    /// The error says what is left out.
    fn try_object(&mut self, object: &Object, context: &Context) -> Result<(), String> {
        let (origin, written) = (context.origin.of(object.id), class(object, context));
        let (mut class, by_class) =
            (written.to_lowercase(), properties::solidity_of_class(&object.class));
        let solid = properties::solidity(&object.properties).or(by_class).or(context.solid);
        let is_scenery = |class: &str| ["", "solid", "wall"].contains(&class);
        if !is_class(&class) {
            let is_drawn = matches!(object.shape, Shape::Tile(_) | Shape::Text { .. });
            if !is_drawn && solid != Some(true) && !speaks_of_collision(&class) {
                return Err(format!("objects of the class {}", unknown(written, CLASSES)));
            }
            self.left_out
                .note(origin, format!("the class {}, but not its objects", quoted(written)));
            class.clear();
        }
        let figure = match &object.shape {
            Shape::Unknown => Err("objects whose template could not be read")?,
            Shape::Tile(_) if !self.map.orthogonal => Err("tiles, as the map is not orthogonal")?,
            Shape::Tile(_) => match self.tile_of(object, context) {
                Some(placed) if is_scenery(&class) => {
                    self.ignore(&object.properties, &SOLIDITY, origin);
                    self.tile(&placed, solid, context, origin);
                    return Ok(());
                }
                Some(placed) => Geometry::Area(placed.outline()),
                // Its place and size are enough for what it marks.
                None if !is_scenery(&class) => {
                    let corner = glam::DAffine2::from_translation(-DVec2::Y * object.size);
                    outline::figure(object, context.to_room * object.placement() * corner)
                }
                None => return Ok(()),
            },
            _ => outline::figure(object, context.to_room * object.placement()),
        };
        let thing = Thing { object, class, figure, context, origin };
        if !thing.figure.is_within_limit() || !crate::assets::limits::holds(thing.middle()) {
            return Err(outline::TOO_FAR.into());
        }
        self.thing(&thing, solid)
    }

    fn thing(&mut self, thing: &Thing, solid: Option<bool>) -> Result<(), String> {
        let needs = |what| format!("each `{}` that is not {what}", thing.class);
        let segment = || thing.segment().ok_or_else(|| needs("a polyline of two points"));
        let area = || thing.area().ok_or_else(|| needs("a closed shape"));
        let mut place = Entries::default();
        place.set_at(thing.middle());
        match (thing.class.as_str(), &thing.figure, &thing.object.shape) {
            ("start", ..) if self.draft.player.is_some() => Err("each start but the first")?,
            ("start", ..) => {
                place.set("room", &*thing.context.room);
                self.draft.room(&thing.context.room);
                self.draft.player = Some(self.with_properties(thing, &PLAYER, place, &[]));
            }
            ("portal", ..) => self.portal(thing, segment()?),
            ("door", ..) => self.add(thing, ItemKind::Door, segment()?),
            ("light", ..) => self.add(thing, ItemKind::Light, place),
            (class @ ("ball" | "pickup" | "actor"), ..) => {
                thing.radius().into_iter().for_each(|radius| place.set_number("radius", radius));
                let kind = match class {
                    "ball" => ItemKind::Ball,
                    "pickup" => ItemKind::Pickup,
                    _ => ItemKind::Actor,
                };
                self.add(thing, kind, place);
            }
            ("plate", ..) => self.add(thing, ItemKind::Plate, area()?),
            ("message", ..) => self.add(thing, ItemKind::Message, area()?),
            ("goal", ..) => self.add(thing, ItemKind::Goal, area()?),
            (_, _, Shape::Text { .. }) if !thing.shows() => Err("hidden text")?,
            (_, _, Shape::Text { text, height, color }) => {
                place.set("text", &**text);
                place.set_number("size", height * thing.context.to_room.x_axis.x);
                place.set_number("angle", -thing.object.rotation);
                place.set("color", *color);
                self.left_out.note(thing.origin, "the font, wrapping and alignment of text");
                self.add(thing, ItemKind::Sign, place);
            }
            (_, Geometry::Point, _) => Err("points with no class to say what they mark")?,
            (_, Geometry::Line(points), _) if points.len() < 2 => Err("lines with no length")?,
            ("shape", Geometry::Line(_), _) => Err(needs("a closed shape"))?,
            (_, Geometry::Line(points), _)
            | ("wall" | "glass" | "curtain", Geometry::Area(points), _) => self.wall(thing, points),
            (class, Geometry::Area(ring), _) => match solid.unwrap_or(class != "shape") {
                true => self.solid(thing, area()?, ring)?,
                false if thing.shows() => self.shape(thing, area()?),
                false => Err("hidden shapes that are not solid")?,
            },
        }
        Ok(())
    }

    fn wall(&mut self, thing: &Thing, points: &[DVec2]) {
        let mut wall = Entries::default();
        wall.set_points(points);
        let is_closed = matches!(thing.figure, Geometry::Area(_));
        if is_closed {
            wall.set("closed", true);
        }
        if ["glass", "curtain"].contains(&thing.class.as_str()) {
            wall.set("kind", &*thing.class);
        }
        self.add(thing, ItemKind::Wall, wall);
        // It is an obstacle of no thickness: all hole if it is closed, or else there and back.
        let obstacle = match is_closed || points.first() == points.last() {
            true => vec![points.to_vec(); 2],
            false => vec![points.iter().chain(points.iter().rev()).copied().collect()],
        };
        let room = self.draft.room(&thing.context.room);
        self.draft.rooms[room].obstacles.push(obstacle);
    }

    /// A solid may not cross itself, so one that does goes in as its pieces.
    fn solid(
        &mut self,
        thing: &Thing,
        mut shape: Entries,
        ring: &outline::Ring,
    ) -> Result<(), String> {
        let regions = self.overlay.untangle(ring);
        if regions.is_empty() {
            return Err("shapes with no area".into());
        }
        shape.set("solid", true);
        for region in &regions {
            let mut piece = shape.clone();
            if thing.radius().is_none() {
                piece.set_region(region);
            }
            self.shape(thing, piece);
        }
        let room = self.draft.room(&thing.context.room);
        self.draft.rooms[room].obstacles.extend(regions);
        Ok(())
    }

    /// Notes one that says nothing of how it looks, unless it was drawn to be seen.
    fn shape(&mut self, thing: &Thing, shape: Entries) {
        self.add(thing, ItemKind::Shape, shape);
        let room = self.draft.room(&thing.context.room);
        let room = &mut self.draft.rooms[room];
        let place = room.items.len() - 1;
        let is_plain = ["color", "pattern", "hidden"].map(|key| room.items[place].entries.get(key));
        if is_plain == [None; 3] && (thing.class != "shape" || is_tile(thing.object)) {
            room.plain_solids.push((place, thing.shows() && !is_tile(thing.object)));
        }
    }

    fn portal(&mut self, thing: &Thing, item: Entries) {
        let Thing { object, context, origin, .. } = *thing;
        let mut item =
            self.with_properties(thing, ItemKind::Portal.table(), item, &LINK_PROPERTIES);
        let room = self.draft.room(&context.room);
        let names = &mut self.draft.rooms[room].portal_names;
        let mut name =
            name_from(&object.name).unwrap_or(format!("portal-{}", object.id.unwrap_or(0)));
        while !names.insert(name.clone()) {
            name = format!("{name}-{}", names.len() + 1);
        }
        item.set("name", &*name);
        self.draft.add(&context.room, ItemKind::Portal, item, origin);
        let (label, properties) = (object.name.clone(), object.properties.clone());
        self.portals.push(Portal {
            origin,
            label,
            path: format!("{}/{name}", context.room),
            properties,
        });
    }

    fn add(&mut self, thing: &Thing, kind: ItemKind, mut item: Entries) {
        // Only a table that has the key writes it.
        name_from(&thing.object.name).into_iter().for_each(|name| item.set("name", name));
        if thing.context.height != 0 {
            item.set("layer", thing.context.height);
        }
        // An actor's `solid` is its own key, and says nothing of scenery.
        let used = if kind == ItemKind::Actor { &[][..] } else { &SOLIDITY };
        let mut item = self.with_properties(thing, kind.table(), item, used);
        if kind == ItemKind::Door {
            // With only a name it would be sound, but a map has no script to open it.
            item.drop_unless_any("name", &["key", "plate"]);
        }
        self.draft.add(&thing.context.room, kind, item, thing.origin);
    }

    fn with_properties(
        &mut self,
        thing: &Thing,
        table: &Table,
        mut item: Entries,
        used: &[&str],
    ) -> Entries {
        let notes = (&mut self.left_out, thing.origin);
        properties::copy(&thing.object.properties, (table, &mut item), used, notes);
        item
    }
}
