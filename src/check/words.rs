//! How warnings name things.

use glam::DVec2;

use crate::world::World;

/// A point as a level would write it, without the noise of rounding.
pub(super) fn written(point: DVec2) -> String {
    let DVec2 { x, y } = (point * 1e6).round() / 1e6 + DVec2::ZERO;
    format!("[{x}, {y}]")
}

/// A portal as a link would name it.
pub(super) fn portal_name(world: &World, portal: u32) -> String {
    let portal = &world.portals[portal as usize];
    let room = &world.rooms[portal.room].name;
    match &portal.name {
        Some(name) => format!("`{room}/{name}`"),
        None => format!("the portal that this link makes in `{room}`"),
    }
}
