//! Parsing TOML, and going on after a syntax error.
//!
//! The parser stops at its first error. So a file that has one is cut into statements, each is
//! parsed alone, and the broken ones are painted over in a way that moves no other byte.

use std::borrow::Cow;

use toml_edit::{Document, TomlError};
use toml_parser::lexer::{Token, TokenKind};

use super::{node::Node, reader::too_many_segments, value::DECIMAL_COMMA};
use crate::assets::{Diagnostic, MOST_SHOWN, Span, limits};

/// A level within the limits has fewer values than this, even with every wall written alone.
const MOST_VALUES: usize = 16 * limits::SEGMENTS;
/// Likewise for points: two to a segment, and the rows of matrices.
const MOST_POINTS: usize = 3 * limits::SEGMENTS;
/// Each key that is given twice costs a parse of the whole file. This many bytes may go to that.
const RETRY_BYTES: usize = 16 << 20;
/// A text with fewer lines than this is parsed as it is.
const MANY_LINES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Parsed<'a> {
    pub document: Option<Document<Cow<'a, str>>>,
    pub errors: Vec<Diagnostic>,
    pub muted: Vec<Span>,
    pub keys_lost: bool,
}

/// A `[header]` or a `key = value`, from its first token to the end of its last line.
struct Statement {
    span: Span,
    is_header: bool,
}

pub(crate) fn parse(text: &str) -> Parsed<'_> {
    if let Some(error) = oversize(text) {
        return Parsed { errors: vec![error], ..Parsed::default() };
    }
    match Document::parse(without_idle_lines(text)) {
        Ok(document) => Parsed { document: Some(document), ..Parsed::default() },
        Err(_) => recover(text),
    }
}

/// Refuses what is surely beyond the limits before a parse spends gigabytes on it.
fn oversize(text: &str) -> Option<Diagnostic> {
    if text.len() as u64 > limits::FILE_BYTES {
        let error = Diagnostic::error(0..0, "the level is larger than the limit of 64 MiB");
        return Some(error.help("split the level"));
    }
    if text.len() < MOST_VALUES {
        return None;
    }
    let (mut values, mut points, mut outlines, mut in_list) = (0, 0, 0, false);
    let last = tokens(text).find(|token| {
        use TokenKind::{Comma, Dot, Equals, LeftSquareBracket};
        let kind = token.kind();
        let is_number = |c: char| c.is_ascii_digit() || c == '-' || c == '+';
        let in_key = kind == Dot && !text[token.span().end()..].starts_with(is_number);
        values += usize::from(in_key || matches!(kind, Comma | Equals | LeftSquareBracket));
        points += usize::from(in_list && text[token.span().start()..].starts_with(is_number));
        in_list = kind == LeftSquareBracket || (in_list && kind == TokenKind::Whitespace);
        outlines += usize::from(starts_outline(&text[token.span().start()..]));
        values > MOST_VALUES || points > MOST_POINTS || outlines > limits::SEGMENTS
    })?;
    Some(too_many_segments(last.span().start()..last.span().end()))
}

/// The parser spends some fifty bytes on each line end and comment. So in a text of very many lines,
/// those that say nothing become spaces, which moves no other byte.
fn without_idle_lines(text: &str) -> Cow<'_, str> {
    if text.bytes().filter(|&byte| byte == b'\n').count() < MANY_LINES {
        return Cow::Borrowed(text);
    }
    let (mut kept, mut starts_line) = (String::with_capacity(text.len()), true);
    for token in tokens(text) {
        let span = token.span().start()..token.span().end();
        // A byte order mark is in no token.
        kept.push_str(&text[kept.len()..span.start]);
        let source = &text[span];
        // What the parser would refuse is left for it to find.
        let is_idle = match token.kind() {
            TokenKind::Whitespace => true,
            TokenKind::Newline => source.ends_with('\n'),
            TokenKind::Comment => !source.contains(|c: char| c.is_ascii_control() && c != '\t'),
            _ => false,
        };
        match starts_line && is_idle {
            true => kept.extend(std::iter::repeat_n(' ', source.len())),
            false => {
                kept.push_str(source);
                starts_line = is_idle && token.kind() == TokenKind::Newline;
            }
        }
    }
    Cow::Owned(kept)
}

/// Whether the text starts with `points = [[`, which makes one segment or more.
fn starts_outline(text: &str) -> bool {
    let mut marks = ['=', '[', '['].into_iter();
    let after =
        |rest| marks.try_fold(rest, |rest: &str, mark| rest.trim_start().strip_prefix(mark));
    text.strip_prefix("points").and_then(after).is_some()
}

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    toml_parser::Source::new(text).lex()
}

fn recover(text: &str) -> Parsed<'static> {
    let mut parsed = Parsed::default();
    let statements = statements(text);
    let mut patched = text.to_owned();
    for (index, statement) in statements.iter().enumerate() {
        if let Err(error) = Document::parse(&text[statement.span.clone()]) {
            parsed.errors.push(explain(text, &error, statement.span.start, Some(statement)));
            if parsed.errors.len() > MOST_SHOWN {
                return parsed;
            }
            parsed.paint_over(&mut patched, &statements[index..], true);
        }
    }
    // What is left is wrong only in its context, such as a key that is given twice.
    for _ in 0..(RETRY_BYTES / (text.len() + 1)).clamp(1, MOST_SHOWN) {
        let error = match Document::parse(Cow::Owned(without_idle_lines(&patched).into_owned())) {
            Ok(document) => {
                parsed.document = Some(document);
                break;
            }
            Err(error) => error,
        };
        let at = error.span().unwrap_or_default().start;
        let index = statements.iter().position(|statement| statement.span.contains(&at));
        parsed.errors.push(explain(text, &error, 0, index.map(|index| &statements[index])));
        let Some(index) = index else { break };
        parsed.paint_over(&mut patched, &statements[index..], false);
    }
    parsed.errors.sort_by_key(|error| error.span.start);
    parsed.errors.dedup_by_key(|error| error.span.start);
    parsed
}

impl Parsed<'_> {
    pub fn root(&self) -> Option<Node<'_>> {
        Some(Node::table(self.document.as_ref()?.as_table(), 0..0))
    }

    #[cfg(feature = "app")]
    pub fn names(&self) -> crate::level::names::Names {
        Node::names(&self.root().and_then(|root| root.get("room")?.as_list()).unwrap_or_default())
    }

    /// Blanks the first of `statements`. If it is `malformed` but its key can be read, the key stays
    /// with a stand-in value, so that it does not seem to be missing.
    fn paint_over(&mut self, text: &mut String, statements: &[Statement], malformed: bool) {
        let mut span = statements[0].span.clone();
        let mut stand_in = String::new();
        if statements[0].is_header {
            // Its keys and its own tables go too, or they would fall into the table above.
            let name = |of: &Statement| text[of.span.clone()].trim_start_matches(['[', ' ']);
            let own = name(&statements[0]).split([']', ' ', '#']).next().unwrap_or_default();
            let is_inside =
                |other| name(other).strip_prefix(own).is_some_and(|it| it.starts_with('.'));
            let next = statements[1..].iter().find(|other| other.is_header && !is_inside(other));
            span.end = next.map_or(text.len(), |next| next.span.start);
            self.keys_lost = true;
        } else if malformed {
            let key = text[span.clone()].split_once('=').map(|(key, _)| format!("{key}=0"));
            let key = key.filter(|key| key.len() <= span.len() && Document::parse(key).is_ok());
            self.keys_lost |= key.is_none() && !text[span.clone()].starts_with('#');
            self.muted.push(span.clone());
            stand_in = key.unwrap_or_default();
        }
        stand_in.push_str(&" ".repeat(span.len() - stand_in.len()));
        text.replace_range(span, &stand_in);
    }
}

fn statements(text: &str) -> Vec<Statement> {
    let mut statements = Vec::new();
    let (mut start, mut brackets, mut braces) = (None, 0_i64, 0_i64);
    for token in tokens(text) {
        let (at, end) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::Newline | TokenKind::Eof => {
                let closed = brackets <= 0 && braces <= 0;
                let Some(start) = start.take_if(|start| {
                    let one_line = text[*start..].starts_with('[');
                    closed || one_line || starts_statement(&text[end..], braces > 0)
                }) else {
                    continue;
                };
                statements
                    .push(Statement { span: start..at, is_header: text[start..].starts_with('[') });
                (brackets, braces) = (0, 0);
                continue;
            }
            TokenKind::LeftSquareBracket => brackets += 1,
            TokenKind::RightSquareBracket => brackets -= 1,
            TokenKind::LeftCurlyBracket => braces += 1,
            TokenKind::RightCurlyBracket => braces -= 1,
            _ => {}
        }
        start.get_or_insert(at);
    }
    statements
}

/// Whether a line in an unclosed list is really the next header or key, or the end of the file.
fn starts_statement(rest: &str, in_braces: bool) -> bool {
    let line = rest.split(['\n', '\r']).next().unwrap_or_default();
    let line = line.split('#').next().unwrap_or_default().trim();
    let is_key = |key: &str| {
        key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    };
    let is_header = line.starts_with('[') && is_key(line.trim_matches(['[', ']']));
    let is_pair = line.split_once('=').is_some_and(|(key, _)| is_key(key.trim_end()));
    rest.is_empty() || is_header || (is_pair && !in_braces)
}

fn explain(text: &str, error: &TomlError, offset: usize, within: Option<&Statement>) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let span = offset + span.start..offset + span.end;
    let statement = within.map_or("", |statement| &text[statement.span.clone()]);
    let before = &text[..text.floor_char_boundary(span.start)];
    let value = statement.split_once('=').map(|(_, value)| value.trim_start());
    let digit = |c: char| c.is_ascii_digit();
    // As in `radius = 0,5`. In a list it is no syntax error, unless a zero follows the comma.
    let lone_comma = statement.split('=').skip(1).any(|value| {
        let value = value.trim_start().trim_start_matches(['-', '+']);
        let fraction = value.trim_start_matches(digit).strip_prefix(',');
        value.starts_with(digit) && fraction.is_some_and(|it| it.starts_with(digit))
    });
    let message = error.message();
    let help = if lone_comma || (message.contains("leading zero") && before.ends_with(',')) {
        DECIMAL_COMMA
    } else if message.contains("duplicate key") && statement.starts_with('[') {
        "a `[table]` is written once, and each of many has double brackets, as in `[[room]]`"
    } else if message.contains("duplicate key") {
        "remove one of the two, or add the `[[...]]` line that starts the next item"
    } else if message.contains("carriage return") {
        "save the file with LF or CRLF line ends"
    } else if message.contains("escape") || message.contains("unicode") {
        "write `/` in a path, or `\\\\` for one backslash"
    } else if value.is_some_and(|value| value.starts_with('#')) {
        "put a colour in quotes, as in `\"#d04030\"`; a bare `#` starts a comment"
    } else if statement.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with straight ones: `\"`"
    } else if statement.contains(['\u{2212}', '\u{2013}']) {
        "this dash is not the plain minus sign; type `-`"
    } else if statement.contains(|c: char| c.is_whitespace() && !c.is_ascii() || c == '\u{feff}') {
        "the line has a no-break or invisible space; type it again"
    } else if statement.matches('[').count() != statement.matches(']').count() {
        "each `[` needs its `]`"
    } else if message.contains("mantissa") || message.contains("fraction") {
        "write a digit on both sides of the point, as in `0.5`"
    } else if message.contains("recurs") {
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
