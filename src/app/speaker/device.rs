//! The system's sound device. It has a thread of its own, so the window never waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, Thread};

#[cfg(any(windows, target_vendor = "apple"))]
use super::native::play;
#[cfg(not(any(windows, target_vendor = "apple")))]
use super::pulse::play;
use super::stream::Fill;
use crate::assets::Error;

/// Plays until it is dropped or fails.
pub(super) struct Device {
    is_dropped: Arc<AtomicBool>,
    thread: Option<Thread>,
    failure: mpsc::Receiver<String>,
}

impl Device {
    /// `make` is given the sample rate once the device is open. `wake` is called if it fails.
    pub fn open(
        make: impl FnOnce(u32) -> Fill + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        Self::run(move |is_dropped| play(make, is_dropped), wake)
    }

    /// `play` may park its thread, which is unparked when the flag is set.
    pub fn run(
        play: impl FnOnce(&AtomicBool) -> Result<(), String> + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (is_dropped, (report, failure)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let (flag, their_report) = (is_dropped.clone(), report.clone());
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            if play(&flag).is_err_and(|why| their_report.send(why).is_ok()) {
                wake();
            }
        });
        let spawned = spawned.inspect_err(|why| _ = report.send(why.to_string()));
        Self { is_dropped, thread: spawned.ok().map(|it| it.thread().clone()), failure }
    }

    /// Says once why there is no sound, or no more.
    pub fn take_failure(&self) -> Option<Error> {
        self.failure.try_recv().ok().map(|why| Error::new(format!("There is no sound: {why}")))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        self.thread.iter().for_each(Thread::unpark);
    }
}
