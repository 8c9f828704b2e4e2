//! What a script keeps from one call to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{Dynamic, ImmutableString};

use super::meter::{self, Outcome};

/// For all of a game's scripts together, in items.
const MOST_KEPT: usize = 1_000_000;

/// A value as a level gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Literal>),
    Table(BTreeMap<String, Literal>),
}

impl Literal {
    fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Bool(it) => (*it).into(),
            Self::Number(it) => (*it).into(),
            Self::Text(it) => it.into(),
            Self::List(items) => Dynamic::from_array(items.iter().map(Self::to_dynamic).collect()),
            Self::Table(entries) => Dynamic::from_map(
                entries.iter().map(|(k, it)| (k.into(), it.to_dynamic())).collect(),
            ),
        }
    }
}

/// One actor's values by name: those that its scripts have set, over those of the level.
#[derive(Clone, Default)]
pub(crate) struct State {
    given: Option<Arc<BTreeMap<String, Literal>>>,
    /// Each with its weight.
    set: BTreeMap<ImmutableString, (Dynamic, usize)>,
}

impl State {
    pub fn new(given: Option<Arc<BTreeMap<String, Literal>>>) -> Self {
        Self { given, set: BTreeMap::new() }
    }

    /// `()` for a name that has no value.
    pub fn get(&self, name: &str) -> Outcome<Dynamic> {
        let given = || self.given.as_ref()?.get(name).map(Literal::to_dynamic);
        let value = self.set.get(name).map(|it| it.0.clone()).or_else(given).unwrap_or_default();
        meter::weigh(&value).map(|_| value)
    }

    /// `kept` is the weight of all states together.
    pub fn set(&mut self, name: ImmutableString, value: Dynamic, kept: &mut usize) -> Outcome<()> {
        let weight = meter::weigh(&value)? + name.len() / 4 + 4;
        let after = *kept + weight - self.set.get(&name).map_or(0, |old| old.1);
        if after > MOST_KEPT {
            let message = "the scripts' state passes the limit of 1,000,000 items in all";
            return Err(meter::over_limit(message.into()));
        }
        *kept = after;
        self.set.insert(name.as_str().into(), (meter::fitted(&value), weight));
        Ok(())
    }

    pub fn weight(&self) -> usize {
        self.set.values().map(|it| it.1).sum()
    }
}
