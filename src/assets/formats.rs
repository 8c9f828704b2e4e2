//! The files of other programs that get mistaken for a level or a map.

use super::diagnostic::{error::Error, source::Source};
use super::location::Location;

const MAP: &str = "a Tiled map; make a level of it with `unflat import MAP -o LEVEL.toml`";
const PART: &str = "a tileset, template, world or project of Tiled's; \
    give `unflat import` one of the maps that go with it";
const LDTK: &str = "an LDtk project; turn on its export of Tiled files in the project's settings, \
    save it, and give `unflat import` one of those .tmx files";
const SVG: &str = "an SVG drawing; trace it in the editor or in Tiled";
const OBJ: &str = "a mesh in OBJ; make a level of it with `unflat import MESH.obj -o LEVEL.toml`";
const STL: &str = "a mesh in STL; make a level of it with `unflat import MESH.stl -o LEVEL.toml`";
const OTHER_MESH: &str = "a mesh in a format that unflat does not read; \
    export it as OBJ or STL, and give that to `unflat import`";
const OTHER: &str = "XML or JSON, but neither a level, which is TOML, nor a Tiled map";

/// Words that only such a file has, in the order in which they are tried.
const MARKS: [(&str, &str); 10] = [
    ("<map", MAP),
    ("<svg", SVG),
    ("<tileset", PART),
    ("<template", PART),
    ("\"defs\"", LDTK),
    ("\"layerInstances\"", LDTK),
    ("\"tilesets\"", MAP),
    ("\"tilewidth\"", PART),
    ("\"template\"", PART),
    ("\"maps\"", PART),
];

/// Each kind of mesh, with the endings of its files' names.
const MESHES: [(&str, &[&str]); 3] = [
    (OBJ, &["obj"]),
    (STL, &["stl"]),
    (OTHER_MESH, &["3ds", "3mf", "blend", "dae", "fbx", "glb", "gltf", "off", "ply", "usdz"]),
];

/// What an XML or JSON file is and what to do with it, to follow "FILE is". No TOML begins as
/// they do.
pub(crate) fn other_format(source: &Source) -> Option<&'static str> {
    let mut marks = MARKS.iter().filter(|(mark, _)| source.text.contains(mark));
    let is_other = source.text.trim_start().starts_with(['<', '{']);
    is_other.then(|| marks.next().map_or(OTHER, |(_, what)| what))
}

/// What to say of a file that is named as a mesh. A name proves nothing, so this is only for one
/// that could not be read as anything else.
pub(crate) fn mesh_error(file: &Location) -> Option<Error> {
    let name = file.name().to_lowercase();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let found = MESHES.iter().find(|(_, endings)| endings.contains(&ending));
    found.map(|(what, _)| Error::new(format!("{file} is {what}")))
}
