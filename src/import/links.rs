//! Links, from the `to` property of portals.

use std::collections::HashMap;

use super::draft::{Draft, Entries};
use super::left_out::{LeftOut, Origin};
use super::properties;
use super::tiled::{Properties, Property};
use crate::assets::quoted;
use crate::level::LINK;

/// The properties of a portal that describe its link: where it leads, and then its settings.
pub(super) const LINK_PROPERTIES: [&str; 7] =
    ["to", "side", "to_side", "mirror", "stretch", "shear", "one_way"];

pub(super) struct Portal {
    pub origin: Origin,
    /// Its name in Tiled.
    pub label: String,
    /// `room/portal` in the level.
    pub path: String,
    pub properties: Properties,
}

pub(super) fn add(portals: &[Portal], draft: &mut Draft, left_out: &mut LeftOut) {
    let by_id: HashMap<_, _> =
        portals.iter().map(|portal| (portal.origin.object, portal)).collect();
    // `None` for a name that several portals have.
    let mut by_label = HashMap::new();
    for portal in portals {
        let entry = by_label.entry(portal.label.as_str());
        entry.and_modify(|known| *known = None).or_insert(Some(portal));
    }
    // Each side that is in a link, with the side that it leads to and the link's settings.
    let mut taken: HashMap<String, (String, Entries)> = HashMap::new();
    for portal in portals {
        let (origin, mut link) = (portal.origin, settings(portal, left_out));
        let far = match portal.properties.get("to") {
            Some(Property::Object(id @ 1..)) => by_id
                .get(&Some(*id))
                .copied()
                .ok_or_else(|| format!("object {id}, which is no portal")),
            Some(Property::Plain(label)) => match by_label.get(label.as_str()) {
                Some(Some(far)) => Ok(*far),
                Some(None) => Err(format!("{}, as several portals have that name", quoted(label))),
                None => Err(format!("{}, as no portal has that name", quoted(label))),
            },
            _ => {
                if link != Entries::default() {
                    left_out.note(origin, "the settings of links that have no `to`");
                }
                continue;
            }
        };
        let Ok(far) = far.map_err(|to| left_out.note(origin, format!("links to {to}"))) else {
            continue;
        };
        let Some(sides) = sides(portal, far) else {
            left_out.note(origin, "links whose `side` or `to_side` is not `left` or `right`");
            continue;
        };
        let one_way = link.get("one_way") == Some("true");
        let back = sides.iter().filter(|_| !one_way).map(|(from, to)| (to.clone(), from.clone()));
        let uses: Vec<_> = sides.iter().cloned().chain(back).collect();
        if uses.iter().any(|(side, _)| taken.contains_key(side)) {
            // Two portals may point at each other, which is one link said twice.
            let repeats = |(side, to): &(String, String)| {
                taken.get(side).is_some_and(|(known, settings)| {
                    let inverts_itself = link.get("stretch").or(link.get("shear")).is_none();
                    known == to
                        && (link == Entries::default() || (link == *settings && inverts_itself))
                })
            };
            if !uses.iter().all(repeats) {
                left_out.note(origin, "links to or from a side that is linked already");
            }
            continue;
        }
        taken.extend(uses.into_iter().map(|(side, to)| (side, (to, link.clone()))));
        let (from, to) =
            if sides.len() == 1 { (&sides[0].0, &sides[0].1) } else { (&portal.path, &far.path) };
        link.set("from", &**from);
        link.set("to", &**to);
        draft.add_link(link, origin);
    }
}

/// The one or two pairs of sides that the link glues. A side that is not given is the opposite of
/// the other. `None` if one is misspelt.
fn sides(near: &Portal, far: &Portal) -> Option<Vec<(String, String)>> {
    let is_left = |key| match near.properties.text(key).map(str::to_lowercase) {
        None => Some(None),
        Some(side) => (side == "left" || side == "right").then_some(Some(side == "left")),
    };
    let pairs = match (is_left("side")?, is_left("to_side")?) {
        (None, None) => vec![(true, false), (false, true)],
        (Some(from), to) => vec![(from, to.unwrap_or(!from))],
        (None, Some(to)) => vec![(!to, to)],
    };
    let name =
        |portal: &Portal, left| format!("{}.{}", portal.path, if left { "left" } else { "right" });
    Some(pairs.into_iter().map(|(from, to)| (name(near, from), name(far, to))).collect())
}

fn settings(portal: &Portal, left_out: &mut LeftOut) -> Entries {
    let is_setting = |name: &&str| LINK_PROPERTIES[3..].contains(name);
    let others = Vec::from_iter(portal.properties.all().into_keys().filter(|it| !is_setting(it)));
    let mut link = Entries::default();
    properties::copy(&portal.properties, (&LINK, &mut link), &others, (left_out, portal.origin));
    // A class gives every portal all of them.
    link.drop_defaults(&LINK);
    link
}
