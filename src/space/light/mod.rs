//! Where each light falls, room by room. None of it depends on who is looking.

mod patches;
mod penumbra;

use glam::DVec2;

use super::sight::{Query, Sight};
use crate::assets::Color;
use crate::level::Glow;
use crate::world::{Doors, Pose, Purpose, World, WorldId};
use patches::Patches;
pub(crate) use patches::{Beam, Patch};
use penumbra::Penumbrae;

/// The wedges that one light may take, and that all of a level's may. The nearest are kept.
const LIGHT_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;
/// For the penumbrae of a light that stays in its place, which are kept until a door moves.
const PENUMBRA_BUDGET: usize = 200_000;
const DUSK: Color = Color::rgb(0x68, 0x6c, 0x84);

pub(crate) fn glows(world: &World) -> impl Iterator<Item = Glow> {
    let placed = world.scenery.iter().flat_map(|room| &room.lights);
    placed.map(|light| light.glow).chain(world.player.light)
}

/// The light that falls everywhere.
pub(crate) fn ambient(world: &World) -> Color {
    world.style.ambient.unwrap_or(if glows(world).next().is_some() { DUSK } else { Color::WHITE })
}

#[derive(Default)]
pub(crate) struct Lighting {
    /// The world and the doors for which `placed` holds.
    world: Option<WorldId>,
    doors: Vec<bool>,
    placed: Patches,
    carried: Patches,
    sight: Sight,
    penumbrae: Penumbrae,
}

impl Lighting {
    pub fn update(&mut self, world: &World, doors: &Doors, player: Pose) {
        let Self { placed, carried, sight, penumbrae, .. } = self;
        let mut shine = |patches: &mut Patches, eye, mut glow: Glow, most: usize| {
            let (range, budget) = (DVec2::splat(glow.range), most.min(LIGHT_BUDGET));
            let mut query = Query { eye, range, purpose: Purpose::Sight, doors, budget };
            if glow.radius > 0.0 {
                (query.eye, glow) =
                    penumbrae.add(world, Query { budget: most, ..query }, glow, patches);
            }
            sight.unfold(world, query);
            patches.add(world, sight, glow, None);
        };
        if self.world != Some(world.id) || self.doors != doors {
            self.world = Some(world.id);
            doors.clone_into(&mut self.doors);
            placed.clear();
            let budget = (LEVEL_BUDGET / glows(world).count().max(1)).clamp(16, PENUMBRA_BUDGET);
            for (number, room) in world.scenery.iter().enumerate() {
                for light in &room.lights {
                    shine(placed, world.place(number, light.at, light.frame), light.glow, budget);
                }
            }
            placed.sort();
        }
        carried.clear();
        if let Some(glow) = world.player.light {
            shine(carried, player, glow, LIGHT_BUDGET);
            carried.sort();
        }
    }

    /// A room's patches, each with its beams.
    pub fn in_room(&self, room: usize) -> impl Iterator<Item = (&Patch, &[Beam])> + Clone {
        self.placed.in_room(room).chain(self.carried.in_room(room))
    }
}
