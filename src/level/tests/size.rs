//! The memory that large levels take, and those that are too large.

use std::f64::consts::TAU;

use glam::DVec2;

use super::*;
use crate::property::{memory::peak, toml_points};
use crate::world::World;

/// About so many unit walls: under headers, in inline tables, and as one line.
fn mazes(walls: usize) -> [String; 3] {
    let (side, mut rng) = (walls.isqrt(), fastrand::Rng::with_seed(1));
    let cells = || (0..side * side).map(|i| (i % side, i / side));
    let wall = |(x, y)| {
        let across = usize::from(rng.bool());
        format!("points = [[{x}, {y}], [{}, {}]]", x + across, y + 1 - across)
    };
    let walls = Vec::from_iter(cells().map(wall));
    let corner = |(x, y)| format!("[{}, {y}],", if y % 2 == 0 { x } else { side - 1 - x });
    [
        format!("[[room.wall]]\n{}", walls.join("\n[[room.wall]]\n")),
        format!("wall = [{{ {} }}]", walls.join(" },\n{ ")),
        format!("[[room.wall]]\npoints = [{}]", String::from_iter(cells().map(corner))),
    ]
    .map(|walls| format!("player.at = [0.5, 0.5]\n{}", in_room(&walls)))
}

/// Memory grows in step with the walls, so ten times as many are checked within a gibibyte.
#[test]
fn a_hundred_thousand_walls_are_loaded_and_checked_in_100_mib() {
    for maze in mazes(100_000) {
        let (warnings, mib) = peak(|| World::parse(&maze).unwrap().warnings());
        assert!(warnings.is_empty() && mib < 100.0, "{mib} MiB for {maze:.60}");
    }
}

#[test]
fn a_large_level_with_an_error_is_refused_before_it_is_built() {
    let [.., line] = mazes(100_000);
    let far = "[[room.portal]]\nname = 'p'\npoints = [[0, 0], [0, 1]]\n[[link]]\nfrom = 'p'\nshift = [2e6, 0]";
    for (fault, words) in [
        ("[[room.ball]]\nat = [0, 1000001]", "coordinate limit"),
        (far, "coordinate limit"),
        ("closed = ?", "quoted"),
    ] {
        let (error, mib) = peak(|| World::parse(&format!("{line}{fault}")).unwrap_err());
        assert!(error.to_string().contains(words) && mib < 25.0, "{mib} MiB for {error}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_in_little_memory() {
    let many = |item: &str, count| in_room(&format!("wall = [{}]", item.repeat(count)));
    let walls = many("{points=[[0,0],[1,1]]},", 1_000_001);
    for (text, words) in [
        (format!("view = ?\n{walls}"), "1,000,000 segments"),
        (walls.replace("]]},]", "]]},"), "unclosed list"),
        (many("{},", 16_000_001), "1,000,000 segments"),
        (format!("room = [{}]", "{},".repeat(2_000_000)), "has no `name`"),
    ] {
        let (error, mib) = peak(|| World::parse(&text).unwrap_err());
        assert!(error.to_string().contains(words) && mib < 600.0, "{mib} MiB for {text:.60}");
    }
}

#[test]
fn long_slanting_walls_side_by_side_are_loaded() {
    let wall = |i| format!("[[room.wall]]\npoints = [[{i}, 0], [{}, 100000]]\n", i + 100_000);
    let world = World::parse(&in_room(&String::from_iter((0..30_000).map(wall)))).unwrap();
    assert_eq!(world.rooms[0].mesh.edges.len(), 3 * (2 * 60_000 + 2));
}

#[test]
fn a_spiky_polygon_of_100_000_corners_is_loaded() {
    let corner = |i| DVec2::from_angle(TAU * f64::from(i) / 1e5) * [500.0, 1000.0][i as usize % 2];
    let points = toml_points(&Vec::from_iter((0..100_000).map(corner)));
    let world = World::parse(&in_room(&format!("[[room.shape]]\npoints = {points}"))).unwrap();
    let fill = world.rooms[0].fills[0].as_ref().unwrap();
    assert_eq!((fill.parts().len(), fill.crosses_itself), (99_998, false));
}
