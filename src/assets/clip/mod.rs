//! Sound files: built in, or a level's own.

mod decode;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

pub(crate) use decode::Samples;

use super::diagnostic::error::Error;
use super::limits;
use super::location::Location;

/// Of the clips that no level uses any more, which are kept for the next one.
const MOST_SPARE_BYTES: usize = 64 << 20;

/// A recording. Files with the same bytes give the same clip, so it is decoded once, and music can
/// go on from one level into the next.
#[derive(Clone)]
pub(crate) struct Clip(Arc<Shared>);

struct Shared {
    file: Location,
    /// Only those of a built-in file wait until they are needed.
    samples: OnceLock<Samples>,
}

static BUILT_IN: LazyLock<BTreeMap<String, Clip>> = LazyLock::new(|| {
    let named = |file: Location| {
        let name = file.name().trim_end_matches(".ogg").to_owned();
        (name, Clip(Arc::new(Shared { file, samples: OnceLock::new() })))
    };
    Location::built_in("sounds").list().into_iter().map(named).collect()
});

impl Clip {
    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.get(name).cloned()
    }

    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.keys().map(String::as_str)
    }

    /// A WAV, Ogg Vorbis or MP3 file, whatever its name.
    pub fn load(file: &Location) -> Result<Self, Error> {
        static KNOWN: Mutex<BTreeMap<u64, Clip>> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let (bytes, mut hasher) = (file.read(limits::FILE_BYTES)?, DefaultHasher::new());
        bytes.hash(&mut hasher);
        if let Some(clip) = known().get(&hasher.finish()) {
            return Ok(clip.clone());
        }
        let samples = Samples::decode(bytes)
            .map_err(|why| Error::new(format!("cannot read {file}: {why}")))?;
        let clip = Self(Arc::new(Shared { file: file.clone(), samples: samples.into() }));
        let (mut known, mut spare) = (known(), 0);
        known.retain(|_, old| {
            Arc::strong_count(&old.0) > 1 || {
                spare += old.bytes();
                spare <= MOST_SPARE_BYTES
            }
        });
        Ok(known.entry(hasher.finish()).or_insert(clip).clone())
    }

    pub fn samples(&self) -> &Samples {
        let Shared { file, samples } = &*self.0;
        samples.get_or_init(|| {
            let bytes = file.read(limits::FILE_BYTES).expect("the file is built in");
            Samples::decode(bytes).expect("a test decodes each built-in sound")
        })
    }

    /// What its samples take in memory.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.samples().values)
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.file.name())
    }
}
