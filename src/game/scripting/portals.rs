//! What a script can do to portals.

use glam::DVec2;
use rhai::{Dynamic, Engine, Map};

use super::actors::color;
use super::host::{self, game, maybe, thrown};
use super::space::room;
use crate::assets::{Color, Error, limits, quoted};
use crate::game::play::Game;
use crate::script::meter::spend;
use crate::script::{Outcome, number, switch, vector};
use crate::world::{Glue, Pose};

/// Of any edit, in operations.
const EDIT_WORK: usize = 200;

pub(super) fn register(engine: &mut Engine) {
    let link = |from: &str, to: &str, glue| edit(|game| game.link(from, to, glue));
    engine.register_fn("link", move |from: &str, to: &str| link(from, to, Glue::default()));
    engine.register_fn("link", move |from: &str, to: &str, keys: Map| link(from, to, glue(keys)?));
    engine.register_fn("unlink", |side: &str| edit(|game| game.unlink(side)));
    engine.register_fn("remove_portal", |name: &str| edit(|game| game.remove_portal(name)));
    engine.register_fn("has_portal", |name: &str| game(|game| Ok(game.has_portal(name))));
    engine.register_fn("put_portal", |name: &str, room: &str, a: Dynamic, b: Dynamic| {
        put(name, room, [vector(&a)?, vector(&b)?])
    });
    engine.register_fn(
        "shoot_portal",
        |name: &str, from: Dynamic, way: Dynamic, width: Dynamic| {
            shoot(name, &from, vector(&way)?, number(&width)?, None)
        },
    );
    engine.register_fn(
        "shoot_portal",
        |name: &str, from: Dynamic, way: Dynamic, width: Dynamic, paint: Dynamic| {
            shoot(name, &from, vector(&way)?, number(&width)?, Some(color(&paint)?))
        },
    );
    engine.register_fn("fit_portal", |name: &str, from: Dynamic, way: Dynamic, width: Dynamic| {
        fit(name, &from, vector(&way)?, number(&width)?)
    });
}

fn edit<T>(edit: impl FnOnce(&mut Game) -> Result<T, Error>) -> Outcome<T> {
    game(|game| {
        let before = game.work;
        let result = edit(game).map_err(thrown);
        spend(EDIT_WORK + 4 * (game.work - before))?;
        result
    })
}

fn put(name: &str, in_room: &str, ends: [DVec2; 2]) -> Outcome<()> {
    let room = game(|game| room(game, in_room))?;
    edit(|game| game.put_portal(room, name, ends, None))
}

fn shoot(
    name: &str,
    from: &Dynamic,
    way: DVec2,
    width: f64,
    color: Option<Color>,
) -> Outcome<bool> {
    let from = game(|game| host::place(game, from))?;
    edit(|game| game.shoot_portal(name, from, ray(way), width, color))
}

fn fit(name: &str, from: &Dynamic, way: DVec2, width: f64) -> Outcome<Dynamic> {
    let from = game(|game| host::place(game, from))?;
    edit(|game| {
        let fitted = game.fit_portal(name, from, ray(way), width)?;
        Ok(maybe(fitted.map(|(Pose { room, frame, .. }, [a, b])| {
            // Clear of the wall even where the portal lies a little off it.
            let (out, along) = ((b - a).perp(), (frame * (b - a)).normalize());
            let place = game.world.place(room, a.midpoint(b) + out / 400.0, frame);
            let normal = along.perp() * frame.determinant().signum();
            Map::from([
                ("place".into(), Dynamic::from(place)),
                ("normal".into(), Dynamic::from(normal)),
            ])
        })))
    })
}

fn ray(way: DVec2) -> DVec2 {
    way.normalize_or_zero() * limits::MOVE_LENGTH / 10.0
}

fn glue(keys: Map) -> Outcome<Glue> {
    let mut glue = Glue::default();
    for (key, value) in keys {
        match &*key {
            "mirror" => glue.mirror = switch(&value)?,
            "one_way" => glue.one_way = switch(&value)?,
            "stretch" => glue.stretch = number(&value)?,
            "shear" => glue.shear = number(&value)?,
            other => {
                let keys = "`mirror`, `stretch`, `shear` and `one_way`";
                Err(format!("a link has no key {}; its keys are {keys}", quoted(other)))?;
            }
        }
    }
    Ok(glue)
}
