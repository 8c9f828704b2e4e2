//! The objects of an object layer, by their class.

use glam::{DAffine2, DVec2};
use tiled::{Object, ObjectShape, Orientation, Properties};

use super::draft::Entries;
use super::layers::{Context, Importer};
use super::links::{LINK_PROPERTIES, Portal};
use super::outline::{self, Geometry};
use super::properties::{self, SOLIDITY};
use super::tiles::Placed;
use crate::assets::{Error, limits, quoted};
use crate::level::{ItemKind, PLAYER, keys::Table, name_from};

const CLASSES: [&str; 15] = [
    "", "start", "portal", "wall", "glass", "curtain", "solid", "shape", "light", "ball", "pickup",
    "door", "plate", "message", "goal",
];

/// An object in the room's units, with what it has from its tile and its layer.
struct MapObject<'a> {
    object: Object<'a>,
    class: String,
    properties: Properties,
    figure: Geometry,
    /// From its own pixels to the room.
    map: DAffine2,
    room: &'a str,
}

impl MapObject<'_> {
    /// The middle of the box round it.
    fn middle(&self) -> DVec2 {
        let (Geometry::Line(points) | Geometry::Area(points)) = &self.figure else {
            return self.map.translation;
        };
        let corner = |pick| points.iter().copied().reduce(pick).unwrap_or(self.map.translation);
        let picks: [fn(DVec2, DVec2) -> DVec2; 2] = [DVec2::min, DVec2::max];
        picks.map(corner).iter().sum::<DVec2>() / 2.0
    }

    /// Its radius, if it is a circle.
    fn radius(&self) -> Option<f64> {
        let ObjectShape::Ellipse { width, height } = self.object.shape else { return None };
        let radius = outline::decimal(width) * self.map.x_axis.length() / 2.0;
        (width == height && radius > 0.0).then_some(radius)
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
    pub fn object(&mut self, object: Object, context: &Context) -> Result<(), Error> {
        let id = Some(object.id());
        let map = context.to_room * outline::placement(&object);
        if !limits::holds(map.translation) {
            let id = object.id();
            return Err(Error::new(format!(
                "object {id} is beyond the coordinate limit of ±1,000,000"
            )));
        }
        let placed = match object.get_tile().map(|tile| Placed::object(&tile, &object.shape, map)) {
            Some(_) if self.map.orientation != Orientation::Orthogonal => {
                self.left_out.note("tiles, as the map is not orthogonal", id);
                return Ok(());
            }
            Some(None) => {
                self.left_out.note("tiles that their tileset does not have", id);
                return Ok(());
            }
            placed => placed.flatten(),
        };
        let tile = placed.as_ref().map(|placed| &placed.tile);
        let mut properties = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
        properties.extend(object.properties.clone());
        let classes = [&object.user_type].into_iter().chain(tile.map(|tile| &tile.user_type));
        let class = classes.chain([&context.class]).find(|class| !class.is_empty());
        let mut class = class.map(|class| class.to_lowercase()).unwrap_or_default();
        if !CLASSES.contains(&class.as_str()) {
            self.left_out.note(format!("the class {}", quoted(&std::mem::take(&mut class))), id);
        }
        let by_class = (class == "solid" || class == "wall").then_some(true);
        let solid = properties::solidity(&properties).or(by_class).or(context.solid);
        let figure = match &placed {
            Some(placed) if by_class.is_some() || class.is_empty() => {
                self.ignore(&properties, &SOLIDITY, id);
                return self.tile(placed, solid, context, id);
            }
            Some(placed) => {
                self.left_out.note("the pictures on tile objects", id);
                Geometry::Area(placed.outline())
            }
            None => outline::figure(&object.shape, map),
        };
        let thing = MapObject { object, class, properties, figure, map, room: &context.room };
        if let Err(why) = self.thing(&thing, solid) {
            self.left_out.note(why, id);
        }
        Ok(())
    }

    /// The error says what is left out.
    fn thing(&mut self, thing: &MapObject, solid: Option<bool>) -> Result<(), String> {
        let needs = |what| format!("each `{}` that is not {what}", thing.class);
        let segment = || thing.segment().ok_or_else(|| needs("a polyline of two points"));
        let area = || thing.area().ok_or_else(|| needs("a closed shape"));
        let mut place = Entries::default();
        place.set_at(thing.middle());
        match (thing.class.as_str(), &thing.figure, &thing.object.shape) {
            ("start", ..) if self.draft.player.is_some() => Err("each start but the first")?,
            ("start", ..) => {
                place.set("room", thing.room);
                self.draft.room(thing.room);
                self.draft.player = Some(self.with_properties(thing, &PLAYER, place, &[]));
            }
            ("portal", ..) => self.portal(thing, segment()?),
            ("door", ..) => self.add(thing, ItemKind::Door, segment()?),
            ("light", ..) => self.add(thing, ItemKind::Light, place),
            (class @ ("ball" | "pickup"), ..) => {
                thing.radius().into_iter().for_each(|radius| place.set_number("radius", radius));
                self.add(
                    thing,
                    if class == "ball" { ItemKind::Ball } else { ItemKind::Pickup },
                    place,
                );
            }
            ("plate", ..) => self.add(thing, ItemKind::Plate, area()?),
            ("message", ..) => self.add(thing, ItemKind::Message, area()?),
            ("goal", ..) => self.add(thing, ItemKind::Goal, area()?),
            (_, _, ObjectShape::Text { text, pixel_size, color, .. }) => {
                place.set("text", &**text);
                place.set_number("size", *pixel_size as f64 * thing.map.x_axis.length());
                place.set_number("angle", -outline::decimal(thing.object.rotation));
                place.set("color", properties::color(*color));
                self.left_out
                    .note("the font, wrapping and alignment of text", Some(thing.object.id()));
                self.add(thing, ItemKind::Sign, place);
            }
            (_, Geometry::Point, _) => Err("points with no class to say what they mark")?,
            (_, Geometry::Line(points), _) if points.len() < 2 => Err("lines with no length")?,
            ("shape", Geometry::Line(_), _) => Err(needs("a closed shape"))?,
            (_, Geometry::Line(points), _)
            | ("wall" | "glass" | "curtain", Geometry::Area(points), _) => {
                let mut wall = Entries::default();
                wall.set_points(points);
                if matches!(thing.figure, Geometry::Area(_)) {
                    wall.set("closed", true);
                }
                if ["glass", "curtain"].contains(&thing.class.as_str()) {
                    wall.set("kind", &*thing.class);
                }
                self.add(thing, ItemKind::Wall, wall);
            }
            (class, Geometry::Area(ring), _) => match solid.unwrap_or(class != "shape") {
                true => self.solid(thing, area()?, ring)?,
                false => self.add(thing, ItemKind::Shape, area()?),
            },
        }
        Ok(())
    }

    /// A solid may not cross itself, so one that does goes in as its pieces.
    fn solid(
        &mut self,
        thing: &MapObject,
        mut shape: Entries,
        ring: &outline::Ring,
    ) -> Result<(), String> {
        let regions = outline::untangle(ring);
        if regions.is_empty() {
            return Err("shapes with no area".into());
        }
        shape.set("solid", true);
        for region in &regions {
            let mut piece = shape.clone();
            if thing.radius().is_none() {
                piece.set_region(region);
            }
            self.add(thing, ItemKind::Shape, piece);
        }
        let room = self.draft.room(thing.room);
        self.draft.rooms[room].solids.extend(regions);
        Ok(())
    }

    fn portal(&mut self, thing: &MapObject, item: Entries) {
        let id = thing.object.id();
        let mut item =
            self.with_properties(thing, ItemKind::Portal.table(), item, &LINK_PROPERTIES);
        let room = self.draft.room(thing.room);
        let room = &mut self.draft.rooms[room];
        let mut name = name_from(&thing.object.name).unwrap_or(format!("portal-{id}"));
        while !room.portal_names.insert(name.clone()) {
            name = format!("{name}-{}", room.portal_names.len() + 1);
        }
        item.set("name", &*name);
        room.items.push((ItemKind::Portal, item));
        let (label, properties) = (thing.object.name.clone(), thing.properties.clone());
        self.portals.push(Portal { id, label, path: format!("{}/{name}", room.name), properties });
    }

    fn add(&mut self, thing: &MapObject, kind: ItemKind, mut item: Entries) {
        // Only a table that has the key writes it.
        name_from(&thing.object.name).into_iter().for_each(|name| item.set("name", name));
        let item = self.with_properties(thing, kind.table(), item, &SOLIDITY);
        let room = self.draft.room(thing.room);
        self.draft.rooms[room].items.push((kind, item));
    }

    fn with_properties(
        &mut self,
        thing: &MapObject,
        table: &Table,
        mut item: Entries,
        used: &[&str],
    ) -> Entries {
        let notes = (&mut self.left_out, Some(thing.object.id()));
        properties::copy(&thing.properties, (table, &mut item), used, notes);
        item
    }
}
