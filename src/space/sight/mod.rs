//! The portal recursion: unfolds the glued rooms round an eye into a flat list of wedges.
//!
//! Everything here is in view space, where the eye is the origin.

mod beams;
mod expand;
mod sectors;
#[cfg(feature = "gpu")]
mod tiles;
mod unfold;
mod views;
mod wedge;

pub(crate) use expand::Query;
pub(crate) use unfold::{PICTURE_BUDGET, Sight};
pub(crate) use wedge::{End, Wedge};
#[cfg(feature = "gpu")]
pub(crate) use {
    tiles::{Tile, Tiling},
    views::View,
    wedge::bearing,
};
