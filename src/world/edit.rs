//! A change to portals and gates. It is drafted beside a world, and made only once all of it is sound.

use std::collections::BTreeMap;

use glam::DVec2;

use super::build::tangled;
use super::gate::{Gate, Glue, Portal};
use super::model::World;
use super::pose::WorldId;
use super::room::Room;
use super::room_builder::{Built, RoomBuilder, Typed};
use crate::assets::{Diagnostic, Error, limits, quoted};
use crate::geometry::{Allowance, NONE};
use crate::level::Side;

/// The room and the ends of each portal whose place or links an edit changed. One that moved is
/// there twice. It is empty if the world was already as asked.
pub(crate) type Changed = Vec<(usize, [DVec2; 2])>;

/// A portal's number, and a side of it.
type Facing = (u32, Side);

/// Holds only what will differ from the world, as it will be.
#[derive(Default)]
pub(super) struct Edit {
    /// A gate has no number yet, so theirs say only whether a side is linked.
    portals: BTreeMap<u32, Portal>,
    gates: BTreeMap<Facing, Option<Gate>>,
    /// The rooms to build again, each with its portals.
    rooms: BTreeMap<usize, Vec<u32>>,
}

impl Edit {
    /// Adds a portal to its room under a number that is free.
    pub fn add(&mut self, world: &World, number: u32, portal: Portal) {
        // As in a level, those that links made come last.
        let own = self.room(world, portal.room);
        own.insert(own.partition_point(|&it| world.portal_name(it).is_some()), number);
        self.portals.insert(number, portal);
    }

    /// A portal, to change its ends or colour. Its gates must then be made again.
    pub fn shift(&mut self, world: &World, number: u32) -> &mut Portal {
        self.room(world, world.portals[number as usize].room);
        self.draft(world, number)
    }

    /// Those whose gates it sets or takes away.
    pub fn sides(&self) -> impl Iterator<Item = Facing> {
        self.gates.keys().copied()
    }

    /// Takes an unlinked portal out of its room.
    pub fn remove(&mut self, world: &World, number: u32) {
        let portal = self.draft(world, number);
        (portal.name, portal.pieces) = (None, Vec::new());
        self.room(world, world.portals[number as usize].room).retain(|&it| it != number);
    }

    /// Undoes the link that leads out of a side, and its way back.
    pub fn part(&mut self, world: &World, side: Facing) {
        let Some(gate) = self.gate(world, side) else { return };
        self.set(world, side, None);
        if !gate.one_way {
            self.set(world, (gate.far_portal, gate.far_side), None);
        }
    }

    /// Links two sides, in place of the links that they were in.
    pub fn join(
        &mut self,
        world: &World,
        sides: [Facing; 2],
        glue: Glue,
        link: usize,
    ) -> Result<(), Error> {
        let mouths = sides.map(|(number, side)| self.portal(world, number).mouth(number, side));
        let gate = Gate::by_sides(mouths[0], mouths[1], glue, link);
        let back = gate.way_back(mouths, [&(0..0); 2]).map_err(refusal)?;
        let gates = back.into_iter().chain([gate]);
        gates.clone().for_each(|gate| self.part(world, (gate.portal, gate.side)));
        gates.for_each(|gate| self.set(world, (gate.portal, gate.side), Some(gate)));
        Ok(())
    }

    fn portal<'a>(&'a self, world: &'a World, number: u32) -> &'a Portal {
        self.portals.get(&number).unwrap_or_else(|| &world.portals[number as usize])
    }

    fn gate(&self, world: &World, side: Facing) -> Option<Gate> {
        self.gates.get(&side).copied().unwrap_or_else(|| world.gate_at(side))
    }

    fn draft(&mut self, world: &World, number: u32) -> &mut Portal {
        self.portals.entry(number).or_insert_with(|| world.portals[number as usize].clone())
    }

    fn room(&mut self, world: &World, room: usize) -> &mut Vec<u32> {
        self.rooms.entry(room).or_insert_with(|| world.rooms[room].portals.clone())
    }

    fn set(&mut self, world: &World, side: Facing, gate: Option<Gate>) {
        if let Some(old) = self.gate(world, side).filter(|gate| gate.one_way) {
            // One that a matrix link made cannot be named, so it must not turn into a wall.
            let far = self.draft(world, old.far_portal);
            far.arrivals -= u32::from(far.name.is_some());
        }
        if let Some(new) = gate.filter(|gate| gate.one_way) {
            self.draft(world, new.far_portal).arrivals += 1;
        }
        self.draft(world, side.0).gates[side.1 as usize] = gate.map(|_| NONE);
        self.gates.insert(side, gate);
    }

    fn changes_nothing(&self, world: &World) -> bool {
        let unnumbered = |gate: Option<Gate>| gate.map(|gate| Gate { link: 0, ..gate });
        self.rooms.is_empty()
            && (self.gates.iter())
                .all(|(&side, &gate)| unnumbered(gate) == unnumbered(world.gate_at(side)))
    }

    /// Builds the rooms that change, and gives the pieces that are then spare.
    fn build(&mut self, world: &World) -> Result<(BTreeMap<usize, Built>, usize), Error> {
        let is_refitted = |(old, new): &(&Portal, &Portal)| old.opens_walls() != new.opens_walls();
        let pairs = self.portals.iter();
        let pairs = pairs.filter_map(|(&it, new)| Some((world.portals.get(it as usize)?, new)));
        for room in Vec::from_iter(pairs.filter(is_refitted).map(|(_, new)| new.room)) {
            self.room(world, room);
        }
        let (mut rooms, mut spare) = (BTreeMap::new(), world.spare.pieces);
        for (&index, own) in &self.rooms {
            let room = &world.rooms[index];
            let typed = Typed {
                name: &room.name,
                span: &room.span,
                walls: &world.walls[index],
                shapes: &world.scenery[index].shapes,
                doors: &world.objects[index].doors,
                first_door: room.first_door,
                earlier: Some(room),
            };
            let own = own.iter().map(|&number| (number, self.portal(world, number))).collect();
            spare += room.pieces;
            let mut allowance = Allowance { pieces: spare, comparisons: limits::COMPARISONS };
            let built = RoomBuilder::new(typed, own, &mut allowance, &mut Vec::new()).build();
            let built = built.map_err(|tangle| refusal(tangled(&room.span, tangle)))?;
            if let Some(number) = built.too_short().next() {
                let name = self.describe(world, number);
                return Err(Error::new(format!(
                    "{name} would be too short for its ends to be told apart"
                )));
            }
            spare -= built.layout.pieces;
            rooms.insert(index, built);
        }
        Ok((rooms, spare))
    }

    /// Two linked sides may not lie on each other and face the same way.
    fn must_not_clash(&self, world: &World, rooms: &BTreeMap<usize, Built>) -> Result<(), Error> {
        let mut pieces = BTreeMap::new();
        rooms.values().for_each(|it| pieces.extend(it.layout.portals.iter().zip(&it.pieces)));
        for &Gate { portal: number, side, .. } in self.gates.values().flatten() {
            let portal = self.portal(world, number);
            let layout =
                rooms.get(&portal.room).map_or(&*world.rooms[portal.room], |it| &it.layout);
            let pieces = pieces.get(&number).copied().unwrap_or(&portal.pieces);
            let mut beside =
                pieces.iter().flat_map(|piece| layout.portals_on(piece[side as usize]));
            let clash = beside.find(|&&it| it.0 != number && self.gate(world, it).is_some());
            if let Some(&(other, _)) = clash {
                let [one, other] = [number, other].map(|it| self.describe(world, it));
                return Err(Error::new(format!(
                    "{one} would lie on {other}, with both linked on the same side"
                )));
            }
        }
        Ok(())
    }

    fn describe(&self, world: &World, number: u32) -> String {
        let portal = self.portal(world, number);
        match &portal.name {
            Some(name) => quoted(&format!("{}/{name}", world.rooms[portal.room].name)),
            None => "the far portal of a link by matrix".into(),
        }
    }
}

fn refusal(fault: Diagnostic) -> Error {
    Error::new(fault.message + &fault.help.map_or(String::new(), |help| format!("; {help}")))
}

impl World {
    /// Makes all of an edit, or none of it.
    pub(super) fn apply(&mut self, mut edit: Edit) -> Result<Changed, Error> {
        let mut changed = Changed::new();
        if edit.changes_nothing(self) {
            return Ok(changed);
        }
        let (rooms, spare) = edit.build(self)?;
        let segments = rooms.values().map(|room| room.layout.segments.len()).sum();
        self.segments_built = self.segments_built.wrapping_add(segments);
        edit.must_not_clash(self, &rooms)?;

        (self.revision, self.spare.pieces) = (WorldId::new(), spare);
        let numbers = Vec::from_iter(edit.portals.keys().copied());
        for (number, draft) in edit.portals {
            let (revision, place) = (self.revision, (draft.room, draft.ends));
            match self.portals.get_mut(number as usize) {
                Some(old) => {
                    let was = (old.room, old.ends);
                    changed.extend((was != place && !old.pieces.is_empty()).then_some(was));
                    *old = Portal { revision, gates: old.gates, ..draft };
                }
                None => self.portals.push(draft),
            }
            changed.push(place);
        }
        for (index, Built { layout, pieces }) in rooms {
            let room = Room::new(layout, pieces, &mut self.portals);
            self.obstacles = self.obstacles + room.obstacles - self.rooms[index].obstacles;
            self.rooms[index] = room;
        }
        edit.gates.into_iter().for_each(|(side, gate)| self.set_gate(side, gate));
        numbers.into_iter().for_each(|number| self.rewire(number));
        Ok(changed)
    }

    pub(super) fn gate_at(&self, (portal, side): Facing) -> Option<Gate> {
        Some(self.gates[self.portals.get(portal as usize)?.gates[side as usize]? as usize])
    }

    /// The last gate fills a gap, so that the list has none.
    fn set_gate(&mut self, (portal, side): Facing, gate: Option<Gate>) {
        if let Some(gap) = self.portals[portal as usize].gates[side as usize].take() {
            self.gates.swap_remove(gap as usize);
            if let Some(&Gate { portal, side, .. }) = self.gates.get(gap as usize) {
                self.portals[portal as usize].gates[side as usize] = Some(gap);
                self.rewire(portal);
            }
        }
        if let Some(gate) = gate {
            self.portals[portal as usize].gates[side as usize] = Some(self.gates.len() as u32);
            self.gates.push(gate);
        }
    }

    fn rewire(&mut self, portal: u32) {
        let room = &mut self.rooms[self.portals[portal as usize].room];
        self.obstacles -= room.obstacles;
        room.rewire(portal, &self.portals);
        self.obstacles += room.obstacles;
    }
}
