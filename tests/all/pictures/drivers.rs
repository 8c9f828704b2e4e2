//! A reference from one driver serves on another.

use super::is_coarse;
use crate::support::{Outcome, Scratch};

#[test]
#[ignore = "it needs two drivers, so `scripts/test-swiftshader` runs it"]
fn edges_passes_mesas_gallery_on_swiftshader_and_still_catches_a_missing_player() {
    assert!(is_coarse());
    let scratch = Scratch::new();
    let list = scratch.run(&["list"]).succeeds().stdout;
    let levels = Vec::from_iter(list.lines().filter_map(|line| line.split(' ').next()));
    let cases =
        levels.iter().map(|level| format!("[[case]]\nname = '{level}'\nlevel = '{level}'\n"));
    let file =
        format!("size = '640x360'\ntolerance = 8\nmax-pixels = 80\n{}", String::from_iter(cases));
    scratch.write("seen.toml", &file);
    scratch.write("hidden.toml", format!("hide-player = true\n{file}"));
    let mut on_mesa = scratch.command(&["test", "seen.toml", "--update"]);
    Outcome::of(on_mesa.env_remove("VK_ICD_FILENAMES").env_remove("VK_DRIVER_FILES"), "")
        .succeeds();

    let count = |arguments, verdict| scratch.run(arguments).stdout.matches(verdict).count();
    assert!(count(&["test", "seen.toml"][..], "FAILED  ") > levels.len() / 3);
    assert_eq!(count(&["test", "seen.toml", "--edges"], "passed  "), levels.len());
    assert_eq!(count(&["test", "hidden.toml", "--edges"], "FAILED  "), levels.len());
}
