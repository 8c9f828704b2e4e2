//! Tiles, in layers or as objects, and their collision shapes.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, dvec2};
use tiled::{
    ChunkData, FillMode, LayerTile, ObjectAlignment, ObjectShape, ObjectTile, Orientation, Tile,
    TileLayer, TileRenderSize,
};

use super::draft::Entries;
use super::layers::{Context, Importer};
use super::outline::{self, Geometry, Ring, vector};
use super::properties;
use crate::assets::{Error, limits};
use crate::level::ItemKind;

/// Before they are merged. A map of 2,000 by 2,000 solid squares just fits.
const MOST_CORNERS: usize = 16 * limits::SEGMENTS;

/// A tile where it lies.
pub(super) struct Placed<'a> {
    pub tile: Tile<'a>,
    id: u32,
    /// Of its picture, in pixels.
    size: DVec2,
    /// From those pixels to the room.
    map: DAffine2,
}

impl<'a> Placed<'a> {
    /// `map` is from the object's own pixels to the room.
    pub fn object(tile: &ObjectTile<'a>, shape: &ObjectShape, map: DAffine2) -> Option<Self> {
        let set = tile.get_tileset();
        let mut placed = Self::new(tile.get_tile()?, tile.id(), map);
        let size = match *shape {
            ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => {
                vector(width, height)
            }
            _ => placed.size,
        };
        placed.fit(
            -anchor(set.object_alignment) * size,
            size,
            [tile.flip_d, tile.flip_h, tile.flip_v],
        );
        Some(placed)
    }

    /// A tile stands on the bottom left corner of its cell, whatever its size.
    fn in_cell(
        tile: &LayerTile<'a>,
        (x, y): (i32, i32),
        cell: DVec2,
        map: DAffine2,
    ) -> Option<Self> {
        let mut placed = Self::new(tile.get_tile()?, tile.id(), map);
        let size = match tile.get_tileset().tile_render_size {
            TileRenderSize::Grid => cell,
            TileRenderSize::Tile if tile.flip_d => dvec2(placed.size.y, placed.size.x),
            TileRenderSize::Tile => placed.size,
        };
        let corner = dvec2(x.into(), f64::from(y) + 1.0) * cell - size.with_x(0.0);
        placed.fit(corner, size, [tile.flip_d, tile.flip_h, tile.flip_v]);
        Some(placed)
    }

    fn new(tile: Tile<'a>, id: u32, map: DAffine2) -> Self {
        let set = tile.tileset();
        let size = match (&tile.image_rect, &tile.image) {
            (Some(part), _) => dvec2(part.width.into(), part.height.into()),
            (_, Some(image)) => dvec2(image.width.into(), image.height.into()),
            _ => dvec2(set.tile_width.into(), set.tile_height.into()),
        };
        Self { tile, id, size: size.max(DVec2::ONE), map }
    }

    /// Draws the picture into a box with this top left corner, flipped in Tiled's order.
    fn fit(&mut self, corner: DVec2, size: DVec2, [diagonal, across, down]: [bool; 3]) {
        let set = self.tile.tileset();
        let swap = if diagonal { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        let mut scale = size / (swap * self.size);
        if set.fill_mode == FillMode::PreserveAspectFit {
            scale = DVec2::splat(scale.min_element());
        }
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let matrix = DMat2::from_diagonal(scale * dvec2(sign(across), sign(down))) * swap;
        let middle = corner + size / 2.0 + scale * dvec2(set.offset_x.into(), set.offset_y.into());
        self.map *= DAffine2::from_mat2_translation(matrix, middle - matrix * self.size / 2.0);
    }

    /// The edge of the whole picture.
    pub fn outline(&self) -> Ring {
        outline::carry(outline::rectangle(self.size), self.map)
    }
}

/// The point of a tile object's box that its position gives, from the top left, as fractions.
fn anchor(alignment: ObjectAlignment) -> DVec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    dvec2(x, y)
}

impl Importer<'_> {
    pub fn tile_layer(&mut self, layer: TileLayer, context: &Context) -> Result<(), Error> {
        if self.map.orientation != Orientation::Orthogonal {
            self.left_out.note("its tiles, as the map is not orthogonal", None);
            return Ok(());
        }
        let (chunk_width, chunk_height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
        let mut blocks: Vec<_> = match &layer {
            TileLayer::Finite(layer) => vec![(0, 0, layer.width() as i32, layer.height() as i32)],
            TileLayer::Infinite(layer) => (layer.chunks())
                .map(|((x, y), _)| (x * chunk_width, y * chunk_height, chunk_width, chunk_height))
                .collect(),
        };
        blocks.sort_unstable();
        let cells =
            blocks.into_iter().filter(|block| block.2 > 0).flat_map(|(x, y, width, height)| {
                (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
            });
        let size = dvec2(self.map.tile_width.into(), self.map.tile_height.into());
        for (cell, tile) in cells.filter_map(|(x, y)| Some(((x, y), layer.get_tile(x, y)?))) {
            let Some(placed) = Placed::in_cell(&tile, cell, size, context.to_room) else {
                self.left_out.note("tiles that their tileset does not have", None);
                continue;
            };
            let class = Some(&placed.tile.user_type)
                .filter(|own| !own.is_empty())
                .unwrap_or(&context.class);
            let by_class = ["solid", "wall"].iter().any(|solid| class.eq_ignore_ascii_case(solid));
            let solid = properties::solidity(&placed.tile.properties).or(context.solid);
            self.ignore(&placed.tile.properties, &properties::SOLIDITY, None);
            self.tile(&placed, solid.or(by_class.then_some(true)), context, None)?;
        }
        Ok(())
    }

    /// Adds a tile's collision shapes, or its whole outline if it has none and is `solid`.
    pub fn tile(
        &mut self,
        placed: &Placed,
        solid: Option<bool>,
        context: &Context,
        object: Option<u32>,
    ) -> Result<(), Error> {
        let mut figures = self.collisions.of(&placed.tile, placed.id);
        if figures.is_empty() && solid == Some(true) {
            figures = Rc::new([Geometry::Area(outline::rectangle(placed.size))]);
        }
        if figures.is_empty() || solid == Some(false) {
            self.left_out.note("tiles that are only pictures", object);
            return Ok(());
        }
        self.left_out.note("the pictures on solid tiles", object);
        let room = self.draft.room(&context.room);
        let room = &mut self.draft.rooms[room];
        for figure in figures.iter() {
            match figure {
                Geometry::Point => self.left_out.note("points among collision shapes", object),
                Geometry::Line(points) => {
                    let mut wall = Entries::default();
                    wall.set_points(&outline::carry(points.clone(), placed.map));
                    room.items.push((ItemKind::Wall, wall));
                    // A wall's text costs far more than a corner.
                    self.collisions.corners += points.len() * (MOST_CORNERS / limits::SEGMENTS / 2);
                }
                Geometry::Area(ring) => {
                    let mut ring = outline::carry(ring.clone(), placed.map);
                    if placed.map.matrix2.determinant() < 0.0 {
                        ring.reverse();
                    }
                    self.collisions.corners += ring.len();
                    room.tile_rings.push(ring);
                }
            }
        }
        if self.collisions.corners > MOST_CORNERS {
            return Err(Error::new("its tiles are far beyond the limit of 1,000,000 segments"));
        }
        Ok(())
    }
}
