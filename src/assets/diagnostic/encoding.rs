//! Text from bytes, and back in the same encoding.

use encoding_rs::{Encoding, UTF_8};

use super::{Diagnostic, error::Error, source::Source};

impl Source {
    /// Reads UTF-8, with or without a byte order mark, or UTF-16 with one.
    pub fn decode(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let bytes = bytes.as_ref();
        let (text, encoding, is_damaged) = UTF_8.decode(bytes);
        let mark = Encoding::for_bom(bytes).map(|_| encoding);
        let source = Self { name: name.into(), text: text.into(), mark };
        // Other wide encodings decode with no damage, but to zeros.
        if source.text.bytes().take(64).any(|byte| byte == 0) {
            let what = match bytes {
                [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32; save it as UTF-8",
                [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                    "UTF-16 with no byte order mark; save it as UTF-8"
                }
                _ => "not a text file",
            };
            return Err(Error::new(format!("{} is {what}", source.name)));
        }
        if !is_damaged {
            return Ok(source);
        }
        let fault = match str::from_utf8(bytes).err().filter(|_| encoding == UTF_8) {
            Some(bad) => {
                let at = bad.valid_up_to() - Encoding::for_bom(bytes).map_or(0, |mark| mark.1);
                let message = format!("the byte 0x{:02X} is not UTF-8", bytes[bad.valid_up_to()]);
                Diagnostic::error(at..at + 1, message).help(
                    "the file seems to be in Latin-1 or another old encoding; save it as UTF-8",
                )
            }
            None => {
                let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
                Diagnostic::error(at..at + 1, "this is not valid UTF-16")
                    .help("the file is damaged or cut short; save it again, as UTF-8")
            }
        };
        Err(Error::from_diagnostics(&source, &[fault]))
    }

    /// The text as bytes in the encoding that it was read from, with the same byte order mark.
    #[cfg(feature = "app")]
    pub fn encode(&self) -> Vec<u8> {
        let marked = format!("\u{feff}{}", self.text);
        // `encoding_rs` does not write UTF-16.
        match self.mark {
            None => self.text.clone().into(),
            Some(it) if it == UTF_8 => marked.into(),
            Some(it) if it == encoding_rs::UTF_16LE => {
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(_) => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
