//! The page that `scripts/web` builds, and the copies of it that each play one level or game.

use super::Pack;
use super::archive::{self, Files};
use crate::assets::{Error, harmless_line, markup::escaped};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
const LAUNCH: &str = "<script type=\"text/plain\" id=\"launch\">";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Html,
    /// With the page as its `index.html`, as itch.io wants it.
    Zip,
}

impl Form {
    pub fn of(name: &str) -> Option<Self> {
        match name.to_lowercase().rsplit_once('.')?.1 {
            "html" | "htm" => Some(Self::Html),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }
}

/// What an export of any version plays.
#[cfg(page)]
pub(crate) fn launch_in(file: &[u8]) -> Option<&str> {
    str::from_utf8(file).ok()?.rsplit_once(LAUNCH)?.1.split('<').next()
}

/// A page of this version, up to where the site has its gallery and an export has its level.
pub(crate) struct Runtime<'a>(&'a str);

impl<'a> Runtime<'a> {
    pub fn within(page: &'a str) -> Option<Self> {
        let last = page.find("<div id=\"runtime-end\"")?;
        let runtime = &page[..last + page[last..].find('\n')? + 1];
        let is_ours = runtime.contains(&format!("content=\"unflat {VERSION}\""));
        is_ours.then_some(Self(runtime))
    }

    pub fn export(&self, pack: &Pack, form: Form) -> Result<Vec<u8>, Error> {
        let title = escaped(harmless_line(pack.title.as_deref().unwrap_or("unflat")));
        let split = |mark| self.0.split_once(mark).unwrap_or_default();
        let (before, after) = (split("<title>").0, split("</title>").1);
        let launch = pack.launch.write(Some(&pack.files))?;
        let page = format!(
            "{before}<title>{title}</title>{after}\
             {LAUNCH}{launch}</script>\n<div id=\"end\" hidden></div>\n"
        );
        match form {
            Form::Html => Ok(page.into()),
            Form::Zip => archive::zip(&Files::from([("index.html".into(), page.into())])),
        }
    }
}
