//! Pictures as PNG files.

use std::{fs, io::Cursor, path::Path};

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::Image;
use crate::assets::{Error, Location, limits};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

impl Image {
    /// Reads a PNG file of any colour type and depth.
    ///
    /// # Errors
    /// If the file cannot be read, is not a whole PNG, or has a side of more than 16,384 pixels.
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
        Self::decode_png(&location.read(limit)?, max_side)
            .map_err(|error| Error::new(format!("cannot read {location}: {error}")))
    }

    /// A picture that is too large is refused from its header, before anything is unpacked.
    pub(crate) fn decode_png(bytes: &[u8], max_side: u32) -> Result<Self, Error> {
        if !bytes.starts_with(SIGNATURE) {
            let what = if bytes.starts_with(b"\xff\xd8") { "a JPEG, not" } else { "not" };
            return Err(Error::new(format!("it is {what} a PNG image")));
        }
        let damaged = |error: DecodingError| Error::new(format!("the PNG is damaged: {error}"));
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let too_large = || {
            let size = format!("{width}x{height} pixels");
            Error::new(format!("it has {size}, and the limit is {max_side} pixels a side"))
        };
        if width.max(height) > max_side {
            return Err(too_large());
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or_else(too_large)?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        samples.truncate(frame.buffer_size());
        // The transformations leave only these two colour types.
        if frame.color_type == ColorType::GrayscaleAlpha {
            let pairs = samples.as_chunks().0.iter();
            samples = pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        Self::from_rgba(width, height, samples)
            .ok_or_else(|| Error::new("the PNG is damaged: its first frame has the wrong size"))
    }

    /// An opaque picture is written with no alpha channel.
    pub(crate) fn encode_png(&self) -> Result<Vec<u8>, Error> {
        let pixels = self.rgba.as_chunks::<4>().0;
        let rgb: Option<Vec<u8>> = (pixels.iter().all(|pixel| pixel[3] == 255))
            .then(|| pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect());
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(if rgb.is_some() { ColorType::Rgb } else { ColorType::Rgba });
        encoder.set_depth(BitDepth::Eight);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(rgb.as_ref().unwrap_or(&self.rgba))?;
            writer.finish()
        });
        written.map_err(|error| Error::new(format!("cannot make a PNG: {error}")))?;
        Ok(bytes)
    }
}
