//! How a key is described. The reader, the schema and the editor's panels all work from this.

use super::toml::{Node, Parsed, parse_toml};
use super::write::Value;
use crate::assets::{Error, limits};

pub(crate) const PATTERNS: [&str; 4] = ["tiles", "planks", "grid", "none"];
pub(super) const LENGTH: Type = Type::Number(Range::LENGTH);
pub(super) const FACTOR: Type = Type::Number(Range::FACTOR);
pub(super) const IDENTITY: glam::DMat2 = glam::DMat2::IDENTITY;

/// One kind of TOML table.
#[derive(Debug)]
pub(crate) struct Table {
    /// What messages call it.
    pub name: &'static str,
    pub keys: Vec<Key>,
    /// Whether it is written within a room.
    pub is_item: bool,
}

#[derive(Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub ty: Type,
    pub presence: Presence,
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub doc: &'static str,
    /// A text that holds the default.
    parsed: Option<Parsed>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Presence {
    Required,
    Optional,
    Default(Value),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Type {
    Bool,
    Number(Range),
    Color,
    Text,
    /// Letters, digits, `_` and `-`.
    Name(Role),
    /// The name of a room that exists.
    Room,
    /// `portal` or `room/portal`, and then perhaps `.left` or `.right`.
    Portal,
    /// Relative to the level's file.
    Path,
    Choice(&'static [&'static str]),
    /// A list of choices.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    Choices(&'static [&'static str]),
    /// `[x, y]` within the coordinate limit.
    Point,
    /// `[x, y]`, which may span the whole range of coordinates at any scale.
    Shift,
    /// Two distinct points.
    Segment,
    /// Two distinct points or more.
    Line,
    /// Three distinct points or more.
    Polygon,
    /// Two rows of two numbers, with an inverse.
    Matrix,
    /// A matrix within the scale limit.
    Frame,
    /// A width, or `[width, height]`.
    Size,
    /// `[least, most]`.
    Interval,
    /// `[x, y, width, height]` in whole pixels.
    Part,
    /// A list of polygons and `CIRCLE` tables.
    Holes,
    /// One of `PATTERNS`, or a `PATTERN` table.
    Pattern,
    /// A number, a list of up to four, a colour, `true` or `false`.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    Param,
    /// Any names, each with a `Param`.
    Params,
    /// A built-in behaviour's name or a path, or a list of those.
    Scripts,
    /// A text, or a list of them.
    Texts,
    /// A built-in sound's name, or a path.
    Sound,
    /// A `Sound`, or a table that has one as its `file`.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    SoundOr(&'static Table),
    /// Any names, each with a `Sound` or a `RECORDING` table.
    Sounds,
    /// Any names, each with any value.
    State,
    Table(&'static Table),
    /// An array of tables.
    Tables(&'static Table),
}

/// What a name has to do with those of other items. Each word is a namespace, such as `plate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Own,
    Defines(&'static str),
    Uses(&'static str),
}

/// The numbers that a key takes, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl Range {
    pub const COORDINATE: Self = Self::new(-limits::COORDINATE, limits::COORDINATE);
    pub const LENGTH: Self = Self::new(1e-12, limits::COORDINATE);
    /// From the smallest frame to the largest is a factor of 10¹².
    pub const FACTOR: Self = Self::new(1e-12, 1e12);
    pub const WIDE: Self = Self::new(-1e12, 1e12);
    pub const PIXELS: Self = Self { least: 0.0, most: limits::PICTURE_SIDE as f64, whole: true };

    pub const fn new(least: f64, most: f64) -> Self {
        Self { least, most, whole: false }
    }

    /// For a number that comes from a script or a program.
    pub fn check(self, name: &str, number: f64) -> Result<(), Error> {
        let Self { least, most, .. } = self;
        let show = |it: f64| {
            if it.abs() < 1e7 && it.fract() == 0.0 { it.to_string() } else { format!("{it:e}") }
        };
        match (least..=most).contains(&number) {
            true => Ok(()),
            false => Err(Error::new(format!(
                "`{name}` must be from {} to {}, not {number}",
                show(least),
                show(most)
            ))),
        }
    }
}

impl Table {
    pub fn new(name: &'static str, keys: Vec<Key>) -> Self {
        Self { name, keys, is_item: false }
    }

    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|key| key.name)
    }

    /// Whether it has a key of each of these names.
    #[cfg(feature = "app")]
    pub fn has_all(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.key(name).is_some())
    }

    /// The dotted key of its header.
    pub fn path(&self) -> String {
        format!("{}{}", if self.is_item { "room." } else { "" }, self.name)
    }

    /// The line that starts one of an array of these tables.
    pub fn header(&self) -> String {
        format!("[[{}]]", self.path())
    }
}

impl Key {
    #[cfg(feature = "app")]
    pub fn default(&self) -> Option<&Value> {
        if let Presence::Default(value) = &self.presence { Some(value) } else { None }
    }

    /// The default, as the parser would give it.
    pub(super) fn parsed_default(&self) -> Option<Node<'_>> {
        Some(self.parsed.as_ref()?.root()?.entries().next()?.node)
    }

    pub(super) fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

pub(super) fn required(ty: Type, doc: &'static str) -> Key {
    Key { name: "", ty, presence: Presence::Required, doc, parsed: None }
}

pub(super) fn optional(ty: Type, doc: &'static str) -> Key {
    Key { presence: Presence::Optional, ..required(ty, doc) }
}

pub(super) fn default(ty: Type, value: impl Into<Value>, doc: &'static str) -> Key {
    let value = value.into();
    let parsed = Some(parse_toml(&format!("default = {value}")));
    Key { presence: Presence::Default(value), parsed, ..required(ty, doc) }
}

pub(super) fn color(value: &str) -> Key {
    default(Type::Color, value, "`#rgb`, `#rrggbb` or a CSS name.")
}

pub(super) fn whole(least: f64, most: f64) -> Type {
    Type::Number(Range { least, most, whole: true })
}
