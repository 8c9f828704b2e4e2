//! The map has no pictures, so a sprite with a sign hidden under its middle is a labelled dot.

use std::collections::HashMap;

use glam::DVec2;

use super::caption::Caption;
use super::ground::Ground;
use super::layout::Layout;
use super::occupancy::segment;
use super::sheet::{MOST_LABELS, Sheet, spots_round};
use crate::geometry::point_key;
use crate::level::{Scenery, Sign};
use crate::world::World;

/// Of a sign, in letters.
const LONGEST: usize = 200;

pub(super) struct Landmarks(Vec<Landmark>);

struct Landmark {
    room: usize,
    at: DVec2,
    /// The sign's first line, and the rest of it.
    name: String,
    sentence: String,
}

impl Landmarks {
    pub fn new(world: &World, grounds: &[Ground<'_>]) -> Self {
        let mut found = Vec::new();
        for (room, (ground, scenery)) in grounds.iter().zip(&*world.scenery).enumerate() {
            let names_a_sprite = names_a_sprite(scenery);
            let signs =
                scenery.signs.iter().filter(|it| names_a_sprite(it) && ground.touches(it.at));
            for sign in signs.take(MOST_LABELS - found.len()) {
                let text = String::from_iter(sign.text.chars().take(LONGEST));
                let (name, rest) = text.split_once('\n').unwrap_or((&text, ""));
                let (name, sentence) = (name.to_owned(), rest.trim().replace('\n', " "));
                found.push(Landmark { room, at: sign.at, name, sentence });
            }
        }
        Self(found)
    }

    pub fn explain(&self, caption: &mut Caption) {
        for Landmark { sentence, .. } in self.0.iter().filter(|it| !it.sentence.is_empty()) {
            caption.add(sentence);
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, layout: &Layout) {
        let colors = [sheet.palette.paper(), sheet.palette.ink()];
        for &Landmark { room, at, .. } in &self.0 {
            sheet.dot(layout.place(room, at), radius(sheet), colors);
        }
    }

    /// A short line leads from each dot to its label, since a corner may lie as near.
    pub fn label(&self, sheet: &mut Sheet, layout: &Layout) {
        let (mut labelled, ink) = (Vec::<(&str, DVec2)>::new(), sheet.palette.ink());
        for Landmark { room, at, name, .. } in &self.0 {
            // One at a corner is in several rooms, which may lie joined.
            let at = layout.place(*room, *at);
            if labelled.iter().any(|it| it.0 == name && it.1.distance(at) < 1.0) {
                continue;
            }
            labelled.push((name, at));
            let (label, mut spots) = (sheet.label(name.clone(), 14.0), spots_round(at, DVec2::Y));
            spots.iter_mut().for_each(|spot| spot.gap += radius(sheet));
            let Some(place) = sheet.find(&label, &spots, |_| true) else { continue };
            let line = [at.move_towards(place.centre(), radius(sheet)), place.centre()];
            sheet.page.lines(vec![line], 1.1, ink);
            sheet.things.add([segment(line)]);
            sheet.write(&label, place, [ink, ink, sheet.page.paper]);
        }
    }
}

fn radius(sheet: &Sheet) -> f64 {
    6.5 * sheet.pen.max(0.6)
}

/// Says of a room's sign whether it has a sprite's `at`, and a lower layer.
pub(super) fn names_a_sprite(scenery: &Scenery) -> impl Fn(&Sign) -> bool {
    let mut tops = HashMap::new();
    for sprite in &scenery.sprites {
        let top = tops.entry(point_key(sprite.at)).or_insert(sprite.layer);
        *top = sprite.layer.max(*top);
    }
    move |sign| tops.get(&point_key(sign.at)).is_some_and(|&top| top > sign.layer)
}
