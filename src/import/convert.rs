//! The steps from a map to a draft: first what acts, and then as many of the pictures as fit.

use glam::{DAffine2, DVec2, DVec4, dvec2};

use super::draft::{Draft, Entries, Room};
use super::faces::Faces;
use super::images::{Images, RealFolder};
use super::importer::{Context, Importer};
use super::left_out::{LeftOut, Origin};
use super::overlay::Overlay;
use super::tiled::{Content, Layer, Map, Shape};
use super::{links, objects, properties, start};
use crate::assets::quoted;
use crate::level::{ItemKind, LEVEL, ROOM, name_from};

/// The room of every layer that is in no other.
const MAIN_ROOM: &str = "main";
const UNIT: &str = "pixels_per_unit";
const TILE_COLOR: &str = "#5c5a66";

pub(super) fn convert(map: &Map, folder: &RealFolder) -> Result<(Draft, LeftOut), String> {
    let (draft, left_out, portals, tile_corners, tile_segments) = Default::default();
    let (faces, overlay) = (Faces::new(Images::new(folder)), Overlay::new());
    let mut importer =
        Importer { map, draft, left_out, faces, overlay, portals, tile_corners, tile_segments };
    let outermost = importer.settings();
    let mut layers = Vec::new();
    importer.walk(&map.layers, &outermost, &mut layers)?;
    links::add(&importer.portals, &mut importer.draft, &mut importer.left_out);
    let top = layers.last().map_or(0, |(_, context)| context.height + 1);
    let merged = importer.merge_tiles()?;
    layers.iter().for_each(|(layer, context)| importer.pictures(layer, context));

    let Importer { mut draft, mut left_out, .. } = importer;
    if draft.rooms.is_empty() {
        draft.room(MAIN_ROOM);
    }
    for (index, room) in draft.rooms.iter_mut().enumerate() {
        hide_solids(room, merged.get(index).cloned().unwrap_or_default(), top);
        if let (None, Some(color)) = (room.keys.get("floor"), map.background) {
            room.keys.set("floor", color);
        }
    }
    if draft.player.is_none() {
        let note = "no object has the class `start`, so the player starts at a free place";
        left_out.note(Origin::default(), note);
        let extent = map.extent.mapped(&(outermost.to_room * DAffine2::from_scale(map.cell)));
        let at = start::free_place(&draft.rooms[0].obstacles, extent);
        draft.player.get_or_insert_default().set_at(at);
    }
    Ok((draft, left_out))
}

impl<'a> Importer<'a> {
    /// Takes the map's own properties, and gives what a layer in no group starts from.
    fn settings(&mut self) -> Context {
        let (map, origin) = (self.map, Origin::default());
        map.unread.iter().for_each(|file| self.left_out.note(origin, file));
        let unit = map.properties.text(UNIT).and_then(|unit| unit.trim().parse::<f64>().ok());
        let unit = unit.filter(|unit| *unit > 0.0 && unit.is_finite());
        let (used, top) = (unit.map(|_| UNIT), (&*LEVEL, &mut self.draft.top));
        properties::copy(&map.properties, top, used.as_slice(), (&mut self.left_out, origin));
        self.draft.top.set("format", 1);
        let scale = dvec2(1.0, -1.0) / unit.unwrap_or(map.cell.y);
        let bottom = DVec2::Y * map.size * map.cell * scale.x;
        Context {
            origin,
            to_room: DAffine2::from_scale_angle_translation(scale, 0.0, bottom),
            offset: DVec2::ZERO,
            room: MAIN_ROOM.into(),
            class: String::new(),
            solid: None,
            visible: true,
            tint: DVec4::ONE,
            has_parallax: false,
            height: 0,
        }
    }

    /// Takes what acts in each layer that is no group, and lists those, from the bottom up.
    fn walk(
        &mut self,
        layers: &'a [Layer],
        outer: &Context,
        all: &mut Vec<(&'a Layer, Context)>,
    ) -> Result<(), String> {
        for layer in layers {
            let mut context = self.enter(layer, outer);
            if let Content::Group(inner) = &layer.content {
                self.walk(inner, &context, all)?;
                continue;
            }
            // A map with no pictures needs no layers.
            if let Some((last, below)) = all.last() {
                context.height =
                    below.height + i32::from(has_pictures(last) || has_pictures(layer));
            }
            if !context.has_parallax {
                self.things(layer, &context)?;
            }
            all.push((layer, context));
        }
        Ok(())
    }

    fn enter(&mut self, layer: &Layer, outer: &Context) -> Context {
        let origin = self.left_out.add_layer(&layer.name);
        let mut context = Context {
            origin,
            to_room: outer.to_room * DAffine2::from_translation(layer.offset),
            offset: outer.offset + layer.offset,
            solid: (properties::solidity(&layer.properties))
                .or(properties::solidity_of_class(&layer.class))
                .or(outer.solid),
            visible: outer.visible && layer.visible,
            tint: outer.tint * layer.tint,
            has_parallax: outer.has_parallax || layer.has_parallax,
            ..outer.clone()
        };
        if layer.has_parallax {
            self.left_out.note(origin, "its parallax, and all that is in it but pictures");
        }
        if layer.has_blend_mode {
            self.left_out.note(origin, "its blend mode");
        }
        let class = layer.class.to_lowercase();
        if class == "room" {
            context.room = name_from(&layer.name).unwrap_or(format!("room-{}", layer.id));
            let room = self.draft.room(&context.room);
            let (keys, notes) =
                ((&*ROOM, &mut self.draft.rooms[room].keys), (&mut self.left_out, origin));
            properties::copy(&layer.properties, keys, &properties::SOLIDITY, notes);
            return context;
        }
        self.ignore(&layer.properties, &properties::SOLIDITY, origin);
        // Objects take their own layer's class whatever it is, and are listed for it.
        if !objects::is_class(&class) && !matches!(layer.content, Content::Objects(..)) {
            self.left_out.note(origin, format!("the layer's class {}", quoted(&layer.class)));
        } else if !class.is_empty() {
            context.class.clone_from(&layer.class);
        }
        context
    }

    fn things(&mut self, layer: &Layer, context: &Context) -> Result<(), String> {
        match &layer.content {
            Content::Objects(objects, _) => objects.iter().try_for_each(|object| {
                self.object(object, context);
                self.check_size(context.origin.of(object.id))
            }),
            Content::Tiles(blocks) if self.map.orthogonal => self.tile_layer(blocks, context),
            Content::Tiles(_) | Content::Image(..) if !self.map.orthogonal => {
                self.left_out.note(context.origin, "all of it, as the map is not orthogonal");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Gives, for each room, the places of its merged tiles among its items.
    fn merge_tiles(&mut self) -> Result<Vec<std::ops::Range<usize>>, String> {
        self.tile_segments = 0;
        let mut places = Vec::new();
        for index in 0..self.draft.rooms.len() {
            let room = &mut self.draft.rooms[index];
            let (name, first) = (room.name.clone(), room.items.len());
            let regions = std::mem::take(&mut room.tile_solids).regions(&mut self.overlay);
            places.push(first..first + regions.len());
            for region in regions {
                let mut shape = Entries::default();
                shape.set_region(&region);
                shape.set("color", TILE_COLOR);
                shape.set("solid", true);
                self.draft
                    .add(&name, ItemKind::Shape, shape, Origin::default())
                    .obstacles
                    .push(region);
            }
        }
        self.check_size(Origin::default()).map(|()| places)
    }
}

fn has_pictures(layer: &Layer) -> bool {
    let Content::Objects(objects, _) = &layer.content else { return layer.visible };
    layer.visible && objects.iter().any(|object| matches!(object.shape, Shape::Tile(_)))
}

/// Hides the solids that pictures stand for. If pictures are missing, the solids lie over the rest,
/// at the layer `top`. In a room with no pictures, merged tiles lie under everything.
fn hide_solids(room: &mut Room, merged: std::ops::Range<usize>, top: i32) {
    if !room.has_pictures {
        return room.items.rotate_right(merged.len());
    }
    let plain = room.plain_solids.iter().filter(|(_, shows)| room.has_backdrop || !shows);
    for place in merged.chain(plain.map(|it| it.0)) {
        match room.lacks_pictures {
            true => room.items[place].entries.set("layer", top),
            false => room.items[place].entries.set("hidden", true),
        }
    }
}
