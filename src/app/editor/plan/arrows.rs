//! The arrows that show how portals are glued, and the tabs by which sides are picked.

use egui::{Color32, Shape, Stroke, Vec2};
use glam::DVec2;

use super::Camera;
use super::linking::{self, Facing};
use super::pen::{HALO, Pen, leftward};
use crate::app::editor::document::glue::{Glue, Way};
use crate::app::editor::document::{Snapshot, Subject};
use crate::app::editor::state::State;
use crate::app::theme;
use crate::geometry::{Bounds, along, nearest};

/// How far an arrow lies from its portal, in the window's points.
const OFFSET: f64 = 15.0;
/// A portal that is shorter than this in the window has no words beside it.
pub(super) const SHORTEST_LABELLED: f64 = 24.0;
const COLORS: [Color32; 7] = [
    Color32::from_rgb(0xff, 0x7a, 0xd9),
    Color32::from_rgb(0x8c, 0xf0, 0x6e),
    Color32::from_rgb(0xff, 0x9a, 0x4d),
    Color32::from_rgb(0x7d, 0xb4, 0xff),
    Color32::from_rgb(0xff, 0xee, 0x58),
    Color32::from_rgb(0xc3, 0x9b, 0xff),
    Color32::from_rgb(0x5c, 0xf2, 0xd6),
];

fn shaft(glue: &Glue, camera: &Camera) -> [DVec2; 2] {
    let aside = (glue.ends[1] - glue.ends[0]).perp().normalize_or_zero() * camera.units(OFFSET);
    [0.1, 0.9].map(|t| along(glue.arrow, t) + aside)
}

pub(super) fn is_at(glue: &Glue, camera: &Camera, point: DVec2) -> bool {
    nearest(shaft(glue, camera), point).distance(point) <= camera.units(OFFSET * 0.6)
}

pub(super) fn paint(pen: &Pen, shown: &Snapshot, state: &State, hovered: Option<Subject>) {
    for glue in shown.glue_in(state.room) {
        let Subject::Link(number) = glue.link else { continue };
        let (color, [tail, head]) = (COLORS[number % COLORS.len()], shaft(&glue, &pen.camera));
        let (middle, is_selected) = (tail.midpoint(head), state.selection.contains(&glue.link));
        if is_selected && glue.far_room == state.room {
            pen.dashes(&[along(glue.ends, 0.5), glue.far_middle], color);
        }
        if !pen.seen.meets(Bounds::of(glue.ends)) {
            continue;
        }
        let rim = if is_selected || hovered == Some(glue.link) { Color32::WHITE } else { HALO };
        match glue.way {
            Way::HalfTurn => {
                [tail, head].iter().for_each(|&it| arrow(pen, [it, middle], color, rim))
            }
            _ => arrow(pen, [tail, head], color, rim),
        }
        if tail.distance(head) >= pen.camera.units(SHORTEST_LABELLED) {
            let outward = leftward(glue.ends);
            let position = pen.camera.in_window(middle) + outward * 11.0;
            pen.tag(position, outward, &destination(shown, state.room, &glue), color);
        }
    }
}

fn destination(shown: &Snapshot, room: usize, glue: &Glue) -> String {
    let far_room = &shown.world().rooms[glue.far_room].name;
    let place = match &glue.far_portal {
        Some(portal) if glue.far_room == room => portal.clone(),
        Some(portal) => format!("{far_room}/{portal}"),
        None => far_room.clone(),
    };
    match glue.way {
        Way::In => format!("one way from {place}"),
        Way::Out => format!("one way to {place}"),
        Way::Both | Way::HalfTurn => format!("to {place}"),
    }
}

fn arrow(pen: &Pen, [tail, head]: [DVec2; 2], color: Color32, rim: Color32) {
    let ahead = -leftward([tail, head]).rot90();
    let size = (tail.distance(head) * pen.camera.scale * 0.6).min(14.0);
    let neck = head - (head - tail).normalize_or_zero() * pen.camera.units(size * 0.8);
    pen.line(&[tail, neck], 3.0, color);
    let (tip, size) = (pen.camera.in_window(head), size as f32);
    let barb = |turn: f32| tip - (ahead + ahead.rot90() * turn) * size;
    let corners = vec![tip, barb(-0.5), barb(0.5)];
    pen.painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.5, rim)));
}

/// A tab on each side that is free to be linked.
pub(super) fn paint_tabs(
    pen: &Pen,
    state: &State,
    first: Option<&Facing>,
    hovered: Option<&Facing>,
) {
    let now = state.now();
    let linked = now.linked_sides(state.room);
    let seen = |facing: &Facing| pen.seen.meets(Bounds::of(facing.ends));
    for facing in linking::sides(&now, state.room).into_iter().filter(seen) {
        if linked.get(&facing.end.portal).is_some_and(|sides| sides[facing.side as usize]) {
            continue;
        }
        let is = |other: Option<&Facing>| other.is_some_and(|other| other.end == facing.end);
        let (radius, color) = match (is(first), is(hovered)) {
            (true, _) => (19.0, theme::ACCENT),
            (_, true) => (19.0, Color32::WHITE),
            _ => (14.0, Color32::from_white_alpha(170)),
        };
        let outward = leftward(facing.ends);
        let foot = pen.camera.in_window(along(facing.ends, 0.5)) + outward * 4.0;
        let rim = (-8..=8).map(|step| outward.angle() + step as f32 * std::f32::consts::PI / 16.0);
        let rim = rim.map(|angle| foot + Vec2::angled(angle) * radius).collect();
        pen.painter.add(Shape::convex_polygon(rim, color, Stroke::new(1.5, HALO)));
        // It points the way that the player walks.
        let (tip, across) = (foot + outward * radius * 0.25, outward.rot90() * radius * 0.3);
        let back = tip + outward * radius * 0.35;
        pen.painter
            .line(vec![back - across, tip, back + across], Stroke::new(2.0, theme::BACKGROUND));
    }
}
