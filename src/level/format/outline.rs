//! Where an item lies, and the outline of a shape, a hole or an area.

use std::sync::LazyLock;

use glam::DVec2;

use super::field::Field;
use crate::assets::limits;
use crate::geometry::{Bounds, circle, edges, encloses};
use crate::level::keys::{Key, LENGTH, Range, Table, Type, default, optional, required, whole};
use crate::level::read::{Fields, Reader, value};
use crate::level::toml::{Children, Node};

/// The sides of the polygon that stands for a solid circle.
pub(crate) const CIRCLE_SIDES: usize = 128;

pub(crate) static CIRCLE: LazyLock<Table> = LazyLock::new(|| {
    let radius = required(LENGTH, "In room units.").named("radius");
    Table::new("circle", vec![middle().named("at"), radius])
});

pub(super) fn middle() -> Key {
    required(Type::Point, "Where its middle is.")
}

pub(super) fn angle() -> Key {
    default(Type::Number(Range::COORDINATE), 0, "Degrees, anticlockwise.")
}

pub(crate) const TOP_LAYER: i32 = 1_000_000;

pub(super) fn layer() -> Key {
    default(whole((-TOP_LAYER).into(), TOP_LAYER.into()), 0, "Higher layers lie on top.")
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    /// Three points or more, in either winding, with no point twice in a row or at both ends.
    Polygon(Vec<DVec2>),
    Circle {
        at: DVec2,
        radius: f64,
    },
}

impl Outline {
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Polygon(ref points) => Bounds::of(points.iter().copied()),
            Self::Circle { at, radius } => Bounds { min: at - radius, max: at + radius },
        }
    }

    pub fn holds(&self, point: DVec2) -> bool {
        match *self {
            Self::Polygon(ref points) => encloses(points, point),
            Self::Circle { at, radius } => at.distance(point) <= radius,
        }
    }

    /// In the order typed. A circle gets this many.
    pub fn corners(&self, of_circle: usize) -> Vec<DVec2> {
        match *self {
            Self::Polygon(ref points) => points.clone(),
            Self::Circle { at, radius } => circle(at, radius, of_circle).collect(),
        }
    }

    /// Gives each time, past or to come, at which a moving point is on it.
    pub fn meetings(&self, from: DVec2, velocity: DVec2, mut found: impl FnMut(f64)) {
        match *self {
            Self::Polygon(ref points) => {
                for [a, b] in edges(points) {
                    let [left, right] = [a, b].map(|end| velocity.perp_dot(end - from));
                    if left != right && left.min(right) <= 0.0 && left.max(right) >= 0.0 {
                        let point = a.lerp(b, left / (left - right));
                        found((point - from).dot(velocity) / velocity.length_squared());
                    }
                }
            }
            Self::Circle { at, radius } => {
                let (direction, speed) = velocity.normalize_and_length();
                let (ahead, aside) =
                    (direction.dot(at - from), direction.perp_dot(at - from).abs());
                if aside <= radius {
                    let half = ((radius - aside) * (radius + aside)).sqrt();
                    [ahead - half, ahead + half]
                        .into_iter()
                        .for_each(|distance| found(distance / speed));
                }
            }
        }
    }

    /// The work of going once round it.
    pub fn sides(&self) -> usize {
        match self {
            Self::Polygon(points) => points.len(),
            Self::Circle { .. } => 1,
        }
    }
}

impl Field for Outline {
    fn keys() -> Vec<Key> {
        vec![
            optional(Type::Polygon, "The corners. Give this or `circle`.").named("points"),
            optional(Type::Table(&CIRCLE), "A circle. Give this or `points`.").named("circle"),
        ]
    }

    fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        match reader.either(fields, ["points", "circle"])? {
            key @ "points" => Some(Self::Polygon(fields.take(key)?)),
            key => read_circle(reader, &fields.take(key)?),
        }
    }
}

/// Those that are sound.
pub(super) fn holes(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<Outline>> {
    let hole = |node: Node| match node.is_table() {
        _ if reader.has_given_up() => None,
        true => read_circle(reader, &node),
        false => {
            let report = |faults: Vec<_>| faults.into_iter().for_each(|fault| reader.report(fault));
            value::polygon(&node).map(Outline::Polygon).map_err(report).ok()
        }
    };
    Some(fields.take::<Children>(key).into_iter().flatten().filter_map(hole).collect())
}

fn read_circle(reader: &mut Reader, node: &Node) -> Option<Outline> {
    let mut fields = reader.fields(node, &CIRCLE);
    let (at, radius): (DVec2, f64) = (fields.take("at")?, fields.take("radius")?);
    if at.abs().max_element() + radius > limits::COORDINATE {
        let message = "this circle reaches beyond the coordinate limit of ±1,000,000";
        reader.error(fields.span, message, "make it smaller, or move it toward the origin");
        return None;
    }
    Some(Outline::Circle { at, radius })
}
