//! What an import has to tell: a few short lines, however faulty the mesh.

use crate::assets::counted;

/// Of the things in one line, and of the lines.
const MOST_NAMED: usize = 8;
const MOST_LINES: usize = 20;

#[derive(Default)]
pub(super) struct Notes(Vec<String>);

impl Notes {
    pub fn add(&mut self, line: String) {
        self.0.push(line);
    }

    /// As in "left out: 2 faces of no area: 3, 8". With no things there is no line.
    pub fn list(&mut self, [label, noun, detail]: [&str; 3], things: &[String]) {
        let named = things[..things.len().min(MOST_NAMED)].join(", ");
        let dots = if things.len() > MOST_NAMED { ", ..." } else { "" };
        if !things.is_empty() {
            self.add(format!("{label}: {} {detail}: {named}{dots}", counted(things.len(), noun)));
        }
    }

    pub fn lines(self) -> Vec<String> {
        let Self(mut lines) = self;
        if lines.len() > MOST_LINES {
            // Those of the faces come last, and matter most.
            let more = lines.drain(..lines.len() - MOST_LINES).count();
            lines.push(format!("and {}", counted(more, "more note")));
        }
        lines
    }
}
