//! A map, with its templates and its classes' defaults applied. Lengths are pixels, with y down.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use glam::{DAffine2, DVec2, DVec4, I64Vec2, UVec2};

use crate::assets::Color;
use crate::geometry::Bounds;
use crate::level::{Flips, Sheet};

pub(crate) struct Map {
    pub orthogonal: bool,
    /// In cells. An infinite map has one too, which only places the origin.
    pub size: DVec2,
    /// The cells that it has.
    pub extent: Bounds,
    pub cell: DVec2,
    /// The directions in which the cells of a row, and the rows, are drawn.
    pub order: I64Vec2,
    pub background: Option<Color>,
    pub properties: Properties,
    pub tilesets: Tilesets,
    pub layers: Vec<Layer>,
    /// The other files that could not be had, and why.
    pub unread: Vec<String>,
}

pub(crate) struct Layer {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub tint: DVec4,
    pub offset: DVec2,
    pub has_parallax: bool,
    pub has_blend_mode: bool,
    pub content: Content,
}

pub(crate) enum Content {
    Tiles(Vec<Block>),
    /// With whether they are drawn from the top down, and not in this order.
    Objects(Vec<Object>, bool),
    /// With whether it repeats along each axis.
    Image(Option<ImageFile>, [bool; 2]),
    Group(Vec<Layer>),
}

/// A whole layer, or one chunk of an infinite one.
pub(crate) struct Block {
    pub corner: I64Vec2,
    /// More than 0.
    pub width: usize,
    /// Row by row: the tiles' global ids, with their flips.
    pub gids: Vec<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct Object {
    /// Old maps give none.
    pub id: Option<u32>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub at: DVec2,
    pub size: DVec2,
    /// Degrees, clockwise.
    pub rotation: f64,
    pub hidden: bool,
    /// `None` for wholly opaque.
    pub opacity: Option<f64>,
    pub shape: Shape,
}

#[derive(Clone, Default)]
pub(crate) enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
    Text {
        text: Rc<str>,
        height: f64,
        color: Color,
    },
    /// `None` if no tileset that could be read has it.
    Tile(Option<TileRef>),
    /// That of a template which could not be read.
    Unknown,
}

pub(crate) struct Tileset {
    pub sheet: Sheet,
    /// `None` for a collection of images.
    pub image: Option<ImageFile>,
    pub count: Option<u32>,
    pub offset: DVec2,
    /// The point of a tile object's box that its position gives, from the top left, as fractions.
    pub anchor: DVec2,
    /// Whether a tile in a layer is drawn at the size of a cell, and not at its own.
    pub fills_cell: bool,
    pub keeps_proportions: bool,
    /// Those that have anything of their own.
    pub tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub class: String,
    /// Without the defaults of its class, which an object of another class does not get.
    pub own_properties: Properties,
    pub properties: Properties,
    pub image: Option<ImageFile>,
    pub part: Option<[u32; 4]>,
    pub collisions: Vec<Object>,
    /// The tile that its animation begins with.
    pub first_frame: Option<u32>,
}

pub(crate) struct ImageFile {
    /// As the map gives it. Empty for an image that is embedded.
    pub written: String,
    pub found: Option<PathBuf>,
    /// As it was when the map was saved, or zero.
    pub size: UVec2,
    pub transparent: Option<Color>,
}

#[derive(Clone)]
pub(crate) struct TileRef {
    pub set: Rc<Tileset>,
    pub id: u32,
    pub flips: Flips,
}

/// By their first global ids. `None` for one that could not be read.
#[derive(Default)]
pub(crate) struct Tilesets(pub BTreeMap<u32, Option<Rc<Tileset>>>);

/// In layers that are shared, of which the first to have a name gives its value.
#[derive(Clone, Default)]
pub(crate) struct Properties(pub Vec<Rc<BTreeMap<String, Property>>>);

#[derive(Clone, PartialEq)]
pub(crate) enum Property {
    /// Text, a number, a boolean or a colour, as it is written.
    Plain(String),
    /// An object's id.
    Object(u32),
    /// A file, a class, a list, or a value that is not set.
    Other,
}

impl Block {
    /// Each row after the place of its first cell.
    pub fn rows(&self) -> impl Iterator<Item = (I64Vec2, &[u32])> {
        (0..).map(|row| self.corner + I64Vec2::Y * row).zip(self.gids.chunks(self.width))
    }
}

impl Object {
    /// From its own pixels to its layer's.
    pub fn placement(&self) -> DAffine2 {
        DAffine2::from_angle_translation(self.rotation.to_radians(), self.at)
    }
}

impl Tilesets {
    /// The top bits are the flips, and the fourth is a turn that only hexagonal maps have.
    pub const ID_BITS: u32 = u32::MAX >> 4;

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let (id, flips) = (gid & Self::ID_BITS, Flips([29, 31, 30].map(|bit| gid >> bit & 1 == 1)));
        let (first, set) = self.0.range(..=id).next_back()?;
        Some(TileRef { set: set.clone()?, id: id - first, flips })
    }
}

impl TileRef {
    pub fn tile(&self) -> Option<&Tile> {
        self.set.tiles.get(&self.id)
    }
}

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.iter().find_map(|layer| layer.get(name))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Plain(text) = self.get(name)? { Some(text) } else { None }
    }

    /// In name order.
    pub fn all(&self) -> BTreeMap<&str, &Property> {
        let layers = self.0.iter().rev().flat_map(|layer| layer.iter());
        layers.map(|(name, value)| (name.as_str(), value)).collect()
    }

    /// With those of `defaults` beneath.
    pub fn over(mut self, defaults: &Self) -> Self {
        self.0.extend(defaults.0.iter().cloned());
        self
    }
}

/// `#rrggbb` or `#aarrggbb`, with or without the `#`, and its opacity.
pub(crate) fn color(text: &str) -> Option<(Color, f64)> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    let opacity = if digits.len() == 6 { 1.0 } else { f64::from(alpha) / 255.0 };
    matches!(digits.len(), 6 | 8).then_some((Color::rgb(red, green, blue), opacity))
}
