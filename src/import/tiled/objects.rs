//! Objects, and what an instance takes from its template.

use glam::DVec2;

use super::classes;
use super::element::Element;
use super::model::{Object, Shape, Tilesets, color};
use crate::assets::{Color, Diagnostic};

/// What the element gives, over what `template` has. Its `gid` is one of `tilesets`.
pub(super) fn read(
    element: &Element,
    template: Object,
    tilesets: &Tilesets,
) -> Result<Object, Diagnostic> {
    let tile =
        element.whole("gid")?.filter(|&gid| gid != 0).map(|it| Shape::Tile(tilesets.tile(it)));
    let drawn = element.children.iter().find_map(|child| shape(child).transpose()).transpose()?;
    Ok(Object {
        id: element.whole("id")?.filter(|&id| id != 0),
        name: element.word("name").map_or(template.name, Into::into),
        class: classes::class(element).map_or(template.class, Into::into),
        properties: classes::own(element).over(&template.properties),
        at: element.pair(["x", "y"], DVec2::ZERO)?,
        size: element.pair(["width", "height"], template.size)?,
        rotation: element.number("rotation")?.unwrap_or(template.rotation),
        hidden: element.flag("visible").map_or(template.hidden, |visible| !visible),
        opacity: element.opacity()?.or(template.opacity),
        shape: tile.or(drawn).unwrap_or(template.shape),
    })
}

fn shape(element: &Element) -> Result<Option<Shape>, Diagnostic> {
    let point = |word: &str| {
        let (x, y) = word.split_once(',').unwrap_or((word, ""));
        Ok(DVec2::new(element.read_number("points", x)?, element.read_number("points", y)?))
    };
    let words = element.get("points").unwrap_or_default().split_whitespace();
    let points = || words.map(point).collect::<Result<_, Diagnostic>>();
    Ok(Some(match &*element.tag {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "polygon" => Shape::Polygon(points()?),
        "polyline" => Shape::Polyline(points()?),
        "text" => Shape::Text {
            text: element.get("text").unwrap_or(&element.text).into(),
            height: element.number("pixelsize")?.unwrap_or(16.0),
            color: element.get("color").and_then(color).map_or(Color::BLACK, |it| it.0),
        },
        _ => return Ok(None),
    }))
}
