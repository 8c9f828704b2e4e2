//! Pictures as files, whose format is told by their first bytes and never by their name.

use std::{fs, path::Path};

use super::{Image, jpeg, png};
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

    /// Writes a PNG file, replacing any that is there.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        fs::write(path, self.encode_png()?)
            .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))
    }

    /// Errors name the file.
    pub(crate) fn read(location: &Location, max_side: u32) -> Result<Self, Error> {
        // Enough for sixteen bits a channel with no compression.
        let limit = limits::FILE_BYTES.max(9 * u64::from(max_side).pow(2));
        Self::decode(&location.read(limit)?, max_side)
            .map_err(|error| Error::new(format!("cannot read {location}: {error}")))
    }

    /// A picture that is too large is refused from its header, before anything is unpacked.
    pub(super) fn decode(bytes: &[u8], max_side: u32) -> Result<Self, Error> {
        let admit = |width: u32, height: u32| match width.max(height) <= max_side {
            true => Ok(()),
            false => Err(Error::new(format!(
                "it has {width}x{height} pixels, and the limit is {max_side} pixels a side"
            ))),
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
