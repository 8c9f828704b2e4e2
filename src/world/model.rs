//! What a world is made of, and putting a pose in one.

use std::{fmt, sync::Arc};

use glam::{DMat2, DVec2};

use super::gate::{Gate, Portal};
use super::items::Items;
use super::names::Names;
use super::pose::{Pose, RoomId, WorldId, within_scale_limit};
use super::room::Room;
use crate::assets::{Error, Location, limits};
use crate::geometry::{hair, nearest, snap_distance};
use crate::level::{
    About, Audio, Behaviour, Objects, Player, PortalRef, Scenery, Side, Spanned, Style, Wall,
};
use crate::script::Script;

/// A level that is ready to be walked in, looked at and drawn.
///
/// A clone shares its rooms with the original, and each takes the other's poses.
#[derive(Clone)]
pub struct World {
    pub(crate) id: WorldId,
    /// Differs for each world, and after each change to its portals or links.
    pub(crate) revision: WorldId,
    /// In the order of the level. There is at least one.
    pub(crate) rooms: Vec<Room>,
    pub(crate) portals: Vec<Portal>,
    /// An edit may renumber any of them.
    pub(crate) gates: Vec<Gate>,
    /// By link of the level: its `from`, as written. An edit may since have undone it.
    pub(crate) links: Arc<[PortalRef]>,
    /// The [`Doors`](super::Doors) in which every one is open.
    pub(crate) all_open: Arc<[bool]>,
    pub(super) names: Arc<Names>,
    /// The sum of the rooms'.
    pub(super) obstacles: usize,
    /// By room, as typed, so that it can be built again.
    pub(super) walls: Arc<[Vec<Wall>]>,
    pub(super) spare: Spare,
    /// In all the rooms that edits have built again, which is a measure of their work. It wraps.
    pub(crate) segments_built: usize,

    // The rest is kept for the layers above, each of which is given only a world.
    /// For a game: who plays, and by room what with.
    pub(crate) player: Player,
    pub(crate) behaviour: Behaviour,
    pub(crate) audio: Arc<Audio>,
    pub(crate) objects: Arc<[Objects]>,
    /// For a picture: how it is drawn, and by room what is in it.
    pub(crate) style: Style,
    pub(crate) scenery: Arc<[Scenery]>,
    pub(crate) items: Arc<Items>,
    /// For a check: the kinds of warning to leave out.
    pub(crate) allowed: Vec<String>,
    pub(crate) about: About,
    /// Where the paths in the level start from.
    pub(crate) folder: Option<Location>,
}

/// What edits may still use.
#[derive(Clone)]
pub(super) struct Spare {
    /// What the level leaves of its limits.
    pub portals: usize,
    pub segments: usize,
    pub pieces: usize,
    /// The numbers of portals that were removed.
    pub slots: Vec<u32>,
    /// The first number that no link has had.
    pub link: usize,
}

impl World {
    /// The player's pose at the start.
    pub fn start(&self) -> Pose {
        self.place(self.player.room, self.player.at, self.player.frame)
    }

    /// Every room, in the order of the level.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomId> + use<> {
        let world = self.id;
        (0..self.rooms.len()).map(move |index| RoomId { world, index })
    }

    /// The room with this name.
    pub fn room(&self, name: &str) -> Option<RoomId> {
        self.names.room(name).map(|index| RoomId { world: self.id, index })
    }

    /// The name of a room, or `""` if this world has no such room.
    pub fn room_name(&self, room: RoomId) -> &str {
        if room.world == self.id { &self.rooms[room.index].name } else { "" }
    }

    /// A room's own coordinates as a pose, which may lie on a wall. It is for drawing.
    pub(crate) fn origin(&self, room: usize) -> Pose {
        Pose { world: self.id, room, at: DVec2::ZERO, frame: DMat2::IDENTITY }
    }

    /// Whether anything at all stops movement.
    pub(crate) fn has_obstacles(&self) -> bool {
        self.obstacles > 0
    }

    /// The portal that a link means by `portal` or `room/portal`.
    pub(crate) fn portal_named(&self, name: &str) -> Result<u32, Error> {
        self.names.portal(name, &self.rooms)
    }

    /// The portal of a room that has this name.
    pub(crate) fn portal_in(&self, room: usize, name: &str) -> Option<u32> {
        self.names.portal_in(room, name)
    }

    /// Without its room's. One that a link made has none.
    pub(crate) fn portal_name(&self, portal: u32) -> Option<&str> {
        self.portals.get(portal as usize)?.name.as_deref()
    }

    /// The gates, with those of each link together.
    pub(crate) fn gates_by_link(&self) -> Vec<&Gate> {
        let mut gates = Vec::from_iter(&self.gates);
        gates.sort_by_key(|gate| gate.link);
        gates
    }

    /// Each script that the level or an actor names, as often as it is named.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Spanned<Arc<Script>>> {
        let actors = self.objects.iter().flat_map(|room| &room.actors);
        self.behaviour.script.iter().chain(actors.flat_map(|actor| &actor.behaviour.script))
    }

    /// None for a room that is not there.
    pub(crate) fn portals_in(&self, room: usize) -> impl Iterator<Item = &Portal> + Clone {
        let numbers = self.rooms.get(room).into_iter().flat_map(|room| &room.portals);
        numbers.map(|&number| &self.portals[number as usize])
    }

    /// The pose at a point of a room. A point exactly on a portal is put a hair inside its linked
    /// side, the left one if both are linked.
    ///
    /// # Errors
    /// If the room is not one of this world's, a coordinate is beyond ±10⁶, or the frame scales
    /// some direction by more than 10⁶ or less than 10⁻⁶.
    pub fn pose(&self, room: RoomId, at: DVec2, frame: DMat2) -> Result<Pose, Error> {
        self.must_own(room)?;
        if !limits::holds(at) {
            Err(Error::new(format!(
                "({}, {}) is beyond the coordinate limit of ±1000000",
                at.x, at.y
            )))
        } else if !within_scale_limit(frame) {
            Err(Error::new(
                "a frame needs an inverse, and is limited to scales from 0.000001 to 1000000",
            ))
        } else {
            Ok(self.place(room.index, at, frame))
        }
    }

    pub(crate) fn must_own(&self, room: RoomId) -> Result<(), Error> {
        match room.world == self.id {
            true => Ok(()),
            false => Err(Error::new("that room belongs to another world")),
        }
    }

    /// [`World::pose`] for values that are known to be sound.
    pub(crate) fn place(&self, room: usize, mut at: DVec2, frame: DMat2) -> Pose {
        let mesh = &self.rooms[room].mesh;
        let mut triangle = mesh.locate(at);
        if !mesh.holds(triangle, at, 64.0 * hair(at)) {
            if let Some(inside) = self.off_portal(room, at) {
                at = inside;
                triangle = mesh.locate(at);
            }
            at = mesh.off_faces(triangle, at);
        }
        Pose { world: self.id, room, at, frame }
    }

    /// [`World::place`], but for a point on a wall one pose in each triangle that touches it.
    #[cfg(feature = "app")]
    pub(crate) fn poses_round(&self, room: usize, at: DVec2) -> Vec<Pose> {
        let (pose, mesh) = (self.place(room, at, DMat2::IDENTITY), &self.rooms[room].mesh);
        if pose.at == at || self.off_portal(room, at).is_some() {
            return vec![pose];
        }
        let inside = |triangle| Pose { at: mesh.inside(triangle, at), ..pose };
        mesh.touching(at).into_iter().map(inside).collect()
    }

    /// For a point on a linked portal, one just inside its linked side.
    fn off_portal(&self, room: usize, at: DVec2) -> Option<DVec2> {
        let portals = self.portals_in(room);
        // Well under a hair, so that a pose which is placed again keeps its side.
        let on = portals.filter(|portal| nearest(portal.ends, at).distance(at) <= hair(at) / 4.0);
        let (portal, side) = Side::BOTH.into_iter().find_map(|side| {
            on.clone().find_map(|portal| portal.gates[side as usize].map(|_| (portal, side)))
        })?;
        let [a, b] = portal.seen_from(side);
        let step = 2.0 * snap_distance(a.abs().max(b.abs()).max_element());
        let normal = (b - a).perp().normalize();
        let pieces = [portal.pieces.first(), portal.pieces.last()];
        let Some(end) = (0..2).find(|&end| at.distance(portal.ends[end]) < step) else {
            return Some(at + normal * step);
        };
        // At an end, there is a side only toward the middle, and in a sharp corner only just.
        let aside = at + (normal + (a + b - 2.0 * at).normalize_or_zero() / 3.0) * step;
        let inside = self.rooms[room].mesh.inside(pieces[end]?[side as usize] / 3, aside);
        // A sliver along the portal has room only far from its end.
        Some(if inside.distance(at) < 32.0 * step { inside } else { aside })
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("World");
        fields.field("title", &self.about.title).field("rooms", &self.rooms.len());
        fields.finish_non_exhaustive()
    }
}
