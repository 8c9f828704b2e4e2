//! What is wrong with a file, where, and how to tell its author.

mod alike;
mod encoding;
pub(super) mod error;
mod report;
pub(super) mod source;
pub(super) mod words;

use std::sync::Arc;

/// A range of bytes in the decoded text of a file.
pub(crate) type Span = std::ops::Range<usize>;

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
    /// What it shares with like warnings, if their words differ in names and places.
    gist: Option<Box<str>>,
    /// Boxed to keep results small.
    place: Option<Box<(usize, glam::DVec2)>>,
    /// The other file, named at `span`, in which the fault itself lies, and where.
    inner: Option<Box<(Arc<source::Source>, Span)>>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self {
            severity,
            span,
            message,
            help: None,
            kind: None,
            gist: None,
            place: None,
            inner: None,
        }
    }

    pub fn warning(kind: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, kind: Some(kind), ..Self::error(span, message) }
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    pub fn help_if_any(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub fn gist(self, text: impl Into<String>) -> Self {
        Self { gist: Some(text.into().into()), ..self }
    }

    /// Turns one about a file into one about the file that names it at `span`.
    pub fn within(self, file: Arc<source::Source>, span: Span) -> Self {
        Self { inner: Some(Box::new((file, self.span.clone()))), span, ..self }
    }

    /// The name, line and column of the other file in which the fault lies, if it does.
    #[cfg(feature = "app")]
    pub fn inner_place(&self) -> Option<String> {
        let (file, span) = self.inner.as_deref()?;
        let (line, column) = file.line_and_column(span.start);
        Some(format!("{}:{line}:{column}", file.name))
    }

    pub fn at(self, room: usize, point: glam::DVec2) -> Self {
        Self { place: Some(Box::new((room, point))), ..self }
    }

    /// A room and a point of it, if the fault is at one spot.
    #[cfg(feature = "app")]
    pub fn place(&self) -> Option<(usize, glam::DVec2)> {
        self.place.as_deref().copied()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[cfg(test)]
mod tests;
