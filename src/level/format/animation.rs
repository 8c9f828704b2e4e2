//! The image that a body shows in place of its disc.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::field::Field;
use super::paint::{Size, filter};
use crate::assets::{Filter, Image};
use crate::level::keys::{Key, Range, Type, default, optional};
use crate::level::read::{Fields, Reader};

const MOST_FRAMES: f64 = 1024.0;
pub(crate) const FPS: Range = Range::new(0.0, 1000.0);
/// The keys that a body has only with an `image`.
pub(crate) const BESIDE_IMAGE: [&str; 6] =
    ["image_size", "filter", "frames", "fps", "animate", "facing"];

/// Drawn as it looks when its body heads to the right.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Animation {
    /// One or more, all of one size.
    pub frames: Vec<Arc<Image>>,
    pub filter: Filter,
    /// Left out, it is as wide as the body.
    size: Option<Size>,
    pub fps: f64,
    pub is_only_in_motion: bool,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    Fixed,
    Turn,
    /// Left for right, while the body heads left.
    Flip,
}

impl Animation {
    /// For a body of this radius, in its view units.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub fn size(&self, radius: f64) -> DVec2 {
        let first = &*self.frames[0];
        let own = first.size().as_dvec2();
        self.size.map_or(own * (2.0 * radius / own.x), |size| size.of(Some(first)))
    }
}

/// `None` with no `image`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pictured(pub Option<Arc<Animation>>);

impl Field for Pictured {
    fn keys() -> Vec<Key> {
        let (facings, whens) = (&["fixed", "turn", "flip"], &["always", "moving"]);
        vec![
            optional(Type::Path, "A PNG or JPEG file, drawn in place of its disc.").named("image"),
            optional(Type::Size, "Its width, or `[width, height]`. Left out: as wide as the disc.")
                .named("image_size"),
            filter().named("filter"),
            default(Type::Size, 1, "The frames side by side in the image, or `[columns, rows]`.")
                .named("frames"),
            default(Type::Number(FPS), 8, "Frames a second.").named("fps"),
            default(Type::Choice(whens), "always", "When the frames go on.").named("animate"),
            default(
                Type::Choice(facings),
                "fixed",
                "How an image that faces right follows motion.",
            )
            .named("facing"),
        ]
    }

    fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        if fields.has("image") {
            return Some(Self(animation(reader, fields).map(Arc::new)));
        }
        if let Some(key) = BESIDE_IMAGE.into_iter().find(|key| fields.has(key)) {
            let message = format!("`{key}` is for an image, and there is no `image` here");
            reader.error(fields.span_of(key), message, "add `image = \"...\"`, or remove this");
        }
        Some(Self(None))
    }
}

fn animation(reader: &mut Reader, fields: &mut Fields) -> Option<Animation> {
    let sheet: Arc<Image> = Field::read(reader, fields, "image")?;
    let (grid, whole) = (Size::read(reader, fields, "frames")?.or_height(1.0), sheet.size());
    let is_sound = grid.fract() == DVec2::ZERO && grid.element_product() <= MOST_FRAMES;
    if !is_sound || whole % grid.as_uvec2() != UVec2::ZERO {
        let message = format!(
            "an image of {}x{} pixels cannot be cut into {}x{} equal frames",
            whole.x, whole.y, grid.x, grid.y
        );
        let help =
            format!("give their count in a row, or `[columns, rows]`: {MOST_FRAMES} at most");
        reader.error(fields.span_of("frames"), message, help);
        return None;
    }
    let (grid, one) = (grid.as_uvec2(), whole / grid.as_uvec2());
    let cut = |number: u32| {
        let part = [number % grid.x * one.x, number / grid.x * one.y, one.x, one.y];
        reader.part_of(&sheet, Some(part), None, fields.span_of("image"))
    };
    let frames: Vec<_> = (0..grid.element_product()).map(cut).collect::<Option<_>>()?;
    Some(Animation {
        filter: match fields.has("filter") {
            true => Filter::read(reader, fields, "filter")?,
            false => Filter::of(&frames[0]),
        },
        frames,
        size: Size::read(reader, fields, "image_size"),
        fps: fields.take("fps")?,
        is_only_in_motion: fields.take::<&str>("animate")? == "moving",
        facing: match fields.take::<&str>("facing")? {
            "turn" => Facing::Turn,
            "flip" => Facing::Flip,
            _ => Facing::Fixed,
        },
    })
}
