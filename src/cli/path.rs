//! `unflat path`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::{ArgGroup, Args};
use foldhash::HashMap;
use glam::{DMat2, DVec2};
use serde_json::{Value, json};

use super::flags::StartFlags;
use super::output::{self, cannot_print};
use super::{EarlyEnd, values};
use crate::app::terminal;
use crate::assets::{Diagnostic, Error, Source, moves, quoted};
use crate::shot::no_such_room;
use crate::space::{Path, PathFinder, Space};
use crate::world::{Pose, Reach, World};

#[derive(Args)]
#[command(group(ArgGroup::new("goals").required(true).args(["to", "queries"])))]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Many searches: `x y x y` or `room x y room x y` on each line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to_room", "at", "frame"])]
    queries: Option<PathBuf>,
    /// Print only the moves, as `walk` and `record` read them
    #[arg(long, conflicts_with = "queries")]
    as_moves: bool,
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    start: StartFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Shortest path")]
pub(super) struct GoalFlags {
    /// Go to this point
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point)]
    pub to: Option<DVec2>,
    /// The room that the point is in [default: the start's]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, requires = "to")]
    to_room: Option<String>,
    /// The radius of the body that walks, in view units [default: 0, a point]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    #[arg(value_parser = values::number_in(0.0..=1e6))]
    pub radius: Option<f64>,
}

impl GoalFlags {
    /// `None` if there is no way, or no `--to`.
    pub fn path(&self, space: Space<'_>, from: Pose) -> Result<Option<Path>, Error> {
        let Some(at) = self.to else { return Ok(None) };
        let room = match &self.to_room {
            None => from.room(),
            Some(name) => space.world.room(name).ok_or_else(|| no_such_room(space.world, name))?,
        };
        space.world.pose(room, at, DMat2::IDENTITY)?;
        let path = self.shortest(&mut PathFinder::new(), space, from, (room.index, at))?;
        if path.is_none() {
            warn_if_outside(space.world, [("start", from.room, from.at), ("goal", room.index, at)]);
        }
        Ok(path)
    }

    /// A goal that is typed on a wall may be come to from either side.
    fn shortest(
        &self,
        finder: &mut PathFinder,
        space: Space<'_>,
        from: Pose,
        (room, at): (usize, DVec2),
    ) -> Result<Option<Path>, Error> {
        let mut paths = Vec::new();
        for to in space.world.poses_round(room, at) {
            paths.extend(finder.find(space, from, to, self.radius.unwrap_or(0.0))?);
        }
        Ok(paths.into_iter().min_by(|a, b| a.length.total_cmp(&b.length)))
    }
}

pub(super) fn run(
    Arguments { level, queries, as_moves, goal, start }: Arguments,
) -> Result<(), EarlyEnd> {
    let game = start.game(&level)?;
    let (space, world) = (Space::from(&game), game.world());
    let Some(file) = queries else {
        return match (goal.path(space, game.pose())?, as_moves) {
            (path, false) => output::print(format!("{}\n", fields(path))),
            (Some(path), true) => {
                let steps = path.moves.into_iter().map(moves::Input::step);
                output::print(moves::write_moves(&Vec::from_iter(steps)))
            }
            (None, true) => Err(Error::new("there is no way there").into()),
        };
    };
    let queries = read_queries(&moves::open(&file)?, world, game.pose().room)?;
    let (mut finder, mut stdout) = (PathFinder::new(), BufWriter::new(io::stdout().lock()));
    for ([(room, at), to], number) in queries.into_iter().zip(1..) {
        let began = Instant::now();
        let path = goal.shortest(&mut finder, space, world.place(room, at, DMat2::IDENTITY), to);
        let path = path.map_err(|error| Error::new(format!("query {number}: {error}")))?;
        let (micros, mut line) = (began.elapsed().as_nanos() as f64 / 1e3, fields(path));
        line["micros"] = json!(micros);
        writeln!(stdout, "{line}").map_err(cannot_print)?;
    }
    stdout.flush().map_err(cannot_print)
}

/// A room is an endless plane, so a point that misses a face is in it all the same.
fn warn_if_outside(world: &World, points: [(&str, usize, DVec2); 2]) {
    let reach = Reach::new(world);
    for (what, room, at) in points {
        let triangles = world.rooms[room].mesh.touching(at);
        if triangles.into_iter().any(|triangle| reach.has(room, 3 * triangle)) {
            continue;
        }
        let corners = world.portals_in(room).flat_map(|portal| {
            let reach = 1e-3 * portal.ends[0].distance(portal.ends[1]);
            portal.ends.into_iter().filter(move |end| end.distance(at) < reach)
        });
        let hint =
            corners.map(|it| format!("; the corner beside it is exactly {},{}", it.x, it.y)).next();
        terminal::warn(&format!(
            "the {what} is outside the part of {} that a player can come to{}",
            quoted(&world.rooms[room].name),
            hint.unwrap_or_default()
        ));
    }
}

fn fields(path: Option<Path>) -> Value {
    // Adding zero turns -0.0 into 0.0.
    let moves = path.iter().flat_map(|path| &path.moves).map(|by| (by + DVec2::ZERO).to_array());
    json!({
        "length": path.as_ref().map(|path| path.length),
        "shortest": path.as_ref().is_some_and(|path| path.shortest),
        "moves": Vec::from_iter(moves),
    })
}

/// Each start and goal, with its room.
fn read_queries(
    source: &Source,
    world: &World,
    start_room: usize,
) -> Result<Vec<[(usize, DVec2); 2]>, Error> {
    let rooms: HashMap<_, _> = world.rooms.iter().map(|it| it.name.as_str()).zip(0..).collect();
    let room = |name: &str| {
        let unknown =
            || Diagnostic::error(source.span_of(name), no_such_room(world, name).to_string());
        rooms.get(name).copied().ok_or_else(unknown)
    };
    let point = |x: &str, y: &str| moves::point(source, [x, y], "x y x y");
    moves::read_lines(source, |line| match Vec::from_iter(line.split_whitespace().take(7))[..] {
        [x, y, to_x, to_y] => Ok([(start_room, point(x, y)?), (start_room, point(to_x, to_y)?)]),
        [name, x, y, to, to_x, to_y] => {
            Ok([(room(name)?, point(x, y)?), (room(to)?, point(to_x, to_y)?)])
        }
        _ => {
            let message =
                format!("expected 4 or 6 words, found {}", line.split_whitespace().count());
            Err(Diagnostic::error(source.span_of(line), message).help(
                "write one `x y x y` or `room x y room x y` a line, with only spaces between",
            ))
        }
    })
}
