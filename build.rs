//! Cargo does not see a file that is added to a folder which `include_dir!` embeds.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=shaders");
}
