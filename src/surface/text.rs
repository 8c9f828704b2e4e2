//! A surface as a level's text.

use std::collections::HashSet;

use glam::DVec2;

use super::model::{Face, Gluing, Side};
use crate::assets::{Color, Diagnostic, Location, Source, harmless_line, limits};
use crate::geometry::{edges, to_figures};
use crate::level::write::{Value, Writer};
use crate::world::{Loaded, opens_any};

/// The player's radius and speed as shares of the view, as in a level that gives none of the three.
const RADIUS: f64 = 1.0 / 48.0;
const SPEED: f64 = 1.0 / 3.0;
const SHADOW: Color = Color::rgb(0x12, 0x10, 0x1e);
const WALL: Color = Color::rgb(0x8a, 0x84, 0xa8);

impl Gluing {
    pub fn text(&self) -> String {
        let mut writer = Writer::new("\n");
        writer.text.extend(self.comment.iter().map(|line| format!("# {}\n", harmless_line(line))));
        writer.entry(["format"], 1);
        writer.entry(["title"], Value::from(&*self.title));
        // Nobody may be so fast that a tick's move passes the limit.
        let view = to_figures(self.view.min(10.0 * limits::MOVE_LENGTH), 2);
        writer.entry(["view"], Value::from(view));
        writer.entry(["shadow"], Value::from(SHADOW));
        writer.entry(["allow"], Value::list(self.allow.iter().copied()));

        writer.header(["player"], false);
        writer.entry(["room"], Value::from(&*self.faces[self.start.0].name));
        writer.entry(["at"], Value::from(self.start.1));
        let radius = (view * RADIUS).min(0.9 * self.clearance);
        writer.entry(["radius"], Value::from(to_figures(radius, 2)));
        writer.entry(["speed"], Value::from(to_figures(view * SPEED, 2)));

        let glued = HashSet::<Side>::from_iter(self.seams.iter().flat_map(|seam| seam.sides));
        for (number, face) in self.faces.iter().enumerate() {
            room(face, |index| glued.contains(&Side { face: number, index }), &mut writer);
        }
        for seam in &self.seams {
            writer.header(["link"], true);
            for (key, Side { face, index }) in ["from", "to"].into_iter().zip(seam.sides) {
                let Face { name, sides, .. } = &self.faces[face];
                writer.entry([key], Value::from(format!("{name}/{}.left", sides[index])));
            }
            if seam.mirror {
                writer.entry(["mirror"], true);
            }
        }
        writer.text
    }
}

/// Fails, with the reason, if a surface's text is past some limit of a level.
pub(crate) fn require_sound(text: &str, folder: Option<Location>) -> Result<(), String> {
    if text.len() as u64 > limits::FILE_BYTES {
        return Err("its level would pass the limit of 64 MiB".into());
    }
    let Loaded { diagnostics, .. } = Loaded::new(Source::new("", text), folder);
    let fault = diagnostics.into_iter().find(Diagnostic::is_error);
    fault.map_or(Ok(()), |fault| Err(format!("its level would be refused: {}", fault.message)))
}

fn room(face: &Face, is_glued: impl Fn(usize) -> bool, writer: &mut Writer) {
    writer.header(["room"], true);
    writer.entry(["name"], Value::from(&*face.name));
    let sides = |glued: bool| {
        let chosen = edges(&face.corners).enumerate().filter(|it| is_glued(it.0) == glued);
        Vec::from_iter(chosen.map(|(_, ends)| ends))
    };
    // Where a face is thin, a portal would open its wall. A portal in no link is a wall that stays shut.
    let is_thin = opens_any(sides(true), &sides(false));
    let (mut portals, mut walls) = (Vec::new(), Vec::new());
    for (index, ends) in edges(&face.corners).enumerate() {
        let points = ("points", Value::from(&ends as &[DVec2]));
        match is_glued(index) || is_thin {
            true => {
                portals.push(Value::table([("name", face.sides[index].as_str().into()), points]))
            }
            false => walls.push(Value::table([points, ("color", WALL.into())])),
        }
    }
    let lines = [("portal", Value::List(portals)), ("wall", Value::List(walls))];
    for (key, value) in face.decor.iter().chain(&lines) {
        match value {
            Value::List(items) if items.is_empty() => {}
            Value::List(items) if items.len() > 1 => {
                let rows = String::from_iter(items.iter().map(|item| format!("  {item},\n")));
                writer.entry([*key], format_args!("[\n{rows}]"));
            }
            _ => writer.entry([*key], value),
        }
    }
}
