//! Watches the embedded folders, and gives the program its manifest and its stack on Windows.

use std::env;

fn main() {
    // Cargo does not see a file that is added to a folder which is embedded.
    for path in ["levels", "shaders", "behaviours", "sounds", "licenses", "src/windows.manifest"] {
        println!("cargo::rerun-if-changed={path}");
    }
    // Merging a manifest takes a tool that only Windows has.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") && cfg!(windows) {
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/src/windows.manifest");
        // As much as on other systems. Shader compilers recurse deeply.
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!("cargo::rustc-link-arg-bins=/MANIFESTINPUT:{manifest}");
    }
}
