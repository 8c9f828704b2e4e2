//! STL files, binary or text. Every corner is a vertex of its own.

use std::io::Cursor;

use glam::Vec3;

use super::model::{Corner, Mesh, MeshFace, is_too_large, too_large};
use super::statements::{Geometry, decode, statements};
use crate::assets::{Diagnostic, Error, Location, Source, limits};

/// The bytes of a binary file's header, which ends with the count of triangles, and of each of those.
const HEADER: usize = 84;
const TRIANGLE: u64 = 50;

pub(super) fn read(file: &Location) -> Result<Mesh, Error> {
    let mut bytes = file.read(limits::FILE_BYTES)?;
    // Binary files often begin with `solid` too, so the first word decides nothing.
    let needed = |count: u32| HEADER as u64 + TRIANGLE * u64::from(count);
    let count = bytes.get(..HEADER).and_then(<[u8]>::last_chunk).copied().map(u32::from_le_bytes);
    let Some(count) = count.filter(|&count| needed(count) <= bytes.len() as u64) else {
        let is_text = encoding_rs::Encoding::for_bom(&bytes).is_some() || !bytes.contains(&0);
        return match is_text {
            true => text(&decode(file.to_string(), &bytes)?),
            false => Err(Error::new(format!("{file} is cut short, or is not an STL file"))),
        };
    };
    if bytes.len() as u64 >= needed(count) + TRIANGLE {
        return Err(Error::new(format!(
            "{file} is longer than the {count} triangles that it counts"
        )));
    }
    if is_too_large(count as usize, 0) {
        return Err(too_large(file));
    }
    // `stl_io` goes by the first word.
    bytes[0] = 0;
    let fail = |error| Error::new(format!("cannot read {file}: {error}"));
    let (mut mesh, mut bytes) = (Mesh::default(), Cursor::new(bytes));
    for triangle in stl_io::create_stl_reader(&mut bytes).map_err(fail)? {
        let first = mesh.vertices.len();
        let points = triangle.map_err(fail)?.vertices;
        mesh.vertices.extend(points.map(|point| Vec3::from(point.0).as_dvec3()));
        let corners = (first..first + 3).map(|vertex| Corner { vertex, uv: None }).collect();
        mesh.faces.push(MeshFace { corners, material: None });
    }
    Ok(mesh)
}

/// Read as the same lines of an OBJ, since `stl_io` keeps only seven digits and the first solid.
fn text(source: &Source) -> Result<Mesh, Error> {
    let (mut geometry, mut corners, mut has_ended) = (Geometry::new(source), 0, true);
    for statement in statements(source) {
        let (keyword, span) = (statement.keyword.to_ascii_lowercase(), statement.span.clone());
        match (&*keyword, &Vec::from_iter(statement.words())[..]) {
            ("vertex", numbers @ [_, _, _]) if corners < 3 => {
                geometry.add("v", numbers, span);
                corners += 1;
            }
            ("endloop", []) if corners == 3 => {
                geometry.add_face(&["-3", "-2", "-1"], None, span)?;
                corners = 0;
            }
            ("solid" | "facet" | "outer" | "endfacet" | "endsolid" | "end" | "color", _)
                if corners == 0 => {}
            _ => {
                let help = "a facet has `outer loop`, three lines of `vertex X Y Z`, and `endloop`";
                let fault = Diagnostic::error(span, "an STL file cannot have this line here");
                return Err(Error::from_diagnostics(source, &[fault.help(help)]));
            }
        }
        has_ended = matches!(&*keyword, "endsolid" | "end");
    }
    match has_ended {
        true => geometry.mesh(),
        false => Err(Error::new(format!("{} is cut short: it has no `endsolid`", source.name))),
    }
}
