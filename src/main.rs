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
    keep_freed_memory();
    unflat::run_command_line()
}

/// A software driver frees megabytes after each frame and asks for them again. Left to itself,
/// glibc hands them back to the system in between, and the page faults take a tenth of the frame.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread exists yet, and these are plain numbers within their ranges.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}
