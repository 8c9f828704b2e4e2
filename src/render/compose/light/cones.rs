//! Finds the beams that meet a tile, and joins those that lie side by side.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2, Vec3};

use crate::geometry::{Bounds, HalfPlane, circle, cut, edges};
use crate::render::compose::clip::{TOUCH, Tile};
use crate::render::compose::list;
use crate::render::compose::tessellator::Window;
use crate::space::light::{Beam, Patch};
use crate::space::sight::End;

/// The most light that the light's picture holds.
pub(super) const MOST_LIGHT: f32 = 2.0;
/// How wide the soft edge of a cone is, in pixels of the light's picture.
const SOFTNESS: f64 = 1.5;
/// A lamp whose radius is this many of those pixels has penumbrae instead. The flanks that cancel in
/// them are then nearly sharp, because a soft one ends at the side of a tile and its partner may not.
const WIDE_LAMP: f64 = 4.0;
/// How many of those pixels before the far side of a solid a ray may end, if it grazes that side.
const EARLIEST: f64 = 3.0;
/// The cosine of the widest angle between two flanks that the shader can soften.
const WIDEST: f64 = -0.85;
/// If more lamps than this shine on the average point of a view, the faint ones go on a grid.
const CROWD: f64 = 32.0;
/// Trying this many beams costs as much as one corner.
const BEAMS_A_CORNER: usize = 16;

const NO_SIDE: [f32; 3] = [0.0, 0.0, 1e30];
/// Lets a polygon's own colours through as they are.
pub(super) const EVEN: list::Cone = list::Cone {
    apex: [0.0; 4],
    to_lamp: [0.0; 4],
    sides: [NO_SIDE; 3],
    share: [0.0, 0.0, 1.0],
    sharpness: 1.0,
};

/// Light over one tile, in view space. A side that does not cross the tile is left out.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    apex: DVec2,
    to_lamp: DAffine2,
    /// Of the lamp, as it appears.
    radius: f64,
    slope: Option<DVec2>,
    pub color: Vec3,
    /// How bright its lamp is where the tile is nearest to it.
    pub peak: f32,
    /// Whether it is one of a crowd, and so is not drawn by itself.
    pub faint: bool,
    flanks: [Option<HalfPlane>; 2],
    near: Option<HalfPlane>,
    far: Option<HalfPlane>,
    /// How squarely it meets its far side, at least. Light fades over a distance along its rays, or
    /// a side that it grazes would dim a long stretch of its flank.
    incidence: f64,
}

/// How bright a lamp is, by the square of the distance from it with its range as the unit.
fn falloff(squared: f32) -> f32 {
    (1.0 - squared).max(0.0).powi(2) / (1.0 + 2.0 * squared)
}

impl Cone {
    /// Cuts away what it cannot light.
    pub fn cut(&self, polygon: &mut Vec<DVec2>, pixel: f64) {
        let soft = self.flanks.into_iter().flatten().chain(self.far);
        soft.map(|side| side.grown(SOFTNESS * pixel))
            .chain(self.near)
            .for_each(|side| cut(polygon, side));
        let (turn, shift) = (self.to_lamp.matrix2.transpose(), self.to_lamp.translation);
        for outward in circle(DVec2::ZERO, 1.0, 8) {
            cut(polygon, HalfPlane { normal: turn * outward, offset: 1.0 - outward.dot(shift) });
        }
    }

    /// Round all that its lamp reaches.
    pub fn reach(&self) -> Bounds {
        Bounds { min: -DVec2::ONE, max: DVec2::ONE }.mapped(&self.to_lamp.inverse())
    }

    /// Gives the share of `color` that the lamp's middle puts on a point, with edges of the given
    /// width. It has no branches, so that a loop takes several points at a time.
    pub fn sampler(&self, softness: f64) -> impl Fn(Vec2) -> f32 {
        let [first, second, near, far] =
            [self.flanks[0], self.flanks[1], self.near, self.far].map(|side| {
                side.map_or((Vec2::ZERO, -1e20), |it| {
                    (it.normal.as_vec2(), it.excess(self.apex) as f32)
                })
            });
        let (apex, from_lamp) =
            (self.apex.as_vec2(), self.to_lamp.transform_point2(self.apex).as_vec2());
        let [across, up] = [self.to_lamp.x_axis, self.to_lamp.y_axis].map(|axis| axis.as_vec2());
        let sharpness = softness.recip() as f32;
        move |point| {
            let away = point - apex;
            // As in the shader, edges get sharper toward the apex.
            let sharpness = sharpness.max(4.0 / (away.length() + 1e-15));
            let inside = |(normal, excess): (Vec2, f32)| {
                (0.5 - (normal.dot(away) + excess) * sharpness).clamp(0.0, 1.0)
            };
            let covered =
                (inside(first) + inside(second) - 1.0).max(0.0) * inside(near) * inside(far);
            let along = across * away.x + up * away.y;
            covered * falloff((along + from_lamp).length_squared())
        }
    }

    pub fn for_shader(&self, pixel: f64) -> list::Cone {
        let row = |x: f64, y: f64, z: f64| [x, y, z].map(|number| number as f32);
        let flank = |side: HalfPlane| row(-side.normal.x, -side.normal.y, 0.0);
        let far = self.far.map(|side| {
            let steepness = -1.0 / (SOFTNESS * pixel * self.incidence);
            row(
                side.normal.x * steepness,
                side.normal.y * steepness,
                side.excess(self.apex) * steepness,
            )
        });
        let ([first, second], from_lamp) = (self.flanks, self.to_lamp.transform_point2(self.apex));
        list::Cone {
            apex: [self.apex.x, self.apex.y, from_lamp.x, from_lamp.y].map(|it| it as f32),
            to_lamp: self.to_lamp.matrix2.as_mat2().to_cols_array(),
            sides: [first.map(flank), second.map(flank), far].map(|side| side.unwrap_or(NO_SIDE)),
            share: self.slope.map_or(EVEN.share, |slope| row(slope.x, slope.y, 0.5)),
            sharpness: (SOFTNESS
                * pixel
                * ((WIDE_LAMP - self.radius / pixel) / 3.0).clamp(0.01, 1.0))
            .recip() as f32,
        }
    }
}

/// A beam in view space.
struct Placed {
    corners: [DVec2; 4],
    /// The flank that it shares with the beam before, its far side, the other flank, its near side.
    sides: [HalfPlane; 4],
    bounds: Bounds,
    end: End,
    is_in_solid: bool,
}

#[derive(Default)]
pub(super) struct Cones {
    pub found: Vec<Cone>,
    /// The sum of the peaks of the lamps whose middles shine on the tile.
    pub brightness: f32,
    /// The patches of one view: each as a cone with no sides, with its bounds and its beams.
    patches: Vec<(Cone, Bounds, Range<usize>)>,
    beams: Vec<Placed>,
    polygon: Vec<DVec2>,
}

impl Cones {
    /// Brings a room's light into a view. Gives the work done.
    pub fn place<'a>(
        &mut self,
        patches: impl Iterator<Item = (&'a Patch, &'a [Beam])> + Clone,
        window: &Window<'_>,
    ) -> usize {
        self.patches.clear();
        self.beams.clear();
        let (to_view, seen) = (window.map.to_view, window.bounds.mapped(&window.map.to_room));
        let tried = patches.clone().count();
        let patches = patches.filter(|(patch, _)| patch.bounds.meets(seen));
        let least = faintest_drawn(patches.clone().map(|(patch, _)| patch), seen);
        for (patch, beams) in patches {
            let faint = patch.color.abs().max_element() < least;
            // The grid blurs shadows as much as a penumbra would.
            if faint && patch.slope.is_some() {
                continue;
            }
            let (apex, first) = (to_view.transform_point2(patch.apex), self.beams.len());
            let to_lamp = patch.to_lamp * window.map.to_room;
            let turn = to_lamp.matrix2.determinant().signum();
            let left_of =
                |[a, b]: [DVec2; 2]| HalfPlane::left_of(if turn < 0.0 { [b, a] } else { [a, b] });
            self.beams.extend(beams.iter().filter(|beam| beam.bounds.meets(seen)).map(|beam| {
                let corners = beam.corners.map(|corner| to_view.transform_point2(corner));
                let [near_low, far_low, far_high, near_high] = corners;
                let near = if beam.has_near_side { [near_high, near_low] } else { [apex; 2] };
                let sides = [[apex, far_low], [far_low, far_high], [far_high, apex], near];
                let (sides, bounds) = (sides.map(left_of), Bounds::of(corners));
                Placed { corners, sides, bounds, end: beam.end, is_in_solid: beam.is_in_solid }
            }));
            let (slope, color, flanks) = (patch.slope, patch.color, [None; 2]);
            let radius = patch.radius / to_lamp.matrix2.determinant().abs().sqrt();
            let cone = Cone {
                apex,
                to_lamp,
                radius,
                slope,
                color,
                peak: 0.0,
                faint,
                flanks,
                near: None,
                far: None,
                incidence: 1.0,
            };
            self.patches.push((cone, patch.bounds.mapped(&to_view), first..self.beams.len()));
        }
        (tried + 4 * self.beams.len()) / BEAMS_A_CORNER
    }

    /// Sets `found` to the light that falls on a tile of that view. Gives the work done.
    pub fn find(&mut self, tile: Tile<'_>, pixel: f64) -> usize {
        self.found.clear();
        self.brightness = 0.0;
        let mut tried = self.patches.len() / 4;
        for (whole, _, beams) in self.patches.iter().filter(|patch| patch.1.meets(tile.bounds)) {
            let (peak, found) = (peak(whole, tile), self.found.len());
            // The flank where the last cone began, and the one where it ends, if it may be widened.
            let mut open: Option<[HalfPlane; 2]> = None;
            tried += beams.len();
            for beam in self.beams[beams.clone()].iter().filter(|_| peak != 0.0) {
                let Some([first, far, second, near]) =
                    crossing(beam, tile, pixel, &mut self.polygon)
                else {
                    continue;
                };
                let [from, _, to, _] = beam.sides;
                let widens = |[began, ended]: &[HalfPlane; 2]| {
                    (ended.normal + from.normal).length_squared() < 1e-18
                        && -began.normal.dot(to.normal) > WIDEST
                        && began.normal.perp_dot(to.normal) * from.normal.perp_dot(to.normal) > 0.0
                };
                let is_plain = near.is_none() && far.is_none();
                match (open.filter(widens), self.found.last_mut()) {
                    (Some([began, _]), Some(last)) if is_plain => {
                        (last.flanks[1], open) = (second, Some([began, to]));
                    }
                    _ => {
                        let squareness =
                            |flank: HalfPlane| flank.normal.perp_dot(beam.sides[1].normal).abs();
                        let (flanks, incidence) =
                            ([first, second], squareness(from).min(squareness(to)).max(1e-3));
                        // At a portal it goes on in another beam, so it ends sharply.
                        let incidence =
                            if matches!(beam.end, End::Gate(_)) { 1e-3 } else { incidence };
                        // It ends a pixel early, or blending would bring it out of the solid.
                        let early = f64::from(beam.is_in_solid) * (EARLIEST * incidence).min(1.0);
                        let far = far.map(|side| side.grown(-early * pixel));
                        self.found.push(Cone { peak, flanks, near, far, incidence, ..*whole });
                        open = is_plain.then_some([from, to]);
                    }
                }
            }
            if self.found.len() > found && whole.slope.is_none() {
                self.brightness += peak;
            }
        }
        tried / BEAMS_A_CORNER
    }
}

/// The strength under which a lamp is one of a crowd in this part of its room. Zero if there is none.
fn faintest_drawn<'a>(patches: impl Iterator<Item = &'a Patch>, seen: Bounds) -> f32 {
    let (mut lamps, mut strength) = (0.0, 0.0);
    for patch in patches.filter(|patch| patch.slope.is_none()) {
        let share = (patch.bounds.intersection(seen).size() / seen.size()).element_product();
        lamps += share;
        strength += share * f64::from(patch.color.max_element());
    }
    if lamps > CROWD { (2.0 * strength / CROWD) as f32 } else { 0.0 }
}

/// Those of a beam's sides that cross a tile, if the two meet.
fn crossing(
    beam: &Placed,
    tile: Tile<'_>,
    pixel: f64,
    between: &mut Vec<DVec2>,
) -> Option<[Option<HalfPlane>; 4]> {
    if !beam.bounds.meets(tile.bounds) {
        return None;
    }
    let (mut sides, touch) = ([None; 4], TOUCH * pixel);
    for (side, line) in sides.iter_mut().zip(beam.sides).filter(|it| it.1.normal != DVec2::ZERO) {
        let [least, most] = line.excesses(tile.corners);
        if least >= -touch {
            return None;
        }
        *side = (most > touch).then_some(line);
    }
    if tile.sides.iter().any(|side| side.excesses(&beam.corners)[0] >= -touch) {
        return None;
    }
    // The near and far sides count only between the flanks, and in a solid on their soft edges.
    let [first, far, second, near] = sides;
    let mut ends = [near, far.filter(|_| beam.end != End::Range)];
    if ends.iter().any(Option::is_some) {
        tile.corners.clone_into(between);
        let edge = f64::from(beam.is_in_solid) * SOFTNESS * pixel;
        first.into_iter().chain(second).for_each(|flank| cut(between, flank.grown(edge)));
        ends = ends.map(|end| end.filter(|end| end.excesses(between)[1] > touch));
    }
    Some([first, ends[1], second, ends[0]])
}

fn peak(cone: &Cone, tile: Tile<'_>) -> f32 {
    let lamp = cone.to_lamp.inverse().translation;
    let distance = |side: [DVec2; 2]| {
        crate::geometry::nearest(side.map(|end| cone.to_lamp.transform_point2(end)), DVec2::ZERO)
    };
    let nearest = match tile.sides.iter().all(|side| side.excess(lamp) <= 0.0) {
        true => 0.0,
        false => {
            edges(tile.corners).map(|side| distance(side).length_squared()).fold(1.0, f64::min)
        }
    };
    cone.color.abs().max_element() * falloff(nearest as f32)
}
