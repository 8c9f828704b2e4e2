//! What all the steps of an import share.

use glam::{DAffine2, DVec2, DVec4};

use super::draft::{Draft, Entries};
use super::faces::{Faces, Placed};
use super::left_out::{LeftOut, Origin};
use super::links::Portal;
use super::overlay::Overlay;
use super::properties;
use super::tiled::{Map, Object, Properties, Shape, TileRef};
use crate::assets::limits;
use crate::level::keys::Table;

/// Edges that tiles to come will cancel are counted meanwhile.
const UNMERGED: usize = limits::SEGMENTS / 32;

pub(super) struct Importer<'a> {
    pub map: &'a Map,
    pub draft: Draft,
    pub left_out: LeftOut,
    pub faces: Faces<'a>,
    pub overlay: Overlay,
    pub portals: Vec<Portal>,
    /// Of the tiles' collision shapes: all that there have been, and the segments left of them.
    pub tile_corners: usize,
    pub tile_segments: usize,
}

/// What a layer has of its own and from the groups round it.
#[derive(Clone)]
pub(super) struct Context {
    pub origin: Origin,
    /// From the layer's pixels to the room's units.
    pub to_room: DAffine2,
    /// From the map's pixels to the layer's origin.
    pub offset: DVec2,
    pub room: String,
    pub class: String,
    pub solid: Option<bool>,
    pub visible: bool,
    pub tint: DVec4,
    /// With parallax, it is only a picture.
    pub has_parallax: bool,
    /// The level's `layer`.
    pub height: i32,
}

impl Importer<'_> {
    /// Notes each property that is not `used` as left out.
    pub fn ignore(&mut self, properties: &Properties, used: &[&str], origin: Origin) {
        let nothing = (&Table::new("", Vec::new()), &mut Entries::default());
        properties::copy(properties, nothing, used, (&mut self.left_out, origin));
    }

    /// The tile of a gid in a layer, in the cell at the origin. One that is not there is listed.
    pub fn cell(&mut self, gid: u32, origin: Origin) -> Option<(TileRef, Placed)> {
        let tile = self.map.tilesets.tile(gid);
        let face = tile
            .as_ref()
            .and_then(|tile| self.faces.of(tile, &mut self.overlay, &mut self.left_out));
        let placed = tile
            .zip(face)
            .map(|(it, face)| (it.clone(), Placed::in_cell(face, &it, self.map.cell)));
        placed.or_else(|| self.no_such_tile(origin))
    }

    /// A tile object's tile, in the room. One that is not there is listed.
    pub fn tile_of(&mut self, object: &Object, context: &Context) -> Option<Placed> {
        let Shape::Tile(tile) = &object.shape else { return None };
        let face = tile
            .as_ref()
            .and_then(|tile| self.faces.of(tile, &mut self.overlay, &mut self.left_out));
        let placed = tile.as_ref().zip(face).map(|(tile, face)| Placed::object(face, tile, object));
        let placed = placed.map(|placed| placed.under(context.to_room));
        placed.or_else(|| self.no_such_tile(context.origin.of(object.id)))
    }

    fn no_such_tile<T>(&mut self, origin: Origin) -> Option<T> {
        self.left_out.note(origin, "tiles that no tileset has");
        None
    }

    /// The error is the reason, with the place in the map.
    pub fn check_size(&self, origin: Origin) -> Result<(), String> {
        let segments = self.draft.cost.segments + self.tile_segments;
        let limit = if segments > limits::SEGMENTS + UNMERGED || !self.draft.cost.fits() {
            "1,000,000 segments or 64 MiB"
        } else if self.overlay.is_spent() {
            "1,000,000 pieces of outlines that cross"
        } else if self.tile_corners > 16 * limits::SEGMENTS {
            "16,000,000 corners of collision shapes"
        } else {
            return Ok(());
        };
        Err(self.left_out.describe(origin, &format!("the level passes the limit of {limit} here")))
    }
}
