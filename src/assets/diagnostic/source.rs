//! A text file's name and text, and the encoding that it came in.

use super::{Diagnostic, Error};

const BOM: char = '\u{feff}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Little,
    Utf16Big,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    /// What messages call the file.
    pub name: String,
    /// Without the byte order mark, and with the line ends as they were.
    pub text: String,
    encoding: Encoding,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut source = Self { name: name.into(), text: text.into(), encoding: Encoding::Utf8 };
        if source.text.starts_with(BOM) {
            source.text.remove(0);
            source.encoding = Encoding::Utf8WithBom;
        }
        source
    }

    /// Reads UTF-8, with or without a byte order mark, or UTF-16 with one.
    pub fn decode(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let (name, bytes) = (name.into(), bytes.into());
        let refuse = |what| Err(Error::new(format!("{name} is {what}; save it as UTF-8")));
        match bytes.as_slice() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => refuse("UTF-32"),
            [0xff, 0xfe, rest @ ..] => Self::from_utf16(name, rest, Encoding::Utf16Little),
            [0xfe, 0xff, rest @ ..] => Self::from_utf16(name, rest, Encoding::Utf16Big),
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                refuse("UTF-16 with no byte order mark")
            }
            start if start.iter().take(64).any(|&byte| byte == 0) => {
                Err(Error::new(format!("{name} is not a text file")))
            }
            _ => Self::from_utf8(name, bytes),
        }
    }

    /// The text as bytes in the encoding that it was read from, with the same byte order mark.
    pub fn encode(&self) -> Vec<u8> {
        let units = || [BOM as u16].into_iter().chain(self.text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => self.text.clone().into_bytes(),
            Encoding::Utf8WithBom => format!("{BOM}{}", self.text).into_bytes(),
            Encoding::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// The line and the column of a byte offset, both from 1. Columns count characters, and a
    /// line ends at LF, CRLF or a lone CR.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let bytes = self.text.as_bytes();
        let breaks = before.match_indices(['\n', '\r']).map(|(at, _)| at);
        let (line, start) = breaks
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
            .fold((1, 0), |(line, _), at| (line + 1, at + 1));
        (line, before[start..].chars().count() + 1)
    }

    fn from_utf8(name: String, bytes: Vec<u8>) -> Result<Self, Error> {
        let error = match String::from_utf8(bytes) {
            Ok(text) => return Ok(Self::new(name, text)),
            Err(error) => error,
        };
        let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let message = format!("the byte 0x{:02X} is not UTF-8", bad[0]);
        let help = "the file seems to be in Latin-1 or another old encoding; save it as UTF-8";
        let rest = String::from_utf8_lossy(&bad[..bad.len().min(200)]);
        Err(Self::new(name, String::from_utf8_lossy(good)).broken_before(&rest, &message, help))
    }

    fn from_utf16(name: String, bytes: &[u8], encoding: Encoding) -> Result<Self, Error> {
        let (pairs, odd) = bytes.as_chunks();
        let units = pairs.iter().map(|&pair| match encoding {
            Encoding::Utf16Big => u16::from_be_bytes(pair),
            _ => u16::from_le_bytes(pair),
        });
        let mut whole = odd.is_empty();
        let text =
            char::decode_utf16(units).map_while(|c| c.map_err(|_| whole = false).ok()).collect();
        let source = Self { name, text, encoding };
        if whole {
            return Ok(source);
        }
        let help = "the file is damaged or cut short; save it again, as UTF-8";
        Err(source.broken_before("\u{fffd}", "this is not valid UTF-16", help))
    }

    /// An error at the end of the text so far, shown with what follows it.
    fn broken_before(mut self, rest: &str, message: &str, help: &str) -> Error {
        let at = self.text.len();
        self.text.push_str(rest);
        Error::from_diagnostics(&self, &[Diagnostic::error(at..at + 1, message).help(help)])
    }
}
