//! A place in a TOML text, and a change there.

use crate::level::write::Value;

/// The way from the top of a file to one value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Address(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl Address {
    pub fn top(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn split_last(&self) -> Option<(Self, &Step)> {
        self.0.split_last().map(|(last, rest)| (Self(rest.to_vec()), last))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Makes the tables on the way to it if they are missing.
    Set(Address, Value),
    /// Of several in one list, the later ones must come first.
    Remove(Address),
    /// Adds to the end of a list, and makes the list if it is missing.
    Push(Address, Value),
    /// Adds to a list in brackets, after the element at this address.
    InsertAfter(Address, Value),
}
