//! Warnings about a world that is valid but will disappoint.

mod cones;
mod floors;
mod gaps;
mod goals;
mod reach;
mod spoke;
mod start;
#[cfg(test)]
mod tests;

#[cfg(any(feature = "app", test))]
pub(crate) use cones::cone_points;
use glam::DVec2;
use reach::Reach;

use crate::{assets::Diagnostic, world::World};

/// The warnings that the level does not allow, in the order of the file.
pub(crate) fn warnings(world: &World) -> Vec<Diagnostic> {
    let reach = Reach::new(world);
    let mut warnings = reach.unreachable_rooms();
    let gaps = gaps::find(&reach);
    warnings.extend(cones::warnings(&reach, &gaps));
    warnings.extend(gaps.iter().map(|gap| gap.warning(world)));
    warnings.extend(floors::warnings(&reach));
    warnings.extend(start::warning(world));
    warnings.extend(goals::warnings(&world.level));
    warnings.retain(|warning| !world.level.allow.iter().any(|kind| warning.kind == Some(kind)));
    warnings.sort_by(|a, b| (a.span.start, &a.message).cmp(&(b.span.start, &b.message)));
    // Each side of a one-way portal finds the same fault.
    warnings.dedup();
    warnings
}

impl World {
    /// What `unflat check` would warn of, such as a portal's end in the open. Each is one line that
    /// starts with the name by which a level can allow it, as in `gap: …`.
    pub fn warnings(&self) -> Vec<String> {
        let line =
            |found: Diagnostic| format!("{}: {}", found.kind.unwrap_or_default(), found.message);
        warnings(self).into_iter().map(line).collect()
    }
}

/// A point as a level would write it, without the noise of rounding.
fn written(point: DVec2) -> String {
    let DVec2 { x, y } = (point * 1e6).round() / 1e6 + DVec2::ZERO;
    format!("[{x}, {y}]")
}

/// A portal as a link would name it.
fn portal_name(world: &World, portal: u32) -> String {
    let portal = &world.portals[portal as usize];
    let room = &world.level.rooms[portal.room];
    match portal.typed {
        Some(typed) => format!("`{}/{}`", room.name, room.portals[typed].name),
        None => format!("the portal that this link makes in `{}`", room.name),
    }
}
