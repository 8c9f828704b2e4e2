//! Changing the files that are open, and telling the browser what to keep.

use std::path::Path;

use wasm_bindgen::prelude::wasm_bindgen;

use super::stalled::Stalled;
use super::state::{Page, address_of, whole_of};
use crate::app::{FileKind, editor, subject::Subject};
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, disk, quoted};
use crate::level::Target;
use crate::pack::archive::{self, MOST_BYTES};
use crate::pack::{Launch, Pack};
use crate::render::Look;
use crate::world::Loaded;

#[wasm_bindgen]
impl Page {
    /// Opens the level in the editor.
    pub fn edit(&mut self) -> Result<(), Error> {
        let level = Some(address_of(&level_of(&self.own()?)?));
        self.launch(Launch { level, is_edit: true, ..Launch::default() })
    }

    /// Leaves the editor for the level, or for its game.
    pub fn play(&mut self) -> Result<(), Error> {
        let level = Some(address_of(&whole_of(&self.needed_subject()?.file)));
        self.launch(Launch { level, ..Launch::default() })
    }

    /// Gives the file of the level or game, once that can be changed.
    #[wasm_bindgen(js_name = ownText)]
    pub fn own_text(&mut self) -> Result<String, Error> {
        Ok(address_of(&self.own()?.file))
    }

    /// Gives a shader to type in. The editor would not show its effect, so that is left.
    #[wasm_bindgen(js_name = showShader)]
    pub fn show_shader(&mut self) -> Result<String, Error> {
        if self.is_editing() {
            let level = Some(address_of(&self.needed_subject()?.file));
            self.launch(Launch { level, ..Launch::default() })?;
        }
        self.own_shader()
    }

    /// Where each file that was handed over would go: into the look if it is a shader, over the one
    /// file whose path ends as its own does, or else beside the level. A new image goes with any
    /// shaders. Gives those that it would replace.
    #[wasm_bindgen(js_name = placeIncoming)]
    pub fn place_incoming(&mut self) -> Result<Vec<String>, Error> {
        let mut incoming = std::mem::take(&mut self.incoming);
        let first = incoming.keys().next().map(|path| quoted(path)).unwrap_or("it".into());
        let kind = |path: &str| FileKind::by_name(&Location::disk(path).name());
        incoming.retain(|path, _| kind(path).is_some());
        if incoming.is_empty() {
            return Err(Error::new(format!(
                "{first} is not named as a level (.toml), image, sound, font, script or shader is. \
                 A Tiled map or a mesh needs `unflat import` first"
            )));
        }
        let (folder, files) = (level_of(&self.own()?)?.parent(), disk::files());
        let has_look = incoming.keys().any(|path| kind(path) == Some(FileKind::Look));
        let shader = has_look.then(|| self.own_shader()).transpose()?.map(Location::disk);
        for (path, bytes) in incoming {
            let mut alike = files.keys().filter(|it| Path::new(it).ends_with(&path));
            let only = alike.next().filter(|_| alike.next().is_none());
            let place = match (&shader, kind(&path), only) {
                (Some(shader), Some(FileKind::Look), _)
                | (Some(shader), Some(FileKind::Image), None) => {
                    shader.parent().join(&Location::disk(&path).name())
                }
                (.., Some(only)) => Location::disk(only),
                _ => folder.join(&path),
            };
            self.incoming.insert(address_of(&place), bytes);
        }
        let size =
            files.values().map(|it| it.len() as u64).sum::<u64>() + archive::size(&self.incoming);
        archive::within_limits("this work", files.len() + self.incoming.len(), size, MOST_BYTES)?;
        Ok(self.incoming.keys().filter(|path| files.contains_key(*path)).cloned().collect())
    }

    #[wasm_bindgen(js_name = addIncoming)]
    pub fn add_incoming(&mut self) -> Result<(), Error> {
        let incoming = std::mem::take(&mut self.incoming);
        incoming.iter().try_for_each(|(path, bytes)| write(&Location::disk(path), bytes))?;
        self.follow_files()?;
        self.shell
            .host
            .notices
            .say(format!("Added {}", Vec::from_iter(incoming.into_keys()).join(", ")));
        Ok(())
    }

    pub fn paths(&self) -> Vec<String> {
        disk::files().into_keys().collect()
    }

    /// `None` if there is no such file.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        Location::disk(path).read(MOST_BYTES).ok()
    }

    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(&self, path: &str) -> Result<String, Error> {
        Ok(Location::disk(path).source()?.text)
    }

    #[wasm_bindgen(js_name = writeText)]
    pub fn write_text(&mut self, path: &str, text: &str) -> Result<(), Error> {
        write(&Location::disk(path), text.as_bytes())?;
        self.follow_files()
    }

    /// The paths that have been written or removed since this was last called.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> Vec<String> {
        disk::changed_since(std::mem::replace(&mut self.kept, disk::now()))
    }
}

impl Page {
    /// What is shown, after going on in a copy of it if it is built in.
    fn own(&mut self) -> Result<Subject, Error> {
        let subject = self.needed_subject()?;
        let Location::Memory(path, _) = &subject.file else { return Ok(subject) };
        let Pack { files, .. } = Pack::gather(&whole_of(&subject.file), None)?;
        let level =
            files.keys().filter(|it| Path::new(path).ends_with(it)).max_by_key(|it| it.len());
        let level = level.cloned().ok_or_else(|| Error::new("this level cannot be copied"))?;
        self.open(subject.launch(level), files)?;
        self.needed_subject()
    }

    /// Gives a shader of the look, once that can be changed. A built-in look is copied beside the
    /// level, which then names the copy. That has the sliders' values.
    fn own_shader(&mut self) -> Result<String, Error> {
        let subject = self.own()?;
        let (level, mut folder) = (level_of(&subject)?, look_of(&subject)?);
        if folder.disk_path().is_none() {
            let name = |number| {
                format!("my-look{}", if number > 1 { format!("-{number}") } else { String::new() })
            };
            let name = (1..)
                .map(name)
                .find(|name| !level.parent().join(name).exists())
                .unwrap_or_default();
            let text = editor::with_look(level.source()?.text, &name)?;
            let copy = level.parent().join(&name);
            // Without the engine's own `wedge.wgsl`, a copy has the same speed as the original.
            for file in folder.list().iter().filter(|file| file.name() != "wedge.wgsl") {
                write(&copy.join(&file.name()), &file.read(u64::MAX)?)?;
            }
            let mut look = Look::open(&copy)?;
            let tweaks =
                subject.look.params.iter().filter(|it| look.set_param(&it.0, &it.1).is_ok());
            let names = Vec::from_iter(tweaks.map(|it| &*it.0));
            if !names.is_empty() {
                look.save_params(&names)?;
            }
            write(&level, text.as_bytes())?;
            folder = copy;
            if subject.look.look.is_some() || !names.is_empty() || subject.file != level {
                // The level's own values would come before those of the copy.
                let of_level = Loaded::open(&level)?.world.style.params.clone();
                let mut params = subject.look.params.clone();
                params.retain(|(name, _)| of_level.iter().any(|it| it.0.value == *name));
                let (level, start) = (Some(address_of(&level)), subject.start);
                self.launch(Launch { level, start, params, ..Launch::default() })?;
            }
            self.follow_files()?;
        }
        let files = folder.list().into_iter().filter(|file| file.name().ends_with(".wgsl"));
        let first = files.min_by_key(|file| file.name() != "surface.wgsl");
        Ok(address_of(&first.unwrap_or_else(|| folder.join("look.toml"))))
    }

    /// The screens watch the files by themselves, unless none shows them.
    fn follow_files(&mut self) -> Result<(), Error> {
        self.shell.host.context.request_repaint();
        let shown = self.shown();
        if shown.is_some() && !self.is_on_top::<Stalled>() {
            return Ok(());
        }
        let Some(subject) = self.or_own_file(shown) else { return Ok(()) };
        self.launch(Launch { params: Vec::new(), ..subject.launch(address_of(&subject.file)) })
    }
}

/// Of a game that is at its title, the first.
fn level_of(subject: &Subject) -> Result<Location, Error> {
    Target::at(subject.file.clone()).first_level()
}

/// The look's folder, even if the level has faults.
fn look_of(subject: &Subject) -> Result<Location, Error> {
    match &subject.look.look {
        Some(path) => Look::find(&path.to_string_lossy(), Some(Location::disk(path))),
        None => Look::folder_of(&Loaded::open(&level_of(subject)?)?.world),
    }
}

fn write(file: &Location, bytes: &[u8]) -> Result<(), Error> {
    writer::write(address_of(file).as_ref(), Mode::Update, bytes)
}
