//! From a level to a world.

use super::items::Items;
use super::links::{Gate, Linker};
use super::model::World;
use super::pose::WorldId;
use super::room::Purpose;
use super::room_builder::RoomBuilder;
use crate::assets::limits::COMPARISONS;
use crate::assets::{Diagnostic, Location};
use crate::geometry::{Allowance, Tangle};
use crate::level::{self, Level, Settings};

/// The most pieces that a level's lines may cut each other into.
const PIECES: usize = 4_000_000;

impl World {
    /// One room with nothing in the way, to draw a figure on.
    #[cfg(feature = "app")]
    pub(crate) fn plane(scenery: level::Scenery) -> Self {
        let rooms = vec![level::Room { scenery, ..Default::default() }];
        Self::build(Level { rooms, ..Level::default() }, None, &mut Vec::new(), usize::MAX)
    }

    /// Builds as much of a level as is sound, and adds what is wrong with the rest to `errors`.
    /// A level that is known to be faulty is left empty if it has over `patience` segments and rooms.
    pub(crate) fn build(
        mut level: Level,
        folder: Option<Location>,
        errors: &mut Vec<Diagnostic>,
        patience: usize,
    ) -> Self {
        if level.rooms.is_empty() {
            level.rooms.push(level::Room::default());
        }
        let Linker { mut portals, gates, .. } = Linker::new(&level, errors);
        if !errors.is_empty() && level.segments + level.rooms.len() > patience {
            let empty = Level { settings: level.settings, ..Level::default() };
            return Self::build(empty, folder, errors, usize::MAX);
        }
        let mut own = vec![Vec::new(); level.rooms.len()];
        portals.iter().zip(0..).for_each(|(portal, number)| own[portal.room].push(number));

        let mut allowance = Allowance { pieces: PIECES, comparisons: COMPARISONS };
        let (mut rooms, mut first_door) = (Vec::new(), 0);
        for (typed, own) in level.rooms.iter().zip(own) {
            let builder = RoomBuilder::new(typed, &mut portals, own, &mut allowance, errors);
            match builder.build(first_door) {
                Ok(room) => rooms.push(room),
                Err(tangle) => {
                    errors.push(tangled(typed, tangle));
                    return Self::build(bare(level), folder, errors, patience);
                }
            }
            first_door += typed.objects.doors.len() as u32;
        }
        // A portal with no pieces has been reported. Nothing can come out of it.
        let dead_end = |gate: &Gate| portals[gate.far_portal as usize].pieces.is_empty();
        if gates.iter().any(dead_end) {
            level.links.clear();
            return Self::build(level, folder, &mut Vec::new(), patience);
        }
        let mut segments = rooms.iter().flat_map(|room| &room.segments);
        let has_obstacles =
            segments.any(|s| s.stops.iter().any(|stops| stops.has(Purpose::Motion)));
        let items = Items::new(&level.rooms);
        let Level { settings: Settings { about, style, behaviour, allow }, player, .. } = level;
        let (scenery, objects) = level.rooms.into_iter().map(|it| (it.scenery, it.objects)).unzip();
        Self {
            id: WorldId::new(),
            revision: WorldId::new(),
            rooms,
            portals,
            gates,
            links: level.links.into_iter().map(|link| link.from).collect(),
            has_obstacles,
            all_open: vec![true; first_door as usize],
            player,
            behaviour,
            objects,
            style,
            scenery,
            items,
            allowed: allow,
            about,
            folder,
        }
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
