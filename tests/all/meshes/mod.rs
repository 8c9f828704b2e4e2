//! `unflat import` of meshes, and `unflat new surface`.

mod faults;
mod files;
mod made;
mod paint;
mod shapes;

use std::fmt::Write;

use serde_json::Value;
use unflat::World;
use unflat::glam::{DMat2, DVec2, DVec3};

use crate::support::Scratch;

const CUBE: &str = "\
v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1
f 1 2 6 5\nf 2 4 8 6\nf 4 3 7 8\nf 3 1 5 7\nf 5 6 8 7\nf 3 4 2 1\n";

/// A level that a command has written, and that has no warning.
struct Made {
    scratch: Scratch,
    text: String,
    notes: String,
}

impl Made {
    #[track_caller]
    fn by(scratch: Scratch, arguments: &[&str]) -> Self {
        let notes = scratch.run(&[arguments, &["-o", "out/level.toml"]].concat()).succeeds().stderr;
        let made = Self { text: scratch.read("out/level.toml"), scratch, notes };
        assert_eq!(made.world().warnings(), [""; 0]);
        made
    }

    #[track_caller]
    fn from(name: &str, contents: impl AsRef<[u8]>, flags: &[&str]) -> Self {
        let scratch = Scratch::new();
        scratch.write(name, contents);
        Self::by(scratch, &[&["import", name], flags].concat())
    }

    #[track_caller]
    fn from_obj(text: &str) -> Self {
        Self::from("mesh.obj", text, &[])
    }

    fn world(&self) -> World {
        World::load(self.scratch.path("out/level.toml")).unwrap()
    }

    fn rooms(&self) -> Vec<String> {
        let world = self.world();
        world.rooms().map(|room| world.room_name(room).to_owned()).collect()
    }

    fn info(&self) -> Value {
        self.scratch.run(&["info", "out/level.toml", "--json"]).succeeds().json_lines().remove(0)
    }

    /// Whether it is closed and orientable, and its Euler characteristic.
    fn topology(&self) -> (bool, bool, i64) {
        let info = self.info();
        (info["closed"] == true, info["orientable"] == true, info["euler"].as_i64().unwrap())
    }

    fn area(&self) -> f64 {
        self.info()["area"].as_f64().unwrap()
    }

    /// Where a straight line from a point ends.
    fn cast(&self, room: &str, from: [f64; 2], by: [f64; 2]) -> (String, unflat::Cast) {
        let world = self.world();
        let pose = world.pose(world.room(room).unwrap(), from.into(), DMat2::IDENTITY).unwrap();
        let cast = unflat::Space::from(&world).cast(pose, by.into(), unflat::Obstacles::Hard);
        cast.map(|cast| (world.room_name(cast.pose.room()).to_owned(), cast)).unwrap()
    }
}

/// A grid of quads over the unit square, which `place` puts in space. No vertex on its rim is shared.
fn sheet([columns, rows]: [usize; 2], place: impl Fn(DVec2) -> DVec3) -> String {
    let mut text = String::new();
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let at = DVec2::new(column as f64 / columns as f64, row as f64 / rows as f64);
        let DVec3 { x, y, z } = place(at);
        writeln!(text, "v {x:e} {y:e} {z:e}").unwrap();
        let (last, below) = (row * (columns + 1) + column + 1, columns + 1);
        if row > 0 && column > 0 {
            writeln!(text, "f {} {} {last} {}", last - below - 1, last - below, last - 1).unwrap();
        }
    }
    text
}
