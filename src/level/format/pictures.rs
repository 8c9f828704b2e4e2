//! Sprites, and grids of tiles from a sheet.

use std::sync::Arc;

use glam::{DMat2, DVec2, UVec2};

use super::field::{Field, table};
use super::outline::{angle, layer, middle};
use super::paint::{Size, filter};
use crate::assets::{Color, Filter, Image, limits, quoted};
use crate::level::keys::{Key, Range, Type, color, default, optional, required, whole};
use crate::level::read::{Fields, Reader};

/// More in one grid have a common cause, such as the wrong sheet.
const MOST_FAULTY_WORDS: usize = 10;

table! {
    /// What is done to an image's colours.
    #[derive(Copy)]
    Coloring {
        transparent: Option<Color> = optional(Type::Color, "Pixels of just this colour are clear.");
        tint: Color = color("#ffffff");
        opacity: f64 = default(Type::Number(Range::new(0.0, 1.0)), 1, "From 0, unseen, to 1.");
    }

    Sprite {
        /// Reading cuts it down to `part`, and clears what is `transparent`.
        image: Arc<Image> = required(Type::Path, "A PNG or JPEG file.");
        part: Option<[u32; 4]> = optional(Type::Part,
            "Shows only `[x, y, width, height]`, in pixels from the image's top left.");
        filter: Filter = filter();
        at: DVec2 = middle();
        size: Size = default(Type::Size, 1, "Its width, or `[width, height]`.");
        angle: f64 = angle();
        mirror: bool = default(Type::Bool, false, "Swaps its left and right, before it is turned.");
        coloring: Coloring;
        layer: i32 = layer();
    } => cut_out

    Tiles {
        image: Arc<Image> = required(Type::Path, "The sheet: a PNG or JPEG file.");
        tile: Size = required(Type::Size, "The pixels of one tile: a side, or `[width, height]`.");
        margin: usize = pixels("Pixels above and to the left of the first tile.");
        spacing: usize = pixels("Pixels between tiles.");
        filter: Filter = filter();
        at: DVec2 = required(Type::Point, "Where its top left corner is.");
        size: Size = default(Type::Size, 1, "The width of a cell, or `[width, height]`.");
        coloring: Coloring;
        layer: i32 = layer();
        cells: Grid = required(Type::Text,
            "A line for each row, with a tile's number or `.` for each cell.") => unread;
    } => fill_in
}

/// The cells that have a tile, those of one tile together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Grid(pub Vec<(Arc<Image>, Vec<Cell>)>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    /// The column, and the row from the top.
    pub place: UVec2,
    pub flips: Flips,
}

/// Over the diagonal from the top left, then left for right, then top for bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flips(pub [bool; 3]);

impl Flips {
    pub const LETTERS: [char; 3] = ['d', 'h', 'v'];

    /// With y down, as in an image.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub fn matrix(self) -> DMat2 {
        let Self([diagonal, across, down]) = self;
        let swap = if diagonal { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        DMat2::from_diagonal(DVec2::new(sign(across), sign(down))) * swap
    }
}

/// How the tiles lie in an image. They are numbered from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    /// Neither side is 0.
    pub tile: UVec2,
    pub margin: u32,
    pub spacing: u32,
}

impl Sheet {
    /// The columns and rows of whole tiles in an image of this size.
    pub fn shape(self, image: UVec2) -> UVec2 {
        let span = (image + self.spacing).saturating_sub(UVec2::splat(self.margin));
        span / (self.tile + self.spacing)
    }

    /// `None` if the image has no such tile.
    pub fn part(self, image: UVec2, number: u32) -> Option<[u32; 4]> {
        let (UVec2 { x: columns, y: rows }, tile) = (self.shape(image), self.tile);
        let row = number.checked_div(columns).filter(|&row| row < rows)?;
        let corner = UVec2::new(number % columns, row) * (tile + self.spacing) + self.margin;
        Some([corner.x, corner.y, tile.x, tile.y])
    }
}

impl Tiles {
    /// The width and height of a cell.
    pub fn cell(&self) -> DVec2 {
        self.size.of(self.cells.0.first().map(|(tile, _)| &**tile))
    }

    pub fn count(&self) -> usize {
        self.cells.0.iter().map(|(_, cells)| cells.len()).sum()
    }
}

fn pixels(doc: &'static str) -> Key {
    default(whole(0.0, Range::PIXELS.most), 0, doc)
}

fn cut_out(reader: &mut Reader, fields: &Fields, mut sprite: Sprite) -> Option<Sprite> {
    let span = fields.span_of(if sprite.part.is_some() { "part" } else { "image" });
    sprite.image = reader.part_of(&sprite.image, sprite.part, sprite.coloring.transparent, span)?;
    if !fields.has("filter") {
        sprite.filter = Filter::of(&sprite.image);
    }
    Some(sprite)
}

/// The cells are read last, when the sheet is known.
fn unread(_: &mut Reader, fields: &mut Fields, key: &str) -> Option<Grid> {
    fields.text(key).map(|_| Grid::default())
}

fn fill_in(reader: &mut Reader, fields: &Fields, mut tiles: Tiles) -> Option<Tiles> {
    let (tile, whole) = (tiles.tile.of(None), tiles.image.size());
    if tile.fract() != DVec2::ZERO || tile.cmpgt(whole.as_dvec2()).any() {
        let message = format!("this is no tile of an image of {}x{} pixels", whole.x, whole.y);
        reader.error(fields.span_of("tile"), message, "give one tile's size, in whole pixels");
        return None;
    }
    let [margin, spacing] = [tiles.margin, tiles.spacing].map(|pixels| pixels as u32);
    let sheet = Sheet { tile: tile.as_uvec2(), margin, spacing };
    let count = sheet.shape(whole).element_product();
    let mut cells = read_cells(reader, fields, count)?;
    cells.sort_by_key(|(number, _)| *number);
    for same in cells.chunk_by(|a, b| a.0 == b.0) {
        let (part, span) = (sheet.part(whole, same[0].0), fields.span_of("tile"));
        let image = reader.part_of(&tiles.image, part, tiles.coloring.transparent, span)?;
        if !fields.has("filter") {
            tiles.filter = Filter::of(&image);
        }
        tiles.cells.0.push((image, same.iter().map(|(_, cell)| *cell).collect()));
    }
    let extent = cells.iter().fold(UVec2::ZERO, |most, (_, cell)| most.max(cell.place + 1));
    if !limits::holds(tiles.at + extent.as_dvec2() * tiles.cell() * DVec2::new(1.0, -1.0)) {
        let message = "these tiles reach beyond the coordinate limit of ±1,000,000";
        reader.error(fields.span_of("at"), message, "make `size` smaller, or move them");
        return None;
    }
    Some(tiles)
}

/// Each cell after its tile's number, which is under `count`. It stops just past the limit of
/// segments. A faulty word is reported where it first stands.
fn read_cells(reader: &mut Reader, fields: &Fields, count: u32) -> Option<Vec<(u32, Cell)>> {
    let (whole, mut cells, mut faulty) = (fields.span_of("cells"), Vec::new(), Vec::new());
    let words = fields.text("cells")?.lines().zip(0..).flat_map(|(line, row)| {
        line.split_whitespace().zip(0..).map(move |(word, column)| (word, UVec2::new(column, row)))
    });
    let source = reader.source;
    let mut written = source[whole.clone()].trim_matches(['"', '\'']).split_whitespace();
    let mut is_verbatim = true;
    let words = words.map(|(word, place)| {
        let in_file = written.next().unwrap_or_default();
        // After an escape, the words of the text may be out of step with those of the file.
        is_verbatim &= in_file == word;
        (word, place, is_verbatim.then(|| in_file.as_ptr().addr() - source.as_ptr().addr()))
    });
    for (word, place, start) in words.filter(|it| it.0 != ".").take(limits::SEGMENTS + 1) {
        match read_cell(word, count) {
            Ok((number, flips)) => cells.push((number, Cell { place, flips })),
            Err(_) if faulty.contains(&word) => {}
            Err(help) => {
                faulty.push(word);
                let span = start.map_or(whole.clone(), |start| start..start + word.len());
                let (word, UVec2 { x: column, y: row }) = (quoted(word), place + 1);
                let message = format!("{word} in row {row}, column {column} is not a tile");
                reader.error(span, message, help);
            }
        }
        if faulty.len() == MOST_FAULTY_WORDS {
            break;
        }
    }
    faulty.is_empty().then_some(cells)
}

/// The error is a help.
fn read_cell(word: &str, count: u32) -> Result<(u32, Flips), String> {
    let digits = word.trim_end_matches(Flips::LETTERS);
    let flips = Flips(Flips::LETTERS.map(|letter| word.contains(letter)));
    // The flips are made in one order, so no other is taken.
    let letters = Flips::LETTERS.into_iter().filter(|&letter| word.contains(letter));
    let is_spelt = !word.starts_with('+') && letters.eq(word[digits.len()..].chars());
    match digits.parse().ok().filter(|_| is_spelt) {
        Some(number) if number < count => Ok((number, flips)),
        Some(_) => Err(format!("the sheet has {count} tiles of this size, numbered from 0")),
        None => {
            let cell = "`.`, or a number and any of `d`, `h` and `v` in that order";
            Err(format!("write {cell}, with spaces between"))
        }
    }
}
