//! A TOML value apart from how it was written, and how the editor writes a new one.

use std::fmt::{self, Write};

use glam::DVec2;

use super::Tree;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app::editor) enum Value {
    Bool(bool),
    /// Finite.
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
    /// The source of what no key takes: a date, `nan`, or a syntax error.
    Unread(String),
}

impl Value {
    pub fn table<const N: usize>(entries: [(&str, Self); N]) -> Self {
        Self::Table(entries.map(|(key, value)| (key.to_owned(), value)).into())
    }

    /// `None` unless the text is one value and nothing more.
    pub fn parse(text: &str) -> Option<Self> {
        let tree = Tree::parse(format!("value = {text}"));
        match &tree.root.children[..] {
            [only] if tree.syntax_errors == 0 => Some(only.value()),
            _ => None,
        }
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

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self::Number(number + 0.0)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<DVec2> for Value {
    fn from(point: DVec2) -> Self {
        Self::List(vec![point.x.into(), point.y.into()])
    }
}

impl From<&[DVec2]> for Value {
    fn from(points: &[DVec2]) -> Self {
        Self::List(points.iter().map(|&point| point.into()).collect())
    }
}

/// On one line, so that it reads the same whatever the file's line ends are.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            // Written without an exponent, it would be an integer too large for TOML.
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write_text(f, text),
            Self::Unread(source) => f.write_str(source),
            Self::List(values) => {
                let values: Vec<_> = values.iter().map(Self::to_string).collect();
                write!(f, "[{}]", values.join(", "))
            }
            Self::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Self::Table(entries) => {
                let pairs = entries.iter().map(|(name, value)| format!("{} = {value}", key(name)));
                write!(f, "{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// A key as it must be written.
pub(super) fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            '\n' => f.write_str("\\n")?,
            _ if c.is_control() => write!(f, "\\u{:04X}", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}
