//! Watches the embedded folders, says which program this is, and gives the program its manifest and its stack on Windows.

use std::env;

fn main() {
    // Cargo does not see a file that is added to a folder which is embedded.
    for path in ["levels", "shaders", "behaviours", "sounds", "licenses", "src/windows.manifest"] {
        println!("cargo::rerun-if-changed={path}");
    }
    // The library alone is neither, and is the same in a browser as anywhere.
    println!("cargo::rustc-check-cfg=cfg(desktop, page)");
    if env::var_os("CARGO_FEATURE_APP").is_some() {
        let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
        println!("cargo::rustc-cfg={}", if is_wasm { "page" } else { "desktop" });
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
