//! Where each piece of a net goes on the page: turned to fill it, and in rows at one scale.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DAffine2, DVec2};

use super::ground::Ground;
use super::net::Net;
use crate::geometry::Bounds;

/// A piece that is this many times smaller than the largest room is enlarged.
const TINY: f64 = 6.0;
/// With more pieces than this, there may be no room to say that one is enlarged.
const FEW_PIECES: usize = 40;
/// On every side of a piece, unless there are very many.
const MARGIN: f64 = 28.0;
/// The directions of edges that are tried as a piece's level line.
const MOST_TURNS: usize = 32;
/// A piece stays as it is unless a turn makes it this much larger.
const WORTH_TURNING: f64 = 1.04;

pub(super) struct Layout {
    /// By room: to the page.
    pub maps: Vec<DAffine2>,
    pub pieces: Vec<Piece>,
}

pub(super) struct Piece {
    /// On the page.
    pub bounds: Bounds,
    /// How many times larger it is drawn than the others; a power of two.
    pub enlarged: f64,
}

impl Layout {
    /// `area` is the part of the page to fill.
    pub fn new(net: &Net, grounds: &[Ground<'_>], area: Bounds) -> Self {
        let (page, count) = (area.size(), net.pieces.len());
        let margin = MARGIN.min((page.element_product() / count as f64).sqrt() / 8.0);
        let margin = margin.min(page.min_element() / 8.0);
        let largest = grounds.iter().map(|it| it.bounds.size().max_element()).fold(0.0, f64::max);
        let turned = Vec::from_iter(net.pieces.iter().map(|rooms| {
            let (turn, bounds) = turn(net, grounds, rooms, page - 2.0 * margin);
            let enlarged = (largest / TINY / bounds.size().max_element()).log2().ceil().max(0.0);
            (turn, bounds, if count <= FEW_PIECES { enlarged.exp2() } else { 1.0 })
        }));
        let sizes = Vec::from_iter(turned.iter().map(|(_, bounds, times)| bounds.size() * times));
        let (scale, middles) = fill(&sizes, page, margin);

        let (mut to_page, mut pieces) = (Vec::new(), Vec::new());
        for ((turn, bounds, enlarged), middle) in turned.into_iter().zip(middles) {
            let scale = DVec2::splat(scale * enlarged);
            let shift = area.centre() + middle - bounds.centre() * scale;
            let map = DAffine2::from_scale_angle_translation(scale, 0.0, shift);
            to_page.push(map * turn);
            pieces.push(Piece { bounds: bounds.mapped(&map), enlarged });
        }
        Self { maps: net.places.iter().map(|&(piece, map)| to_page[piece] * map).collect(), pieces }
    }

    pub fn place(&self, room: usize, at: DVec2) -> DVec2 {
        self.maps[room].transform_point2(at)
    }
}

/// The turn with which a piece best fills a page, and its bounds after that. Some edge is left level
/// or upright. A lone room is not turned, so that its coordinates can be read.
fn turn(net: &Net, grounds: &[Ground<'_>], rooms: &[usize], page: DVec2) -> (DAffine2, Bounds) {
    if let &[room] = rooms {
        return (DAffine2::IDENTITY, grounds[room].bounds);
    }
    let mut sides = Vec::from_iter(rooms.iter().flat_map(|&room| {
        let map = net.places[room].1;
        grounds[room].outline().map(move |side| side.map(|end| map.transform_point2(end)))
    }));
    sides.sort_by(|[a, b], [c, d]| c.distance_squared(*d).total_cmp(&a.distance_squared(*b)));
    let mut tried = HashSet::new();
    let slopes = sides.iter().map(|&[a, b]| (b - a).to_angle().rem_euclid(FRAC_PI_2));
    let slopes = slopes.filter(|slope| tried.insert((slope / PI * 360.0).round() as u32 % 180));
    let mut angles = Vec::from_iter(slopes.take(MOST_TURNS).flat_map(|it| [-it, FRAC_PI_2 - it]));
    angles.sort_by(|a, b| a.abs().total_cmp(&b.abs()));

    let turned = |angle| {
        let turn = DAffine2::from_angle(angle);
        (turn, Bounds::of(sides.iter().map(|&[corner, _]| turn.transform_point2(corner))))
    };
    let scale = |(_, bounds): &(DAffine2, Bounds)| (page / bounds.size()).min_element();
    let better = |best, next| if scale(&next) > scale(&best) * WORTH_TURNING { next } else { best };
    angles.into_iter().map(turned).reduce(better).unwrap_or_else(|| turned(0.0))
}

/// The largest scale at which boxes fit on a page, and their middles from its middle.
fn fill(sizes: &[DVec2], page: DVec2, margin: f64) -> (f64, Vec<DVec2>) {
    let mut order = Vec::from_iter(0..sizes.len());
    // Those of much the same height keep the level's order.
    order.sort_by_cached_key(|&piece| -(sizes[piece].y.log2() * 16.0).round() as i64);
    let cells =
        |scale: f64| Vec::from_iter(order.iter().map(|&it| sizes[it] * scale + 2.0 * margin));
    let largest = sizes.iter().map(|size| size.max_element()).fold(0.0, f64::max);
    let (mut fits, mut too_large) = (0.0, page.max_element() / largest);
    for _ in 0..24 {
        let scale = f64::midpoint(fits, too_large);
        match pack(&cells(scale), page.x).0.cmple(page).all() {
            true => fits = scale,
            false => too_large = scale,
        }
    }
    let (size, packed) = pack(&cells(fits), page.x);
    let mut middles = vec![DVec2::ZERO; sizes.len()];
    for (piece, middle) in order.into_iter().zip(packed) {
        middles[piece] = middle + DVec2::Y * size.y / 2.0;
    }
    (fits, middles)
}

/// Fills each row before the next, and stacks low cells within a row. Gives the size of it all,
/// and the cells' middles from the middle of its top.
fn pack(mut cells: &[DVec2], width: f64) -> (DVec2, Vec<DVec2>) {
    let (mut whole, mut middles) = (DVec2::ZERO, Vec::with_capacity(cells.len()));
    while let Some(first) = cells.first() {
        let (mut row, row_start) = (DVec2::new(0.0, first.y), middles.len());
        while let [top, below @ ..] = cells {
            let (mut stack, mut count) = (*top, 1);
            for cell in below {
                if stack.y + cell.y > row.y || row.x + cell.x > width {
                    break;
                }
                (stack, count) = (DVec2::new(stack.x.max(cell.x), stack.y + cell.y), count + 1);
            }
            if row.x > 0.0 && row.x + stack.x > width {
                break;
            }
            // From the middle of the row's left side, for now.
            let mut above = stack.y / 2.0;
            for cell in cells.split_off(..count).into_iter().flatten() {
                middles.push(DVec2::new(row.x + stack.x / 2.0, above - cell.y / 2.0));
                above -= cell.y;
            }
            row = DVec2::new(row.x + stack.x, row.y.max(stack.y));
        }
        middles[row_start..].iter_mut().for_each(|it| *it -= row / 2.0 + DVec2::Y * whole.y);
        whole = DVec2::new(whole.x.max(row.x), whole.y + row.y);
    }
    (whole, middles)
}
