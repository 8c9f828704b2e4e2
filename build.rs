//! Cargo does not see a file that is added to a folder which is embedded.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=shaders");
}
