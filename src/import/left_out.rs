//! The list of what a map has and its level does not.

use std::collections::{BTreeMap, BTreeSet};

use crate::assets::{did_you_mean, harmless, quoted};

/// How many objects or tiles of one kind are named.
const MOST_NAMED: usize = 8;

/// The part of the map that something came from. The default is the map itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Origin {
    layer: Option<usize>,
    pub object: Option<u32>,
    /// Its id in its tileset.
    tile: Option<u32>,
}

#[derive(Default)]
pub(super) struct LeftOut {
    layers: Vec<String>,
    /// By layer and by what is left out: the ids of the objects and of the tiles concerned.
    notes: BTreeMap<(Option<usize>, String), Ids>,
}

type Ids = [BTreeSet<u32>; 2];

impl Origin {
    pub fn of(self, object: Option<u32>) -> Self {
        Self { object, ..self }
    }

    pub fn of_tile(self, id: u32) -> Self {
        Self { tile: Some(id), ..self }
    }
}

impl LeftOut {
    pub fn add_layer(&mut self, name: &str) -> Origin {
        self.layers.push(quoted(name));
        Origin { layer: Some(self.layers.len() - 1), ..Origin::default() }
    }

    pub fn note(&mut self, origin: Origin, what: impl Into<String>) {
        let [objects, tiles] = self.notes.entry((origin.layer, what.into())).or_default();
        objects.extend(origin.object);
        tiles.extend(origin.tile);
    }

    pub fn lines(&self) -> Vec<String> {
        self.notes.iter().map(|((layer, what), ids)| self.line(*layer, what, ids)).collect()
    }

    pub fn describe(&self, origin: Origin, what: &str) -> String {
        self.line(origin.layer, what, &[origin.object, origin.tile].map(BTreeSet::from_iter))
    }

    fn line(&self, layer: Option<usize>, what: &str, [objects, tiles]: &Ids) -> String {
        let place = layer.map_or("the map".into(), |it| format!("layer {}", self.layers[it]));
        let what = harmless(what).replace('\n', " ");
        format!("{place}: {what}{}{}", named("object", objects), named("tile", tiles))
    }
}

/// A name that means nothing here, and the known one that it may be a slip for.
pub(super) fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match did_you_mean(name, known.into_iter().filter(|&it| it != name)) {
        Some(question) => format!("{}; {question}", quoted(name)),
        None => quoted(name),
    }
}

fn named(noun: &str, ids: &BTreeSet<u32>) -> String {
    let named: Vec<_> = ids.iter().take(MOST_NAMED).map(u32::to_string).collect();
    let named = named.join(", ");
    match ids.len() {
        0 => String::new(),
        1 => format!(" ({noun} {named})"),
        2..=MOST_NAMED => format!(" ({noun}s {named})"),
        all => format!(" ({noun}s {named} and {} more)", all - MOST_NAMED),
    }
}
