//! The tests that use only the public API and the built program. One binary links once.

mod conformance;
mod support;
