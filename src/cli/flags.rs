//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use glam::{DMat2, DVec2};

use super::values::{self, Resolution};
use crate::app::{LookChoice, WindowChoice, terminal};
use crate::assets::moves::{self, Input};
use crate::assets::{Error, Image};
use crate::game::Game;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::shot::{Framing, Moves, Shot, Start};
use crate::testing::Leeway;
use crate::world::World;

#[derive(Args)]
#[command(next_help_heading = "Start")]
pub(super) struct StartFlags {
    /// Start in this room
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    room: Option<String>,
    /// Start at this point of the room
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point)]
    at: Option<DVec2>,
    /// Start with this matrix from room to view directions, row by row
    #[arg(long, value_name = "A,B,C,D", allow_hyphen_values = true, value_parser = values::frame)]
    frame: Option<DMat2>,
}

impl StartFlags {
    /// Loads a level, and starts a game in it.
    pub fn game(&self, level: &Path) -> Result<Game, Error> {
        self.start().game(World::load(level)?)
    }

    pub fn start(&self) -> Start {
        Start { room: self.room.clone(), at: self.at, frame: self.frame }
    }
}

#[derive(Args)]
pub(super) struct WindowFlags {
    /// Width and height of the window in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Resolution>,
    /// Draw every pixel while the player moves, however slowly the frames come
    #[arg(long)]
    full_resolution: bool,
    /// Make no sound, and open no sound device
    #[arg(long)]
    mute: bool,
}

impl WindowFlags {
    pub fn choice(&self) -> Result<WindowChoice, Error> {
        let size = self.size.map(Resolution::within_limit).transpose()?;
        Ok(WindowChoice { size, may_scale: !self.full_resolution, is_silent: self.mute })
    }
}

#[derive(Args)]
pub(super) struct LookFlags {
    /// A built-in look or a folder of shaders [default: the level's, else default]
    #[arg(long, value_name = "NAME_OR_FOLDER", value_hint = ValueHint::DirPath)]
    look: Option<PathBuf>,
    /// Set a parameter of the look to numbers or a colour; may be repeated
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = values::param)]
    params: Vec<(String, Vec<f64>)>,
}

impl LookFlags {
    pub fn choice(&self) -> LookChoice {
        LookChoice { look: self.look.clone(), params: self.params.clone() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub(super) struct PictureFlags {
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    pub size: Resolution,
    /// Height of the picture in view units [default: the level's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::view)]
    view: Option<f64>,
    #[command(flatten)]
    look: LookFlags,
    /// Samples in each pixel: 4 smooths the edges
    #[arg(long, value_name = "1|4", default_value = "4", value_parser = values::samples)]
    samples: u32,
    /// Leave out the player's body
    #[arg(long)]
    hide_player: bool,
    /// The look's clock, in seconds
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = values::time)]
    time: f64,
}

impl PictureFlags {
    /// A renderer with the look and the samples. Bad input is reported before a missing adapter.
    pub fn renderer(&self, world: &World) -> Result<Renderer, Error> {
        self.size.within_limit()?;
        let look = self.look.choice().load(world)?;
        terminal::warn_of_look(&look);
        let mut renderer = Renderer::headless()?;
        renderer.set_samples(self.samples)?;
        renderer.set_look(&look)?;
        Ok(renderer)
    }

    /// The scene with the zoom, the clock and the player as the flags want them.
    pub fn adjust<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        self.framing().adjust(scene)
    }

    pub fn capture(&self, renderer: &mut Renderer, scene: Scene<'_>) -> Result<Image, Error> {
        let [width, height] = self.size.within_limit()?;
        renderer.capture(&self.adjust(scene), width, height)
    }

    pub fn shot(self, level: PathBuf, start: &StartFlags, moves: Option<PathBuf>) -> Shot {
        Shot {
            folder: PathBuf::new(),
            level,
            start: start.start(),
            moves: moves.map(Moves::File).unwrap_or_default(),
            framing: self.framing(),
            look: self.look.look,
            params: self.look.params,
        }
    }

    fn framing(&self) -> Framing {
        let Self { size, view, samples, hide_player, time, .. } = *self;
        Framing { size, view, samples, hide_player, time }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Comparison")]
pub(super) struct LeewayFlags {
    /// How far red, green, blue or alpha may be off, of 255, before a pixel differs
    #[arg(long, value_name = "N")]
    tolerance: Option<u8>,
    /// How many pixels may differ
    #[arg(long, value_name = "N")]
    max_pixels: Option<u64>,
    /// Forgive an edge that has moved by a pixel, as edges do from one driver to another
    #[arg(long)]
    edges: bool,
}

impl LeewayFlags {
    /// Each flag that is given replaces that part.
    pub fn over(&self, leeway: Leeway) -> Leeway {
        Leeway {
            tolerance: self.tolerance.unwrap_or(leeway.tolerance),
            max_pixels: self.max_pixels.unwrap_or(leeway.max_pixels),
            edges: self.edges || leeway.edges,
        }
    }
}

/// The moves of a `--moves` flag.
pub(super) fn read_moves(file: &Path) -> Result<Vec<Input>, Error> {
    moves::read_moves(&moves::open(file)?)
}
