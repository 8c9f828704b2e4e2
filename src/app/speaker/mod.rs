//! What the window is heard through.
#![expect(dead_code)]

mod device;
#[cfg(any(windows, target_vendor = "apple"))]
mod native;
#[cfg(not(any(windows, target_vendor = "apple")))]
mod pulse;
mod stream;
#[cfg(test)]
mod tests;
