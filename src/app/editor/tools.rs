//! The tools, as a table.

use egui::Key;

#[derive(Debug, PartialEq)]
pub(super) struct Tool {
    pub name: &'static str,
    pub key: Option<Key>,
    pub work: Work,
    /// What to do with it.
    pub hint: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Select,
    Link,
    Start,
    /// Draws an item of this kind.
    Draw(&'static str, Figure),
}

/// How clicks become an item's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Spot,
    Segment,
    Circle,
    Rectangle,
    /// Any number of corners, open or closed.
    Line,
    Polygon,
}

const fn draw(
    name: &'static str,
    key: Option<Key>,
    kind: &'static str,
    figure: Figure,
    hint: &'static str,
) -> Tool {
    Tool { name, key, work: Work::Draw(kind, figure), hint }
}

pub(super) static SELECT: &Tool = &BUILDING[0];

pub(super) static BUILDING: [Tool; 8] = [
    Tool {
        name: "Select",
        key: Some(Key::V),
        work: Work::Select,
        hint: "Click or drag things. The wheel zooms, and the right button pans.",
    },
    Tool {
        name: "Start",
        key: Some(Key::T),
        work: Work::Start,
        hint: "Click where the player starts.",
    },
    draw("Wall", Some(Key::W), "wall", Figure::Line, "Click each corner of a wall, or drag one."),
    draw("Box", Some(Key::B), "wall", Figure::Rectangle, "Drag out four walls."),
    draw("Shape", Some(Key::S), "shape", Figure::Polygon, "Click each corner of a filled shape."),
    draw(
        "Circle",
        Some(Key::C),
        "shape",
        Figure::Circle,
        "Drag from a circle's middle to its rim.",
    ),
    draw(
        "Portal",
        Some(Key::P),
        "portal",
        Figure::Segment,
        "Drag from one end of a portal to the other. Along a wall, it makes a doorway.",
    ),
    Tool {
        name: "Link",
        key: Some(Key::L),
        work: Work::Link,
        hint: "Click the side of a portal that the player walks into.",
    },
];

pub(super) static OBJECTS: [Tool; 9] = [
    draw("Light", None, "light", Figure::Spot, "Click to place a light."),
    draw("Sign", None, "sign", Figure::Spot, "Click to write on the floor."),
    draw("Sprite", None, "sprite", Figure::Spot, "Click to place a PNG from the level's folder."),
    draw("Ball", None, "ball", Figure::Spot, "Click to place a ball that the player can push."),
    draw("Pick-up", None, "pickup", Figure::Spot, "Click to place a thing to collect, or a key."),
    draw("Door", None, "door", Figure::Segment, "Drag a door, which a key or a plate opens."),
    draw("Plate", None, "plate", Figure::Circle, "Drag out a plate that holds a door open."),
    draw("Message", None, "message", Figure::Rectangle, "Drag out an area that shows a text."),
    draw("Goal", None, "goal", Figure::Circle, "Drag out the area that ends the level."),
];
