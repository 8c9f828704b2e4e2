//! JPEG, turned upright as its camera says.

use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors};

use super::Image;
use crate::assets::Error;

/// `admit` is asked about the width and height before anything is unpacked.
pub(super) fn decode(
    bytes: &[u8],
    admit: impl Fn(u32, u32) -> Result<(), Error>,
) -> Result<Image, Error> {
    let options = DecoderOptions::default()
        // Otherwise what is lost comes out grey, with no error.
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let (width, height) = (width as u32, height as u32);
    admit(width, height)?;
    let rgb = decoder.decode().map_err(explain)?;
    let rgba = rgb.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]);
    let image = Image::from_rgba(width, height, rgba.collect())
        .ok_or_else(|| Error::new("the JPEG is damaged: it has the wrong size"))?;
    Ok(match decoder.exif().and_then(|exif| orientation(exif)) {
        Some(orientation @ 2..=8) => upright(&image, orientation),
        _ => image,
    })
}

fn explain(error: DecodeErrors) -> Error {
    if error.is_recoverable_eof() {
        return Error::new("the JPEG is damaged: it is cut short");
    }
    let why = error.to_string();
    Error::new(format!("the JPEG is damaged or of a rare kind: {}", why.trim().trim_matches('"')))
}

fn orientation(exif: &[u8]) -> Option<u32> {
    // Cameras and editors often leave faults in the fields that do not matter here.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let fields = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

/// EXIF numbers the eight ways to turn and mirror a picture from 1, which is upright.
fn upright(stored: &Image, orientation: u32) -> Image {
    let (is_turned, right, bottom) = (orientation > 4, stored.width - 1, stored.height - 1);
    let pixel = |x, y| {
        let (x, y) = if is_turned { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { right - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { bottom - y } else { y };
        stored.pixel(x, y)
    };
    let (width, height) =
        if is_turned { (stored.height, stored.width) } else { (stored.width, stored.height) };
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect();
    Image { width, height, rgba }
}
