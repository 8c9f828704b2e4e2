//! A user's words within HTML or XML.

use super::diagnostic::words::harmless;

/// Text that stays text, in an element or an attribute.
pub(crate) fn escaped(text: impl ToString) -> String {
    // XML has no way to write these two, nor most control characters.
    let allowed = harmless(&text.to_string()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(allowed).into_owned()
}
