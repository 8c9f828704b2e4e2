//! The other files that a level names.

use std::sync::Arc;

use super::reader::Reader;
use crate::assets::{Color, Image, Location, Span, font::Font, limits, quoted};
use crate::level::toml::Spanned;

impl Reader<'_> {
    /// Each file is read once, and a faulty one is reported once. Only a `part_of` it can be drawn.
    pub fn image(&mut self, path: Spanned<&str>) -> Option<Arc<Image>> {
        let location = self.locate(&path)?;
        if let Some(known) = self.images.get(&location) {
            return known.clone();
        }
        let image = self.load_image(&location, path);
        self.images.insert(location, image.clone());
        image
    }

    /// With no `part`, the whole. Equal parts of one image are cut out once.
    pub fn part_of(
        &mut self,
        whole: &Arc<Image>,
        part: Option<[u32; 4]>,
        transparent: Option<Color>,
        span: Span,
    ) -> Option<Arc<Image>> {
        let all = [0, 0, whole.width(), whole.height()];
        let (part @ [x, y, width, height], most) = (part.unwrap_or(all), limits::TEXTURE_SIDE);
        if width.max(height) > most {
            let message =
                format!("this has {width}x{height} pixels, and the limit is {most} pixels a side");
            self.error(span, message, "make it smaller, or show each `part` of it as a sprite");
            return None;
        }
        if part == all && transparent.is_none() {
            return Some(whole.clone());
        }
        let key = (Arc::as_ptr(whole), part, transparent);
        if let Some(known) = self.parts.get(&key) {
            return Some(known.clone());
        }
        let Some(mut image) = whole.part(x, y, width, height) else {
            let size = format!("{}x{} pixels", whole.width(), whole.height());
            let help = "it is `[x, y, width, height]`, and the top left pixel is at 0, 0";
            self.error(
                span,
                format!("this part reaches outside the image, which has {size}"),
                help,
            );
            return None;
        };
        transparent.into_iter().for_each(|color| image.clear(color));
        let image = self.admit_image(image, span)?;
        self.parts.insert(key, image.clone());
        Some(image)
    }

    /// Each file is read once, and a faulty one is reported once.
    pub fn font(&mut self, path: Spanned<&str>) -> Option<Font> {
        let location = self.locate(&path)?;
        if let Some(known) = self.fonts.get(&location) {
            return known.clone();
        }
        let font = self.load_font(&location, path);
        self.fonts.insert(location, font.clone());
        font
    }

    pub fn locate(&mut self, path: &Spanned<&str>) -> Option<Location> {
        if self.folder.is_none() {
            let message =
                format!("{} cannot be found, as the level has no folder", quoted(path.value));
            self.error(path.span.clone(), message, "load the level from a file");
        }
        Some(self.folder?.join(path.value))
    }

    /// Reports it unless the file is there.
    pub fn require(&mut self, what: &str, file: &Location, path: &Spanned<&str>) -> Option<()> {
        if file.is_file() {
            return Some(());
        }
        let (fault, suggestion) = if file.exists() {
            ("is not a file", None)
        } else {
            ("is not there", file.suggestion())
        };
        let help = suggestion.unwrap_or("give a file's path from the folder of this one".into());
        self.error(path.span.clone(), format!("{what} {} {fault}", quoted(path.value)), help);
        None
    }

    fn load_image(&mut self, location: &Location, path: Spanned<&str>) -> Option<Arc<Image>> {
        self.require("the image", location, &path)?;
        let span = path.span;
        let help =
            format!("save it as a PNG or JPEG of at most {0}x{0} pixels", limits::TEXTURE_SIDE);
        let image = Image::read_sheet(location)
            .map_err(|error| self.error(span.clone(), error.to_string(), help))
            .ok()?;
        self.admit_image(image, span)
    }

    fn load_font(&mut self, location: &Location, path: Spanned<&str>) -> Option<Font> {
        self.require("the font", location, &path)?;
        let help = "name a whole TrueType (.ttf) or OpenType (.otf) file";
        let (font, bytes) = Font::read(location)
            .map_err(|error| self.error(path.span.clone(), error.to_string(), help))
            .ok()?;
        self.admit_bytes(bytes, path.span).map(|()| font)
    }

    fn admit_image(&mut self, image: Image, span: Span) -> Option<Arc<Image>> {
        self.admit_bytes(image.rgba().len(), span).map(|()| Arc::new(image))
    }

    fn admit_bytes(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.file_bytes += bytes;
        if self.file_bytes > limits::UNPACKED_BYTES {
            let message =
                "the level's images and fonts pass the limit of 256 MiB here, once unpacked";
            self.error(span, message, "use fewer or smaller ones");
            self.over_limit = true;
            return None;
        }
        Some(())
    }
}
