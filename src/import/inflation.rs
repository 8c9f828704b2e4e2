//! Counting the tiles that a map would unpack to, without keeping them.
//!
//! A few megabytes of compressed data can hold gigabytes, and the `tiled` crate inflates all of it.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

const MOST_TILES: u64 = 4096 * 4096;
const TILE_BYTES: u64 = 4;
/// The crate keeps an endless layer in squares of this side, however little of one is used.
const CHUNK_SIDE: u64 = 16;

/// It reads with the crate's own XML parser, so the two agree on what the data is.
pub(super) fn has_too_many_tiles(xml: &str) -> bool {
    let (mut reader, mut inflated, mut in_chunks) = (Reader::from_str(xml), 0, 0_u64);
    reader.check_end_names(false);
    while inflated <= MOST_TILES && in_chunks <= MOST_TILES {
        match reader.read_event() {
            Ok(Event::Text(text)) => inflated += text.unescape().map_or(0, |it| tiles_in(&it)),
            Ok(Event::CData(text)) => inflated += tiles_in(&String::from_utf8_lossy(&text)),
            Ok(Event::Start(tag)) if tag.local_name().as_ref() == b"chunk" => {
                in_chunks += side(&tag, "width") * side(&tag, "height");
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
    true
}

/// Zero for a text that is not compressed data. It stops just past the limit.
fn tiles_in(text: &str) -> u64 {
    fn count(inflater: impl Read) -> u64 {
        let most = (MOST_TILES + 1) * TILE_BYTES;
        let mut limited = inflater.take(most);
        // What comes before damage in the data would be kept too.
        io::copy(&mut limited, &mut io::sink()).ok();
        (most - limited.limit()) / TILE_BYTES
    }
    match STANDARD.decode(text.trim()).unwrap_or_default().as_slice() {
        [] => 0,
        gzip @ [0x1f, 0x8b, ..] => count(GzDecoder::new(gzip)),
        zlib => count(ZlibDecoder::new(zlib)),
    }
}

fn side(chunk: &BytesStart<'_>, name: &str) -> u64 {
    let attribute = chunk.try_get_attribute(name).ok().flatten();
    let side = attribute.and_then(|it| it.unescape_value().ok()?.parse::<u64>().ok());
    side.unwrap_or(0).min(MOST_TILES + 1).next_multiple_of(CHUNK_SIDE)
}
