//! Points round which the world does not close up.

use std::collections::HashSet;

use super::gaps::Gap;
use super::words::{portal_name, written};
use crate::assets::Diagnostic;
use crate::world::{Fan, Lap, Reach, SAME_ANGLE, World, place_key, torn_fans};

/// A gap leaves a portal's end in the open too, but it has a warning of its own.
pub(super) fn warnings(reach: &Reach<'_>, gaps: &[Gap]) -> Vec<Diagnostic> {
    let beside_gaps: HashSet<_> =
        gaps.iter().flat_map(|gap| gap.across.map(|at| place_key(&(gap.room, at)))).collect();
    let mut fans = torn_fans(reach);
    fans.retain(|(_, fan)| !fan.places.iter().any(|place| beside_gaps.contains(&place_key(place))));
    fans.iter().map(|(portal, fan)| warning(*portal, fan, reach.world)).collect()
}

fn warning(portal: u32, fan: &Fan, world: &World) -> Diagnostic {
    let short = |degrees: f64| (degrees * 100.0).round() / 100.0;
    let degrees = short(fan.degrees);
    let fault = match fan.end {
        Lap::Home if (degrees - 360.0).abs() <= SAME_ANGLE => {
            "a lap of 360° round it scales or shears the world".into()
        }
        // The lap went there and back.
        Lap::Home if fan.has_mirror => format!(
            "mirrors meet there at {}°, and their reflections do not fit together",
            short(fan.degrees / 2.0)
        ),
        Lap::Home => format!("the angle round it is {degrees}°, not 360°"),
        Lap::Wall => format!("the angle round it, from wall to wall, is {degrees}°: over 360°"),
        Lap::Lost => "a turn round it passes a one-way link and never comes back".into(),
    };
    let (vertex, name) = (written(fan.vertex), portal_name(world, portal));
    let portal = &world.portals[portal as usize];
    let message = format!("the world does not close up round {vertex} on {name}: {fault}");
    Diagnostic::warning("cone-point", portal.span.clone(), message)
        .gist(fault)
        .at(portal.room, fan.vertex)
        .help("hide the point in a wall or a solid, or accept it with `allow = [\"cone-point\"]`")
}
