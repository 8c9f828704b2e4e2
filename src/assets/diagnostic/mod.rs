//! What is wrong with a file, where, and how to tell its author.

mod report;
mod source;
mod words;

use std::{fmt, ops::Range};

pub(crate) use source::Source;
pub(crate) use words::{did_you_mean, harmless, nearest, one_of, quoted};

/// A range of bytes in the decoded text of a file.
pub(crate) type Span = Range<usize>;

/// A report shows this many diagnostics and counts the rest.
pub(crate) const MOST_SHOWN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
    /// The name by which a level can allow this warning.
    pub kind: Option<&'static str>,
    /// A room and a point of it, if the fault is at one spot.
    pub place: Option<(usize, glam::DVec2)>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { severity, span, message, help: None, kind: None, place: None }
    }

    pub fn warning(kind: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, kind: Some(kind), ..Self::error(span, message) }
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    pub fn at(self, room: usize, point: glam::DVec2) -> Self {
        Self { place: Some((room, point)), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Why something could not be done, in words meant for the user.
///
/// For a faulty file the text has several lines: each fault with its place, the source line and a
/// likely fix. It holds no control character but the line feed, so it is safe to print.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    text: String,
    /// Whether the text is a report, whose entries already start with `error:`.
    labelled: bool,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { text: harmless(&message.into()), labelled: false }
    }

    pub(crate) fn from_diagnostics(source: &Source, diagnostics: &[Diagnostic]) -> Self {
        Self { text: source.report(diagnostics), labelled: true }
    }

    /// The text for a terminal, which starts with `error:` exactly once.
    pub(crate) fn report(&self) -> String {
        if self.labelled { self.text.clone() } else { format!("error: {}", self.text) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

// `unwrap` and a `main` that returns a `Result` print this form, so it is as readable as the other.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests;
