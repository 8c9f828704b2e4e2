//! Handing work on: as a link, as its files, or as a page of its own.

use wasm_bindgen::prelude::wasm_bindgen;

use super::state::{Page, address_of, whole_of};
use crate::app::{LookChoice, browser, catalog::display_name};
use crate::assets::{Error, Location, disk};
use crate::level::Target;
use crate::pack::archive::{self, Files, MOST_LINKED_BYTES};
use crate::pack::runtime::{Form, Runtime};
use crate::pack::{Launch, Pack};

/// In characters. Browsers differ in how long an address may be, so this is well under Chromium's 2 MB.
const LONGEST_LINK: usize = 64_000;

#[wasm_bindgen]
impl Page {
    /// What follows `#` in a link to the level as it is now, unless that is too long.
    pub fn link(&mut self) -> Result<Option<String>, Error> {
        let subject = self.needed_subject()?;
        let launch = subject.launch(address_of(&subject.file));
        if subject.file.disk_path().is_none()
            && !subject.look.look.as_ref().is_some_and(|it| disk::is_taken(it))
        {
            return launch.write(None).map(Some);
        }
        let pack = self.pack(&subject.file, &subject.look)?;
        if archive::size(&pack.files) > MOST_LINKED_BYTES {
            return Ok(None);
        }
        let link = Launch { level: pack.launch.level, look: pack.launch.look, ..launch };
        Ok(Some(link.write(Some(&pack.files))?).filter(|link| link.len() <= LONGEST_LINK))
    }

    /// Downloads the work's one file, or a zip of them all, sound or not.
    pub fn save(&mut self) -> Result<(), Error> {
        let whole = whole_of(&self.needed_subject()?.file);
        let files = match whole {
            Location::Memory(..) => Pack::gather(&whole, None)?.files,
            Location::Disk(_) => {
                let shown = disk::files().into_iter().filter(|it| !it.0.ends_with(".unsaved"));
                Files::from_iter(shown.map(|(path, bytes)| (path, bytes.to_vec())))
            }
        };
        match Vec::from_iter(&files)[..] {
            [(path, bytes)] => browser::download(&Location::disk(path).name(), bytes),
            _ => browser::download(&format!("{}.zip", stem(&whole)), &archive::zip(&files)?),
        }
        Ok(())
    }

    /// Downloads a copy of `runtime` that plays the level, or all of its game.
    pub fn export(&mut self, runtime: &str, is_zip: bool) -> Result<(), Error> {
        let subject = self.needed_subject()?;
        let whole = whole_of(&subject.file);
        let mut pack = self.pack(&whole, &subject.look)?;
        // A game that is given parameters opens at its first level, as for its author.
        if whole == subject.file && matches!(Target::at(whole.clone()), Target::Level(_)) {
            pack.launch.params = subject.look.params;
        }
        let (form, ending) = if is_zip { (Form::Zip, "-web.zip") } else { (Form::Html, ".html") };
        let runtime =
            Runtime::within(runtime).ok_or_else(|| Error::new("this page has been altered"))?;
        browser::download(&(stem(&whole) + ending), &runtime.export(&pack, form)?);
        Ok(())
    }
}

impl Page {
    fn pack(&mut self, file: &Location, look: &LookChoice) -> Result<Pack, Error> {
        let pack = Pack::gather(file, look.look.as_deref())?;
        pack.warnings.iter().for_each(|warning| self.shell.host.notices.warn(warning.clone()));
        Ok(pack)
    }
}

/// For a download's name.
fn stem(whole: &Location) -> String {
    let named = match Target::at(whole.clone()) {
        Target::Game(file) => file.parent(),
        _ => whole.clone(),
    };
    let name = display_name(&named).to_lowercase().replace(' ', "-");
    if name.is_empty() { "game".into() } else { name }
}
