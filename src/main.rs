//! The `unflat` program.

fn main() -> std::process::ExitCode {
    unflat::run_command_line()
}
