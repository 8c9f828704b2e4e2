//! Music, sounds that loop at a place, and sounds by name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::DVec2;

use super::field::{Field, table};
use super::outline::middle;
use crate::assets::{Clip, Error, no_such};
use crate::level::keys::{Key, LENGTH, Range, Role, Table, Type, default, optional, required};
use crate::level::read::value::{self, Datum};
use crate::level::read::{Fields, Reader};
use crate::level::toml::{Node, Spanned};

pub(crate) const VOLUME: Range = Range::new(0.0, 10.0);
/// In the table `sounds`, it stands for silence.
pub(crate) const NO_SOUND: &str = "none";

pub(crate) static MUSIC: LazyLock<Table> = LazyLock::new(|| Table::new("music", Loop::keys()));
pub(super) static CARRIED_SOUND: LazyLock<Table> =
    LazyLock::new(|| Table::new("carried sound", Source::keys()));

table! {
    Loop {
        file: Clip = required(Type::Sound, "A built-in sound, or a WAV, Ogg Vorbis or MP3 file.");
        volume: f64 = default(Type::Number(VOLUME), 1, "Multiplies its amplitude.");
    }

    /// A loop that is heard from a place.
    Source {
        sound: Loop;
        range: f64 = default(LENGTH, 12, "In the player's view units. Further off, it is silent.");
    }

    Sound {
        name: Option<String> = optional(Type::Name(Role::Own), "What scripts call it.");
        at: DVec2 = middle();
        source: Source;
    }

    /// What a whole level has to hear.
    #[derive(Default)]
    Audio {
        music: Option<Loop> =
            optional(Type::SoundOr(&MUSIC), "A sound that loops, in both ears.") => music;
        /// `None` for one that is silenced.
        sounds: BTreeMap<String, Option<Clip>> = optional(Type::Sounds,
            "Sounds for scripts, by name. A built-in one's name replaces it.") => named;
    }
}

impl Audio {
    /// The level's sound of this name, or else the built-in one. `None` if it is silenced.
    pub fn clip(&self, name: &str) -> Result<Option<Clip>, Error> {
        match self.sounds.get(name).cloned().or_else(|| Clip::built_in(name).map(Some)) {
            Some(clip) => Ok(clip),
            None if name.contains('.') => Err(Error::new(
                "a script plays a sound by its name: give the file one in the level's `sounds`",
            )),
            None => {
                let own = self.sounds.keys().map(String::as_str);
                Err(no_such("sound", name, own.chain(Clip::built_in_names().map(|it| it as &str))))
            }
        }
    }
}

impl Field for Clip {
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        reader.clip(fields.take_spanned(key)?)
    }
}

pub(crate) fn music(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Option<Loop>> {
    Some(sound_or(reader, fields, key, &MUSIC))
}

pub(super) fn carried(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
) -> Option<Option<Source>> {
    Some(sound_or(reader, fields, key, &CARRIED_SOUND))
}

/// A sound alone stands for the table with that `file`.
fn sound_or<T: Field>(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
    table: &'static Table,
) -> Option<T> {
    let mut inner = match fields.take(key)? {
        Datum::Node(node) => reader.fields(&node, table),
        file => Fields::empty(table).with_spanned("file", file, fields.span_of(key)),
    };
    T::read(reader, &mut inner, key)
}

fn named(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
) -> Option<BTreeMap<String, Option<Clip>>> {
    let mut sounds = BTreeMap::new();
    for entry in fields.take::<Node>(key).iter().flat_map(Node::entries) {
        match value::path(&entry.node) {
            _ if reader.has_given_up() => break,
            Ok(NO_SOUND) => _ = sounds.insert(entry.key.to_owned(), None),
            Ok(value) => {
                let clip = reader.clip(Spanned { value, span: entry.node.span.clone() });
                sounds.insert(entry.key.to_owned(), clip);
            }
            Err(fault) => reader.report(fault),
        }
    }
    Some(sounds)
}
