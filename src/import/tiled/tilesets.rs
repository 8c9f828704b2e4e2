//! Tilesets and templates, which name each other. Each file is read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec2, UVec2};

use super::classes::{self, Classes};
use super::element::Element;
use super::model::{ImageFile, Object, Shape, Tile, Tileset, Tilesets, color};
use super::{document, objects};
use crate::assets::{Diagnostic, limits, quoted};
use crate::import::paths;
use crate::level::Sheet;

/// A file by the folder that it is named from, and how it is written.
type Named = (PathBuf, String);

pub(super) struct Library {
    pub classes: Classes,
    /// The files that could not be had, and why.
    pub unread: Vec<String>,
    tilesets: HashMap<PathBuf, Option<Rc<Tileset>>>,
    /// With whether its tileset was read.
    templates: HashMap<(Named, bool), Object>,
    /// The objects so far, where a line counts as its segments.
    segments: usize,
}

impl Library {
    pub fn for_map(path: &Path) -> Self {
        let (mut unread, tilesets, templates, segments) = Default::default();
        Self { classes: Classes::near(path, &mut unread), unread, tilesets, templates, segments }
    }

    /// Those of a map or a template.
    pub fn tilesets(&mut self, owner: &Element, folder: &Path) -> Result<Tilesets, Diagnostic> {
        let mut all = Tilesets::default();
        for element in owner.all("tileset") {
            let set = match element.word("source") {
                Some(written) => self.tileset_file(folder, written),
                None => Some(Rc::new(self.tileset(element, folder)?)),
            };
            all.0.insert(element.whole("firstgid")?.unwrap_or(1), set);
        }
        Ok(all)
    }

    /// With no `tilesets` it is a tile's collision shape. That has no tile of its own, so no
    /// template leads back to the tileset.
    pub fn object(
        &mut self,
        element: &Element,
        folder: &Path,
        tilesets: Option<&Tilesets>,
    ) -> Result<Object, Diagnostic> {
        let template =
            element.word("template").map(|it| self.template(folder, it, tilesets.is_some()));
        let no_tiles = Tilesets::default();
        let mut object =
            objects::read(element, template.unwrap_or_default(), tilesets.unwrap_or(&no_tiles))?;
        self.segments += match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.len().max(2) - 1,
            _ => 1,
        };
        if self.segments > limits::SEGMENTS {
            let limit = "takes the map past the limit of 1,000,000 objects and segments";
            return Err(element.fault(limit).help("split the map"));
        }
        if let Shape::Tile(Some(tile)) = &object.shape
            && let Some(tile) = tile.tile()
        {
            object.properties = object.properties.over(&tile.own_properties);
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
        }
        object.properties = self.classes.apply(&object.class, object.properties);
        Ok(object)
    }

    fn template(&mut self, folder: &Path, written: &str, with_tiles: bool) -> Object {
        let key = ((folder.to_owned(), written.to_owned()), with_tiles);
        if !self.templates.contains_key(&key) {
            let path = self.find(folder, written, "template");
            let template = self.open(path, "template", |library, root, folder| {
                let tilesets = with_tiles.then(|| library.tilesets(root, folder)).transpose()?;
                let object = root.child("object").ok_or_else(|| root.fault("has no object"))?;
                objects::read(object, Object::default(), &tilesets.unwrap_or_default())
            });
            let unknown = Object { shape: Shape::Unknown, ..Object::default() };
            self.templates.insert(key.clone(), template.unwrap_or(unknown));
        }
        self.templates[&key].clone()
    }

    fn tileset_file(&mut self, folder: &Path, written: &str) -> Option<Rc<Tileset>> {
        let path = self.find(folder, written, "tileset")?;
        let real = path.canonicalize().ok()?;
        if !self.tilesets.contains_key(&real) {
            let set = self.open(Some(path), "tileset", Self::tileset);
            self.tilesets.insert(real.clone(), set.map(Rc::new));
        }
        self.tilesets[&real].clone()
    }

    fn find(&mut self, folder: &Path, written: &str, tag: &str) -> Option<PathBuf> {
        let path = paths::find(folder, written);
        if path.is_none() {
            self.unread.push(format!("the {tag} {}, which is not there", quoted(written)));
        }
        path
    }

    /// Tiled opens a map whatever is wrong with the files that it names.
    fn open<T>(
        &mut self,
        path: Option<PathBuf>,
        tag: &str,
        read: impl FnOnce(&mut Self, &Element, &Path) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let read = document::open(&path?, tag, |root, folder| read(self, &root, folder));
        read.map_err(|it| self.unread.push(format!("a {tag}: {}", document::briefly(&it)))).ok()
    }

    fn tileset(&mut self, element: &Element, folder: &Path) -> Result<Tileset, Diagnostic> {
        let pixels = |name| Ok(element.whole(name)?.unwrap_or(0).min(limits::PICTURE_SIDE + 1));
        let [width, height, margin, spacing]: [Result<u32, Diagnostic>; 4] =
            ["tilewidth", "tileheight", "margin", "spacing"].map(pixels);
        let tile = UVec2::new(width?, height?).max(UVec2::ONE);
        let mut tiles = HashMap::new();
        for child in element.all("tile") {
            self.fill_in(tiles.entry(child.whole("id")?.unwrap_or(0)).or_default(), child, folder)?;
        }
        let offset = element.child("tileoffset").map(|it| it.pair(["x", "y"], DVec2::ZERO));
        Ok(Tileset {
            sheet: Sheet { tile, margin: margin?, spacing: spacing? },
            image: image(element, folder)?,
            count: element.whole("tilecount")?.filter(|&count| count > 0),
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: anchor(element.word("objectalignment").unwrap_or("unspecified")),
            fills_cell: element.get("tilerendersize") == Some("grid"),
            keeps_proportions: element.get("fillmode") == Some("preserve-aspect-fit"),
            tiles,
        })
    }

    /// Old JSON describes a tile in two places.
    fn fill_in(
        &mut self,
        tile: &mut Tile,
        element: &Element,
        folder: &Path,
    ) -> Result<(), Diagnostic> {
        classes::class(element).into_iter().for_each(|class| tile.class = class.to_owned());
        tile.own_properties = classes::own(element).over(&tile.own_properties);
        tile.properties = self.classes.apply(&tile.class, tile.own_properties.clone());
        tile.image = image(element, folder)?.or(tile.image.take());
        let corner = element.pair(["x", "y"], DVec2::ZERO)?.as_uvec2();
        let size = element.pair(["width", "height"], DVec2::ZERO)?.as_uvec2();
        tile.part = (size.min_element() > 0).then_some([corner.x, corner.y, size.x, size.y]);
        for shape in element.all("objectgroup").flat_map(|layer| layer.all("object")) {
            tile.collisions.push(self.object(shape, folder, None)?);
        }
        if let Some(frame) = element.within("animation").child("frame") {
            tile.first_frame = frame.whole("tileid")?;
        }
        Ok(())
    }
}

/// That of a tileset, a tile or an image layer.
pub(super) fn image(owner: &Element, folder: &Path) -> Result<Option<ImageFile>, Diagnostic> {
    let (element, [source, width, height, transparent]) = match owner.child("image") {
        Some(image) => (image, ["source", "width", "height", "trans"]),
        None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    let written = element.get(source).unwrap_or_default().to_owned();
    if written.is_empty() && element.child("data").is_none() {
        return Ok(None);
    }
    Ok(Some(ImageFile {
        found: paths::find(folder, &written),
        size: element.pair([width, height], DVec2::ZERO)?.as_uvec2(),
        transparent: element.get(transparent).and_then(color).map(|it| it.0),
        written,
    }))
}

fn anchor(alignment: &str) -> DVec2 {
    let alignment = if alignment == "unspecified" { "bottomleft" } else { alignment };
    let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    DVec2::new(along("left", "right"), along("top", "bottom"))
}
