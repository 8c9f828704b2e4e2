//! The lengths of portals and walls, in the start's view units.

use std::collections::VecDeque;

use glam::{DMat2, DVec2};

use super::caption::Caption;
use super::ground::Ground;
use super::layout::Layout;
use super::net::{SLACK, beyond, gates_in};
use super::sheet::{MOST_LABELS, Sheet, Spot};
use crate::app::lesson::beam::written_length;
use crate::geometry::{Bounds, along, nearest, scales};
use crate::world::{Part, Pose, World};

const BRACKETS: &str = "A number in brackets is a side's length.";
/// On the page. A shorter side has no room for a label.
const SHORTEST: f64 = 24.0;

/// By room: the frame with which the start comes to it. `None` if lengths have no meaning.
pub(super) struct Lengths(Option<Vec<Option<DMat2>>>);

struct Side {
    /// On the page, as is the unit normal, which points off the ground if either does.
    ends: [DVec2; 2],
    outward: DVec2,
    length: f64,
}

impl Lengths {
    pub fn new(world: &World, grounds: &[Ground<'_>], start: Pose) -> Self {
        let mut frames = vec![None::<DMat2>; grounds.len()];
        let mut waiting = VecDeque::from([(start.room, start.frame)]);
        while let Some((room, frame)) = waiting.pop_front() {
            if let Some(first) = frames[room] {
                if scales(frame * first.inverse()).iter().all(|it| (it - 1.0).abs() < SLACK) {
                    continue;
                }
                return Self(None);
            }
            frames[room] = Some(frame);
            let gates = gates_in(world, room).filter(|gate| {
                grounds[room].faces(&world.portals[gate.portal as usize], gate.side)
            });
            waiting.extend(gates.map(|gate| (gate.far_room, frame * gate.matrix)));
        }
        Self(Some(frames))
    }

    pub fn explain(&self, caption: &mut Caption) {
        caption.add(match self.0 {
            Some(_) => BRACKETS,
            None => "No lengths are given, since a loop changes them.",
        });
    }

    /// Mends the caption if none has room.
    pub fn label(
        &self,
        sheet: &mut Sheet,
        caption: &mut Caption,
        grounds: &[Ground<'_>],
        layout: &Layout,
    ) {
        let (sides, mut is_any_written) = (self.sides(grounds, layout), false);
        for &Side { ends, outward, length } in &sides {
            let mut spots = Vec::new();
            for share in [0.5, 0.4, 0.6, 0.3, 0.75, 0.2] {
                for (toward, gap) in [(outward, 0.5), (outward, 5.0), (-outward, 0.5)] {
                    spots.push(Spot { anchor: along(ends, share), toward, gap });
                }
            }
            // It must not be taken for another side's.
            let is_nearest = |place: Bounds| {
                let away = |ends| nearest(ends, place.centre()).distance(place.centre());
                sides.iter().all(|other| away(other.ends) > away(ends) - 0.1)
            };
            let label = sheet.label(format!("[{}]", written_length(length)), 13.0);
            if let Some(place) = sheet.find(&label, &spots, is_nearest) {
                sheet.write_plain(&label, place, sheet.palette.ink());
                is_any_written = true;
            }
        }
        if !is_any_written {
            caption.replace(BRACKETS, Some("The sides have no room for lengths."));
        }
    }

    /// Those that lie along the ground from end to end. There are none if there are too many.
    fn sides(&self, grounds: &[Ground<'_>], layout: &Layout) -> Vec<Side> {
        let mut sides = Vec::<Side>::new();
        for (room, (ground, frame)) in grounds.iter().zip(self.0.iter().flatten()).enumerate() {
            let Some(frame) = *frame else { continue };
            for segment in &ground.room.segments {
                let (own @ [a, b], map) = (segment.ends, layout.maps[room]);
                let ends @ [from, to] = own.map(|end| map.transform_point2(end));
                // A fold is a side of two rooms.
                let is_same = |[c, d]: [DVec2; 2]| c.distance(from) + d.distance(to) < 1.0;
                let length = (frame * (b - a)).length();
                if matches!(segment.part, Part::Solid(_))
                    || from.distance(to) < SHORTEST
                    || !length.is_normal()
                    || ![0.0, 0.5, 1.0].into_iter().all(|it| ground.touches(along(own, it)))
                    || sides
                        .iter()
                        .any(|&Side { ends: [c, d], .. }| is_same([c, d]) || is_same([d, c]))
                {
                    continue;
                }
                let outward = if ground.holds(beyond(own)) { b - a } else { a - b }.perp();
                sides.push(Side {
                    ends,
                    outward: map.transform_vector2(outward).normalize(),
                    length,
                });
                if sides.len() > MOST_LABELS {
                    return Vec::new();
                }
            }
        }
        sides
    }
}
