//! TOML's keys and values, from `toml_parser`'s tokens straight into a tree.
//!
//! That crate's own parser wants all tokens in one list, which is up to 24 times the size of the text.

use std::borrow::Cow;

use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::lexer::{Lexer, TokenKind, TokenKind::*};
use toml_parser::{Expected, ParseError, Raw};

use super::node::Node;
use super::tree::{Clash, Content, Form, Id, Key, Tree};
use crate::assets::{Span, limits, quoted};

/// A level within the limits has fewer values than this, even with every wall written alone.
const MOST_VALUES: usize = 16 * limits::SEGMENTS;
/// Likewise for lists of numbers: two points to a segment, and the rows of matrices.
const MOST_POINTS: usize = 3 * limits::SEGMENTS;
/// Of lists, inline tables and the parts of keys together. It bounds the stack.
const DEEPEST: usize = 80;

pub(super) enum Fault {
    Syntax(Span, String),
    /// A line end that is a lone carriage return. The next line is likely to have one too.
    LineEnd(Span),
    /// Here the text has more values than a level within the limits can.
    Oversize(Span),
}

/// The fault is boxed to keep the usual result small.
pub(super) type Outcome<T = ()> = Result<T, Box<Fault>>;

/// A line end within a list or an inline table.
pub(super) struct LineBreak {
    pub span: Span,
    /// The end of the last token before it that is no comment or space.
    pub after: usize,
    /// What would close the innermost list or table there.
    pub closer: TokenKind,
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tree: Tree,
    /// Of the token that comes next.
    pub kind: TokenKind,
    pub span: Span,
    /// The parts of each key whose value is being read.
    pub path: Vec<Key>,
    /// What closes each list and inline table that is being read.
    pub closers: Vec<TokenKind>,
    pub last_break: Option<LineBreak>,
    lexer: Lexer<'a>,
    /// Where in the text the lexer began.
    offset: usize,
    points: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let (lexer, tree) = (toml_parser::Source::new(text).lex(), Tree::new());
        let (span, path, closers, last_break, offset, points) = Default::default();
        let mut parser =
            Self { text, tree, kind: Eof, span, path, closers, last_break, lexer, offset, points };
        parser.advance();
        parser
    }

    /// Goes to the start of another token.
    pub fn seek(&mut self, offset: usize) {
        (self.lexer, self.offset) = (toml_parser::Source::new(&self.text[offset..]).lex(), offset);
        self.advance();
    }

    /// Passes a token and gives its span. The end of the file is never passed.
    #[inline]
    pub fn advance(&mut self) -> Span {
        let passed = self.span.clone();
        if let Some(token) = self.lexer.next() {
            self.kind = token.kind();
            self.span = self.offset + token.span().start()..self.offset + token.span().end();
        }
        passed
    }

    /// Passes the token if it is of this kind.
    #[inline]
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        (self.kind == kind).then(|| self.advance()).is_some()
    }

    /// A fault just before the next token.
    #[cold]
    pub fn fault<T>(&self, message: &str) -> Outcome<T> {
        Err(Fault::Syntax(self.span.start..self.span.start, message.into()).into())
    }

    /// Passes spaces and a comment.
    pub fn line_rest(&mut self) -> Outcome {
        self.eat(Whitespace);
        if self.kind == Comment {
            let span = self.advance();
            self.decode(span, None, |raw, error| raw.decode_comment(error))?;
        }
        match self.kind == Newline && self.text.as_bytes()[self.span.end - 1] != b'\n' {
            true => Err(Fault::LineEnd(self.span.clone()).into()),
            false => Ok(()),
        }
    }

    /// Adds a dotted key to the path, and passes the spaces round it.
    pub fn key(&mut self) -> Outcome {
        loop {
            self.eat(Whitespace);
            let encoding = self.kind.encoding();
            if self.kind != Atom && encoding.is_none() {
                return self.fault("expected a key");
            }
            self.must_have_room()?;
            let (span, mut name) = (self.advance(), Cow::Borrowed(""));
            self.decode(span.clone(), encoding, |raw, error| raw.decode_key(&mut name, error))?;
            self.path.push(Key { span: span.into(), name: self.tree.add_word(&name) });
            self.eat(Whitespace);
            if !self.eat(Dot) {
                return Ok(());
            }
        }
    }

    pub fn equals(&mut self) -> Outcome {
        if self.eat(Equals) { Ok(()) } else { self.fault("this key has no value, expected `=`") }
    }

    /// Adds a value to the tree, but to no table or list.
    pub fn value(&mut self) -> Outcome<Id> {
        self.must_have_room()?;
        match self.kind {
            LeftSquareBracket => self.group(Form::Brackets, RightSquareBracket, Self::element),
            LeftCurlyBracket => self.group(Form::Braces, RightCurlyBracket, Self::entry),
            Atom | Dot | LiteralString | BasicString | MlLiteralString | MlBasicString => {
                self.scalar()
            }
            _ => self.fault("expected a value"),
        }
    }

    pub fn clash(&self, Clash(key, owner): Clash) -> Box<Fault> {
        let (name, owner) = (quoted(self.tree.word(key.name)), Node::new(&self.tree, owner));
        let message = format!("duplicate key {name}, which is already {}", owner.description());
        Fault::Syntax(key.span.span(), message).into()
    }

    fn must_have_room(&self) -> Outcome {
        if self.tree.values.len() > MOST_VALUES || self.points > MOST_POINTS {
            Err(Fault::Oversize(self.span.clone()).into())
        } else if self.path.len() + self.closers.len() > DEEPEST {
            self.fault("this is nested too deeply")
        } else {
            Ok(())
        }
    }

    /// A list or an inline table, with `member` between its commas.
    fn group(
        &mut self,
        form: Form,
        closer: TokenKind,
        member: impl Fn(&mut Self, Id) -> Outcome,
    ) -> Outcome<Id> {
        let start = self.advance().start;
        let group = self.tree.add(start..start, Content::empty(form));
        self.closers.push(closer);
        self.gap()?;
        while self.kind != closer {
            member(self, group)?;
            self.gap()?;
            if self.eat(Comma) {
                self.gap()?;
            } else if self.kind != closer {
                return self.fault(&format!("expected a comma or {}", closer.description()));
            }
        }
        self.closers.pop();
        self.tree.values[group as usize].span = (start..self.advance().end).into();
        Ok(group)
    }

    fn element(&mut self, list: Id) -> Outcome {
        self.points += usize::from(self.kind == Atom && self.tree.first_child(list).is_none());
        let element = match self.plain_point() {
            Some(point) => point,
            None => self.value()?,
        };
        self.tree.append(list, element);
        Ok(())
    }

    /// Most of a large level is points such as `[-1.5, 2]`, so those are read with no tokens.
    fn plain_point(&mut self) -> Option<Id> {
        let (bytes, start) = (self.text.as_bytes(), self.span.start);
        if self.kind != LeftSquareBracket || self.must_have_room().is_err() {
            return None;
        }
        let x = plain_number(self.text, start + 1).filter(|x| bytes.get(x.0.end) == Some(&b','))?;
        let space = usize::from(bytes.get(x.0.end + 1) == Some(&b' '));
        let y = plain_number(self.text, x.0.end + 1 + space)?;
        let end = Some(y.0.end).filter(|&end| bytes.get(end) == Some(&b']'))?;
        let point = self.tree.add(start..end + 1, Content::empty(Form::Brackets));
        for (span, number) in [x, y] {
            let number = self.tree.add(span, Content::Number(number.to_ne_bytes()));
            self.tree.append(point, number);
        }
        self.points += 1;
        self.seek(end);
        self.advance();
        Some(point)
    }

    fn entry(&mut self, table: Id) -> Outcome {
        let outer = self.path.len();
        self.key()?;
        self.gap()?;
        self.equals()?;
        self.gap()?;
        let value = self.value()?;
        self.tree.assign(table, &self.path[outer..], value).map_err(|it| self.clash(it))?;
        self.path.truncate(outer);
        Ok(())
    }

    /// Passes spaces, comments and line ends within a list or an inline table.
    #[inline]
    fn gap(&mut self) -> Outcome {
        if !matches!(self.kind, Whitespace | Comment | Newline | Eof) {
            return Ok(());
        }
        let (after, closer) = (self.span.start, self.closers.last().copied().unwrap_or(Eof));
        loop {
            self.line_rest()?;
            match self.kind {
                Newline => {
                    self.last_break = Some(LineBreak { span: self.advance(), after, closer })
                }
                Eof => return Err(unclosed(after, closer).into()),
                _ => return Ok(()),
            }
        }
    }

    fn scalar(&mut self) -> Outcome<Id> {
        let (encoding, mut span) = (self.kind.encoding(), self.advance());
        // The lexer cuts a number at its point, and a date at its space.
        while encoding.is_none()
            && (matches!(self.kind, Atom | Dot) || self.eat(Whitespace) && self.kind == Atom)
        {
            span.end = self.advance().end;
        }
        let mut word = Cow::Borrowed("");
        let kind =
            self.decode(span.clone(), encoding, |raw, it| raw.decode_scalar(&mut word, it))?;
        let number = |number: Option<f64>| match number {
            Some(number) => Ok(Content::Number(number.to_ne_bytes())),
            None => Err("this number is too large".to_owned()),
        };
        let content = match kind {
            ScalarKind::String => Ok(Content::Text(self.tree.add_word(&word))),
            ScalarKind::Boolean(flag) => Ok(Content::Bool(flag)),
            ScalarKind::Integer(radix) => {
                number(i64::from_str_radix(&word, radix.value()).ok().map(|it| it as f64))
            }
            ScalarKind::Float => match word.parse::<f64>() {
                Ok(float) => {
                    number(Some(float).filter(|it| !it.is_infinite() || word.ends_with("inf")))
                }
                Err(_) => Err(kind.invalid_description().to_owned()),
            },
            ScalarKind::DateTime => match word.parse::<toml_datetime::Datetime>() {
                Ok(_) => Ok(Content::Date),
                Err(error) => Err(error.to_string()),
            },
        };
        let content = content.map_err(|message| Fault::Syntax(span.clone(), message))?;
        Ok(self.tree.add(span, content))
    }

    /// Runs one of the library's decoders on a part of the text.
    #[inline]
    fn decode<T>(
        &self,
        span: Span,
        encoding: Option<Encoding>,
        decoder: impl FnOnce(Raw<'a>, &mut Option<ParseError>) -> T,
    ) -> Outcome<T> {
        let (place, mut error) = (toml_parser::Span::new_unchecked(span.start, span.end), None);
        let decoded =
            decoder(Raw::new_unchecked(&self.text[span.clone()], encoding, place), &mut error);
        error.map_or(Ok(decoded), |error| Err(refusal(&error, span).into()))
    }
}

/// A decimal number that starts here, if it is too short to overflow and has no leading zero.
fn plain_number(text: &str, start: usize) -> Option<(Span, f64)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let first = start + usize::from(bytes.get(start) == Some(&b'-'));
    let point = first + digits(first);
    if !(1..16).contains(&(point - first)) || (bytes[first] == b'0' && point - first > 1) {
        return None;
    } else if bytes.get(point) != Some(&b'.') {
        return Some((start..point, text[start..point].parse::<i64>().ok()? as f64));
    }
    let end = point + 1 + Some(digits(point + 1)).filter(|&count| count > 0)?;
    Some((start..end, text[start..end].parse().ok()?))
}

pub(super) fn unclosed(at: usize, closer: TokenKind) -> Fault {
    let what = if closer == RightCurlyBracket { "inline table" } else { "list" };
    Fault::Syntax(at..at, format!("unclosed {what}, expected {}", closer.description()))
}

#[cold]
fn refusal(error: &ParseError, whole: Span) -> Fault {
    let mut message = error.description().to_owned();
    for (index, expected) in error.expected().into_iter().flatten().enumerate() {
        message += if index == 0 { ", expected " } else { ", " };
        match expected {
            Expected::Literal(text) => message += &quoted(text),
            Expected::Description(text) => message += text,
            _ => message += "another",
        }
    }
    Fault::Syntax(error.unexpected().map_or(whole, |it| it.start()..it.end()), message)
}
