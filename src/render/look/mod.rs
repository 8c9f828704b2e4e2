//! A look: a folder of WGSL files that colour the picture. It is checked without a GPU.

mod module;
mod params;
mod tokens;

use std::{path::Path, sync::Arc};

use crate::assets::{
    Diagnostic, Error, Image, Location, Source, did_you_mean, limits, one_of, quoted,
};
use crate::level::{LookSettings, read_look_settings};
use crate::scene::Kind;
use crate::world::World;
use module::{Hook, assemble};
pub(crate) use params::MOST_PARAMS;
use params::Params;
use tokens::{discards, reads, returns_opaque};

const FILE_BYTES: u64 = 1 << 20;
const SHADER_FILES: [&str; 5] =
    ["surface.wgsl", "shadow.wgsl", "finish.wgsl", "wedge.wgsl", "common.wgsl"];
const SETTINGS_FILE: &str = "look.toml";
const TEXTURE_FILE: &str = "texture.png";

macro_rules! engine {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../shaders/engine/", $name, ".wgsl"))),*] };
}

/// The shaders that colour a picture, with values for their parameters.
#[derive(Clone, Debug)]
pub struct Look {
    params: Params,
    pub(crate) program: Arc<Program>,
}

/// Whole WGSL modules, and what they need.
#[derive(Debug, PartialEq)]
pub(crate) struct Program {
    pub surface: String,
    pub shadow: String,
    pub light: String,
    pub finish: Option<String>,
    pub texture: Option<Image>,
    pub habits: Habits,
    reads_time: bool,
}

/// What is known of a look without running it, so that work which cannot show is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Habits {
    pub wall_height: f64,
    pub reads_light: bool,
    pub reads_shade: bool,
    /// Whether it reads what tells one view from another: `room`, `local` or `depth`. A pixel that
    /// it discards tells them apart too.
    pub reads_place: bool,
    /// Whether it makes wedges itself or draws their sides, so that they cannot be joined.
    pub reads_wedges: bool,
    /// The default look's shadow is the plain backdrop beyond the top of its wall.
    pub default_shadow: bool,
    /// Its surface is translucent only at the rim of a disc.
    default_surface: bool,
    returns_opaque: bool,
}

impl Habits {
    pub fn keeps_opaque(self, kind: Kind) -> bool {
        let is_disc = matches!(kind, Kind::Player | Kind::Disc | Kind::Ball);
        self.returns_opaque || (self.default_surface && !is_disc)
    }

    /// Whether shading a pixel costs far more than rasterising it once more.
    pub fn is_costly(self) -> bool {
        self.reads_light || self.reads_shade
    }
}

impl Look {
    pub(crate) const BUILT_IN: [&str; 4] = ["default", "flat", "xray", "ink"];

    /// Loads the built-in look of this name, or else the folder at this path. Write `./flat` for a
    /// folder that is named like a built-in look.
    ///
    /// # Errors
    /// If there is no such look, or one of its files is faulty. The error gives the file and line.
    pub fn load(name_or_folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name_or_folder.as_ref();
        Self::open(&Self::find(&path.to_string_lossy(), Some(Location::disk(path)))?)
    }

    /// The look that a level names, or else the default, with the level's parameters.
    ///
    /// # Errors
    /// If that look cannot be loaded.
    pub fn of(world: &World) -> Result<Self, Error> {
        let mut look = Self::open(&Self::folder_of(world)?)?;
        look.apply_level_params(world);
        Ok(look)
    }

    /// Sets a parameter that the look declares: a colour is three numbers from 0 to 1.
    ///
    /// # Errors
    /// If it declares none of that name, or one with another count of numbers.
    pub fn set_param(&mut self, name: &str, value: &[f64]) -> Result<(), Error> {
        self.params
            .set(name, value)
            .map_err(|why| Error::new(format!("{}: {}", why.message, why.help)))
    }

    /// Where the level's own look is.
    pub(crate) fn folder_of(world: &World) -> Result<Location, Error> {
        let name = world.style.look.as_ref().map_or("default", |name| &name.value);
        Self::find(name, world.folder.as_ref().map(|folder| folder.join(name)))
    }

    /// The built-in look `name`, or else `folder`.
    pub(crate) fn find(name: &str, folder: Option<Location>) -> Result<Location, Error> {
        if Self::BUILT_IN.contains(&name) {
            return Ok(Location::built_in("shaders/looks").join(name));
        }
        folder.filter(Location::is_dir).ok_or_else(|| {
            let help = did_you_mean(name, Self::BUILT_IN)
                .unwrap_or_else(|| format!("name a folder, or {}", one_of(Self::BUILT_IN)));
            Error::new(format!("there is no look {}: {help}", quoted(name)))
        })
    }

    /// Whether a folder has any of a look's files.
    pub(crate) fn is_in(folder: &Location) -> bool {
        SHADER_FILES.iter().chain(&[SETTINGS_FILE]).any(|name| folder.join(name).exists())
    }

    pub(crate) fn open(folder: &Location) -> Result<Self, Error> {
        check_names(folder)?;
        let (settings, params) = read_settings(folder)?;
        let default = Self::find("default", None)?;
        let own = |name: &str| read(folder, name);
        let common = own("common.wgsl")?;
        // A file that falls back brings the default look's helpers along, in place of this one's.
        let files = |hook: &Hook| -> Result<Vec<Source>, Error> {
            let name = format!("{}.wgsl", hook.name);
            let pair = match own(&name)? {
                Some(file) => [Some(file), common.clone()],
                None => [read(&default, &name)?, read(&default, "common.wgsl")?],
            };
            Ok(pair.into_iter().flatten().collect())
        };
        let wedge = own("wedge.wgsl")?.or(read(&default, "wedge.wgsl")?);
        let wedge = Vec::from_iter(wedge);
        let (surface, shadow) = (files(&Hook::SURFACE)?, files(&Hook::SHADOW)?);
        let finish =
            if folder.join("finish.wgsl").exists() { files(&Hook::FINISH)? } else { vec![] };

        let declaration = params.declaration();
        let module = |hook, files: &[&[Source]], engine: &[&str]| {
            let files: Vec<_> = files.iter().copied().flatten().collect();
            let engine = [&engine!("prelude"), engine, &[&declaration]].concat().join("\n");
            assemble(hook, &files, &engine, &mut Vec::new()).map(|module| module.text)
        };
        let any_reads = |member| {
            [&surface, &shadow, &finish, &wedge].into_iter().flatten().any(|f| reads(f, member))
        };
        let is_default = |name| *folder == default || !folder.join(name).exists();
        let has_holes = surface.iter().any(discards);
        let texture = Some(folder.join(TEXTURE_FILE)).filter(Location::exists);
        let program = Program {
            light: module(&Hook::WEDGE, &[&wedge], &engine!("wedge_input", "light", "plain"))?,
            surface: module(
                &Hook::SURFACE,
                &[&surface, &wedge],
                &engine!("wedge_input", "lighting", "patterns", "surface"),
            )?,
            shadow: module(
                &Hook::SHADOW,
                &[&shadow, &wedge],
                &engine!("wedge_input", "lighting", "shadow"),
            )?,
            finish: (!finish.is_empty())
                .then(|| module(&Hook::FINISH, &[&finish], &engine!("finish")))
                .transpose()?,
            texture: texture.map(|file| Image::read(&file, limits::TEXTURE_SIDE)).transpose()?,
            habits: Habits {
                wall_height: match settings.wall_height {
                    Some(height) => height,
                    None if folder.join("shadow.wgsl").exists() => 0.0,
                    None => read_settings(&default)?.0.wall_height.unwrap_or_default(),
                },
                reads_light: any_reads("light"),
                reads_shade: any_reads("shade"),
                reads_place: has_holes || ["room", "local", "depth"].into_iter().any(any_reads),
                reads_wedges: any_reads("wedge") || !is_default("wedge.wgsl"),
                default_shadow: is_default("shadow.wgsl"),
                default_surface: is_default("surface.wgsl"),
                returns_opaque: returns_opaque(&surface[0]) && !has_holes,
            },
            reads_time: any_reads("time"),
        };
        Ok(Self { params, program: Arc::new(program) })
    }

    /// Takes those of a level's parameters that fit this look, and gives an error for each other.
    pub(crate) fn apply_level_params(&mut self, world: &World) -> Vec<Diagnostic> {
        let refusals = world.style.params.iter().filter_map(|(name, numbers)| {
            let why = self.params.set(&name.value, numbers).err()?;
            Some(Diagnostic::error(name.span.clone(), why.message).help(why.help))
        });
        refusals.collect()
    }

    pub(crate) fn param_values(&self) -> [[f32; 4]; MOST_PARAMS] {
        self.params.values()
    }

    /// Whether the picture may change when only the clock does.
    #[cfg(feature = "app")]
    pub(crate) fn is_animated(&self) -> bool {
        self.program.reads_time
    }
}

fn read(folder: &Location, name: &str) -> Result<Option<Source>, Error> {
    let file = Some(folder.join(name)).filter(Location::exists);
    file.map(|file| Source::decode(file.to_string(), file.read(FILE_BYTES)?)).transpose()
}

fn read_settings(folder: &Location) -> Result<(LookSettings, Params), Error> {
    let Some(source) = read(folder, SETTINGS_FILE)? else { return Ok(Default::default()) };
    read_look_settings(&source)
        .and_then(|settings| Params::declare(&settings.params).map(|params| (settings, params)))
        .map_err(|errors| Error::from_diagnostics(&source, &errors))
}

/// A misspelt file would otherwise fall back to the default in silence.
fn check_names(folder: &Location) -> Result<(), Error> {
    for name in folder
        .list()
        .iter()
        .map(Location::name)
        .filter(|name| name.to_lowercase().ends_with(".wgsl"))
    {
        let missing = SHADER_FILES.into_iter().filter(|known| !folder.join(known).exists());
        // Editors keep their own copies under such names.
        let is_scratch = name.starts_with(['.', '#', '~']);
        let stems = missing.filter_map(|known| known.strip_suffix(".wgsl"));
        let guess = crate::assets::nearest(&name[..name.len() - ".wgsl".len()], stems);
        if let Some(guess) = guess.filter(|_| !is_scratch && !SHADER_FILES.contains(&name.as_str()))
        {
            return Err(Error::new(format!(
                "{} is not one of a look's files: did you mean `{guess}.wgsl`?",
                folder.join(&name)
            )));
        }
    }
    if !Look::is_in(folder) {
        return Err(Error::new(format!(
            "{folder} is not a look: it needs {}",
            one_of(SHADER_FILES[..3].iter().copied())
        )));
    }
    Ok(())
}
