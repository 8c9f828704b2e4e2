//! Taking TOML values apart.

use glam::DVec2;

use crate::level::{keys::Table, write::Value};

impl Value {
    /// One of a table's keys as written, or else its default.
    pub fn number(&self, table: &Table, key: &str) -> Option<f64> {
        self.get(key).and_then(Self::as_number).or_else(|| table.key(key)?.default()?.as_number())
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The table with this key replaced or added.
    pub fn with(mut self, key: &str, value: impl Into<Self>) -> Self {
        if let Self::Table(entries) = &mut self {
            match entries.iter_mut().find(|(name, _)| name == key) {
                Some((_, old)) => *old = value.into(),
                None => entries.push((key.to_owned(), value.into())),
            }
        }
        self
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_point(&self) -> Option<DVec2> {
        let Self::List(pair) = self else { return None };
        let [x, y] = &pair[..] else { return None };
        Some(DVec2::new(x.as_number()?, y.as_number()?))
    }

    pub fn as_points(&self) -> Option<Vec<DVec2>> {
        let Self::List(points) = self else { return None };
        points.iter().map(Self::as_point).collect()
    }
}
