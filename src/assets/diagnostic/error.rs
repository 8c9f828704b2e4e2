//! The one error type.

use std::fmt;

use super::words::{did_you_mean, harmless, one_of, quoted};
use super::{Diagnostic, source::Source};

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

    pub(crate) fn with_note(self, note: &str) -> Self {
        Self { text: format!("{}\n  = note: {}", self.text, harmless(note)), ..self }
    }

    /// The text for a terminal, which starts with `error:` exactly once.
    #[cfg(feature = "gpu")]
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

/// Says that the level has no `what` of this name, and which it has.
pub(crate) fn no_such<'a, T: AsRef<str> + ?Sized + 'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a T>,
) -> Error {
    let known = std::collections::BTreeSet::from_iter(known.map(T::as_ref));
    let help = match did_you_mean(name, known.iter().copied()) {
        Some(guess) => format!("; {guess}"),
        None if known.is_empty() => String::new(),
        None => format!("; try {}", one_of(known)),
    };
    Error::new(format!("the level has no {what} named {}{help}", quoted(name)))
}
