//! The likely fix for a syntax error.

use crate::assets::{Diagnostic, Span};

pub(crate) const DECIMAL_COMMA: &str =
    "if this has a decimal comma, write a point instead: `1.5`, not `1,5`";

/// The error at `span` of the text, which is in this `[header]` or `key = value`.
pub(super) fn explain(text: &str, statement: &str, span: Span, message: String) -> Diagnostic {
    let before = &text[..text.floor_char_boundary(span.start)];
    let value = statement.split_once('=').map(|(_, value)| value.trim_start());
    let digit = |c: char| c.is_ascii_digit();
    // As in `radius = 0,5`. In a list it is no syntax error, unless a zero follows the comma.
    let lone_comma = statement.split('=').skip(1).any(|value| {
        let value = value.trim_start().trim_start_matches(['-', '+']);
        let fraction = value.trim_start_matches(digit).strip_prefix(',');
        value.starts_with(digit) && fraction.is_some_and(|it| it.starts_with(digit))
    });
    // A statement may be as long as the file, and this test is the quickest.
    let unusual = if statement.is_ascii() { "" } else { statement };
    let count = |mark: u8| statement.bytes().filter(|&byte| byte == mark).count();
    let help = if lone_comma || (message.contains("leading zero") && before.ends_with(',')) {
        DECIMAL_COMMA
    } else if message.contains("duplicate key") && statement.starts_with('[') {
        "a `[table]` is written once, and each of many has double brackets, as in `[[room]]`"
    } else if message.contains("duplicate key") {
        "remove one of the two, or add the `[[...]]` line that starts the next item"
    } else if message.contains("escape") || message.contains("unicode") {
        "write `/` in a path, or `\\\\` for one backslash"
    } else if value.is_some_and(|value| value.starts_with('#')) {
        "put a colour in quotes, as in `\"#d04030\"`; a bare `#` starts a comment"
    } else if unusual.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with straight ones: `\"`"
    } else if unusual.contains(['\u{2212}', '\u{2013}']) {
        "this dash is not the plain minus sign; type `-`"
    } else if unusual.contains(|c: char| c.is_whitespace() && !c.is_ascii() || c == '\u{feff}') {
        "the line has a no-break or invisible space; type it again"
    } else if count(b'[') != count(b']') {
        "each `[` needs its `]`"
    } else if message.contains("mantissa") || message.contains("fraction") {
        "write a digit on both sides of the point, as in `0.5`"
    } else if message.contains("nested") {
        "no key takes values nested so deeply"
    } else if value.is_some_and(|value| value.starts_with(char::is_alphabetic)) {
        "put text in quotes, as in `\"yard\"`, and write `true` and `false` in lower case"
    } else if value.is_some_and(|value| value.starts_with(['[', '(', '{'])) {
        "lists have square brackets and commas, as in `[[0, 0], [1.5, 2]]`"
    } else {
        "a line is `key = value`, a `[[header]]` or a `# comment`"
    };
    Diagnostic::error(span, message).help(help)
}
