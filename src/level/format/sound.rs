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
use crate::level::toml::{Entry, Node, Spanned};

pub(crate) const VOLUME: Range = Range::new(0.0, 10.0);
/// In the table `sounds`, it stands for silence.
pub(crate) const NO_SOUND: &str = "none";

pub(crate) static RECORDING: LazyLock<Table> =
    LazyLock::new(|| Table::new("recording", Recording::keys()));
pub(super) static CARRIED_SOUND: LazyLock<Table> =
    LazyLock::new(|| Table::new("carried sound", Source::keys()));

/// Each has the span of its name, and is `None` if it is silenced.
type Named = BTreeMap<String, Spanned<Option<Recording>>>;

table! {
    Recording {
        file: Clip = required(Type::Sound, "A built-in sound, or a WAV, Ogg Vorbis or MP3 file.");
        volume: f64 = default(Type::Number(VOLUME), 1, "Multiplies its amplitude.");
    }

    /// A loop that is heard from a place.
    Source {
        sound: Recording;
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
        music: Option<Recording> =
            optional(Type::SoundOr(&RECORDING), "A sound that loops, in both ears.") => music;
        sounds: Named = optional(Type::Sounds,
            "Sounds for scripts, by name. A built-in one's name replaces it.") => named;
    }
}

impl Audio {
    /// The level's sound of this name, or else the built-in one. `None` if it is silenced.
    pub fn recording(&self, name: &str) -> Result<Option<Recording>, Error> {
        let built_in = || Clip::built_in(name).map(|file| Some(Recording { file, volume: 1.0 }));
        match self.sounds.get(name).map(|it| it.value.clone()).or_else(built_in) {
            Some(found) => Ok(found),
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

pub(crate) fn music(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
) -> Option<Option<Recording>> {
    Some(fields.take_spanned(key).and_then(|it| sound_or(reader, it, &RECORDING)))
}

pub(super) fn carried(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
) -> Option<Option<Source>> {
    Some(fields.take_spanned(key).and_then(|it| sound_or(reader, it, &CARRIED_SOUND)))
}

/// A sound alone stands for the table with that `file`.
fn sound_or<T: Field>(
    reader: &mut Reader,
    Spanned { value, span }: Spanned<Datum>,
    table: &'static Table,
) -> Option<T> {
    let mut fields = match value {
        Datum::Node(node) => reader.fields(&node, table),
        file => Fields::empty(table).with_spanned("file", file, span),
    };
    T::read(reader, &mut fields, "")
}

fn named(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Named> {
    let mut sounds = Named::new();
    for Entry { key, key_span, node } in fields.take::<Node>(key).iter().flat_map(Node::entries) {
        let value = match value::convert(Type::SoundOr(&RECORDING), &node) {
            _ if reader.has_given_up() => break,
            Ok(Datum::Text(NO_SOUND)) => None,
            Ok(value) => sound_or(reader, Spanned { value, span: node.span.clone() }, &RECORDING),
            Err(faults) => {
                faults.into_iter().for_each(|fault| reader.report(fault));
                None
            }
        };
        sounds.insert(key.to_owned(), Spanned { value, span: key_span });
    }
    Some(sounds)
}
