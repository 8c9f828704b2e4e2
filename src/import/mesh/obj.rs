//! Wavefront OBJ files.

use std::collections::HashMap;
use std::path::Path;

use super::materials;
use super::model::Mesh;
use super::notes::Notes;
use super::statements::{Geometry, decode, statements};
use crate::assets::{Diagnostic, Error, Location, limits, other_format, quoted};

/// Names, groups and smoothing do not change the surface.
const OF_NO_ACCOUNT: [&str; 6] = ["o", "g", "s", "mg", "vn", "vp"];

pub(super) fn read(path: &Path, notes: &mut Notes) -> Result<Mesh, Error> {
    let file = Location::disk(path);
    let source = decode(file.to_string(), &file.read(limits::FILE_BYTES)?)?;
    if let Some(what) = other_format(&source) {
        return Err(Error::new(format!("{file} is {what}")));
    }
    let all = || statements(&source);
    let has_colors = all().filter(|it| it.keyword == "v").all(|it| it.words().count() >= 6);
    let (mut geometry, mut libraries, mut unread) =
        (Geometry::new(&source), Vec::new(), Vec::new());
    let (mut used, mut material) = (HashMap::new(), None);
    for statement in all() {
        let (words, span) = (Vec::from_iter(statement.words()), statement.span.clone());
        match (statement.keyword, &words[..]) {
            ("v", [_, _, _, _, _, _] | [_, _, _, _, _, _, _]) if has_colors => {
                geometry.add("v", &words[..6], span);
            }
            // A fourth number is a weight, which only curves use.
            ("v", [_, _, _, _] | [_, _, _, _, _, _] | [_, _, _, _, _, _, _]) => {
                geometry.add("v", &words[..3], span);
            }
            ("vt", [u]) => geometry.add("vt", &[u, "0"], span),
            ("v" | "vt", _) => geometry.add(statement.keyword, &words, span),
            ("f" | "fo", _) => geometry.add_face(&words, material, span)?,
            ("mtllib", _) => libraries.push(statement.rest.into_owned()),
            ("usemtl", _) => {
                let next = used.len();
                material = Some(*used.entry(statement.rest.into_owned()).or_insert(next));
            }
            (keyword, _) if OF_NO_ACCOUNT.contains(&keyword) => {}
            // To skip it would give every later vertex or face the wrong number.
            (keyword, _) if is_garbled(keyword) => {
                let help = "begin it with `v`, `vt` or `f` in lower case, and then a space";
                let fault = Diagnostic::error(span, "this is not a line of an OBJ file").help(help);
                return Err(Error::from_diagnostics(&source, &[fault]));
            }
            (keyword, _) => unread.push(keyword),
        }
    }
    let mut mesh = geometry.mesh()?;
    unread.sort_unstable();
    unread.dedup();
    let unread = Vec::from_iter(unread.into_iter().map(quoted));
    notes.list(["left out", "kind", "of line that makes no face"], &unread);
    mesh.materials = materials::read(path.parent().unwrap_or(path), libraries, &used, notes);
    Ok(mesh)
}

fn is_garbled(keyword: &str) -> bool {
    let letters = keyword.split(|c: char| !c.is_ascii_alphabetic()).find(|it| !it.is_empty());
    letters.is_some_and(|it| ["v", "vt", "f"].iter().any(|known| it.eq_ignore_ascii_case(known)))
}
