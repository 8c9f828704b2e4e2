//! Finds what need not be drawn: the clear corners of a sprite, and figures that others hide.

use std::sync::Arc;

use glam::DVec2;

use super::figure::Figure;
use crate::assets::Image;
use crate::geometry::{Bounds, HalfPlane, area, cut, edges};
use crate::scene::Form;

/// Ink is blurred into the clear round it: by a texel when magnified, and when made small by about
/// this share of the image.
const FRINGE: f64 = 0.02;
/// How many of a room's largest opaque figures are tried against the others.
const HIDERS: usize = 8;

/// Where an image has ink, from 0 to 1 with y down.
#[derive(Clone)]
pub(super) struct Ink {
    /// A convex polygon round it; empty if all is clear.
    pub outline: Vec<DVec2>,
    pub opaque: bool,
}

impl Ink {
    pub fn of(image: &Image) -> Self {
        let size = DVec2::new(image.width().into(), image.height().into());
        let (mut ends, mut opaque) = (Vec::new(), true);
        for (row, y) in image.rgba().as_chunks::<4>().0.chunks(image.width() as usize).zip(0..) {
            opaque &= row.iter().all(|pixel| pixel[3] == 255);
            let inked = |pixel: &[u8; 4]| pixel[3] > 0;
            let columns = [row.iter().position(inked), row.iter().rposition(inked)];
            let middle = |x: usize| (DVec2::new(x as f64, f64::from(y)) + 0.5) / size;
            ends.extend(columns.into_iter().flatten().map(middle));
        }
        let mut outline = super::figure::WHOLE_IMAGE.corners().to_vec();
        for eighth in 0..8 {
            let normal = DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4);
            let furthest = HalfPlane { normal, offset: 0.0 }.excesses(&ends)[1].max(-2.0);
            let offset = furthest + normal.abs().dot(size.recip()) + FRINGE;
            cut(&mut outline, HalfPlane { normal, offset });
        }
        Self { outline, opaque }
    }
}

/// A convex, opaque figure, as its sides.
pub(super) type Cover = Arc<[HalfPlane]>;

/// What an opaque figure higher up does to one beneath it.
#[derive(Clone)]
pub(super) enum Hiding {
    None,
    /// It lies inside, and hides most.
    Mostly(Cover),
    Wholly,
}

/// Of the floor, and of each figure from the bottom up.
pub(super) fn hiding(figures: &[Figure]) -> (Hiding, Vec<Hiding>) {
    let convex = |(place, figure): (usize, &Figure)| {
        let corners = match &figure.form {
            Form::Quad(corners) => &corners[..],
            Form::Fill(fill) if fill.parts().len() == 1 => fill.parts().next()?.0,
            _ => return None,
        };
        let turn = area(corners);
        let sides = edges(corners).map(|[a, b]| if turn < 0.0 { [b, a] } else { [a, b] });
        (figure.material.opaque && !figure.on_solid && turn != 0.0 && corners.len() <= 8)
            .then(|| (turn.abs(), place, Cover::from_iter(sides.map(HalfPlane::left_of))))
    };
    let mut hiders: Vec<_> = figures.iter().enumerate().filter_map(convex).collect();
    hiders.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    hiders.truncate(HIDERS);
    let under = |sides: &[HalfPlane], bounds: Bounds| {
        sides.iter().all(|side| side.excesses(&bounds.corners())[1] <= 0.0)
    };
    let hiding = |(place, figure): (usize, &Figure)| {
        let (bounds, mut hiding) = (figure.form.bounds(), Hiding::None);
        for (size, hider, sides) in
            hiders.iter().rev().filter(|it| it.1 > place && !figure.on_solid)
        {
            if under(sides, bounds) {
                return Hiding::Wholly;
            }
            if 2.0 * size > bounds.size().element_product()
                && bounds.holds(figures[*hider].form.bounds())
            {
                hiding = Hiding::Mostly(sides.clone());
            }
        }
        hiding
    };
    let floor = hiders.first().map_or(Hiding::None, |hider| Hiding::Mostly(hider.2.clone()));
    (floor, figures.iter().enumerate().map(hiding).collect())
}
