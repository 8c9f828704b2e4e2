//! Plane geometry that knows nothing of levels.

mod arrangement;
mod bounds;
mod delaunay;
pub(crate) mod ellipse;
mod fill;
mod mesh;
mod overlap;
mod polygon;
mod predicates;
mod rounding;
mod sweep;

pub(crate) use arrangement::{Allowance, Arrangement, Tangle, snap_distance};
pub(crate) use bounds::{Bounds, BoundsTree};
pub(crate) use fill::Fill;
pub(crate) use mesh::{Fetched, HalfEdge, Mesh, NONE, hair, hair_under, is_at_infinity, next_side};
pub(crate) use overlap::overlapped;
pub(crate) use polygon::{HalfPlane, area, circle, edges, encloses};
#[cfg(feature = "gpu")]
pub(crate) use polygon::{cut, outwards, width};
#[cfg(feature = "app")]
pub(crate) use predicates::point_key;
pub(crate) use predicates::{
    along, angle_between, crossing, direction, nearest, orient, project, scales,
};
pub(crate) use rounding::to_figures;
#[cfg(feature = "app")]
pub(crate) use rounding::to_places;
