//! Parsing TOML statement by statement, and going on after a syntax error.
//!
//! A statement is a `[header]` or a `key = value`, from its first token to the end of its last line.

use toml_parser::lexer::TokenKind::*;

use super::advice::explain;
use super::grammar::{Fault, Outcome, Parser, unclosed};
use super::node::Node;
use super::tree::{Content, Form, Id, ROOT, Tree};
use crate::assets::{Diagnostic, MOST_SHOWN, Span, limits};

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    /// `None` if so much is wrong that parsing gave up.
    tree: Option<Tree>,
    pub errors: Vec<Diagnostic>,
    /// The statements that have syntax errors, each with the byte after it.
    pub muted: Vec<Span>,
    /// A syntax error took a key or a header with it.
    pub keys_lost: bool,
}

impl Parsed {
    pub fn root(&self) -> Option<Node<'_>> {
        self.tree.as_ref().map(Node::root)
    }

    #[cfg(feature = "app")]
    pub fn names(&self) -> crate::level::names::Names {
        Node::names(&Vec::from_iter(self.root().iter().flat_map(|root| root.list("room"))))
    }
}

pub(crate) fn too_many_segments(span: Span) -> Diagnostic {
    Diagnostic::error(span, "the level passes the limit of 1,000,000 segments here")
        .help("split the level; a solid circle counts as 128, and copies by `like` count too")
}

pub(crate) fn parse(text: &str) -> Parsed {
    if text.len() as u64 > limits::FILE_BYTES {
        let error = Diagnostic::error(0..0, "the level is larger than the limit of 64 MiB");
        return Parsed { errors: vec![error.help("split the level")], ..Parsed::default() };
    }
    let (parser, parsed) = (Parser::new(text), Parsed::default());
    let mut document =
        Document { parser, parsed, section: ROOT, lost_header: None, assigned: None };
    while document.parser.kind != Eof {
        if document.statement().is_none() || document.parsed.errors.len() > MOST_SHOWN {
            return document.parsed;
        }
    }
    Parsed { tree: Some(document.parser.tree), ..document.parsed }
}

struct Document<'a> {
    parser: Parser<'a>,
    parsed: Parsed,
    /// The table that keys go into.
    section: Id,
    /// The name in a faulty header. Its keys and its own tables are left out of the tree, or they
    /// would fall into the table above.
    lost_header: Option<&'a str>,
    /// Of the statement being read, once its `=` is passed: the parts of its key, and where its
    /// value starts.
    assigned: Option<(usize, usize)>,
}

impl<'a> Document<'a> {
    /// Reads a statement or an idle line, and its line end. `None` if there is no going on.
    fn statement(&mut self) -> Option<()> {
        self.parser.eat(Whitespace);
        let start = self.parser.span.start;
        let outcome = match self.parser.kind {
            Newline | Comment | Eof => self.parser.line_rest(),
            LeftSquareBracket => self.header(),
            _ => self.pair(),
        };
        if let Err(fault) = outcome {
            self.recover(start, *fault)?;
        }
        self.parser.path.clear();
        self.parser.closers.clear();
        (self.parser.last_break, self.assigned) = (None, None);
        self.parser.eat(Newline);
        Some(())
    }

    fn header(&mut self) -> Outcome {
        let start = self.parser.advance().start;
        let is_list = self.parser.eat(LeftSquareBracket);
        self.parser.key()?;
        if is_list && !self.parser.eat(RightSquareBracket) {
            return self.parser.fault("unclosed header, expected `]]`");
        } else if self.parser.kind != RightSquareBracket {
            return self.parser.fault("unclosed header, expected `]`");
        }
        let span = start..self.parser.advance().end;
        self.line_end()?;
        let name = header_name(&self.parser.text[span.clone()]);
        self.lost_header.take_if(|lost| !is_below(name, lost));
        let Parser { tree, path, .. } = &mut self.parser;
        let form = if is_list { Form::Sections } else { Form::Section };
        self.section = match self.lost_header {
            Some(_) => tree.add(span, Content::empty(Form::Section)),
            None => tree.start_section(path, form, span).map_err(|it| self.parser.clash(it))?,
        };
        Ok(())
    }

    fn pair(&mut self) -> Outcome {
        self.parser.key()?;
        self.parser.equals()?;
        self.parser.eat(Whitespace);
        self.assigned = Some((self.parser.path.len(), self.parser.span.start));
        let value = self.parser.value()?;
        self.line_end()?;
        self.parser.last_break = None;
        let Parser { tree, path, .. } = &mut self.parser;
        tree.assign(self.section, path, value).map_err(|it| self.parser.clash(it))
    }

    fn line_end(&mut self) -> Outcome {
        self.parser.line_rest()?;
        match self.parser.kind {
            Newline | Eof => Ok(()),
            _ => self.parser.fault("expected the end of the line"),
        }
    }

    /// Reports the fault of the statement at `start`, and passes the rest of it.
    fn recover(&mut self, start: usize, mut fault: Fault) -> Option<()> {
        let Self { parser, parsed, .. } = self;
        let text = parser.text;
        if let Fault::Syntax(..) = fault {
            let in_braces = parser.closers.contains(&RightCurlyBracket);
            match parser.last_break.take() {
                Some(it) if starts_statement(&text[it.span.end..], in_braces) => {
                    fault = unclosed(it.after, it.closer);
                    parser.seek(it.span.start);
                }
                _ => pass_statement(parser, text[start..].starts_with('[')),
            }
        }
        let end = parser.span.start;
        let statement = &text[start..end];
        let (span, message) = match fault {
            Fault::Syntax(span, message) => (span, message),
            Fault::LineEnd(span) => {
                let error = Diagnostic::error(span, "a carriage return needs a line feed after it");
                parsed.errors.push(error.help("save the file with LF or CRLF line ends"));
                return None;
            }
            Fault::Oversize(span) => {
                parsed.errors.push(too_many_segments(span));
                return None;
            }
        };
        parsed.errors.push(explain(text, statement, span, message));
        parsed.muted.push(start..end + 1);
        if statement.starts_with('[') {
            let name = header_name(statement);
            self.lost_header = self.lost_header.filter(|lost| is_below(name, lost)).or(Some(name));
            self.section = parser.tree.add(start..end, Content::empty(Form::Section));
            parsed.keys_lost = true;
        } else if let Some((parts, value)) = self.assigned {
            // The key stays, so that it does not seem to be missing. If it is taken, the first stays.
            let value = parser.tree.add(value..end, Content::Broken);
            _ = parser.tree.assign(self.section, &parser.path[..parts], value);
        } else {
            parsed.keys_lost |= !statement.starts_with('#');
        }
        Some(())
    }
}

fn header_name(header: &str) -> &str {
    header.trim_start_matches(['[', ' ']).split([']', ' ', '#']).next().unwrap_or_default()
}

fn is_below(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
}

/// Goes on to the line end at which all is closed, or after which another statement starts.
fn pass_statement(parser: &mut Parser, is_header: bool) {
    let open = |closer| parser.closers.iter().filter(|&&it| it == closer).count() as i64;
    let (mut brackets, mut braces) = (open(RightSquareBracket), open(RightCurlyBracket));
    loop {
        match parser.kind {
            Eof => return,
            Newline if is_header || (brackets <= 0 && braces <= 0) => return,
            Newline if starts_statement(&parser.text[parser.span.end..], braces > 0) => return,
            LeftSquareBracket => brackets += 1,
            RightSquareBracket => brackets -= 1,
            LeftCurlyBracket => braces += 1,
            RightCurlyBracket => braces -= 1,
            _ => {}
        }
        parser.advance();
    }
}

/// Whether a line in an unclosed list is really the next header or key, or the end of the file.
fn starts_statement(rest: &str, in_braces: bool) -> bool {
    const SPACES: [char; 2] = [' ', '\t'];
    let line = rest.trim_start_matches(SPACES);
    let name = line.trim_start_matches('[');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return rest.is_empty();
    }
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-.".contains(c));
    if line.starts_with('[') {
        let next = after.trim_start_matches(']').trim_start_matches(SPACES).chars().next();
        matches!(next, None | Some('#' | '\r' | '\n'))
    } else {
        !in_braces && after.trim_start_matches(SPACES).starts_with('=')
    }
}
