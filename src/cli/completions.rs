//! `unflat completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, EarlyEnd, output};

#[derive(Args)]
pub(super) struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub(super) fn run(Arguments { shell }: Arguments) -> Result<(), EarlyEnd> {
    // The generator panics if it cannot write, so it never gets a pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "unflat", &mut script);
    output::print(script)
}
