//! One view of TOML's several ways to write the same value, so that inline tables and `[tables]`
//! read alike.

use toml_edit::{ArrayOfTables, Item, Table, TableLike, Value};

use crate::assets::Span;
use crate::level::names::Names;

/// A value and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Node<'a> {
    inner: Inner<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
enum Inner<'a> {
    Value(&'a Value),
    Table(&'a Table),
    Tables(&'a ArrayOfTables),
}

pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    /// A table that is only implied by a dotted key has no span, and takes `fallback`.
    pub fn table(table: &'a Table, fallback: Span) -> Self {
        Self { inner: Inner::Table(table), span: table.span().unwrap_or(fallback) }
    }

    pub fn value(value: &'a Value, fallback: Span) -> Self {
        Self { inner: Inner::Value(value), span: value.span().unwrap_or(fallback) }
    }

    fn item(item: &'a Item, key_span: Span) -> Option<Self> {
        match item {
            Item::None => None,
            Item::Value(value) => Some(Self::value(value, key_span)),
            Item::Table(table) => Some(Self::table(table, key_span)),
            Item::ArrayOfTables(tables) => {
                Some(Self { inner: Inner::Tables(tables), span: key_span })
            }
        }
    }

    fn as_value(&self) -> Option<&'a Value> {
        match self.inner {
            Inner::Value(value) => Some(value),
            _ => None,
        }
    }

    fn as_table(&self) -> Option<&'a dyn TableLike> {
        match self.inner {
            Inner::Value(Value::InlineTable(table)) => Some(table),
            Inner::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&'a str> {
        self.as_value()?.as_str()
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_value()?.as_bool()
    }

    /// An integer or a float, which may not be finite.
    pub fn as_number(&self) -> Option<f64> {
        let value = self.as_value()?;
        value.as_float().or_else(|| Some(value.as_integer()? as f64))
    }

    pub fn is_table(&self) -> bool {
        self.as_table().is_some()
    }

    /// The elements of an array or of an array of tables.
    pub fn as_list(&self) -> Option<Vec<Self>> {
        let span = || self.span.clone();
        match self.inner {
            Inner::Value(Value::Array(values)) => {
                Some(values.iter().map(|value| Self::value(value, span())).collect())
            }
            Inner::Tables(tables) => {
                Some(tables.iter().map(|table| Self::table(table, span())).collect())
            }
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.entries().find(|entry| entry.key == key)?.node)
    }

    /// The names in some rooms.
    pub fn names(rooms: &[Self]) -> Names {
        let text = |node: &Self, key| node.get(key)?.as_str();
        Names::new(rooms.iter().map(|room| {
            let portals = room.get("portal").and_then(|list| list.as_list()).unwrap_or_default();
            let portals = portals.iter().filter_map(|portal| text(portal, "name")).collect();
            (text(room, "name"), text(room, "like"), portals)
        }))
    }

    /// Empty for anything but a table.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.as_table().into_iter().flat_map(move |table| {
            table.iter().filter_map(move |(key, item)| {
                let key_span = table.key(key)?.span().unwrap_or(self.span.clone());
                Some(Entry { key, node: Self::item(item, key_span.clone())?, key_span })
            })
        })
    }

    /// What it is, for "expected this, found that".
    pub fn description(&self) -> &'static str {
        match self.inner {
            Inner::Value(Value::String(_)) => "text",
            Inner::Value(Value::Integer(_) | Value::Float(_)) => "a number",
            Inner::Value(Value::Boolean(_)) => "a boolean",
            Inner::Value(Value::Datetime(_)) => "a date or time",
            Inner::Value(Value::Array(_)) => "a list",
            Inner::Value(Value::InlineTable(_)) | Inner::Table(_) => "a table",
            Inner::Tables(_) => "a list of tables",
        }
    }
}
