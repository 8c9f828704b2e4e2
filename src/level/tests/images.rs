//! Parts of images, and their filters.

use std::sync::Arc;

use glam::dvec2;

use super::*;
use crate::assets::Filter::{Pixel, Smooth};

/// A sprite of the sheet, which has 65 by 64 pixels, for each of `keys`.
fn sprites(keys: &[&str]) -> String {
    let sprite = |keys| format!("[[room.sprite]]\nimage = 'sheet.png'\nat = [0, 0]\n{keys}\n");
    in_room(&keys.iter().map(sprite).collect::<String>())
}

#[test]
fn a_sprite_is_only_its_part_and_equal_parts_are_one_image() {
    let (cell, whole) = ("part = [1, 2, 8, 16]", "part = [0, 0, 65, 64]");
    let level = sound(&sprites(&[cell, cell, "part = [9, 2, 8, 16]", whole, ""]));
    let all = &level.rooms[0].scenery.sprites;
    assert_eq!((all[0].image.width(), all[0].image.height()), (8, 16));
    assert_eq!(all[0].size.of(Some(&all[0].image)), dvec2(1.0, 2.0));
    let shared = [0, 1, 3].map(|index| Arc::ptr_eq(&all[index].image, &all[index + 1].image));
    assert_eq!(shared, [true, false, true]);
}

#[test]
fn a_filter_that_is_left_out_follows_from_the_size_of_what_is_shown() {
    let small = "part = [1, 0, 64, 64]";
    let keys = ["", "filter = 'pixel'", small, &format!("{small}\nfilter = 'smooth'")];
    let level = sound(&sprites(&keys));
    let filters: Vec<_> = level.rooms[0].scenery.sprites.iter().map(|it| it.filter).collect();
    assert_eq!(filters, [Smooth, Pixel, Pixel, Smooth]);

    for (keys, expected) in
        [("'brick.png'", Pixel), ("'sheet.png'", Smooth), ("'sheet.png', filter = 'pixel'", Pixel)]
    {
        let mut level = sound(&in_room(&format!("pattern = {{ image = {keys} }}")));
        let kind = level.rooms.remove(0).scenery.floor.pattern.unwrap().kind;
        assert!(matches!(kind, PatternKind::Image(_, filter) if filter == expected), "{keys}");
    }
}

#[test]
fn a_faulty_part_or_filter_is_one_error() {
    one_error(&sprites(&["part = [60, 0, 6, 1]"]), "[60", &["outside", "65x64 pixels"]);
    one_error(&sprites(&["part = [0, 0, 0, 1]"]), "[0, 0, 0", &["no area"]);
    one_error(&sprites(&["part = [0, 0, 1.5, 1]"]), "1.5", &["whole number"]);
    one_error(&sprites(&["part = [4, 4]"]), "[4", &["found 2", "[x, y, width, height]"]);
    one_error(&sprites(&["filter = 'nearest'"]), "'nearest'", &["`pixel` or `smooth`"]);
    let built_in = in_room("pattern = { kind = 'grid', filter = 'pixel' }");
    one_error(&built_in, "'pixel'", &["no `image`"]);
}

#[test]
fn parts_count_toward_the_limit_on_images() {
    let folder = tempfile::tempdir().unwrap();
    let largest = Image::from_rgba(2048, 2048, vec![0; 16 << 20]).unwrap();
    largest.save(folder.path().join("sheet.png")).unwrap();
    let parts: Vec<_> = (0..16).map(|x| format!("part = [{x}, 0, 2000, 2048]")).collect();
    let text = sprites(&parts.iter().map(String::as_str).collect::<Vec<_>>());
    let errors = read(&Source::new("", &text), Some(&Location::disk(folder.path()))).diagnostics;
    assert!(errors[0].message.contains("256 MiB"), "{errors:?}");
    assert_eq!(&text[errors[0].span.clone()], "[15, 0, 2000, 2048]");
}

/// Tiles of the sheet, which holds 3 by 3 of them.
fn tiles(keys: &str) -> String {
    let sheet = "image = 'sheet.png'\nmargin = 1\nspacing = 2\nat = [0, 0]";
    in_room(&format!("[[room.tiles]]\n{sheet}\n{keys}"))
}

#[test]
fn cells_are_read_by_row_and_column_and_may_end_early() {
    let level = sound(&tiles("tile = [20, 19]\ncells = '''\r\n8 . 0hv\r\n\r\n\t8d'''"));
    let tiles = &level.rooms[0].scenery.tiles[0];
    let cells =
        tiles.cells.0.iter().map(|(_, cells)| cells.iter().map(|it| (it.place.into(), it.flips.0)));
    let found: Vec<Vec<([u32; 2], _)>> = cells.map(Iterator::collect).collect();
    let eights = vec![([0, 0], [false; 3]), ([0, 2], [true, false, false])];
    assert_eq!(found, [vec![([2, 0], [false, true, true])], eights]);
    assert_eq!(tiles.cell(), dvec2(1.0, 0.95));
}

#[test]
fn a_faulty_grid_is_one_error() {
    let cells = |text| tiles(&format!("tile = [20, 19]\ncells = '{text}'"));
    for word in ["1hd", "1hh", "+1"] {
        one_error(&cells(word), word, &["is not a tile", "in that order"]);
    }
    one_error(&cells(". 9"), "9'", &["`9` in row 1, column 2", "has 9 tiles"]);
    one_error(&cells("1,2"), "1,2", &["`1,2`", "spaces between"]);
    one_error(&cells("-1"), "-1", &["`.`"]);
    one_error(&tiles("tile = 1.5\ncells = '0'"), "1.5", &["whole pixels"]);
    one_error(&tiles("tile = 65\ncells = '0'"), "65", &["65x64 pixels"]);
    one_error(&tiles("tile = 8\nsize = 1e6\ncells = '0 0'"), "[0, 0]", &["coordinate limit"]);
}

#[test]
fn each_faulty_word_of_a_grid_is_marked_once() {
    let marked = |cells: &str| {
        let text = tiles(&format!("tile = [20, 19]\ncells = {cells}"));
        Vec::from_iter(reading(&text).diagnostics.into_iter().map(|it| text[it.span].to_owned()))
    };
    assert_eq!(marked("\"\"\"\r\n0 9\r\n2hd . 9 2H\"\"\""), ["9", "2hd", "2H"]);
    assert_eq!(marked(r#""0\n1 x""#), [r#""0\n1 x""#]);
}

#[test]
fn a_part_may_come_from_an_image_too_large_to_show_whole() {
    let level = sound(&sprites(&["part = [2040, 0, 9, 1]"]).replace("sheet.png", "huge.png"));
    assert_eq!(level.rooms[0].scenery.sprites[0].image.width(), 9);
}
