//! What a save holds, and its text. That is JSON, so a file that is cut short never passes as whole.

use serde_json::{Map, Value, json};

use super::progress::{Progress, Score};
use crate::app::volume::Volume;
use crate::assets::Source;

const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::app) struct Save {
    pub volume: Volume,
    pub is_full_screen: bool,
    pub progress: Progress,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unfit {
    Damaged,
    Newer,
}

impl Save {
    /// This one, but with another's settings and current level where it has not changed its own.
    pub(super) fn over(&self, other: Self, before: &Self) -> Self {
        fn take<T: PartialEq>(own: &mut T, other: T, before: &T) {
            if own == before {
                *own = other;
            }
        }
        let mut save = self.clone();
        take(&mut save.volume.all, other.volume.all, &before.volume.all);
        take(&mut save.volume.music, other.volume.music, &before.volume.music);
        take(&mut save.volume.is_muted, other.volume.is_muted, &before.volume.is_muted);
        take(&mut save.is_full_screen, other.is_full_screen, &before.is_full_screen);
        take(&mut save.progress.current, other.progress.current, &before.progress.current);
        save
    }

    pub(super) fn text(&self) -> String {
        let Self { volume, is_full_screen, progress } = self;
        let level = |(file, best): (&String, &Option<Score>)| {
            let best = best.map(
                |it| json!({ "seconds": it.seconds, "found": it.found, "pickups": it.pickups }),
            );
            (file.clone(), json!({ "best": best }))
        };
        let save = json!({
            "format": FORMAT,
            "volume": volume.all,
            "music": volume.music,
            "muted": volume.is_muted,
            "full_screen": is_full_screen,
            "current": progress.current,
            "levels": Map::from_iter(progress.levels.iter().map(level)),
        });
        format!("{save:#}\n")
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unfit> {
        let text = Source::decode("", bytes).map_err(|_| Unfit::Damaged)?.text;
        let root: Value = serde_json::from_str(&text).map_err(|_| Unfit::Damaged)?;
        match root["format"].as_u64() {
            Some(FORMAT) => Self::of(&root).ok_or(Unfit::Damaged),
            Some(other) if other > FORMAT => Err(Unfit::Newer),
            _ => Err(Unfit::Damaged),
        }
    }

    fn of(root: &Value) -> Option<Self> {
        let share = |key: &str| root[key].as_f64().filter(|it| (0.0..=1.0).contains(it));
        let level = |(file, level): (&String, &Value)| {
            Some((file.clone(), unless_null(level.get("best")?, score)?))
        };
        let (all, music, is_muted) = (share("volume")?, share("music")?, root["muted"].as_bool()?);
        Some(Self {
            volume: Volume { all, music, is_muted },
            is_full_screen: root["full_screen"].as_bool()?,
            progress: Progress {
                current: unless_null(root.get("current")?, Value::as_str)?.map(Into::into),
                levels: root["levels"].as_object()?.iter().map(level).collect::<Option<_>>()?,
            },
        })
    }
}

fn unless_null<'a, T>(value: &'a Value, read: fn(&'a Value) -> Option<T>) -> Option<Option<T>> {
    if value.is_null() { Some(None) } else { read(value).map(Some) }
}

fn score(best: &Value) -> Option<Score> {
    let count = |key: &str| usize::try_from(best[key].as_u64()?).ok();
    let seconds = best["seconds"].as_f64().filter(|&it| it >= 0.0)?;
    Some(Score { seconds, found: count("found")?, pickups: count("pickups")? })
}
