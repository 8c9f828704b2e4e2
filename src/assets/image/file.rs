//! Pictures as files, whose format is told by their first bytes and never by their name.

use std::path::Path;

use super::{Image, jpeg, png};
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, limits};

impl Image {
    /// Reads a PNG or JPEG file. A photo is turned upright as its EXIF data says.
    ///
    /// # Errors
    /// If the file cannot be read, is not a whole PNG or JPEG, or has a side of more than 16,384
    /// pixels.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Location::disk(path.as_ref()), limits::PICTURE_SIDE)
    }

    /// Writes a PNG file, replacing any that is there. If that fails, the older file stays whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        writer::write(path.as_ref(), Mode::Update, &self.encode_png()?)
    }

    /// Errors name the file.
    pub(crate) fn read(location: &Location, max_side: u32) -> Result<Self, Error> {
        Self::read_within(location, max_side, u64::from(max_side).pow(2))
    }

    /// An image of a level, which parts may be cut from.
    pub(crate) fn read_sheet(location: &Location) -> Result<Self, Error> {
        Self::read_within(location, limits::PICTURE_SIDE, limits::SHEET_PIXELS)
    }

    fn read_within(location: &Location, max_side: u32, max_pixels: u64) -> Result<Self, Error> {
        // Enough for sixteen bits a channel with no compression.
        let bytes = location.read(limits::FILE_BYTES.max(9 * max_pixels))?;
        Self::decode_within(&bytes, max_side, max_pixels)
            .map_err(|error| Error::new(format!("cannot read {location}: {error}")))
    }

    #[cfg(any(test, feature = "app"))]
    pub(crate) fn decode(bytes: &[u8], max_side: u32) -> Result<Self, Error> {
        Self::decode_within(bytes, max_side, u64::MAX)
    }

    /// A picture that is too large is refused from its header, before anything is unpacked.
    fn decode_within(bytes: &[u8], max_side: u32, max_pixels: u64) -> Result<Self, Error> {
        let admit = |width: u32, height: u32| {
            let limit = if width.max(height) > max_side {
                format!("{max_side} pixels a side")
            } else if u64::from(width) * u64::from(height) > max_pixels {
                format!("{max_pixels} pixels in all")
            } else {
                return Ok(());
            };
            Err(Error::new(format!("it has {width}x{height} pixels, and the limit is {limit}")))
        };
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(mark));
        if has(0, b"\x89PNG\r\n\x1a\n") {
            return png::decode(bytes, admit);
        }
        if has(0, b"\xff\xd8") {
            return jpeg::decode(bytes, admit);
        }
        Err(Error::new(match OTHER_FORMATS.iter().find(|(at, mark, _)| has(*at, mark)) {
            Some((.., name)) => format!("it is {name} image, not a PNG or JPEG"),
            None => "it is not a PNG or JPEG image".to_owned(),
        }))
    }
}

/// Each with a mark, and where in a file that lies.
const OTHER_FORMATS: [(usize, &[u8], &str); 10] = [
    (0, b"GIF8", "a GIF"),
    (8, b"WEBP", "a WebP"),
    (0, b"BM", "a BMP"),
    (0, b"II*\0", "a TIFF"),
    (0, b"MM\0*", "a TIFF"),
    (4, b"ftypavi", "an AVIF"),
    (4, b"ftyphei", "a HEIC"),
    (0, b"\xff\x0a", "a JPEG XL"),
    (0, b"8BPS", "a Photoshop"),
    (0, b"<svg", "an SVG"),
];
