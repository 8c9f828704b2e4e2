//! `unflat new surface`

use unflat::glam::DVec2;

use super::Made;
use crate::support::Scratch;

#[track_caller]
fn made(arguments: &[&str]) -> Made {
    Made::by(Scratch::new(), &[&["new", "surface"], arguments].concat())
}

#[test]
fn each_surface_has_its_area_and_its_cone_points() {
    let (triangle, pentagon) = (3_f64.sqrt() / 4.0, (25.0 + 10.0 * 5_f64.sqrt()).sqrt() / 4.0);
    let cases: [(&[&str], _, _, _); 12] = [
        (&["tetrahedron"], 4.0 * triangle, 2, (4, 180.0)),
        (&["cube", "--edge", "3"], 54.0, 2, (8, 270.0)),
        (&["octahedron"], 8.0 * triangle, 2, (6, 240.0)),
        (&["dodecahedron"], 12.0 * pentagon, 2, (20, 324.0)),
        (&["icosahedron", "--edge", "0.1"], 0.2 * triangle, 2, (12, 300.0)),
        (&["box", "30x12x5"], 1140.0, 2, (8, 270.0)),
        (&["polygon", "6"], 6.0 * triangle, 0, (0, 0.0)),
        (&["polygon", "8"], 2.0 + 8_f64.sqrt(), -2, (1, 1080.0)),
        (&["polygon", "5"], 2.0 * pentagon, -2, (1, 1080.0)),
        (&["squares", "()", "()"], 1.0, 0, (0, 0.0)),
        (&["squares", "(1 2)", "(1 3)"], 3.0, -2, (1, 1080.0)),
        (&["squares", "(1234)(5678)", "(1537)(2846)"], 8.0, -4, (4, 720.0)),
    ];
    for (arguments, area, euler, (count, angle)) in cases {
        let made = made(arguments);
        assert_eq!(made.topology(), (true, true, euler), "{arguments:?}");
        assert!(
            (made.area() - area).abs() < 1e-9 && !made.text.contains("mirror"),
            "{arguments:?}"
        );
        let info = made.info();
        let angles = info["cone_points"].as_array().unwrap().iter().map(|it| it["angle"].as_f64());
        assert_eq!(Vec::from_iter(angles), vec![Some(angle); count], "{arguments:?}");
    }
}

#[test]
fn a_box_has_its_faces_where_their_names_say() {
    let made = made(&["box", "4x2x1"]);
    let ways =
        [([3.0, 0.0], "right"), ([6.0, 0.0], "back"), ([-3.0, 0.0], "left"), ([0.0, 2.0], "top")];
    for (by, room) in ways {
        assert_eq!(made.cast("front", [2.0, 0.5], by).0, room);
    }
}

#[test]
fn the_first_permutation_leads_right_and_the_second_up() {
    let made = made(&["squares", "(1 2 3)", "(1 4)"]);
    for (by, room) in
        [([1.0, 0.0], "square-2"), ([-1.0, 0.0], "square-3"), ([0.0, 1.0], "square-4")]
    {
        assert_eq!(made.cast("square-1", [0.5, 0.5], by).0, room);
    }
}

#[test]
fn a_line_on_a_billiard_table_bounces() {
    let anticlockwise = made(&["billiard", "-2,0 2,0 2,1 -1,1 -1,3 -2,3"]);
    let clockwise =
        made(&["billiard", "(-2, 0), (-2, 3), (-1, 3), (-1, 1), (2, 1), (2, 0), (-2, 0)"]);
    assert_eq!(anticlockwise.text, clockwise.text);
    let (_, cast) = clockwise.cast("table", [0.0, 0.5], [2.5, 1.25]);
    assert!(cast.crossings == 2 && cast.pose.at().abs_diff_eq(DVec2::new(1.5, 0.25), 1e-12));
}

#[test]
fn what_makes_no_surface_is_refused() {
    let cases: [(&[&str], _, _); 10] = [
        (&["box", "1x2"], 2, "three lengths"),
        (&["box", "1x0x2"], 2, "write a number from"),
        (&["polygon", "2"], 2, "3..=1000"),
        (&["billiard", "0,0 1,5,0 0,1"], 2, "decimal point"),
        (&["billiard", "0,0 1,0 0,0"], 1, "three corners"),
        (&["billiard", "0,0 1,1 1,0 0,1"], 1, "cross or touch"),
        (&["billiard", "0,0 2,0 2,2 1,0 0,2"], 1, "cross or touch"),
        (&["squares", "(1 2)", "(3 4)"], 1, "from square 1 to square 3"),
        (&["squares", "(1 2 3 4 5 6 7 8 9 10 11 12)", "(12)"], 1, "two ways"),
        (&["squares", "(1 2)(1 3)", "()"], 2, "disjoint"),
    ];
    for (arguments, status, words) in cases {
        Scratch::new().run(&[&["new", "surface"], arguments].concat()).fails(status, words);
    }
}
