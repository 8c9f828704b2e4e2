//! The colours and textures of an OBJ's materials, from its MTL files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2, DVec3};

use super::model::Material;
use super::notes::Notes;
use super::statements::{decode, statements};
use crate::assets::{Location, limits, quoted};
use crate::import::paths;

/// Looking for a file that is not there means listing folders, so not every name can be tried.
const MOST_FILES: usize = 1000;

/// The materials that are `used`, in the order of their numbers. One that is not found is blank.
pub(super) fn read(
    folder: &Path,
    mut libraries: Vec<String>,
    used: &HashMap<String, usize>,
    notes: &mut Notes,
) -> Vec<Material> {
    let mut materials = vec![Material::default(); used.len()];
    let (mut files, mut missing) = (Vec::new(), Vec::new());
    libraries.sort_unstable();
    libraries.dedup();
    for line in libraries.iter().take(MOST_FILES) {
        // Spaces part the names of several files, but are also found in the name of one.
        let find = |name: &str| paths::find(folder, name.trim_matches('"'));
        let several = || line.split_whitespace().take(MOST_FILES).map(find).collect();
        match find(line).map(|path| vec![path]).or_else(several) {
            Some(found) => files.extend(found),
            None => missing.push(quoted(line)),
        }
    }
    files.sort_unstable();
    files.dedup();
    let mut textures = HashMap::<_, Option<PathBuf>>::new();
    for path in &files {
        let library = library(path).map_err(|why| notes.add(format!("left out: materials: {why}")));
        for read in library.unwrap_or_default() {
            let Some(&number) = used.get(&read.name) else { continue };
            let (written, to_texture) =
                texture(read.diffuse_texture.as_deref().unwrap_or_default());
            let is_sought = !written.is_empty() && textures.len() < MOST_FILES;
            let texture = textures.entry((path, written.to_owned())).or_insert_with(|| {
                let found = is_sought.then(|| paths::find(path.parent()?, written)).flatten();
                missing.extend((found.is_none() && !written.is_empty()).then(|| quoted(written)));
                found
            });
            let color = read.diffuse.map(DVec3::from);
            materials[number] = Material { color, texture: texture.clone(), to_texture };
        }
    }
    notes.list(["left out", "file", "that cannot be found"], &missing);
    materials
}

fn library(path: &Path) -> Result<Vec<tobj::Material>, String> {
    let file = Location::disk(path);
    let source = file.read(limits::FILE_BYTES).and_then(|bytes| decode(file.to_string(), &bytes));
    let source = source.map_err(|error| error.to_string())?;
    // `tobj` refuses a file for a fault in any line, and panics at a colour of under three numbers.
    let lines = statements(&source.text).filter_map(|it| {
        match (it.keyword, &Vec::from_iter(it.words())[..]) {
            ("newmtl" | "map_Kd", [_, ..]) => Some(format!("{} {}\n", it.keyword, it.rest)),
            ("Kd", [grey]) => Some(format!("Kd {grey} {grey} {grey}\n")),
            ("Kd", [red, green, blue, ..]) => Some(format!("Kd {red} {green} {blue}\n")),
            _ => None,
        }
    });
    let read = tobj::load_mtl_buf(&mut String::from_iter(lines).as_bytes());
    read.map(|(materials, _)| materials)
        .map_err(|_| format!("a `Kd` in {file} is not three numbers"))
}

/// The path that follows the options of a `map_Kd`, and the scale and offset among them.
fn texture(mut line: &str) -> (&str, DAffine2) {
    let (mut scale, mut offset) = (DVec2::ONE, DVec2::ZERO);
    while let Some((option, rest)) = line.split_once(' ').filter(|it| it.0.starts_with('-')) {
        let mut numbers = Vec::new();
        line = rest.trim_start();
        // Each option has one value, and some have more numbers.
        while let Some((word, rest)) = line.split_once(' ')
            && (numbers.is_empty() || word.parse::<f64>().is_ok())
        {
            numbers.push(word.parse().unwrap_or(0.0));
            line = rest.trim_start();
        }
        let pair = |or: f64| DVec2::from([0, 1].map(|at| numbers.get(at).copied().unwrap_or(or)));
        match option {
            "-s" => scale = pair(1.0),
            "-o" => offset = pair(0.0),
            _ => {}
        }
    }
    (line.trim_matches('"'), DAffine2::from_scale_angle_translation(scale, 0.0, offset))
}
