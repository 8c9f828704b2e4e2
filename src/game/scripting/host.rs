//! How a function that a script calls comes to the game, and the values that pass between them.

use std::cell::Cell;

use rhai::{Dynamic, EvalAltResult};

use crate::assets::Error;
use crate::game::actor::ActorId;
use crate::game::play::Game;
use crate::script::{Outcome, meter::spend, wrong_type};
use crate::world::Pose;

/// Of an error, in operations. Its advice may compare a name with thousands.
const FAULT_WORK: usize = 10_000;

scoped_tls_hkt::scoped_thread_local!(static mut GAME: Game);

thread_local! {
    /// The actor whose script is running, and the player.
    static RUNNING: Cell<Option<[ActorId; 2]>> = const { Cell::new(None) };
}

/// An actor's `state`.
#[derive(Clone, Copy)]
pub(super) struct StateOf(pub ActorId);

/// Lends the game to the functions that a script calls while it runs as an actor.
pub(super) fn lend<T>(game: &mut Game, me: ActorId, run: impl FnOnce() -> T) -> T {
    RUNNING.set(Some([me, game.player()]));
    GAME.set(game, run)
}

pub(super) fn game<T>(work: impl FnOnce(&mut Game) -> Outcome<T>) -> Outcome<T> {
    GAME.with(work)
}

pub(super) fn me() -> ActorId {
    RUNNING.get().expect("a script runs only while the game is lent")[0]
}

pub(super) fn global(name: &str) -> Option<Dynamic> {
    let [me, player] = RUNNING.get()?;
    Some(match name {
        "me" => Dynamic::from(me),
        "player" => Dynamic::from(player),
        "state" => Dynamic::from(StateOf(me)),
        "level" => Dynamic::from(StateOf(player)),
        _ => None?,
    })
}

/// A place, or that of an actor.
pub(super) fn place(game: &Game, value: &Dynamic) -> Outcome<Pose> {
    match (value.read_lock::<ActorId>(), value.read_lock::<Pose>()) {
        (Some(id), _) => Ok(game.actor(*id).map_err(thrown)?.pose),
        (_, Some(pose)) => Ok(*pose),
        _ => Err(wrong_type("an actor or a `place(room, at)`", value)),
    }
}

pub(super) fn thrown(error: Error) -> Box<EvalAltResult> {
    // A script can catch it and try again. If the work has run out, its next operation fails.
    _ = spend(FAULT_WORK);
    error.to_string().into()
}

/// `()` for `None`.
pub(super) fn maybe<T: Clone + Send + Sync + 'static>(value: Option<T>) -> Dynamic {
    value.map(Dynamic::from).unwrap_or_default()
}
