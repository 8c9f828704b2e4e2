//! Takes shots, one after another on one device.

use super::parts::Shot;
use super::replay::Replay;
use crate::assets::{Error, Image, Location};
use crate::render::{Look, Renderer};
use crate::scene::Scene;
use crate::world::World;

/// As in the window.
const MOVES_A_SECOND: f64 = 60.0;

/// The default one opens its device only once a shot has proved sound, so that bad input is
/// reported before a missing adapter.
#[derive(Default)]
pub(crate) struct Camera {
    renderer: Option<Renderer>,
    /// The last look as its files give it. Checking its shaders takes longer than a small picture.
    look: Option<(Location, Look)>,
}

pub(crate) struct Taken {
    pub picture: Image,
    pub goal_reached: bool,
    /// Of the limits that were met.
    pub warnings: Vec<String>,
    #[cfg(feature = "app")]
    pub look: Look,
}

impl Camera {
    /// Opens the device at once.
    pub fn open() -> Result<Self, Error> {
        Ok(Self { renderer: Some(Renderer::headless()?), look: None })
    }

    #[cfg(page)]
    pub fn with(renderer: Renderer) -> Self {
        Self { renderer: Some(renderer), look: None }
    }

    /// Starts a game in a freshly loaded world, makes the moves, and draws the picture.
    pub fn take(&mut self, shot: &Shot) -> Result<Taken, Error> {
        let mut game = shot.start.game(shot.load_world()?)?;
        let mut replay = Replay::new(shot.moves.read(&shot.folder)?);
        let [width, height] = shot.framing.size.within_limit()?;
        let look = self.look(shot, game.world())?;

        // It is put back only after success, as a driver that has failed may be of no more use.
        let mut renderer = self.renderer.take().map_or_else(Renderer::headless, Ok)?;
        renderer.set_samples(shot.framing.samples)?;
        renderer.set_look(&look)?;
        let mut warnings = Vec::new();
        let has_frames = renderer.shows_start();
        let time = |moves_made| if has_frames { moves_made as f64 / MOVES_A_SECOND } else { 0.0 };
        while let Some(by) = replay.take_move(&mut game)? {
            let scene = Scene { time: time(replay.taken - 1), ..game.scene() };
            renderer.skip(&shot.framing.adjust(scene), [width, height].into())?;
            replay.tick(&mut game, by, |text| warnings.push(text.into()))?;
        }
        let scene = Scene { time: time(replay.taken), ..game.scene() };
        let picture = renderer.capture(&shot.framing.adjust(scene), width, height)?;
        warnings.extend(renderer.last_stats().horizon.map(over_budget));
        self.renderer = Some(renderer);
        Ok(Taken {
            picture,
            goal_reached: game.goal_reached(),
            warnings,
            #[cfg(feature = "app")]
            look,
        })
    }

    /// With the level's parameters, and then the shot's.
    fn look(&mut self, shot: &Shot, world: &World) -> Result<Look, Error> {
        let folder = shot.find_look(world)?;
        let mut look = match &self.look {
            Some((last, look)) if *last == folder => look.clone(),
            _ => Look::open(&folder)?,
        };
        self.look = Some((folder, look.clone()));
        look.apply_level_params(world);
        shot.params.iter().try_for_each(|(name, value)| look.set_param(name, value))?;
        Ok(look)
    }
}

pub(crate) fn over_budget(distance: f64) -> String {
    format!(
        "the picture is over the work budget, so it ends {distance:.3} view units from the centre"
    )
}
