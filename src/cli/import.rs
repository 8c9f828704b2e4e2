//! `unflat import`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{EarlyEnd, output, values};
use crate::app::terminal;
use crate::assets::{Error, Location, mesh_error};
use crate::import::{self, mesh};

#[derive(Args)]
pub(super) struct Arguments {
    /// A map saved by Tiled, as XML or JSON, or a mesh whose name ends in .obj or .stl
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// Where to write the level [default: standard output]
    #[arg(short, long, value_name = "LEVEL.toml")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Cover an OBJ with this PNG or JPEG, in place of its materials
    #[arg(long, value_name = "IMAGE")]
    texture: Option<PathBuf>,
    /// Multiply a mesh's lengths by this [default: 1]
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f64>,
    /// Leave walls where an OBJ's faces meet but do not share their vertices
    #[arg(long)]
    keep_seams: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { input, output, force, texture, scale, keep_seams } = arguments;
    let folder = output.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let as_map = || {
        if texture.is_some() || scale.is_some() || keep_seams {
            let message = "--texture, --scale and --keep-seams are for a file named .obj or .stl";
            return Err(Error::new(message));
        }
        let map = import::tiled(&input, folder)?;
        Ok((map.toml, map.left_out.iter().map(|what| format!("left out: {what}")).collect()))
    };
    // A Tiled map may have any name.
    let (toml, notes) = if let Some(format) = mesh::MeshFormat::of(&input) {
        let (texture, scale) = (texture.as_deref(), scale.unwrap_or(1.0));
        mesh::import(&input, format, folder, &mesh::Options { texture, scale, keep_seams })
            .or_else(|error| input.is_file().then(as_map).and_then(Result::ok).ok_or(error))?
    } else {
        let as_mesh = || mesh_error(&Location::disk(&input)).filter(|_| input.exists());
        as_map().map_err(|error| as_mesh().unwrap_or(error))?
    };
    notes.iter().for_each(|note| terminal::tell(note));
    output::deliver_level(toml, output, force)
}

fn scale(text: &str) -> Result<f64, String> {
    let read = values::number_in(f64::MIN_POSITIVE..=f64::MAX)(text);
    read.map_err(|_| "write a number above 0, such as 1000 or 1e-3".into())
}
