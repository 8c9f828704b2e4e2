//! A user's words within HTML or XML.

use super::diagnostic::words::harmless;

/// Text that stays text, in an element or an attribute.
pub(crate) fn escaped(text: impl ToString) -> String {
    // XML has no way to write these two, nor most control characters.
    let allowed = harmless(&text.to_string()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(allowed).into_owned()
}

/// The same for text that is to look as it does on a sign: a control character is a space, and a
/// mark of direction does its work unseen.
#[cfg(feature = "app")]
pub(crate) fn as_on_sign(text: &str) -> String {
    let written = |c: char| match c {
        _ if c.is_control() => " ".into(),
        _ if super::diagnostic::words::is_unprintable(c) => format!("&#x{:x};", c as u32),
        _ => escaped(c),
    };
    text.chars().map(written).collect()
}
