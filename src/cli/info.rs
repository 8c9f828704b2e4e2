//! `unflat info`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::flags::StartFlags;
use super::{EarlyEnd, output};
use crate::assets::{counted, harmless, harmless_data};
use crate::geometry::to_figures;
use crate::world::{ConePoint, Pose, Surface, World};

/// The text lists so many cone points. The JSON has them all.
const MOST_LISTED: usize = 40;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Arguments { level, json, start }: Arguments) -> Result<(), EarlyEnd> {
    let mut world = World::load(level)?;
    let Pose { room, at, frame, .. } = start.start().pose(&world)?;
    (world.player.room, world.player.at, world.player.frame) = (room, at, frame);
    let surface = Surface::of(&world);
    output::print(match json {
        true => harmless_data(format!("{}\n", object(&world, &surface))),
        false => harmless(&text(&world, &surface)),
    })
}

/// Rounded, since sums of many parts end in noise.
fn object(world: &World, surface: &Surface) -> Value {
    let point = |point: &ConePoint| {
        let (room, at) = point.places[0];
        json!({
            "angle": (!point.shears).then(|| to_figures(point.degrees, 12)),
            "room": world.rooms[room].name,
            "at": (at + 0.0).to_array(),
            "between_mirrors": point.between_mirrors,
        })
    };
    let topology = surface.topology;
    json!({
        "closed": surface.is_closed(),
        "orientable": surface.is_orientable(),
        "euler": topology.map(|it| it.euler),
        "area": surface.area.map(|area| to_figures(area, 12)),
        "genus": topology.map(|it| it.genus()),
        "one_sided": topology.map(|it| it.is_one_sided),
        "borders": topology.map(|it| it.borders),
        "ends": topology.map(|it| it.ends),
        "cone_points": surface.cone_points.iter().map(point).collect::<Value>(),
    })
}

fn text(world: &World, surface: &Surface) -> String {
    let closed = match (surface.is_endless, surface.has_walls) {
        (false, false) => "yes",
        (false, true) => "no: it has walls",
        (true, false) => "no: it is endless",
        (true, true) => "no: it is endless, and has walls",
    };
    let area = match surface.area {
        Some(area) => to_figures(area, 7).to_string(),
        None if surface.is_endless => "none: it is endless".into(),
        None => "none: a loop changes your size".into(),
    };
    let mut rows = vec![("Closed", closed.into()), ("Area", area)];
    match surface.topology {
        None => rows.push(("Topology", "none: some way cannot be gone back".into())),
        Some(topology) => {
            let (orientable, unit) = match (topology.is_one_sided, surface.has_mirrors) {
                (true, _) => ("no: it is one-sided", "cross-cap"),
                (false, true) => ("no: it has mirrors", "handle"),
                (false, false) => ("yes", "handle"),
            };
            let (genus, borders) = (topology.genus(), topology.borders);
            let mirrors = if surface.has_mirrors { ", counting mirrors" } else { "" };
            rows.extend([
                ("Orientable", orientable.into()),
                ("Euler characteristic", topology.euler.to_string()),
                ("Genus", counted(genus, unit)),
                ("Borders", format!("{borders}{mirrors}")),
            ]);
            rows.extend(surface.is_endless.then(|| ("Endless rooms", topology.ends.to_string())));
        }
    }
    let points = &surface.cone_points;
    rows.push(("Cone points", points.len().to_string()));
    let mut text = String::from_iter(rows.iter().map(|(name, it)| format!("{name:22}{it}\n")));
    text.extend(points.iter().take(MOST_LISTED).map(|point| line(world, point)));
    if points.len() > MOST_LISTED {
        text += &format!("  and {} more, which --json lists\n", points.len() - MOST_LISTED);
    }
    text
}

fn line(world: &World, point: &ConePoint) -> String {
    let (room, at) = point.places[0];
    let [x, y] = at.to_array().map(|number| to_figures(number, 7));
    let angle =
        if point.shears { "sheared".into() } else { format!("{}°", to_figures(point.degrees, 7)) };
    let mirrors = if point.between_mirrors { ", between mirrors" } else { "" };
    format!("  {angle:20}at [{x}, {y}] in {}{mirrors}\n", world.rooms[room].name)
}
