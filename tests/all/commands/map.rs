use unflat::Image;

use super::*;
use crate::support::keep_for_inspection;

#[test]
fn the_map_matches_its_picture() {
    let scratch = Scratch::new();
    scratch.write(
        "cone.toml",
        r#"
        player = { at = [1, 1] }
        link = [
          { from = "x.left", to = "y.right" },
          { from = "out.left", to = "in.right", one_way = true },
        ]
        [[room]]
        name = "cone"
        floor = "seagreen"
        wall = [{ points = [[4, 0], [4, 2], [2, 4], [0, 4]] }]
        portal = [
          { name = "x", points = [[0, 0], [4, 0]] },
          { name = "y", points = [[0, 0], [0, 4]] },
          { name = "out", points = [[4, 2], [2, 4]] },
        ]
        [[room]]
        name = "cell"
        floor = "slateblue"
        wall = [{ points = [[0, 0], [3, 0], [3, 3], [0, 3]], closed = true }]
        portal = [{ name = "in", points = [[0, 0.5], [0, 2.5]] }]
        shape = [{ circle = { at = [2, 2], radius = 0.5 }, color = "gold" }]
        "#,
    );
    let outcome = run(&scratch, "map cone.toml -o map.png --size 400x240").succeeds();
    assert_eq!(outcome.stdout + &outcome.stderr, "");
    // A case cannot draw a map.
    let [map, reference] = [scratch.path("map.png"), project_file("tests/references/map.png")]
        .map(|path| Image::load(path).unwrap());
    let found = map.compare(&reference, 3);
    assert!(
        found.same_size() && found.differing_pixels() <= 48,
        "{found}; if {} is right, copy it to tests/references",
        keep_for_inspection("map", &map).display()
    );
}

#[test]
fn a_map_that_is_too_large_or_has_nowhere_to_go_is_refused() {
    let scratch = two_rooms();
    run(&scratch, "map two.toml -o a.png --size 16385x1").fails(1, "16384");
    run(&scratch, "map two.toml -o two.toml/a.png --size 8x8").fails(1, "a.png");
}
