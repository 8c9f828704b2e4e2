//! Colours, patterns and images.

use std::sync::{Arc, LazyLock};

use glam::{DMat2, DVec2};

use super::field::{Field, table};
use crate::assets::{Color, Filter, Image};
use crate::level::keys::{IDENTITY, Key, PATTERNS, Table, Type, color, default, optional};
use crate::level::read::{Fields, Reader, value::Datum};

pub(crate) static PATTERN: LazyLock<Table> =
    LazyLock::new(|| Table::new("pattern", Pattern::keys()));

table! {
    /// A colour and the pattern over it, which the flat look does not show.
    Paint {
        color: Color = color("#c0c0c0");
        pattern: Option<Pattern> =
            optional(Type::Pattern, "A pattern or an image on it.") => pattern;
    }

    /// Repeats once in each unit square of its own coordinates `q`, which lie at `matrix·q + shift`
    /// in the room. Reading multiplies `size` into `matrix`, which has an inverse.
    Pattern {
        kind: PatternKind;
        size: Size = default(Type::Size, 2, "The width of one repeat, or `[width, height]`.");
        matrix: DMat2 = default(Type::Frame, IDENTITY, "Turns, shears or mirrors it, in rows.");
        shift: DVec2 = default(Type::Shift, DVec2::ZERO, "Where a corner of the repeat lies.");
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PatternKind {
    /// Two by two tiles to a repeat, light and dark in turn, with joints.
    Tiles,
    /// Four boards along x to a repeat, with staggered ends.
    Planks,
    /// A line along each side of the repeat.
    Grid,
    Image(Arc<Image>, Filter),
}

/// A width, and a height unless that is left to an image's proportions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size(f64, Option<f64>);

impl Size {
    /// With no image, a lone width gives a square.
    pub fn of(self, image: Option<&Image>) -> DVec2 {
        let aspect = image.map_or(1.0, |it| f64::from(it.height()) / f64::from(it.width()));
        self.or_height(self.0 * aspect)
    }

    pub(super) fn or_height(self, height: f64) -> DVec2 {
        DVec2::new(self.0, self.1.unwrap_or(height))
    }
}

impl Field for Size {
    fn read(_: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        match fields.take(key)? {
            Datum::Number(width) => Some(Self(width, None)),
            Datum::Pair(size) => Some(Self(size.x, Some(size.y))),
            _ => None,
        }
    }
}

impl Field for Arc<Image> {
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        reader.image(fields.take_spanned(key)?)
    }
}

pub(super) fn filter() -> Key {
    let doc = "How the image is magnified. Left out: `pixel` up to 64 pixels a side.";
    optional(Type::Choice(&["pixel", "smooth"]), doc)
}

/// Whoever knows the image replaces it if the key is left out.
impl Field for Filter {
    fn read(_: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        Some(if fields.take(key) == Some("pixel") { Self::Pixel } else { Self::Smooth })
    }
}

/// The whole of a table's `image`, with its `filter`.
pub(super) fn filtered_image(
    reader: &mut Reader,
    fields: &mut Fields,
) -> Option<(Arc<Image>, Filter)> {
    let image: Arc<Image> = Field::read(reader, fields, "image")?;
    let image = reader.part_of(&image, None, None, fields.span_of("image"))?;
    let filter = filter_of(&image, reader, fields)?;
    Some((image, filter))
}

/// A table's `filter`, or else the one that suits its image.
pub(super) fn filter_of(image: &Image, reader: &mut Reader, fields: &mut Fields) -> Option<Filter> {
    match fields.has("filter") {
        true => Filter::read(reader, fields, "filter"),
        false => Some(Filter::of(image)),
    }
}

impl Field for PatternKind {
    fn keys() -> Vec<Key> {
        let built_in = "A built-in pattern. Give this or `image`.";
        vec![
            optional(Type::Choice(&PATTERNS), built_in).named("kind"),
            optional(Type::Path, "A PNG or JPEG file. Give this or `kind`.").named("image"),
            filter().named("filter"),
        ]
    }

    /// `None` for "none" too.
    fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        if reader.either(fields, ["kind", "image"])? == "image" {
            return filtered_image(reader, fields)
                .map(|(image, filter)| Self::Image(image, filter));
        }
        if fields.has("filter") {
            let message = "this pattern has a `filter` but no `image`";
            reader.error(fields.span_of("filter"), message, "remove it: only an image has one");
        }
        match fields.take("kind")? {
            "tiles" => Some(Self::Tiles),
            "planks" => Some(Self::Planks),
            "grid" => Some(Self::Grid),
            _ => None,
        }
    }
}

/// A bare name is short for a table with only that `kind`.
pub(super) fn pattern(
    reader: &mut Reader,
    owner: &mut Fields,
    key: &str,
) -> Option<Option<Pattern>> {
    let mut fields = match owner.take(key) {
        Some(Datum::Node(node)) => reader.fields(&node, &PATTERN),
        Some(name) => Fields::empty(&PATTERN).with("kind", name),
        None => return Some(None),
    };
    Some(Pattern::read(reader, &mut fields, key).map(|mut pattern| {
        let image =
            if let PatternKind::Image(image, _) = &pattern.kind { Some(&**image) } else { None };
        pattern.matrix *= DMat2::from_diagonal(pattern.size.of(image));
        pattern
    }))
}
