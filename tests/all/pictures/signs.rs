//! Signs come out in their fonts, the right way up and round.

use super::*;
use crate::support::Scratch;

/// One red sign that fills much of the picture.
fn sign(text: &str, top: &str) -> Image {
    let scratch = Scratch::new();
    scratch.write("serif.ttf", dejavu::serif::regular());
    let sign = format!("sign = [{{ text = '{text}', at = [0, 0], size = 8, color = 'red' }}]");
    let level = scratch.write("a.toml", format!("{top}\n[[room]]\nname = 'a'\n{sign}"));
    let world = World::load(level).unwrap();
    let mut scene = Scene::new(&world, world.start());
    scene.show_player = false;
    renderer("flat", 1).capture(&scene, 160, 120).unwrap()
}

/// Whether each quarter has ink, in the order of reading.
fn inked(image: &Image) -> [bool; 4] {
    [(0, 0), (85, 0), (0, 65), (85, 65)]
        .map(|(x, y)| count(&image.part(x, y, 75, 55).unwrap(), [255, 0, 0]) > 0)
}

#[test]
fn a_letter_is_upright_and_a_right_to_left_line_starts_on_the_right() {
    assert_eq!(inked(&sign("L", "")), [true, false, true, true]);
    assert_eq!(inked(&sign("l  .", "")), [true, false, true, true]);
    assert_eq!(inked(&sign("ן  .", "")), [false, true, true, true]);
}

#[test]
fn a_levels_font_draws_what_it_has_and_the_built_in_one_the_rest() {
    let serif = "font = 'serif.ttf'";
    assert!(sign("I", serif).compare(&sign("I", ""), 100).differing_pixels() > 50);
    assert_eq!(sign("ש", serif), sign("ש", ""));
}
