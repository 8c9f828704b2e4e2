//! `unflat new script`

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::app::terminal;
use crate::assets::{Error, Location, did_you_mean, one_of};
use crate::cli::{output, values::has_extension};
use crate::script::Script;

const STARTER: &str = include_str!("starter.rhai");

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The file to write
    #[arg(value_name = "FILE.rhai", value_parser = script_path())]
    file: PathBuf,
    /// Copy this built-in behaviour, such as chase, in place of the starter
    #[arg(long, value_name = "BEHAVIOUR", value_parser = behaviour)]
    from: Option<Location>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Arguments { file, from, force }: Arguments) -> Result<(), Error> {
    let copy = from.map(|it| it.source()).transpose()?;
    output::write_document(&file, copy.as_ref().map_or(STARTER, |it| &it.text), force)?;
    terminal::tell(&format!(
        "wrote {}; give a `[[room.actor]]` of a level beside it `script = {:?}`",
        file.display(),
        file.file_name().unwrap_or_default().to_string_lossy()
    ));
    Ok(())
}

fn script_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match has_extension(&path, &["rhai"]) {
        true => Ok(path),
        false => Err("a script is in Rhai, so end its name with .rhai"),
    })
}

fn behaviour(name: &str) -> Result<Location, String> {
    Script::built_in(name).ok_or_else(|| {
        let names = Script::built_in_names();
        let names = || names.iter().map(String::as_str);
        did_you_mean(name, names()).unwrap_or_else(|| format!("write {}", one_of(names())))
    })
}
