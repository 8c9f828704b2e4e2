//! The pictures that a look's shaders can read, and the functions that read them.

use std::fmt::Write;

use wgpu::naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::files::SHADERS;
use super::params::check_name;
use super::tokens::defines;
use crate::assets::{Diagnostic, Source, quoted};
use crate::level::LookSettings;

pub(crate) const MOST_PASSES: usize = 8;
const MOST_TEXTURES: usize = 16;
/// What WebGL2's sixteen textures leave for one stage.
pub(super) const MOST_READ: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Picture,
    Kinds,
    Walls,
    /// By their places in the settings.
    Pass(usize),
    LastFrame(usize),
    Texture(usize),
}

impl Input {
    pub fn all(settings: &LookSettings) -> impl Iterator<Item = Self> + use<> {
        let passes = (0..settings.pass.len()).flat_map(|it| [Self::Pass(it), Self::LastFrame(it)]);
        let textures = (0..settings.texture.len()).map(Self::Texture);
        [Self::Picture, Self::Kinds, Self::Walls].into_iter().chain(passes).chain(textures)
    }

    /// In group 3. A named texture's sampler has the next one.
    pub fn binding(self) -> u32 {
        2 * match self {
            Self::Picture => 0,
            Self::Kinds => 1,
            Self::Walls => 2,
            Self::Pass(pass) => 3 + 2 * pass,
            Self::LastFrame(pass) => 4 + 2 * pass,
            Self::Texture(texture) => 3 + 2 * MOST_PASSES + texture,
        } as u32
    }

    /// The variable that holds it.
    pub(super) fn global(self) -> String {
        match self {
            Self::Picture => "unflat_picture".into(),
            Self::Kinds => "unflat_kinds".into(),
            Self::Walls => "unflat_walls".into(),
            named => format!("unflat_input_{}", named.binding()),
        }
    }

    /// The function that a look reads it with.
    pub(super) fn function(self, settings: &LookSettings) -> String {
        match self {
            Self::Picture => "picture".into(),
            Self::Kinds => "kind_at".into(),
            Self::Walls => "wall_distance".into(),
            Self::Pass(pass) => settings.pass[pass].name.value.clone(),
            Self::LastFrame(pass) => format!("last_{}", settings.pass[pass].name.value),
            Self::Texture(texture) => settings.texture[texture].name.value.clone(),
        }
    }

    /// Whether it is there in time for a pass, or with `None` for the rooms.
    pub(super) fn is_ready_for(self, reader: Option<usize>) -> bool {
        match self {
            Self::Picture | Self::Kinds => reader.is_some(),
            Self::Pass(pass) => Some(pass) < reader,
            Self::Walls | Self::LastFrame(_) | Self::Texture(_) => true,
        }
    }
}

/// The WGSL for the inputs that the settings name.
pub(super) fn declarations(settings: &LookSettings) -> String {
    let mut text = String::new();
    for input in Input::all(settings) {
        let (image, name, binding) = (input.global(), input.function(settings), input.binding());
        let read = match input {
            Input::Picture | Input::Kinds | Input::Walls => continue,
            Input::Pass(pass) => format!("unflat_this_frame({image}, {pass}u, uv)"),
            Input::LastFrame(pass) => format!("unflat_last_frame({image}, {pass}u, uv)"),
            Input::Texture(_) => {
                _ = writeln!(
                    text,
                    "@group(3) @binding({binding} + 1) var {image}_sampler: sampler;
                    fn {name}_level(uv: vec2f, level: f32) -> vec4f {{
                        return textureSampleLevel({image}, {image}_sampler, uv, level);
                    }}
                    fn {name}_size() -> vec2f {{ return vec2f(textureDimensions({image})); }}"
                );
                format!("textureSample({image}, {image}_sampler, uv)")
            }
        };
        _ = writeln!(
            text,
            "@group(3) @binding({binding}) var {image}: texture_2d<f32>;
            fn {name}(uv: vec2f) -> vec4f {{ return {read}; }}"
        );
    }
    text
}

/// Each name becomes a few functions, which must hide nothing of WGSL, the `engine` or each other.
pub(super) fn check_names(settings: &LookSettings, engine: &Source) -> Result<(), Diagnostic> {
    let passes = settings.pass.iter().map(|it| (&it.name, vec!["#", "last_#"]));
    let textures = settings.texture.iter().map(|it| (&it.name, vec!["#", "#_level", "#_size"]));
    let extras = [
        (passes.clone().nth(MOST_PASSES), format!("{MOST_PASSES} passes")),
        (textures.clone().nth(MOST_TEXTURES), format!("{MOST_TEXTURES} textures")),
    ];
    if let Some((Some((name, _)), limit)) = extras.into_iter().find(|(extra, _)| extra.is_some()) {
        let message = format!("the look passes the limit of {limit} here");
        return Err(Diagnostic::error(name.span.clone(), message).help("join two of them"));
    }
    let others = ["paint", "params", "wedge_corner", "Wedge", "lit", "clearness", "comma"];
    let mut taken = Vec::from_iter(SHADERS.into_iter().chain(others).map(String::from));
    for (name, forms) in passes.chain(textures) {
        check_name(name)?;
        for function in forms.into_iter().map(|form| form.replace('#', &name.value)) {
            if taken.contains(&function)
                || BUILTIN_IDENTIFIERS.contains(&function.as_str())
                || defines(engine, &function)
            {
                let message = format!("the name {} is taken", quoted(&function));
                let help = "choose another: it becomes a function in each of the look's files";
                return Err(Diagnostic::error(name.span.clone(), message).help(help));
            }
            taken.push(function);
        }
    }
    Ok(())
}
