//! What is painted over the room: the grid, what the game does not show, the selection, findings.

use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, Vec2};
use glam::DVec2;

use super::arrows::SHORTEST_LABELLED;
use super::grab::{self, Drag, Hit};
use super::pen::{HALO, Pen, leftward};
use crate::app::editor::document::{Geometry, Snapshot, Subject, Thing};
use crate::app::editor::{state::State, text::Node};
use crate::app::theme;
use crate::geometry::{self, Bounds};
use crate::level::ItemKind;
use crate::world::Part;

const PORTAL: Color32 = Color32::from_rgb(0x30, 0xd8, 0xff);
const TEMPLATE: Color32 = Color32::from_rgb(0xe0, 0xa8, 0xff);
/// With more segments than this in sight, the renderer's thin lines show them better.
const MOST_CASINGS: usize = 3000;

pub(super) fn grid(pen: &Pen, step: f64) {
    let (rect, seen) = (pen.painter.clip_rect(), pen.seen);
    let [first, last] = [(seen.min / step).ceil(), (seen.max / step).floor()];
    // Dark lines show on a pale floor, and pale ones on a dark floor.
    let stroke = |index: i64| {
        let alpha = if index == 0 {
            70
        } else if index % 4 == 0 {
            36
        } else {
            16
        };
        Stroke::new(1.0, Color32::from_rgba_premultiplied(alpha / 5, alpha / 5, alpha / 4, alpha))
    };
    let place = |index: i64| pen.camera.in_window(DVec2::splat(index as f64 * step));
    for index in first.x as i64..=last.x as i64 {
        pen.painter.vline(place(index).x, rect.y_range(), stroke(index));
    }
    for index in first.y as i64..=last.y as i64 {
        pen.painter.hline(rect.x_range(), place(index).y, stroke(index));
    }
}

/// A dark casing for what is in the way, since its own colour may be the floor's.
pub(super) fn walls(pen: &Pen, shown: &Snapshot, room: usize) {
    let segments = shown.world().rooms.get(room).into_iter().flat_map(|room| &room.segments);
    let seen = segments.filter(|segment| pen.seen.meets(Bounds::of(segment.ends)));
    if seen.clone().nth(MOST_CASINGS).is_some() {
        return;
    }
    for is_casing in [true, false] {
        for segment in seen.clone() {
            let stroke = match (segment.part, is_casing) {
                (Part::Portal(_), _) | (Part::Solid(_), false) => continue,
                (Part::Solid(_), true) => Stroke::new(2.5, theme::SURFACE),
                (_, true) => Stroke::new(7.0, theme::SURFACE),
                (_, false) => Stroke::new(2.5, theme::color(segment.color)),
            };
            pen.beam(segment.ends, stroke);
        }
    }
}

/// The things that the renderer leaves out, or draws like others.
pub(super) fn things(pen: &Pen, shown: &Snapshot, room: usize) {
    let (linked, mut things) = (shown.linked_sides(room), shown.things_in(room));
    things.retain(|thing| pen.seen.meets(thing.geometry.bounds()));
    things.sort_by_key(|thing| thing.subject == Subject::Start);
    for thing in things {
        let middle = pen.camera.in_window(thing.geometry.middle());
        match (thing.subject.kind(), thing.geometry.points()) {
            (Some(ItemKind::Portal), &[a, b]) => {
                let sides = thing.name.as_ref().and_then(|name| linked.get(name));
                portal(pen, thing, [a, b], sides.copied().unwrap_or_default());
            }
            (None, _) => start(pen, shown, thing),
            (Some(ItemKind::Light), _) => light(pen, middle),
            (Some(ItemKind::Sound), _) => sound(pen, middle),
            (Some(ItemKind::Actor), _) => actor(pen, shown, thing),
            (Some(ItemKind::Tiles), &[corner]) => pen.dot(corner, 3.5, theme::QUIET),
            (Some(ItemKind::Message), _) => {
                pen.dashes(&thing.geometry.outline(), theme::TEXT);
                pen.tag(middle, Vec2::ZERO, "message", theme::QUIET);
            }
            _ => {}
        }
    }
}

fn portal(pen: &Pen, thing: &Thing, [a, b]: [DVec2; 2], is_glued: [bool; 2]) {
    match is_glued {
        [false, false] => {
            pen.line(&[a, b], 2.0, theme::SURFACE);
            pen.dashes(&[a, b], PORTAL);
        }
        _ => pen.line(&[a, b], 3.0, PORTAL),
    }
    if a.distance(b) < pen.camera.units(SHORTEST_LABELLED) {
        return;
    }
    [a, b].into_iter().for_each(|end| pen.dot(end, 3.5, PORTAL));
    // The name goes where no arrow is.
    let toward = match is_glued {
        [true, true] => Vec2::ZERO,
        [true, false] => leftward([b, a]),
        _ => leftward([a, b]),
    };
    let at = pen.camera.in_window(a.midpoint(b)) + toward * 26.0;
    pen.tag(at, toward, thing.name.as_deref().unwrap_or("?"), PORTAL);
}

fn start(pen: &Pen, shown: &Snapshot, thing: &Thing) {
    let Geometry::Spot { at, reach, .. } = thing.geometry else { return };
    let radius = (reach.x * pen.camera.scale).clamp(6.0, 4000.0) as f32;
    pen.dot(at, radius, theme::color(shown.world().player.color));
    pen.tag(
        pen.camera.in_window(at) + Vec2::DOWN * (radius + 5.0),
        Vec2::DOWN,
        "start",
        theme::TEXT,
    );
}

/// An arrow to where a second of its velocity leads, and a ring for one that the renderer leaves out.
fn actor(pen: &Pen, shown: &Snapshot, thing: &Thing) {
    let Geometry::Spot { at, reach, .. } = thing.geometry else { return };
    let Some(node) = shown.tree.get(&thing.subject.address()) else { return };
    let value = |key| node.get(key).map(Node::value);
    let is = |key| value(key) == Some(true.into());
    let radius = reach.x.max(pen.camera.units(6.0));
    let velocity = value("velocity").and_then(|it| it.as_point()).unwrap_or_default();
    if let Some(way) = velocity.try_normalize() {
        let tip = at + way * velocity.length().max(radius + pen.camera.units(12.0));
        let barb = |side: f64| tip + (way.perp() * side - 1.6 * way) * pen.camera.units(5.0);
        pen.line(&[at + way * radius, tip], 1.5, theme::TEXT);
        pen.line(&[barb(1.0), tip, barb(-1.0)], 1.5, theme::TEXT);
    }
    let word = ["template", "hidden"].into_iter().find(|key| is(key));
    let color = if word == Some("template") { TEMPLATE } else { theme::QUIET };
    if word.is_some() {
        pen.dashes(&Geometry::Circle { at, radius }.outline(), color);
    }
    let words = match (&thing.name, word) {
        (Some(name), Some(word)) => format!("{name} ({word})"),
        (Some(name), None) => name.to_string(),
        (None, Some(word)) => word.into(),
        (None, None) => return,
    };
    let below = pen.camera.in_window(at - DVec2::Y * radius) + Vec2::DOWN * 5.0;
    pen.tag(below, Vec2::DOWN, &words, color);
}

fn sound(pen: &Pen, middle: Pos2) {
    let color = Color32::from_rgb(0x9a, 0xe0, 0xff);
    for stroke in [Stroke::new(3.5, HALO), Stroke::new(1.5, color)] {
        [7.0, 12.0]
            .into_iter()
            .for_each(|radius| _ = pen.painter.circle_stroke(middle, radius, stroke));
    }
    pen.painter.circle_filled(middle, 2.5, color);
}

fn light(pen: &Pen, middle: Pos2) {
    let color = Color32::from_rgb(0xff, 0xe9, 0x9a);
    for stroke in [Stroke::new(3.5, HALO), Stroke::new(1.5, color)] {
        for ray in (0..8).map(|n| Vec2::angled(n as f32 * std::f32::consts::FRAC_PI_4)) {
            pen.painter.line_segment([middle + ray * 8.0, middle + ray * 12.0], stroke);
        }
    }
    pen.painter.circle(middle, 5.0, color, Stroke::new(1.5, HALO));
}

/// `drag` is one that `shown` does not show yet.
pub(super) fn selection(
    pen: &Pen,
    shown: &Snapshot,
    state: &State,
    hover: Hit,
    drag: Option<Drag>,
) {
    let by = if let Some(Drag::Move(by)) = drag { by } else { DVec2::ZERO };
    let chosen: std::collections::HashSet<_> = state.selection.iter().collect();
    for thing in shown.things_in(state.room) {
        if chosen.contains(&thing.subject) {
            let outline: Vec<_> = thing.geometry.outline().iter().map(|point| point + by).collect();
            pen.line(&outline, 2.5, theme::ACCENT);
        } else if hover == Hit::Whole(thing.subject) {
            pen.line(&thing.geometry.outline(), 1.5, Color32::WHITE);
        }
    }
    match drag {
        Some(Drag::Frame(frame)) => {
            pen.dashes(&Geometry::Polygon(frame.corners().into()).outline(), Color32::WHITE);
        }
        Some(Drag::Corner(at)) => pen.handle(at, Color32::WHITE),
        _ => {}
    }
}

pub(super) fn handles(pen: &Pen, shown: &Snapshot, subject: Subject, hover: Hit) {
    let Some((_, thing)) = shown.thing(subject) else { return };
    let color = |hit| if hover == hit { Color32::WHITE } else { theme::ACCENT };
    for (edge, at) in grab::splits(thing, &pen.camera) {
        pen.dot(at, 3.5, color(Hit::Split(subject, edge)));
    }
    for (index, at) in thing.geometry.handles().into_iter().enumerate() {
        pen.handle(at, color(Hit::Handle(subject, index)));
    }
    if let Some(range) =
        shown.tree.value(&subject.address()).and_then(|it| it.number(subject.table(), "range"))
    {
        let rim = geometry::circle(thing.geometry.middle(), range, 96).collect();
        pen.dashes(&Geometry::Polygon(rim).outline(), theme::ACCENT);
    }
}

/// A ring at each finding, a badge beside it if there is room, and the words of those under the pointer.
pub(super) fn findings(pen: &Pen, shown: &Snapshot, room: usize, pointer: Option<Pos2>) {
    let mut told = None;
    for finding in &shown.findings {
        let Some((_, at)) = finding.place.filter(|place| place.0 == room) else { continue };
        let color = if finding.diagnostic.is_error() { theme::FAULT } else { theme::ACCENT };
        if finding.diagnostic.is_error()
            && let Some((_, thing)) = shown.thing(finding.subject)
        {
            pen.dashes(&thing.geometry.outline(), color);
        }
        let spot = pen.camera.in_window(at);
        pen.painter.circle_stroke(spot, 7.0, Stroke::new(2.0, color));
        let mut ways =
            [[1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from).into_iter();
        let square = |way: Vec2| Rect::from_center_size(spot + way * 20.0, Vec2::splat(18.0));
        let Some(way) = ways.find(|&way| pen.reserve(square(way))) else { continue };
        let badge = square(way).center();
        pen.painter.line_segment([spot + way * 5.0, badge], Stroke::new(2.0, color));
        pen.painter.circle(badge, 9.0, color, Stroke::new(1.5, HALO));
        pen.painter.text(
            badge,
            Align2::CENTER_CENTER,
            "!",
            FontId::monospace(14.0),
            Color32::BLACK,
        );
        if pointer.is_some_and(|pointer| pointer.distance(badge) < 12.0) {
            told = told.or(Some((badge, &finding.diagnostic.message)));
        }
    }
    if let Some((badge, message)) = told {
        pen.tip(badge + Vec2::UP * 13.0, Vec2::UP, message);
    }
}
