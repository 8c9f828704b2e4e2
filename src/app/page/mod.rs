//! The program in a browser: what `window` is on the desktop, and the work of the page's own buttons.
//!
//! The scripts in `web/` call these methods. They are no interface for anything else.

mod frames;
mod input;
mod opening;
mod sharing;
mod stalled;
mod state;
mod status;
mod work;
