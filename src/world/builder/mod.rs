//! Making a world in code. It is written as a level's text, so one reader judges every world.

#[cfg(test)]
mod tests;

use glam::{DMat2, DVec2};

use super::model::World;
use crate::assets::{Color, Error};
use crate::level::write::{self, Writer};

/// Makes a [`World`] in code.
///
/// It works as a level file does. Each method but `with` begins a table, [`with`](Self::with) adds
/// any of the format's keys to the latest table, and an item is in the latest room.
///
/// ```
/// use unflat::{Color, WorldBuilder};
///
/// let world = WorldBuilder::new()
///     .with("view", 9.0)
///     .room("strip")
///     .with("floor", Color::rgb(200, 180, 140))
///     .wall([[-2.0, 1.0], [2.0, 1.0]])
///     .wall([[-2.0, -1.0], [2.0, -1.0]])
///     .portal("east", [2.0, -1.0], [2.0, 1.0])
///     .portal("west", [-2.0, -1.0], [-2.0, 1.0])
///     .link("east.left", "west.right")
///     .with("mirror", true)
///     .build()?;
/// assert_eq!(world.rooms().len(), 1);
/// # Ok::<(), unflat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorldBuilder {
    writer: Writer,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl WorldBuilder {
    /// An empty level. Keys that are added now go at the top of it.
    pub fn new() -> Self {
        let mut builder = Self { writer: Writer::new("\n") };
        builder.with("format", 1);
        builder
    }

    /// Adds a key to the latest table. A dot reaches into a table, as in `circle.radius`.
    pub fn with(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.writer.entry(key.split('.'), value.into().0);
        self
    }

    /// Says where the player starts.
    pub fn player(&mut self, room: &str, at: impl Into<DVec2>) -> &mut Self {
        self.header("player", false).with("room", room).with("at", at.into())
    }

    /// Begins a room.
    pub fn room(&mut self, name: &str) -> &mut Self {
        self.header("room", true).with("name", name)
    }

    /// Adds an item of any kind that the format has, such as `ball` or `light`, with no keys yet.
    pub fn item(&mut self, kind: &str) -> &mut Self {
        self.header(&format!("room.{kind}"), true)
    }

    /// Adds a wall through some points.
    pub fn wall(&mut self, points: impl IntoIterator<Item = impl Into<DVec2>>) -> &mut Self {
        self.item("wall").with("points", Value::list(points.into_iter().map(Into::<DVec2>::into)))
    }

    /// Adds a filled polygon.
    pub fn shape(&mut self, points: impl IntoIterator<Item = impl Into<DVec2>>) -> &mut Self {
        self.item("shape").with("points", Value::list(points.into_iter().map(Into::<DVec2>::into)))
    }

    /// Adds a portal.
    pub fn portal(
        &mut self,
        name: &str,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
    ) -> &mut Self {
        self.item("portal").with("name", name).with("points", [from.into(), to.into()])
    }

    /// Links two portals, or two of their sides, named as in `room/portal.left`.
    pub fn link(&mut self, from: &str, to: &str) -> &mut Self {
        self.link_from(from).with("to", to)
    }

    /// Begins a link by matrix. Add its `matrix`, `shift` and `room` as keys.
    pub fn link_from(&mut self, from: &str) -> &mut Self {
        self.header("link", true).with("from", from)
    }

    /// The level so far, as the text of a file.
    pub fn to_toml(&self) -> &str {
        &self.writer.text
    }

    /// The world. It has no folder, so it cannot name other files.
    ///
    /// # Errors
    /// If the level is not sound. The error lists every fault, with its line of
    /// [`to_toml`](Self::to_toml).
    pub fn build(&self) -> Result<World, Error> {
        World::parse(&self.writer.text)
    }

    fn header(&mut self, path: &str, one_of_many: bool) -> &mut Self {
        self.writer.header(path.split('.'), one_of_many);
        self
    }
}

/// The value of a key, for [`WorldBuilder::with`].
///
/// It is made from a number, a `bool`, text, a [`Color`], a point, a matrix, or an array, slice or
/// `Vec` of those.
#[derive(Clone, Debug)]
pub struct Value(write::Value);

impl Value {
    fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(write::Value::list(items.into_iter().map(|item| item.into().0)))
    }
}

macro_rules! value_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self(value.into())
            }
        }
    )*};
}
value_from!(f64, i32, bool, &str, String, Color, DVec2, DMat2);

impl<T: Into<Self>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::list(items)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::list(items)
    }
}

impl<T: Into<Self> + Clone> From<&[T]> for Value {
    fn from(items: &[T]) -> Self {
        Self::list(items.iter().cloned())
    }
}
