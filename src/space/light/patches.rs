//! Light as plain geometry in the coordinates of the rooms that it falls on.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2, Vec3};

use crate::geometry::{Bounds, nearest};
use crate::level::Glow;
use crate::space::sight::{End, Sight, Tiling};
use crate::world::World;

/// A beam is left out if it is thinner than this share of its light's range.
const THINNEST: f64 = 1e-10;

/// One half of the penumbra behind a corner. It corrects the light of the lamp's middle.
#[derive(Clone, Copy)]
pub(super) struct Fin {
    /// From the lamp, in its own frame.
    pub corner: DVec2,
    pub slope: DVec2,
    pub adds: bool,
}

/// Light that spreads from one point into one room along one route.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    room: usize,
    pub bounds: Bounds,
    beams: Range<usize>,
    /// Where the lamp or the corner that it spreads from appears.
    pub apex: DVec2,
    /// From the room to where the lamp is the origin and its range is 1.
    pub to_lamp: DAffine2,
    /// Of the lamp, as a share of its range.
    pub radius: f64,
    /// Negative for the half of a penumbra that takes light away.
    pub color: Vec3,
    /// Of a penumbra. In the unit direction `u` from the apex, in the lamp's frame, it carries the
    /// share `1/2 + slope·u` of the light.
    pub slope: Option<DVec2>,
}

/// One wedge of a patch.
#[derive(Clone, Debug)]
pub(crate) struct Beam {
    /// Out along one flank and back along the other, which the patch's next beam may share.
    pub corners: [DVec2; 4],
    pub bounds: Bounds,
    /// False if it begins at the apex.
    pub has_near_side: bool,
    pub end: End,
    /// Whether it ends where it would leave a solid.
    pub is_in_solid: bool,
}

#[derive(Default)]
pub(super) struct Patches {
    /// By room, once they are sorted.
    patches: Vec<Patch>,
    beams: Vec<Beam>,
}

impl Patches {
    pub fn clear(&mut self) {
        self.patches.clear();
        self.beams.clear();
    }

    /// Adds what a lamp's middle sees, or what a fin's corner does. The tiling is only memory.
    pub fn add(
        &mut self,
        world: &World,
        (sight, tiling): (&Sight, &mut Tiling),
        glow: Glow,
        fin: Option<Fin>,
    ) {
        let apex = fin.map_or(DVec2::ZERO, |fin| fin.corner);
        let to_lamp = DAffine2::from_mat2(DMat2::from_diagonal(DVec2::splat(glow.range.recip())))
            * DAffine2::from_translation(apex);
        let sign = if fin.is_none_or(|fin| fin.adds) { 1.0 } else { -1.0 };
        tiling.join(sight, THINNEST * glow.range);
        for wedges in tiling.wedges.chunk_by(|a, b| a.0.view == b.0.view) {
            let (view, first) = (&sight.views[wedges[0].0.view as usize], self.beams.len());
            let in_range = wedges.iter().filter(|(_, corners)| {
                nearest([corners[0], corners[3]], -apex).distance(-apex) < glow.range
            });
            self.beams.extend(in_range.map(|(wedge, corners)| {
                let corners = corners.map(|corner| view.to_room(corner));
                let (has_near_side, end) = (wedge.near[0] != wedge.near[1], wedge.end);
                let is_in_solid = matches!(end, End::Blocked(segment)
                    if world.rooms[view.room].segments[segment as usize].inside.is_some());
                Beam { corners, bounds: Bounds::of(corners), has_near_side, end, is_in_solid }
            }));
            let beams = self.beams[first..].iter();
            let Some(bounds) = beams.map(|beam| beam.bounds).reduce(Bounds::union) else {
                continue;
            };
            self.patches.push(Patch {
                room: view.room,
                bounds,
                beams: first..self.beams.len(),
                apex: view.to_room(DVec2::ZERO),
                to_lamp: to_lamp * view.map(),
                radius: glow.radius / glow.range,
                color: glow.color.to_unit() * (sign * glow.strength) as f32,
                slope: fin.map(|fin| fin.slope),
            });
        }
    }

    /// The room of each patch.
    pub fn rooms(&self) -> impl Iterator<Item = usize> {
        self.patches.iter().map(|patch| patch.room)
    }

    pub fn get(&self, place: usize) -> (&Patch, &[Beam]) {
        let patch = &self.patches[place];
        (patch, &self.beams[patch.beams.clone()])
    }

    pub fn sort(&mut self) {
        self.patches.sort_unstable_by_key(|patch| (patch.room, patch.beams.start));
    }

    pub fn in_room(&self, room: usize) -> impl Iterator<Item = (&Patch, &[Beam])> + Clone {
        let from = self.patches.partition_point(|patch| patch.room < room);
        let patches = self.patches[from..].iter().take_while(move |patch| patch.room == room);
        patches.map(|patch| (patch, &self.beams[patch.beams.clone()]))
    }
}
