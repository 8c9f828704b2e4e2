//! Gives each large constant array one copy in a variable, for the look-ups whose index is not a
//! constant. A driver would make a copy for each of them, and some then take minutes to compile.

use std::collections::{BTreeMap, BTreeSet};

use wgpu::naga;

use super::ir::{indexed_at_run_time, range};
use super::text::{Insertion, Text};

/// An array with no more elements than this is left as it is.
const SMALL: usize = 32;
const PREFIX: &str = "unflat_table_";

/// The name of the table at each byte where such a look-up begins.
pub(super) struct Tables<'a>(BTreeMap<usize, &'a str>);

impl<'a> Tables<'a> {
    pub fn find(text: &Text<'a>, module: &naga::Module) -> Self {
        let mut declared = BTreeMap::<_, usize>::new();
        for at in 0..text.token_at(text.own_end()) {
            let is_declared = matches!(text.word_before(at), "let" | "var" | "const" | ">")
                && text.word(at + 1) == "=";
            *declared.entry(text.word(at)).or_default() +=
                usize::from(is_declared || text.word(at + 1) == ":");
        }
        let tables = text.own_declarations().filter(|it| {
            let elements =
                text.words[it.tokens.clone()].iter().filter(|&&word| word == ",").count();
            // A name that is declared twice may mean something else where it is used.
            it.keyword == "const" && elements > SMALL && declared.get(it.name) == Some(&1)
        });
        let names = BTreeSet::from_iter(tables.map(|it| it.name));
        let mut lookups = BTreeMap::new();
        for expressions in module.functions.iter().map(|(_, function)| &function.expressions) {
            for (handle, _) in expressions.iter() {
                let span = range(expressions.get_span(handle));
                let first = text.token_at(span.start);
                if indexed_at_run_time(expressions, handle).is_some()
                    && text.is_own(&span)
                    && names.contains(text.word(first))
                {
                    lookups.insert(span.start, text.word(first));
                }
            }
        }
        Self(lookups)
    }

    pub fn read_at(&self, span: naga::Span) -> Option<&'a str> {
        self.0.get(&range(span).start).copied()
    }

    pub fn insertions(&self, text: &Text) -> impl Iterator<Item = Insertion> {
        let (names, end) = (BTreeSet::from_iter(self.0.values()), text.own_end());
        let copy = move |name| (end, format!("var<private> {PREFIX}{name} = {name};\n"));
        self.0.keys().map(|&at| (at, PREFIX.to_owned())).chain(names.into_iter().map(copy))
    }
}
