//! What must hold for any moves among any game objects.

use fastrand::Rng;
use glam::{DAffine2, DMat2, DVec2};

use super::{LINKS, play};
use crate::game::{BodyId, Game};
use crate::geometry::{ellipse, scales};
use crate::property::{self, between, direction, magnitude};
use crate::space::Mover;
use crate::world::Pose;

/// A box whose east and west sides are linked, with a ball in each cell of a grid and much else.
fn crowded(rng: &mut Rng) -> String {
    let mut text = format!(
        "player.at = [0, -2.5]
         link = [{{ from = 'east.left', to = 'west.right', {} }}]
         [[room]]
         name = 'box'
         wall = [{{ points = [[-3, -3], [3, -3], [3, 3], [-3, 3]], closed = true }}]
         portal = [{{ name = 'east', points = [[3, -2], [3, 2]] }}, {{ name = 'west', points = [[-3, -2], [-3, {:?}]] }}]
         door = [{{ points = [[-0.5, 0], [0.5, 0]], plate = 'p' }}]\n",
        rng.choice(LINKS).unwrap(),
        between(rng, 1.0, 3.0),
    );
    for (x, y) in [-1.5, 0.0, 1.5].into_iter().flat_map(|x| [(x, -1.0), (x, 1.0)]) {
        let [a, b] = [(); 2].map(|()| property::point(rng, 2.8).to_array());
        text += &format!(
            "[[room.ball]]\nat = [{x:?}, {y:?}]\nradius = {:?}
             [[room.pickup]]\nat = {a:?}\nmirrored = {}
             [[room.message]]\ncircle = {{ at = {b:?}, radius = 0.5 }}\ntext = 'Here'\n",
            between(rng, 0.15, 0.7),
            rng.bool(),
        );
    }
    text + "[[room.plate]]\nname = 'p'\npoints = [[1, -3], [3, -3], [3, 0]]"
}

/// Most head for a ball, or for the portal.
fn random_move(rng: &mut Rng, game: &Game) -> DVec2 {
    let (pose, balls) = (game.pose(), game.balls().collect::<Vec<_>>());
    let aim = if rng.u8(..4) == 0 { DVec2::X * 3.0 } else { rng.choice(balls).unwrap().at };
    let way = (pose.frame * (aim - pose.at)).normalize_or_zero()
        + direction(rng) * magnitude(rng, 1e-12, 2.0);
    way * magnitude(rng, 0.05, 4.0)
}

fn bodies(game: &Game) -> Vec<(Pose, f64)> {
    std::iter::once(&game.bodies[BodyId::PLAYER])
        .chain(game.bodies.balls())
        .map(|body| (body.pose, body.radius))
        .collect()
}

/// Whether a body is about to cover many copies of the box, which makes each move slow.
fn is_overgrown(game: &Game) -> bool {
    bodies(game).iter().any(|body| scales(body.0.frame)[0] < 0.3)
}

#[test]
fn bodies_never_sink_into_each_other_or_a_wall() {
    let (mut pushes, mut crossed) = (0, 0);
    property::run(12, |rng| {
        let (mut game, mut mover) = (play(&crowded(rng)), Mover::new());
        for _ in 0..80 {
            let by = random_move(rng, &game);
            assert!(!game.step(by).unwrap().cut_short);
            pushes += game.bodies.moved.len();
            let bodies = bodies(&game);
            for (i, &(pose, radius)) in bodies.iter().enumerate() {
                assert!(pose.at.abs().cmple(DVec2::splat(3.0)).all() && pose.frame.is_finite());
                crossed += usize::from(i > 0 && pose.frame != DMat2::IDENTITY);
                // A body that was in the top or bottom wall could not come back to where it is.
                let up =
                    (pose.frame.inverse().transpose() * DVec2::Y * pose.at.y.signum()).normalize();
                let back = mover.slide(&game, pose, radius, -up * 1e-3).unwrap();
                let again = mover.slide(&game, back.pose, radius, -back.by).unwrap();
                assert!((again.by + back.by).length() < 1e-4, "{pose:?}");
                for &(other, size) in &bodies[..i] {
                    let (map, middle) = (
                        pose.frame * other.frame.inverse() * size,
                        pose.frame * (other.at - pose.at),
                    );
                    let seen = DAffine2::from_mat2_translation(map, middle);
                    let distance = ellipse::nearest(&seen, DVec2::ZERO).distance;
                    assert!(distance > radius * 0.996, "{pose:?} is in {other:?}");
                }
            }
            if is_overgrown(&game) {
                game.restart();
            }
        }
    });
    assert!(pushes > 0 && crossed > 0, "{pushes} pushes, {crossed} crossed");
}

#[test]
fn the_same_moves_give_the_same_game_to_the_last_bit() {
    property::run(6, |rng| {
        let level = crowded(rng);
        let (mut game, mut record) = (play(&level), Vec::new());
        while record.len() < 60 && !is_overgrown(&game) {
            let by = random_move(rng, &game);
            assert!(!game.step(by).unwrap().cut_short);
            record.push((by, bodies(&game), game.events().to_vec()));
        }
        assert!(record.iter().any(|(.., events)| !events.is_empty()));
        game.restart();
        for mut game in [game, play(&level)] {
            for (by, bodies, events) in &record {
                game.step(*by).unwrap();
                game.scene_at(0.5);
                assert_eq!((&self::bodies(&game), game.events()), (bodies, &events[..]));
            }
        }
    });
}
