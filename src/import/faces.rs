//! What each tile looks like and collides as, and where it lies.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, UVec2};

use super::images::{Found, Images};
use super::left_out::{LeftOut, Origin};
use super::outline::{self, Geometry, Ring};
use super::overlay::Overlay;
use super::properties;
use super::tiled::{Object, TileRef, Tileset};
use crate::assets::quoted;
use crate::level::Sheet;

const OUTSIDE: &str = "tiles that lie outside their image";

/// One tile, in its own pixels.
pub(super) struct Face {
    pub size: DVec2,
    pub picture: Option<Picture>,
    /// Outer rings run anticlockwise and holes clockwise.
    pub collisions: Vec<Geometry>,
}

#[derive(Clone)]
pub(super) struct Picture {
    pub image: Found,
    pub part: [u32; 4],
    /// The sheet that the image can be taken for, and the part's number in it.
    pub in_sheet: Option<(Sheet, u32)>,
}

/// A tile where it lies.
#[derive(Clone)]
pub(super) struct Placed {
    pub face: Rc<Face>,
    /// From its pixels.
    pub map: DAffine2,
}

/// Works out each tile once.
pub(super) struct Faces<'a> {
    pub images: Images<'a>,
    known: HashMap<(*const Tileset, u32), Option<Rc<Face>>>,
}

impl Picture {
    pub fn whole(image: Found) -> Self {
        let sheet = Sheet { tile: image.size, margin: 0, spacing: 0 };
        Self { part: [0, 0, image.size.x, image.size.y], in_sheet: Some((sheet, 0)), image }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.part[2], self.part[3])
    }
}

impl<'a> Faces<'a> {
    pub fn new(images: Images<'a>) -> Self {
        Self { images, known: HashMap::new() }
    }

    /// `None` if its tileset has no such tile.
    pub fn of(
        &mut self,
        tile: &TileRef,
        overlay: &mut Overlay,
        left_out: &mut LeftOut,
    ) -> Option<Rc<Face>> {
        let key = (Rc::as_ptr(&tile.set), tile.id);
        if !self.known.contains_key(&key) {
            let face = self.make(tile, overlay, left_out).map(Rc::new);
            self.known.insert(key, face);
        }
        self.known[&key].clone()
    }

    fn make(
        &mut self,
        tile: &TileRef,
        overlay: &mut Overlay,
        left_out: &mut LeftOut,
    ) -> Option<Face> {
        let (set, own) = (&*tile.set, tile.tile());
        let (size, mut picture) = self.picture(set, tile.id, left_out);
        let is_counted = set.image.is_some() && set.count.is_none_or(|count| tile.id < count);
        if own.is_none() && picture.is_none() && !is_counted {
            return None;
        }
        if let Some(frame) = own.and_then(|own| own.first_frame) {
            left_out.note(Origin::default(), "the animation of tiles, but for its first frame");
            picture = self.picture(set, frame, left_out).1;
        }
        let shapes = own.iter().flat_map(|own| &own.collisions);
        let shapes = shapes.filter(|shape| collides(shape, left_out));
        let figures = shapes.flat_map(|one| match outline::figure(one, one.placement()) {
            Geometry::Area(ring) => {
                overlay.untangle(&ring).concat().into_iter().map(Geometry::Area).collect()
            }
            Geometry::Line(points) if points.len() < 2 => vec![Geometry::Point],
            other => vec![other],
        });
        Some(Face { size: size.max(UVec2::ONE).as_dvec2(), picture, collisions: figures.collect() })
    }

    /// With the tile's size, which is known even if its image is not there.
    fn picture(
        &mut self,
        set: &Tileset,
        id: u32,
        left_out: &mut LeftOut,
    ) -> (UVec2, Option<Picture>) {
        let own = set.tiles.get(&id).and_then(|tile| Some((tile.image.as_ref()?, tile.part)));
        let Some((file, part)) = own else {
            let image = set.image.as_ref().and_then(|file| self.images.find(file, left_out));
            let picture = image.and_then(|image| {
                let part = set.sheet.part(image.size, id);
                if part.is_none() {
                    left_out.note(Origin::default(), OUTSIDE);
                }
                Some(Picture { part: part?, image, in_sheet: Some((set.sheet, id)) })
            });
            return (set.sheet.tile, picture);
        };
        let whole = self.images.find(file, left_out).map(Picture::whole);
        let Some(part @ [x, y, width, height]) = part else {
            let stated = Some(file.size).filter(|size| size.min_element() > 0);
            return (whole.as_ref().map(Picture::size).or(stated).unwrap_or(set.sheet.tile), whole);
        };
        let size = UVec2::new(width, height);
        let holds = |it: &Picture| UVec2::new(x, y).saturating_add(size).cmple(it.size()).all();
        let cut =
            |it: Picture| Picture { part, in_sheet: it.in_sheet.filter(|_| it.part == part), ..it };
        if whole.as_ref().is_some_and(|it| !holds(it)) {
            left_out.note(Origin::default(), OUTSIDE);
        }
        (size, whole.filter(holds).map(cut))
    }
}

/// Whether one of a tile's collision shapes is to stop anything.
fn collides(Object { class, properties, .. }: &Object, left_out: &mut LeftOut) -> bool {
    let said = properties::solidity(properties).or(properties::solidity_of_class(class));
    if said.is_none() && !class.is_empty() {
        let what = format!("the class {}, but not its collision shapes", quoted(class));
        left_out.note(Origin::default(), what);
    }
    said != Some(false)
}

impl Placed {
    /// In the object's layer.
    pub fn object(face: Rc<Face>, tile: &TileRef, object: &Object) -> Self {
        let size = if object.size.element_product() == 0.0 { face.size } else { object.size };
        Self::fitted(face, tile, -tile.set.anchor * size, size).under(object.placement())
    }

    /// In the cell at the origin, on whose bottom left corner it stands whatever its size.
    pub fn in_cell(face: Rc<Face>, tile: &TileRef, cell: DVec2) -> Self {
        let size = if tile.set.fills_cell { cell } else { (tile.flips.matrix() * face.size).abs() };
        Self::fitted(face, tile, DVec2::new(0.0, cell.y - size.y), size)
    }

    /// Drawn into a box with this top left corner.
    fn fitted(
        face: Rc<Face>,
        TileRef { set, flips, .. }: &TileRef,
        corner: DVec2,
        size: DVec2,
    ) -> Self {
        let mut scale = size / (flips.matrix() * face.size).abs();
        if set.keeps_proportions {
            scale = DVec2::splat(scale.min_element());
        }
        let matrix = DMat2::from_diagonal(scale) * flips.matrix();
        let middle = corner + size / 2.0 + scale * set.offset;
        Self {
            map: DAffine2::from_mat2_translation(matrix, middle - matrix * face.size / 2.0),
            face,
        }
    }

    pub fn under(self, outer: DAffine2) -> Self {
        Self { map: outer * self.map, ..self }
    }

    /// The edge of the whole picture.
    pub fn outline(&self) -> Ring {
        outline::carry(outline::rectangle(self.face.size), self.map)
    }
}
