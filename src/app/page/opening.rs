//! Opening a link, or files that were handed over.

use std::{collections::BTreeSet, path::Path};

use wasm_bindgen::prelude::wasm_bindgen;

use super::stalled::Stalled;
use super::state::{Page, address_of};
use crate::app::editor::{BLANK, Editor};
use crate::app::{FileKind, LookChoice, Screen, gallery, play::Play, playing};
use crate::assets::disk::{self, Disk};
use crate::assets::{Error, Location, quoted};
use crate::level::{GameFile, Target, is_test_file};
use crate::pack::archive::{self, Files, MOST_BYTES};
use crate::pack::{Launch, runtime};

#[wasm_bindgen]
impl Page {
    /// What an address has after `#`. A link with no files names a built-in level.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, link: &str) -> Result<(), Error> {
        let (launch, files) = Launch::read_link(link)?;
        self.open(launch, files)
    }

    #[wasm_bindgen(js_name = openExported)]
    pub fn open_exported(&mut self, text: &str) -> Result<(), Error> {
        let (launch, files) = Launch::read(text, MOST_BYTES)?;
        self.exported = Some(launch.clone());
        self.open(launch, files.unwrap_or_default())
    }

    #[wasm_bindgen(js_name = openNew)]
    pub fn open_new(&mut self) -> Result<(), Error> {
        let name = "my-level.toml";
        let launch = Launch { level: Some(name.into()), is_edit: true, ..Launch::default() };
        self.open(launch, Files::from([(name.into(), BLANK.into())]))
    }

    /// Refuses files before they are read, if they are too many or too large.
    #[wasm_bindgen(js_name = expectFiles)]
    pub fn expect_files(&mut self, count: usize, bytes: f64) -> Result<(), Error> {
        self.incoming.clear();
        archive::within_limits("what was chosen", count, bytes as u64, MOST_BYTES)
    }

    /// One of the files for `openKept`, `openIncoming` or `addIncoming`. A zip stands for those in it.
    pub fn receive(&mut self, path: String, bytes: Vec<u8>, may_unzip: bool) -> Result<(), Error> {
        if may_unzip && path.to_lowercase().ends_with(".zip") {
            self.incoming.append(&mut archive::unzip(&quoted(&path), &bytes, MOST_BYTES)?);
            let (count, size) = (self.incoming.len(), archive::size(&self.incoming));
            return archive::within_limits("what was chosen", count, size, MOST_BYTES);
        }
        self.incoming.insert(path, bytes);
        Ok(())
    }

    /// Work that the browser has kept, as its status said to open it again.
    #[wasm_bindgen(js_name = openKept)]
    pub fn open_kept(&mut self, link: &str) -> Result<(), Error> {
        let files = std::mem::take(&mut self.incoming);
        self.open(Launch::read(link, 0)?.0, files)
    }

    /// False if there is no level or export among them. They then wait to be added to the work that is open.
    #[wasm_bindgen(js_name = openIncoming)]
    pub fn open_incoming(&mut self) -> Result<bool, Error> {
        let Some(level) = entry_of(&self.incoming) else {
            let export = self.incoming.values().find_map(|bytes| runtime::launch_in(bytes));
            let Some(text) = export else { return Ok(false) };
            let (launch, files) = Launch::read(text, MOST_BYTES)?;
            return self.open(launch, files.unwrap_or_default()).map(|()| true);
        };
        let files = std::mem::take(&mut self.incoming);
        self.open(Launch { level: Some(level), ..Launch::default() }, files).map(|()| true)
    }
}

impl Page {
    /// A refusal leaves the work that was open as it was.
    pub(super) fn open(&mut self, launch: Launch, files: Files) -> Result<(), Error> {
        let before = disk::swap(Disk::of(files));
        self.launch(launch).inspect_err(|_| _ = disk::swap(before))?;
        self.incoming.clear();
        (self.work_number, self.kept) = (self.work_number + 1, 0);
        Ok(())
    }

    /// With the files that are there.
    pub(super) fn launch(&mut self, launch: Launch) -> Result<(), Error> {
        let mut own_file = None;
        let screens = match &launch.level {
            None => gallery(),
            Some(level) => {
                let target = Target::find(level)?;
                let file = target.place().clone();
                own_file = file.disk_path().map(Location::disk);
                if launch.is_edit && file.disk_path().is_none() {
                    self.launch(Launch { is_edit: false, ..launch })?;
                    return self.edit();
                }
                let look = LookChoice {
                    look: launch.look.clone().map(Into::into),
                    params: launch.params.clone(),
                };
                match self.screens(level.as_ref(), target, &launch, look.clone()) {
                    Err(fault) if file.disk_path().is_some() => {
                        vec![Box::new(Stalled { file, look, fault }) as _]
                    }
                    screens => screens?,
                }
            }
        };
        self.own_file = own_file;
        self.shell.show(screens);
        Ok(())
    }

    fn screens(
        &self,
        level: &Path,
        target: Target,
        launch: &Launch,
        look: LookChoice,
    ) -> Result<Vec<Box<dyn Screen>>, Error> {
        Ok(match target {
            _ if launch.is_edit => vec![Box::new(Editor::open(level)?)],
            Target::Level(file) if self.exported.is_some() => {
                vec![Box::new(Play::alone(file, &launch.start, look)?)]
            }
            _ => playing(level, &launch.start, look)?,
        })
    }
}

/// The game, the level or the folder of levels that lies highest among some files.
fn entry_of(files: &Files) -> Option<String> {
    let texts = files.iter().filter(|(path, _)| FileKind::by_name(path) == Some(FileKind::Level));
    let paths = texts.clone().map(|(path, _)| path);
    let root = Location::memory(
        "",
        texts.map(|(path, it)| (disk::key(path.as_ref()), it.clone().into())).collect(),
    );
    let folders = BTreeSet::from_iter(paths.map(|path| root.join(path).parent()));
    let mut folders = Vec::from_iter(folders);
    folders.sort_by_cached_key(|folder| Path::new(&folder.to_string()).components().count());
    let entry = folders.into_iter().find_map(|folder| {
        let mut levels = folder.levels();
        levels.retain(|file| !is_test_file(file) && file.name() != "Cargo.toml");
        GameFile::place_in(&folder)
            .or_else(|| if levels.len() > 1 { Some(folder) } else { levels.pop() })
    });
    entry.map(|entry| address_of(&Location::disk(entry.to_string())))
}
