//! `unflat new surface`

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use glam::{DVec2, DVec3};

use crate::assets::{Error, limits};
use crate::cli::{EarlyEnd, output, values};
use crate::surface::families::{self, Solid};
use crate::surface::{Cycles, require_sound};

#[derive(Args)]
#[command(subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
pub(in crate::cli) struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// Where to write the level [default: standard output]
    #[arg(short, long, value_name = "LEVEL.toml", global = true)]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, global = true)]
    force: bool,
}

#[derive(Subcommand)]
enum Kind {
    /// Four triangles
    Tetrahedron(Edge),
    /// Six squares
    Cube(Edge),
    /// Eight triangles
    Octahedron(Edge),
    /// Twelve pentagons
    Dodecahedron(Edge),
    /// Twenty triangles
    Icosahedron(Edge),
    /// Six rectangles, as in `box 30x12x12`
    Box {
        /// Its width, depth and height
        #[arg(value_name = "AxBxC", value_parser = sizes)]
        size: DVec3,
    },
    /// A table whose sides are mirrors, as in `billiard "0,0 4,0 0,3"`
    Billiard {
        /// Its corners in order, all in one pair of quotes
        #[arg(value_name = "\"X,Y X,Y ...\"", value_parser = corners, allow_hyphen_values = true)]
        corners: Corners,
    },
    /// A regular polygon with its opposite sides glued, as in `polygon 8`
    Polygon {
        /// How many sides it has. An odd number gives two polygons, glued to each other
        #[arg(value_parser = value_parser!(u16).range(3..=1000))]
        sides: u16,
        #[command(flatten)]
        edge: Edge,
    },
    /// Squares glued by two permutations, as in `squares "(1 2)" "(1 3)"`
    Squares {
        /// Which square is to the right of which, in cycles
        right: Cycles,
        /// Which square is above which, in cycles
        up: Cycles,
    },
}

#[derive(Args)]
struct Edge {
    /// The length of an edge
    #[arg(long = "edge", value_name = "LENGTH", default_value_t = 1.0, value_parser = length)]
    length: f64,
}

#[derive(Clone)]
struct Corners(Vec<DVec2>);

pub(super) fn run(Arguments { kind, output, force }: Arguments) -> Result<(), EarlyEnd> {
    let surface = match kind {
        Kind::Tetrahedron(edge) => Ok(families::platonic(Solid::Tetrahedron, edge.length)),
        Kind::Cube(edge) => Ok(families::cuboid(DVec3::splat(edge.length))),
        Kind::Octahedron(edge) => Ok(families::platonic(Solid::Octahedron, edge.length)),
        Kind::Dodecahedron(edge) => Ok(families::platonic(Solid::Dodecahedron, edge.length)),
        Kind::Icosahedron(edge) => Ok(families::platonic(Solid::Icosahedron, edge.length)),
        Kind::Box { size } => Ok(families::cuboid(size)),
        Kind::Billiard { corners } => families::billiard(&corners.0),
        Kind::Polygon { sides, edge } => Ok(families::polygon(sides.into(), edge.length)),
        Kind::Squares { right, up } => {
            right.beside(&up).and_then(|to_right| families::squares(&to_right, &up.beside(&right)?))
        }
    };
    let toml = surface.map_err(Error::new)?.text();
    require_sound(&toml, None).map_err(|why| Error::new(format!("cannot make it: {why}")))?;
    output::deliver_level(toml, output, force)
}

fn length(text: &str) -> Result<f64, String> {
    values::number_in(1e-3..=1e5)(text)
}

fn sizes(text: &str) -> Result<DVec3, String> {
    match Vec::from_iter(text.split(['x', 'X', '×']))[..] {
        [a, b, c] => Ok(DVec3::new(length(a)?, length(b)?, length(c)?)),
        _ => Err("write three lengths, as in 30x12x12".into()),
    }
}

/// As `0,0 4,0 0,3`, or as a book has them: `(0, 0), (4, 0), (0, 3)`.
fn corners(text: &str) -> Result<Corners, String> {
    let text = text.replace('−', "-");
    let pairs: Vec<_> = match text.contains(['(', '[']) {
        true => {
            text.split(['(', ')', '[', ']']).map(|it| it.trim_matches([',', ';', ' '])).collect()
        }
        false => text.split(|c: char| c == ';' || c.is_whitespace()).collect(),
    };
    let pairs = pairs.into_iter().filter(|pair| !pair.trim().is_empty());
    let corners: Vec<_> = pairs
        .map(values::point)
        .collect::<Result<_, _>>()
        .map_err(|_| "write each corner as X,Y with a decimal point, as in \"0,0 4,0 0,2.5\"")?;
    match corners.iter().all(|&corner| limits::holds(corner)) {
        true => Ok(Corners(corners)),
        false => Err("a corner is beyond the limit of ±1,000,000".into()),
    }
}
