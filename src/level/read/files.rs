//! The other files that a level names.

use std::sync::Arc;

use super::reader::Reader;
use crate::assets::{
    Clip, Color, Image, Location, Span, did_you_mean, font::Font, limits, one_of, quoted,
};
use crate::level::toml::Spanned;
use crate::script::{Script, Unfit};

/// Each is compiled, and may do some work as it is read.
const MOST_SCRIPT_FILES: usize = 256;

impl Reader<'_> {
    /// Each file is read once, and a faulty one is reported once. Only a `part_of` it can be drawn.
    pub fn image(&mut self, path: Spanned<&str>) -> Option<Arc<Image>> {
        self.image_for(path, limits::TEXTURE_SIDE)
    }

    /// The same, for a use that takes up to `side` pixels a side, as the help is to say.
    pub fn image_for(&mut self, path: Spanned<&str>, side: u32) -> Option<Arc<Image>> {
        let location = self.locate(&path)?;
        if let Some(known) = self.images.get(&location) {
            return known.clone();
        }
        let image = self.load_image(&location, path, side);
        self.images.insert(location, image.clone());
        image
    }

    /// With no `part`, the whole. Equal parts of one image are cut out once.
    pub fn part_of(
        &mut self,
        whole: &Arc<Image>,
        part: Option<[u32; 4]>,
        transparent: Option<Color>,
        span: Span,
    ) -> Option<Arc<Image>> {
        let all = [0, 0, whole.width(), whole.height()];
        let (part @ [x, y, width, height], most) = (part.unwrap_or(all), limits::TEXTURE_SIDE);
        if width.max(height) > most {
            let message =
                format!("this has {width}x{height} pixels, and the limit is {most} pixels a side");
            self.error(span, message, "make it smaller, or show each `part` of it as a sprite");
            return None;
        }
        if part == all && transparent.is_none() {
            return Some(whole.clone());
        }
        let key = (Arc::as_ptr(whole), part, transparent);
        if let Some(known) = self.parts.get(&key) {
            return Some(known.clone());
        }
        let Some(mut image) = whole.part(x, y, width, height) else {
            let size = format!("{}x{} pixels", whole.width(), whole.height());
            let help = "it is `[x, y, width, height]`, and the top left pixel is at 0, 0";
            self.error(
                span,
                format!("this part reaches outside the image, which has {size}"),
                help,
            );
            return None;
        };
        transparent.into_iter().for_each(|color| image.clear(color));
        let image = self.admit_image(image, span)?;
        self.parts.insert(key, image.clone());
        Some(image)
    }

    /// Each file is read once, and a faulty one is reported once.
    pub fn font(&mut self, path: Spanned<&str>) -> Option<Font> {
        let location = self.locate(&path)?;
        if let Some(known) = self.fonts.get(&location) {
            return known.clone();
        }
        let font = self.load_font(&location, path);
        self.fonts.insert(location, font.clone());
        font
    }

    /// A built-in behaviour by its name, or else a file. Each is read once, and reported once.
    pub fn script(&mut self, path: Spanned<&str>) -> Option<Arc<Script>> {
        let location = Script::built_in(path.value).or_else(|| {
            let names = Script::built_in_names();
            self.locate_own(&path, ["behaviour", "a `.rhai` file"], names.iter().map(|it| &**it))
        })?;
        if let Some(known) = self.scripts.get(&location) {
            return known.clone();
        }
        let script = self.load_script(&location, path);
        self.scripts.insert(location, script.clone());
        script
    }

    /// A built-in sound by its name, or else a file. Each is read once, and reported once.
    pub fn clip(&mut self, path: Spanned<&str>) -> Option<Clip> {
        if let Some(clip) = Clip::built_in(path.value) {
            return Some(clip);
        }
        let names = Clip::built_in_names().map(|it| it as &str);
        let location = self.locate_own(&path, ["sound", "a sound file"], names)?;
        if let Some(known) = self.clips.get(&location) {
            return known.clone();
        }
        let clip = self.load_clip(&location, path);
        self.clips.insert(location, clip.clone());
        clip
    }

    /// For a key that also takes these built-in names. A bare word is a slip for one of them.
    fn locate_own<'n>(
        &mut self,
        path: &Spanned<&str>,
        [kind, file]: [&str; 2],
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<Location> {
        let name = path.value;
        if name.contains('.') || self.folder.is_some_and(|folder| folder.join(name).is_file()) {
            return self.locate(path);
        }
        let help = (self.folder.and_then(|folder| folder.join(name).suggestion_for(name)))
            .or_else(|| did_you_mean(name, names.clone()))
            .unwrap_or_else(|| format!("give the path of {file}, or {}", one_of(names)));
        let message = format!("there is no built-in {kind} named {}", quoted(name));
        self.error(path.span.clone(), message, help);
        None
    }

    fn load_clip(&mut self, location: &Location, path: Spanned<&str>) -> Option<Clip> {
        self.require("the sound", location, &path)?;
        let help = "save it again as a WAV, Ogg Vorbis or MP3 file, in mono or stereo";
        let clip = Clip::load(location)
            .map_err(|error| self.error(path.span.clone(), error.to_string(), help))
            .ok()?;
        self.sound_bytes += clip.bytes();
        if self.sound_bytes > limits::SOUND_BYTES {
            let message = "the level's sounds pass the limit of 256 MiB here, once unpacked";
            self.error(path.span, message, "use fewer or shorter ones");
            self.over_limit = true;
            return None;
        }
        Some(clip)
    }

    fn load_script(&mut self, location: &Location, path: Spanned<&str>) -> Option<Arc<Script>> {
        self.require("the script", location, &path)?;
        if self.scripts.len() >= MOST_SCRIPT_FILES {
            let message = format!("the level passes the limit of {MOST_SCRIPT_FILES} scripts here");
            self.error(path.span, message, "let actors share a script, each with its own `state`");
            self.over_limit = true;
            return None;
        }
        match Script::read(location) {
            Ok(script) => return Some(Arc::new(script)),
            Err(Unfit::Unread(why)) => self.error(path.span, why.to_string(), "name a Rhai script"),
            Err(Unfit::Faulty(source, fault)) => self.report(fault.within(source, path.span)),
        }
        None
    }

    pub fn locate(&mut self, path: &Spanned<&str>) -> Option<Location> {
        if self.folder.is_none() {
            let message =
                format!("{} cannot be found, as the level has no folder", quoted(path.value));
            self.error(path.span.clone(), message, "load the level from a file");
        }
        Some(self.folder?.join(path.value))
    }

    /// Reports it unless the file is there.
    pub fn require(&mut self, what: &str, file: &Location, path: &Spanned<&str>) -> Option<()> {
        if file.is_file() {
            return Some(());
        }
        let (fault, suggestion) = if file.exists() {
            ("is not a file", None)
        } else {
            ("is not there", file.suggestion_for(path.value))
        };
        let help = suggestion.unwrap_or("give a file's path from the folder of this one".into());
        self.error(path.span.clone(), format!("{what} {} {fault}", quoted(path.value)), help);
        None
    }

    fn load_image(
        &mut self,
        location: &Location,
        path: Spanned<&str>,
        side: u32,
    ) -> Option<Arc<Image>> {
        self.require("the image", location, &path)?;
        let span = path.span;
        let help = format!("save it as a PNG or JPEG of at most {side}x{side} pixels");
        let image = Image::read_sheet(location)
            .map_err(|error| self.error(span.clone(), error.to_string(), help))
            .ok()?;
        self.admit_image(image, span)
    }

    fn load_font(&mut self, location: &Location, path: Spanned<&str>) -> Option<Font> {
        self.require("the font", location, &path)?;
        let help = "name a whole TrueType (.ttf) or OpenType (.otf) file";
        let (font, bytes) = Font::read(location)
            .map_err(|error| self.error(path.span.clone(), error.to_string(), help))
            .ok()?;
        self.admit_bytes(bytes, path.span).map(|()| font)
    }

    fn admit_image(&mut self, image: Image, span: Span) -> Option<Arc<Image>> {
        self.admit_bytes(image.rgba().len(), span).map(|()| Arc::new(image))
    }

    fn admit_bytes(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.file_bytes += bytes;
        if self.file_bytes > limits::UNPACKED_BYTES {
            let message =
                "the level's images and fonts pass the limit of 256 MiB here, once unpacked";
            self.error(span, message, "use fewer or smaller ones");
            self.over_limit = true;
            return None;
        }
        Some(())
    }
}
