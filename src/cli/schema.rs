//! `unflat schema`

use clap::{Args, ValueEnum};

use super::{EarlyEnd, output};
use crate::level;

#[derive(Args)]
pub(super) struct Arguments {
    /// The kind of file
    #[arg(value_enum, default_value = "level")]
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Level,
    Game,
}

pub(super) fn run(Arguments { kind }: Arguments) -> Result<(), EarlyEnd> {
    output::print(match kind {
        Kind::Level => level::schema(),
        Kind::Game => level::game_schema(),
    })
}
