//! The images that a level can have, and the paths to them from its folder.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use glam::UVec2;

use super::left_out::{LeftOut, Origin};
use super::tiled::ImageFile;
use crate::assets::{Color, Image, Location, limits, quoted};

/// The level's folder, of which the last few names may not be there yet.
pub(super) struct RealFolder {
    /// The nearest folder that is, with no symbolic link in its path.
    pub nearest: PathBuf,
    /// `../` for each that is not.
    pub way_back: String,
}

/// An image that can be read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Found {
    /// From the nearest folder.
    pub path: Rc<str>,
    pub size: UVec2,
    pub transparent: Option<Color>,
}

/// Holds them to the level's limit, which counts each image and each part of one.
pub(super) struct Images<'a> {
    folder: &'a RealFolder,
    read: HashMap<PathBuf, Option<(Rc<str>, UVec2)>>,
    parts: HashSet<(Found, [u32; 4])>,
    bytes: usize,
}

impl RealFolder {
    pub fn new(folder: &Path) -> Self {
        let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
        let (mut nearest, mut missing) = (PathBuf::new(), 0_usize);
        for name in folder.components() {
            match nearest.join(name).canonicalize() {
                Ok(real) if missing == 0 => nearest = real,
                _ if name == Component::ParentDir => missing = missing.saturating_sub(1),
                _ => missing += 1,
            }
        }
        Self { nearest, way_back: "../".repeat(missing) }
    }

    /// A file's path from the nearest folder, as a level writes it.
    pub fn way_to(&self, path: &Path) -> Result<String, &'static str> {
        let real = Location::disk(path).parent().disk_path().and_then(|it| it.canonicalize().ok());
        let relative = real.and_then(|real| pathdiff::diff_paths(real, &self.nearest));
        let written = relative.zip(path.file_name()).and_then(|(folder, name)| {
            Some(folder.join(name).to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
        });
        let written = written.filter(|path| !path.contains(|c: char| c == '\\' || c.is_control()));
        written.ok_or("a level cannot spell its path")
    }
}

impl<'a> Images<'a> {
    pub fn new(folder: &'a RealFolder) -> Self {
        Self { folder, read: HashMap::new(), parts: HashSet::new(), bytes: 0 }
    }

    /// One that cannot be had is listed.
    pub fn find(&mut self, file: &ImageFile, left_out: &mut LeftOut) -> Option<Found> {
        let mut note = |why: String| {
            left_out.note(Origin::default(), format!("the image {}{why}", quoted(&file.written)));
        };
        let Some(path) = &file.found else {
            match &*file.written {
                "" => left_out.note(Origin::default(), "images that are embedded"),
                _ => note(", which is not there".into()),
            }
            return None;
        };
        if !self.read.contains_key(path) {
            let read = self.load(path).map_err(|why| note(format!(": {why}")));
            self.read.insert(path.clone(), read.ok());
        }
        let (path, size) = self.read[path].clone()?;
        Some(Found { path, size, transparent: file.transparent })
    }

    /// Whether this part of it still fits.
    pub fn admit(&mut self, image: &Found, part: [u32; 4], left_out: &mut LeftOut) -> bool {
        let (key, size) = ((image.clone(), part), UVec2::new(part[2], part[3]));
        let is_whole = size == image.size && image.transparent.is_none();
        let fits = is_whole || self.parts.contains(&key) || self.take(size);
        match fits {
            true => _ = self.parts.insert(key),
            false => left_out.note(Origin::default(), "pictures past the limit of 256 MiB"),
        }
        fits
    }

    fn load(&mut self, path: &Path) -> Result<(Rc<str>, UVec2), String> {
        let file = Location::disk(path);
        let written = self.folder.way_to(path)?;
        let full = "it is past the limit of 256 MiB for all images";
        if self.bytes == limits::UNPACKED_BYTES {
            return Err(full.into());
        }
        let prefix = format!("cannot read {file}: ");
        let image = Image::read_sheet(&file).map_err(|it| it.to_string().replace(&prefix, ""))?;
        if !self.take(image.size()) {
            // Nothing more is unpacked only to be refused.
            self.bytes = limits::UNPACKED_BYTES;
            return Err(full.into());
        }
        Ok((written.into(), image.size()))
    }

    fn take(&mut self, size: UVec2) -> bool {
        let bytes = self.bytes + 4 * size.element_product() as usize;
        (bytes <= limits::UNPACKED_BYTES).then(|| self.bytes = bytes).is_some()
    }
}
