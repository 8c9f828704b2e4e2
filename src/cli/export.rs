//! `unflat export`

use std::{env, path::PathBuf};

use clap::Args;
use etcetera::BaseStrategy;

use super::{flags::LookFlags, output};
use crate::app::terminal;
use crate::assets::{Error, Location, counted};
use crate::level::Target;
use crate::pack::Pack;
use crate::pack::runtime::{Form, Runtime, VERSION};
use crate::world::Loaded;

const HOW: &str = "run `scripts/web` in a copy of unflat's source";

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, a game's folder, or a built-in name
    level: PathBuf,
    /// A page that plays offline, or a zip of it for itch.io
    #[arg(short, long, value_name = "OUT.html|OUT.zip", value_parser = output_path)]
    output: (PathBuf, Form),
    #[command(flatten)]
    look: LookFlags,
    /// The index.html that scripts/web builds [default: the last that it built]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

pub(super) fn run(Arguments { level, output, look, runtime }: Arguments) -> Result<(), Error> {
    let (target, look, (path, form)) = (Target::find(level)?, look.choice(), output);
    if !(look.params.is_empty() || matches!(target, Target::Level(_))) {
        return Err(Error::new(
            "--param is for one level; give each level of a game its own `params`",
        ));
    }
    // The page would find a wrong parameter only once it is opened.
    look.load(&Loaded::open(&target.first_level()?)?.sound()?)?;
    let mut pack = Pack::gather(target.place(), look.look.as_deref())?;
    pack.launch.params = look.params;
    let runtime = find_runtime(runtime)?.source()?;
    let not_ours =
        || Error::new(format!("{} is not a page of unflat {VERSION}: {HOW}", runtime.name));
    let page = Runtime::within(&runtime.text).ok_or_else(not_ours)?.export(&pack, form)?;
    output::write(None, true, [Ok((path.clone(), &page[..]))])?;

    pack.warnings.iter().for_each(|warning| terminal::warn(warning));
    for file in &pack.outside {
        terminal::tell(&format!("included from outside the level's folder: {}", file.display()));
    }
    let (size, files) = (page.len() as f64 / 1e6, counted(pack.files.len(), "file"));
    terminal::tell(&format!("wrote {} ({size:.1} MB), which holds {files}", path.display()));
    Ok(())
}

fn output_path(text: &str) -> Result<(PathBuf, Form), &'static str> {
    Ok((text.into(), Form::of(text).ok_or("write a name that ends in .html or .zip")?))
}

fn find_runtime(asked: Option<PathBuf>) -> Result<Location, Error> {
    // A program in `target/release` comes with the page in `target/web`.
    let beside = env::current_exe().ok().and_then(|it| Some(it.parent()?.with_file_name("web")));
    let data = etcetera::choose_base_strategy().ok().map(|it| it.data_dir().join("unflat"));
    let usual = [(beside, "index.html".into()), (data, format!("runtime-{VERSION}.html"))];
    let usual = usual.into_iter().filter_map(|(folder, name)| Some(folder?.join(name)));
    let is_ours =
        |file: &Location| file.source().is_ok_and(|it| Runtime::within(&it.text).is_some());
    let file = asked.map(Location::disk).or_else(|| usual.map(Location::disk).find(is_ours));
    file.ok_or_else(|| Error::new(format!("the browser runtime is not built yet: {HOW}")))
}
