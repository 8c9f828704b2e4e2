//! The ruler's end snaps to what is drawn next to the pointer.

use super::*;

const YARD: &str = r#"
[[room]]
name = "yard"
wall = [{ points = [[3, -4], [3, 4]] }]
pickup = [{ at = [0, 2] }, { at = [6, 0] }]
ball = [{ at = [-3, 0] }]
goal = [{ points = [[-1, -6], [1, -6], [1, -8], [-1, -8]] }]
shape = [
  { circle = { at = [-6, 8], radius = 0.3 } },
  { circle = { at = [-8, 6], radius = 0.3 }, hidden = true },
  { circle = { at = [-9, 0], radius = 2 }, solid = true },
  { points = [[-3, -4], [-5, -4], [-5, -6], [-3, -6]], solid = true },
]
"#;

/// The length as it is written, and what it snapped to.
fn measure(pupil: &mut Pupil, pointer: DVec2, reach: f64) -> (String, Option<Snap>) {
    (pupil.lesson.shows_ruler, pupil.lesson.snap_reach) = (true, reach);
    pupil.lesson.update(&Scene { pointer, ..pupil.game.scene() }, true);
    let ruler = pupil.lesson.ruler.as_ref().unwrap();
    let way = ruler.way.as_ref().unwrap().as_ref();
    (way.map_or("none".into(), |way| written_length(way.length)), ruler.snap)
}

/// From all round the point.
#[track_caller]
fn assert_snaps(pupil: &mut Pupil, at: DVec2, reach: f64, length: &str, snap: Snap) {
    for turn in 0..12 {
        let pointer = at + DVec2::from_angle(0.1 + 0.52 * f64::from(turn)) * 0.9 * reach;
        assert_eq!(measure(pupil, pointer, reach), (length.into(), Some(snap)), "{pointer}");
    }
}

#[test]
fn it_snaps_to_middles_and_corners_from_every_side() {
    let mut pupil = Pupil::new(YARD);
    for (at, length, snap) in [
        (dvec2(0.0, 2.0), "2", Snap::Middle),
        (dvec2(-3.0, 0.0), "3", Snap::Middle),
        (dvec2(0.0, -7.0), "7", Snap::Middle),
        (dvec2(-6.0, 8.0), "10", Snap::Middle),
        (dvec2(3.0, 4.0), "5", Snap::Corner),
        (dvec2(-3.0, -4.0), "5", Snap::Corner),
    ] {
        assert_snaps(&mut pupil, at, 0.2, length, snap);
    }
}

#[test]
fn it_leaves_alone_what_is_far_hidden_round_or_taken() {
    let mut pupil = Pupil::new(YARD);
    for at in [dvec2(0.15, 2.15), dvec2(6.1, 0.0), dvec2(-8.0, 6.1), dvec2(-6.9, 0.0)] {
        assert_eq!(measure(&mut pupil, at, 0.2).1, None, "{at}");
    }
    [2.0, -2.0].into_iter().for_each(|north| pupil.walk(dvec2(0.0, north)));
    assert_eq!(measure(&mut pupil, dvec2(0.0, 2.1), 0.2), ("2.1".into(), None));
}

#[test]
fn it_snaps_across_a_portal_and_its_reach_is_as_the_eye_sees_it() {
    let level = two_rooms("[[4, 0], [0, 4]]") + "pickup = [{ at = [0.01, 0] }, { at = [1, 0] }]";
    let mut pupil = Pupil::new(&level);
    assert_snaps(&mut pupil, dvec2(1.04, 0.0), 0.2, "1.04", Snap::Middle);
    assert_eq!(measure(&mut pupil, dvec2(5.3, 0.0), 0.2), ("5.3".into(), None));
}

#[test]
fn it_answers_the_gallerys_questions() {
    let pupil = |name| Pupil::in_world(World::load(name).unwrap());
    for fly in [dvec2(42.0, 0.0), dvec2(32.0, 24.0)] {
        assert_snaps(&mut pupil("spider-and-fly"), fly, 0.55, "40", Snap::Middle);
    }
    assert_snaps(&mut pupil("dodecahedron"), dvec2(-0.36, 0.0), 0.04, "0.36", Snap::Corner);
}
