//! What must hold for any move in any level.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DAffine2, DMat2, DVec2};

use super::Walker;
use crate::geometry::scales;
use crate::property::tangle::{Face, Tangle, YARD};
use crate::property::{self, between, direction, magnitude};
use crate::world::{Leg, Pose};

const MOVES_IN_A_TRIAL: u64 = 1000;

fn random_pose(rng: &mut Rng, tangle: &Tangle, walker: &Walker) -> Pose {
    let frame = if rng.bool() { DMat2::IDENTITY } else { property::matrix(rng) };
    walker.world.place(rng.usize(..tangle.rooms.len()), tangle.point(rng), frame)
}

/// Most moves head for the end or the middle of a line, or so as just to graze it.
fn random_move(rng: &mut Rng, tangle: &Tangle, walker: &Walker) -> DVec2 {
    let (Pose { room, at, frame, .. }, radius) = (walker.pose, walker.radius);
    let [a, b] = rng.choice(&tangle.rooms[room]).unwrap().ends;
    let aim = frame * ([a, b, a.midpoint(b)][rng.usize(..3)] - at);
    let by = match rng.u8(..8) {
        0 => direction(rng) * magnitude(rng, 1e-18, 1e-3),
        1 => direction(rng) * magnitude(rng, 1e-3, 10.0),
        2 => frame * (b - a) * between(rng, -1.0, 1.0),
        3 => aim,
        4 => aim + direction(rng) * magnitude(rng, 1e-16, 0.1),
        5 => (aim + aim.perp().normalize_or_zero() * radius) * between(rng, 0.9, 1.5),
        _ => aim * between(rng, 0.0, 2.0),
    };
    match rng.u16(..1000) {
        0 => by.normalize_or_zero() * magnitude(rng, 10.0, 1e4),
        _ => by.clamp_length_max(20.0),
    }
}

/// Each leg meets no wall and no link, and the next begins where it ends or where a link leads.
pub(crate) fn assert_lawful(tangle: &Tangle, from: Pose, legs: &[Leg], to: Pose) {
    let stand =
        |pose: Pose| Leg { room: pose.room, ends: [pose.at; 2], frame: pose.frame, gate: None };
    let mut leg = stand(from);
    for &next in legs.iter().chain([&stand(to)]) {
        let (lines, [start, end]) = (&tangle.rooms[leg.room], leg.ends);
        let goes_on = |room, map: DAffine2| {
            room == next.room
                && map.transform_point2(end).distance(next.ends[0]) < 1e-9
                && (leg.frame.inverse() * next.frame * map.matrix2)
                    .abs_diff_eq(DMat2::IDENTITY, 1e-3)
        };
        let stays = goes_on(leg.room, DAffine2::IDENTITY);
        let through_link = lines.iter().filter(|line| line.holds(end)).any(|line| {
            line.faces.iter().any(|&face| match face {
                Face::Link { room, onward, .. } => {
                    goes_on(room, onward) && (line.holds(start) || line.face_toward(start) == face)
                }
                _ => false,
            })
        });
        assert!(stays || through_link, "{leg:?} jumps to {next:?} in\n{}", tangle.text);

        let path = [start, if through_link { end } else { next.ends[0] }];
        for line in lines.iter().filter(|line| line.face_toward(start) != Face::Open) {
            let Some(share) = line.crossed_by(path) else { continue };
            let point = path[0].lerp(path[1], share);
            // Where lines cross they are bent by rounding, so a point on one has no side.
            let on_it = path.iter().any(|&p| line.nearest(p).distance(p) < 1e-11);
            let fair = on_it
                || tangle.yields(leg.room, line, start, point)
                || line.ends.iter().any(|end| end.distance(point) < 1e-11);
            assert!(fair, "{leg:?} passes {line:?} in\n{}", tangle.text);
        }
        leg = next;
    }
}

/// Whether the walls within reach leave no direction that is within a right angle of `wish`.
fn is_wedged(
    tangle: &Tangle,
    Pose { room, at, frame, .. }: Pose,
    radius: f64,
    wish: DVec2,
) -> bool {
    let reach = radius * 1.004;
    let mut aims: Vec<_> =
        (0..360).map(|i| DVec2::from_angle(TAU * f64::from(i) / 360.0)).collect();
    tangle.landmarks(
        room,
        DAffine2::from_mat2_translation(frame, frame * -at),
        reach,
        3,
        &mut aims,
    );
    // A wall that is seen almost end on needs the finest turn. One that ends at a portal needs a
    // wider turn than the model's own tolerance.
    let turns =
        [1e-9, 1e-7, 1e-5].into_iter().flat_map(|turn| [-turn, turn]).map(DVec2::from_angle);
    let aims = turns.flat_map(|turn| aims.iter().map(move |aim| turn.rotate(*aim)));
    let touched = aims
        .filter_map(DVec2::try_normalize)
        .filter(|&aim| tangle.is_blocked(room, at, frame, aim * reach));
    let (mut left, mut right) = (f64::INFINITY, f64::INFINITY);
    for angle in touched.map(|aim| wish.angle_to(aim)) {
        (left, right) =
            (left.min((angle + 0.02).rem_euclid(TAU)), right.min((0.02 - angle).rem_euclid(TAU)));
    }
    left + right < PI + 0.08
}

#[test]
fn random_moves_never_pass_a_wall() {
    let (mut moves, mut crossings, mut touched, mut cut_short) = (0, 0, 0, 0);
    property::run(30, |rng| {
        let (tangle, world) = Tangle::random(rng);
        let mut walker = Walker::in_world(world);
        for turn in 0..MOVES_IN_A_TRIAL {
            let [least, most] = scales(walker.pose.frame);
            if turn % 100 == 0 || least < 0.1 || most > 1e3 {
                walker.pose = random_pose(rng, &tangle, &walker);
                walker.radius = [0.25, 0.5, magnitude(rng, 1e-6, 0.5)][rng.usize(..3)];
            }
            let (from, by) = (walker.pose, random_move(rng, &tangle, &walker));
            let moved = walker.go(by);
            assert!(moved.pose.frame.is_finite() && moved.by.is_finite(), "{moved:?}");
            assert!(moved.pose.at.abs().cmplt(DVec2::splat(YARD)).all(), "{moved:?}");
            // Sliding only ever takes away from a move.
            assert!(
                moved.by.distance(by / 2.0) <= by.length() * (0.5 + 1e-9),
                "{moved:?} for {by}"
            );
            assert_lawful(&tangle, from, &walker.legs, moved.pose);
            moves += 1;
            crossings += u64::from(moved.crossings);
            touched += u64::from(moved.by.distance(by) > by.length() * 1e-9);
            cut_short += u64::from(moved.cut_short);
        }
    });
    println!("{moves} moves, {crossings} crossings, {touched} slid, {cut_short} cut short");
    assert!(crossings > 0 && touched > moves / 10 && cut_short <= moves / 1000);
}

#[test]
fn a_body_stops_only_where_it_is_wedged_and_then_lies_still() {
    let (mut pushes, mut stops) = (0, 0);
    property::run(60, |rng| {
        let (tangle, world) = Tangle::random(rng);
        let mut walker = Walker::in_world(world);
        for _ in 0..20 {
            let frame = random_pose(rng, &tangle, &walker).frame;
            walker.pose = walker.world.place(0, property::point(rng, YARD - 1.0), frame);
            let wish = random_move(rng, &tangle, &walker).normalize_or(DVec2::X);
            walker.go(wish * 15.0);
            pushes += 1;
            let (rest, [least, most]) = (walker.pose, scales(walker.pose.frame));
            if least < 0.1 || most > 1e3 || walker.go(wish * 0.1).by.length() > 1e-9 {
                continue;
            }
            stops += 1;
            let wedged = is_wedged(&tangle, rest, walker.radius, wish);
            assert!(wedged, "stuck at {rest:?}, going {wish}, in\n{}", tangle.text);
            for length in [1e-6, 0.07, 100.0] {
                walker.go(wish * length);
            }
            assert!(walker.pose.at.distance(rest.at) < 1e-6, "{rest:?} to {:?}", walker.pose);
        }
    });
    println!("{pushes} pushes, {stops} came to rest");
    assert!(stops >= pushes * 2 / 5, "too few pushes were checked");
}
