//! The limits beyond which input is refused, or work is cut short.

pub(crate) const FILE_BYTES: u64 = 64 << 20;
pub(crate) const SEGMENTS: usize = 1_000_000;
/// The pairs of lines that lie close enough to need comparing.
pub(crate) const COMPARISONS: usize = 200_000_000;
pub(crate) const PORTALS: usize = 100_000;
/// In a level, and at one time in a game.
pub(crate) const ACTORS: usize = 20_000;
pub(crate) const COORDINATE: f64 = 1e6;
pub(crate) const MOVE_LENGTH: f64 = 1e4;
pub(crate) const PICTURE_SIDE: u32 = 16_384;
/// The side of an image that is drawn: what every adapter can hold.
pub(crate) const TEXTURE_SIDE: u32 = 2048;
/// For all of a level's images and fonts together: sixteen textures of the largest size.
pub(crate) const UNPACKED_BYTES: usize = 256 << 20;
/// For all of a level's sounds together, at two bytes a sample.
pub(crate) const SOUND_BYTES: usize = 256 << 20;
/// Of an image that parts are cut from. It and all its parts just fit.
pub(crate) const SHEET_PIXELS: u64 = UNPACKED_BYTES as u64 / 8;
/// The most that a frame may stretch or shrink any direction.
pub(crate) const SCALE: f64 = 1e6;
pub(crate) const CROSSINGS_IN_A_MOVE: u32 = 100_000;

/// Whether a point is within the coordinate limit. NaN is not.
pub(crate) fn holds(point: glam::DVec2) -> bool {
    point.abs().cmple(glam::DVec2::splat(COORDINATE)).all()
}
