//! Reading and writing files, and the errors that quote them.

mod clip;
mod color;
mod diagnostic;
pub(crate) mod disk;
pub(crate) mod font;
mod formats;
mod image;
pub(crate) mod interrupts;
pub(crate) mod limits;
mod location;
#[cfg(feature = "gpu")]
pub(crate) mod markup;
#[cfg(feature = "gpu")]
pub(crate) mod moves;
pub(crate) mod panics;
#[cfg(feature = "gpu")]
mod stderr;
pub(crate) mod writer;

pub(crate) use clip::Clip;
pub use color::Color;
pub use diagnostic::error::Error;
pub(crate) use diagnostic::{
    Diagnostic, MOST_SHOWN, Span,
    error::no_such,
    source::Source,
    words::{did_you_mean, nearest, one_of, quoted},
};
pub(crate) use formats::{mesh_error, other_format};
pub(crate) use image::Filter;
pub use image::{Image, compare::Comparison};
pub(crate) use location::Location;
#[cfg(feature = "app")]
pub(crate) use {clip::Samples, diagnostic::Severity, diagnostic::words::harmless_data};
#[cfg(feature = "gpu")]
pub(crate) use {
    diagnostic::words::{counted, harmless, harmless_line},
    location::{inputs, read_stream},
    stderr::tell,
};
