//! The Link tool: two clicks on the sides of portals.

use glam::DVec2;

use super::Camera;
use crate::app::editor::document::{Snapshot, Subject};
use crate::app::editor::state::State;
use crate::geometry::{nearest, orient};
use crate::level::{ItemKind, PortalName, Side};

/// How far from a portal its sides can be clicked, in the window's points.
const REACH: f64 = 36.0;

/// One side of a portal of the room on the plan.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Facing {
    pub end: PortalName,
    pub side: Side,
    /// Ordered so that the side is on their left.
    pub ends: [DVec2; 2],
}

pub(super) fn sides(level: &Snapshot, room: usize) -> Vec<Facing> {
    let mut sides = Vec::new();
    for thing in level.things_in(room).iter().filter(|it| it.subject.is(ItemKind::Portal)) {
        let (Some(name), &[a, b]) = (&thing.name, thing.geometry.points()) else { continue };
        sides.extend([(Side::Left, [a, b]), (Side::Right, [b, a])].map(|(side, ends)| Facing {
            end: PortalName { room, portal: name.clone(), side: Some(side) },
            side,
            ends,
        }));
    }
    sides
}

pub(super) fn side_at(state: &State, camera: &Camera, point: DVec2) -> Option<Facing> {
    let distance = |facing: &Facing| nearest(facing.ends, point).distance(point);
    (sides(&state.now(), state.room).into_iter())
        .filter(|it| orient(it.ends[0], it.ends[1], point) >= 0.0)
        .filter(|it| distance(it) <= camera.units(REACH))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// `first` holds the side of the first click. With `both`, the sides behind the two are linked too.
pub(super) fn click(
    state: &mut State,
    first: &mut Option<Facing>,
    clicked: Option<Facing>,
    both: bool,
) {
    let now = state.now();
    let Some(clicked) = clicked else {
        return state.refuse(match sides(&now, state.room).is_empty() {
            true => "This room has no portal yet. Draw one with the Portal tool.",
            false => "Click one of the tabs beside a portal.",
        });
    };
    if let Some(link) = now.link_at(&clicked.end, clicked.side) {
        state.selection = vec![link];
        return state.refuse("That side is already in this link. Delete the link to free it.");
    }
    let Some(from) = first.take() else {
        state.selection.clear();
        *first = Some(clicked);
        return;
    };
    let behind = |it: &Facing| {
        let side = it.side.opposite();
        now.link_at(&it.end, side)
            .is_none()
            .then(|| PortalName { side: Some(side), ..it.end.clone() })
    };
    let mut changes = now.link(&from.end, &clicked.end);
    // A portal's own two sides are each other's backs.
    if both && (from.end.room, &from.end.portal) != (clicked.end.room, &clicked.end.portal) {
        let Some((from_back, to_back)) = behind(&from).zip(behind(&clicked)) else {
            *first = Some(from);
            return state.refuse("The back of one of these portals is already in a link.");
        };
        if from.side == clicked.side {
            changes.extend(now.link(&from_back, &to_back));
        } else {
            let [from, to] = [from_back, to_back].map(|end| PortalName { side: None, ..end });
            changes = now.link(&from, &to);
        }
    }
    if state.edit("Link", Ok(changes)) {
        state.selection = vec![Subject::Link(now.tree.root.list("link").len())];
        let shows_seam = state.now().findings.iter().any(|finding| {
            state.selection == [finding.subject]
                && finding.diagnostic.kind == Some("floor-mismatch")
        });
        state.say(match shows_seam && from.end.room != clicked.end.room {
            true => "Linked. Match floors, on the right, hides the seam. Space walks through.",
            false => "Linked. Point at the floor and press Space to walk through.",
        });
    }
}
