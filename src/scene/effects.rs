//! How a game's sparks and flashes look.

use std::f64::consts::TAU;

use glam::DVec2;

use super::drawable::{Drawable, Form, Kind, Place};
use super::picture::Scene;
use crate::assets::Color;
use crate::game::Burst;

const SPARKS: u32 = 14;
/// The most that a flash hides of the picture.
const FLASH_OPACITY: f64 = 0.4;

impl Scene<'_> {
    /// A still has none, so that a picture test does not depend on what has just happened.
    pub(super) fn add_effects(&self, marks: &mut Vec<Drawable>) {
        let Some((game, share)) = self.game().filter(|_| self.shows_effects) else { return };
        for burst in &game.effects.bursts {
            // A portal may since have been put through it.
            let pose = self.world.place(burst.pose.room, burst.pose.at, burst.pose.frame);
            marks.extend(sparks(Burst { pose, ..*burst }, burst.age.at(share)));
        }
        marks.extend(game.effects.flash.map(|(color, age)| {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let all = Form::Quad(corners.map(|corner| DVec2::from(corner) * 16.0 * self.view));
            let tint =
                Drawable { place: Place::OverPicture, ..Drawable::new(self.eye, all, color) };
            tint.with_kind(Kind::Mark).with_opacity(FLASH_OPACITY * (1.0 - age.at(share)).powi(2))
        }));
    }
}

/// They fly out quickly, and then slow down, shrink and fade. `age` is from 0 to 1.
fn sparks(Burst { pose, color, radius, .. }: Burst, age: f64) -> impl Iterator<Item = Drawable> {
    let left = 1.0 - age;
    let (flown, size) = (radius * (1.0 - left.powi(3)), radius * left.sqrt());
    let glow = Form::Disc { at: DVec2::ZERO, radius: 0.7 * flown };
    let glow = Drawable::new(pose, glow, color).with_opacity(0.6 * left.powi(3));
    let spark = move |number: u32| {
        // Steps of the golden ratio look like chance, and are the same each time.
        let chance = (f64::from(number) * 0.618_034).fract();
        let way = DVec2::from_angle(TAU * (f64::from(number) + chance / 2.0) / f64::from(SPARKS));
        let (middle, across) = (way * flown * (0.5 + 0.5 * chance), way.perp() * 0.045 * size);
        let along = way * size * (0.05 + 0.12 * left);
        let form = Form::Quad([middle - along, middle - across, middle + along, middle + across]);
        let color = if number.is_multiple_of(3) { Color::WHITE } else { color };
        Drawable::new(pose, form, color).with_opacity((3.0 * left).min(1.0))
    };
    [glow].into_iter().chain((0..SPARKS).map(spark)).map(|it| it.with_kind(Kind::Mark))
}
