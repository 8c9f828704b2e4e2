//! The trail, the beam and the readout.

use super::*;
use crate::app::lesson::trail::MOST_LEGS;
use crate::assets::Image;
use crate::property;
use crate::render::{Look, Renderer};

/// 600 pixels square, at 50 to the view unit.
fn picture(pupil: &mut Pupil, pointer: DVec2) -> Image {
    zoomed(pupil, pointer, 12.0)
}

fn zoomed(pupil: &mut Pupil, pointer: DVec2, view: f64) -> Image {
    let (scene, mut marks) = (Scene { view, pointer, ..pupil.game.scene() }, Vec::new());
    pupil.lesson.update(&scene, true);
    pupil.lesson.add_marks(&scene, &mut marks);
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_samples(1).unwrap();
    renderer.set_look(&Look::load("flat").unwrap()).unwrap();
    renderer.capture(&Scene { drawables: &marks, show_player: false, ..scene }, 600, 600).unwrap()
}

fn color_at(picture: &Image, view: DVec2) -> [u8; 4] {
    picture.pixel((300.0 + 50.0 * view.x) as u32, (300.0 - 50.0 * view.y) as u32)
}

#[test]
fn the_trail_is_one_line_of_one_width_through_a_portal_that_scales_and_shears() {
    let mut pupil = Pupil::new(&two_rooms("[[2, 0], [1, 3]]"));
    (0..40).for_each(|_| pupil.walk(dvec2(0.1, 0.0)));
    assert_eq!(pupil.lesson.trail().count(), 0);
    pupil.lesson.shows_trail = true;
    assert_eq!(pupil.lesson.trail().map(|leg| leg.room).collect::<Vec<_>>(), [0, 1]);

    let picture = picture(&mut pupil, DVec2::ZERO);
    let width = |x| (0..600).filter(|&y| picture.pixel(x, y) == TRAIL_COLOR.to_rgba()).count();
    assert!((2..=4).contains(&width(100)));
    assert!((100..300).all(|x| width(x) == width(100)));
    assert_eq!([width(95), width(305)], [0, 0]);
}

#[test]
fn the_trail_forgets_its_oldest_part() {
    let mut pupil = Pupil::new(TORUS);
    pupil.lesson.shows_trail = true;
    pupil.walk(dvec2(4000.0, 1.0));
    assert_eq!(pupil.lesson.trail().count(), MOST_LEGS);
    assert_eq!(pupil.lesson.trail().last().unwrap().ends[1], pupil.game.pose().at());
}

#[test]
fn the_beam_is_straight_through_a_portal_and_past_the_pointer_and_ends_at_a_wall() {
    let mut pupil = Pupil::new(&two_rooms("[[1, 0], [0.2, -1]]"));
    pupil.lesson.shows_beam = true;
    let missing_the_wall = picture(&mut pupil, dvec2(0.4, 0.3));
    // From the rim of the body.
    for step in 3..70 {
        let at = dvec2(0.08, 0.06) * f64::from(step);
        assert_eq!(color_at(&missing_the_wall, at), BEAM_COLOR.to_rgba(), "{at}");
    }
    pupil.lesson.update(&Scene { pointer: dvec2(0.5, 0.0), ..pupil.game.scene() }, true);
    assert_near(pupil.lesson.lines().map(|(leg, _)| leg.by().x).sum(), 4.0);
}

/// From 0 on the grey floor to 1 on the beam.
fn yellowness([red, _, blue, _]: [u8; 4]) -> f64 {
    (f64::from(red) - f64::from(blue)) / f64::from(0xff - 0x40)
}

#[test]
fn on_a_torus_the_beam_comes_back_and_shows_more_faintly_in_every_copy() {
    let mut pupil = Pupil::new(TORUS);
    pupil.lesson.shows_beam = true;
    let picture = picture(&mut pupil, DVec2::X);
    let at = |x, y| yellowness(color_at(&picture, dvec2(x, y)));
    assert_eq!([at(1.0, 0.0), at(5.0, 0.0), at(1.0, 1.0)], [1.0, 1.0, 0.0]);
    assert!([at(-1.0, 0.0), at(-5.0, 4.0)].iter().all(|it| (0.4..0.8).contains(it)));
}

#[test]
fn far_out_on_a_torus_the_beam_stands_out_and_the_copies_of_all_lines_fade() {
    let mut pupil = Pupil::new(TORUS);
    (pupil.lesson.shows_beam, pupil.lesson.shows_trail) = (true, true);
    let beam = zoomed(&mut pupil, dvec2(1.0, 0.618), 192.0);
    assert!(
        (310..600).all(|x| beam.pixel(x, 300 - (x - 300) * 618 / 1000) == BEAM_COLOR.to_rgba())
    );
    let left_half = (0..290).flat_map(|x| (0..600).map(move |y| (x, y)));
    assert!(left_half.clone().all(|(x, y)| yellowness(beam.pixel(x, y)) < 0.5));
    assert!(left_half.clone().any(|(x, y)| yellowness(beam.pixel(x, y)) > 0.05));

    // Work is saved only where nothing at all is drawn.
    pupil.walk(dvec2(400.0, 123.0));
    let both = zoomed(&mut pupil, dvec2(1.0, 0.618), 192.0);
    let is_floor = |(x, y)| both.pixel(x, y) == [128, 128, 128, 255];
    assert!(left_half.filter(|&(x, _)| x < 200).all(is_floor));
    assert!(!(280..290).all(|x| is_floor((x, 300))));
}

#[test]
fn the_readout_takes_a_frame_apart() {
    property::run(200, |rng| {
        let (turn, mirrored) = (property::between(rng, -179.0, 179.0), rng.bool());
        let (scale, stretch) =
            (property::magnitude(rng, 1e-3, 1e3), property::between(rng, 1.1, 9.0));
        let axes = DMat2::from_angle(property::between(rng, 0.0, 7.0));
        let stretched = DMat2::from_diagonal(dvec2(stretch.sqrt(), stretch.sqrt().recip()));
        let flip = DMat2::from_diagonal(dvec2(if mirrored { -1.0 } else { 1.0 }, 1.0));
        let matrix = DMat2::from_angle(turn.to_radians()) * axes * stretched * axes.transpose();
        let holonomy = Holonomy::of(matrix * flip * scale);
        assert_near(holonomy.turn, turn);
        assert_near(holonomy.scale / scale, 1.0);
        assert_near(holonomy.stretch, stretch);
        assert_eq!(holonomy.mirrored, mirrored);
    });
}

#[test]
fn the_readout_counts_from_the_frame_at_the_start() {
    let level = two_rooms("[[2, 0], [0, -2]]");
    let mut pupil = Pupil::new(&format!("player = {{ frame = [[0, -3], [3, 0]] }}\n{level}"));
    pupil.walk(dvec2(0.0, 4.0));
    let holonomy = pupil.lesson.holonomy(pupil.game.pose());
    assert!(holonomy.matrix.abs_diff_eq(DMat2::from_diagonal(dvec2(-2.0, 2.0)), 1e-12));
    assert!(holonomy.mirrored);
    assert_near(holonomy.turn, 0.0);
}
