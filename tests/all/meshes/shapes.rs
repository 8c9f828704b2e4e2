//! The rooms and links that meshes of each shape become.

use std::f64::consts::{PI, TAU};

use unflat::glam::{DMat2, DVec2, DVec3};

use super::{CUBE, Made, sheet};

#[test]
fn a_face_is_a_room_with_its_first_side_along_x() {
    let made = Made::from_obj("v 7 7 7\nv 7 7 10\nv 7 3 7\nf 1 2 3\n");
    assert_eq!(made.rooms(), ["f1"]);
    for (by, distance) in [([0.0, -9.0], 1.0), ([-9.0, 0.0], 0.75), ([0.0, 9.0], 2.0)] {
        let (_, cast) = made.cast("f1", [0.75, 1.0], by);
        assert!(cast.hit.is_some() && (cast.distance - distance).abs() < 1e-9, "{cast:?}");
    }
}

#[test]
fn a_cube_is_closed_however_its_faces_are_wound() {
    let made = Made::from_obj(CUBE);
    assert_eq!(made.rooms(), ["f1", "f2", "f3", "f4", "f5", "f6"]);
    assert_eq!((made.topology(), made.area()), ((true, true, 2), 6.0));
    assert!(!made.text.contains("mirror"));

    let made = Made::from_obj(&CUBE.replace("f 2 4 8 6", "f 6 8 4 2"));
    assert_eq!(made.topology(), (true, true, 2));
    let (room, cast) = made.cast("f1", [0.5, 0.25], [1.0, 0.0]);
    assert!(room == "f2" && cast.pose.is_mirrored());
    assert!(cast.pose.at().abs_diff_eq(DVec2::new(0.5, 0.75), 1e-12));
}

#[test]
fn a_flat_face_stays_whole_and_a_bent_one_is_cut_within_its_outline() {
    let ell = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 HEIGHT\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n";
    let flat = Made::from_obj(&ell.replace("HEIGHT", "0.000001"));
    assert_eq!(flat.rooms(), ["f1"]);
    assert!((flat.area() - 3.0).abs() < 1e-9);
    let bent = Made::from_obj(&ell.replace("HEIGHT", "0.01"));
    assert_eq!(bent.rooms(), ["f1", "f1-2", "f1-3", "f1-4"]);
    assert!((bent.area() - 3.0).abs() < 1e-3);
    assert_eq!(bent.topology(), (false, true, 1));
    let (_, cast) = bent.cast("f1", [0.9, 0.05], [0.0, -1.0]);
    assert!(
        cast.hit.is_some() && (cast.distance - 0.05).abs() < 1e-9,
        "its first side is the face's"
    );
}

#[test]
fn a_face_that_crosses_or_touches_itself_is_cut() {
    for height in [1, 2] {
        let bow =
            Made::from_obj(&format!("v 0 0 0\nv 2 2 0\nv 2 0 0\nv 0 {height} 0\nf 1 2 3 4\n"));
        assert_eq!(bow.rooms(), ["f1", "f1-2"]);
        assert!(bow.notes.contains("1 face whose sides cross: 1"), "{}", bow.notes);
    }
    let corners = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n";
    let keyhole = Made::from_obj(&format!("{corners}f 1 2 3 4 1 5 6 7 8 5\n"));
    assert_eq!((keyhole.topology(), keyhole.area()), ((false, true, 0), 8.0));
    assert!(!keyhole.notes.contains("cross"), "{}", keyhole.notes);
}

fn ring(turn: f64, out: f64, up: f64) -> DVec3 {
    (DVec2::from_angle(TAU * turn) * (3.0 + out)).extend(up)
}

#[test]
fn seams_that_repeat_vertices_are_joined_unless_they_are_to_be_kept() {
    let torus = sheet([12, 8], |at| ring(at.x, (TAU * at.y).cos(), (TAU * at.y).sin()));
    let made = Made::from_obj(&torus);
    assert_eq!((made.topology(), made.rooms().len()), ((true, true, 0), 96));
    assert!(made.notes.contains("joined: 20 edges"), "{}", made.notes);
    assert_eq!(Made::from("mesh.obj", &torus, &["--keep-seams"]).topology(), (false, true, 1));

    // The quads at its poles have a side of next to no length.
    let globe =
        |at: DVec2| (DVec2::from_angle(TAU * at.x) * (PI * at.y).sin()).extend((PI * at.y).cos());
    assert_eq!(Made::from_obj(&sheet([10, 6], globe)).topology(), (true, true, 2));
}

#[test]
fn one_sided_surfaces_are_glued_with_mirrors() {
    let twisted = |turn: f64, across: DVec2| {
        let across = DVec2::from_angle(PI * turn).rotate(across);
        ring(turn, across.x, across.y)
    };
    let band = Made::from_obj(&sheet([16, 2], |at| twisted(at.x, DVec2::X * (at.y - 0.5))));
    assert_eq!(band.topology(), (false, false, 0));
    // A figure of eight, which passes through itself along a ring of edges.
    let eight = |angle: f64| DVec2::new(angle.sin(), (2.0 * angle).sin());
    let bottle = Made::from_obj(&sheet([16, 8], |at| twisted(at.x, eight(TAU * at.y))));
    assert_eq!(bottle.topology(), (true, false, 0));
}

#[test]
fn links_are_rigid_where_rounding_has_bent_the_faces() {
    let round = |point: DVec3| (point * 1e5).round() / 1e5;
    let torus = sheet([13, 7], |at| round(ring(at.x, (TAU * at.y).cos(), (TAU * at.y).sin())));
    let made = Made::from_obj(&torus);
    assert_eq!(made.rooms().len(), 91);
    let (_, cast) = made.cast("f1", [0.5, 0.3], [70.0, 130.0]);
    let frame = cast.pose.frame();
    assert!(
        cast.crossings > 100 && (frame * frame.transpose()).abs_diff_eq(DMat2::IDENTITY, 1e-12)
    );
}

#[test]
fn a_sliver_keeps_its_wall() {
    let made =
        Made::from_obj("v 0 0 0\nv 2 0 0\nv 1 0.0001 0\nv 1 1 0\nf 1 2 3\nf 1 3 4\nf 3 2 4\n");
    let (room, cast) = made.cast("f2", [0.7, 0.3], [0.0, -5.0]);
    assert!(room == "f1" && cast.hit.is_some(), "{cast:?}");
    assert_eq!(made.topology(), (false, true, 1));
}

#[test]
fn the_player_fits_a_mesh_of_any_size_anywhere() {
    for (size, offset) in [(1e-4, 0.0), (1.0, 1e9), (2e5, -1e7)] {
        let strip = sheet([40, 1], |at| (at * DVec2::new(40.0, 0.25) * size).extend(0.0) + offset);
        let made = Made::from_obj(&strip);
        assert!((made.area() / (size * size) - 10.0).abs() < 1e-6);
        let number = |key: &str| -> f64 {
            made.text.lines().find_map(|line| line.strip_prefix(key)).unwrap().parse().unwrap()
        };
        assert!((0.01..0.125).contains(&(number("radius = ") / size)), "{size}");
        assert!((0.5..5.0).contains(&(number("view = ") / size)), "{size}");
    }
}

#[test]
fn a_bent_faces_cut_is_not_taken_for_another_edge_between_the_same_vertices() {
    let corners = "v 0 0 0\nv 2 0 0\nv 2 2 1\nv 0 2 0\n";
    let cube = CUBE.replace("f 1 2 6 5", "v 0.5 -0.1 1.1\nf 5 1 2 6 9").replace("f 5 6", "f 5 9 6");
    let [tetrahedron, pillow] =
        ["f 1 3 2\nf 1 4 3", "f 1 4 3 2"].map(|back| format!("{corners}f 1 2 3 4\n{back}\n"));
    for text in [tetrahedron, pillow, cube] {
        let made = Made::from_obj(&text);
        assert_eq!(made.topology(), (true, true, 2), "{text}");
        assert!(made.notes.starts_with("wrote"), "{}", made.notes);
    }
}

#[test]
fn a_narrow_arm_of_a_wide_face_keeps_its_wall() {
    let corners = "v 0 0 0\nv 100 0 0\nv 100 0.1 0\nv 10 0.1 0\nv 10 20 0\nv 0 20 0\nv 50 -30 0\n";
    let made = Made::from_obj(&format!("{corners}f 1 2 3 4 5 6\nf 2 1 7\n"));
    assert_eq!((made.topology(), made.area()), ((false, true, 1), 1709.0));
    let (room, cast) = made.cast("f1", [50.0, 0.05], [0.0, 5.0]);
    assert!(room == "f1" && (cast.distance - 0.05).abs() < 1e-9, "{cast:?}");
}
