//! Where each light falls, room by room. None of it depends on who is looking.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2, Vec3};

use super::sight::{Query, Sight, Tiler};
use crate::assets::Color;
use crate::geometry::Bounds;
use crate::level::Glow;
use crate::world::{Doors, Pose, Purpose, World, WorldId};

/// The wedges that one light may take, and that all of a level's may. The nearest are kept.
const LIGHT_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;
const DUSK: Color = Color::rgb(0x68, 0x6c, 0x84);

pub(crate) fn has_lights(world: &World) -> bool {
    world.player.light.is_some() || world.scenery.iter().any(|room| !room.lights.is_empty())
}

/// The light that falls everywhere.
pub(crate) fn ambient(world: &World) -> Color {
    world.style.ambient.unwrap_or(if has_lights(world) { DUSK } else { Color::WHITE })
}

/// A convex part of a room on which one light falls along one route.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    room: usize,
    pub bounds: Bounds,
    corners: Range<usize>,
    /// From the room to where the light is the origin and its range is 1.
    pub to_light: DAffine2,
    pub color: Vec3,
}

#[derive(Default)]
struct Patches {
    /// By room.
    patches: Vec<Patch>,
    corners: Vec<DVec2>,
}

#[derive(Default)]
pub(crate) struct Lighting {
    /// The world and the doors for which `placed` holds.
    world: Option<WorldId>,
    doors: Vec<bool>,
    placed: Patches,
    carried: Patches,
    sight: Sight,
    tiler: Tiler,
}

impl Lighting {
    pub fn update(&mut self, world: &World, doors: &Doors, player: Pose) {
        let Self { placed, carried, sight, tiler, .. } = self;
        let query = |eye, glow: Glow, budget| Query {
            eye,
            range: DVec2::splat(glow.range),
            purpose: Purpose::Sight,
            doors,
            budget,
        };
        if self.world != Some(world.id) || self.doors != doors {
            self.world = Some(world.id);
            doors.clone_into(&mut self.doors);
            placed.clear();
            let count: usize = world.scenery.iter().map(|room| room.lights.len()).sum();
            let budget = (LEVEL_BUDGET / count.max(1)).clamp(16, LIGHT_BUDGET);
            for (number, room) in world.scenery.iter().enumerate() {
                for light in &room.lights {
                    sight.unfold(
                        world,
                        query(world.place(number, light.at, light.frame), light.glow, budget),
                    );
                    placed.add(sight, tiler, light.glow);
                }
            }
            placed.sort();
        }
        carried.clear();
        if let Some(glow) = world.player.light {
            sight.unfold(world, query(player, glow, LIGHT_BUDGET));
            carried.add(sight, tiler, glow);
            carried.sort();
        }
    }

    /// A room's patches, each with its corners in the room.
    pub fn in_room(&self, room: usize) -> impl Iterator<Item = (&Patch, &[DVec2])> {
        [&self.placed, &self.carried].into_iter().flat_map(move |all| {
            let from = all.patches.partition_point(|patch| patch.room < room);
            let patches = all.patches[from..].iter().take_while(move |patch| patch.room == room);
            patches.map(|patch| (patch, &all.corners[patch.corners.clone()]))
        })
    }
}

impl Patches {
    fn clear(&mut self) {
        self.patches.clear();
        self.corners.clear();
    }

    fn add(&mut self, sight: &Sight, tiler: &mut Tiler, glow: Glow) {
        let to_unit = DMat2::from_diagonal(DVec2::splat(glow.range.recip()));
        tiler.tile(sight, |_, view, tile| {
            let first = self.corners.len();
            self.corners.extend(tile.iter().map(|&corner| view.to_room(corner)));
            self.patches.push(Patch {
                room: view.room,
                bounds: Bounds::of(self.corners[first..].iter().copied()),
                corners: first..self.corners.len(),
                to_light: DAffine2::from_mat2(to_unit) * view.map(),
                color: glow.color.to_unit() * glow.strength as f32,
            });
        });
    }

    fn sort(&mut self) {
        self.patches.sort_unstable_by_key(|patch| (patch.room, patch.corners.start));
    }
}
