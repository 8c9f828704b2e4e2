//! The tests that use only the public API and the built program. One binary links once.

mod bench;
mod conformance;
mod looks;
mod pictures;
mod support;
