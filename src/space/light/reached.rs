//! What a lamp's light has reached, so that it can be kept for as long as none of that changes.

use glam::DVec2;

use crate::geometry::{Bounds, BoundsTree, edges, snap_distance};
use crate::space::sight::Sight;
use crate::world::{Doors, Part, Room, World, WorldId, is_open};

/// A wedge reaches what is within this share of its size.
const MARGIN: f64 = 1e-6;

/// Something that may change, as it was when light reached it.
#[derive(Clone, Copy)]
pub(super) enum Reached {
    Room(usize, WorldId),
    Portal(u32, WorldId),
    Door(u32, bool),
}

impl Reached {
    pub fn is_unchanged(self, world: &World, doors: &Doors) -> bool {
        match self {
            Self::Room(room, revision) => world.rooms[room].revision == revision,
            Self::Portal(portal, revision) => {
                world.portals.get(portal as usize).is_some_and(|it| it.revision == revision)
            }
            Self::Door(door, was_open) => is_open(door, doors) == was_open,
        }
    }
}

/// A room's portals and doors. Open ones end no wedge, so they have to be looked for.
struct Switches {
    revision: WorldId,
    /// The last lamp that reached the room.
    lamp: u64,
    /// Each one's segment, and the last lamp that reached it.
    all: Vec<(usize, u64)>,
    tree: BoundsTree,
}

impl Switches {
    fn new(room: &Room) -> Self {
        let is_switch =
            |&it: &usize| matches!(room.segments[it].part, Part::Portal(_) | Part::Door(_));
        let all = Vec::from_iter((0..room.segments.len()).filter(is_switch).map(|it| (it, 0)));
        let tree = BoundsTree::new(all.iter().map(|&(it, _)| Bounds::of(room.segments[it].ends)));
        Self { revision: room.revision, lamp: 0, all, tree }
    }
}

/// Notes each thing once for a lamp.
#[derive(Default)]
pub(super) struct Witness {
    rooms: Vec<Option<Switches>>,
    /// Counts from 1.
    lamp: u64,
}

impl Witness {
    pub fn begin_lamp(&mut self, world: &World) {
        self.rooms.resize_with(world.rooms.len(), || None);
        self.lamp += 1;
    }

    pub fn note(&mut self, world: &World, doors: &Doors, sight: &Sight, found: &mut Vec<Reached>) {
        for view in &sight.views {
            let (room, known) = (&world.rooms[view.room], &mut self.rooms[view.room]);
            known.take_if(|switches| switches.revision != room.revision);
            let switches = known.get_or_insert_with(|| Switches::new(room));
            if std::mem::replace(&mut switches.lamp, self.lamp) != self.lamp {
                found.push(Reached::Room(view.room, room.revision));
            }
        }
        for wedge in &sight.wedges {
            let view = &sight.views[wedge.view as usize];
            let switches = self.rooms[view.room].as_mut().filter(|it| !it.all.is_empty());
            let Some(Switches { all, tree, .. }) = switches else { continue };
            let corners = wedge.corners().map(|corner| view.to_room(corner));
            let bounds = Bounds::of(corners);
            let margin = MARGIN * bounds.size().max_element()
                + snap_distance(corners[0].abs().max_element());
            tree.search(bounds.grown(margin), |switch| {
                let (segment, lamp) = &mut all[switch];
                let segment = &world.rooms[view.room].segments[*segment];
                if *lamp != self.lamp && !is_apart(corners, segment.ends, margin) {
                    *lamp = self.lamp;
                    found.extend(match segment.part {
                        Part::Portal(it) => {
                            Some(Reached::Portal(it, world.portals[it as usize].revision))
                        }
                        Part::Door(it) => Some(Reached::Door(it, is_open(it, doors))),
                        _ => None,
                    });
                }
            });
        }
    }
}

/// Whether a gap wider than `margin` runs between a wedge and a segment, along a side of either.
fn is_apart(corners: [DVec2; 4], ends: [DVec2; 2], margin: f64) -> bool {
    edges(&corners).chain([ends]).any(|[a, b]| {
        let across = (b - a).perp().normalize_or_zero();
        let span = |points: &[DVec2]| {
            let places = points.iter().map(|point| across.dot(point - a));
            places.fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
        };
        let (wedge, segment) = (span(&corners), span(&ends));
        (wedge[0] - segment[1]).max(segment[0] - wedge[1]) > margin
    })
}
