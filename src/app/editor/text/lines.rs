//! The lines, comments and commas that lie between a text's values.

use super::Tree;

impl Tree {
    /// The line end that the text's first line has.
    pub fn newline(&self) -> &'static str {
        if self.text[..self.line_end(0)].ends_with("\r\n") { "\r\n" } else { "\n" }
    }

    pub(super) fn line_start(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset].iter().rposition(|&b| b == b'\n').map_or(0, |at| at + 1)
    }

    /// Just past the line feed.
    pub(super) fn line_end(&self, offset: usize) -> usize {
        let rest = self.text.as_bytes().get(offset..).unwrap_or_default();
        rest.iter().position(|&b| b == b'\n').map_or(self.text.len(), |at| offset + at + 1)
    }

    pub(super) fn indent(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn starts_line(&self, offset: usize) -> bool {
        self.text[self.line_start(offset)..offset].trim().is_empty()
    }

    /// Whether no more than a comment follows on the line.
    pub(super) fn ends_line(&self, offset: usize) -> bool {
        let rest = self.text[offset..self.line_end(offset)].trim();
        rest.is_empty() || rest.starts_with('#')
    }

    /// The first byte from here that is not a space, a line end or in a comment.
    pub(super) fn next_mark(&self, mut offset: usize) -> usize {
        loop {
            offset = self.text.len() - self.text[offset..].trim_start().len();
            if !self.text[offset..].starts_with('#') {
                return offset;
            }
            offset = self.line_end(offset);
        }
    }

    pub(super) fn comma_after(&self, offset: usize) -> Option<usize> {
        Some(self.next_mark(offset)).filter(|&at| self.text[at..].starts_with(','))
    }

    /// Where what belongs to a header starts. That is the blank lines above it, and a comment that
    /// stands between those and it.
    pub(super) fn section_start(&self, header: usize) -> usize {
        let earlier = self.statements.partition_point(|it| it.span.start < header);
        let floor = self.statements[..earlier].last().map_or(0, |it| self.line_end(it.span.end));
        let climb = |mut at: usize, wanted: fn(&str) -> bool| {
            while at > floor && wanted(self.text[self.line_start(at - 1)..at].trim()) {
                at = self.line_start(at - 1);
            }
            at
        };
        let own_line = self.line_start(header);
        let comment = climb(own_line, |line| line.starts_with('#'));
        let blank = climb(comment, str::is_empty);
        if blank < comment { blank } else { own_line }
    }

    /// Where a new section can go without parting anything from the section that holds `offset`.
    pub(super) fn section_end(&self, offset: usize) -> usize {
        let later =
            &self.statements[self.statements.partition_point(|it| it.span.start < offset)..];
        let next = later.iter().find(|statement| statement.is_header);
        next.map_or(self.text.len(), |header| self.section_start(header.span.start))
    }
}
