//! The game itself: comets that bounce round a Klein bottle, and a beam to burst them with.

use unflat::{
    Color, Drawable, Error, Game, Mover, Obstacles, Pose, Scene, Space, Vision, WorldBuilder,
    glam::{DMat2, DVec2, dvec2},
};

const COMET_RADIUS: f64 = 0.35;
const BEAM_LENGTH: f64 = 14.0;
const GOLD: Color = Color::rgb(255, 200, 80);

struct Comet {
    pose: Pose,
    /// In its own view, so a portal needs no handling: the pose's frame takes up the change.
    velocity: DVec2,
}

pub struct Play {
    game: Game,
    comets: Vec<Comet>,
    aim: DVec2,
    tail: Drawable,
    drawables: Vec<Drawable>,
    mover: Mover,
    vision: Vision,
}

impl Play {
    pub fn new() -> Result<Self, Error> {
        let mut level = WorldBuilder::new();
        level.with("view", 13).with("shadow", "#0b0d1c").player("sky", [0.0, -1.5]);
        level.room("sky").with("floor", "#27305c").with("pattern", "grid");
        level.portal("east", [5.0, -4.0], [5.0, 4.0]).portal("north", [5.0, 4.0], [-5.0, 4.0]);
        level
            .shape([[-3.0, 1.0], [-2.0, 1.3], [-2.7, 2.0]])
            .with("solid", true)
            .with("color", "plum");
        level.link_from("east.left").with("shift", [10, 0]);
        level.link_from("north.left").with("shift", [0, 8]).with("matrix", [[-1, 0], [0, 1]]);
        let game = Game::new(level.build()?);

        let mut comets = Vec::new();
        for number in 0..5 {
            let way = DVec2::from_angle(f64::from(number) * 1.3);
            let pose = game.world().pose(game.pose().room(), way * 1.5 + 1.5, DMat2::IDENTITY)?;
            comets.push(Comet { pose, velocity: way * 1.5 });
        }
        let tail = [dvec2(0.0, 0.3), dvec2(-1.3, 0.0), dvec2(0.0, -0.3)];
        let tail = Drawable::polygon(game.pose(), &tail, GOLD)?.with_opacity(0.4);
        let (mover, vision) = (Mover::new(), Vision::new());
        Ok(Self { game, comets, aim: DVec2::X, tail, drawables: Vec::new(), mover, vision })
    }

    pub fn comets_left(&self) -> usize {
        self.comets.len()
    }

    pub fn advance(&mut self, seconds: f64, walk: DVec2, fires: bool) -> Result<(), Error> {
        self.game.step(walk.normalize_or_zero() * 4.0 * seconds)?;
        self.aim = walk.normalize_or(self.aim);
        self.drawables.clear();
        if fires {
            self.fire()?;
        }
        let (world, space) = (self.game.world(), Space::from(&self.game));
        for comet in &mut self.comets {
            let feeler = comet.velocity.normalize() * 2.0 * COMET_RADIUS;
            if let Some(normal) = space.cast(comet.pose, feeler, Obstacles::Hard)?.hit {
                comet.velocity = comet.velocity.reflect(normal);
            }
            let by = comet.velocity * seconds;
            comet.pose = self.mover.slide(space, comet.pose, COMET_RADIUS, by)?.pose;

            // The tail is drawn along x, so its frame is turned to put the velocity there.
            let frame = DMat2::from_angle(-comet.velocity.to_angle()) * comet.pose.frame();
            self.tail.set_pose(world.pose(comet.pose.room(), comet.pose.at(), frame)?);
            self.drawables
                .extend([self.tail.clone(), Drawable::disc(comet.pose, COMET_RADIUS, GOLD)]);
        }
        Ok(())
    }

    /// Bursts each comet that shows on the beam, through however many portals.
    fn fire(&mut self) -> Result<(), Error> {
        let (eye, aim, space) = (self.game.pose(), self.aim, Space::from(&self.game));
        let beam = space.trace(eye, aim * BEAM_LENGTH, Obstacles::Opaque, |stretch| {
            let line = Drawable::line(stretch.from, DVec2::ZERO, stretch.by, 0.08, Color::WHITE);
            self.drawables.push(line);
        })?;
        let seen = self.vision.look(space, eye, DVec2::splat(BEAM_LENGTH))?;
        let is_hit = |point: DVec2| {
            (0.0..beam.distance).contains(&aim.dot(point))
                && aim.perp_dot(point).abs() < COMET_RADIUS
        };
        self.comets.retain(|comet| !seen.find(comet.pose).into_iter().any(is_hit));
        Ok(())
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = self.game.scene();
        scene.drawables = &self.drawables;
        scene
    }
}
