//! Pushing at the ends of a doorway, where the walls of two rooms meet.

use glam::{DAffine2, DVec2};

use super::Walker;
use crate::geometry::nearest;
use crate::property::{self, between, direction, magnitude, toml_matrix, toml_points};

#[test]
fn a_body_aimed_at_a_portals_rim_never_ends_inside_a_wall() {
    let mut crossings = 0;
    property::run(20, |rng| {
        // Both rooms are laid out as they appear, and the far one is then typed in its own terms.
        let map =
            DAffine2::from_mat2_translation(property::matrix(rng), property::point(rng, 100.0));
        let half = between(rng, 0.26, 1.0);
        let [low, high] = [-half, half].map(|y| DVec2::new(0.0, y));
        let [near, far] = [-1.0, 1.0].map(|side| {
            let [below, above] = [-1.0, 1.0]
                .map(|up| DVec2::new(side * between(rng, 0.0, 2.0), up * between(rng, 0.3, 2.0)));
            [low, below, DVec2::new(side * 3.0, -2.0), DVec2::new(side * 3.0, 2.0), above, high]
        });
        let mut walker = Walker::new(&format!(
            "player.at = [-2.6, 0]
             link = [{{ from = 'p.left', room = 'far', matrix = {}, shift = {:?} }}]
             room = [
                 {{ name = 'near', wall = [{{ points = {} }}], portal = [{{ name = 'p', points = {} }}] }},
                 {{ name = 'far', wall = [{{ points = {} }}] }},
             ]",
            toml_matrix(map.matrix2),
            map.translation.to_array(),
            toml_points(&near),
            toml_points(&[low, high]),
            toml_points(&far.map(|point| map.inverse().transform_point2(point))),
        ));
        let mut at = walker.pose.at;
        for _ in 0..200 {
            let aim = if rng.bool() { low } else { high } - at
                + direction(rng) * magnitude(rng, 1e-12, 0.5);
            let moved = walker.go(aim * magnitude(rng, 0.1, 30.0));
            at = [DAffine2::IDENTITY, map][moved.pose.room].transform_point2(moved.pose.at);
            let walls = near.array_windows().chain(far.array_windows());
            let gap =
                walls.map(|&wall| nearest(wall, at).distance(at)).fold(f64::INFINITY, f64::min);
            assert!(
                gap > 0.249 && at.abs().cmplt(DVec2::new(3.0, 2.0)).all(),
                "{at} is {gap} from a wall"
            );
            assert!(at.x * if moved.pose.room == 0 { -1.0 } else { 1.0 } > -1e-9);
            crossings += moved.crossings;
        }
    });
    assert!(crossings > 0);
}
