//! Where each room goes on the page: in rows, in the level's order, at one scale.

use glam::{DAffine2, DVec2};

use crate::geometry::Bounds;

/// A room that is this many times smaller than the largest is enlarged.
const TINY: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// From the room to the page. It only scales and shifts.
    pub map: DAffine2,
    pub middle: DVec2,
    /// How many times larger the room is drawn than the others; a power of two.
    pub enlarged: f64,
}

/// `area` is the part of the page to fill, and each room gets `margin` of it on every side.
pub(super) fn lay_out(rooms: &[Bounds], area: Bounds, margin: f64) -> Vec<Placement> {
    let largest = rooms.iter().map(|room| room.size().max_element()).fold(0.0, f64::max);
    let enlarged =
        |room: &Bounds| (largest / TINY / room.size().max_element()).log2().ceil().max(0.0).exp2();
    let cells = |scale: f64| -> Vec<DVec2> {
        rooms.iter().map(|room| room.size() * enlarged(room) * scale + 2.0 * margin).collect()
    };
    let (mut fits, mut too_large) = (0.0, area.size().max_element() / largest);
    for _ in 0..24 {
        let scale = f64::midpoint(fits, too_large);
        let cells = cells(scale);
        match page_size(&rows(&cells, area.size().x)).cmple(area.size()).all() {
            true => fits = scale,
            false => too_large = scale,
        }
    }

    let cells = cells(fits);
    let rows = rows(&cells, area.size().x);
    let (mut top, mut middles) = (area.centre().y + page_size(&rows).y / 2.0, Vec::new());
    for row in rows {
        let size = row_size(row);
        let mut left = area.centre().x - size.x / 2.0;
        for cell in row {
            middles.push(DVec2::new(left + cell.x / 2.0, top - size.y / 2.0));
            left += cell.x;
        }
        top -= size.y;
    }
    let place = |(room, middle): (&Bounds, DVec2)| {
        let scale = fits * enlarged(room);
        let shift = middle - room.centre() * scale;
        let map = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, shift);
        Placement { map, middle, enlarged: enlarged(room) }
    };
    rooms.iter().zip(middles).map(place).collect()
}

/// Fills each row before the next.
fn rows(mut cells: &[DVec2], width: f64) -> Vec<&[DVec2]> {
    let mut rows = Vec::new();
    while !cells.is_empty() {
        let mut used = 0.0;
        let fitting = cells.iter().take_while(|cell| {
            used += cell.x;
            used <= width
        });
        let row;
        (row, cells) = cells.split_at(fitting.count().max(1));
        rows.push(row);
    }
    rows
}

fn row_size(row: &[DVec2]) -> DVec2 {
    row.iter().fold(DVec2::ZERO, |size, cell| DVec2::new(size.x + cell.x, size.y.max(cell.y)))
}

fn page_size(rows: &[&[DVec2]]) -> DVec2 {
    let sizes = rows.iter().map(|row| row_size(row));
    sizes.fold(DVec2::ZERO, |size, row| DVec2::new(size.x.max(row.x), size.y + row.y))
}
