mod faults;
mod formats;
mod items;
mod pictures;

use std::fs;

use glam::{DVec2, dvec2};

use super::*;
use crate::level::{self, Level, Outline, Shape};

/// Tile 1 is solid, 2 has a triangle in its top left corner, and 3 is only a picture.
const TILESET: &str = r#"<tileset name="set" tilewidth="10" tileheight="10" tilecount="3" columns="3">
  <image source="set.png" width="30" height="10"/>
  <tile id="0"><objectgroup><object id="1" template="block.tx" x="0" y="10" rotation="270"/></objectgroup></tile>
  <tile id="1"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
</tileset>"#;
const BLOCK: &str = r#"<template><object width="10" height="10"/></template>"#;
const FLIP_ACROSS: u32 = 1 << 31;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A map of 4 by 4 tiles, each 10 pixels a side.
fn map(content: &str) -> String {
    format!(
        r##"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="10"
        tileheight="10" backgroundcolor="#102030"><tileset firstgid="1" source="set.tsx"/>{content}</map>"##
    )
}

fn objects(content: &str) -> String {
    map(&format!(r#"<objectgroup name="things">{content}</objectgroup>"#))
}

fn tiles(attributes: &str, csv: &str) -> String {
    let data = format!(r#"<data encoding="csv">{csv}</data>"#);
    map(&format!(r#"<layer name="ground" width="4" height="4" {attributes}>{data}</layer>"#))
}

/// A folder with `set.tsx`, `block.tx` and these files.
fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("set.tsx", TILESET.as_bytes()), ("block.tx", BLOCK.as_bytes())].iter().chain(files)
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn import(map: impl AsRef<[u8]>) -> Result<Imported, Error> {
    let folder = folder(&[("map.tmx", map.as_ref())]);
    tiled(&folder.path().join("map.tmx"), folder.path())
}

/// The first of the files is the map. Gives what is left out too.
#[track_caller]
fn level_of(files: &[(&str, &[u8])]) -> (Level, String) {
    let folder = folder(files);
    let Imported { toml, left_out } =
        tiled(&folder.path().join(files[0].0), folder.path()).unwrap();
    let (source, place) = (Source::new("", toml), Location::disk(folder.path()));
    let level = level::read(&source, Some(&place)).level;
    Loaded::new(source, Some(place)).sound().unwrap();
    (level, left_out.join("\n"))
}

#[track_caller]
fn level(xml: &str) -> (Level, String) {
    level_of(&[("map.tmx", xml.as_bytes())])
}

fn corners(outline: &Outline) -> Vec<[f64; 2]> {
    let Outline::Polygon(points) = outline else { panic!("{outline:?}") };
    let mut corners: Vec<_> = points.iter().map(DVec2::to_array).collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners
}

fn only_shape(xml: &str) -> Shape {
    let [shape] = level(xml).0.rooms.remove(0).scenery.shapes.try_into().unwrap();
    shape
}
