//! The files of a look, and what stands in for those that it leaves out.

use super::module::Hook;
use super::tokens::{calls, defines};
use crate::assets::{Diagnostic, Error, Image, Location, Source, limits, nearest, one_of, quoted};
use crate::level::{LookSettings, PassSettings, read_look_settings};

const FILE_BYTES: u64 = 1 << 20;
/// The stems of the files that mean the same in every look.
pub(super) const SHADERS: [&str; 5] = ["surface", "shadow", "finish", "wedge", "common"];
const SETTINGS_FILE: &str = "look.toml";
const TEXTURE_FILE: &str = "texture.png";

pub(super) struct Files {
    folder: Location,
    pub settings: LookSettings,
    settings_source: Source,
    common: Option<Source>,
}

pub(super) fn built_in(name: &str) -> Location {
    Location::built_in("shaders/looks").join(name)
}

pub(super) fn are_in(folder: &Location) -> bool {
    SHADERS.iter().any(|stem| shader(folder, stem).exists()) || folder.join(SETTINGS_FILE).exists()
}

impl Files {
    pub fn read(folder: &Location) -> Result<Self, Error> {
        let (settings, settings_source) = read_settings(folder)?;
        check_names(folder, &settings.pass)?;
        let common = read(&shader(folder, "common"))?;
        Ok(Self { folder: folder.clone(), settings, settings_source, common })
    }

    /// All that the look is made from.
    #[cfg(feature = "app")]
    pub fn used(&self) -> Vec<Location> {
        let passes = self.settings.pass.iter().map(|pass| &*pass.name.value);
        let shaders = SHADERS.into_iter().chain(passes).map(|stem| shader(&self.folder, stem));
        let others = [SETTINGS_FILE, TEXTURE_FILE].map(|name| self.folder.join(name));
        shaders.chain(others).filter(Location::exists).chain(self.settings.images.clone()).collect()
    }

    /// For faults in the settings.
    pub fn faulty(&self, errors: &[Diagnostic]) -> Error {
        Error::from_diagnostics(&self.settings_source, errors)
    }

    pub fn has(&self, stem: &str) -> bool {
        shader(&self.folder, stem).exists()
    }

    pub fn is_default(&self, hook: &Hook) -> bool {
        self.folder == built_in("default") || !self.has(hook.name)
    }

    /// The file of a hook, and then its helpers. A file that falls back has the default look's.
    pub fn of_hook(&self, hook: &Hook) -> Result<Vec<Source>, Error> {
        match read(&shader(&self.folder, hook.name))? {
            Some(own) if *hook == Hook::WEDGE => Ok(vec![own]),
            Some(own) => with_helpers(own, self.common.clone()),
            None if *hook == Hook::FINISH => Ok(vec![Source::new(
                "finish.wgsl",
                "fn finish(f: Finish) -> vec3f { return f.color; }",
            )]),
            None => {
                let default = read(&shader(&built_in("default"), hook.name))?;
                with_helpers(default.unwrap_or_default(), None)
            }
        }
    }

    /// The same for a pass.
    pub fn of_pass(&self, PassSettings { name, .. }: &PassSettings) -> Result<Vec<Source>, Error> {
        let own = read(&shader(&self.folder, &name.value))?.ok_or_else(|| {
            let message =
                format!("this pass has no file {}", quoted(&format!("{}.wgsl", name.value)));
            let help = format!("write `{}` in it, beside this file", Hook::PASS.signature);
            self.faulty(&[Diagnostic::error(name.span.clone(), message).help(help)])
        })?;
        with_helpers(own, self.common.clone())
    }

    pub fn texture(&self) -> Result<Option<Image>, Error> {
        let file = Some(self.folder.join(TEXTURE_FILE)).filter(Location::exists);
        file.map(|file| Image::read(&file, limits::TEXTURE_SIDE)).transpose()
    }

    pub fn wall_height(&self) -> Result<f64, Error> {
        Ok(match self.settings.wall_height {
            Some(height) => height,
            None if self.has(Hook::SHADOW.name) => 0.0,
            None => read_settings(&built_in("default"))?.0.wall_height.unwrap_or_default(),
        })
    }
}

/// Adds each helper of the default look that the files call and do not define. Blank lines part those.
fn with_helpers(own: Source, common: Option<Source>) -> Result<Vec<Source>, Error> {
    let mut files = Vec::from_iter([own].into_iter().chain(common));
    let all = read(&shader(&built_in("default"), "common"))?.unwrap_or_default();
    let is_wanted = |helper: &&str| {
        let name = helper.split_once("\nfn ").and_then(|(_, rest)| rest.split('(').next());
        name.is_some_and(|name| {
            files.iter().any(|file| calls(file, name).is_some())
                && !files.iter().any(|file| defines(file, name))
        })
    };
    let text = all.text.replace("\r\n", "\n");
    let wanted = Vec::from_iter(text.split("\n\n").filter(is_wanted)).join("\n\n");
    files.push(Source::new(all.name, wanted));
    Ok(files)
}

fn shader(folder: &Location, stem: &str) -> Location {
    folder.join(&format!("{stem}.wgsl"))
}

fn read(file: &Location) -> Result<Option<Source>, Error> {
    file.exists().then(|| Source::decode(file.to_string(), file.read(FILE_BYTES)?)).transpose()
}

fn read_settings(folder: &Location) -> Result<(LookSettings, Source), Error> {
    let source = read(&folder.join(SETTINGS_FILE))?.unwrap_or_default();
    match read_look_settings(&source, folder) {
        Ok(settings) => Ok((settings, source)),
        Err(errors) => Err(Error::from_diagnostics(&source, &errors)),
    }
}

/// A misspelt file would otherwise fall back to the default in silence.
fn check_names(folder: &Location, passes: &[PassSettings]) -> Result<(), Error> {
    let known = || SHADERS.into_iter().chain(passes.iter().map(|pass| &*pass.name.value));
    let names = folder.list().into_iter().map(|file| file.name());
    for name in names.filter(|name| name.to_lowercase().ends_with(".wgsl")) {
        // Editors keep their own copies under such names.
        let is_scratch = name.starts_with(['.', '#', '~']);
        if is_scratch || known().any(|stem| name.strip_suffix(".wgsl") == Some(stem)) {
            continue;
        }
        let missing = known().filter(|stem| !shader(folder, stem).exists());
        if let Some(guess) = nearest(&name[..name.len() - ".wgsl".len()], missing) {
            return Err(Error::new(format!(
                "{} is not one of a look's files: did you mean `{guess}.wgsl`?",
                folder.join(&name)
            )));
        }
    }
    match are_in(folder) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "{folder} is not a look: it needs {}",
            one_of(["surface.wgsl", "shadow.wgsl", "finish.wgsl"])
        ))),
    }
}

/// The file is read again, since it may have been edited meanwhile.
#[cfg(feature = "app")]
pub(super) fn save_params<'a>(
    folder: &Location,
    values: impl Iterator<Item = (&'a crate::level::Param, &'a [f64])>,
) -> Result<(), Error> {
    use crate::assets::writer::{self, Mode};
    let file = folder.join(SETTINGS_FILE);
    let path = file.disk_path().ok_or_else(|| Error::new("a built-in look cannot be changed"))?;
    let (mut settings, mut source) = read_settings(folder)?;
    // From the end, so that no place moves before it is used.
    settings.params.sort_by_key(|param| param.default.span.start);
    let values = Vec::from_iter(values);
    for param in settings.params.iter().rev() {
        let Some((_, value)) = values.iter().find(|(it, _)| it.name.value == param.name.value)
        else {
            continue;
        };
        source.text.replace_range(param.default.span.clone(), &param.written(value).to_string());
    }
    read_look_settings(&source, folder).map_err(|it| Error::from_diagnostics(&source, &it))?;
    writer::write(path, Mode::Update, &source.encode())
}
