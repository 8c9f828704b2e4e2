//! What must hold for any actors in any level.

use fastrand::Rng;
use glam::{DMat2, DVec2};

use super::{play, wait};
use crate::game::{Actor, Game};
use crate::geometry::scales;
use crate::property::tangle::Tangle;
use crate::property::{self, between, direction, magnitude};
use crate::space::motion::tests::assert_lawful;

fn random_actor(rng: &mut Rng, game: &Game, room: usize, at: DVec2, fastest: f64) -> Actor {
    Actor {
        radius: magnitude(rng, 0.01, 0.6),
        velocity: direction(rng) * magnitude(rng, 1.0, fastest),
        bounce: [0.0, 1.0, rng.f64()][rng.usize(..3)],
        mass: [0.0, 1.0, magnitude(rng, 1e-3, 1e3)][rng.usize(..3)],
        solid: rng.u8(..5) > 0,
        ..Actor::new(game.world().place(room, at, DMat2::IDENTITY))
    }
}

#[test]
fn no_actor_passes_a_wall_at_any_speed() {
    let mut crossings = 0;
    property::run(60, |rng| {
        let (tangle, world) = Tangle::random(rng);
        let mut game = Game::new(world);
        for _ in 0..6 {
            let (room, at) = (rng.usize(..tangle.rooms.len()), tangle.point(rng));
            let fastest = if rng.u8(..20) == 0 { 1e6 } else { 300.0 };
            game.spawn(random_actor(rng, &game, room, at, fastest)).unwrap();
        }
        for _ in 0..20 {
            let before = Vec::from_iter(game.bodies.actors().map(|id| (id, game.bodies[id].pose)));
            let is_held_back = game.tick(direction(rng) * 0.1).unwrap().cut_short;
            for (id, from) in before {
                let body = &game.bodies[id];
                assert!(body.velocity.is_finite());
                // The model's tolerances are for the yard, and for frames that are not extreme.
                let is_plain = |frame| scales(frame)[0] > 1e-3 && scales(frame)[1] < 1e3;
                if body.legs.iter().all(|leg| leg.ends[1].length() < 1e3 && is_plain(leg.frame)) {
                    assert_lawful(&tangle, from, &body.legs, body.pose);
                    crossings += body.legs.iter().filter(|leg| leg.gate.is_some()).count();
                }
            }
            if is_held_back {
                break;
            }
        }
    });
    assert!(crossings > 0);
}

/// A tube 8 long and 4 wide, with a post in it and the player outside.
fn tube(is_mirrored: bool) -> Game {
    play(&format!(
        "player.at = [0, 9]
         link = [{{ from = 'east.left', to = 'west.right', mirror = {is_mirrored} }}]
         [[room]]
         name = 'tube'
         wall = [{{ points = [[-4, 2], [4, 2]] }}, {{ points = [[-4, -2], [4, -2]] }}]
         shape = [{{ circle = {{ at = [0, 0], radius = 0.2 }}, solid = true }}]
         portal = [{{ name = 'east', points = [[4, -2], [4, 2]] }}, {{ name = 'west', points = [[-4, -2], [-4, 2]] }}]"
    ))
}

fn fill(rng: &mut Rng, game: &mut Game, change: impl Fn(Actor) -> Actor) {
    for (x, y) in (0..8).flat_map(|x| (0..4).map(move |y| (f64::from(x) - 3.5, f64::from(y) - 1.5)))
    {
        let actor = random_actor(rng, game, 0, DVec2::new(x, y), 40.0);
        game.spawn(change(Actor { radius: between(rng, 0.1, 0.45), solid: true, ..actor }))
            .unwrap();
    }
}

fn all(game: &Game) -> Vec<Actor> {
    game.actors().map(|id| game.actor(id).unwrap()).collect()
}

#[test]
fn solid_actors_never_sink_into_each_other_or_a_wall() {
    property::run(10, |rng| {
        let is_mirrored = rng.bool();
        let mut game = tube(is_mirrored);
        fill(rng, &mut game, |actor| actor);
        for tick in 0..120 {
            // For a while all press toward the join, as chasers would.
            for id in Vec::from_iter(game.actors().filter(|_| tick > 60)) {
                let toward =
                    |it: &Actor| it.pose.frame * DVec2::new(4.0 * it.pose.at.x.signum(), 1.0);
                game.change_actor(id, |it| it.velocity = toward(it)).unwrap();
            }
            // Bounces off one of no mass can gather speed until the limit on work holds them back.
            game.tick(DVec2::ZERO).unwrap();
            let actors = all(&game);
            for (number, a) in actors.iter().enumerate() {
                let (at, least) = (a.pose.at, 0.996 * a.radius);
                assert!(2.0 - at.y.abs() > least && at.length() - 0.2 > least, "{a:?}");
                for b in &actors[..number] {
                    let flip = DVec2::new(1.0, if is_mirrored { -1.0 } else { 1.0 });
                    let beyond = b.pose.at * flip + DVec2::X * 8.0 * at.x.signum();
                    let distance = at.distance(b.pose.at).min(at.distance(beyond));
                    assert!(distance > least + 0.996 * b.radius, "{a:?} is in {b:?}");
                }
            }
        }
    });
}

#[test]
fn actors_that_lose_nothing_keep_their_energy() {
    property::run(4, |rng| {
        let mut game = tube(rng.bool());
        fill(rng, &mut game, |it| Actor { bounce: 1.0, mass: it.radius, ..it });
        let energy = |game: &Game| {
            all(game).iter().map(|it| it.mass * it.velocity.length_squared()).sum::<f64>()
        };
        let (before, speeds) = (energy(&game), all(&game)[0].velocity.length());
        wait(&mut game, 200);
        assert!((energy(&game) / before - 1.0).abs() < 1e-9);
        assert_ne!(all(&game)[0].velocity.length(), speeds);
    });
}

#[test]
fn the_same_actors_give_the_same_game_to_the_last_bit() {
    property::run(3, |rng| {
        let (seed, mut used) = (rng.u64(..), tube(true));
        fill(rng, &mut used, |actor| actor);
        wait(&mut used, 20);
        used.restart();
        let [first, second] = [used, tube(true)].map(|mut game| {
            fill(&mut Rng::with_seed(seed), &mut game, |actor| actor);
            wait(&mut game, 150);
            all(&game)
        });
        assert_eq!(first, second);
    });
}
