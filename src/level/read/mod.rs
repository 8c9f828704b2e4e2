//! From text to a `Level`, with every check that needs no geometry.
//!
//! A faulty value falls back to its default, and an item that cannot do without it is dropped.
//! What refers to a dropped item is dropped in silence, so one slip gives one error.

mod fields;
mod items;
mod links;
#[cfg(feature = "gpu")]
mod look;
mod names;
mod node;
mod paint;
mod rooms;
mod syntax;
mod top;
mod value;

use std::{collections::HashMap, sync::Arc};

use super::Level;
use crate::assets::{Diagnostic, Image, Location, Source, Span, limits};
#[cfg(feature = "gpu")]
pub(crate) use look::{LookSettings, read_look_settings};
use names::Names;
use node::Node;
#[cfg(feature = "app")]
pub(crate) use syntax::parse as parse_toml;
pub(crate) use value::{is_name, name_from};

/// A file with this many errors is not read further.
const MOST_ERRORS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// As much of the level as is sound. It has no rooms only if there is an error, and never
    /// any if it is beyond a limit on its size.
    pub level: Level,
    /// All errors, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The images that the level names, readable or not, for one who watches for changes.
    pub files: Vec<Location>,
}

/// Paths in the level are relative to `folder`. With none, a path is an error.
pub(crate) fn read(source: &Source, folder: Option<&Location>) -> Reading {
    let parsed = syntax::parse(&source.text);
    let Some(document) = &parsed.document else {
        return Reading { diagnostics: parsed.errors, ..Reading::default() };
    };
    let root = Node::table(document.as_table(), 0..0);
    if let Some(error) = top::newer_format(&root) {
        return Reading { diagnostics: vec![error], ..Reading::default() };
    }
    let mut reader = Reader {
        folder,
        diagnostics: parsed.errors,
        muted: parsed.muted,
        keys_lost: parsed.keys_lost,
        ..Reader::default()
    };
    let level = reader.level(&root);
    // Building a world from the part that fitted would make the refusal slow.
    let level = if reader.over_limit { Level::default() } else { level };
    reader.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    let mut files: Vec<_> = reader.images.into_keys().collect();
    files.sort();
    Reading { level, diagnostics: reader.diagnostics, files }
}

#[derive(Default)]
struct Reader<'a> {
    folder: Option<&'a Location>,
    diagnostics: Vec<Diagnostic>,
    /// Where a syntax error was patched over, so that nothing more is said about it.
    muted: Vec<Span>,
    /// A syntax error took a whole line, so a key that seems to be missing may not be.
    keys_lost: bool,
    names: Names,
    /// `None` for an image that could not be read.
    images: HashMap<Location, Option<Arc<Image>>>,
    image_bytes: usize,
    load: Load,
    over_limit: bool,
}

/// What counts toward the limits.
#[derive(Clone, Copy, Default)]
struct Load {
    segments: usize,
    portals: usize,
}

impl Load {
    fn segments(segments: usize) -> Self {
        Self { segments, portals: 0 }
    }

    const PORTAL: Self = Self { segments: 1, portals: 1 };
}

impl Reader<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.is_muted(&diagnostic.span) && !self.has_given_up() {
            self.diagnostics.push(diagnostic);
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::error(span, message).help(help));
    }

    fn is_muted(&self, span: &Span) -> bool {
        self.muted.iter().any(|muted| muted.contains(&span.start))
    }

    fn has_given_up(&self) -> bool {
        self.over_limit || self.diagnostics.len() >= MOST_ERRORS
    }

    /// Counts an item toward the limits. `None` if it does not fit, which ends the reading.
    fn admit(&mut self, load: Load, span: &Span) -> Option<()> {
        self.load.segments += load.segments;
        self.load.portals += load.portals;
        if self.load.portals > limits::PORTALS {
            let help = "split the level; a link by matrix and a copy by `like` add portals too";
            self.error(span.clone(), "the level passes the limit of 100,000 portals here", help);
        } else if self.load.segments > limits::SEGMENTS {
            self.report(too_many_segments(span.clone()));
        } else {
            return Some(());
        }
        self.over_limit = true;
        None
    }
}

fn too_many_segments(span: Span) -> Diagnostic {
    Diagnostic::error(span, "the level passes the limit of 1,000,000 segments here")
        .help("split the level; a solid circle counts as 128, and copies by `like` count too")
}
