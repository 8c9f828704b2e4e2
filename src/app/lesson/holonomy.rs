//! A change of frame, in words.

use glam::{DMat2, DVec2};

use crate::geometry::scales;

/// How the world looks now against how it looked at the start: flipped left to right if it is
/// `mirrored`, then stretched, scaled and turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holonomy {
    pub matrix: DMat2,
    /// Degrees anticlockwise, from -180 to 180.
    pub turn: f64,
    /// Of lengths, taken over all directions. The player has shrunk by as much.
    pub scale: f64,
    /// How much more one direction is scaled than another; 1 if shapes are kept.
    pub stretch: f64,
    pub mirrored: bool,
}

impl Holonomy {
    pub fn of(matrix: DMat2) -> Self {
        let mirrored = matrix.determinant() < 0.0;
        let flip = DMat2::from_diagonal(DVec2::new(if mirrored { -1.0 } else { 1.0 }, 1.0));
        let [a, c, b, d] = (matrix * flip).to_cols_array();
        let [least, most] = scales(matrix);
        // The rotation of the polar decomposition.
        let turn = (c - b).atan2(a + d).to_degrees();
        Self { matrix, turn, scale: (least * most).sqrt(), stretch: most / least, mirrored }
    }
}
