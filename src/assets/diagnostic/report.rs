//! Diagnostics as text.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Diagnostic;
use super::MOST_SHOWN;
use super::Severity;
use super::Span;
use super::alike;
use super::source::Source;
use super::words::{harmless, harmless_line, is_unprintable};

/// How many characters of a long line are shown before the fault, and from it onward.
const BEFORE: usize = 50;
const ONWARD: usize = 70;
/// Stands for the place, whose column the renderer would count within the shortened line. It is
/// unprintable, so no text from the file can contain it.
const PLACE: &str = "\u{feff}";

impl Source {
    /// Errors first and otherwise in the given order, with like warnings told once, and with no
    /// line feed at the end.
    pub fn report(&self, diagnostics: &[Diagnostic]) -> String {
        let starts = Vec::from_iter(diagnostics.iter().map(|it| it.span.start));
        let (places, mut groups) = (self.lines_and_columns(&starts), alike::groups(diagnostics));
        groups.sort_by_key(|group| diagnostics[group[0]].severity);
        let entry = |group: &Vec<usize>| {
            let lines = Vec::from_iter(group[1..].iter().map(|&other| places[other].0));
            let are_alike =
                group.iter().all(|&it| diagnostics[it].gist == diagnostics[group[0]].gist);
            let note = (!lines.is_empty()).then(|| alike::others(lines, are_alike));
            self.entry(&diagnostics[group[0]], places[group[0]], note)
        };
        let mut entries: Vec<_> = groups.iter().take(MOST_SHOWN).map(entry).collect();
        if groups.len() > MOST_SHOWN {
            entries.push(format!("note: only the first {MOST_SHOWN} problems are shown"));
        }
        entries.join("\n\n")
    }

    fn entry(
        &self,
        diagnostic: &Diagnostic,
        (line, column): (usize, usize),
        note: Option<String>,
    ) -> String {
        if let Some((file, span)) = diagnostic.inner.as_deref() {
            return file.report(&[Diagnostic {
                span: span.clone(),
                inner: None,
                ..diagnostic.clone()
            }]);
        }
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut title = level.primary_title(harmless(&diagnostic.message));
        if let Some(kind) = diagnostic.kind {
            title = title.id(kind);
        }
        let (excerpt, mark) = self.excerpt(&diagnostic.span);
        let name = harmless_line(&self.name);
        let snippet = Snippet::source(excerpt).line_start(line).path(PLACE);
        let group = title
            .element(snippet.annotation(AnnotationKind::Primary.span(mark)))
            .elements(note.map(|note| Level::NOTE.message(note)))
            .elements(diagnostic.help.as_deref().map(|help| Level::HELP.message(harmless(help))));
        // The excerpt is short already, so the renderer has no need to cut it again.
        let text = Renderer::plain().term_width(4 * (BEFORE + ONWARD)).render(&[group]);
        let (above, below) = text.split_once(PLACE).unwrap_or((&text, ""));
        let below = below.split_once('\n').map_or("", |(_, below)| below);
        format!("{above}{name}:{line}:{column}\n{below}")
    }

    /// The first line of the span, shortened and printable, and the span's part of it.
    fn excerpt(&self, span: &Span) -> (String, Span) {
        let start = self.text.floor_char_boundary(span.start);
        // A line may be as long as the file.
        let near = 4 * (BEFORE + ONWARD);
        let before = &self.text[self.text.floor_char_boundary(start.saturating_sub(near))..start];
        let onward = &self.text[start..self.text.floor_char_boundary(start + near)];
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let onward = onward.split(['\n', '\r']).next().unwrap_or_default();
        let from = before.char_indices().nth_back(BEFORE - 1).map_or(0, |(at, _)| at);
        let to = onward.char_indices().nth(ONWARD).map_or(onward.len(), |(at, _)| at);
        let marked = onward.ceil_char_boundary(span.len().min(to));

        let mut line = String::from(if from > 0 { "..." } else { "" });
        line.extend(printable(&before[from..]));
        let mark_start = line.len();
        line.extend(printable(&onward[..marked]));
        let mark = mark_start..line.len();
        line.extend(printable(&onward[marked..to]));
        line.push_str(if to < onward.len() { "..." } else { "" });
        (line, mark)
    }
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c != '\t' && is_unprintable(c) { '\u{fffd}' } else { c })
}
