//! What a script can do to the game as a whole: time, input, chance, doors, lamps and text.

use rhai::{Dynamic, Engine};

use super::host::{self, game, thrown};
use super::roster::Timer;
use crate::game::body::TICK;
use crate::game::events::EventKind;
use crate::game::play::Game;
use crate::level::onward_fault;
use crate::script::meter::{over_limit, spend};
use crate::script::{Hook, Outcome, number};

/// Of one actor.
const MOST_TIMERS: usize = 64;
/// Of a timer's or a counter's name, in bytes.
const LONGEST_NAME: usize = 256;
/// Characters a second, for a text that is given no time.
const READING_SPEED: f64 = 15.0;
/// Of one event, in operations, so that a tick has few.
const EVENT_WORK: usize = 500;

pub(super) fn register(engine: &mut Engine) {
    register_time(engine);
    register_chance(engine);
    register_display(engine);
    engine.register_fn("held", |button: &str| game(|game| Ok(game.is_held(button))));
    engine.register_fn("pointer", || game(|game| Ok(game.pointer())));

    for (name, open) in [("open", true), ("close", false)] {
        engine.register_fn(name, move |door: &str| {
            game(|game| {
                let count = game.rules.locks.named(door).map_err(thrown)?.len();
                let changes = game.rules.locks.changes;
                game.set_door(door, Some(open)).map_err(thrown)?;
                spend(10 * count + EVENT_WORK * (game.rules.locks.changes - changes) as usize)
            })
        });
    }
    engine.register_fn("is_open", |door: &str| game(|game| game.is_open(door).map_err(thrown)));
    engine.register_fn("lamp", |name: &str, strength: Dynamic| {
        game(|game| {
            game.set_light(name, number(&strength)?).map_err(thrown)?;
            spend((game.lights.len() + game.world.rooms.len()) / 4)
        })
    });

    engine.register_fn("restart", || {
        game(|game| {
            game.scripts.wants_restart = true;
            Ok(())
        })
    });
    engine.register_fn("win", || end(Game::win, None));
    engine.register_fn("go_to", |level: &str| end(Game::win, Some(level)));
    engine.register_fn("leave", || end(Game::leave, None));
    engine.register_fn("leave", |level: &str| end(Game::leave, Some(level)));
}

fn register_time(engine: &mut Engine) {
    engine.register_fn("ticks", || game(|game| Ok(game.ticks() as i64)));
    engine.register_fn("time", || game(|game| Ok(game.ticks() as f64 / TICK.recip())));
    for (function, repeats) in [("after", false), ("every", true)] {
        engine.register_fn(function, move |seconds: Dynamic, name: &str| {
            game(|game| {
                let ticks = (number(&seconds)? / TICK).max(1.0);
                let (due, period) = (game.ticks() as f64 + ticks, repeats.then_some(ticks));
                let body = game.body_of(host::me()).map_err(thrown)?;
                if !game.scripts.has(body, Hook::Timer) {
                    return Err("a timer calls `fn timer(name)`, and there is none here".into());
                }
                let timers = other_timers(game, short(name)?)?;
                if timers.len() == MOST_TIMERS {
                    return Err(over_limit(format!(
                        "this passes the limit of {MOST_TIMERS} timers"
                    )));
                }
                timers.push(Timer { name: name.into(), due, period });
                Ok(())
            })
        });
    }
    engine.register_fn("cancel", |name: &str| game(|game| other_timers(game, name).map(drop)));
}

/// The running actor's timers, less any of this name.
fn other_timers<'a>(game: &'a mut Game, name: &str) -> Outcome<&'a mut Vec<Timer>> {
    let timers = &mut game.scripts.instance(game.body_of(host::me()).map_err(thrown)?).timers;
    timers.retain(|timer| timer.name != name);
    spend(timers.len()).map(|()| timers)
}

fn short(name: &str) -> Outcome<&str> {
    match name.len() <= LONGEST_NAME {
        true => Ok(name),
        false => Err(format!("a name is limited to {LONGEST_NAME} bytes").into()),
    }
}

fn register_chance(engine: &mut Engine) {
    engine.register_fn("random", || game(|game| Ok(random(game))));
    engine.register_fn("random", |least: Dynamic, most: Dynamic| {
        let (least, most) = (number(&least)?, number(&most)?);
        game(|game| Ok(least + (most - least) * random(game)))
    });
    engine.register_fn("seed", |seed: Dynamic| {
        game(|game| number(&seed).map(|seed| game.scripts.random = seed.to_bits()))
    });
}

/// From 0 to just under 1, by SplitMix64. Saved games replay only while this stays as it is.
fn random(game: &mut Game) -> f64 {
    game.scripts.random = game.scripts.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mix = |bits: u64, (shift, factor): (u32, u64)| (bits ^ bits >> shift).wrapping_mul(factor);
    let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
    (rounds.into_iter().fold(game.scripts.random, mix) >> 11) as f64 / (1_u64 << 53) as f64
}

fn register_display(engine: &mut Engine) {
    fn say(text: &str, seconds: f64) -> Outcome<()> {
        game(|game| spend(EVENT_WORK + text.len()).map(|()| game.say(text, seconds)))
    }
    fn print(text: &str) {
        // Rhai takes no error from here. If the work has run out, its next operation fails.
        _ = game(|game| {
            spend(EVENT_WORK + text.len())?;
            let room = game.actor(host::me()).map_or(game.pose(), |it| it.pose).room();
            game.events.tell(EventKind::Print, room, text.into());
            Ok(())
        });
    }
    engine.register_fn("say", |text: &str| {
        say(text, 2.0 + text.chars().count() as f64 / READING_SPEED)
    });
    engine.register_fn("say", |text: &str, seconds: Dynamic| say(text, number(&seconds)?));
    engine.register_fn("counter", |name: &str, value: Dynamic| {
        let value = if value.is_unit() { None } else { Some(number(&value)?) };
        game(|game| game.set_counter(short(name)?, value).map_err(thrown))
    });
    engine.on_print(print).on_debug(|text, _, _| print(text));
}

fn end(how: fn(&mut Game, Option<&str>), next: Option<&str>) -> Outcome<()> {
    game(|game| {
        next.map_or(Ok(()), |path| require_level(game, path))?;
        how(game, next);
        Ok(())
    })
}

/// Once the level has ended, the path is not used.
fn require_level(game: &Game, path: &str) -> Outcome<()> {
    let is_used = game.rules.areas.end.is_none();
    match is_used.then(|| onward_fault(game.world.folder.as_ref(), path)).flatten() {
        Some(fault) => spend(EVENT_WORK).and(Err(fault.into())),
        None => Ok(()),
    }
}
