//! A module's whole text, and the way back from a place in it to the user's file.

use std::ops::Range;

use super::declarations::{self, Declaration};
use super::hook::Hook;
use crate::assets::{Diagnostic, Error, Source};
use crate::render::look::tokens::tokens;

/// What to put before a byte of the text.
pub(super) type Insertion = (usize, String);

/// The user's files and then the engine's part, with a line feed between each two.
pub(super) struct Text<'a> {
    pub hook: &'a Hook,
    pub all: &'a str,
    /// The tokens, and where each begins.
    pub words: Vec<&'a str>,
    starts: Vec<usize>,
    pub declarations: Vec<Declaration<'a>>,
    files: &'a [&'a Source],
}

impl<'a> Text<'a> {
    pub fn new(hook: &'a Hook, files: &'a [&'a Source], all: &'a str) -> Self {
        let (starts, words): (Vec<_>, Vec<_>) = tokens(all).unzip();
        Self { hook, all, declarations: declarations::find(&words), words, starts, files }
    }

    /// Where the engine's part begins.
    pub fn own_end(&self) -> usize {
        self.files.iter().map(|file| file.text.len() + 1).sum()
    }

    pub fn is_own(&self, span: &Range<usize>) -> bool {
        !span.is_empty() && span.start < self.own_end()
    }

    pub fn own_declarations(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.declarations.iter().filter(|it| self.is_own(&self.span(it.name_at)))
    }

    pub fn engine_declarations(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.declarations.iter().filter(|it| !self.is_own(&self.span(it.name_at)))
    }

    /// The declaration outside any function that a token lies in.
    pub fn declaration_around(&self, token: usize) -> Option<&Declaration<'a>> {
        self.declarations.iter().find(|it| it.tokens.contains(&token))
    }

    /// Whether a token stands where a variable, constant or argument is given its name.
    pub fn declares(&self, token: usize) -> bool {
        matches!(self.word_before(token), "let" | "var" | "const") || self.word(token + 1) == ":"
    }

    /// Empty if there is no such token.
    pub fn word(&self, token: usize) -> &'a str {
        self.words.get(token).copied().unwrap_or_default()
    }

    /// Empty for the first token.
    pub fn word_before(&self, token: usize) -> &'a str {
        token.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// The first token that begins at or after a byte.
    pub fn token_at(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start < byte)
    }

    pub fn tokens_in(&self, span: &Range<usize>) -> Range<usize> {
        self.token_at(span.start)..self.token_at(span.end)
    }

    pub fn span(&self, token: usize) -> Range<usize> {
        let start = self.starts.get(token).copied().unwrap_or(self.all.len());
        start..start + self.word(token).len()
    }

    pub fn span_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.span(tokens.start).start..self.span(tokens.end.max(tokens.start + 1) - 1).end
    }

    /// The tokens from the last `;`, `{` or `}` before this one up to the next.
    pub fn statement_around(&self, token: usize) -> Range<usize> {
        let is_border = |&at: &usize| matches!(self.word(at), ";" | "{" | "}" | "");
        let start = (0..token).rfind(is_border).map_or(0, |border| border + 1);
        start..(token..).find(is_border).unwrap_or(token)
    }

    /// The token that opens the first block at or after a byte.
    pub fn opening_brace(&self, start: usize) -> usize {
        let first = self.token_at(start);
        (first..self.words.len()).find(|&at| self.word(at) == "{").unwrap_or(first)
    }

    /// What comes before the body of the statement that begins at a byte.
    pub fn head(&self, start: usize) -> Range<usize> {
        self.span_of(self.token_at(start)..self.opening_brace(start))
    }

    /// Nothing is reported in the new text, so no place needs mapping back.
    pub fn with(&self, mut insertions: Vec<Insertion>) -> String {
        insertions.sort_by_key(|&(at, _)| at);
        let (mut longer, mut copied) = (String::new(), 0);
        for (at, inserted) in &insertions {
            longer.extend([&self.all[copied..*at], inserted]);
            copied = *at;
        }
        longer + &self.all[copied..]
    }

    /// Quotes the file that holds the fault's span, which is a range of the whole text.
    pub fn error(&self, mut fault: Diagnostic) -> Error {
        for file in self.files {
            let length = file.text.len();
            if fault.span.start <= length {
                fault.span.end = fault.span.end.min(length);
                return Error::from_diagnostics(file, &[fault]);
            }
            fault.span = fault.span.start - length - 1..fault.span.end - length - 1;
        }
        fault.span = self.hook_span();
        Error::from_diagnostics(self.files[0], &[fault])
    }

    /// The hook's name in its own file, or else the start of that file.
    pub fn hook_span(&self) -> Range<usize> {
        let mut own = tokens(&self.files[0].text);
        let named = own.find(|(_, token)| token.starts_with(self.hook.name));
        named.map_or(0..0, |(start, token)| start..start + token.len())
    }
}

/// Overwrites a span with spaces, so that nothing else moves.
pub(super) fn blank(text: &mut String, span: Range<usize>) {
    text.replace_range(span.clone(), &" ".repeat(span.len()));
}
