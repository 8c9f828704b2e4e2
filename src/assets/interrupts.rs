//! Holding back Ctrl-C and its like for the moment in which a file's draft is on the disk.

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};

static HOLDS: AtomicUsize = AtomicUsize::new(0);
/// The signal that was held back, or 0.
static WAITING: AtomicI32 = AtomicI32::new(0);

/// While there is one, a signal waits. It ends the program when the last is dropped.
pub(super) struct Hold(());

pub(super) fn hold() -> Hold {
    HOLDS.fetch_add(1, SeqCst);
    Hold(())
}

impl Hold {
    pub fn is_interrupted(&self) -> bool {
        WAITING.load(SeqCst) != 0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if HOLDS.fetch_sub(1, SeqCst) == 1 && self.is_interrupted() {
            on_signal(WAITING.load(SeqCst));
        }
    }
}

/// Makes holds take effect. Only the program calls this: a library leaves signals to its user.
#[cfg(desktop)]
pub(crate) fn catch() {
    #[cfg(unix)]
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    #[cfg(not(unix))]
    let signals = [libc::SIGINT, libc::SIGTERM];
    // SAFETY: the handler uses only atomics, `signal` and `raise`, all of which a handler may.
    unsafe {
        for signal in signals {
            // One that is ignored, as under `nohup`, stays so.
            if libc::signal(signal, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(signal, on_signal as *const () as libc::sighandler_t);
            }
        }
        // A file past the shell's size limit is then an error like a full disk.
        #[cfg(unix)]
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

extern "C" fn on_signal(signal: c_int) {
    WAITING.store(signal, SeqCst);
    // Dying of the signal, and not exiting, lets a shell's loop stop too.
    #[cfg(desktop)]
    if HOLDS.load(SeqCst) == 0 {
        // SAFETY: these take plain numbers.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
