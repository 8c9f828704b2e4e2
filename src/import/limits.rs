//! Finding what would use up the stack or the memory, before a file is loaded.
//!
//! A few megabytes of compressed data can hold gigabytes, and the `tiled` crate inflates all of it.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

const DEEPEST_ELEMENT: i32 = 64;
const MOST_TILES_IN_A_SET: u64 = 1_000_000;
const MOST_TILES: u64 = 4096 * 4096;
const TILE_BYTES: u64 = 4;
/// The crate keeps an endless layer in squares of this side, however little of one is used.
const CHUNK_SIDE: u64 = 16;

/// It reads with the crate's own XML parser, so the two agree on what the data is.
pub(super) fn excess(xml: &str) -> Option<&'static str> {
    let (mut reader, mut depth, mut inflated, mut in_chunks) = (Reader::from_str(xml), 0, 0, 0);
    reader.check_end_names(false);
    while inflated <= MOST_TILES && in_chunks <= MOST_TILES {
        match reader.read_event().ok()? {
            Event::Text(text) => inflated += text.unescape().map_or(0, |it| tiles_in(&it)),
            Event::CData(text) => inflated += tiles_in(&String::from_utf8_lossy(&text)),
            Event::Start(_) if depth == DEEPEST_ELEMENT => {
                return Some("is nested beyond the limit of 64 levels");
            }
            Event::Start(tag) | Event::Empty(tag)
                if attribute(&tag, "tilecount") > MOST_TILES_IN_A_SET =>
            {
                return Some("has a tileset beyond the limit of 1,000,000 tiles");
            }
            Event::Start(tag) => {
                depth += 1;
                if tag.local_name().as_ref() == b"chunk" {
                    let side = |name| attribute(&tag, name).next_multiple_of(CHUNK_SIDE);
                    in_chunks += side("width") * side("height");
                }
            }
            Event::End(_) => depth = 0.max(depth - 1),
            Event::Eof => return None,
            _ => {}
        }
    }
    Some("has layers beyond the limit of 16,777,216 tiles")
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

/// Zero if it is not a count, and never far past the limit. Of two with one name, the larger.
fn attribute(tag: &BytesStart<'_>, name: &str) -> u64 {
    let mut all = tag.attributes();
    let named = all
        .with_checks(false)
        .flatten()
        .filter(|it| it.key.local_name().as_ref() == name.as_bytes());
    let counts = named.filter_map(|it| it.unescape_value().ok()?.parse().ok());
    counts.max().unwrap_or(0).min(MOST_TILES + 1)
}
