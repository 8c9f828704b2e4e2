//! Undo and redo, as differences between texts.

use crate::app::editor::text::Address;

/// What the user would call an edit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action {
    pub name: &'static str,
    /// The room that was shown when it was made.
    pub room: Option<usize>,
    /// Edits to one value within one gesture, such as a drag or a run of typing, are one step.
    pub target: Option<Address>,
}

impl Action {
    pub fn new(name: &'static str) -> Self {
        Self { name, room: None, target: None }
    }
}

/// The one stretch in which two texts differ.
pub(crate) struct Difference {
    pub at: usize,
    pub old: String,
    pub new: String,
}

impl Difference {
    pub fn between(old: &str, new: &str) -> Self {
        fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        let at = shared(old.chars().zip(new.chars()));
        let (old, new) = (&old[at..], &new[at..]);
        let tail = shared(old.chars().rev().zip(new.chars().rev()));
        Self { at, old: old[..old.len() - tail].into(), new: new[..new.len() - tail].into() }
    }

    fn forward(&self, text: &str) -> String {
        [&text[..self.at], &self.new, &text[self.at + self.old.len()..]].concat()
    }

    fn backward(&self, text: &str) -> String {
        [&text[..self.at], &self.old, &text[self.at + self.new.len()..]].concat()
    }
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<(Action, Difference)>,
    undone: Vec<(Action, Difference)>,
    /// Whether the last step may still grow.
    is_open: bool,
}

impl History {
    pub fn record(&mut self, action: Action, old: &str, new: &str) {
        if old == new {
            return;
        }
        let continues = self.is_open && action.target.is_some();
        let last = self.done.pop_if(|(last, _)| continues && *last == action);
        let first = last.map(|(_, difference)| difference.backward(old));
        let old = first.as_deref().unwrap_or(old);
        self.is_open = old != new;
        if old != new {
            self.done.push((action, Difference::between(old, new)));
        }
        self.undone.clear();
    }

    /// Makes `other` what the next Redo gives. Those that were waiting come after it.
    pub fn set_aside(&mut self, action: Action, text: &str, other: &str) {
        self.close();
        if let Some((_, next)) = self.undone.last_mut() {
            *next = Difference::between(other, &next.forward(text));
        }
        self.undone.push((action, Difference::between(text, other)));
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn next_steps(&self) -> [Option<&Action>; 2] {
        [&self.done, &self.undone].map(|steps| steps.last().map(|(action, _)| action))
    }

    pub fn undo(&mut self, text: &str) -> Option<(Action, String)> {
        self.close();
        let (action, difference) = self.done.pop()?;
        let text = difference.backward(text);
        self.undone.push((action.clone(), difference));
        Some((action, text))
    }

    pub fn redo(&mut self, text: &str) -> Option<(Action, String)> {
        self.close();
        let (action, difference) = self.undone.pop()?;
        let text = difference.forward(text);
        self.done.push((action.clone(), difference));
        Some((action, text))
    }
}
