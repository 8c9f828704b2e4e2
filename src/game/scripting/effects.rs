//! What a script can give the ear and the eye.

use rhai::{Dynamic, Engine, Map};

use super::actors::color;
use super::host::{self, game, thrown};
use crate::assets::quoted;
use crate::game::actor::ActorId;
use crate::script::meter::spend;
use crate::script::{Outcome, number};

/// Of any of these, in operations.
const EFFECT_WORK: usize = 50;
/// How far sparks fly, in view units, if the script does not say.
const USUAL_BURST: f64 = 1.0;

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("play", |name: &str| play(name, None, Map::new()));
    engine.register_fn("play", |name: &str, keys: Map| play(name, None, keys));
    engine.register_fn("play", |name: &str, from: Dynamic| play(name, Some(from), Map::new()));
    engine.register_fn("play", |name: &str, from: Dynamic, keys: Map| play(name, Some(from), keys));
    engine.register_fn("stop", |name: &str| {
        game(|game| game.stop(name).map_err(thrown).and_then(|()| spend(EFFECT_WORK)))
    });
    engine.register_fn("music", || music(None, 0.0));
    engine.register_fn("music", |(): ()| music(None, 0.0));
    engine.register_fn("music", |name: &str| music(Some(name), 1.0));
    engine.register_fn("music", |name: &str, volume: Dynamic| music(Some(name), number(&volume)?));
    engine.register_fn("volume", |name: &str, volume: Dynamic| {
        game(|game| {
            game.set_volume(name, number(&volume)?).map_err(thrown)?;
            spend((game.volumes.len() + game.world.rooms.len()) / 4)
        })
    });

    engine.register_fn("burst", |at: Dynamic, paint: Dynamic| burst(&at, &paint, USUAL_BURST));
    engine.register_fn("burst", |at: Dynamic, paint: Dynamic, radius: Dynamic| {
        burst(&at, &paint, number(&radius)?)
    });
    engine
        .register_fn("flash", |paint: Dynamic| game(|game| color(&paint).map(|it| game.flash(it))));
}

fn play(name: &str, from: Option<Dynamic>, keys: Map) -> Outcome<()> {
    game(|game| {
        let mut options = game.usual_options();
        for (key, value) in keys {
            match &*key {
                "volume" => options.volume = number(&value)?,
                "pitch" => options.pitch = number(&value)?,
                "range" => options.range = number(&value)?,
                other => {
                    let keys = "`volume`, `pitch` and `range`";
                    Err(format!("`play` has no key {}; its keys are {keys}", quoted(other)))?;
                }
            }
        }
        let carrier = from.as_ref().and_then(|it| it.read_lock::<ActorId>().map(|id| *id));
        let from = from.map(|it| host::place(game, &it)).transpose()?.map(|it| (it, carrier));
        game.play_with(name, from, options).map_err(thrown)?;
        spend(EFFECT_WORK)
    })
}

fn music(name: Option<&str>, volume: f64) -> Outcome<()> {
    game(|game| game.set_music(name, volume).map_err(thrown))
}

fn burst(at: &Dynamic, paint: &Dynamic, radius: f64) -> Outcome<()> {
    game(|game| {
        game.burst(host::place(game, at)?, color(paint)?, radius).map_err(thrown)?;
        spend(EFFECT_WORK)
    })
}
