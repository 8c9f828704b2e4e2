//! Rooms and the gluing between them, checked and indexed.

mod build;
mod builder;
mod crossing;
mod dart;
mod doorways;
mod edit;
mod fan;
mod fit;
mod flood;
mod gate;
mod items;
mod links;
mod load;
mod model;
mod names;
mod portals;
mod pose;
mod ray;
mod reach;
mod room;
mod room_builder;
#[cfg(feature = "app")]
mod surface;
#[cfg(test)]
mod tests;

pub use builder::{Value, WorldBuilder};
pub(crate) use crossing::SAME_PLACE;
pub(crate) use dart::Dart;
pub(crate) use edit::Changed;
pub(crate) use fan::{Fan, Lap, SAME_ANGLE, place_key, torn_fans};
pub(crate) use flood::Flood;
pub(crate) use gate::Gate;
pub use gate::Glue;
pub(crate) use items::Item;
pub use model::World;
pub(crate) use pose::WorldId;
pub use pose::{Pose, RoomId};
pub(crate) use ray::{Leg, Pause, Ray, Stop};
pub(crate) use reach::Reach;
pub(crate) use room::{Doors, Part, Passage, Purpose, Room};
#[cfg(feature = "app")]
pub(crate) use surface::{ConePoint, Surface};
#[cfg(feature = "app")]
pub(crate) use {doorways::opens_any, gate::Portal, ray::Trip};
#[cfg(feature = "gpu")]
pub(crate) use {load::Loaded, room::Segment, room::is_open};
