//! Where saves lie in a page: in the browser's local storage.

use crate::app::browser;
use crate::assets::Error;

#[derive(Default)]
pub(in crate::app) struct Storage;

impl Storage {
    pub fn place(&self, name: &str) -> String {
        format!("unflat/{name}")
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(browser::stored(&self.place(name)).map_err(refused)?.map(String::into_bytes))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        browser::store(&self.place(name), Some(&String::from_utf8_lossy(bytes))).map_err(refused)
    }

    pub fn set_aside(&self, name: &str) -> Result<String, Error> {
        let mut names = (1..).map(|number| format!("{name}.damaged-{number}"));
        let other = names.find(|it| !matches!(self.read(it), Ok(Some(_)))).unwrap_or_default();
        self.write(&other, &self.read(name)?.unwrap_or_default())?;
        browser::store(&self.place(name), None).map(|()| other).map_err(refused)
    }
}

fn refused<T>(_: T) -> Error {
    Error::new("the browser's storage is full, or closed to this page")
}
