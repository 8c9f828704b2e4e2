//! The colours and textures of an OBJ's materials, from its MTL files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2, DVec3};

use super::model::Material;
use super::notes::Notes;
use super::statements::{Statement, decode, statements};
use crate::assets::{Error, Location, Source, limits, quoted};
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
    let (mut is_found, mut faulty) = (vec![false; used.len()], Vec::new());
    for path in &files {
        let library = library(path).map_err(|why| notes.add(format!("left out: materials: {why}")));
        let Ok(library) = library else { continue };
        let mut current = None;
        for statement in statements(&library) {
            if statement.keyword == "newmtl" {
                current = used.get(&*statement.rest).copied();
            }
            let Some(number) = current else { continue };
            let material = &mut materials[number];
            match statement.keyword {
                "newmtl" => (*material, is_found[number]) = (Material::default(), true),
                "Kd" => match color(&statement) {
                    Some(color) => material.color = Some(color),
                    None => faulty.push(quoted(&format!("Kd {}", statement.rest))),
                },
                "map_Kd" if !statement.rest.is_empty() => {
                    let (written, to_texture) = texture(&statement.rest);
                    let is_sought = !written.is_empty() && textures.len() < MOST_FILES;
                    let texture = textures.entry((path, written.to_owned())).or_insert_with(|| {
                        let found =
                            is_sought.then(|| paths::find(path.parent()?, written)).flatten();
                        missing.extend(found.is_none().then(|| quoted(written)));
                        found
                    });
                    (material.texture, material.to_texture) = (texture.clone(), to_texture);
                }
                _ => {}
            }
        }
    }
    let unknown = used.iter().filter(|&(name, &number)| !name.is_empty() && !is_found[number]);
    let mut unknown = Vec::from_iter(unknown.map(|(name, _)| quoted(name)));
    unknown.sort_unstable();
    notes.list(["left out", "file", "that cannot be found"], &missing);
    notes.list(["left out", "material", "that no MTL file has"], &unknown);
    notes.list(["left out", "colour", "not given as red, green and blue"], &faulty);
    materials
}

fn library(path: &Path) -> Result<Source, Error> {
    let file = Location::disk(path);
    decode(file.to_string(), &file.read(limits::FILE_BYTES)?)
}

fn color(statement: &Statement<'_>) -> Option<DVec3> {
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    match statement.words().take(3).map(number).collect::<Option<Vec<_>>>()?[..] {
        [grey] => Some(DVec3::splat(grey)),
        [red, green, blue] => Some(DVec3::new(red, green, blue)),
        _ => None,
    }
}

/// The path that follows the options of a `map_Kd`, and the scale and offset among them.
fn texture(mut line: &str) -> (&str, DAffine2) {
    let (mut scale, mut offset) = (DVec2::ONE, DVec2::ZERO);
    while let Some((option, rest)) =
        line.split_once(char::is_whitespace).filter(|it| it.0.starts_with('-'))
    {
        let mut numbers = Vec::new();
        line = rest.trim_start();
        // Each option has one value, and some have more numbers.
        while let Some((word, rest)) = line.split_once(char::is_whitespace)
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
