//! The tools, as a table.

use IconPart::{Dot, Line, Loop, Ring};
use Work::Draw;
use egui::Key;

use crate::level::ItemKind;

#[derive(Debug, PartialEq)]
pub(super) struct Tool {
    pub name: &'static str,
    pub key: Option<Key>,
    pub work: Work,
    /// What to do with it.
    pub hint: &'static str,
    pub icon: &'static [IconPart],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Select,
    Link,
    Start,
    /// Draws an item of this kind.
    Draw(ItemKind, Gesture),
}

/// How clicks become an item's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Spot,
    Segment,
    Circle,
    Rectangle,
    /// Any number of corners, open or closed.
    Line,
    Polygon,
}

/// A part of an icon, in a square of 16 with y down.
#[derive(Debug, PartialEq)]
pub(super) enum IconPart {
    Line(&'static [[i8; 2]]),
    Loop(&'static [[i8; 2]]),
    Ring([i8; 2], f32),
    Dot([i8; 2], f32),
}

const FRAME: IconPart = Loop(&[[1, 2], [15, 2], [15, 14], [1, 14]]);

const fn tool(
    name: &'static str,
    key: Option<Key>,
    work: Work,
    hint: &'static str,
    icon: &'static [IconPart],
) -> Tool {
    Tool { name, key, work, hint, icon }
}

pub(super) static SELECT: &Tool = &BUILDING[0];

#[rustfmt::skip]
pub(super) static BUILDING: [Tool; 8] = [
    tool("Select", Some(Key::V), Work::Select,
        "Click or drag things. The wheel zooms, and the right button pans.",
        &[Loop(&[[3, 1], [13, 9], [8, 10], [4, 14]])]),
    tool("Start", Some(Key::T), Work::Start,
        "Click where the player starts.",
        &[Ring([8, 8], 6.5), Dot([8, 8], 2.5)]),
    tool("Wall", Some(Key::W), Draw(ItemKind::Wall, Gesture::Line),
        "Click each corner of a wall, or drag one.",
        &[Line(&[[2, 14], [2, 4], [9, 4], [14, 11]]), Dot([2, 14], 2.0), Dot([14, 11], 2.0)]),
    tool("Box", Some(Key::B), Draw(ItemKind::Wall, Gesture::Rectangle),
        "Drag out four walls.",
        &[FRAME]),
    tool("Shape", Some(Key::S), Draw(ItemKind::Shape, Gesture::Polygon),
        "Click each corner of a filled shape.",
        &[Loop(&[[8, 1], [15, 7], [12, 14], [3, 14], [1, 6]])]),
    tool("Circle", Some(Key::C), Draw(ItemKind::Shape, Gesture::Circle),
        "Drag from a circle's middle to its rim.",
        &[Ring([8, 8], 6.5)]),
    tool("Portal", Some(Key::P), Draw(ItemKind::Portal, Gesture::Segment),
        "Drag from one end of a portal to the other. Along a wall, it makes a doorway.",
        &[Dot([2, 8], 2.5), Dot([14, 8], 2.5), Line(&[[6, 8], [10, 8]]), Line(&[[2, 2], [2, 14]]),
            Line(&[[14, 2], [14, 14]])]),
    tool("Link", Some(Key::L), Work::Link,
        "Click the side of a portal that the player walks into.",
        &[Line(&[[1, 2], [1, 14]]), Line(&[[15, 2], [15, 14]]), Line(&[[4, 8], [12, 8]]),
            Line(&[[8, 4], [12, 8], [8, 12]])]),
];

#[rustfmt::skip]
pub(super) static OBJECTS: [Tool; 11] = [
    tool("Light", None, Draw(ItemKind::Light, Gesture::Spot),
        "Click to place a light.",
        &[Dot([8, 8], 3.0), Line(&[[8, 0], [8, 3]]), Line(&[[8, 13], [8, 16]]),
            Line(&[[0, 8], [3, 8]]), Line(&[[13, 8], [16, 8]])]),
    tool("Sound", None, Draw(ItemKind::Sound, Gesture::Spot),
        "Click to place a sound that loops. Choose its file in the panel.",
        &[Loop(&[[1, 6], [4, 6], [8, 2], [8, 14], [4, 10], [1, 10]]),
            Line(&[[12, 3], [14, 8], [12, 13]])]),
    tool("Sign", None, Draw(ItemKind::Sign, Gesture::Spot),
        "Click, and then type, to write on the floor.",
        &[Line(&[[2, 14], [8, 2], [14, 14]]), Line(&[[4, 10], [12, 10]])]),
    tool("Sprite", None, Draw(ItemKind::Sprite, Gesture::Spot),
        "Pick an image under the plan, and click to place it.",
        &[FRAME, Line(&[[1, 13], [6, 7], [12, 14]]), Dot([11, 6], 1.5)]),
    tool("Ball", None, Draw(ItemKind::Ball, Gesture::Spot),
        "Click to place a ball that the player can push.",
        &[Dot([8, 8], 6.0)]),
    tool("Actor", None, Draw(ItemKind::Actor, Gesture::Spot),
        "Click to place a thing that moves by itself. Give it a velocity or a script.",
        &[Dot([5, 11], 4.5), Line(&[[9, 7], [14, 2]]), Line(&[[9, 2], [14, 2], [14, 7]])]),
    tool("Pick-up", None, Draw(ItemKind::Pickup, Gesture::Spot),
        "Click to place a thing to collect, or a key.",
        &[Ring([4, 8], 3.0), Line(&[[7, 8], [15, 8], [15, 12]]), Line(&[[12, 8], [12, 11]])]),
    tool("Door", None, Draw(ItemKind::Door, Gesture::Segment),
        "Drag a door, which a key, a plate or a script opens.",
        &[Loop(&[[3, 1], [13, 1], [13, 15], [3, 15]]), Dot([10, 8], 1.2)]),
    tool("Plate", None, Draw(ItemKind::Plate, Gesture::Circle),
        "Drag out a plate that holds a door open.",
        &[Line(&[[0, 13], [16, 13]]), Line(&[[3, 13], [4, 8], [12, 8], [13, 13]])]),
    tool("Message", None, Draw(ItemKind::Message, Gesture::Rectangle),
        "Drag out an area that shows a text.",
        &[Loop(&[[1, 2], [15, 2], [15, 11], [8, 11], [4, 15], [4, 11], [1, 11]])]),
    tool("Goal", None, Draw(ItemKind::Goal, Gesture::Circle),
        "Drag out the area that ends the level.",
        &[Line(&[[3, 15], [3, 1], [14, 5], [3, 9]])]),
];
