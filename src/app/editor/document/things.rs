//! What can be selected, and where in its room it lies.
//!
//! This is read from the text and not from the level, so that a faulty item can still be found.

use glam::DVec2;

use crate::app::editor::text::{Address, Node, Step};
use crate::assets::limits;
use crate::geometry::{self, Bounds};
use crate::level::keys::{Table, Type};
use crate::level::{ItemKind, LEVEL, LINK, PLAYER, ROOM, write::Value};

/// How far from its middle an item with no size can be taken hold of.
const BARE_REACH: f64 = 0.25;

/// A table of the level that has a panel of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Subject {
    Level,
    Start,
    Room(usize),
    Item { room: usize, kind: ItemKind, index: usize },
    Link(usize),
}

impl Subject {
    /// The one that holds the value at an address.
    pub fn holding(address: &Address) -> Self {
        use Step::{Index, Key};
        match &address.0[..] {
            [Key(top), ..] if top == "player" => Self::Start,
            [Key(top), Index(link), ..] if top == "link" => Self::Link(*link),
            [Key(top), Index(room), rest @ ..] if top == "room" => {
                let [Key(kind), Index(index), ..] = rest else { return Self::Room(*room) };
                let kind = ItemKind::ALL.iter().find(|it| it.table().name == kind);
                kind.map_or(Self::Room(*room), |&kind| Self::Item {
                    room: *room,
                    kind,
                    index: *index,
                })
            }
            _ => Self::Level,
        }
    }

    pub fn address(self) -> Address {
        match self {
            Self::Level => Address::default(),
            Self::Start => Address::top("player"),
            Self::Room(room) => Address::top("room").index(room),
            Self::Item { room, kind, index } => {
                Self::Room(room).address().key(kind.table().name).index(index)
            }
            Self::Link(link) => Address::top("link").index(link),
        }
    }

    pub fn table(self) -> &'static Table {
        match self {
            Self::Level => &LEVEL,
            Self::Start => &PLAYER,
            Self::Link(_) => &LINK,
            Self::Room(_) => &ROOM,
            Self::Item { kind, .. } => kind.table(),
        }
    }

    pub fn kind(self) -> Option<ItemKind> {
        if let Self::Item { kind, .. } = self { Some(kind) } else { None }
    }

    pub fn is(self, kind: ItemKind) -> bool {
        self.kind() == Some(kind)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    /// It has at least one point, as has a polygon.
    Line {
        points: Vec<DVec2>,
        closed: bool,
    },
    Polygon(Vec<DVec2>),
    Circle {
        at: DVec2,
        radius: f64,
    },
    /// With the half size and the angle of the box by which it can be taken hold of.
    Spot {
        at: DVec2,
        reach: DVec2,
        angle: f64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub subject: Subject,
    pub name: Option<String>,
    pub geometry: Geometry,
}

/// A room's own items. One whose place cannot be read is left out.
pub(super) fn own_things(room: usize, node: &Node) -> Vec<Thing> {
    let lists = ItemKind::ALL.iter().map(|&kind| (kind, node.list(kind.table().name)));
    let items = lists.flat_map(|(kind, list)| list.iter().zip(0..).map(move |it| (kind, it)));
    let thing = |(kind, (item, index)): (_, (&Node, _))| {
        let (subject, name) = (Subject::Item { room, kind, index }, item.text("name"));
        Some(Thing {
            subject,
            name: name.map(Into::into),
            geometry: Geometry::of(kind, &item.value())?,
        })
    };
    items.filter_map(thing).collect()
}

impl Geometry {
    pub fn of(kind: ItemKind, item: &Value) -> Option<Self> {
        let table = kind.table();
        let number = |key| item.number(table, key);
        let geometry = if let Some(points) = item.get("points") {
            let points = points.as_points().filter(|points| !points.is_empty())?;
            let closed = item.get("closed") == Some(&Value::Bool(true));
            let is_line =
                matches!(table.key("points").map(|it| it.ty), Some(Type::Line | Type::Segment));
            if is_line { Self::Line { points, closed } } else { Self::Polygon(points) }
        } else if let Some(circle) = item.get("circle") {
            Self::Circle {
                at: circle.get("at")?.as_point()?,
                radius: circle.get("radius")?.as_number()?,
            }
        } else {
            let reach = match (kind, item.get("text").and_then(Value::as_str)) {
                (ItemKind::Sign, Some(text)) => {
                    let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
                    // A letter is about half as wide as a line is high.
                    let letters = DVec2::new(widest as f64 / 2.0, text.lines().count() as f64);
                    letters * number("size")? / 2.0
                }
                (ItemKind::Sprite, _) => {
                    let both = item.get("size").and_then(Value::as_point);
                    both.unwrap_or(DVec2::splat(number("size")?)) / 2.0
                }
                _ => DVec2::splat(number("radius").unwrap_or(BARE_REACH)),
            };
            let angle = number("angle").unwrap_or(0.0).to_radians();
            Self::Spot { at: item.get("at")?.as_point()?, reach, angle }
        };
        // What is beyond the limit is an error, but one just beyond can still be dragged back.
        let Bounds { min, max } = geometry.bounds();
        min.abs()
            .max(max.abs())
            .cmple(DVec2::splat(4.0 * limits::COORDINATE))
            .all()
            .then_some(geometry)
    }

    /// The points that others snap to.
    pub fn points(&self) -> &[DVec2] {
        match self {
            Self::Line { points, .. } | Self::Polygon(points) => points,
            Self::Circle { at, .. } | Self::Spot { at, .. } => std::slice::from_ref(at),
        }
    }

    /// The points that change its shape when dragged.
    pub fn handles(&self) -> Vec<DVec2> {
        match self {
            Self::Line { points, .. } | Self::Polygon(points) => points.clone(),
            Self::Circle { at, radius } => vec![at + DVec2::X * radius],
            Self::Spot { .. } => Vec::new(),
        }
    }

    /// Its edge as one line, which ends where it began if it is closed.
    pub fn outline(&self) -> Vec<DVec2> {
        let mut points = match self {
            Self::Line { points, closed: false } => return points.clone(),
            Self::Line { points, .. } | Self::Polygon(points) => points.clone(),
            Self::Circle { at, radius } => geometry::circle(*at, *radius, 64).collect(),
            Self::Spot { at, reach, angle } => {
                let corners = Bounds { min: -reach, max: *reach }.corners();
                corners.map(|corner| at + DVec2::from_angle(*angle).rotate(corner)).into()
            }
        };
        points.push(points[0]);
        points
    }

    /// The straight edges between its points.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let count = match self {
            Self::Line { points, closed } => points.len() - usize::from(!closed),
            Self::Polygon(points) => points.len(),
            _ => 0,
        };
        geometry::edges(self.points()).take(count)
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Circle { at, radius } => Bounds::of([at - radius, at + radius]),
            Self::Spot { at, reach, .. } => Bounds::of([at - reach, at + reach]),
            _ => Bounds::of(self.points().iter().copied()),
        }
    }

    /// How far a point is from its edge.
    pub fn distance(&self, point: DVec2) -> f64 {
        match self {
            Self::Circle { at, radius } => (at.distance(point) - radius).abs(),
            Self::Spot { at, .. } => at.distance(point),
            _ => (self.edges().map(|edge| geometry::nearest(edge, point).distance(point)))
                .fold(self.points()[0].distance(point), f64::min),
        }
    }

    /// By the even-odd rule. A line covers nothing.
    pub fn covers(&self, point: DVec2) -> bool {
        !matches!(self, Self::Line { .. }) && geometry::encloses(&self.outline(), point)
    }

    /// A point of it at which to put a label.
    pub fn middle(&self) -> DVec2 {
        match self {
            Self::Line { points, .. } if points.len() > 2 => points[0].midpoint(points[1]),
            _ => self.bounds().centre(),
        }
    }
}
