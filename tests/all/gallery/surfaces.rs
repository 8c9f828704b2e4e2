//! The walk that proves each surface.

use std::collections::BTreeSet;

use super::walk::*;
use crate::support::{Scratch, project_file};

pub fn torus(level: Level<'_>) {
    let laps = level.walk("space", [1.0, 2.0], &[[6.0, 0.0], [0.0, 6.0], [-12.0, 18.0]]);
    for (lap, crossings) in laps.iter().zip([1, 2, 7]) {
        lap.assert_is("space", [1.0, 2.0], UPRIGHT);
        assert_eq!(lap.crossings, crossings);
    }
}

pub fn klein_bottle(level: Level<'_>) {
    let laps = level.walk("lawn", [1.0, 0.0], &[[6.0, 0.0], [0.0, 5.0], [0.0, 5.0]]);
    laps[0].assert_is("lawn", [1.0, 0.0], UPRIGHT);
    laps[1].assert_is("lawn", [-1.0, 0.0], X_FLIPPED);
    laps[2].assert_is("lawn", [1.0, 0.0], UPRIGHT);
}

pub fn mobius_strip(level: Level<'_>) {
    let laps = level.walk("strip", [0.0, -2.0], &[[6.0, 0.0], [6.0, 0.0]]);
    laps[0].assert_is("strip", [0.0, 2.0], Y_FLIPPED);
    laps[1].assert_is("strip", [0.0, -2.0], UPRIGHT);
}

pub fn projective_plane(level: Level<'_>) {
    level.walk("plane", [1.0, 2.0], &[[6.0, 0.0]])[0].assert_is("plane", [1.0, -2.0], Y_FLIPPED);
    level.walk("plane", [1.0, 2.0], &[[0.0, 6.0]])[0].assert_is("plane", [-1.0, 2.0], X_FLIPPED);
}

pub fn cube(level: Level<'_>) {
    let corner = level.walk("front", [1.0, 1.0], &square(4.0, 3));
    assert_eq!(rooms(&corner), ["right", "top", "front"]);
    corner[2].assert_is("front", [1.0, 1.0], TURNED_RIGHT);

    let belt = level.walk("front", [1.0, 1.0], &[[0.0, 6.0]; 4]);
    assert_eq!(rooms(&belt), ["top", "back", "bottom", "front"]);
    belt[3].assert_is("front", [1.0, 1.0], UPRIGHT);
}

/// One side of a pentagon round the tip is a whole lap.
pub fn cone(level: Level<'_>) {
    let (sin, cos) = 72_f64.to_radians().sin_cos();
    let lap = level.walk("garden", [0.0, -2.0], &[[2.0 * sin, 2.0 - 2.0 * cos]]);
    lap[0].assert_is("garden", [0.0, -2.0], [[cos, -sin], [sin, cos]]);
}

/// It takes three laps of the corner at (3.5, 1.5), and all eight sides, to come back.
pub fn genus_two(level: Level<'_>) {
    let laps = level.walk("octagon", [3.1, 1.2], &square(0.8, 12));
    for early in [&laps[3], &laps[7]] {
        assert!((early.at[0] - 3.1).hypot(early.at[1] - 1.2) > 1.0, "{early:?}");
    }
    laps[11].assert_is("octagon", [3.1, 1.2], UPRIGHT);
    assert_eq!(laps[11].crossings, 8);
}

pub fn five_squares(level: Level<'_>) {
    for (start, side) in [([1.0, 1.0], 2.0), ([-1.0, -1.0], -2.0)] {
        let lap = level.walk("home", start, &square(side, 5));
        assert_eq!(BTreeSet::from_iter(rooms(&lap)).len(), 5, "{lap:?}");
        lap[4].assert_is("home", start, TURNED_LEFT);
    }
}

pub fn klein_pool(level: Level<'_>) {
    let moves = project_file("levels/klein-pool.moves");
    let walk = Scratch::new().run(&["walk", level.0, "--moves", moves.to_str().unwrap()]);
    let lines = walk.succeeds().json_lines();
    let mut actors = lines.iter().flat_map(|line| line["actors"].as_array().unwrap());
    assert!(
        actors.any(|it| it["name"] == "ball" && it["frame"][0][0] == -1.0),
        "none was mirrored"
    );
    let last = lines.last().unwrap();
    assert!(last["goal"] == true && last["counters"]["Balls"] == 0.0, "{last}");
}
