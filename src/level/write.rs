//! Writing TOML. The builder, the importer and the editor all do it through here.

use std::fmt::{self, Display};

use glam::{DMat2, DVec2};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::assets::Color;

/// In the form of several lines, a longer list of points is broken.
const POINTS_IN_A_LINE: usize = 6;

/// A TOML value, apart from how it is written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    #[cfg(feature = "app")]
    Table(Vec<(String, Value)>),
    /// The source of what no key takes: a date, `nan`, or a syntax error.
    #[cfg(feature = "app")]
    Unread(String),
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    #[cfg(feature = "app")]
    pub fn table<const N: usize>(entries: [(&str, Self); N]) -> Self {
        Self::Table(entries.map(|(key, value)| (key.to_owned(), value)).into())
    }

    /// How many lists deep its first number lies: 1 for a point.
    fn depth(&self) -> usize {
        if let Self::List(parts) = self { 1 + parts.first().map_or(0, Self::depth) } else { 0 }
    }
}

macro_rules! value_from {
    ($($name:ident: $type:ty => $value:expr,)*) => {$(
        impl From<$type> for Value {
            fn from($name: $type) -> Self {
                $value
            }
        }
    )*};
}
value_from! {
    flag: bool => Self::Bool(flag),
    // Adding zero turns -0 into 0.
    number: f64 => Self::Number(number + 0.0),
    number: i32 => Self::Number(number.into()),
    text: &str => Self::Text(text.to_owned()),
    text: String => Self::Text(text),
    color: Color => Self::Text(color.to_string()),
    point: DVec2 => Self::list(point.to_array()),
    points: &[DVec2] => Self::list(points.iter().copied()),
    matrix: DMat2 => Self::list([matrix.row(0), matrix.row(1)]),
}

/// On one line, so that it reads the same whatever the file's line ends are. With `{:#}`, long
/// lists of points and lists of polygons take several.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &[Self]| Vec::from_iter(parts.iter().map(Self::to_string)).join(", ");
        match self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) if number.is_nan() => f.write_str("nan"),
            // Written without an exponent, it would be an integer too large for TOML.
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => TomlStringBuilder::new(text).as_basic().to_toml_value().fmt(f),
            Self::List(parts) => {
                let lines: Vec<_> = match self.depth() {
                    2 if f.alternate() && parts.len() > POINTS_IN_A_LINE => {
                        parts.chunks(POINTS_IN_A_LINE).map(joined).collect()
                    }
                    3 if f.alternate() => parts.iter().map(|part| format!("{part:#}")).collect(),
                    _ => return write!(f, "[{}]", joined(parts)),
                };
                write!(f, "[\n  {},\n]", lines.join(",\n").replace('\n', "\n  "))
            }
            #[cfg(feature = "app")]
            Self::Table(entries) => {
                let pairs = entries.iter().map(|(name, it)| format!(" {} = {it}", key([&**name])));
                let end = if entries.is_empty() { "}" } else { " }" };
                write!(f, "{{{}{end}", Vec::from_iter(pairs).join(","))
            }
            #[cfg(feature = "app")]
            Self::Unread(source) => f.write_str(source),
        }
    }
}

/// A dotted key. Each part is quoted if it needs to be, so that it cannot be read as anything else.
pub(crate) fn key<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let parts = parts.into_iter().map(|part| TomlKeyBuilder::new(part).as_default().to_toml_key());
    Vec::from_iter(parts).join(".")
}

/// Whole lines of a file.
#[derive(Clone, Debug)]
pub(crate) struct Writer {
    pub text: String,
    newline: &'static str,
}

impl Writer {
    pub fn new(newline: &'static str) -> Self {
        Self { text: String::new(), newline }
    }

    /// Begins a table, after a blank line.
    pub fn header<'a>(&mut self, path: impl IntoIterator<Item = &'a str>, one_of_many: bool) {
        let [open, close] = if one_of_many { ["[[", "]]"] } else { ["[", "]"] };
        self.text.extend([self.newline, open, &key(path), close, self.newline]);
    }

    /// `value` is a [`Value`], or the text of one.
    pub fn entry<'a>(&mut self, path: impl IntoIterator<Item = &'a str>, value: impl Display) {
        self.text.extend([&key(path), " = ", &value.to_string(), self.newline]);
    }
}
