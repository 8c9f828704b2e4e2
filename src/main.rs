//! The `unflat` program.

use std::{env, path::Path, process::ExitCode};

fn main() -> ExitCode {
    // Mesa looks for Wayland even with no window, and prints "error:" unless this is a full path.
    // With one that can hold no socket, the search fails as it would have, but in silence.
    let is_usable = env::var_os("XDG_RUNTIME_DIR").is_some_and(|dir| Path::new(&dir).is_absolute());
    if cfg!(target_os = "linux") && !is_usable {
        // SAFETY: no other thread exists yet.
        unsafe { env::set_var("XDG_RUNTIME_DIR", "/dev/null") };
    }
    unflat::run_command_line()
}
