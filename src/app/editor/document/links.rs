//! Keeping links true to the names of rooms and portals.

use crate::app::editor::text::{Address, Change, Node, Tree};
use crate::level::Names;

/// The address and the text of each link's `from` and `to`.
pub(super) fn link_ends(tree: &Tree) -> impl Iterator<Item = (Address, &str)> {
    tree.root.list("link").iter().enumerate().flat_map(|(index, link)| {
        let end = move |key| Some((Address::top("link").index(index).key(key), link.text(key)?));
        ["from", "to"].into_iter().filter_map(end)
    })
}

/// What an edit leaves to be done to links that were sound before it. A bare name that now fits
/// several portals gets its room's name, and a link to what has gone goes too.
pub(super) fn repairs(before: &Names, tree: &Tree) -> Vec<Change> {
    let after = &tree.names;
    let is_lost = |text: &str| before.resolve(text).is_ok() && after.resolve(text).is_err();
    let in_full = |text: &str| {
        let full = before.write(&before.resolve(text).ok()?, true);
        after.resolve(&full).is_ok().then_some(full)
    };
    let lost = link_ends(tree).filter(|(_, text)| is_lost(text));
    let mut changes: Vec<_> =
        lost.filter_map(|(at, text)| Some(Change::Set(at, in_full(text)?.into()))).collect();

    let room_is_gone = |holder: &Node| {
        let name = holder.text("room");
        name.is_some_and(|name| before.room(name).is_some() && after.room(name).is_none())
    };
    for (index, link) in tree.root.list("link").iter().enumerate().rev() {
        let mut ends = ["from", "to"].into_iter().filter_map(|key| link.text(key));
        if room_is_gone(link) || ends.any(|text| is_lost(text) && in_full(text).is_none()) {
            changes.push(Change::Remove(Address::top("link").index(index)));
        }
    }
    if tree.root.get("player").is_some_and(room_is_gone) {
        changes.push(Change::Remove(Address::top("player").key("room")));
    }
    changes
}
