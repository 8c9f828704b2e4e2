//! By Gauss-Bonnet, a triangle's angles sum to 180° and the angle that is missing inside it.

use super::*;
use crate::app::lesson::triangle::Measured;
use crate::property;

/// Puts a corner at the start and after each move.
fn walked(mut pupil: Pupil, moves: [DVec2; 2]) -> Measured {
    pupil.put_corner(DVec2::ZERO).unwrap();
    for by in moves {
        pupil.walk(by);
        pupil.put_corner(DVec2::ZERO).unwrap();
    }
    pupil.lesson.triangle.measured.unwrap()
}

/// In the middle of a face of the gallery's cube, and the length of an edge.
fn on_the_cube(at: DVec2) -> (Pupil, f64) {
    let mut pupil = Pupil::in_world(World::load("cube").unwrap());
    let [a, b] = pupil.game.world().portals[0].ends;
    let edge = a.distance(b);
    pupil.walk(at * edge - pupil.game.pose().at());
    (pupil, edge)
}

#[test]
fn the_middles_of_three_faces_of_a_cube_make_three_right_angles() {
    let (pupil, edge) = on_the_cube(DVec2::ZERO);
    let measured = walked(pupil, [DVec2::X * edge, DVec2::Y * edge]);
    measured.angles.into_iter().for_each(|angle| assert_near(angle, 90.0));
    assert!(measured.meaning().starts_with("90.0° more"), "{}", measured.meaning());
}

#[test]
fn any_triangle_round_a_cubes_corner_sums_to_270_degrees() {
    property::run(40, |rng| {
        // One corner on each face, on either way round.
        let way = if rng.bool() { DVec2::ONE } else { dvec2(1.0, -1.0) };
        let [a, b, c] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|face| (DVec2::from(face) * 0.25 + property::point(rng, 0.06)) * way);
        let (pupil, edge) = on_the_cube(0.5 * way + a);
        let measured = walked(pupil, [(b - a) * edge, (c - b) * edge]);
        assert_near(measured.sum(), 270.0);
        assert!(measured.bounds_a_patch);
    });
}

#[test]
fn a_triangle_over_a_cubes_edge_is_flat() {
    let (pupil, edge) = on_the_cube(DVec2::ZERO);
    let measured = walked(pupil, [dvec2(0.8, -0.2) * edge, dvec2(0.0, 0.4) * edge]);
    assert_near(measured.sum(), 180.0);
    assert_eq!(measured.meaning(), "As on a flat plane.");
}

#[test]
fn round_a_cone_the_sum_is_180_degrees_and_the_missing_angle() {
    property::run(60, |rng| {
        // Three sectors, each with coordinates of its own.
        let whole = property::between(rng, 130.0, 520.0);
        let sector = whole.to_radians() / 3.0;
        let at = |turn: f64, radius: f64| DVec2::from_angle(turn * sector) * radius;
        let [a, b, c] = [0.5, 1.5, 2.5].map(|turn| at(turn, property::between(rng, 2.0, 2.4)));
        let mut level = format!("player = {{ at = {:?} }}\n", a.to_array());
        for room in 0..3 {
            let [from, to] = [0.0, 1.0].map(|turn| [DVec2::ZERO, at(turn, 500.0)]);
            let [from, to] = [from, to].map(|ends| property::toml_points(&ends));
            let next = (room + 1) % 3;
            level += &format!(
                "[[room]]\nname = 'r{room}'\n\
                 portal = [{{ name = 'from', points = {from} }}, {{ name = 'to', points = {to} }}]\n\
                 [[link]]\nfrom = 'r{room}/to.right'\nto = 'r{next}/from.left'\n"
            );
        }
        let measured = walked(Pupil::new(&level), [b - a, c - b]);
        assert_near(measured.sum(), 180.0 + 360.0 - whole);
        assert!(measured.bounds_a_patch);
    });
}

#[test]
fn on_a_torus_a_triangle_of_any_size_is_flat() {
    property::run(60, |rng| {
        let moves = [0, 1].map(|_| property::point(rng, 9.0));
        let measured = walked(Pupil::new(TORUS), moves);
        assert_near(measured.sum(), 180.0);
        assert_near(measured.angles[1], moves[1].angle_to(-moves[0]).abs().to_degrees());
    });
}

#[test]
fn corners_at_the_pointer_give_what_walked_ones_do() {
    let (mut pupil, edge) = on_the_cube(DVec2::ZERO);
    for at in [DVec2::ZERO, DVec2::X * edge, DVec2::Y * edge] {
        pupil.put_corner(at).unwrap();
    }
    assert_near(pupil.lesson.triangle.measured.unwrap().sum(), 270.0);
}

#[test]
fn a_portal_that_scales_or_mirrors_the_whole_way_across_changes_no_angle() {
    for matrix in ["[[2, 0], [0, 2]]", "[[1, 0], [0, -1]]", "[[1, 0], [0.5, 1]]"] {
        let moves = [dvec2(2.0, 0.0), dvec2(-2.0, 2.0)];
        let measured = walked(Pupil::new(&two_rooms(matrix)), moves);
        for (got, wanted) in measured.angles.into_iter().zip([90.0, 45.0, 45.0]) {
            assert_near(got, wanted);
        }
    }
}

#[test]
fn a_sum_that_is_no_measure_of_curvature_says_so() {
    let level = "link = [{ from = 'p', to = 'q' }]\n[[room]]\nname = 'r'\nportal = [\n\
        { name = 'p', points = [[1, -1], [1, 1]] }, { name = 'q', points = [[3, -2], [3, 2]] }]";
    let measured = walked(Pupil::new(level), [dvec2(2.0, 0.0), dvec2(-1.0, 4.0)]);
    assert!(measured.meaning().contains("no measure of curvature"), "{measured:?}");
}

#[test]
fn a_corner_that_cannot_be_joined_is_refused_and_the_others_stay() {
    let mut pupil = Pupil::new(&two_rooms("[[1, 0], [0, 1]]"));
    pupil.put_corner(DVec2::ZERO).unwrap();
    assert_eq!(pupil.put_corner(DVec2::ZERO), Err(BadCorner::OnAnotherCorner));
    assert_eq!(pupil.put_corner(dvec2(5.0, 0.0)), Err(BadCorner::OutOfSight));
    [dvec2(4.0, 3.0), dvec2(2.0, -3.0)].into_iter().for_each(|by| pupil.walk(by));
    assert_eq!(pupil.put_corner(DVec2::ZERO), Err(BadCorner::NoSide));
    assert_eq!(pupil.lesson.triangle.corners(), 1);
}

#[test]
fn a_fourth_corner_begins_a_new_triangle() {
    let mut pupil = Pupil::new(TORUS);
    for at in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ZERO] {
        pupil.put_corner(at).unwrap();
    }
    assert_eq!(pupil.lesson.triangle.corners(), 1);
    assert_eq!(pupil.lesson.triangle.legs().count(), 0);
}

fn tetrahedron() -> Pupil {
    Pupil::new(include_str!("../../../../tests/lessons/tetra.toml"))
}

fn pointed(mut pupil: Pupil, corners: [DVec2; 3]) -> Measured {
    corners.into_iter().for_each(|at| pupil.put_corner(at).unwrap());
    pupil.lesson.triangle.measured.unwrap()
}

#[test]
fn a_triangle_that_winds_twice_round_a_corner_is_no_measure_of_curvature() {
    let corners = [(0.0, 50.0), (-130.0, 270.0), (130.0, 270.0)];
    let measured = pointed(tetrahedron(), corners.map(|pixel| DVec2::from(pixel) * 12.0 / 700.0));
    assert!(measured.meaning().contains("no measure of curvature"), "{measured:?}");
}

#[test]
fn a_triangle_is_called_flat_only_if_it_covers_no_cone_point() {
    property::run(200, |rng| {
        let corners = [0; 3].map(|_| property::point(rng, 5.0));
        let measured = pointed(tetrahedron(), corners);
        // The tetrahedron unrolls into a tiling by its faces.
        let lattice = (-3..4).flat_map(|i| (-3..4).map(move |j| dvec2(i.into(), j.into())));
        let is_covered = |step: DVec2| {
            let point = dvec2(6.0 * step.x + 3.0 * step.y - 3.0, 5.196 * step.y - 1.7);
            crate::geometry::encloses(&corners, point)
        };
        let is_flat = measured.meaning() == "As on a flat plane.";
        assert!(!(is_flat && lattice.clone().any(is_covered)), "{corners:?}");
        // With nothing inside, a shorter third side may still go round a corner.
        assert!(measured.bounds_a_patch || lattice.clone().any(is_covered), "{corners:?}");
        assert!(is_flat || !measured.bounds_a_patch || (measured.sum() - 360.0).abs() < 1e-6);
    });
}

#[test]
fn a_loop_round_a_handle_encloses_no_patch_and_one_round_a_corner_does() {
    let encloses = |pupil: Pupil, moves: &[DVec2]| {
        let (scene, mut legs) = (pupil.game.scene(), Vec::new());
        moves.iter().fold(scene.eye, |from, &by| {
            let (trip, own) = line_of_sight(&scene, from, by);
            legs.extend(own.into_iter().map(|leg| (leg, 1.0)));
            trip.pose
        });
        patch::Outline(legs).encloses_a_patch(&scene)
    };
    assert!(!encloses(Pupil::new(TORUS), &[dvec2(1.0, 1.0), dvec2(3.0, -1.0)]));
    assert!(encloses(Pupil::new(TORUS), &[dvec2(3.0, 0.0), dvec2(0.0, 3.0), dvec2(-3.0, -3.0)]));
}

#[test]
fn each_side_has_its_length() {
    let mut pupil = Pupil::new(TORUS);
    for at in [DVec2::ZERO, dvec2(0.3, 0.0), dvec2(0.3, 0.4)] {
        pupil.put_corner(at).unwrap();
    }
    let lengths = Vec::from_iter(pupil.lesson.triangle.lengths().map(written_length));
    assert_eq!(lengths, ["0.3", "0.4", "0.5"]);
}
