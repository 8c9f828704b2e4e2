//! The linked sides of a room's portals, and how each is glued.

use std::collections::HashMap;

use glam::{DAffine2, DMat2, DVec2};

use super::{Snapshot, Subject, edits::tidy};
use crate::app::editor::text::Change;
use crate::level::{PortalName, Scenery, Side, write::Value};
use crate::world::{Gate, Portal};

/// One end of a link.
pub(crate) struct Glue {
    pub link: Subject,
    /// Ordered so that the side is on their left.
    pub ends: [DVec2; 2],
    /// The same two points. The arrow at the link's other end is glued to this, head to head.
    pub arrow: [DVec2; 2],
    pub way: Way,
    pub far_room: usize,
    pub far_middle: DVec2,
    /// `None` for a portal that a link by matrix has made.
    pub far_portal: Option<String>,
    /// From this room's points to the far room's.
    to_far: DAffine2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Both,
    Out,
    In,
    /// A side that is linked to itself, with its ends swapped.
    HalfTurn,
}

impl Snapshot {
    pub fn glue_in(&self, room: usize) -> Vec<Glue> {
        let world = self.world();
        let mut glues = Vec::new();
        for gate in &world.gates {
            let [near, far] = [gate.portal, gate.far_portal].map(|it| &world.portals[it as usize]);
            if near.room == room {
                glues.push(self.way_out(gate, near, far));
            }
            if far.room == room && gate.one_way {
                glues.push(Glue {
                    link: self.written_link(gate.link),
                    ends: far.seen_from(gate.far_side),
                    arrow: matching(gate.far_ends, gate.ends, near),
                    way: Way::In,
                    far_room: near.room,
                    far_middle: near.ends[0].midpoint(near.ends[1]),
                    far_portal: near.name.clone(),
                    to_far: gate.map(),
                });
            }
        }
        glues
    }

    /// By the name of each of a room's portals: whether its left side is linked, and its right.
    pub fn linked_sides(&self, room: usize) -> HashMap<&String, [bool; 2]> {
        let sides = |portal: &Portal| portal.gates.map(|gate| gate.is_some());
        self.world()
            .portals_in(room)
            .filter_map(|it| Some((it.name.as_ref()?, sides(it))))
            .collect()
    }

    /// The link that leads out of a side.
    pub fn link_at(&self, end: &PortalName, side: Side) -> Option<Subject> {
        let world = self.world();
        let portal = world.portals_in(end.room).find(|it| it.name.as_ref() == Some(&end.portal))?;
        Some(self.written_link(world.gates[portal.gates[side as usize]? as usize].link))
    }

    /// Gives the room beyond a link this room's floor, lined up so that it shows no seam.
    pub fn continue_floor(&self, room: usize, glue: &Glue) -> Vec<Change> {
        let far = Subject::Room(glue.far_room).address();
        let floor =
            self.room_value(room, "floor").unwrap_or_else(|| Scenery::default().floor.color.into());
        let pattern = match self.room_value(room, "pattern") {
            Some(Value::Text(kind)) if kind != "none" => {
                moved(Value::table([("kind", kind.into())]), glue.to_far)
            }
            Some(table @ Value::Table(_)) => moved(table, glue.to_far),
            _ => "none".into(),
        };
        vec![Change::Set(far.key("floor"), floor), Change::Set(far.key("pattern"), pattern)]
    }

    fn way_out(&self, gate: &Gate, near: &Portal, far: &Portal) -> Glue {
        let (own, other) = ((gate.portal, gate.side), (gate.far_portal, gate.far_side));
        let leads = gate.one_way || own <= other;
        Glue {
            link: self.written_link(gate.link),
            ends: gate.ends,
            arrow: if leads { near.ends } else { matching(gate.ends, gate.far_ends, far) },
            way: match gate.one_way {
                true => Way::Out,
                false if own == other && gate.ends != gate.far_ends => Way::HalfTurn,
                false => Way::Both,
            },
            far_room: far.room,
            far_middle: far.ends[0].midpoint(far.ends[1]),
            far_portal: far.name.clone(),
            to_far: gate.map().inverse(),
        }
    }
}

/// `ends`, in the order that their `images` have in another portal.
fn matching([a, b]: [DVec2; 2], images: [DVec2; 2], other: &Portal) -> [DVec2; 2] {
    if images == other.ends { [a, b] } else { [b, a] }
}

fn moved(pattern: Value, map: DAffine2) -> Value {
    let rows = pattern.get("matrix").and_then(Value::as_points);
    let matrix = match rows.as_deref() {
        Some(&[top, bottom]) => map.matrix2 * DMat2::from_cols(top, bottom).transpose(),
        _ => map.matrix2,
    };
    let shift = pattern.get("shift").and_then(Value::as_point).unwrap_or_default();
    let rows = [matrix.row(0), matrix.row(1)].map(tidy);
    pattern.with("matrix", &rows[..]).with("shift", tidy(map.transform_point2(shift)))
}
