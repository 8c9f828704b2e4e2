//! A level as typed, with defaults filled in, `like` expanded and names resolved.
//!
//! Every number is finite and within the limits. Items keep the order of the file.

use std::sync::Arc;

use glam::{DMat2, DVec2};

pub(crate) use crate::assets::Span;
use crate::assets::{Color, Image};

/// A value and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    pub title: Option<String>,
    /// One line for the menu and `unflat list`.
    pub description: Option<String>,
    pub view: f64,
    pub shadow: Color,
    /// The light that falls everywhere. `None` is white, or dusk in a level that has lights.
    pub ambient: Option<Color>,
    /// A built-in look's name, or a folder relative to the level.
    pub look: Option<Spanned<String>>,
    /// Values for the look's parameters: one to four numbers each, a colour as three in 0..=1.
    pub params: Vec<(Spanned<String>, Vec<f64>)>,
    /// Kinds of warning that the level accepts, each one of `WARNING_KINDS`.
    pub allow: Vec<String>,
    pub player: Player,
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
}

/// The names that `allow` takes.
pub(crate) const WARNING_KINDS: [&str; 5] =
    ["cone-point", "gap", "start", "unreachable", "floor-mismatch"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub span: Span,
    pub room: usize,
    pub at: DVec2,
    pub frame: DMat2,
    pub radius: f64,
    pub speed: f64,
    pub color: Color,
    /// A lamp that the player carries. Its range is in view units.
    pub light: Option<Glow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Room {
    /// Of the name.
    pub span: Span,
    pub name: String,
    pub floor: Paint,
    pub walls: Vec<Wall>,
    pub shapes: Vec<Shape>,
    pub portals: Vec<Portal>,
    pub sprites: Vec<Sprite>,
    pub signs: Vec<Sign>,
    pub lights: Vec<Light>,
    pub balls: Vec<Ball>,
    pub pickups: Vec<Pickup>,
    pub doors: Vec<Door>,
    pub plates: Vec<Plate>,
    pub messages: Vec<Message>,
    pub goals: Vec<Goal>,
}

/// A colour and the pattern over it, which the flat look does not show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub color: Color,
    pub pattern: Option<Pattern>,
}

/// Repeats once in each unit square of its own coordinates `q`, which lie at `matrix·q + shift`
/// in the room. The `size` key is already multiplied into `matrix`, which has an inverse.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub kind: PatternKind,
    pub matrix: DMat2,
    pub shift: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PatternKind {
    /// Two by two tiles to a repeat, light and dark in turn, with joints.
    Tiles,
    /// Four boards along x to a repeat, with staggered ends.
    Planks,
    /// A line along each side of the repeat.
    Grid,
    Image(Arc<Image>),
}

/// Has two distinct points or more, and no point twice in a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wall {
    /// Of the points, as for every item that has them; else of `at` or `circle`.
    pub span: Span,
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub color: Option<Color>,
    pub kind: WallKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WallKind {
    #[default]
    Plain,
    /// Stops only movement.
    Glass,
    /// Stops only sight and light.
    Curtain,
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub span: Span,
    pub outline: Outline,
    pub holes: Vec<Outline>,
    pub paint: Paint,
    pub solid: bool,
    /// Higher layers lie on top. Within one: shapes, then sprites, then signs, each in file order.
    pub layer: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Portal {
    pub span: Span,
    pub name: String,
    /// Distinct.
    pub points: [DVec2; 2],
    /// Of a side that is in no link. `None` takes it from the wall that the portal opens.
    pub color: Option<Color>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub span: Span,
    pub image: Arc<Image>,
    /// The middle of the picture.
    pub at: DVec2,
    /// Width and height in room units.
    pub size: DVec2,
    /// Degrees, anticlockwise.
    pub angle: f64,
    pub layer: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sign {
    pub span: Span,
    /// May have several lines, which are centred.
    pub text: String,
    /// The middle of the text.
    pub at: DVec2,
    /// The height of a line in room units.
    pub size: f64,
    /// Degrees, anticlockwise.
    pub angle: f64,
    pub color: Color,
    pub layer: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glow {
    pub color: Color,
    pub range: f64,
    pub strength: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Light {
    pub span: Span,
    pub at: DVec2,
    /// From room directions to those in which the range is measured.
    pub frame: DMat2,
    pub glow: Glow,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ball {
    pub span: Span,
    pub at: DVec2,
    pub radius: f64,
    pub color: Color,
}

/// What a pick-up or a goal asks of the player's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Demand {
    /// Whether the frame's determinant must be negative, or must be positive.
    pub mirrored: Option<bool>,
    /// The least and the most that `1/√|det frame|` may be.
    pub size: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pickup {
    pub span: Span,
    pub name: Option<String>,
    pub at: DVec2,
    pub radius: f64,
    pub color: Color,
    /// Makes it a key, for the doors that give the same name.
    pub key: Option<String>,
    pub demand: Demand,
}

/// Has a key, a plate or both, and each names one that exists in the level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Door {
    pub span: Span,
    pub name: Option<String>,
    pub points: [DVec2; 2],
    pub color: Color,
    pub key: Option<String>,
    pub plate: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plate {
    pub span: Span,
    /// Several plates may share a name; a door then wants all of them pressed.
    pub name: String,
    pub area: Outline,
    pub color: Color,
    /// What it asks of the frame of the body that presses it.
    pub demand: Demand,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    pub span: Span,
    pub text: String,
    pub area: Outline,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    pub span: Span,
    pub area: Outline,
    pub color: Color,
    /// The file of the next level, relative to this one. It exists.
    pub next: Option<Spanned<String>>,
    /// How many pick-ups that are not keys must have been taken.
    pub pickups: usize,
    pub demand: Demand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    Left,
    Right,
}

/// A portal, and one of its sides unless both are meant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PortalRef {
    pub span: Span,
    pub room: usize,
    pub portal: usize,
    pub side: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub from: PortalRef,
    pub gluing: Gluing,
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gluing {
    /// `to` has a side exactly when `from` has one, and `stretch` is positive.
    Sides { to: PortalRef, mirror: bool, stretch: f64, shear: f64 },
    /// `matrix` has an inverse.
    Matrix { room: usize, matrix: Spanned<DMat2>, shift: DVec2 },
}

impl Default for Level {
    fn default() -> Self {
        Self {
            title: None,
            description: None,
            view: 12.0,
            shadow: Color::BLACK,
            ambient: None,
            look: None,
            params: Vec::new(),
            allow: Vec::new(),
            player: Player::default(),
            rooms: Vec::new(),
            links: Vec::new(),
        }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self {
            span: 0..0,
            room: 0,
            at: DVec2::ZERO,
            frame: DMat2::IDENTITY,
            radius: 0.25,
            speed: 4.0,
            color: Color::WHITE,
            light: None,
        }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self { color: Color::rgb(0x80, 0x80, 0x80), pattern: None }
    }
}
