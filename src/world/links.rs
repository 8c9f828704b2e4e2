//! Turns a level's links into gates.

use super::gate::{Gate, Glue, Portal, sides_out};
use crate::assets::{Diagnostic, limits};
use crate::level::{ByMatrix, BySides, Gluing, Level, Link, PortalRef};

pub(super) struct Linker<'a> {
    level: &'a Level,
    /// By room: the number of its first portal.
    first_portal: Vec<usize>,
    pub portals: Vec<Portal>,
    pub gates: Vec<Gate>,
}

impl<'a> Linker<'a> {
    /// Makes every sound link of the level, and reports the others.
    pub fn new(level: &'a Level, errors: &mut Vec<Diagnostic>) -> Self {
        let mut linker = Self { level, first_portal: vec![], portals: vec![], gates: vec![] };
        for (room, typed) in level.rooms.iter().enumerate() {
            linker.first_portal.push(linker.portals.len());
            linker.portals.extend(typed.portals.iter().map(|portal| Portal {
                name: Some(portal.name.clone()),
                span: portal.span.clone(),
                ..Portal::new(room, portal.points, portal.color)
            }));
        }
        for (index, link) in level.links.iter().enumerate() {
            errors.extend(linker.link(index, link).err());
        }
        linker
    }

    fn number(&self, portal: &PortalRef) -> u32 {
        (self.first_portal[portal.room] + portal.portal) as u32
    }

    fn link(&mut self, index: usize, link: &Link) -> Result<(), Diagnostic> {
        let Link { ref from, ref gluing, one_way } = *link;
        let near = self.number(from);
        let (far, to) = match gluing {
            Gluing::Sides(to, _) => (self.number(to), to),
            Gluing::Matrix(room, map) => (self.add_far_portal(from, *room, map)?, from),
        };
        for side in sides_out(from.side, [near, far], one_way) {
            let far_side = match gluing {
                Gluing::Sides(to, _) => to.side.unwrap_or(side.opposite()),
                Gluing::Matrix(_, map) if map.matrix.determinant() > 0.0 => side.opposite(),
                Gluing::Matrix(..) => side,
            };
            let mouths @ [near, far] = [(near, side), (far, far_side)]
                .map(|(number, side)| self.portals[number as usize].mouth(number, side));
            let gate = match *gluing {
                Gluing::Sides(_, BySides { mirror, stretch, shear }) => {
                    Gate::by_sides(near, far, Glue { mirror, stretch, shear, one_way }, index)
                }
                Gluing::Matrix(_, ByMatrix { matrix, .. }) => {
                    Gate::by_matrix(near, far, matrix, one_way, index)
                }
            };
            self.must_be_free(&gate, from)?;
            if let Some(back) = gate.way_back(mouths, [&from.span, &to.span])? {
                self.must_be_free(&back, to)?;
                self.add_gate(back);
            }
            self.add_gate(gate);
        }
        Ok(())
    }

    fn add_far_portal(
        &mut self,
        from: &PortalRef,
        room: usize,
        ByMatrix { matrix, shift }: &ByMatrix,
    ) -> Result<u32, Diagnostic> {
        let near = &self.portals[self.number(from) as usize];
        let ends = near.ends.map(|end| matrix.inverse() * (end - *shift));
        if !ends.into_iter().all(limits::holds) {
            let message = "this link puts its far portal beyond the coordinate limit of ±1000000";
            return Err(Diagnostic::error(from.span.clone(), message)
                .help("the far portal lies at matrix⁻¹·(point − shift)"));
        }
        self.portals
            .push(Portal { span: from.span.clone(), ..Portal::new(room, ends, near.color) });
        Ok(self.portals.len() as u32 - 1)
    }

    fn add_gate(&mut self, gate: Gate) {
        self.portals[gate.portal as usize].gates[gate.side as usize] =
            Some(self.gates.len() as u32);
        self.portals[gate.far_portal as usize].arrivals += u32::from(gate.one_way);
        self.gates.push(gate);
    }

    fn must_be_free(&self, gate: &Gate, named: &PortalRef) -> Result<(), Diagnostic> {
        if self.portals[gate.portal as usize].gates[gate.side as usize].is_none() {
            return Ok(());
        }
        let name = &self.level.rooms[named.room].portals[named.portal].name;
        let side = gate.side.word();
        Err(Diagnostic::error(named.span.clone(), format!("`{name}.{side}` is already in a link"))
            .help("a side can be in one link; a name without `.left` or `.right` uses both sides"))
    }
}
