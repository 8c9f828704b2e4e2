//! The walk over a map's layers.

use glam::{DAffine2, DVec2, dvec2};
use tiled::{Layer, LayerType, Map, Properties};

use super::Imported;
use super::collisions::Collisions;
use super::draft::{Draft, Entries};
use super::left_out::LeftOut;
use super::links::{self, Portal};
use super::outline::{is_clear, vector};
use super::properties;
use crate::assets::Error;
use crate::level::{LEVEL, ROOM, keys::Table, name_from};

/// The room of every layer that is in no other.
const MAIN_ROOM: &str = "main";
const UNIT: &str = "pixels_per_unit";
/// A start that the import chooses is at least this far from every solid, if there is room.
const CLEARANCE: f64 = 0.3;

pub(super) struct Importer<'a> {
    pub map: &'a Map,
    pub draft: Draft,
    pub left_out: LeftOut,
    pub portals: Vec<Portal>,
    pub collisions: Collisions,
}

/// What a layer takes from the groups round it, and gives to what it holds.
#[derive(Clone)]
pub(super) struct Context {
    /// From the layer's pixels to the room's units.
    pub to_room: DAffine2,
    pub room: String,
    /// In lower case.
    pub class: String,
    pub solid: Option<bool>,
}

pub(super) fn convert(map: &Map) -> Result<Imported, Error> {
    let unit = match map.properties.get(UNIT) {
        Some(unit) => properties::number(unit).unwrap_or(f64::NAN),
        None => f64::from(map.tile_height),
    };
    if !(unit > 0.0 && unit.is_finite()) {
        return Err(Error::new(format!("the tile height, or `{UNIT}`, must be a number above 0")));
    }
    let tiles = dvec2(map.width.into(), map.height.into());
    let size = tiles * dvec2(map.tile_width.into(), map.tile_height.into()) / unit;
    let to_room =
        DAffine2::from_scale_angle_translation(dvec2(1.0, -1.0) / unit, 0.0, size.with_x(0.0));

    let mut importer = Importer {
        map,
        draft: Draft::default(),
        left_out: LeftOut::default(),
        portals: Vec::new(),
        collisions: Collisions::default(),
    };
    let context = Context { to_room, room: MAIN_ROOM.into(), class: String::new(), solid: None };
    map.layers().try_for_each(|layer| importer.layer(layer, &context))?;
    Ok(importer.finish(size))
}

impl Importer<'_> {
    fn layer(&mut self, layer: Layer, outer: &Context) -> Result<(), Error> {
        self.left_out.enter(Some(&layer.name));
        if (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) {
            self.left_out.note("all of it, as it has parallax", None);
            return Ok(());
        }
        let mut context = outer.clone();
        context.to_room *= DAffine2::from_translation(vector(layer.offset_x, layer.offset_y));
        context.solid = properties::solidity(&layer.properties).or(outer.solid);
        match layer.user_type.to_lowercase().as_str() {
            "room" => {
                context.room = name_from(&layer.name).unwrap_or(format!("room-{}", layer.id()));
                let room = self.draft.room(&context.room);
                let keys = (&*ROOM, &mut self.draft.rooms[room].keys);
                properties::copy(
                    &layer.properties,
                    keys,
                    &properties::SOLIDITY,
                    (&mut self.left_out, None),
                );
            }
            class => {
                if !class.is_empty() {
                    context.class = class.to_owned();
                }
                self.ignore(&layer.properties, &properties::SOLIDITY, None);
            }
        }
        match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().try_for_each(|inner| self.layer(inner, &context))
            }
            LayerType::Objects(layer) => {
                layer.objects().try_for_each(|one| self.object(one, &context))
            }
            LayerType::Tiles(tiles) => self.tile_layer(tiles, &context),
            LayerType::Image(_) => {
                self.left_out.note("its image", None);
                Ok(())
            }
        }
    }

    /// Notes each property that is not `used` as left out.
    pub fn ignore(&mut self, properties: &Properties, used: &[&str], object: Option<u32>) {
        let nothing = (&Table::new("", Vec::new()), &mut Entries::default());
        properties::copy(properties, nothing, used, (&mut self.left_out, object));
    }

    fn finish(mut self, size: DVec2) -> Imported {
        self.left_out.enter(None);
        self.draft.top.set("format", 1);
        let top = (&*LEVEL, &mut self.draft.top);
        properties::copy(&self.map.properties, top, &[UNIT], (&mut self.left_out, None));
        self.draft.links = links::links(&self.portals, &mut self.left_out);
        if self.draft.rooms.is_empty() {
            self.draft.room(MAIN_ROOM);
        }
        for room in &mut self.draft.rooms {
            room.merge_tiles();
            if let (None, Some(color)) = (room.keys.get("floor"), self.map.background_color) {
                room.keys.set("floor", properties::color(color));
            }
        }
        if self.draft.player.is_none() {
            let note = "a start, as no object has the class `start`; a free place was chosen";
            self.left_out.note(note, None);
            let at = self.free_place(size);
            self.draft.player.get_or_insert_default().set_at(at);
        }
        let left_out = self.left_out.lines();
        Imported { toml: self.draft.text(&left_out), left_out }
    }

    /// The place nearest the map's middle, of a grid of them, that is clear in the first room.
    fn free_place(&self, size: DVec2) -> DVec2 {
        const STEPS: i32 = 32;
        let step = (size / f64::from(STEPS)).ceil().max(DVec2::ONE);
        let place = |i: i32| dvec2((i % STEPS).into(), (i / STEPS).into()) * step + 0.5;
        let mut places: Vec<_> = (0..STEPS * STEPS).map(place).collect();
        places.sort_by(|a, b| a.distance(size / 2.0).total_cmp(&b.distance(size / 2.0)));
        let solids = &self.draft.rooms[0].solids;
        let is_free = |at: &DVec2| solids.iter().all(|solid| is_clear(*at, solid, CLEARANCE));
        places.into_iter().find(is_free).unwrap_or(DVec2::NEG_ONE)
    }
}
