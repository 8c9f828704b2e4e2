//! The pictures of tile layers, tile objects and image layers, as grids of tiles and as sprites.

use foldhash::{HashMap, HashSet};
use glam::{DAffine2, DVec2, DVec4, I64Vec2, UVec2};

use super::draft::{Cost, Entries, Item};
use super::faces::{Picture, Placed};
use super::grids::{self, Cell};
use super::importer::{Context, Importer};
use super::tiled::{Block, Content, ImageFile, Layer, Object, Tilesets};
use super::{objects, outline};
use crate::assets::{Color, Filter, limits};
use crate::geometry::Bounds;
use crate::level::{Flips, ItemKind};

/// A tile that reaches over more cells than this is taken to cover them all.
const MOST_COVERED: i64 = 256;

/// The pictures of one layer, which go into the level together or not at all.
struct Painter<'p, 'a> {
    importer: &'p mut Importer<'a>,
    context: &'p Context,
    items: Vec<Item>,
    /// Of the level with them.
    cost: Cost,
    lacks_any: bool,
}

impl Importer<'_> {
    pub fn pictures(&mut self, layer: &Layer, context: &Context) {
        if !self.map.orthogonal {
            return;
        }
        if !context.visible {
            let is_picture = |object: &Object| objects::is_tile(object);
            if !matches!(&layer.content, Content::Objects(all, _) if !all.iter().any(is_picture)) {
                self.left_out.note(context.origin, "its pictures, as it is hidden");
            }
            return;
        }
        let mut painter = Painter {
            cost: self.draft.cost,
            importer: self,
            context,
            items: Vec::new(),
            lacks_any: false,
        };
        let fitted = match &layer.content {
            Content::Tiles(blocks) => painter.tile_layer(blocks),
            Content::Objects(objects, top_down) => painter.objects(objects, *top_down),
            Content::Image(Some(file), repeats) => painter.image_layer(file, *repeats),
            _ => Some(()),
        };
        let Painter { items, cost, lacks_any, .. } = painter;
        if fitted.is_some() && items.is_empty() && !lacks_any {
            return;
        }
        let room = self.draft.room(&context.room);
        let room = &mut self.draft.rooms[room];
        room.lacks_pictures |= (lacks_any || fitted.is_none()) && !context.has_parallax;
        if fitted.is_none() {
            let why = "its pictures, as they would pass the limit of 1,000,000 segments or 64 MiB";
            return self.left_out.note(context.origin, why);
        }
        room.has_pictures |= !items.is_empty();
        room.has_backdrop |= !items.is_empty() && !matches!(layer.content, Content::Objects(..));
        room.items.extend(items);
        self.draft.cost = cost;
    }
}

/// Each gives `None` once the level is full.
impl Painter<'_, '_> {
    /// A tile that just fills its cell goes into a grid. Any other is a sprite, and sprites lie over
    /// grids, so a tile that Tiled draws over such a one must be a sprite too.
    fn tile_layer(&mut self, blocks: &[Block]) -> Option<()> {
        let (map, mut known) = (self.importer.map, HashMap::default());
        let mut cells = Vec::new();
        for (first, row) in blocks.iter().flat_map(Block::rows) {
            for (&gid, x) in row.iter().zip(0..).filter(|(gid, _)| *gid & Tilesets::ID_BITS != 0) {
                let tile = known
                    .entry(gid)
                    .or_insert_with(|| self.importer.cell(gid, self.context.origin));
                if tile.as_ref().is_some_and(|(_, placed)| placed.face.picture.is_some()) {
                    cells.push((first + I64Vec2::X * x, gid));
                } else {
                    self.lacks_any = true;
                }
                (cells.len().max(known.len()) <= limits::SEGMENTS).then_some(())?;
            }
        }
        cells.sort_by_key(|(place, _)| (place.y * map.order.y, place.x * map.order.x));

        let (mut covered, mut all_covered) = (HashSet::default(), false);
        let (mut sheets, mut by_sheet) = (Vec::<(Picture, Vec<Cell>)>::new(), HashMap::default());
        let own_cell = Bounds { min: DVec2::ZERO, max: map.cell };
        for (place, gid) in cells {
            let (tile, placed) = known[&gid].as_ref()?;
            let picture = placed.face.picture.as_ref()?;
            let bounds = Bounds { min: DVec2::ZERO, max: placed.face.size }.mapped(&placed.map);
            let is_plain = bounds == own_cell && !all_covered && !covered.contains(&place);
            if let Some((sheet, number)) =
                picture.in_sheet.filter(|_| is_plain && is_small(picture))
            {
                if self.admit(picture, picture.part) {
                    let index =
                        *by_sheet.entry((picture.image.clone(), sheet)).or_insert(sheets.len());
                    sheets
                        .resize_with(sheets.len().max(index + 1), || (picture.clone(), Vec::new()));
                    sheets[index].1.push(Cell { place, number, flips: tile.flips });
                }
                continue;
            }
            let shift = DAffine2::from_translation(place.as_dvec2() * map.cell);
            self.tile(&placed.clone().under(self.context.to_room * shift), 1.0, None)?;
            let low = (bounds.min / map.cell).floor().as_ivec2().as_i64vec2();
            let high = (bounds.max / map.cell).ceil().as_ivec2().as_i64vec2();
            all_covered |= (high - low).as_dvec2().element_product() > MOST_COVERED as f64;
            for y in (low.y..high.y).take_while(|_| !all_covered) {
                covered.extend((low.x..high.x).map(|x| place + I64Vec2::new(x, y)));
            }
        }
        sheets.iter_mut().try_for_each(|(picture, cells)| self.grids(picture, cells, map.cell))
    }

    fn objects(&mut self, objects: &[Object], top_down: bool) -> Option<()> {
        let mut tiles = Vec::from_iter(objects.iter().filter(|object| objects::is_tile(object)));
        if top_down {
            tiles.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        }
        for object in tiles {
            let (context, origin) = (self.context, self.context.origin.of(object.id));
            if object.hidden {
                self.importer.left_out.note(origin, "the pictures of hidden objects");
            } else if objects::does_not_stay(object, context) {
                self.importer
                    .left_out
                    .note(origin, "the pictures of starts, balls, pick-ups and actors");
            } else if let Some(placed) = self.importer.tile_of(object, context) {
                self.tile(&placed, object.opacity.unwrap_or(1.0), object.id)?;
            }
        }
        Some(())
    }

    /// One that repeats does so as far as the map reaches.
    fn image_layer(&mut self, file: &ImageFile, repeats: [bool; 2]) -> Option<()> {
        let Importer { faces, left_out, map, .. } = &mut *self.importer;
        let Some(picture) = faces.images.find(file, left_out).map(Picture::whole) else {
            self.lacks_any = true;
            return Some(());
        };
        let (size, repeats) = (picture.size().as_dvec2(), glam::BVec2::from(repeats));
        let copies = |cells: DVec2| (cells * map.cell - self.context.offset) / size;
        let low = DVec2::select(repeats, copies(map.extent.min).floor(), DVec2::ZERO);
        let count = DVec2::select(repeats, copies(map.extent.max).ceil() - low, DVec2::ONE);
        (count.max(DVec2::ONE).element_product() <= limits::SEGMENTS as f64).then_some(())?;
        let (low, count) = (low.as_ivec2().as_i64vec2(), count.max(DVec2::ONE).as_i64vec2());
        let places = (0..count.y).flat_map(|y| (0..count.x).map(move |x| low + I64Vec2::new(x, y)));
        if repeats.any() && is_small(&picture) {
            let cells = places.map(|place| Cell { place, number: 0, flips: Flips([false; 3]) });
            let mut cells = Vec::from_iter(cells);
            cells.truncate(if self.admit(&picture, picture.part) { usize::MAX } else { 0 });
            return self.grids(&picture, &mut cells, size);
        }
        for place in places {
            let map = self.context.to_room * DAffine2::from_translation(place.as_dvec2() * size);
            self.sprites(&picture, map, 1.0, None)?;
        }
        Some(())
    }

    fn tile(&mut self, placed: &Placed, opacity: f64, object: Option<u32>) -> Option<()> {
        let Some(picture) = &placed.face.picture else { return Some(()) };
        // The first frame of an animation is stretched to the size of its tile.
        let stretch = DAffine2::from_scale(placed.face.size / picture.size().as_dvec2());
        self.sprites(picture, placed.map * stretch, opacity, object)
    }

    /// `map` is from the picture's pixels to the room. One that is too large is cut into several.
    fn sprites(
        &mut self,
        picture: &Picture,
        map: DAffine2,
        opacity: f64,
        object: Option<u32>,
    ) -> Option<()> {
        let (whole, most) = (picture.size(), limits::TEXTURE_SIDE);
        let starts = |length| (0..length).step_by(most as usize);
        for corner in starts(whole.y).flat_map(|y| starts(whole.x).map(move |x| UVec2::new(x, y))) {
            let size = (whole - corner).min(UVec2::splat(most));
            let part = [picture.part[0] + corner.x, picture.part[1] + corner.y, size.x, size.y];
            let at = map.transform_point2(corner.as_dvec2() + size.as_dvec2() / 2.0);
            if !limits::holds(at) {
                self.importer.left_out.note(self.context.origin.of(object), outline::TOO_FAR);
            } else if self.admit(picture, part) {
                let mut sprite = self.entries(picture, size, opacity);
                if size != picture.image.size {
                    sprite.set("part", crate::level::write::Value::list(part.map(f64::from)));
                }
                sprite.set_at(at);
                let scale = DVec2::new(map.x_axis.length(), map.y_axis.length());
                sprite.set("size", (scale * size.as_dvec2() * 1e9).round() / 1e9);
                sprite.set_number("angle", map.y_axis.perp().to_angle().to_degrees());
                sprite.set("mirror", map.matrix2.determinant() > 0.0);
                self.push(ItemKind::Sprite, sprite, object)?;
            }
        }
        Some(())
    }

    /// `picture` is any of the tiles, and `cell` is in the layer's pixels.
    fn grids(&mut self, picture: &Picture, cells: &mut [Cell], cell: DVec2) -> Option<()> {
        let (sheet, to_room, mut all) = (picture.in_sheet?.0, self.context.to_room, Vec::new());
        grids::add(cells, &mut all);
        for grid in all {
            let mut tiles = self.entries(picture, sheet.tile, 1.0);
            tiles.set("tile", sheet.tile.as_dvec2());
            tiles.set_number("margin", sheet.margin.into());
            tiles.set_number("spacing", sheet.spacing.into());
            tiles.set_at(to_room.transform_point2(grid.corner.as_dvec2() * cell));
            tiles.set("size", to_room.transform_vector2(cell).abs());
            tiles.set_toml("cells", grid.toml);
            tiles.parts = grid.count;
            self.push(ItemKind::Tiles, tiles, None)?;
        }
        Some(())
    }

    /// The keys that sprites and tiles share. `size` is the pixels of what is drawn.
    fn entries(&self, picture: &Picture, size: UVec2, opacity: f64) -> Entries {
        let mut entries = Entries::default();
        entries.set("image", &*picture.image.path);
        picture.image.transparent.into_iter().for_each(|color| entries.set("transparent", color));
        // On a map of pixel art, a large picture is pixel art too.
        let of_map = Filter::for_size(self.importer.map.cell.as_uvec2());
        if (of_map, Filter::for_size(size)) == (Filter::Pixel, Filter::Smooth) {
            entries.set("filter", "pixel");
        }
        let tint =
            (self.context.tint * DVec4::ONE.with_w(opacity)).max(DVec4::ZERO).min(DVec4::ONE);
        let [red, green, blue, _] = (tint * 255.0).round().as_u8vec4().to_array();
        entries.set("tint", Color::rgb(red, green, blue));
        entries.set_number("opacity", tint.w);
        entries.set("layer", self.context.height);
        entries
    }

    fn admit(&mut self, picture: &Picture, part: [u32; 4]) -> bool {
        let Importer { faces, left_out, .. } = &mut *self.importer;
        let fits = faces.images.admit(&picture.image, part, left_out);
        self.lacks_any |= !fits;
        fits
    }

    fn push(&mut self, kind: ItemKind, mut entries: Entries, object: Option<u32>) -> Option<()> {
        entries.drop_defaults(kind.table());
        let item = Item::new(kind.table(), entries, self.context.origin.of(object));
        self.cost.add(&item);
        self.items.push(item);
        self.cost.fits().then_some(())
    }
}

fn is_small(picture: &Picture) -> bool {
    picture.size().max_element() <= limits::TEXTURE_SIDE
}
