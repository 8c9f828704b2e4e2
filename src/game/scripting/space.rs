//! What a script can ask of the space: places, rays, sight and paths.

use glam::{DMat2, DVec2};
use rhai::{Array, Dynamic, Engine, FuncRegistration, Map};

use super::host::{self, game, maybe, thrown};
use crate::assets::{limits, no_such};
use crate::game::actor::ActorId;
use crate::game::body::TICK;
use crate::game::play::Game;
use crate::level::{ItemKind, Outline, keys::Range};
use crate::script::meter::{self, spend};
use crate::script::{Outcome, number, vector};
use crate::space::motion::clear_of_walls;
use crate::space::sight::{Query, Sight};
use crate::space::{Obstacles, Space, Struck};
use crate::world::{Pose, Purpose, RoomId};

/// The wedges that one look may take. The nearest are kept.
const SIGHT_BUDGET: usize = 5_000;
/// Of a wedge, in operations.
const WEDGE_WORK: usize = 4;

type Property = (&'static str, fn(&Game, Pose) -> Dynamic);

/// Of a place, and of an actor.
const PROPERTIES: [Property; 4] = [
    ("room", |game, pose| game.world.room_name(pose.room()).into()),
    ("at", |_, pose| Dynamic::from(pose.at)),
    ("size", |_, pose| pose.size().into()),
    ("mirrored", |_, pose| pose.is_mirrored().into()),
];

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Pose>("place");
    for (name, get) in PROPERTIES {
        let of_place = move |pose: &mut Pose| game(|game| Ok(get(game, *pose)));
        let of_actor = move |id: &mut ActorId| {
            game(|game| Ok(get(game, game.actor(*id).map_err(thrown)?.pose)))
        };
        FuncRegistration::new_getter(name).register_into_engine(engine, of_place);
        FuncRegistration::new_getter(name).register_into_engine(engine, of_actor);
    }
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |it: Pose| {
            game(|game| Ok(format!("{} {}", game.world.room_name(it.room()), it.at)))
        });
    }
    engine.register_fn("place", |name: &str, at: Dynamic| {
        game(|game| {
            game.world.pose(room(game, name)?, vector(&at)?, DMat2::IDENTITY).map_err(thrown)
        })
    });
    engine.register_fn("tag_at", |place: Dynamic| game(|game| tag_at(game, &place)));
    engine.register_fn("to_room", |of: Dynamic, vector: Dynamic| {
        carried(&of, &vector, |it| it.inverse())
    });
    engine.register_fn("to_view", |of: Dynamic, vector: Dynamic| carried(&of, &vector, |it| it));
    engine.register_fn("moved", |from: Dynamic, by: Dynamic| game(|game| moved(game, &from, &by)));
    engine.register_fn("cast", |from: Dynamic, by: Dynamic| game(|game| cast(game, &from, &by)));

    engine.register_fn("see", |from: Dynamic, what: Dynamic| {
        game(|game| see(game, &from, &what, None))
    });
    engine.register_fn("see", |from: Dynamic, what: Dynamic, range: Dynamic| {
        game(|game| see(game, &from, &what, Some(&range)))
    });
    engine.register_fn("visible", |from: Dynamic| game(|game| visible(game, &from, None)));
    engine.register_fn("visible", |from: Dynamic, range: Dynamic| {
        game(|game| visible(game, &from, Some(&range)))
    });

    engine
        .register_fn("path", |from: Dynamic, to: Dynamic| game(|game| path(game, &from, &to, 0.0)));
    engine.register_fn("path", |from: Dynamic, to: Dynamic, radius: Dynamic| {
        game(|game| path(game, &from, &to, number(&radius)?))
    });
    engine.register_fn("toward", |goal: Dynamic| game(|game| toward(game, &goal)));
}

pub(super) fn room(game: &Game, name: &str) -> Outcome<RoomId> {
    spend(game.world.rooms.len() / 8)?;
    let names = game.world.rooms.iter().map(|room| room.name.as_str());
    game.world.room(name).ok_or_else(|| thrown(no_such("room", name, names)))
}

/// Of the topmost shape there that has one, or else of the floor.
fn tag_at(game: &Game, place: &Dynamic) -> Outcome<f64> {
    let Pose { room, at, .. } = host::place(game, place)?;
    let (scenery, mut sides) = (&game.world.scenery[room], 0);
    let tags = scenery.shapes.iter().enumerate().filter_map(|(number, shape)| {
        let tag = game.world.items.tag(ItemKind::Shape, room, number)?;
        sides += shape.rings().map(Outline::sides).sum::<usize>();
        shape.holds(at).then_some((shape.layer, tag))
    });
    let top = tags.max_by_key(|&(layer, _)| layer).map_or(scenery.floor_tag, |(_, tag)| tag);
    spend(10 + (scenery.shapes.len() + sides) / 4).map(|()| top)
}

fn carried(of: &Dynamic, value: &Dynamic, map: fn(DMat2) -> DMat2) -> Outcome<DVec2> {
    game(|game| Ok(map(host::place(game, of)?.frame) * vector(value)?))
}

fn moved(game: &mut Game, from: &Dynamic, by: &Dynamic) -> Outcome<Pose> {
    let (from, by) = (host::place(game, from)?, vector(by)?);
    let cast = Space::from(&*game).cast(from, by, Obstacles::Hard).map_err(thrown)?;
    spend(10 + cast.work()).map(|()| cast.pose)
}

fn cast(game: &mut Game, from: &Dynamic, by: &Dynamic) -> Outcome<Map> {
    let (from, by, mut work) = (host::place(game, from)?, vector(by)?, 20);
    let (cast, actor) = game.cast_counting(from, by, Obstacles::Hard, &mut work).map_err(thrown)?;
    spend(work)?;
    Ok(Map::from([
        ("place".into(), Dynamic::from(cast.pose)),
        ("distance".into(), cast.distance.into()),
        ("hit".into(), maybe(cast.struck.map(Struck::as_str))),
        ("normal".into(), maybe(cast.hit)),
        ("actor".into(), maybe(actor)),
    ]))
}

/// With no range, as far as the picture is high.
fn look<T>(
    game: &mut Game,
    from: &Dynamic,
    range: Option<&Dynamic>,
    read: impl FnOnce(&Game, &Sight, f64) -> Outcome<T>,
) -> Outcome<T> {
    let far = range.map_or(Ok(game.world.style.view.min(limits::COORDINATE)), number)?;
    Range::LENGTH.check("range", far).map_err(thrown)?;
    let (eye, range) = (host::place(game, from)?, DVec2::splat(far));
    let (mut sight, doors) = (std::mem::take(&mut game.scripts.sight), &game.rules.locks.open);
    sight.unfold(
        &game.world,
        Query { eye, range, purpose: Purpose::Opaque, doors, budget: SIGHT_BUDGET },
    );
    // A look that runs out of budget may have been begun many times.
    let wedges = if sight.horizon.is_some() { 8 * SIGHT_BUDGET } else { sight.wedges.len() };
    let read =
        spend(20 + WEDGE_WORK * wedges + sight.steps / 4).and_then(|()| read(game, &sight, far));
    game.scripts.sight = sight;
    read
}

fn see(
    game: &mut Game,
    from: &Dynamic,
    what: &Dynamic,
    range: Option<&Dynamic>,
) -> Outcome<Dynamic> {
    let what = host::place(game, what)?;
    look(game, from, range, |_, sight, range| {
        Ok(maybe(sight.find(what).first().copied().filter(|at| at.length() <= range)))
    })
}

/// Each once, and not the one who looks.
fn visible(game: &mut Game, from: &Dynamic, range: Option<&Dynamic>) -> Outcome<Array> {
    let eye = from.read_lock::<ActorId>().map(|id| *id);
    look(game, from, range, |game, sight, range| {
        let (mut work, mut listed) = (0, std::collections::HashSet::<ActorId>::from_iter(eye));
        let seen = game.bodies_in(sight, range, &mut work);
        spend(work + 2 * seen.len())?;
        let seen = seen.into_iter().filter(|(body, _)| !game.scripts.is_leaving(*body));
        let ids = seen.map(|(body, _)| game.id_of(body)).filter(|&id| listed.insert(id));
        Ok(ids.map(Dynamic::from).collect())
    })
}

fn path(game: &mut Game, from: &Dynamic, to: &Dynamic, radius: f64) -> Outcome<Dynamic> {
    let (from, to) = (host::place(game, from)?, host::place(game, to)?);
    let space = Space { world: &game.world, doors: &game.rules.locks.open };
    let (found, work) = game.scripts.finder.find_within(space, from, to, radius, meter::left());
    spend(work)?;
    let moves =
        found.map_err(thrown)?.map(|path| path.moves.into_iter().map(Dynamic::from).collect());
    Ok(moves.map(Dynamic::from_array).unwrap_or_default())
}

/// How the script's own actor is to go. All that head for one actor or place share a search.
fn toward(game: &mut Game, goal: &Dynamic) -> Outcome<Map> {
    let (to, body) = (host::place(game, goal)?, game.body_of(host::me()).map_err(thrown)?);
    let key = match goal.read_lock::<ActorId>() {
        Some(id) => game.bodies.key(game.body_of(*id).map_err(thrown)?),
        None => {
            (to.at.x.to_bits() ^ to.at.y.to_bits().rotate_left(29) ^ (to.room as u64) << 7)
                | 1 << 63
        }
    };
    let (space, actor) =
        (Space { world: &game.world, doors: &game.rules.locks.open }, &game.bodies[body]);
    // A goal in a corner may lie where the actor's centre cannot come near.
    let scale = if actor.pose.room == to.room { actor.pose.size() / to.size() } else { 1.0 };
    let radius = (actor.radius * scale) as f32;
    let (key, asked) = (key ^ u64::from(radius.to_bits()) << 30, (to, radius, game.ticks));
    let to = match game.scripts.last_goal.filter(|known| known.0 == asked) {
        Some((_, clear)) => clear,
        None => {
            clear_of_walls(space.world, space.doors, to, radius.into(), &mut game.scripts.sight)
        }
    };
    game.scripts.last_goal = Some((asked, to));
    let mut bearing = std::mem::take(&mut game.scripts.instance(body).bearing);
    let way = game.scripts.pursuit.toward(
        space,
        &mut bearing,
        actor.pose,
        actor.radius,
        to,
        key,
        game.ticks,
    );
    game.scripts.instance(body).bearing = bearing;
    spend(40 + game.scripts.pursuit.work())?;
    let velocity = way.map_or(DVec2::ZERO, |it| it.direction * actor.speed.min(it.straight / TICK));
    let distance = maybe(way.map(|way| way.distance));
    Ok(Map::from([("velocity".into(), Dynamic::from(velocity)), ("distance".into(), distance)]))
}
