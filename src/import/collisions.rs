//! The collision shapes of tiles.

use std::{collections::HashMap, rc::Rc};

use tiled::{Tile, Tileset};

use super::outline::{self, Geometry};

/// Each tile's collision shapes in its own pixels, worked out once.
#[derive(Default)]
pub(super) struct Collisions {
    by_tile: HashMap<(*const Tileset, u32), Rc<[Geometry]>>,
    pub corners: usize,
}

impl Collisions {
    /// Outer rings run anticlockwise and holes clockwise, as `outline::merge` needs.
    pub fn of(&mut self, tile: &Tile, id: u32) -> Rc<[Geometry]> {
        let figures = self.by_tile.entry((tile.tileset(), id)).or_insert_with(|| {
            let objects = tile.collision.iter().flat_map(|layer| layer.object_data());
            let figures = objects.map(|one| outline::figure(&one.shape, outline::placement(one)));
            let untangled = figures.flat_map(|figure| match figure {
                Geometry::Area(ring) => {
                    outline::untangle(&ring).concat().into_iter().map(Geometry::Area).collect()
                }
                Geometry::Line(points) if points.len() < 2 => vec![Geometry::Point],
                other => vec![other],
            });
            untangled.collect()
        });
        Rc::clone(figures)
    }
}
