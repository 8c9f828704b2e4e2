//! Making a world in code. It is written as a level's text, so one reader judges every world.

#[cfg(test)]
mod tests;
mod value;

use glam::DVec2;
pub use value::Value;

use super::World;
use crate::assets::Error;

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
    text: String,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl WorldBuilder {
    /// An empty level. Keys that are added now go at the top of it.
    pub fn new() -> Self {
        Self { text: "format = 1\n".into() }
    }

    /// Adds a key to the latest table. A dot reaches into a table, as in `circle.radius`.
    pub fn with(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.text += &format!("{} = {}\n", dotted(key), value.into().0);
        self
    }

    /// Says where the player starts.
    pub fn player(&mut self, room: &str, at: impl Into<DVec2>) -> &mut Self {
        self.header("[player]").with("room", room).with("at", at.into())
    }

    /// Begins a room.
    pub fn room(&mut self, name: &str) -> &mut Self {
        self.header("[[room]]").with("name", name)
    }

    /// Adds an item of any kind that the format has, such as `ball` or `light`, with no keys yet.
    pub fn item(&mut self, kind: &str) -> &mut Self {
        self.header(&format!("[[room.{}]]", dotted(kind)))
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
        self.header("[[link]]").with("from", from)
    }

    /// The level so far, as the text of a file.
    pub fn to_toml(&self) -> &str {
        &self.text
    }

    /// The world. It has no folder, so it cannot name other files.
    ///
    /// # Errors
    /// If the level is not sound. The error lists every fault, with its line of
    /// [`to_toml`](Self::to_toml).
    pub fn build(&self) -> Result<World, Error> {
        World::parse(&self.text)
    }

    fn header(&mut self, header: &str) -> &mut Self {
        self.text.extend(["\n", header, "\n"]);
        self
    }
}

/// Each part is quoted if it needs to be, so that it cannot be read as anything but a key.
fn dotted(key: &str) -> String {
    key.split('.').map(|part| toml_edit::Key::new(part).to_string()).collect::<Vec<_>>().join(".")
}
