//! Typed headings, and where a beam ends.

use super::*;
use crate::property;
use crate::world::Reach;

const BILLIARD: &str = include_str!("../../../../tests/lessons/billiard.toml");

fn followed(world: &World, heading: &str, length: f64) -> Beam {
    let (cones, heading) = (Reach::new(world).cone_points(), heading.parse().unwrap());
    let beam = Beam::follow(world.into(), &cones, world.start(), heading, length).unwrap();
    assert_near(beam.legs.iter().map(|leg| leg.by().length()).sum(), beam.length);
    beam
}

#[track_caller]
fn assert_ends(beam: Beam, end: BeamEnd, length: f64) {
    assert_eq!(beam.end, end, "{beam}");
    assert_near(beam.length, length);
}

#[test]
fn a_heading_is_an_angle_or_a_slope() {
    let at = |degrees: f64| DVec2::from_angle(degrees.to_radians());
    for (typed, wanted) in [
        (&["30", " 30° ", "30 degrees", "+30DEG", "390", "-330", "180/6°"][..], at(30.0)),
        (&["-22.5deg", "−22.5"], at(-22.5)),
        (&["2/3", "2:3", "4 / 6", "slope 2/3", "2e300/3e300"], dvec2(3.0, 2.0)),
        (&["slope 1.5", "Slope1.5"], dvec2(2.0, 3.0)),
        (&["-2/3", "slope -2:3"], dvec2(3.0, -2.0)),
        (&["2/-3"], dvec2(-3.0, 2.0)),
        (&["1/0", "90"], DVec2::Y),
    ] {
        for typed in typed {
            let direction = typed.parse::<Heading>().unwrap().direction();
            assert!(direction.abs_diff_eq(wanted.normalize(), 1e-14), "{typed}");
        }
    }
    assert_eq!("135".parse::<Heading>(), "1/-1".parse());
}

#[test]
fn a_heading_that_could_be_misread_is_refused() {
    let words =
        "|°|slope|1,5|0/0|1/0°|2:3°|slope 30°|1/2/3|1 1/2|pi/4|1.5rad|50%|nan|inf|1e999|30°15'";
    for typed in words.split('|') {
        let error = typed.parse::<Heading>().expect_err(typed).to_string();
        assert!(error.contains("such as 2/3"), "{error}");
    }
}

#[test]
fn on_a_torus_a_beam_closes_up_just_if_its_slope_is_a_fraction() {
    let torus = World::parse(TORUS).unwrap();
    property::run(100, |rng| {
        let (rise, run) = (rng.i32(-40..40), rng.i32(1..40));
        let common = (1..=run).rev().find(|n| rise % n == 0 && run % n == 0).unwrap();
        let lap = 4.0 * f64::from(rise).hypot(run.into()) / f64::from(common);
        let slope = format!("{rise}/{run}");
        assert_ends(followed(&torus, &slope, 1000.0), BeamEnd::Closed, lap);
        assert_ends(followed(&torus, &slope, lap), BeamEnd::Closed, lap);
        assert_ends(followed(&torus, &slope, lap - 0.01), BeamEnd::Spent, lap - 0.01);
    });
    for heading in ["30", "slope 1.618033988749895", "slope 0.66666"] {
        assert_ends(followed(&torus, heading, 10_000.0), BeamEnd::Spent, 10_000.0);
    }
}

#[test]
fn passing_the_start_in_another_direction_is_not_closing_up() {
    // Straight at a cushion, back through the start, and on to a slanted one.
    let beam = followed(&World::parse(BILLIARD).unwrap(), "270", 4.0);
    assert_ends(beam, BeamEnd::Spent, 4.0);
    let mut strip = World::load("mobius-strip").unwrap();
    strip.player.frame = DMat2::IDENTITY * 2.0;
    assert_ends(followed(&strip, "0", 100.0), BeamEnd::Closed, 24.0);
}

#[test]
fn a_beam_ends_at_a_wall_a_corner_or_a_limit() {
    let rooms = World::parse(&two_rooms("[[2, 0], [0, 2]]")).unwrap();
    assert_ends(followed(&rooms, "0", 100.0), BeamEnd::Blocked, 7.0);
    let table = World::parse(BILLIARD).unwrap();
    assert_ends(followed(&table, "-1.5/-2", 100.0), BeamEnd::ConePoint, 2.5);
    let small = World::parse(&format!("player.frame = [[0.01, 0], [0, 0.01]]\n{TORUS}")).unwrap();
    assert_eq!(followed(&small, "30", 10_000.0).end, BeamEnd::Limit);
    for length in [0.0, -1.0, 10_001.0, f64::NAN] {
        let heading = Heading::along(DVec2::X);
        assert!(Beam::follow((&rooms).into(), &[], rooms.start(), heading, length).is_err());
    }
}

#[test]
fn a_beam_can_start_at_a_cone_point() {
    let table = World::parse(&BILLIARD.replace("[2, 1.5]", "[0, 0]")).unwrap();
    // Square on to the long side, and back into the corner.
    assert_ends(followed(&table, "4/3", 100.0), BeamEnd::ConePoint, 9.6);
}
