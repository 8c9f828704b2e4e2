//! The list of what a map has and its level does not.

use std::collections::BTreeMap;

use crate::assets::quoted;

/// How many objects of one kind are named.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub(super) struct LeftOut {
    /// For each layer in turn, what is left out and the ids of the objects concerned.
    places: Vec<(String, BTreeMap<String, Vec<u32>>)>,
}

impl LeftOut {
    /// What is noted from now on belongs to this layer, or with `None` to the map.
    pub fn enter(&mut self, layer: Option<&str>) {
        let place = layer.map_or("the map".into(), |name| format!("layer {}", quoted(name)));
        self.places.push((place, BTreeMap::new()));
    }

    /// `object` is the id of the object that it is about.
    pub fn note(&mut self, what: impl Into<String>, object: Option<u32>) {
        if let Some((_, notes)) = self.places.last_mut() {
            let ids = notes.entry(what.into()).or_default();
            ids.extend(object.filter(|id| ids.last() != Some(id)));
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let notes =
            self.places.iter().flat_map(|(place, notes)| notes.iter().map(move |n| (place, n)));
        notes.map(|(place, (what, ids))| format!("{place}: {what}{}", objects(ids))).collect()
    }
}

fn objects(ids: &[u32]) -> String {
    let named: Vec<_> = ids.iter().take(MOST_NAMED).map(u32::to_string).collect();
    let named = named.join(", ");
    match ids.len() {
        0 => String::new(),
        1 => format!(" (object {named})"),
        2..=MOST_NAMED => format!(" (objects {named})"),
        all => format!(" (objects {named} and {} more)", all - MOST_NAMED),
    }
}
