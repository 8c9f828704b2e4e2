//! Where each light falls, room by room. None of it depends on who is looking.

mod patches;
mod penumbra;
mod reached;
#[cfg(test)]
mod tests;

use glam::DVec2;

use super::Space;
use super::sight::{Query, Sight, Tiling};
use crate::assets::Color;
use crate::level::{Glow, Light};
use crate::world::{Doors, Pose, Purpose, World, WorldId};
use patches::Patches;
pub(crate) use patches::{Beam, Patch};
use penumbra::Penumbrae;
use reached::{Reached, Witness};

/// The wedges that one light may take, and that all of a level's may. The nearest are kept.
const LIGHT_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;
/// For the penumbrae of a light that stays in its place, which are kept from frame to frame.
const PENUMBRA_BUDGET: usize = 200_000;
/// For all the lamps that are carried, which are worked out in every frame.
const CARRIED_BUDGET: usize = 40_000;
/// What a lamp gets however many share a budget.
const LEAST_BUDGET: usize = 16;
const DUSK: Color = Color::rgb(0x68, 0x6c, 0x84);

/// Of all the lamps that a level has, its placed lights first.
pub(crate) fn glows(world: &World) -> impl Iterator<Item = Glow> {
    let placed = world.scenery.iter().flat_map(|room| &room.lights);
    let carried = world.objects.iter().flat_map(|room| &room.actors).filter_map(|it| it.light);
    placed.map(|light| light.glow).chain(world.player.light).chain(carried)
}

/// The light that falls everywhere.
pub(crate) fn ambient(world: &World) -> Color {
    world.style.ambient.unwrap_or(if glows(world).next().is_some() { DUSK } else { Color::WHITE })
}

#[derive(Default)]
pub(crate) struct Lighting {
    /// The world whose lights are `placed`, and the revision and the doors for which they hold.
    world: Option<WorldId>,
    revision: Option<WorldId>,
    doors: Vec<bool>,
    placed: Vec<Placed>,
    /// In order: the room of each placed patch, its lamp, and its place among that lamp's.
    by_room: Vec<(usize, usize, usize)>,
    lamps: Vec<(Pose, Glow)>,
    carried: Patches,
    shiner: Shiner,
    witness: Witness,
}

/// One of the level's lights.
struct Placed {
    room: usize,
    light: Light,
    /// What the rest was worked out for.
    glow: Option<Glow>,
    patches: Patches,
    reached: Vec<Reached>,
}

impl Lighting {
    /// `placed` has the glow of each of the level's lights as it now is, room by room. Those past
    /// its end are as the level has them.
    pub fn update(
        &mut self,
        world: &World,
        doors: &Doors,
        placed: &[Glow],
        carried: impl Iterator<Item = (Pose, Glow)>,
    ) {
        self.update_placed(world, doors, placed);
        self.lamps.clear();
        self.lamps.extend(carried.filter(|(_, glow)| glow.strength > 0.0));
        let budget = (CARRIED_BUDGET / self.lamps.len().max(1)).clamp(LEAST_BUDGET, LIGHT_BUDGET);
        self.carried.clear();
        for &lamp in &self.lamps {
            self.shiner.shine(Space { world, doors }, lamp, budget, &mut self.carried, &mut |_| {});
        }
        self.carried.sort();
    }

    fn update_placed(&mut self, world: &World, doors: &Doors, glows: &[Glow]) {
        let Self { placed, by_room, shiner, witness, .. } = self;
        let mut is_stale = self.world.replace(world.id) != Some(world.id);
        if is_stale {
            placed.clear();
            for (room, scenery) in world.scenery.iter().enumerate() {
                placed.extend(scenery.lights.iter().map(|light| {
                    let (glow, patches, reached) = Default::default();
                    Placed { room, light: light.clone(), glow, patches, reached }
                }));
            }
        }
        let is_same =
            self.revision.replace(world.revision) == Some(world.revision) && self.doors == doors;
        doors.clone_into(&mut self.doors);
        let count = placed.len() + usize::from(world.player.light.is_some());
        let budget = (LEVEL_BUDGET / count.max(1)).clamp(LEAST_BUDGET, PENUMBRA_BUDGET);
        for (number, lamp) in placed.iter_mut().enumerate() {
            let Placed { room, ref light, ref mut patches, ref mut reached, .. } = *lamp;
            let glow = glows.get(number).copied().unwrap_or(light.glow);
            if lamp.glow.replace(glow) == Some(glow)
                && (is_same || reached.iter().all(|it| it.is_unchanged(world, doors)))
            {
                continue;
            }
            is_stale = true;
            patches.clear();
            reached.clear();
            if glow.strength > 0.0 {
                witness.begin_lamp(world);
                let lamp = (world.place(room, light.at, light.frame), glow);
                let on_look = &mut |sight: &Sight| witness.note(world, doors, sight, reached);
                shiner.shine(Space { world, doors }, lamp, budget, patches, on_look);
            }
        }
        if is_stale {
            by_room.clear();
            for (number, lamp) in placed.iter().enumerate() {
                by_room.extend(lamp.patches.rooms().zip(0..).map(|(room, it)| (room, number, it)));
            }
            by_room.sort_unstable();
        }
    }

    /// A room's patches, each with its beams.
    pub fn in_room(&self, room: usize) -> impl Iterator<Item = (&Patch, &[Beam])> + Clone {
        let from = self.by_room.partition_point(|it| it.0 < room);
        let placed = self.by_room[from..].iter().take_while(move |it| it.0 == room);
        let placed = placed.map(|&(_, lamp, patch)| self.placed[lamp].patches.get(patch));
        placed.chain(self.carried.in_room(room))
    }
}

/// Keeps its memory from one lamp to the next.
#[derive(Default)]
struct Shiner {
    sight: Sight,
    tiling: Tiling,
    penumbrae: Penumbrae,
}

impl Shiner {
    /// Adds a lamp's patches, and tells `on_look` of all the sight that they depend on.
    fn shine(
        &mut self,
        Space { world, doors }: Space<'_>,
        (eye, mut glow): (Pose, Glow),
        most: usize,
        patches: &mut Patches,
        on_look: &mut dyn FnMut(&Sight),
    ) {
        let (range, budget) = (DVec2::splat(glow.range), most.min(LIGHT_BUDGET));
        let mut query = Query { eye, range, purpose: Purpose::Sight, doors, budget };
        if glow.radius > 0.0 {
            (query.eye, glow) =
                self.penumbrae.add(world, Query { budget: most, ..query }, glow, patches, on_look);
        }
        self.sight.unfold(world, query);
        on_look(&self.sight);
        patches.add(world, (&self.sight, &mut self.tiling), glow, None);
    }
}
