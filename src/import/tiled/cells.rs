//! The cells of a tile layer, in each of their encodings.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::DVec2;
use ruzstd::decoding::StreamingDecoder;

use super::element::{Element, MAY_END_EARLY};
use super::model::Block;
use crate::assets::{Diagnostic, quoted};

/// In all of a map's layers. No file within the limit holds more without compression.
pub(super) const MOST_CELLS: usize = 1 << 25;

/// `allowance` is how many more cells the map may have. It is taken before anything is unpacked.
pub(super) fn blocks(
    layer: &Element,
    map_size: DVec2,
    allowance: &mut usize,
) -> Result<Vec<Block>, Diagnostic> {
    let (data, origin) = (layer.within("data"), layer.pair(["x", "y"], DVec2::ZERO)?);
    let whole = (data, origin, layer.pair(["width", "height"], map_size)?);
    let chunks = data.all("chunk").map(|chunk| {
        let corner = origin + chunk.pair(["x", "y"], DVec2::ZERO)?;
        Ok((chunk, corner, chunk.pair(["width", "height"], DVec2::ZERO)?))
    });
    let mut blocks = Vec::new();
    for piece in chunks.chain([Ok::<_, Diagnostic>(whole)]) {
        let (element, corner, size) = piece?;
        let (text, [width, height]) = (element.text.trim(), size.as_uvec2().to_array());
        if text.is_empty() {
            continue;
        }
        let count = (width as usize).saturating_mul(height as usize);
        *allowance = allowance.checked_sub(count).ok_or_else(|| {
            layer.fault("takes the map past the limit of 33,554,432 cells").help("split the map")
        })?;
        let gids = match data.get("encoding") {
            Some("base64") => unpack(text, data.get("compression").unwrap_or_default(), count),
            None | Some("csv") => numbers(text),
            Some(other) => Err(format!("has the unknown encoding {}", quoted(other))),
        };
        let gids = gids.and_then(|gids| match gids.len() {
            found if found < count && element.flag(MAY_END_EARLY).is_some() => Ok(gids),
            found if found < count => Err(format!("has {found} of its {width} × {height} cells")),
            found if found > count => Err(format!("has more than its {width} × {height} cells")),
            _ => Ok(gids),
        });
        let gids = gids.map_err(|why| layer.fault(why).help("the file is damaged"))?;
        let corner = corner.as_ivec2().as_i64vec2();
        blocks.push(Block { corner, width: width.max(1) as usize, gids });
    }
    Ok(blocks)
}

fn numbers(text: &str) -> Result<Vec<u32>, String> {
    let words = text.split([',', ' ', '\n', '\r', '\t']).filter(|word| !word.is_empty());
    let gid = |word: &str| {
        // Scripts write `2.0` or `"2"`, and some tools a flipped tile as a signed number.
        let word = word.trim_matches('"');
        let word = word.strip_suffix(".0").unwrap_or(word);
        word.parse().or_else(|_| word.parse().map(i32::cast_unsigned))
    };
    words.map(|word| gid(word).map_err(|_| format!("has {} for a tile", quoted(word)))).collect()
}

/// It stops just past `count`, since a little data can unpack to gigabytes.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let damaged = |why: &dyn std::fmt::Display| format!("has data that cannot be unpacked: {why}");
    let digits = Vec::from_iter(text.bytes().filter(|it| !it.is_ascii_whitespace() && *it != b'='));
    let packed = STANDARD_NO_PAD.decode(digits).map_err(|error| damaged(&error))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        other => return Err(format!("has the unknown compression {}", quoted(other))),
    };
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
