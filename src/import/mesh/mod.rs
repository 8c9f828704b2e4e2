//! Levels from meshes in OBJ and STL. `docs/surfaces.md` gives the rules.

mod materials;
mod model;
mod notes;
mod obj;
mod paint;
mod pieces;
mod seams;
mod start;
mod statements;
mod stl;
mod weld;

use std::path::Path;

use self::model::{Material, Mesh};
use self::notes::Notes;
use super::images::RealFolder;
use crate::assets::{Error, Location, counted, limits};
use crate::surface::{Face, Gluing, lay_flat, require_sound};

/// In a mesh with a smaller typical edge, rounding in the engine would be felt.
const LEAST_EDGE: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MeshFormat {
    Obj,
    Stl,
}

impl MeshFormat {
    /// By the file's name, since neither format has a mark of its own.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            _ => None,
        }
    }
}

pub(crate) struct Options<'a> {
    /// For all faces, in place of their materials' own.
    pub texture: Option<&'a Path>,
    pub scale: f64,
    /// Whether edges that only lie in one place, and do not share vertices, stay apart.
    pub keep_seams: bool,
}

/// The text of a level that will lie in `folder`, and lines that say what was left out or mended.
pub(crate) fn import(
    path: &Path,
    format: MeshFormat,
    folder: &Path,
    options: &Options,
) -> Result<(String, Vec<String>), Error> {
    let fail = |why: String| Error::new(format!("cannot import {}: {why}", path.display()));
    let (file, folder, mut notes) =
        (Location::disk(path), RealFolder::new(folder), Notes::default());
    let mut mesh = match format {
        MeshFormat::Obj => obj::read(path, &mut notes)?,
        MeshFormat::Stl => stl::read(&file)?,
    };
    if let Some(texture) = options.texture {
        paint::require_texture(&mesh, texture)?;
        mesh.materials = vec![Material { texture: Some(texture.into()), ..Material::default() }];
        mesh.faces.iter_mut().for_each(|face| face.material = Some(0));
    }
    let typical_edge = measure(&mesh, options.scale).map_err(fail)?;
    mesh.vertices.iter_mut().for_each(|vertex| *vertex *= options.scale);
    weld::weld(&mut mesh.vertices, typical_edge);

    let pieces = pieces::cut(&mesh, &mut notes);
    if pieces.is_empty() {
        return Err(fail("none of its faces has any area".into()));
    }
    let keep_seams = options.keep_seams && format == MeshFormat::Obj;
    let (seams, joined) = seams::find(&mesh, &pieces, keep_seams, &mut notes);
    if 2 * seams.len() > limits::PORTALS {
        return Err(model::too_large(&file));
    }
    if joined > 0 && format == MeshFormat::Obj {
        notes.add(format!(
            "joined: {} whose faces repeat vertices; --keep-seams makes them walls",
            counted(joined, "edge")
        ));
    }
    let flat =
        |piece: &pieces::Piece| Face::new(&piece.name, lay_flat(&mesh.points(&piece.corners)));
    let mut faces = Vec::from_iter(pieces.iter().map(flat));
    let start = start::choose(&mesh, &pieces, &faces, &seams);
    let mut allow = vec!["cone-point", "floor-mismatch"];
    if start.parts > 1 {
        allow.push("unreachable");
        notes.add(format!(
            "apart: the mesh is in {} parts with no way between them, and the start is on the largest",
            start.parts
        ));
    }
    paint::Painter::new(&mesh, &folder, start.view, &mut notes).paint(&pieces, &mut faces);

    let notes = notes.lines();
    let toml = Gluing {
        title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        comment: [
            vec!["Imported from a mesh. Its face number k is the room fk.".into()],
            notes.clone(),
        ]
        .concat(),
        allow,
        faces,
        seams,
        start: start.place,
        clearance: start.clearance,
        view: start.view,
    }
    .text();
    // The level's folder may not be there yet, and then no path from it leads anywhere.
    let nearer = toml.replace(&format!("image = \"{}", folder.way_back), "image = \"");
    require_sound(&nearer, Some(Location::disk(&folder.nearest))).map_err(fail)?;
    Ok((toml, notes))
}

/// The median length of an edge once it is scaled, unless the mesh's numbers do not fit in a level.
fn measure(mesh: &Mesh, scale: f64) -> Result<f64, String> {
    let (mut lengths, mut widest, mut is_far) = (Vec::new(), 0.0_f64, false);
    for (face, number) in mesh.faces.iter().zip(1..) {
        let points = mesh.points(&face.corners);
        if !points.iter().all(|point| point.is_finite()) {
            return Err(format!("a corner of face {number} is not a finite number"));
        }
        is_far |= !points.iter().all(|point| (point * scale).is_finite());
        // Squares of such lengths may not fit in a number, and nor may the lengths themselves.
        let distance = |[a, b]: [glam::DVec3; 2]| (a - b).abs().max_element().min(f64::MAX);
        lengths.extend(points.windows(2).map(|it| distance([it[0], it[1]])).filter(|it| *it > 0.0));
        widest = points.iter().map(|&point| distance([point, points[0]])).fold(widest, f64::max);
    }
    lengths.sort_unstable_by(f64::total_cmp);
    let typical = lengths.get(lengths.len() / 2).copied().unwrap_or(1.0 / scale);
    let advice = |size: f64| match -size.log10().round() as i32 {
        power @ ..=f64::MAX_10_EXP => format!("pass `--scale 1e{power}`"),
        _ => "no `--scale` is large enough".into(),
    };
    if widest * scale > limits::COORDINATE {
        Err(format!(
            "a face is wider than a level's limit of 1,000,000; {}",
            advice(widest / 100.0)
        ))
    } else if typical * scale < LEAST_EDGE {
        Err(format!(
            "most of its edges are shorter than the limit of 0.000001; {}",
            advice(typical)
        ))
    } else if is_far {
        Err("`--scale` puts a corner too far out to be a number".into())
    } else {
        Ok(typical * scale)
    }
}
