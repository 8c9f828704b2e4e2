//! What the format's tables say about a place in a level.

use crate::app::editor::text::{Address, Change, Node, Step, Tree};
use crate::level::keys::{Key, Presence, Table, Type};
use crate::level::{BESIDE_IMAGE, LEVEL, LINK_BY_MATRIX, LINK_BY_SIDES, PATTERN};

/// Two ways to say one thing, whose keys do not mix. They hold in any table that has all of them.
const ALTERNATIVES: [[&[&str]; 2]; 3] =
    [PATTERN_WAYS, [&["points"], &["circle"]], [&LINK_BY_SIDES, &LINK_BY_MATRIX]];
const PATTERN_WAYS: [&[&str]; 2] = [&["kind"], &["image", "filter"]];

/// The table that a key's value is, or is a list of.
pub(crate) fn inner_table(key: &Key) -> Option<&'static Table> {
    match key.ty {
        Type::Table(table) | Type::Tables(table) | Type::SoundOr(table) => Some(table),
        Type::Pattern => Some(&PATTERN),
        _ => None,
    }
}

fn table_at(address: &Address) -> Option<&'static Table> {
    address.0.iter().try_fold(&*LEVEL, |table, step| match step {
        Step::Key(name) => inner_table(table.key(name)?),
        Step::Index(_) => Some(table),
    })
}

/// The keys that cannot be written beside this one.
fn rivals(table: &Table, name: &str) -> &'static [&'static str] {
    let mut ways = ALTERNATIVES.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]);
    let applies = |ways: &[&[&str]; 2]| ways[0].contains(&name) && table.has_all(&ways.concat());
    ways.find(applies).map_or(&[], |[_, other]| other)
}

fn has_any(node: Option<&Node>, names: &[&str]) -> bool {
    node.is_some_and(|node| names.iter().any(|name| node.get(name).is_some()))
}

/// Whether a table, as written, would be faulty without the key.
pub(crate) fn is_needed(table: &Table, node: Option<&Node>, key: &Key) -> bool {
    let rivals = rivals(table, key.name);
    key.presence == Presence::Required
        || (matches!(key.name, "kind" | "points" | "circle" | "to")
            && !rivals.is_empty()
            && !has_any(node, rivals))
}

/// Of two ways to say a thing, only the one in use is offered. A pattern also offers the first key
/// of the other, which is all that it needs to change over. A body with no image is offered nothing
/// about one.
pub(crate) fn is_offered(table: &Table, node: Option<&Node>, key: &Key) -> bool {
    if BESIDE_IMAGE.contains(&key.name) && table.has_all(&BESIDE_IMAGE) {
        return has_any(node, &[key.name, "image"]);
    }
    has_any(node, &[key.name])
        || !has_any(node, rivals(table, key.name))
        || PATTERN_WAYS.iter().any(|way| way[0] == key.name)
}

/// What else must change when a key is set or left out, for its table to say a thing in one way.
pub(super) fn knock_on(tree: &Tree, address: &Address, is_set: bool) -> Vec<Change> {
    let Some((above, Step::Key(name))) = address.split_last() else { return Vec::new() };
    let Some((table, node)) = table_at(&above).zip(tree.get(&above)) else { return Vec::new() };
    let remove = |names: &[&str]| {
        let written = names.iter().filter(|name| node.get(name).is_some());
        written.map(|name| Change::Remove(above.key(name))).collect::<Vec<_>>()
    };
    match (is_set, rivals(table, name)) {
        (true, rivals) => remove(rivals),
        // A pattern that loses its image goes back to a built-in kind.
        (false, ["kind"]) if name == "image" => {
            let kind = Change::Set(above.key("kind"), "tiles".into());
            node.get("kind")
                .is_none()
                .then_some(kind)
                .into_iter()
                .chain(remove(&["filter"]))
                .collect()
        }
        (false, _) if name == "image" && table.has_all(&BESIDE_IMAGE) => remove(&BESIDE_IMAGE),
        (false, _) => Vec::new(),
    }
}
