//! Picture tests: a file of cases, each of which is drawn and compared with its reference.

mod case;
mod file;
mod keys;
mod leeway;
mod name;
mod outcome;
mod report;
mod suite;
mod writing;

#[cfg(feature = "app")]
pub(crate) use leeway::Leeway;
pub use report::TestReport;
pub use suite::PictureTests;

/// The commented file that `unflat new test` writes.
#[cfg(feature = "app")]
pub(crate) const STARTER: &str = include_str!("starter.toml");
