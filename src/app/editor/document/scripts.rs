//! The scripts of an actor or a level, which are one name or a list of them.

use super::Snapshot;
use crate::app::editor::text::{Address, Change, Step};
use crate::level::write::Value;

impl Snapshot {
    /// Puts a script at an address. One past the end adds it, and makes a list of a lone script.
    pub fn set_script(&self, address: &Address, path: &str) -> Vec<Change> {
        let Some((list, Step::Index(index))) = address.split_last() else {
            return vec![Change::Set(address.clone(), path.into())];
        };
        vec![match self.tree.value(&list) {
            Some(lone @ Value::Text(_)) => Change::Set(list, Value::List(vec![lone, path.into()])),
            Some(Value::List(all)) if *index < all.len() => {
                Change::Set(address.clone(), path.into())
            }
            _ => Change::Push(list, path.into()),
        }]
    }
}
