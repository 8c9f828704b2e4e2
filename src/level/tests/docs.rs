//! The reference page is true to the format.

use super::*;
use crate::level::keys::{Presence, Type};

const PAGE: &str = include_str!("../../../docs/levels.md");

#[test]
fn its_whole_levels_load() {
    let blocks = PAGE.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let whole = blocks.filter(|block| block.starts_with("format = 1"));
    let levels: Vec<_> = whole.map(|text| crate::world::World::parse(text).unwrap()).collect();
    assert!(levels.len() >= 3);
}

#[test]
fn it_has_each_key_with_its_default() {
    for key in tables().flat_map(|table| &table.keys) {
        let mention = match (key.ty, &key.presence) {
            (Type::Tables(table), _) => format!("`{}`", table.header()),
            (_, Presence::Default(value)) => format!("| `{}` | `{value}` |", key.name),
            _ => format!("`{}`", key.name),
        };
        assert!(PAGE.contains(&mention), "{mention}");
    }
    assert!(WARNING_KINDS.iter().all(|kind| PAGE.contains(&format!("`{kind}`"))));
}
