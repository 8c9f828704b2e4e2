//! From a level to a world.

use std::{collections::BTreeSet, sync::Arc};

use super::gate::{Gate, Portal};
use super::items::Items;
use super::links::Linker;
use super::model::{Spare, World};
use super::names::Names;
use super::pose::WorldId;
use super::room::Room;
use super::room_builder::{Built, RoomBuilder, Typed};
use crate::assets::limits::{COMPARISONS, PORTALS, SEGMENTS};
use crate::assets::{Diagnostic, Location, Span};
use crate::geometry::{Allowance, Tangle};
use crate::level::{self, Level, Settings, Side};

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
        for (room, own) in level.rooms.iter().zip(own) {
            let level::Room { name, span, walls, scenery, objects, .. } = room;
            let (shapes, doors) = (&scenery.shapes, &objects.doors);
            let typed = Typed { name, span, walls, shapes, doors, first_door, earlier: None };
            let own = own.into_iter().map(|number| (number, &portals[number as usize])).collect();
            match RoomBuilder::new(typed, own, &mut allowance, errors).build() {
                Ok(built) => {
                    errors.extend(faults(&built, &portals));
                    rooms.push(Room::new(built.layout, built.pieces, &mut portals));
                }
                Err(tangle) => {
                    errors.push(tangled(span, tangle));
                    return Self::build(bare(level), folder, errors, patience);
                }
            }
            first_door += doors.len() as u32;
        }
        // A portal with no pieces has been reported. Nothing can come out of it.
        let dead_end = |gate: &Gate| portals[gate.far_portal as usize].pieces.is_empty();
        if gates.iter().any(dead_end) {
            level.links.clear();
            return Self::build(level, folder, &mut Vec::new(), patience);
        }
        let spare = Spare {
            portals: PORTALS.saturating_sub(portals.len()),
            segments: SEGMENTS.saturating_sub(level.segments),
            pieces: allowance.pieces,
            slots: Vec::new(),
            link: level.links.len(),
        };
        let items = Items::new(&level.rooms);
        let Level { settings: Settings { about, style, audio, behaviour, allow }, player, .. } =
            level;
        let (walls, scenery, objects): (Vec<_>, Vec<_>, Vec<_>) =
            level.rooms.into_iter().map(|it| (it.walls, it.scenery, it.objects)).collect();
        Self {
            id: WorldId::new(),
            revision: WorldId::new(),
            names: Arc::new(Names::new(&rooms, &portals)),
            obstacles: rooms.iter().map(|room| room.obstacles).sum(),
            rooms,
            portals,
            gates,
            links: level.links.into_iter().map(|link| link.from).collect(),
            all_open: vec![true; first_door as usize].into(),
            walls: walls.into(),
            spare,
            segments_built: 0,
            player,
            behaviour,
            audio: Arc::new(audio),
            objects: objects.into(),
            style,
            scenery: scenery.into(),
            items: Arc::new(items),
            allowed: allow,
            about,
            folder,
        }
    }
}

/// Of a room's portals: those that are linked where an earlier one is, and those with no pieces.
fn faults(built: &Built, portals: &[Portal]) -> Vec<Diagnostic> {
    let is_linked =
        |&(number, side): &(u32, Side)| portals[number as usize].gates[side as usize].is_some();
    let mut edges = Vec::from_iter(built.pieces.iter().flatten().flatten().copied());
    edges.sort_unstable();
    edges.dedup();
    let later = edges
        .iter()
        .flat_map(|&it| built.layout.portals_on(it).iter().copied().filter(is_linked).skip(1));
    let clashing = BTreeSet::from_iter(later.map(|(number, _)| number));
    let fault = |number: u32, message, help| {
        Diagnostic::error(portals[number as usize].span.clone(), message).help(help)
    };
    let clashes = clashing.into_iter().map(|number| {
        let message = "this portal lies on another, and both are linked on the same side";
        fault(number, message, "move one of them, or link only one side of each")
    });
    let too_short = built.too_short().map(|number| {
        fault(number, "this portal is too short for its ends to be told apart", "make it longer")
    });
    clashes.chain(too_short).collect()
}

/// The level with empty rooms.
fn bare(level: Level) -> Level {
    let empty =
        |room: level::Room| level::Room { name: room.name, span: room.span, ..Default::default() };
    Level { rooms: level.rooms.into_iter().map(empty).collect(), links: Vec::new(), ..level }
}

pub(super) fn tangled(room: &Span, tangle: Tangle) -> Diagnostic {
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
    Diagnostic::error(room.clone(), message).help("use fewer or shorter lines in this room")
}
