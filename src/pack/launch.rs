//! What a page is to open, written as the part of an address after `#`.
//!
//! Its keys are the flags of `unflat play`, and `files` is a zip in base64. It is a released
//! format: people keep links.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use super::archive::{self, Files, MOST_LINKED_BYTES};
use crate::assets::{Error, one_of, quoted};
use crate::shot::{Start, values};

const KEYS: [&str; 8] = ["level", "look", "param", "room", "at", "frame", "edit", "files"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Launch {
    /// A path among the files, or a built-in name. With none, the gallery opens.
    pub level: Option<String>,
    pub look: Option<String>,
    pub params: Vec<(String, Vec<f64>)>,
    pub start: Start,
    pub is_edit: bool,
}

#[cfg_attr(all(desktop, not(test)), expect(dead_code))]
impl Launch {
    /// With its files, if it has any and they unpack to no more than `most_bytes`.
    pub fn read(text: &str, most_bytes: u64) -> Result<(Self, Option<Files>), Error> {
        let (mut launch, mut files, mut seen) = (Self::default(), None, HashSet::new());
        for (key, value) in form_urlencoded::parse(text.as_bytes()) {
            let faulty =
                |help| Error::new(format!("the link's {} is damaged: {help}", quoted(&key)));
            if key != "param" && !seen.insert(key.clone()) {
                return Err(Error::new(format!("the link has {} twice", quoted(&key))));
            }
            match &*key {
                "level" => launch.level = Some(value.into()),
                "look" => launch.look = Some(value.into()),
                "param" => launch.params.push(values::param(&value).map_err(faulty)?),
                "room" => launch.start.room = Some(value.into()),
                "at" => launch.start.at = Some(values::point(&value).map_err(faulty)?),
                "frame" => launch.start.frame = Some(values::frame(&value).map_err(faulty)?),
                "edit" => launch.is_edit = true,
                "files" => {
                    // What is no base64 is no zip either, and is refused as that.
                    let zip =
                        BASE64_URL_SAFE_NO_PAD.decode(value.replace(['=', ' ', '\r', '\n'], ""));
                    files = Some(archive::unzip("the link", &zip.unwrap_or_default(), most_bytes)?);
                }
                _ => {
                    let (key, keys) = (quoted(&key), one_of(KEYS));
                    return Err(Error::new(format!("the link has {key} where {keys} should be")));
                }
            }
        }
        if launch.level.is_none() && (files.is_some() || launch != Self::default()) {
            return Err(Error::new("the link names no `level`"));
        }
        Ok((launch, files))
    }

    /// The same for a link that has been through a chat or a mail, which may have added the end of a
    /// sentence to it, or a query of its own.
    pub fn read_link(link: &str) -> Result<(Self, Files), Error> {
        let ends = [".", ",", ";", ":", "!", ")", "]", "%22", "%29", "%3E", "%5D"];
        let mut link = link.split('?').next().unwrap_or_default();
        while let Some(shorter) = ends.iter().find_map(|end| link.strip_suffix(end)) {
            link = shorter;
        }
        match Self::read(link, MOST_LINKED_BYTES)? {
            (Self { level: Some(level), .. }, None) if level.ends_with(".toml") => Err(Error::new(
                format!("the link is cut short: it lacks the file {}", quoted(&level)),
            )),
            (launch, files) => Ok((launch, files.unwrap_or_default())),
        }
    }
}

impl Launch {
    /// It has only letters, digits and `%&*+,-./=_`, so it needs no escaping in HTML.
    pub fn write(&self, files: Option<&Files>) -> Result<String, Error> {
        let numbers =
            |all: &[f64]| Vec::from_iter(all.iter().map(|it| format!("{it:?}"))).join(",");
        let Start { room, at, frame } = &self.start;
        let named = [("level", self.level.clone()), ("look", self.look.clone())].into_iter();
        let params = self.params.iter().map(|(name, it)| Some(format!("{name}={}", numbers(it))));
        let pairs = named.chain(params.map(|it| ("param", it))).chain([
            ("room", room.clone()),
            ("at", at.map(|at| numbers(&at.to_array()))),
            ("frame", frame.map(|it| numbers(&it.transpose().to_cols_array()))),
            ("edit", self.is_edit.then(|| "1".into())),
        ]);
        let mut text = form_urlencoded::Serializer::new(String::new());
        text.extend_pairs(pairs.filter_map(|(key, value)| Some((key, value?))));
        let mut text = text.finish().replace("%2C", ",").replace("%2F", "/");
        // They come last, where a link that is cut short is found out.
        if let Some(files) = files {
            text += "&files=";
            BASE64_URL_SAFE_NO_PAD.encode_string(archive::zip(files)?, &mut text);
        }
        Ok(text)
    }
}
