//! Rooms and the gluing between them, checked and indexed.

mod builder;
mod doorways;
mod links;
mod load;
mod outline;
mod pose;
mod ray;
mod room;
mod room_builder;

use std::sync::atomic::{AtomicU64, Ordering};

pub use builder::{Value, WorldBuilder};
pub(crate) use links::{Gate, Portal, opposite};
pub(crate) use load::Loaded;
pub(crate) use pose::within_scale_limit;
pub use pose::{Pose, RoomId};
pub(crate) use ray::{Leg, Pause, Ray, Stop, Trip};
pub(crate) use room::{Doors, Part, Passage, Purpose, Room, Segment};

use crate::{
    assets::{Diagnostic, Location},
    geometry::{Allowance, Tangle},
    level::{self, Level},
};

/// The most pieces that a level's lines may cut each other into.
const PIECES: usize = 4_000_000;
/// The most pairs of lines that may lie close enough to need comparing.
const COMPARISONS: usize = 200_000_000;

/// A level that is ready to be walked in, looked at and drawn. It never changes.
pub struct World {
    /// Tells worlds apart, for what is worked out once for each.
    pub(crate) id: u64,
    pub(crate) level: Level,
    /// Where the paths in the level start from.
    pub(crate) folder: Option<Location>,
    /// In the order of `level.rooms`. There is at least one.
    pub(crate) rooms: Vec<Room>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) gates: Vec<Gate>,
    /// Whether anything at all stops movement.
    pub(crate) has_obstacles: bool,
}

impl World {
    /// Builds as much of a level as is sound, and adds what is wrong with the rest to `errors`.
    pub(crate) fn build(mut level: Level, errors: &mut Vec<Diagnostic>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        if level.rooms.is_empty() {
            level.rooms.push(level::Room::default());
        }
        let links::Linker { mut portals, gates, .. } = links::Linker::new(&level, errors);
        let mut own = vec![Vec::new(); level.rooms.len()];
        portals.iter().zip(0..).for_each(|(portal, number)| own[portal.room].push(number));

        let mut allowance = Allowance { pieces: PIECES, comparisons: COMPARISONS };
        let (mut rooms, mut first_door) = (Vec::new(), 0);
        for (typed, own) in level.rooms.iter().zip(own) {
            let builder =
                room_builder::RoomBuilder::new(typed, &mut portals, own, &mut allowance, errors);
            match builder.build(first_door) {
                Ok(room) => rooms.push(room),
                Err(tangle) => {
                    errors.push(tangled(typed, tangle));
                    return Self::build(bare(level), errors);
                }
            }
            first_door += typed.doors.len() as u32;
        }
        // A portal with no pieces has been reported. Nothing can come out of it.
        let dead_end = |gate: &Gate| portals[gate.far_portal as usize].pieces.is_empty();
        if gates.iter().any(dead_end) {
            level.links.clear();
            return Self::build(level, &mut Vec::new());
        }
        let mut segments = rooms.iter().flat_map(|room| &room.segments);
        let has_obstacles =
            segments.any(|s| s.stops.iter().any(|stops| stops.has(Purpose::Motion)));
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, level, folder: None, rooms, portals, gates, has_obstacles }
    }

    /// The player's pose at the start.
    pub fn start(&self) -> Pose {
        let player = &self.level.player;
        self.place(player.room, player.at, player.frame)
    }

    pub(crate) fn all_doors_open(&self) -> Vec<bool> {
        vec![true; self.level.rooms.iter().map(|room| room.doors.len()).sum()]
    }

    /// Every room, in the order of the level.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomId> + use<> {
        (0..self.rooms.len()).map(RoomId)
    }

    /// The room with this name.
    pub fn room(&self, name: &str) -> Option<RoomId> {
        self.level.rooms.iter().position(|room| room.name == name).map(RoomId)
    }

    /// The name of a room, or `""` if this world has no such room.
    pub fn room_name(&self, room: RoomId) -> &str {
        self.level.rooms.get(room.0).map_or("", |room| &room.name)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("World");
        fields
            .field("title", &self.level.title)
            .field("rooms", &self.rooms.len())
            .finish_non_exhaustive()
    }
}

/// The level with empty rooms.
fn bare(level: Level) -> Level {
    let empty =
        |room: level::Room| level::Room { name: room.name, span: room.span, ..Default::default() };
    Level { rooms: level.rooms.into_iter().map(empty).collect(), links: Vec::new(), ..level }
}

fn tangled(room: &level::Room, tangle: Tangle) -> Diagnostic {
    let message = match tangle {
        Tangle::TooManyPieces => {
            format!("crossing lines cut the level into more than the limit of {PIECES} segments")
        }
        Tangle::TooManyComparisons => {
            format!(
                "the level is over the limit of {COMPARISONS} pairs of lines that lie close together"
            )
        }
        Tangle::Knot => "too many lines of this room cross at almost the same point".to_owned(),
    };
    Diagnostic::error(room.span.clone(), message).help("use fewer or shorter lines in this room")
}
