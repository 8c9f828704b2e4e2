//! Changing TOML where it stands.
//!
//! The parser says where each value is, and a change replaces just those bytes. So comments, line
//! ends and dotted keys stay as they are, even in a file with a syntax error.

mod change;
mod lines;
mod splice;
mod tree;
mod value;

use std::{collections::VecDeque, mem};

use crate::assets::Error;
pub(super) use change::{Address, Change, Step};
use splice::{Rewrite, Splice};
pub(super) use tree::{Node, Tree};

/// The tree with the changes made in order.
pub(super) fn apply(tree: &Tree, changes: Vec<Change>) -> Result<Tree, Error> {
    let mut batch = Batch { first: tree, latest: None, splices: Vec::new(), growing: Vec::new() };
    let (mut waiting, mut kind) = (VecDeque::from(changes), None);
    while let Some(change) = waiting.pop_front() {
        if kind.replace(mem::discriminant(&change)) != kind {
            batch.flush()?;
        }
        match splice::rewrite(batch.tree(), &change).ok_or_else(refusal)? {
            Rewrite::Steps(steps) => steps.into_iter().rev().for_each(|it| waiting.push_front(it)),
            Rewrite::Apart(splice) => batch.add(change, vec![splice]),
            Rewrite::Alone(splices) if batch.splices.is_empty() => {
                batch.add(change, splices);
                batch.flush()?;
            }
            Rewrite::Alone(_) => {
                batch.flush()?;
                waiting.push_front(change);
            }
        }
    }
    batch.flush()?;
    Ok(batch.latest.unwrap_or_else(|| tree.clone()))
}

/// Splices that do not disturb each other share one parse.
struct Batch<'a> {
    first: &'a Tree,
    latest: Option<Tree>,
    splices: Vec<Splice>,
    /// The values that they make, and the lists that they add to.
    growing: Vec<Address>,
}

impl Batch<'_> {
    fn tree(&self) -> &Tree {
        self.latest.as_ref().unwrap_or(self.first)
    }

    fn add(&mut self, change: Change, splices: Vec<Splice>) {
        self.splices.extend(splices);
        match change {
            Change::Push(list, _) => self.growing.push(list),
            Change::Set(key, _) if self.tree().get(&key).is_none() => self.growing.push(key),
            _ => {}
        }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let (mut splices, growing) = (mem::take(&mut self.splices), mem::take(&mut self.growing));
        if splices.is_empty() {
            return Ok(());
        }
        splices.sort_by_key(|splice| splice.span.start);
        let (old, mut text, mut done) = (self.tree(), String::new(), 0);
        for Splice { span, with } in splices {
            text += old.text.get(done..span.start).ok_or_else(refusal)?;
            text += &with;
            done = span.end;
        }
        let new = Tree::parse(text + &old.text[done..]);
        // A string or a list that is not closed takes in what comes after it.
        let length = |tree: &Tree, address| tree.get(address).map(|node| node.children.len());
        let is_swallowed = growing.iter().any(|it| length(&new, it) <= length(old, it));
        if new.syntax_errors > old.syntax_errors || !new.is_readable || is_swallowed {
            return Err(refusal());
        }
        self.latest = Some(new);
        Ok(())
    }
}

fn refusal() -> Error {
    Error::new("An error in the level's text is in the way. Mend it under Text first.")
}
