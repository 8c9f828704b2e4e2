//! A map and its layers.

use std::path::Path;

use glam::{DVec2, DVec4, I64Vec2, U8Vec4};

use super::element::Element;
use super::model::{Content, Layer, Map, Tilesets, color};
use super::tilesets::{self, Library};
use super::{cells, document};
use crate::assets::{Diagnostic, Error};
use crate::geometry::Bounds;

struct Reader<'a> {
    library: Library,
    folder: &'a Path,
    tilesets: Tilesets,
    size: DVec2,
    cells_allowed: usize,
    /// The cells that layers have had so far.
    extent: Bounds,
}

/// Fails only for a fault in the map's own file.
pub(crate) fn load(path: &Path) -> Result<Map, Error> {
    document::open(path, "map", |root, folder| {
        let mut library = Library::for_map(path);
        let (tilesets, size) =
            (library.tilesets(&root, folder)?, root.pair(["width", "height"], DVec2::ZERO)?);
        let (size, cell) = (size.as_uvec2(), root.pair(["tilewidth", "tileheight"], DVec2::ZERO)?);
        if !(cell.cmpgt(DVec2::ZERO).all() && cell.is_finite()) {
            return Err(root.fault("needs a `tilewidth` and a `tileheight` above 0"));
        }
        let (size, cells_allowed, extent) = (size.as_dvec2(), cells::MOST_CELLS, Bounds::EMPTY);
        let mut reader = Reader { library, folder, tilesets, size, cells_allowed, extent };
        let layers = reader.layers(&root)?;
        let Reader { library, tilesets, extent, .. } = reader;
        let is_sized = root.flag("infinite") != Some(true) || extent.is_empty();
        let order = root.get("renderorder").unwrap_or_default();
        Ok(Map {
            orthogonal: root.word("orientation").is_none_or(|it| it == "orthogonal"),
            size,
            extent: if is_sized { Bounds { min: DVec2::ZERO, max: size } } else { extent },
            cell,
            order: I64Vec2::from(
                ["left", "up"].map(|back| if order.contains(back) { -1 } else { 1 }),
            ),
            background: root.get("backgroundcolor").and_then(color).map(|it| it.0),
            properties: library.classes.of(&root).1,
            tilesets,
            layers,
            unread: library.unread,
        })
    })
}

impl Reader<'_> {
    fn layers(&mut self, owner: &Element) -> Result<Vec<Layer>, Diagnostic> {
        owner.children.iter().filter_map(|child| self.layer(child).transpose()).collect()
    }

    fn layer(&mut self, element: &Element) -> Result<Option<Layer>, Diagnostic> {
        let Some(content) = self.content(element)? else { return Ok(None) };
        let (class, properties) = self.library.classes.of(element);
        let tint =
            element.get("tintcolor").and_then(color).map_or(DVec4::ONE, |(color, opacity)| {
                (U8Vec4::from(color.to_rgba()).as_dvec4() / 255.0).with_w(opacity)
            });
        let opacity = element.opacity()?.unwrap_or(1.0);
        // Image layers had a position before layers had offsets.
        let position = match content {
            Content::Image(..) => element.pair(["x", "y"], DVec2::ZERO)?,
            _ => DVec2::ZERO,
        };
        Ok(Some(Layer {
            id: element.whole("id")?.unwrap_or(0),
            name: element.get("name").unwrap_or_default().to_owned(),
            class,
            properties,
            visible: element.flag("visible").unwrap_or(true),
            tint: tint * DVec4::ONE.with_w(opacity),
            offset: element.pair(["offsetx", "offsety"], position)?,
            has_parallax: element.pair(["parallaxx", "parallaxy"], DVec2::ONE)? != DVec2::ONE,
            has_blend_mode: element.word("mode").is_some_and(|mode| mode != "normal"),
            content,
        }))
    }

    /// `None` if it is no layer.
    fn content(&mut self, element: &Element) -> Result<Option<Content>, Diagnostic> {
        Ok(Some(match &*element.tag {
            "layer" => {
                let blocks = cells::blocks(element, self.size, &mut self.cells_allowed)?;
                for (first, row) in blocks.iter().flat_map(|block| block.rows()) {
                    let ends =
                        [row.iter().position(|&it| it != 0), row.iter().rposition(|&it| it != 0)];
                    let cells = ends.into_iter().flatten().map(|x| first + I64Vec2::X * x as i64);
                    let corners = cells.flat_map(|cell| [cell.as_dvec2(), (cell + 1).as_dvec2()]);
                    self.extent = self.extent.union(Bounds::of(corners));
                }
                Content::Tiles(blocks)
            }
            "objectgroup" => {
                let read = |object| self.library.object(object, self.folder, Some(&self.tilesets));
                let objects = element.all("object").map(read).collect::<Result<_, _>>()?;
                Content::Objects(objects, element.get("draworder") != Some("index"))
            }
            "imagelayer" => {
                let repeats = ["repeatx", "repeaty"].map(|name| element.flag(name) == Some(true));
                Content::Image(tilesets::image(element, self.folder)?, repeats)
            }
            "group" => Content::Group(self.layers(element)?),
            _ => return Ok(None),
        }))
    }
}
