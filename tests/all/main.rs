//! The tests that use only the public API and the built program. One binary links once.

mod bench;
mod commands;
mod conformance;
#[cfg(target_os = "linux")]
mod display;
mod docs;
#[cfg(target_os = "linux")]
mod editor;
mod foreign;
mod gallery;
mod game_file;
mod layers;
mod look_inputs;
mod look_passes;
mod looks;
mod low_tide;
mod meshes;
mod objects;
mod pictures;
mod puzzles;
#[path = "../release1/mod.rs"]
mod release1;
mod shader_faults;
mod sound;
mod support;
#[cfg(target_os = "linux")]
mod tiled;
#[cfg(target_os = "linux")]
mod window;
