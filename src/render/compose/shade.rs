//! The soft edges of shadows: a table, by direction and distance from the eye, of how much of the
//! neighbourhood is hidden. It depends only on how far each ray gets, so portals leave no trace.

use glam::DVec2;

use crate::space::sight::{End, Sight, bearing};

/// Rows of the table, evenly spaced in [`bearing`].
pub(crate) const DIRECTIONS: usize = 1024;
/// Columns of the table, evenly spaced from the eye to the picture's corner.
pub(crate) const DISTANCES: usize = 64;
/// Half the width of each of the two blurs across directions, in rows.
const BLUR: usize = 5;
/// How darkness sets in along a ray, column by column, and how far behind the wall its middle is.
/// A little falls before the wall, where it reads as the corner between wall and floor.
const ONSET: [f32; 5] = [1.0 / 9.0, 2.0 / 9.0, 3.0 / 9.0, 2.0 / 9.0, 1.0 / 9.0];
const LAG: f64 = 1.4;

type Row = [f32; DISTANCES];

#[derive(Default)]
pub(super) struct Shade {
    rows: Vec<Row>,
    blurred: Vec<Row>,
}

impl Shade {
    /// Leaves `table` empty if nothing casts a shadow.
    pub fn tabulate(&mut self, sight: &Sight, reach: f64, table: &mut Vec<u8>) {
        table.clear();
        let mut blocked =
            sight.wedges.iter().filter(|wedge| matches!(wedge.end, End::Blocked(_))).peekable();
        if blocked.peek().is_none() {
            return;
        }
        self.rows.clear();
        self.rows.resize(DIRECTIONS, [0.0; DISTANCES]);
        self.blurred.resize(DIRECTIONS, [0.0; DISTANCES]);
        const PER_BEARING: f64 = DIRECTIONS as f64 / 4.0;
        for wedge in blocked {
            let from = wedge.bearing() * PER_BEARING;
            let width = (bearing(wedge.rays[1]) - wedge.bearing() + 5.0) % 4.0 - 1.0;
            let to = from + width * PER_BEARING;
            for row in from as usize..to.ceil() as usize {
                let (low, high) = (from.max(row as f64), to.min(row as f64 + 1.0));
                let distance =
                    wedge.far_along(direction((low + high) / 2.0 / PER_BEARING)).length();
                let column = distance / reach * DISTANCES as f64 + LAG;
                darken(&mut self.rows[row % DIRECTIONS], column, (high - low) as f32);
            }
        }
        for row in &mut self.rows {
            (1..DISTANCES).for_each(|i| row[i] += row[i - 1]);
        }
        blur(&self.rows, &mut self.blurred);
        blur(&self.blurred, &mut self.rows);
        table.extend(self.rows.as_flattened().iter().map(|hidden| (hidden * 255.0 + 0.5) as u8));
    }
}

/// The inverse of [`bearing`].
fn direction(bearing: f64) -> DVec2 {
    let bearing = bearing % 4.0;
    let x = (2.0 - bearing).abs() - 1.0;
    DVec2::new(x, (1.0 - x.abs()).copysign(2.0 - bearing))
}

/// Adds to a row the rise in darkness that is centred on a column.
fn darken(row: &mut Row, column: f64, amount: f32) {
    let (whole, part) = (column as usize, column.fract() as f32);
    for (i, weight) in ONSET.into_iter().enumerate() {
        for (step, share) in [(0, 1.0 - part), (1, part)] {
            if let Some(cell) = row.get_mut((whole + i + step).saturating_sub(ONSET.len() / 2)) {
                *cell += amount * weight * share;
            }
        }
    }
}

fn blur(rows: &[Row], blurred: &mut [Row]) {
    const WIDTH: usize = 2 * BLUR + 1;
    let mut sum = [0.0; DISTANCES];
    for row in &rows[..WIDTH] {
        sum = std::array::from_fn(|i| sum[i] + row[i]);
    }
    for first in 0..DIRECTIONS {
        blurred[(first + BLUR) % DIRECTIONS] = sum.map(|total| total * (1.0 / WIDTH as f32));
        let (leaving, entering) = (&rows[first], &rows[(first + WIDTH) % DIRECTIONS]);
        sum = std::array::from_fn(|i| sum[i] + entering[i] - leaving[i]);
    }
}
