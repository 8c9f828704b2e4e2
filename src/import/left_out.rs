//! The list of what a map has and its level does not.

use std::collections::{BTreeMap, BTreeSet};

use crate::assets::{harmless, quoted};

/// How many objects of one kind are named.
const MOST_NAMED: usize = 8;

/// The part of the map that something came from. The default is the map itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Origin {
    layer: Option<usize>,
    pub object: Option<u32>,
}

#[derive(Default)]
pub(super) struct LeftOut {
    layers: Vec<String>,
    /// By layer and by what is left out: the ids of the objects concerned.
    notes: BTreeMap<(Option<usize>, String), BTreeSet<u32>>,
}

impl Origin {
    pub fn of(self, object: Option<u32>) -> Self {
        Self { object, ..self }
    }
}

impl LeftOut {
    pub fn add_layer(&mut self, name: &str) -> Origin {
        self.layers.push(quoted(name));
        Origin { layer: Some(self.layers.len() - 1), object: None }
    }

    pub fn note(&mut self, origin: Origin, what: impl Into<String>) {
        self.notes.entry((origin.layer, what.into())).or_default().extend(origin.object);
    }

    pub fn lines(&self) -> Vec<String> {
        self.notes.iter().map(|((layer, what), ids)| self.line(*layer, what, ids)).collect()
    }

    pub fn describe(&self, origin: Origin, what: &str) -> String {
        self.line(origin.layer, what, &BTreeSet::from_iter(origin.object))
    }

    fn line(&self, layer: Option<usize>, what: &str, ids: &BTreeSet<u32>) -> String {
        let place = layer.map_or("the map".into(), |it| format!("layer {}", self.layers[it]));
        format!("{place}: {}{}", harmless(what).replace('\n', " "), objects(ids))
    }
}

fn objects(ids: &BTreeSet<u32>) -> String {
    let named: Vec<_> = ids.iter().take(MOST_NAMED).map(u32::to_string).collect();
    let named = named.join(", ");
    match ids.len() {
        0 => String::new(),
        1 => format!(" (object {named})"),
        2..=MOST_NAMED => format!(" (objects {named})"),
        all => format!(" (objects {named} and {} more)", all - MOST_NAMED),
    }
}
