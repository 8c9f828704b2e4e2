//! What is gathered while a file is read: errors, names, files, and the count toward the limits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::assets::{Clip, Color, Diagnostic, Image, Location, Source, Span, font::Font, limits};
use crate::level::toml::{Parsed, Spanned, too_many_segments};
use crate::level::{keys::Table, names::Names};
use crate::script::Script;

/// A file with this many errors is not read further.
pub(crate) const MOST_ERRORS: usize = 1000;

/// The address of a whole image, a part of it, and the colour that is made clear.
type Cut = (*const Image, [u32; 4], Option<Color>);

#[derive(Default)]
pub(crate) struct Reader<'a> {
    /// The text that spans are of.
    pub source: &'a str,
    /// Where paths start from. With none, a path is an error.
    pub folder: Option<&'a Location>,
    /// All the format's, the outermost first, to say where a stray key belongs.
    pub tables: Vec<&'static Table>,
    pub diagnostics: Vec<Diagnostic>,
    /// The statements with syntax errors, about which nothing more is said.
    pub muted: Vec<Span>,
    /// A syntax error took a whole line, so a key that seems to be missing may not be.
    pub keys_lost: bool,
    /// A name was lost to an error, so a reference that leads nowhere may be right.
    pub names_lost: bool,
    pub names: Names,
    /// The names that items define and use, each after its namespace.
    pub defined: HashSet<(&'static str, String)>,
    pub used: Vec<(&'static str, Spanned<String>)>,
    /// `None` for an image that could not be read.
    pub images: HashMap<Location, Option<Arc<Image>>>,
    /// What has been cut out of those.
    pub parts: HashMap<Cut, Arc<Image>>,
    /// `None` for a font that could not be read.
    pub fonts: HashMap<Location, Option<Font>>,
    /// `None` for a script that is faulty.
    pub scripts: HashMap<Location, Option<Arc<Script>>>,
    /// `None` for a sound that could not be read.
    pub clips: HashMap<Location, Option<Clip>>,
    /// Of the images, parts and fonts, and of the sounds.
    pub file_bytes: usize,
    pub sound_bytes: usize,
    pub count: Count,
    pub over_limit: bool,
}

/// What counts toward the limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub segments: usize,
    pub portals: usize,
}

impl Count {
    pub const PORTAL: Self = Self { segments: 1, portals: 1 };
}

impl<'a> Reader<'a> {
    /// For a text as it was parsed. It begins with the errors of syntax.
    pub(in crate::level) fn of(
        source: &'a Source,
        parsed: &Parsed,
        folder: Option<&'a Location>,
        tables: Vec<&'static Table>,
    ) -> Self {
        Self {
            source: &source.text,
            folder,
            tables,
            diagnostics: parsed.errors.clone(),
            muted: parsed.muted.clone(),
            keys_lost: parsed.keys_lost,
            ..Self::default()
        }
    }

    /// The files that were named, readable or not, and all errors in the order of the text.
    pub fn finish(mut self) -> (Vec<Location>, Vec<Diagnostic>) {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let files = self.images.into_keys().chain(self.fonts.into_keys());
        let mut files =
            Vec::from_iter(files.chain(self.clips.into_keys()).chain(self.scripts.into_keys()));
        files.sort();
        (files, self.diagnostics)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.is_muted(&diagnostic.span) && !self.has_given_up() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::error(span, message).help(help));
    }

    fn is_muted(&self, span: &Span) -> bool {
        self.muted.iter().any(|muted| muted.contains(&span.start))
    }

    pub fn has_given_up(&self) -> bool {
        self.over_limit || self.diagnostics.len() >= MOST_ERRORS
    }

    /// Counts an item toward the limits. `None` if it does not fit, which ends the reading.
    pub fn admit(&mut self, count: Count, span: &Span) -> Option<()> {
        self.count.segments += count.segments;
        self.count.portals += count.portals;
        if self.count.portals > limits::PORTALS {
            let help = "split the level; a link by matrix and a copy by `like` add portals too";
            self.error(span.clone(), "the level passes the limit of 100,000 portals here", help);
        } else if self.count.segments > limits::SEGMENTS {
            self.report(too_many_segments(span.clone()));
        } else {
            return Some(());
        }
        self.over_limit = true;
        None
    }
}
