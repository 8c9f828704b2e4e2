//! The small symbols that game objects are drawn with. Each fills the unit disc, more or less.

use std::f64::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::DVec2;

use crate::geometry::{Allowance, Fill, circle};
use crate::scene::drawable::Form;

fn filled(outline: &[DVec2], holes: &[Vec<DVec2>]) -> Form {
    let mut allowance = Allowance { pieces: 10_000, comparisons: 1_000_000 };
    Form::Fill(Arc::new(Fill::new(outline, holes, &mut allowance).unwrap_or_default()))
}

/// Both ends are included. The angles are in half turns.
fn arc(at: [f64; 2], radius: f64, [from, to]: [f64; 2]) -> impl Iterator<Item = DVec2> {
    let point = move |i| DVec2::from_angle(PI * (from + (to - from) * f64::from(i) / 16.0));
    (0..=16).map(move |i| DVec2::from(at) + point(i) * radius)
}

fn star(points: u32, waist: f64) -> Form {
    let corner = |i: u32| {
        let reach = if i.is_multiple_of(2) { 1.0 } else { waist };
        DVec2::from_angle(TAU * f64::from(i) / f64::from(2 * points)).perp() * reach
    };
    filled(&(0..2 * points).map(corner).collect::<Vec<_>>(), &[])
}

pub(super) const DISC: Form = Form::Disc { at: DVec2::ZERO, radius: 1.0 };

pub(super) static RING: LazyLock<Form> = LazyLock::new(|| {
    let [outer, inner] =
        [1.0, 0.9].map(|radius| circle(DVec2::ZERO, radius, 64).collect::<Vec<_>>());
    filled(&outer, &[inner])
});

pub(super) static STAR: LazyLock<Form> = LazyLock::new(|| star(5, 0.45));

pub(super) static GLINT: LazyLock<Form> = LazyLock::new(|| star(4, 0.28));

/// The mark that the default look puts on the player, at the same size.
pub(super) static COMMA: LazyLock<Form> = LazyLock::new(|| {
    let back = arc([0.0, 0.0], 0.58, [-0.5, 0.5]);
    let head = arc([0.0, 0.29], 0.29, [0.5, 1.5]).skip(1);
    let hollow = arc([0.0, -0.29], 0.29, [0.5, -0.5]).skip(1).take(13);
    filled(&back.chain(head).chain(hollow).collect::<Vec<_>>(), &[])
});

pub(super) static KEY: LazyLock<Form> = LazyLock::new(|| {
    let blade = [
        (0.3, -0.1),
        (0.3, -0.38),
        (0.46, -0.38),
        (0.46, -0.1),
        (0.6, -0.1),
        (0.6, -0.44),
        (0.8, -0.44),
        (0.8, 0.1),
    ];
    let bow = arc([-0.42, 0.0], 0.42, [0.08, 1.92]);
    let outline: Vec<_> = bow.chain(blade.map(DVec2::from)).collect();
    filled(&outline, &[circle(DVec2::new(-0.42, 0.0), 0.19, 16).collect()])
});
