//! `unflat walk`

mod feed;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use feed::Feed;
use glam::DVec2;
use serde_json::{Value, json};

use super::EarlyEnd;
use super::flags::{self, StartFlags};
use super::output::cannot_print;
use crate::assets::harmless_data;
use crate::game::{Event, Game};

/// The longest that a line is held back to be written together with later ones.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// The moves: `dx dy` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Arguments { level, moves, start }: Arguments) -> Result<(), EarlyEnd> {
    let game = start.game(&level)?;
    let mut walker = Walker { game, moves_made: 0, stdout: BufWriter::new(io::stdout().lock()) };
    if moves != Path::new("-") {
        return walker.walk(flags::read_moves(&moves)?);
    }
    let mut feed = Feed::new(io::stdin().lock());
    while let Some(moves) = feed.next_moves()? {
        walker.walk(moves)?;
    }
    Ok(())
}

struct Walker {
    game: Game,
    moves_made: usize,
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Walker {
    fn walk(&mut self, moves: Vec<DVec2>) -> Result<(), EarlyEnd> {
        let mut flushed = Instant::now();
        for by in moves {
            self.moves_made += 1;
            if self.game.step(by)?.cut_short {
                flags::warn_cut_short(self.moves_made);
            }
            let line = harmless_data(state(&self.game).to_string());
            writeln!(self.stdout, "{line}").map_err(cannot_print)?;
            if flushed.elapsed() > PATIENCE {
                self.stdout.flush().map_err(cannot_print)?;
                flushed = Instant::now();
            }
        }
        self.stdout.flush().map_err(cannot_print)
    }
}

fn state(game: &Game) -> Value {
    let (world, pose) = (game.world(), game.pose());
    // Adding zero turns -0.0 into 0.0.
    let pair = |vector: DVec2| (vector + DVec2::ZERO).to_array();
    let event = |event: &Event| {
        let mut fields =
            json!({ "kind": event.kind.as_str(), "room": world.room_name(event.room) });
        for (key, value) in [("name", &event.name), ("text", &event.text)] {
            if let Some(value) = value {
                fields[key] = json!(**value);
            }
        }
        fields
    };
    json!({
        "room": world.room_name(pose.room()),
        "at": pair(pose.at()),
        "frame": [pair(pose.frame().row(0)), pair(pose.frame().row(1))],
        "crossings": game.crossings(),
        "events": game.events().iter().map(event).collect::<Value>(),
        "goal": game.goal_reached(),
    })
}
