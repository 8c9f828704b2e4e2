//! What a script can do with actors and their state.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, ImmutableString};

use super::host::{self, StateOf, game, thrown};
use crate::assets::{Color, no_such, quoted};
use crate::game::actor::{Actor, ActorId};
use crate::game::play::Game;
use crate::level::MOST_SCRIPTS;
use crate::script::meter::spend;
use crate::script::{Outcome, Script, number, switch, vector, wrong_type};
use crate::world::Pose;

/// Of putting an actor in the world, in operations.
const PUT_WORK: usize = 100;

type Field<T> = (&'static str, fn(&mut Actor) -> &mut T);

const NUMBERS: [Field<f64>; 9] = [
    ("radius", |it| &mut it.radius),
    ("bounce", |it| &mut it.bounce),
    ("drag", |it| &mut it.drag),
    ("mass", |it| &mut it.mass),
    ("speed", |it| &mut it.speed),
    ("light", |it| &mut it.light),
    ("volume", |it| &mut it.volume),
    ("image_frame", |it| &mut it.image_frame),
    ("fps", |it| &mut it.fps),
];
const SWITCHES: [Field<bool>; 2] = [("solid", |it| &mut it.solid), ("hidden", |it| &mut it.hidden)];

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<ActorId>("actor").register_type_with_name::<StateOf>("state");
    engine.register_fn("==", |a: ActorId, b: ActorId| a == b);
    engine.register_fn("!=", |a: ActorId, b: ActorId| a != b);
    for sign in ["==", "!="] {
        let fault = "an actor is no text: compare it with `player`, or compare its `name`";
        engine.register_fn(sign, move |_: ActorId, _: &str| Outcome::<bool>::Err(fault.into()));
    }
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |id: ActorId| game(|game| Ok(label(game, id))));
    }
    register_properties(engine);
    register_state(engine);

    engine.register_fn("spawn", |at: Dynamic| {
        game(|game| spawned(game, &at, |game, pose| game.spawn(Actor::new(pose))))
    });
    engine.register_fn("spawn", |name: &str, at: Dynamic| {
        game(|game| spawned(game, &at, |game, pose| game.spawn_copy(name, pose)))
    });
    engine.register_fn("remove", |id: ActorId| game(|game| remove(game, id)));
    engine.register_fn("actors", || game(|game| listed(game, None)));
    engine.register_fn("actors", |name: &str| game(|game| listed(game, Some(name))));
    engine.register_fn("actor", |name: &str| {
        game(|game| Ok(listed(game, Some(name))?.into_iter().next().unwrap_or_default()))
    });
}

fn register_properties(engine: &mut Engine) {
    NUMBERS.into_iter().for_each(|it| field(engine, it, number));
    field(engine, ("velocity", |it| &mut it.velocity), vector);
    SWITCHES.into_iter().for_each(|it| field(engine, it, switch));

    getter(engine, "facing", |game, id| Ok(game.actor(id).map_err(thrown)?.facing));
    setter(engine, "facing", |game, id, value| {
        let (facing, body) = (vector(value)?, game.body_of(id).map_err(thrown)?);
        game.bodies[body].is_turned = true;
        change(game, id, |it| it.facing = facing)
    });
    getter(engine, "color", |game, id| Ok(game.actor(id).map_err(thrown)?.color.to_string()));
    setter(engine, "color", |game, id, value| {
        let color = color(value)?;
        change(game, id, |it| it.color = color)
    });
    getter(engine, "place", |game, id| Ok(game.actor(id).map_err(thrown)?.pose));
    setter(engine, "place", |game, id, value| {
        let pose = host::place(game, value)?;
        // One that was kept may since have had a portal put through it.
        let pose = game.world.place(pose.room, pose.at, pose.frame);
        change(game, id, |it| it.pose = pose)
    });
    setter(engine, "at", |game, id, value| {
        let old = game.actor(id).map_err(thrown)?.pose;
        let pose = game.world.pose(old.room(), vector(value)?, old.frame).map_err(thrown)?;
        change(game, id, |it| it.pose = pose)
    });
    getter(engine, "name", |game, id| Ok(game.actor_name(id).unwrap_or_default().to_owned()));
    getter(engine, "exists", |game, id| Ok(exists(game, id)));
    getter(engine, "state", |_, id| Ok(StateOf(id)));
    setter(engine, "script", give_scripts);
}

fn register_state(engine: &mut Engine) {
    fn get(&mut StateOf(id): &mut StateOf, name: &str) -> Outcome<Dynamic> {
        game(|game| game.scripts.instance(game.body_of(id).map_err(thrown)?).state.get(name))
    }
    fn set(&mut StateOf(id): &mut StateOf, name: ImmutableString, value: Dynamic) -> Outcome<()> {
        game(|game| {
            let (body, mut kept) = (game.body_of(id).map_err(thrown)?, game.scripts.kept);
            game.scripts.instance(body).state.set(name, value, &mut kept)?;
            game.scripts.kept = kept;
            Ok(())
        })
    }
    FuncRegistration::new_index_getter().register_into_engine(engine, get);
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
    engine.register_fn("contains", |of: &mut StateOf, name: &str| {
        get(of, name).map(|it| !it.is_unit())
    });
}

fn getter<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    name: &str,
    get: impl Fn(&mut Game, ActorId) -> Outcome<T> + Send + Sync + 'static,
) {
    let get = move |id: &mut ActorId| game(|game| get(game, *id));
    FuncRegistration::new_getter(name).register_into_engine(engine, get);
}

/// The handle itself does not change, so this works on `me`, which is a constant.
fn setter(
    engine: &mut Engine,
    name: &str,
    set: impl Fn(&mut Game, ActorId, &Dynamic) -> Outcome<()> + Send + Sync + 'static,
) {
    let set = move |id: &mut ActorId, value: Dynamic| game(|game| set(game, *id, &value));
    FuncRegistration::new_setter(name).with_purity(true).register_into_engine(engine, set);
}

fn field<T: Copy + Send + Sync + 'static>(
    engine: &mut Engine,
    (name, field): Field<T>,
    read: fn(&Dynamic) -> Outcome<T>,
) {
    getter(engine, name, move |game, id| Ok(*field(&mut game.actor(id).map_err(thrown)?)));
    setter(engine, name, move |game, id, value| {
        let value = read(value)?;
        change(game, id, |it| *field(it) = value)
    });
}

fn change(game: &mut Game, id: ActorId, change: impl FnOnce(&mut Actor)) -> Outcome<()> {
    let before = game.work;
    game.change_actor(id, change).map_err(thrown)?;
    spend(4 * (game.work - before))
}

pub(super) fn color(value: &Dynamic) -> Outcome<Color> {
    let text = value.as_immutable_string_ref().map_err(|_| wrong_type("a colour", value))?;
    let help = "write `\"#rgb\"`, `\"#rrggbb\"` or a CSS name";
    Ok(Color::parse(&text).ok_or_else(|| format!("{} is not a colour; {help}", quoted(&text)))?)
}

fn exists(game: &Game, id: ActorId) -> bool {
    game.body_of(id).is_ok_and(|body| !game.scripts.is_leaving(body))
}

fn label(game: &Game, id: ActorId) -> String {
    match game.actor_name(id) {
        _ if id == game.player() => "the player".into(),
        _ if game.body_of(id).is_err() => "a removed actor".into(),
        name => name.unwrap_or("an actor").into(),
    }
}

fn spawned(
    game: &mut Game,
    at: &Dynamic,
    spawn: impl FnOnce(&mut Game, Pose) -> Result<ActorId, crate::assets::Error>,
) -> Outcome<ActorId> {
    let (pose, before) = (host::place(game, at)?, game.work);
    let id = spawn(game, game.world.place(pose.room, pose.at, pose.frame)).map_err(thrown)?;
    spend(PUT_WORK + 4 * (game.work - before)).map(|()| id)
}

/// Removing one twice is no fault, as two shots may hit it in one tick.
fn remove(game: &mut Game, id: ActorId) -> Outcome<()> {
    if let Some(body) = game.body_of(id).ok().filter(|_| exists(game, id)) {
        game.must_be_actor(body).map_err(thrown)?;
        game.scripts.instance(body).is_leaving = true;
        game.scripts.leaving.push(id);
    }
    spend(PUT_WORK / 4)
}

fn listed(game: &Game, name: Option<&str>) -> Outcome<Array> {
    spend(game.bodies.actor_places().count() / 4)?;
    let is_wanted =
        |&id: &ActorId| exists(game, id) && name.is_none_or(|_| game.actor_name(id) == name);
    let found: Array = game.actors().filter(is_wanted).map(Dynamic::from).collect();
    if let Some(name) = name.filter(|name| found.is_empty() && !game.templates.contains_key(*name))
    {
        return Err(thrown(no_such("actor", name, game.templates.keys().map(String::as_str))));
    }
    spend(found.len()).map(|()| found)
}

/// A script reads no file, so it can give only what is built in, or what the level has named.
fn give_scripts(game: &mut Game, id: ActorId, value: &Dynamic) -> Outcome<()> {
    let body = game.body_of(id).map_err(thrown)?;
    let names = value.read_lock::<Array>().map_or_else(|| vec![value.clone()], |list| list.clone());
    if names.len() > MOST_SCRIPTS {
        return Err(format!("this passes the limit of {MOST_SCRIPTS} scripts in a list").into());
    }
    let file = |name: &Dynamic| -> Outcome<usize> {
        let name =
            name.as_immutable_string_ref().map_err(|_| wrong_type("a script's name", name))?;
        let built_in = Script::built_in(&name);
        let file = built_in.clone().or_else(|| Some(game.world.folder.as_ref()?.join(&name)));
        if let Some(known) = file.and_then(|file| game.scripts.find(&file.to_string())) {
            return Ok(known);
        }
        let script = built_in.and_then(|file| Script::read(&file).ok()).ok_or_else(|| {
            format!("{} is neither built in nor a script that the level names", quoted(&name))
        })?;
        Ok(game.scripts.enrol(&Arc::new(script)))
    };
    let files = names.iter().map(file).collect::<Outcome<_>>()?;
    game.scripts.give(body, files);
    spend(PUT_WORK)
}
