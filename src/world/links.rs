//! Turns a level's links into gates: the linked sides of portals, each with its map.

use glam::{DAffine2, DMat2, DVec2};

use super::pose::within_scale_limit;
use crate::assets::{Color, Diagnostic, Span, limits};
use crate::level::{self, ByMatrix, BySides, Gluing, Level, Link, PortalRef, Side};

/// A portal of the level, or the far portal that a matrix link makes.
#[derive(Debug)]
pub(crate) struct Portal {
    pub room: usize,
    /// `None` for one that a link made.
    pub name: Option<String>,
    pub span: Span,
    pub ends: [DVec2; 2],
    pub color: Option<Color>,
    /// By side: the gate that someone on that side faces.
    pub gates: [Option<u32>; 2],
    /// A one-way link arrives here, so a side with no gate is not there at all.
    pub arrived_at: bool,
    /// The mesh's half-edges along it, in order from its start; for each piece, the one that is
    /// faced from the left, then the one that is faced from the right.
    pub pieces: Vec<[u32; 2]>,
}

impl Portal {
    pub fn is_linked(&self) -> bool {
        self.gates != [None, None]
    }

    pub fn opens_walls(&self) -> bool {
        !self.arrived_at || self.is_linked()
    }

    /// The ends, ordered so that someone on `side` is on their left.
    pub fn seen_from(&self, side: Side) -> [DVec2; 2] {
        let [a, b] = self.ends;
        if side == Side::Left { [a, b] } else { [b, a] }
    }
}

/// A linked side of a portal.
#[derive(Debug)]
pub(crate) struct Gate {
    pub portal: u32,
    pub side: Side,
    /// The portal's ends, ordered so that whoever faces this side is on their left.
    pub ends: [DVec2; 2],
    pub far_portal: u32,
    /// The side of the far portal on which one comes out.
    pub far_side: Side,
    pub far_room: usize,
    /// The same two points as `ends`, in the far room.
    pub far_ends: [DVec2; 2],
    /// `T`: from the far room's directions to the near room's.
    pub matrix: DMat2,
    pub inverse: DMat2,
    pub one_way: bool,
    /// Its place among the level's links.
    pub link: usize,
}

impl Gate {
    /// `p' = T·p + v`: where a point of the far room appears in the near one.
    pub fn map(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.matrix, self.ends[0] - self.matrix * self.far_ends[0])
    }

    /// The frame beyond it, or `None` past the scale limit, where it is not crossed.
    #[inline]
    pub fn carry(&self, frame: DMat2) -> Option<DMat2> {
        Some(frame * self.matrix).filter(|&frame| within_scale_limit(frame))
    }

    /// Whether each point of it leads back out of itself.
    pub fn is_mirror(&self) -> bool {
        (self.portal, self.side, self.ends) == (self.far_portal, self.far_side, self.far_ends)
    }
}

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
            typed.portals.iter().for_each(|portal| _ = linker.add_portal(room, portal, true));
        }
        for (index, link) in level.links.iter().enumerate() {
            errors.extend(linker.link(index, link).err());
        }
        linker
    }

    fn add_portal(&mut self, room: usize, typed: &level::Portal, is_named: bool) -> usize {
        self.portals.push(Portal {
            room,
            name: is_named.then(|| typed.name.clone()),
            span: typed.span.clone(),
            ends: typed.points,
            color: typed.color,
            gates: [None; 2],
            arrived_at: false,
            pieces: Vec::new(),
        });
        self.portals.len() - 1
    }

    fn number(&self, portal: &PortalRef) -> usize {
        self.first_portal[portal.room] + portal.portal
    }

    fn link(&mut self, index: usize, link: &Link) -> Result<(), Diagnostic> {
        let near = self.number(&link.from);
        let far = match &link.gluing {
            Gluing::Sides(to, _) => self.number(to),
            Gluing::Matrix(room, ByMatrix { matrix, shift }) => {
                let ends = self.portals[near].ends.map(|end| matrix.inverse() * (end - *shift));
                if !ends.into_iter().all(limits::holds) {
                    let message =
                        "this link puts its far portal beyond the coordinate limit of ±1000000";
                    return Err(Diagnostic::error(link.from.span.clone(), message)
                        .help("the far portal lies at matrix⁻¹·(point − shift)"));
                }
                let (span, color) = (link.from.span.clone(), self.portals[near].color);
                let made = level::Portal { span, name: String::new(), points: ends, color };
                self.add_portal(*room, &made, false)
            }
        };
        let sides = match link.from.side {
            Some(side) => vec![side],
            // The way back from the left is already the way in from the right.
            None if near == far && !link.one_way => vec![Side::Left],
            None => vec![Side::Left, Side::Right],
        };
        for side in sides {
            let gate = self.gate(index, link, [near, far], side);
            if !(gate.matrix.is_finite() && gate.inverse.is_finite()) {
                let message =
                    "this link's map has no inverse: the room would be squashed onto a line";
                return Err(Diagnostic::error(link.from.span.clone(), message)
                    .help("use less extreme numbers"));
            }
            self.open(gate, link)?;
        }
        self.portals[far].arrived_at |= link.one_way;
        Ok(())
    }

    fn gate(&self, index: usize, link: &Link, [near, far]: [usize; 2], side: Side) -> Gate {
        let ends @ [p1, q1] = self.portals[near].seen_from(side);
        let (far_side, far_ends, matrix) = match &link.gluing {
            &Gluing::Sides(ref to, BySides { mirror, stretch, shear }) => {
                let far_side = to.side.unwrap_or(side.opposite());
                let [p2, q2] = self.portals[far].seen_from(far_side);
                let (d1, d2) = (q1 - p1, q2 - p2);
                let images = [if mirror { d1 } else { -d1 }, -stretch * d1.perp() - shear * d1];
                // The inverse of the columns d₂, n₂ is their transpose over |d₂|².
                let matrix = DMat2::from_cols(images[0], images[1])
                    * DMat2::from_cols(d2, d2.perp()).transpose()
                    / d2.length_squared();
                (far_side, if mirror { [p2, q2] } else { [q2, p2] }, matrix)
            }
            Gluing::Matrix(_, ByMatrix { matrix, .. }) => {
                let far_side = if matrix.determinant() > 0.0 { side.opposite() } else { side };
                (far_side, self.portals[far].seen_from(side), *matrix)
            }
        };
        Gate {
            portal: near as u32,
            side,
            ends,
            far_portal: far as u32,
            far_side,
            far_room: self.portals[far].room,
            far_ends,
            matrix,
            inverse: matrix.inverse(),
            one_way: link.one_way,
            link: index,
        }
    }

    /// Adds a gate and its way back.
    fn open(&mut self, gate: Gate, link: &Link) -> Result<(), Diagnostic> {
        let to = if let Gluing::Sides(to, _) = &link.gluing { to } else { &link.from };
        self.must_be_free(gate.portal, gate.side, &link.from)?;
        if link.one_way {
            // Nothing leads back.
        } else if (gate.portal, gate.side) == (gate.far_portal, gate.far_side) {
            if !(gate.matrix * gate.matrix).abs_diff_eq(DMat2::IDENTITY, 1e-9) {
                let message = "a side linked to itself needs a map that is its own inverse";
                return Err(Diagnostic::error(to.span.clone(), message)
                    .help("leave out `stretch` and `shear`, or add `one_way = true`"));
            }
        } else {
            self.must_be_free(gate.far_portal, gate.far_side, to)?;
            let ends = self.portals[gate.far_portal as usize].seen_from(gate.far_side);
            let [p, q] = gate.ends;
            self.add_gate(Gate {
                portal: gate.far_portal,
                side: gate.far_side,
                ends,
                far_portal: gate.portal,
                far_side: gate.side,
                far_room: self.portals[gate.portal as usize].room,
                far_ends: if ends == gate.far_ends { [p, q] } else { [q, p] },
                matrix: gate.inverse,
                inverse: gate.matrix,
                ..gate
            });
        }
        self.add_gate(gate);
        Ok(())
    }

    fn add_gate(&mut self, gate: Gate) {
        self.portals[gate.portal as usize].gates[gate.side as usize] =
            Some(self.gates.len() as u32);
        self.gates.push(gate);
    }

    fn must_be_free(&self, portal: u32, side: Side, named: &PortalRef) -> Result<(), Diagnostic> {
        if self.portals[portal as usize].gates[side as usize].is_none() {
            return Ok(());
        }
        let name = &self.level.rooms[named.room].portals[named.portal].name;
        let side = side.word();
        Err(Diagnostic::error(named.span.clone(), format!("`{name}.{side}` is already in a link"))
            .help("a side can be in one link; a name without `.left` or `.right` uses both sides"))
    }
}
