//! A look's files as whole WGSL modules, and what those need.

use std::sync::Arc;

use super::constants::Constants;
use super::files::Files;
use super::inputs::{self, Input, MOST_READ};
use super::module::{Hook, assemble};
use super::params::Params;
use super::tokens::{calls, discards, reads, returns_opaque};
use crate::assets::{Diagnostic, Error, Filter, Image, Location, Source, quoted};
use crate::level::LookSettings;
use crate::scene::Kind;

macro_rules! engine {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../../shaders/engine/", $name, ".wgsl")), "\n"),*)
    };
}

/// A module is whole once [`Constants`] are added to it.
#[derive(Debug, PartialEq)]
pub(crate) struct Program {
    pub interface: usize,
    pub surface: String,
    pub shadow: String,
    pub light: String,
    pub rooms: Stage,
    /// None, or the named ones and then the finish.
    pub passes: Vec<Pass>,
    pub texture: Option<Image>,
    /// Each with whether it repeats.
    pub textures: Vec<((Arc<Image>, Filter), bool)>,
    /// The files of those.
    pub images: Vec<Location>,
    pub habits: Habits,
    /// What to say of each loop that has a guard, by its number less 1.
    pub loops: Vec<Error>,
    pub has_loops: bool,
    /// It is no fault of loading, since such a look has always worked with OpenGL.
    pub vulkan_fault: Option<Error>,
    /// Whether the picture may change when only the clock does.
    pub is_animated: bool,
    /// Each is a whole report.
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Pass {
    pub module: String,
    pub stage: Stage,
    pub scale: f64,
}

/// What the shaders that draw into one target need.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Stage {
    pub inputs: Vec<Input>,
    /// Whether it has a loop that is not known to end.
    pub is_guarded: bool,
}

/// What is known of a look without running it, so that work which cannot show is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Habits {
    pub wall_height: f64,
    pub reads_light: bool,
    pub reads_shade: bool,
    pub reads_walls: bool,
    /// Whether it reads what tells one view from another, such as `room` or `depth`. A pixel that
    /// it discards tells them apart too.
    pub reads_place: bool,
    /// Whether it makes wedges itself or draws their sides, so that they cannot be joined.
    pub reads_wedges: bool,
    /// Whether its shadow is the plain backdrop beyond the top of a wall, as the default look's is.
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
        self.reads_light || self.reads_shade || self.reads_walls
    }
}

impl Program {
    pub(super) fn new(files: &Files, params: &Params) -> Result<Self, Error> {
        let settings = &files.settings;
        let mut builder = Builder::new(files, params)?;
        let (surface, shadow) = (files.of_hook(&Hook::SURFACE)?, files.of_hook(&Hook::SHADOW)?);
        let (wedge, mut rooms) = (files.of_hook(&Hook::WEDGE)?, Stage::default());
        let mut of_rooms = |hook, own: &[Source], engine| {
            builder.module(hook, [own, &wedge].concat(), engine, (&mut rooms, None))
        };
        let light = of_rooms(&Hook::WEDGE, &[], engine!("wedge_input", "light", "plain"))?;
        let engine = engine!("wedge_input", "lighting", "patterns", "surface");
        let surface_module = of_rooms(&Hook::SURFACE, &surface, engine)?;
        let shadow =
            of_rooms(&Hook::SHADOW, &shadow, engine!("wedge_input", "lighting", "shadow"))?;
        let passes = builder.passes(files)?;

        let is_new = settings.interface() > 1;
        let any_reads = |members: &[&str]| {
            builder.sources.iter().any(|file| members.iter().any(|member| reads(file, member)))
        };
        let has_holes = surface.iter().any(discards);
        let texture = files.texture()?;
        Ok(Self {
            interface: settings.interface(),
            habits: Habits {
                wall_height: files.wall_height()?,
                reads_light: any_reads(&["light"]),
                reads_shade: any_reads(&["shade"]),
                reads_walls: builder.read.contains(&Input::Walls),
                reads_place: has_holes
                    || any_reads(&["room", "local", "depth"])
                    || (is_new && any_reads(&["room_index", "tag"])),
                reads_wedges: any_reads(&["wedge"]) || !files.is_default(&Hook::WEDGE),
                default_shadow: files.is_default(&Hook::SHADOW)
                    && !builder.read.contains(&Input::Kinds),
                default_surface: files.is_default(&Hook::SURFACE),
                returns_opaque: returns_opaque(&surface[0]) && !has_holes,
            },
            is_animated: any_reads(&["time"])
                || (is_new && any_reads(&["delta", "count", "velocity"]))
                || builder.read.iter().any(|input| matches!(input, Input::LastFrame(_))),
            warnings: builder.warnings(files, texture.is_some()),
            surface: surface_module,
            shadow,
            light,
            rooms,
            passes,
            texture,
            textures: settings.texture.iter().map(|it| (it.image.clone(), it.repeat)).collect(),
            images: settings.images.clone(),
            loops: builder.loops,
            has_loops: builder.has_loops,
            vulkan_fault: builder.vulkan_fault,
        })
    }

    /// The rooms, and then each pass.
    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        [&self.rooms].into_iter().chain(self.passes.iter().map(|pass| &pass.stage))
    }

    pub fn reads(&self, input: Input) -> bool {
        self.stages().any(|stage| stage.inputs.contains(&input))
    }

    /// Whether a frame depends on the pictures of those before it.
    pub fn remembers(&self) -> bool {
        (0..self.passes.len()).any(|pass| self.reads(Input::LastFrame(pass)))
    }
}

/// Gathers what is learnt of a look as its modules are made.
struct Builder<'a> {
    settings: &'a LookSettings,
    /// The engine's WGSL that every module has.
    shared: String,
    sources: Vec<Source>,
    read: Vec<Input>,
    loops: Vec<Error>,
    has_loops: bool,
    vulkan_fault: Option<Error>,
}

impl<'a> Builder<'a> {
    fn new(files: &'a Files, params: &Params) -> Result<Self, Error> {
        let settings = &files.settings;
        let mut shared = engine!("prelude").to_owned();
        if settings.interface() > 1 {
            shared += engine!("picture", "interface2");
            inputs::check_names(settings, &Source::new("", &shared))
                .map_err(|error| files.faulty(&[error]))?;
        }
        shared.extend([params.declaration(), inputs::declarations(settings)]);
        let (sources, read, loops, has_loops, vulkan_fault) = Default::default();
        Ok(Self { settings, shared, sources, read, loops, has_loops, vulkan_fault })
    }

    fn passes(&mut self, files: &Files) -> Result<Vec<Pass>, Error> {
        let (named, mut passes) = (&self.settings.pass, Vec::new());
        let finish = match self.settings.interface() {
            1 => engine!("picture", "quad", "finish"),
            _ => engine!("quad", "finish"),
        };
        let mut add = |hook, sources, engine, scale| {
            let mut stage = Stage::default();
            let module = self.module(hook, sources, engine, (&mut stage, Some(passes.len())))?;
            passes.push(Pass { module, stage, scale });
            Ok(())
        };
        for pass in named {
            add(&Hook::PASS, files.of_pass(pass)?, engine!("quad", "pass"), pass.scale)?;
        }
        if !named.is_empty() || files.has(Hook::FINISH.name) {
            add(&Hook::FINISH, files.of_hook(&Hook::FINISH)?, finish, 1.0)?;
        }
        Ok(passes)
    }

    /// Adds the module's needs to its stage, which is that of a pass or with `None` of the rooms.
    fn module(
        &mut self,
        hook: &Hook,
        sources: Vec<Source>,
        engine: &str,
        (stage, pass): (&mut Stage, Option<usize>),
    ) -> Result<String, Error> {
        let settings = self.settings;
        let is_there = |line: &&str| settings.interface() > 1 || !line.ends_with("// since 2");
        let lines = self.shared.lines().chain(engine.lines()).filter(is_there);
        let constants = Constants::default().declaration();
        let engine = Vec::from_iter(lines.chain([constants.as_str()])).join("\n");
        let mut module = assemble(hook, &Vec::from_iter(&sources), &engine, &mut self.loops)?;
        self.has_loops |= module.has_loops;
        self.vulkan_fault = self.vulkan_fault.take().or(module.vulkan_fault);

        for input in Input::all(settings).filter(|it| module.reaches.contains(&it.global())) {
            let name = input.function(settings);
            let refuse = |message: String, help: String| {
                let call = sources.iter().find_map(|file| Some((file, calls(file, &name)?)));
                let (file, span) = call.unwrap_or((&sources[0], 0..0));
                Err(Error::from_diagnostics(file, &[Diagnostic::error(span, message).help(help)]))
            };
            if !input.is_ready_for(pass) {
                let help = match input {
                    Input::Pass(_) => format!("`last_{name}` reads it as it was a frame ago"),
                    _ => "read it in a pass or in finish.wgsl".into(),
                };
                return refuse(format!("what {} reads is not drawn yet", quoted(&name)), help);
            }
            stage.inputs.extend((!stage.inputs.contains(&input)).then_some(input));
            if stage.inputs.len() > MOST_READ {
                let message = format!("this passes the limit of {MOST_READ} pictures and textures");
                let help = "that is for each pass, and for surface.wgsl and shadow.wgsl together";
                return refuse(message, help.into());
            }
            self.read.push(input);
        }
        stage.is_guarded |= module.is_guarded;
        self.sources.extend(sources);
        module.text.truncate(module.text.len() - constants.len());
        Ok(module.text)
    }

    fn warnings(&self, files: &Files, has_texture: bool) -> Vec<String> {
        let call = self.sources.iter().find_map(|it| Some((it, calls(it, "look_texture")?)));
        let white = call.filter(|_| !has_texture).map(|(file, span)| {
            let message = "the look has no texture.png, so this is white";
            let warning = Diagnostic::warning("no-texture", span, message);
            file.report(&[warning.help("put a PNG of that name beside this file")])
        });
        let unread = self.settings.pass.iter().enumerate().filter(|&(pass, _)| {
            ![Input::Pass(pass), Input::LastFrame(pass)].iter().any(|it| self.read.contains(it))
        });
        let unread = unread.map(|(_, pass)| {
            let warning =
                Diagnostic::warning("unread", pass.name.span.clone(), "nothing reads this pass");
            let help = format!("call `{}(uv)` in a later pass or in finish.wgsl", pass.name.value);
            files.faulty(&[warning.help(help)]).to_string()
        });
        white.into_iter().chain(unread).collect()
    }
}
