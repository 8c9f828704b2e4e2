//! The walk that proves each illusion.

use super::walk::*;

pub fn long_tunnel(level: Level<'_>) {
    let round = level.walk("garden", [-5.0, 0.0], &[[0.0, -2.5], [10.0, 0.0], [0.0, 2.5]]);
    round[2].assert_is("garden", [5.0, 0.0], UPRIGHT);
    let through = level.walk("garden", [-5.0, 0.0], &[[4.0, 0.0]]);
    through[0].assert_is("garden", [5.0, 0.0], UPRIGHT);
}

pub fn short_tunnel(level: Level<'_>) {
    let round = level.walk("court", [-2.0, 0.0], &[[0.0, -2.0], [4.0, 0.0], [0.0, 2.0]]);
    round[2].assert_is("court", [2.0, 0.0], UPRIGHT);
    let through = level.walk("court", [-2.0, 0.0], &[[16.0, 0.0]]);
    through[0].assert_is("court", [2.0, 0.0], UPRIGHT);
}

pub fn three_rooms(level: Level<'_>) {
    let lap = level.walk("lounge", [2.0, 2.0], &square(-4.0, 3));
    assert_eq!(rooms(&lap), ["kitchen", "bedroom", "lounge"]);
    lap[2].assert_is("lounge", [2.0, 2.0], TURNED_RIGHT);
}

pub fn six_rooms(level: Level<'_>) {
    let lap = level.walk("one", [2.0, 2.0], &square(-4.0, 6));
    assert_eq!(rooms(&lap), ["two", "three", "four", "five", "six", "one"]);
    lap[5].assert_is("one", [2.0, 2.0], HALF_TURNED);
}

pub fn pillar(level: Level<'_>) {
    let laps = level.walk("spring", [-1.0, -1.0], &square(2.0, 16));
    for (lap, season) in laps.chunks(4).zip(["summer", "autumn", "winter", "spring"]) {
        lap[3].assert_is(season, [-1.0, -1.0], UPRIGHT);
    }
}

pub fn scaling_tunnel(level: Level<'_>) {
    let grown = level.walk("parlour", [2.0, 0.0], &[[-2.5, 0.0]]);
    grown[0].assert_is("parlour", [-3.0, 0.0], scaled(0.5));

    // The mouse hole is in the east wall, at x = 7.
    let once = level.walk("parlour", [-3.0, 0.0], &[[5.0, 0.0], [11.0, 0.0]]);
    once[0].assert_is("parlour", [2.0, 0.0], scaled(2.0));
    assert!(once[1].at[0] < 7.0, "{once:?}");

    let moves = [[5.0, 0.0], [0.0, -5.0], [-10.0, 0.0], [0.0, 5.0], [10.0, 0.0], [22.0, 0.0]];
    let twice = level.walk("parlour", [-3.0, 0.0], &moves);
    twice[5].assert_is("parlour", [7.5, 0.0], scaled(4.0));
}

/// The lounge is north-east, the kitchen north-west and the bedroom south-west.
pub fn rewired_flat(level: Level<'_>) {
    let west_door = level.walk("flat", [2.0, 1.0], &[[-4.0, 0.0]]);
    west_door[0].assert_is("flat", [-2.0, -1.4], UPRIGHT);
    let south_door = level.walk("flat", [1.5, 1.0], &[[0.0, -2.0]]);
    south_door[0].assert_is("flat", [-1.5, 1.0], HALF_TURNED);
    let window = level.walk("flat", [2.0, 3.5], &[[-4.0, 0.0]]);
    assert!(window[0].at[0] > 0.0 && window[0].crossings == 0, "{window:?}");
}

pub fn hut(level: Level<'_>) {
    let round = level.walk("snow", [-2.5, -2.5], &square(5.0, 4));
    round[3].assert_is("snow", [-2.5, -2.5], UPRIGHT);
    let inside = level.walk("snow", [0.0, -2.3], &[[0.0, 3.0], [8.0, 0.0], [-16.0, 0.0]]);
    inside[2].assert_is("hall", [-8.0, 2.0], UPRIGHT);
}

pub fn shear_corridor(level: Level<'_>) {
    let trip = level.walk("hall", [-2.0, 0.0], &[[4.0, 0.0], [-4.0, 0.0]]);
    trip[0].assert_is("hall", [2.0, 1.5], [[1.0, 0.0], [-0.5, 1.0]]);
    trip[1].assert_is("hall", [-2.0, 0.0], UPRIGHT);
}

pub fn hall_of_mirrors(level: Level<'_>) {
    let through = level.walk("hall", [0.0, 1.0], &[[0.0, -2.0]]);
    through[0].assert_is("hall", [0.0, 1.0], Y_FLIPPED);
    let round_a_corner =
        level.walk("hall", [2.0, 1.0], &[[0.0, -2.0], [2.0, 0.0], [0.0, 2.0], [-2.0, 0.0]]);
    round_a_corner[3].assert_is("hall", [2.0, 1.0], UPRIGHT);
    assert_eq!(round_a_corner[3].crossings, 6);
}

/// The walk ends on the carpet's copy of the point where it began.
pub fn room_in_itself(level: Level<'_>) {
    let inward = level.walk("room", [0.0, -4.0], &[[0.4, 2.0]]);
    inward[0].assert_is("room", [0.0, -4.0], [[0.5, -0.1], [0.1, 0.5]]);
}
