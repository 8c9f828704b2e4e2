//! What a room holds, apart from portals.

use glam::DVec2;

use super::{
    Load, Reader,
    fields::Fields,
    node::Node,
    value::{self, Datum},
};
use crate::{
    assets::{limits, quoted},
    level::{
        Ball, Demand, Door, Glow, Goal, Light, Message, Outline, Paint, Pickup, Plate, Room, Shape,
        Sign, Spanned, Sprite, Wall, WallKind, keys,
    },
};

/// What a solid circle counts as, toward the limit on segments.
const CIRCLE_SEGMENTS: usize = 128;

impl Fields<'_> {
    pub(super) fn segment(&mut self) -> Option<[DVec2; 2]> {
        self.take::<Vec<DVec2>>("points")?.try_into().ok()
    }

    pub(super) fn glow(&mut self) -> Option<Glow> {
        let color = self.take("color")?;
        Some(Glow { color, range: self.take("range")?, strength: self.take("strength")? })
    }

    /// A lone width gives the height `width * aspect`.
    pub(super) fn size(&mut self, aspect: f64) -> Option<DVec2> {
        match self.take("size")? {
            Datum::Number(width) => Some(DVec2::new(width, width * aspect)),
            Datum::Pair(size) => Some(size),
            _ => None,
        }
    }

    fn demand(&mut self) -> Demand {
        Demand { mirrored: self.take("mirrored"), size: self.take::<DVec2>("size").map(Into::into) }
    }

    fn layer(&mut self) -> Option<i32> {
        Some(self.take::<f64>("layer")? as i32)
    }
}

impl Reader<'_> {
    /// Adds to what the room already has from its original.
    pub(super) fn furnish(&mut self, fields: &mut Fields, room: &mut Room) {
        if fields.has("floor") {
            room.floor.color = fields.take("floor").unwrap_or(room.floor.color);
        }
        if fields.has("pattern") {
            room.floor.pattern = self.pattern(fields);
        }
        room.walls.append(&mut self.each(fields, "wall", &keys::WALL, Self::wall));
        room.shapes.append(&mut self.each(fields, "shape", &keys::SHAPE, Self::shape));
        room.sprites.append(&mut self.each(fields, "sprite", &keys::SPRITE, Self::sprite));
        room.signs.append(&mut self.each(fields, "sign", &keys::SIGN, Self::sign));
        room.lights.append(&mut self.each(fields, "light", &keys::LIGHT, Self::light));
        room.balls.append(&mut self.each(fields, "ball", &keys::BALL, Self::ball));
        room.pickups.append(&mut self.each(fields, "pickup", &keys::PICKUP, Self::pickup));
        room.doors.append(&mut self.each(fields, "door", &keys::DOOR, Self::door));
        room.plates.append(&mut self.each(fields, "plate", &keys::PLATE, Self::plate));
        room.messages.append(&mut self.each(fields, "message", &keys::MESSAGE, Self::message));
        room.goals.append(&mut self.each(fields, "goal", &keys::GOAL, Self::goal));
    }

    fn wall(&mut self, fields: &mut Fields) -> Option<Wall> {
        let Spanned { value: mut points, span } = fields.take_spanned::<Vec<DVec2>>("points")?;
        let returns = points.first() == points.last();
        if returns {
            points.pop();
        }
        let closed = (returns || fields.take("closed")?) && points.len() > 2;
        let kind = match fields.take("kind")? {
            "glass" => WallKind::Glass,
            "curtain" => WallKind::Curtain,
            _ => WallKind::Plain,
        };
        self.admit(Load::segments(points.len() - usize::from(!closed)), &span)?;
        Some(Wall { span, points, closed, color: fields.take("color"), kind })
    }

    fn shape(&mut self, fields: &mut Fields) -> Option<Shape> {
        let holes: Vec<Node> = fields.take("holes").unwrap_or_default();
        let holes: Vec<_> = holes.iter().filter_map(|node| self.hole(node)).collect();
        let paint = Paint { color: fields.take("color")?, pattern: self.pattern(fields) };
        let Spanned { value: outline, span } = self.area(fields)?;
        let solid = fields.take("solid")?;
        let count = holes.iter().chain([&outline]).map(|outline| segments(outline, solid)).sum();
        self.admit(Load::segments(count), &span)?;
        Some(Shape { span, outline, holes, paint, solid, layer: fields.layer()? })
    }

    fn sprite(&mut self, fields: &mut Fields) -> Option<Sprite> {
        let image = self.image(fields.take_spanned("image")?)?;
        let size = fields.size(f64::from(image.height()) / f64::from(image.width()))?;
        let Spanned { value: at, span } = self.place(fields, 1)?;
        Some(Sprite { span, image, at, size, angle: fields.take("angle")?, layer: fields.layer()? })
    }

    fn sign(&mut self, fields: &mut Fields) -> Option<Sign> {
        let text = lines(fields.take("text")?);
        let Spanned { value: at, span } = self.place(fields, text.chars().count().max(1))?;
        let (size, angle) = (fields.take("size")?, fields.take("angle")?);
        Some(Sign {
            span,
            text,
            at,
            size,
            angle,
            color: fields.take("color")?,
            layer: fields.layer()?,
        })
    }

    fn light(&mut self, fields: &mut Fields) -> Option<Light> {
        let Spanned { value: at, span } = self.place(fields, 1)?;
        Some(Light { span, at, frame: fields.take("frame")?, glow: fields.glow()? })
    }

    fn ball(&mut self, fields: &mut Fields) -> Option<Ball> {
        let Spanned { value: at, span } = self.place(fields, 1)?;
        Some(Ball { span, at, radius: fields.take("radius")?, color: fields.take("color")? })
    }

    fn pickup(&mut self, fields: &mut Fields) -> Option<Pickup> {
        let key: Option<String> = fields.take("key");
        self.names.keys.extend(key.clone());
        let Spanned { value: at, span } = self.place(fields, 1)?;
        let (name, radius, color) =
            (fields.take("name"), fields.take("radius")?, fields.take("color")?);
        Some(Pickup { span, name, at, radius, color, key, demand: fields.demand() })
    }

    fn door(&mut self, fields: &mut Fields) -> Option<Door> {
        if !fields.has("key") && !fields.has("plate") {
            self.missing(fields, "`key` or `plate`", "name what opens it, or make it a wall");
        }
        let (key, plate) = (fields.take_spanned("key"), fields.take_spanned("plate"));
        self.names.wanted_keys.extend(key.clone());
        self.names.wanted_plates.extend(plate.clone());
        key.as_ref().or(plate.as_ref())?;
        let [key, plate] = [key, plate].map(|name| name.map(|name| name.value));
        let (span, points) = (fields.span_of("points"), fields.segment()?);
        self.admit(Load::segments(1), &span)?;
        Some(Door {
            span,
            name: fields.take("name"),
            points,
            color: fields.take("color")?,
            key,
            plate,
        })
    }

    fn plate(&mut self, fields: &mut Fields) -> Option<Plate> {
        let name: Option<String> = fields.take("name");
        self.names.plates.extend(name.clone());
        let Spanned { value: area, span } = self.trigger(fields, 0)?;
        Some(Plate {
            span,
            name: name?,
            area,
            color: fields.take("color")?,
            demand: fields.demand(),
        })
    }

    fn message(&mut self, fields: &mut Fields) -> Option<Message> {
        let text = fields.take("text").map(lines);
        let letters = text.as_ref().map_or(0, |text| text.chars().count());
        let Spanned { value: area, span } = self.trigger(fields, letters)?;
        Some(Message { span, text: text?, area })
    }

    fn goal(&mut self, fields: &mut Fields) -> Option<Goal> {
        let next = fields.take_spanned("next").and_then(|path| self.next_level(path));
        let Spanned { value: area, span } = self.trigger(fields, 0)?;
        let pickups = fields.take::<f64>("pickups")? as usize;
        Some(Goal {
            span,
            area,
            color: fields.take("color")?,
            next,
            pickups,
            demand: fields.demand(),
        })
    }

    fn next_level(&mut self, path: Spanned<&str>) -> Option<Spanned<String>> {
        let location = self.locate(&path)?;
        if location.is_file() {
            return Some(Spanned { value: path.value.to_owned(), span: path.span });
        }
        let help = location.suggestion().unwrap_or("give a path from this level's folder".into());
        self.error(path.span, format!("the next level {} is not there", quoted(path.value)), help);
        None
    }

    /// The key `at` of an item that counts as this many segments.
    fn place(&mut self, fields: &mut Fields, count: usize) -> Option<Spanned<DVec2>> {
        let at = fields.take_spanned("at")?;
        self.admit(Load::segments(count), &at.span).map(|()| at)
    }

    /// The area of an item that counts as `extra` segments more than its outline.
    fn trigger(&mut self, fields: &mut Fields, extra: usize) -> Option<Spanned<Outline>> {
        let area = self.area(fields)?;
        self.admit(Load::segments(segments(&area.value, false) + extra), &area.span).map(|()| area)
    }

    fn area(&mut self, fields: &mut Fields) -> Option<Spanned<Outline>> {
        let key = self.either(fields, ["points", "circle"])?;
        let value = match key {
            "points" => Outline::Polygon(fields.take(key)?),
            _ => self.circle(&fields.take(key)?)?,
        };
        Some(Spanned { value, span: fields.span_of(key) })
    }

    fn hole(&mut self, node: &Node) -> Option<Outline> {
        if self.has_given_up() {
            return None;
        }
        if node.is_table() {
            return self.circle(node);
        }
        let report = |faults: Vec<_>| faults.into_iter().for_each(|fault| self.report(fault));
        value::polygon(node).map(Outline::Polygon).map_err(report).ok()
    }

    fn circle(&mut self, node: &Node) -> Option<Outline> {
        let mut fields = self.fields(node, &keys::CIRCLE);
        let (at, radius): (DVec2, f64) = (fields.take("at")?, fields.take("radius")?);
        if at.abs().max_element() + radius > limits::COORDINATE {
            let message = "this circle reaches beyond the coordinate limit of ±1,000,000";
            self.error(fields.span, message, "make it smaller, or move it toward the origin");
            return None;
        }
        Some(Outline::Circle { at, radius })
    }
}

fn segments(outline: &Outline, solid: bool) -> usize {
    match outline {
        Outline::Polygon(points) => points.len(),
        Outline::Circle { .. } if solid => CIRCLE_SEGMENTS,
        Outline::Circle { .. } => 1,
    }
}

/// A text of several lines reads the same from a file with Windows line ends.
fn lines(text: &str) -> String {
    text.replace("\r\n", "\n")
}
