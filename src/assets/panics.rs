//! Calling a library that panics where it should give an error.

use std::{cell::Cell, panic, sync::Once};

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Gives the message of a panic in `work`, which is not printed. Other threads' panics still are.
/// In a page a panic cannot be caught, so it is left to be told.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if cfg!(page) || !IS_CATCHING.get() {
                usual(info);
            }
        }));
    });
    let outer = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    IS_CATCHING.set(outer);
    outcome.map_err(|panic| panic.downcast().map(|message| *message).unwrap_or_default())
}
