//! Patterns, and the image files that they and sprites use.

use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::{Reader, fields::Fields, value::Datum};
use crate::{
    assets::{Image, Location, limits, quoted},
    level::{Pattern, PatternKind, Spanned, keys},
};

/// For all of a level's images together, unpacked: sixteen of the largest size.
const IMAGE_BYTES: usize = 256 << 20;

impl Reader<'_> {
    /// The key `pattern` of a room or a shape.
    pub(super) fn pattern(&mut self, owner: &mut Fields) -> Option<Pattern> {
        let (kind, mut fields) = match owner.take("pattern")? {
            Datum::Text(name) => (built_in(name)?, Fields::empty(&keys::PATTERN)),
            Datum::Node(node) => {
                let mut fields = self.fields(&node, &keys::PATTERN);
                let kind = match self.either(&fields, ["kind", "image"])? {
                    "kind" => built_in(fields.take("kind")?)?,
                    _ => PatternKind::Image(self.image(fields.take_spanned("image")?)?),
                };
                (kind, fields)
            }
            _ => return None,
        };
        let size: DVec2 = fields.size(match &kind {
            PatternKind::Image(image) => f64::from(image.height()) / f64::from(image.width()),
            _ => 1.0,
        })?;
        let matrix = fields.take::<DMat2>("matrix")? * DMat2::from_diagonal(size);
        Some(Pattern { kind, matrix, shift: fields.take("shift")? })
    }

    /// Each file is read once, and a faulty one is reported once.
    pub(super) fn image(&mut self, path: Spanned<&str>) -> Option<Arc<Image>> {
        let location = self.locate(&path)?;
        if let Some(known) = self.images.get(&location) {
            return known.clone();
        }
        let image = self.load_image(&location, path).map(Arc::new);
        self.images.insert(location, image.clone());
        image
    }

    pub(super) fn locate(&mut self, path: &Spanned<&str>) -> Option<Location> {
        if self.folder.is_none() {
            let message =
                format!("{} cannot be found, as the level has no folder", quoted(path.value));
            self.error(path.span.clone(), message, "load the level from a file");
        }
        Some(self.folder?.join(path.value))
    }

    fn load_image(&mut self, location: &Location, path: Spanned<&str>) -> Option<Image> {
        let Spanned { value: path, span } = path;
        if !location.is_file() {
            let help =
                location.suggestion().unwrap_or("give a path from this level's folder".into());
            self.error(span, format!("the image {} is not there", quoted(path)), help);
            return None;
        }
        let help = format!("save it as a PNG of at most {0}x{0} pixels", limits::TEXTURE_SIDE);
        let image = Image::read(location, limits::TEXTURE_SIDE)
            .map_err(|error| self.error(span.clone(), error.to_string(), help))
            .ok()?;
        self.image_bytes += image.rgba().len();
        if self.image_bytes > IMAGE_BYTES {
            let message = "the level's images pass the limit of 256 MiB here, once unpacked";
            self.error(span, message, "use fewer or smaller images");
            self.over_limit = true;
            return None;
        }
        Some(image)
    }
}

/// `None` for "none".
fn built_in(name: &str) -> Option<PatternKind> {
    match name {
        "tiles" => Some(PatternKind::Tiles),
        "planks" => Some(PatternKind::Planks),
        "grid" => Some(PatternKind::Grid),
        _ => None,
    }
}
