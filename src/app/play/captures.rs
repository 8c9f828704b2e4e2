//! Screenshots and walks, saved in the current folder under names that are not yet taken.

use std::path::Path;

use glam::DVec2;

use super::pace::STEP;
use crate::assets::moves::{self, Input, LONGEST_WAIT};
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, harmless_line};
use crate::world::{Pose, World};

/// All that the game has been given since the start, and where that was.
#[derive(Default)]
pub(super) struct WalkLog {
    /// The flags that give this start, or nothing for the level's own.
    start: String,
    inputs: Vec<Input>,
    /// Whether the player has done more than stand and point.
    has_acted: bool,
}

impl WalkLog {
    pub fn starting(world: &World, pose: Pose) -> Self {
        let (room, DVec2 { x, y }) = (world.room_name(pose.room()), pose.at());
        let [a, c, b, d] = pose.frame().to_cols_array();
        let start = match pose == world.start() {
            true => String::new(),
            false => format!(" --room {room} --at {x:?},{y:?} --frame {a:?},{b:?},{c:?},{d:?}"),
        };
        Self { start, ..Self::default() }
    }

    pub fn add(&mut self, input: Input) {
        if let Input::Move { by: DVec2::ZERO, ticks } = input {
            return self.wait(ticks.into());
        }
        self.has_acted |= !matches!(input, Input::Aim(_));
        self.inputs.push(input);
    }

    pub fn wait(&mut self, mut ticks: u64) {
        let last = self.inputs.pop_if(|it| matches!(it, Input::Move { by: DVec2::ZERO, .. }));
        ticks += moves::ticks_of(last.as_slice());
        while ticks > 0 {
            let part = ticks.min(LONGEST_WAIT.into());
            self.inputs.push(Input::wait(part as u32));
            ticks -= part;
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_acted
    }

    pub fn seconds(&self) -> f64 {
        moves::ticks_of(&self.inputs) as f64 * STEP
    }

    /// A file of moves, whose first line is the command that films them.
    pub fn text(&self, level: &Location, flags: &[String]) -> String {
        let level = match level {
            Location::Disk(path) => match path.to_string_lossy() {
                name if name.starts_with('-') => format!("./{name}"),
                name => name.into(),
            },
            Location::Memory(path, _) => {
                path.trim_start_matches("levels/").trim_end_matches(".toml").into()
            }
        };
        let quoted = |word: &String| {
            // Only a zero byte cannot be quoted, and that is escaped by then.
            shlex::try_quote(&harmless_line(word)).unwrap_or_default().into_owned()
        };
        let words = Vec::from_iter([&level].into_iter().chain(flags).map(quoted)).join(" ");
        let (start, moves) = (&self.start, moves::write_moves(&self.inputs));
        format!("# unflat record {words}{start} --rate 60 -o walk.gif --moves THIS_FILE\n{moves}")
    }
}

/// The browser finds a name that is free.
#[cfg(page)]
pub(super) fn save_numbered(
    level: &Location,
    extension: &str,
    bytes: &[u8],
) -> Result<String, Error> {
    let name = format!("{}.{extension}", level.name().trim_end_matches(".toml"));
    crate::app::browser::download(&name, bytes);
    Ok(name)
}

/// Writes `LEVEL-1.EXTENSION`, or the first such name that is free, and gives the name.
#[cfg(desktop)]
pub(super) fn save_numbered(
    level: &Location,
    extension: &str,
    bytes: &[u8],
) -> Result<String, Error> {
    let (stem, mut number) = (level.name(), 0);
    loop {
        number += 1;
        let name = format!("{}-{number}.{extension}", stem.trim_end_matches(".toml"));
        if Path::new(&name).symlink_metadata().is_err() {
            return writer::write(name.as_ref(), Mode::Create, bytes).map(|()| name);
        }
    }
}
