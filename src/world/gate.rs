//! Portals, and gates: the linked sides of portals, each with its map.

use glam::{DAffine2, DMat2, DVec2};

use super::pose::{WorldId, within_scale_limit};
use crate::assets::{Color, Diagnostic, Span};
use crate::level::Side;

/// How one side of a portal is glued to another, as in a level's `[[link]]`.
///
/// The default is a plain link that leads both ways.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glue {
    /// Mirrors the far room.
    pub mirror: bool,
    /// How much deeper the far room looks, from 10⁻¹² to 10¹².
    pub stretch: f64,
    /// Leans the far room to the viewer's right, by up to ±10¹².
    pub shear: f64,
    /// Leaves out the way back.
    pub one_way: bool,
}

impl Default for Glue {
    fn default() -> Self {
        Self { mirror: false, stretch: 1.0, shear: 0.0, one_way: false }
    }
}

/// A portal of the level or of an edit, or the far portal that a matrix link makes. One that has
/// been removed has no name, gates or pieces, and is in no room's list.
#[derive(Clone, Debug)]
pub(crate) struct Portal {
    /// Differs after each change to its place or links.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub revision: WorldId,
    pub room: usize,
    /// Among its room's portals, and so among its room's segments.
    pub place: u32,
    /// `None` for one that a link made.
    pub name: Option<String>,
    /// Empty for one that an edit made.
    pub span: Span,
    pub ends: [DVec2; 2],
    pub color: Option<Color>,
    /// By side: the gate that someone on that side faces.
    pub gates: [Option<u32>; 2],
    /// How many one-way gates lead here.
    pub(super) arrivals: u32,
    /// The mesh's half-edges along it, in order from its start; for each piece, the one that is
    /// faced from the left, then the one that is faced from the right.
    pub pieces: Vec<[u32; 2]>,
}

impl Portal {
    /// One that has no name or links, and is in no mesh yet.
    pub(super) fn new(room: usize, ends: [DVec2; 2], color: Option<Color>) -> Self {
        let (place, name, span, gates, arrivals, pieces) = Default::default();
        let revision = WorldId::new();
        Self { revision, room, place, name, span, ends, color, gates, arrivals, pieces }
    }

    pub fn is_linked(&self) -> bool {
        self.gates != [None, None]
    }

    /// Whether a one-way link arrives here, so that a side with no gate is not there at all.
    pub fn is_arrived_at(&self) -> bool {
        self.arrivals > 0
    }

    pub fn opens_walls(&self) -> bool {
        !self.is_arrived_at() || self.is_linked()
    }

    /// The ends, ordered so that someone on `side` is on their left.
    pub fn seen_from(&self, side: Side) -> [DVec2; 2] {
        let [a, b] = self.ends;
        if side == Side::Left { [a, b] } else { [b, a] }
    }

    /// `number` is its place among the world's.
    pub(super) fn mouth(&self, number: u32, side: Side) -> Mouth {
        Mouth { portal: number, side, room: self.room, ends: self.seen_from(side) }
    }
}

/// One side of a portal, as a link needs it.
#[derive(Clone, Copy)]
pub(super) struct Mouth {
    portal: u32,
    side: Side,
    room: usize,
    /// As seen from that side.
    ends: [DVec2; 2],
}

/// A linked side of a portal.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Its place among the level's links. Those that edits make are numbered on from there.
    pub link: usize,
    /// What its map was worked out from. A way back has none, nor has a link by matrix.
    pub(super) glue: Option<Glue>,
}

impl Gate {
    pub(super) fn by_sides(near: Mouth, far: Mouth, glue: Glue, link: usize) -> Self {
        let Glue { mirror, stretch, shear, one_way } = glue;
        let ([p1, q1], [p2, q2]) = (near.ends, far.ends);
        let (d1, d2) = (q1 - p1, q2 - p2);
        let images = [if mirror { d1 } else { -d1 }, -stretch * d1.perp() - shear * d1];
        // The inverse of the columns d₂, n₂ is their transpose over |d₂|².
        let matrix = DMat2::from_cols(images[0], images[1])
            * DMat2::from_cols(d2, d2.perp()).transpose()
            / d2.length_squared();
        let far_ends = if mirror { [p2, q2] } else { [q2, p2] };
        Self { far_ends, glue: Some(glue), ..Self::by_matrix(near, far, matrix, one_way, link) }
    }

    /// The matrix takes the far portal onto the near one.
    pub(super) fn by_matrix(
        near: Mouth,
        far: Mouth,
        matrix: DMat2,
        one_way: bool,
        link: usize,
    ) -> Self {
        let [p, q] = far.ends;
        Self {
            portal: near.portal,
            side: near.side,
            ends: near.ends,
            far_portal: far.portal,
            far_side: far.side,
            far_room: far.room,
            far_ends: if matrix.determinant() > 0.0 { [q, p] } else { [p, q] },
            matrix,
            inverse: matrix.inverse(),
            one_way,
            link,
            glue: None,
        }
    }

    /// The gate that leads back, if the link needs another. A fault is put at the span of its
    /// `from` or its `to`.
    pub(super) fn way_back(
        &self,
        [near, far]: [Mouth; 2],
        [from, to]: [&Span; 2],
    ) -> Result<Option<Self>, Diagnostic> {
        if !(self.matrix.is_finite() && self.inverse.is_finite()) {
            let message = "this link's map has no inverse: the room would be squashed onto a line";
            return Err(Diagnostic::error(from.clone(), message).help("use less extreme numbers"));
        }
        if self.one_way {
            return Ok(None);
        }
        if (near.portal, near.side) == (far.portal, far.side) {
            if (self.matrix * self.matrix).abs_diff_eq(DMat2::IDENTITY, 1e-9) {
                return Ok(None);
            }
            let message = "a side linked to itself needs a map that is its own inverse";
            return Err(Diagnostic::error(to.clone(), message)
                .help("leave out `stretch` and `shear`, or add `one_way = true`"));
        }
        let [p, q] = self.ends;
        Ok(Some(Self {
            far_ends: if far.ends == self.far_ends { [p, q] } else { [q, p] },
            inverse: self.matrix,
            ..Self::by_matrix(far, near, self.inverse, false, self.link)
        }))
    }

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

/// The sides that a link from `near` to `far` leads out of, given the side that its `from` names.
pub(super) fn sides_out(named: Option<Side>, [near, far]: [u32; 2], one_way: bool) -> Vec<Side> {
    match named {
        Some(side) => vec![side],
        // The way back from the left is already the way in from the right.
        None if near == far && !one_way => vec![Side::Left],
        None => Side::BOTH.into(),
    }
}
