//! A tiny game with rules of its own: comets bounce round a Klein bottle, and a beam bursts them.
//!
//! `cargo run --release --example comets`: the arrow keys walk, and the space bar fires.

use std::error::Error;

use unflat::{
    Actor, Canvas, Color, Drawable, Game, Obstacles, Rules, Space, Vision, Window, WorldBuilder,
    glam::{DMat2, DVec2, dvec2},
};

const COMET_RADIUS: f64 = 0.35;
const BEAM_LENGTH: f64 = 14.0;
const GOLD: Color = Color::rgb(255, 200, 80);

type Outcome = Result<(), Box<dyn Error>>;

#[derive(Default)]
struct Comets {
    vision: Vision,
}

impl Rules for Comets {
    fn start(&mut self, game: &mut Game) -> Outcome {
        for number in 0..5 {
            let way = DVec2::from_angle(f64::from(number) * 1.3);
            let pose = game.world().pose(game.pose().room(), way * 1.5 + 1.5, DMat2::IDENTITY)?;
            let mut comet = Actor::new(pose);
            // The velocity is in its own view, so a portal needs no handling.
            (comet.velocity, comet.bounce) = (way * 1.5, 1.0);
            (comet.radius, comet.color) = (COMET_RADIUS, GOLD);
            game.spawn(comet)?;
        }
        Ok(())
    }

    fn tick(&mut self, game: &mut Game) -> Outcome {
        if game.is_held("fire") {
            self.fire(game)?;
        }
        let left = game.actors().count();
        game.set_counter("Comets", Some(left as f64))?;
        if left == 0 {
            game.win(None);
        }
        Ok(())
    }

    fn draw(&mut self, game: &Game, canvas: &mut Canvas<'_>) -> Outcome {
        for comet in game.actors() {
            let way = game.actor(comet)?.facing;
            let tail =
                [dvec2(0.0, 0.3), dvec2(-1.3, 0.0), dvec2(0.0, -0.3)].map(|it| way.rotate(it));
            canvas.add(Drawable::polygon(canvas.pose(comet)?, &tail, GOLD)?.with_opacity(0.4));
        }
        if game.is_held("fire") {
            let (eye, aim) = (canvas.pose(game.player())?, game.actor(game.player())?.facing);
            Space::from(game).trace(eye, aim * BEAM_LENGTH, Obstacles::Opaque, |stretch| {
                canvas.add(Drawable::line(
                    stretch.from,
                    DVec2::ZERO,
                    stretch.by,
                    0.08,
                    Color::WHITE,
                ));
            })?;
        }
        Ok(())
    }

    fn buttons(&self) -> &[&str] {
        &["fire"]
    }
}

impl Comets {
    /// Bursts each comet that shows on the beam, through however many portals.
    fn fire(&mut self, game: &mut Game) -> Outcome {
        let aim = game.actor(game.player())?.facing;
        let is_on_beam = |point: DVec2| {
            (0.0..BEAM_LENGTH).contains(&aim.dot(point)) && aim.perp_dot(point).abs() < COMET_RADIUS
        };
        let seen = self.vision.look(&*game, game.pose(), DVec2::splat(BEAM_LENGTH))?;
        let is_hit = |comet: Actor| seen.find(comet.pose).into_iter().any(is_on_beam);
        for comet in Vec::from_iter(game.actors().filter(|&it| game.actor(it).is_ok_and(is_hit))) {
            game.remove_actor(comet)?;
        }
        Ok(())
    }
}

fn main() -> Outcome {
    let mut level = WorldBuilder::new();
    level.with("title", "Comets").with("view", 13).with("shadow", "#0b0d1c");
    level.player("sky", [0.0, -1.5]);
    level.room("sky").with("floor", "#27305c").with("pattern", "grid");
    level.portal("east", [5.0, -4.0], [5.0, 4.0]).portal("north", [5.0, 4.0], [-5.0, 4.0]);
    level.shape([[-3.0, 1.0], [-2.0, 1.3], [-2.7, 2.0]]).with("solid", true).with("color", "plum");
    level.link_from("east.left").with("shift", [10, 0]);
    level.link_from("north.left").with("shift", [0, 8]).with("matrix", [[-1, 0], [0, 1]]);
    Ok(Window::new(level.build()?).play(Comets::default())?)
}
