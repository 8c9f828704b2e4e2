//! Linking, placing and removing portals by name. Each edit is made whole or not at all.

use std::{collections::BTreeSet, sync::Arc};

use glam::DVec2;

use super::edit::{Changed, Edit};
use super::gate::{Gate, Glue, Portal, sides_out};
use super::items::Item;
use super::model::World;
use crate::assets::{Color, Error, limits, quoted};
use crate::level::{ItemKind, LONGEST_NAME, Side, is_name, keys::Range};

impl World {
    /// Links two sides, or both sides of two portals, as a level's `[[link]]` does. Each side that
    /// gets a gate is first [unlinked](World::unlink), which the `to` of a one-way link is not.
    pub(crate) fn link(&mut self, from: &str, to: &str, glue: Glue) -> Result<Changed, Error> {
        let (near, near_side) = self.names.side(from, &self.rooms)?;
        let (far, far_side) = self.names.side(to, &self.rooms)?;
        if near_side.is_some() != far_side.is_some() {
            return Err(Error::new(format!(
                "only one end of this link names a side; add `.left` or `.right` to {}",
                quoted(if near_side.is_none() { from } else { to })
            )));
        }
        Range::FACTOR.check("stretch", glue.stretch)?;
        Range::WIDE.check("shear", glue.shear)?;
        let mut edit = Edit::default();
        for side in sides_out(near_side, [near, far], glue.one_way) {
            let sides = [(near, side), (far, far_side.unwrap_or(side.opposite()))];
            edit.join(self, sides, glue, self.spare.link)?;
        }
        let changed = self.apply_and_tidy(edit)?;
        self.spare.link = self.spare.link.wrapping_add(1);
        Ok(changed)
    }

    /// Undoes the link that leads out of a side, or out of each side, and its way back. The other
    /// side of the portal keeps its own, even if one link made both.
    pub(crate) fn unlink(&mut self, side: &str) -> Result<Changed, Error> {
        let (portal, named) = self.names.side(side, &self.rooms)?;
        let mut edit = Edit::default();
        for side in Side::BOTH.into_iter().filter(|&side| named.is_none_or(|it| it == side)) {
            edit.part(self, (portal, side));
        }
        self.apply_and_tidy(edit)
    }

    /// Adds an unlinked portal, or moves the room's portal of that name. One that moves keeps its
    /// links by two sides, and loses those by matrix.
    pub(crate) fn put_portal(
        &mut self,
        room: usize,
        name: &str,
        ends: [DVec2; 2],
        color: Option<Color>,
    ) -> Result<Changed, Error> {
        if room >= self.rooms.len() {
            return Err(Error::new("this world has no such room"));
        }
        if let Some(DVec2 { x, y }) = ends.into_iter().find(|&end| !limits::holds(end)) {
            return Err(Error::new(format!(
                "({x}, {y}) is beyond the coordinate limit of ±1000000"
            )));
        }
        if ends[0] == ends[1] {
            return Err(Error::new("a portal needs two ends that differ"));
        }
        match self.portal_in(room, name) {
            Some(number) => self.move_portal(number, ends, color),
            None => self.add_portal(name, Portal::new(room, ends, color)),
        }
    }

    /// Takes a portal away, with every link that leads out of it or into it.
    pub(crate) fn remove_portal(&mut self, name: &str) -> Result<Changed, Error> {
        let (number, None) = self.names.side(name, &self.rooms)? else {
            return Err(Error::new(format!(
                "{} is a side, and only a whole portal can be removed",
                quoted(name)
            )));
        };
        let Portal { room, name, .. } = self.portals[number as usize].clone();
        let mut edit = Edit::default();
        self.gates_round(number).iter().for_each(|it| edit.part(self, (it.portal, it.side)));
        edit.remove(self, number);
        let changed = self.apply_and_tidy(edit)?;
        name.iter().for_each(|name| Arc::make_mut(&mut self.names).remove(room, name));
        self.spare.portals += 1;
        self.spare.segments += 1;
        // A look knows the level's own by their numbers, which no other portal may take.
        if self.items.nth(ItemKind::Portal, number as usize) == Item::default() {
            self.spare.slots.push(number);
        }
        Ok(changed)
    }

    fn add_portal(&mut self, name: &str, portal: Portal) -> Result<Changed, Error> {
        if !is_name(name) {
            return Err(Error::new(format!(
                "{} is not a name; a name has from 1 to {LONGEST_NAME} letters, digits, `_` and `-`",
                quoted(name)
            )));
        }
        let limit = match (self.spare.portals, self.spare.segments) {
            (0, _) => Some((limits::PORTALS, "portals")),
            (_, 0) => Some((limits::SEGMENTS, "segments")),
            _ => None,
        };
        if let Some((most, what)) = limit {
            return Err(Error::new(format!("the level is at its limit of {most} {what}")));
        }
        let number = self.spare.slots.last().copied().unwrap_or(self.portals.len() as u32);
        let (room, mut edit) = (portal.room, Edit::default());
        edit.add(self, number, Portal { name: Some(name.to_owned()), ..portal });
        let changed = self.apply_and_tidy(edit)?;
        Arc::make_mut(&mut self.names).add(room, name, number);
        self.spare.slots.pop();
        self.spare.portals -= 1;
        self.spare.segments -= 1;
        Ok(changed)
    }

    fn move_portal(
        &mut self,
        number: u32,
        ends: [DVec2; 2],
        color: Option<Color>,
    ) -> Result<Changed, Error> {
        let (old, mut edit) = (&self.portals[number as usize], Edit::default());
        if (old.ends, old.color) != (ends, color) {
            let portal = edit.shift(self, number);
            (portal.ends, portal.color) = (ends, color);
        }
        if old.ends != ends {
            let gates = self.gates_round(number);
            gates.iter().for_each(|gate| edit.part(self, (gate.portal, gate.side)));
            for gate in gates {
                let Some(glue) = gate.glue else { continue };
                let sides = [(gate.portal, gate.side), (gate.far_portal, gate.far_side)];
                edit.join(self, sides, glue, gate.link)?;
            }
        }
        self.apply_and_tidy(edit)
    }

    /// A portal that a matrix link made has no name to remove it by, so it goes with that link.
    fn apply_and_tidy(&mut self, edit: Edit) -> Result<Changed, Error> {
        let sides = edit.sides().filter_map(|side| self.gate_at(side));
        let made =
            sides.filter(|gate| gate.glue.is_none()).flat_map(|it| [it.portal, it.far_portal]);
        let made = BTreeSet::from_iter(made.filter(|&it| self.portal_name(it).is_none()));
        let mut changed = self.apply(edit)?;
        for number in made {
            let portal = &self.portals[number as usize];
            if portal.gates == [None; 2] && !portal.is_arrived_at() {
                let mut edit = Edit::default();
                edit.remove(self, number);
                // The first edit stands, even if the room cannot be built without this portal.
                changed.extend(self.apply(edit).into_iter().flatten());
            }
        }
        Ok(changed)
    }

    /// The gates that lead out of a portal or into it. Some may be there twice.
    fn gates_round(&self, number: u32) -> Vec<Gate> {
        let out = Side::BOTH.into_iter().filter_map(|side| self.gate_at((number, side)));
        let two_way = out.clone().filter(|gate| !gate.one_way);
        let back = two_way.filter_map(|gate| self.gate_at((gate.far_portal, gate.far_side)));
        let mut gates = Vec::from_iter(out.chain(back));
        if self.portals[number as usize].is_arrived_at() {
            gates.extend(self.gates.iter().filter(|it| it.one_way && it.far_portal == number));
        }
        gates
    }
}
