mod actors;
mod docs;
mod errors;
mod fonts;
mod fuzz;
mod game;
mod images;
mod limits;
mod reading;
#[cfg(feature = "app")]
mod schema;
mod size;
mod spellings;
mod syntax;

use std::{fs, sync::LazyLock};

use super::*;
use crate::assets::{Image, Location, Source};

/// Has every key of the format, each with a value that is not its default.
const EVERY_KEY: &str = include_str!("every-key.toml");

/// A folder with the files that `EVERY_KEY` names, and some that no level can use.
fn with_files<T>(work: impl FnOnce(&Location) -> T) -> T {
    static PICTURES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
        let png = |width, height| {
            let image = Image::from_rgba(width, height, vec![200; 4 * (width * height) as usize]);
            image.unwrap().encode_png().unwrap()
        };
        [png(4, 2), png(2049, 1), png(65, 64)]
    });
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("brick.png", &PICTURES[0]);
    write("huge.png", &PICTURES[1]);
    write("sheet.png", &PICTURES[2]);
    write("cut.png", &PICTURES[0][..50]);
    write("serif.ttf", dejavu::serif::regular());
    write("light.ttf", dejavu::sans::extra_light());
    write("second.toml", b"");
    write("rules.rhai", b"fn tick() {}");
    write("broken.rhai", b"fn tick() {\n    let = 1;\n}");
    work(&Location::disk(folder.path()))
}

fn reading(text: &str) -> Reading {
    with_files(|folder| read(&Source::new("level.toml", text), Some(folder)))
}

#[track_caller]
fn sound(text: &str) -> Level {
    let reading = reading(text);
    assert!(
        reading.diagnostics.is_empty(),
        "{}",
        Source::new("", text).report(&reading.diagnostics)
    );
    reading.level
}

/// Asserts that the text has just one error, which marks `marked` and says each of `words`.
#[track_caller]
fn one_error(text: &str, marked: &str, words: &[&str]) -> Level {
    let Reading { level, diagnostics, .. } = reading(text);
    let report = Source::new("level.toml", text).report(&diagnostics);
    let [error] = &diagnostics[..] else { panic!("not one error in\n{text:.500}\n{report}") };
    assert!(text[error.span.start..].starts_with(marked), "{marked} is not marked in\n{report}");
    let said = format!("{} {}", error.message, error.help.as_ref().expect("a fix"));
    assert!(words.iter().all(|word| said.contains(word)), "no {words:?} in\n{report}");
    level
}

/// A level of one room, `a`, followed by `rest`.
fn in_room(rest: &str) -> String {
    format!("[[room]]\nname = \"a\"\n{rest}\n")
}
