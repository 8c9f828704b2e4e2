//! PNG, of any colour type and depth.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::Image;
use crate::assets::Error;

/// `admit` is asked about the width and height before anything is unpacked.
pub(super) fn decode(
    bytes: &[u8],
    admit: impl Fn(u32, u32) -> Result<(), Error>,
) -> Result<Image, Error> {
    let damaged = |error: DecodingError| Error::new(format!("the PNG is damaged: {error}"));
    let wrong_size = || Error::new("the PNG is damaged: its first frame has the wrong size");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    admit(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(wrong_size)?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    // The transformations leave only these two colour types.
    if frame.color_type == ColorType::GrayscaleAlpha {
        let pairs = samples.as_chunks().0.iter();
        samples = pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Image::from_rgba(width, height, samples).ok_or_else(wrong_size)
}

impl Image {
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
