//! Meshes that are flawed, and files that are refused.

use super::{CUBE, Made, sheet};
use crate::support::Scratch;

#[test]
fn faces_keep_their_numbers_past_those_that_are_left_out() {
    let text = CUBE
        .replace("f 2 4 8 6", "o other\nl 1 8\nf 1 1 2\nf 3 4\ng part\nusemtl none\nf 2 4 8 6")
        .replace("f 5 6 8 7", "p 3\nf\nf 5 6 8 7");
    let made = Made::from_obj(&text);
    assert_eq!(made.rooms(), ["f1", "f4", "f5", "f6", "f8", "f9"]);
    assert_eq!(made.topology(), (true, true, 2));
    for note in ["3 faces of no area: 2, 3, 7", "`l`, `p`"] {
        assert!(made.notes.contains(note) && made.text.contains(note), "{}", made.notes);
    }
}

#[test]
fn a_face_of_no_area_leaves_no_slit() {
    let text = CUBE.replace("f 1 2 6 5", "v 0.25 0 0\nf 1 9 5\nf 9 2 6 5\nf 1 2 9");
    let made = Made::from_obj(&text);
    assert!(made.notes.contains("1 face of no area: 3"), "{}", made.notes);
    assert_eq!((made.topology(), made.area()), ((true, true, 2), 6.0));
}

#[test]
fn an_edge_of_three_faces_is_a_wall_and_the_start_is_on_the_largest_part() {
    let made = Made::from_obj(&CUBE.replace("f 1 2 6 5", "v 0.5 -1 -1\nf 1 2 9\nf 1 2 6 5"));
    assert!(made.notes.contains("1 edge of three or more faces: (1 2 7)"), "{}", made.notes);
    assert!(made.notes.contains("in 2 parts"), "{}", made.notes);
    assert_eq!((made.topology(), made.area()), ((false, true, 1), 6.0));
}

#[test]
fn a_long_list_is_cut_short() {
    let made = Made::from_obj(&(CUBE.to_owned() + &"f 1 1 1\n".repeat(500)));
    assert!(made.notes.contains("500 faces of no area: 7, 8,") && made.notes.len() < 200);
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let scratch = Scratch::new();
    let cases = [
        ("v 1 0 0", "v 1,5 0 0", "a.obj:2:1", "decimal point"),
        ("v 1 0 0", "v 1 0", "a.obj:2:1", "not a vertex"),
        ("v 1 0 0", "V 1 0 0", "a.obj:2:1", "lower case"),
        ("v 1 0 0", "v1 0 0", "a.obj:2:1", "a space"),
        ("v 1 0 0", "v nan 0 0", "face 1", "not a finite number"),
        ("f 2 4 8 6", "f 2 4 9 6", "a.obj:10:1", "the file has 8"),
        ("f 2 4 8 6", "f 0 4 8 6", "a.obj:10:1", "numbered from 1"),
        ("f 2 4 8 6", "f -9 4 8 6", "a.obj:10:1", "a vertex that is not there"),
        ("f 2 4 8 6", "f 2 4 8.0 6", "a.obj:10:1", "not a face"),
        ("f 2 4 8 6", "vt 0 0\nf 2/1 4/2 8/1", "a.obj:11:1", "texture vertex"),
        ("f ", "# f ", "a.obj", "has no faces"),
        ("v ", "v 0 0 0 # ", "a.obj", "none of its faces has any area"),
    ];
    for (right, wrong, place, words) in cases {
        scratch.write("a.obj", CUBE.replace(right, wrong));
        scratch.run(&["import", "a.obj"]).fails(1, place).fails(1, words);
    }
}

#[test]
fn units_that_do_not_fit_are_refused_with_a_scale_that_does() {
    for (size, scale) in [(1e-9, "1e9"), (1e200, "1e-198")] {
        let (scratch, text) = (Scratch::new(), sheet([1, 1], |at| at.extend(0.0) * size));
        scratch.write("a.obj", &text);
        scratch.run(&["import", "a.obj"]).fails(1, &format!("--scale {scale}`"));
        assert_eq!(Made::from("a.obj", text, &["--scale", scale]).rooms(), ["f1"]);
    }
    let (scratch, widest) = (Scratch::new(), "v -1e308 0 0\nv 1e308 0 0\nv 0 1e308 0\nf 1 2 3\n");
    scratch.write("a.obj", widest);
    for scale in ["1", "10"] {
        scratch.run(&["import", "a.obj", "--scale", scale]).fails(1, "--scale 1e-306`");
    }
    assert_eq!(Made::from("a.obj", widest, &["--scale", "1e-306"]).rooms(), ["f1"]);
    scratch.write("a.obj", widest.replace("e308", "e-320"));
    scratch.run(&["import", "a.obj"]).fails(1, "no `--scale` is large enough");
}

#[test]
fn a_mesh_past_the_limit_of_portals_is_refused() {
    let scratch = Scratch::new();
    scratch.write("many.obj", CUBE.to_owned() + &"f 1 2 3\n".repeat(100_000));
    scratch.write("grid.obj", sheet([160, 160], |at| at.extend(0.0)));
    for name in ["many.obj", "grid.obj"] {
        scratch.run(&["import", name]).fails(1, "limit of 100,000 portals");
    }
}

#[test]
fn a_mesh_that_is_taken_for_a_level_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.obj", CUBE);
    scratch.write("b.STL", [0; 84]);
    scratch.write("c.ply", "ply\n");
    for command in ["check", "play", "edit", "info"] {
        scratch
            .run(&[command, "a.obj"])
            .fails(1, "a mesh in OBJ; make a level of it with `unflat import");
        scratch.run(&[command, "b.STL"]).fails(1, "a mesh in STL");
    }
    scratch.run(&["import", "c.ply"]).fails(1, "export it as OBJ or STL");
}

#[test]
fn a_level_or_a_map_may_be_named_as_a_mesh() {
    let scratch = Scratch::new();
    for name in ["x.off", "x.obj", "x.stl"] {
        scratch.write(name, "[[room]]\nname = 'a'\n");
        scratch.run(&["check", name]).succeeds();
        scratch.write(name, "[[room]]\nname = 'a'\nflor = 'red'\n");
        scratch.run(&["check", name]).fails(1, &format!("{name}:3:1"));
        scratch.write(name, include_str!("../../release1/map.tmx"));
        scratch.run(&["import", name]).succeeds();
    }
}
