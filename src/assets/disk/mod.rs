//! The disk, or what stands in for it in a page.

#[cfg(page)]
mod page;
#[cfg(not(page))]
mod system;

#[cfg(page)]
pub(crate) use page::*;
#[cfg(not(page))]
pub(crate) use system::*;
