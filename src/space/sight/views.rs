//! The copies of rooms that an eye sees.

use foldhash::HashMap;
use glam::{DAffine2, DMat2, DVec2, I64Vec2};

use crate::world::{Gate, Pose};

/// A room under one map into view space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub room: usize,
    /// From room directions to view directions.
    pub frame: DMat2,
    /// A point of the room, and where it appears. Measuring from a point near the way in keeps
    /// precision that a plain shift would lose.
    anchor: DVec2,
    anchor_in_view: DVec2,
    /// How many portals lie between it and the eye, along the first route found.
    pub depth: u32,
}

impl View {
    pub fn of_eye(eye: Pose) -> Self {
        let Pose { room, frame, at: anchor, .. } = eye;
        Self { room, frame, anchor, anchor_in_view: DVec2::ZERO, depth: 0 }
    }

    #[inline]
    pub fn to_view(self, in_room: DVec2) -> DVec2 {
        self.frame * (in_room - self.anchor) + self.anchor_in_view
    }

    pub fn to_room(self, in_view: DVec2) -> DVec2 {
        self.frame.inverse() * (in_view - self.anchor_in_view) + self.anchor
    }

    /// From the room into view space.
    pub fn map(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.frame, self.to_view(DVec2::ZERO))
    }

    pub fn is_mirrored(&self) -> bool {
        self.frame.determinant() < 0.0
    }
}

/// Finds a view again when another route leads to it, as on either side of a torus's corner.
#[derive(Default)]
pub(super) struct ViewIndex(HashMap<(usize, [I64Vec2; 2]), u32>);

/// Maps that agree to this share are one map: far below a pixel, and far above rounding.
const SAME: f64 = 1e-11;

impl ViewIndex {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The view beyond a gate of view `near`, or `None` past the scale limit.
    pub fn beyond(
        &mut self,
        views: &mut Vec<View>,
        near: u32,
        gate: &Gate,
        range: DVec2,
    ) -> Option<u32> {
        let reach = range.max_element();
        if self.0.is_empty() {
            self.0.insert(key(&views[0], reach), 0);
        }
        let near = views[near as usize];
        let ends = gate.ends.map(|end| near.to_view(end));
        let closer = usize::from(ends[1].length_squared() < ends[0].length_squared());
        let view = View {
            room: gate.far_room,
            frame: gate.carry(near.frame)?,
            anchor: gate.far_ends[closer],
            anchor_in_view: ends[closer],
            depth: near.depth + 1,
        };
        let fresh = views.len() as u32;
        let number = self.0.entry(key(&view, reach)).or_insert(fresh);
        let same = views.get(*number as usize).is_some_and(|old| {
            (old.frame * view.frame.inverse()).abs_diff_eq(DMat2::IDENTITY, SAME)
                && old.to_view(view.anchor).abs_diff_eq(view.anchor_in_view, SAME * reach)
        });
        if !same {
            *number = fresh;
            views.push(view);
        }
        Some(*number)
    }
}

/// Equal views nearly always share a key. When they do not, both are kept, which only costs time.
fn key(view: &View, reach: f64) -> (usize, [I64Vec2; 2]) {
    // An irrational step keeps round numbers away from the borders between keys.
    let coarse = |p: DVec2| (p * (1e7 * std::f64::consts::SQRT_2)).round().as_i64vec2();
    (
        view.room,
        [coarse(view.frame * DVec2::new(0.6, 0.8)), coarse(view.to_view(DVec2::ZERO) / reach)],
    )
}
