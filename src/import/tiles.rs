//! The collision shapes of tiles, in layers or as objects.

use foldhash::HashMap;
use glam::{DAffine2, DVec2, I64Vec2};

use super::draft::Entries;
use super::faces::Placed;
use super::importer::{Context, Importer};
use super::left_out::Origin;
use super::outline::{self, Geometry, Ring};
use super::properties;
use super::tiled::{Block, Properties, Tilesets};
use crate::assets::quoted;
use crate::geometry::{Bounds, area};
use crate::level::ItemKind;

/// What a gid in a layer collides as, in the cell at the origin.
enum Collision {
    None,
    /// Most do, and a row of those is added as one rectangle.
    WholeCell,
    Shapes(Vec<Geometry>),
}

impl Importer<'_> {
    pub fn tile_layer(&mut self, blocks: &[Block], context: &Context) -> Result<(), String> {
        let (cell, origin) = (self.map.cell, context.origin);
        let mut known = HashMap::default();
        let at =
            |place: I64Vec2| context.to_room * DAffine2::from_translation(place.as_dvec2() * cell);
        for (mut place, row) in blocks.iter().flat_map(Block::rows) {
            for run in row.chunk_by(|a, b| a == b) {
                match known.entry(run[0]).or_insert_with(|| self.collision(run[0], context)) {
                    Collision::None => {}
                    Collision::WholeCell => {
                        let ring = outline::rectangle(cell * DVec2::new(run.len() as f64, 1.0));
                        self.add_shapes(&[Geometry::Area(ring)], at(place), context, origin);
                    }
                    Collision::Shapes(shapes) => (0..run.len() as i64).try_for_each(|x| {
                        self.add_shapes(shapes, at(place + I64Vec2::X * x), context, origin);
                        self.check_size(origin)
                    })?,
                }
                self.check_size(origin)?;
                place.x += run.len() as i64;
            }
            // Only a damaged map has so many different ones.
            if known.len() > 1 << 20 {
                known.clear();
            }
        }
        Ok(())
    }

    /// A tile object that is no other kind of item.
    pub fn tile(
        &mut self,
        placed: &Placed,
        solid: Option<bool>,
        context: &Context,
        origin: Origin,
    ) {
        let shapes = self.shapes(placed, solid, context);
        self.add_shapes(&shapes, placed.map, context, origin);
    }

    fn collision(&mut self, gid: u32, context: &Context) -> Collision {
        if gid & Tilesets::ID_BITS == 0 {
            return Collision::None;
        }
        let Some((tile, placed)) = self.cell(gid, context.origin) else {
            return if context.solid == Some(true) {
                Collision::WholeCell
            } else {
                Collision::None
            };
        };
        let none = (&String::new(), &Properties::default());
        let (class, properties) = tile.tile().map_or(none, |own| (&own.class, &own.properties));
        let (said, by_class) =
            (properties::solidity(properties), properties::solidity_of_class(class));
        let solid = said.or(context.solid).or(by_class);
        if said.or(by_class).is_none() && !class.is_empty() {
            let what = format!("the class {}, but not its tiles", quoted(class));
            self.left_out.note(context.origin, what);
        }
        self.ignore(properties, &properties::SOLIDITY, context.origin.of_tile(tile.id));
        let shapes = self.shapes(&placed, solid, context);
        let shapes = Vec::from_iter(shapes.iter().map(|shape| carried(shape, placed.map)));
        let whole = Bounds { min: DVec2::ZERO, max: self.map.cell };
        let fills = |ring: &Ring| {
            Bounds::of(ring.iter().copied()) == whole && area(ring) == whole.max.element_product()
        };
        match &shapes[..] {
            [] => Collision::None,
            [Geometry::Area(ring)] if fills(ring) => Collision::WholeCell,
            _ => Collision::Shapes(shapes),
        }
    }

    /// A tile's collision shapes, or its whole outline if it has none and is `solid`.
    fn shapes(&mut self, placed: &Placed, solid: Option<bool>, context: &Context) -> Vec<Geometry> {
        let shapes = match (&placed.face.collisions[..], solid) {
            (_, Some(false)) => Vec::new(),
            ([], Some(true)) => vec![Geometry::Area(outline::rectangle(placed.face.size))],
            (shapes, _) => shapes.to_vec(),
        };
        if !shapes.is_empty() && context.visible && placed.face.picture.is_none() {
            let room = self.draft.room(&context.room);
            self.draft.rooms[room].lacks_pictures = true;
        }
        shapes
    }

    fn add_shapes(
        &mut self,
        shapes: &[Geometry],
        map: DAffine2,
        context: &Context,
        origin: Origin,
    ) {
        for shape in shapes {
            match carried(shape, map) {
                Geometry::Point => self.left_out.note(origin, "points among collision shapes"),
                far if !far.is_within_limit() => self.left_out.note(origin, outline::TOO_FAR),
                Geometry::Line(points) => {
                    let mut wall = Entries::default();
                    wall.set_points(&points);
                    self.draft.add(&context.room, ItemKind::Wall, wall, origin);
                }
                Geometry::Area(ring) => {
                    let room = self.draft.room(&context.room);
                    let solids = &mut self.draft.rooms[room].tile_solids;
                    let before = solids.segments();
                    solids.add(&ring);
                    self.tile_segments = self.tile_segments + solids.segments() - before;
                    self.tile_corners += ring.len();
                }
            }
        }
    }
}

/// A ring keeps its winding, though the map may be a mirror.
fn carried(shape: &Geometry, map: DAffine2) -> Geometry {
    match shape {
        Geometry::Point => Geometry::Point,
        Geometry::Line(points) => Geometry::Line(outline::carry(points.clone(), map)),
        Geometry::Area(ring) => {
            let mut ring = outline::carry(ring.clone(), map);
            if map.matrix2.determinant() < 0.0 {
                ring.reverse();
            }
            Geometry::Area(ring)
        }
    }
}
