//! What is read from files, and the errors that quote them.

mod color;
mod diagnostic;
mod image;
pub(crate) mod limits;
mod location;
#[cfg(feature = "app")]
pub(crate) mod moves;

pub use color::Color;
pub use diagnostic::Error;
pub(crate) use diagnostic::{
    Diagnostic, MOST_SHOWN, Severity, Source, Span, did_you_mean, harmless, nearest, one_of, quoted,
};
pub use image::{Comparison, Image};
pub(crate) use location::{Location, read_stream};
