//! The floors of a mesh's rooms: its texture, its colours, or colours that show its shape.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine2, DMat2, DVec2, DVec3};

use super::model::{Material, Mesh};
use super::notes::Notes;
use super::pieces::{Piece, allowance, triangles};
use crate::assets::{Color, Error, Image, Location, limits, quoted};
use crate::geometry::{area, orient, scales, to_figures};
use crate::import::images::RealFolder;
use crate::level::write::Value;
use crate::surface::{Face, normal};

/// For faces that look along +x, -x, +y, -y, +z and -z.
const COMPASS: [[f64; 3]; 6] = [
    [0.89, 0.40, 0.36],
    [0.25, 0.64, 0.77],
    [0.95, 0.76, 0.33],
    [0.55, 0.45, 0.79],
    [0.40, 0.71, 0.47],
    [0.90, 0.55, 0.68],
];
/// Maps that put a corner within this share of the image of each other are the same.
const IN_LINE: f64 = 1e-4;

/// Fails unless the image can be read and the mesh says where it goes.
pub(super) fn require_texture(mesh: &Mesh, path: &Path) -> Result<(), Error> {
    Image::read_sheet(&Location::disk(path))?;
    match mesh.faces.iter().flat_map(|face| &face.corners).any(|corner| corner.uv.is_some()) {
        true => Ok(()),
        false => Err(Error::new(
            "--texture needs an OBJ whose faces have texture vertices, as in `f 1/1 2/2 3/3`",
        )),
    }
}

struct Texture {
    image: Image,
    /// From the level's folder. `None` if a level cannot show it.
    path: Option<String>,
}

pub(super) struct Painter<'a> {
    mesh: &'a Mesh,
    textures: HashMap<&'a Path, Option<Texture>>,
    view: f64,
}

impl<'a> Painter<'a> {
    pub fn new(mesh: &'a Mesh, folder: &RealFolder, view: f64, notes: &mut Notes) -> Self {
        let (mut textures, mut spare) = (HashMap::new(), limits::UNPACKED_BYTES);
        for path in mesh.materials.iter().filter_map(|material| material.texture.as_deref()) {
            let mut note = |why: &str| {
                notes.add(format!(
                    "left out: the texture {}: {why}",
                    quoted(&path.to_string_lossy())
                ));
            };
            textures.entry(path).or_insert_with(|| {
                let image = read_within(path, &mut spare).map_err(|why| note(&why)).ok()?;
                let path = match image.size().max_element() > limits::TEXTURE_SIDE {
                    true => Err("it is past the limit of 2048 pixels a side, so each face has one colour of it"),
                    false => folder.way_to(path).map(|way| format!("{}{way}", folder.way_back)),
                };
                Some(Texture { image, path: path.map_err(note).ok() })
            });
        }
        Self { mesh, textures, view }
    }

    pub fn paint(&self, pieces: &[Piece], faces: &mut [Face]) {
        for (piece, face) in pieces.iter().zip(faces) {
            let material = self.mesh.faces[piece.face].material.map(|it| &self.mesh.materials[it]);
            let textured = material.and_then(|material| self.textured(piece, face, material));
            face.decor = textured.unwrap_or_else(|| self.colored(piece, face, material));
        }
    }

    fn colored(
        &self,
        piece: &Piece,
        face: &Face,
        material: Option<&Material>,
    ) -> Vec<(&'static str, Value)> {
        let of_corners = piece.corners.iter().map(|it| self.mesh.colors.get(it.vertex).copied());
        let mean = of_corners.sum::<Option<DVec3>>().map(|sum| sum / piece.corners.len() as f64);
        // Some scanners write bytes.
        let mean = mean.map(|it| if it.max_element() > 1.5 { it / 255.0 } else { it });
        let own = material.and_then(|material| material.color).filter(|_| mean.is_none());
        let color = mean.or(own).unwrap_or_else(|| self.by_direction(piece));
        let mut decor = vec![("floor", Color::from_unit(color).into())];
        // Without a pattern, walking over a stretch of one colour would look like standing still.
        let size = to_figures(self.view / 6.0, 1);
        if own.is_some() || area(&face.corners) > size * size {
            decor
                .push(("pattern", Value::table([("kind", "tiles".into()), ("size", size.into())])));
        }
        decor
    }

    fn by_direction(&self, piece: &Piece) -> DVec3 {
        let up = normal(&self.mesh.points(&piece.corners)).normalize();
        let share = |axis: usize| {
            DVec3::from(COMPASS[2 * axis + usize::from(up[axis] < 0.0)]) * up[axis].powi(2)
        };
        // Steps of the golden ratio keep neighbours in one plane apart.
        let shade = 0.93 + 0.12 * (piece.face as f64 * 0.618_034).fract();
        (0..3).map(share).sum::<DVec3>() * shade
    }

    fn textured(
        &self,
        piece: &Piece,
        face: &Face,
        material: &Material,
    ) -> Option<Vec<(&'static str, Value)>> {
        let Texture { image, path } = self.textures[material.texture.as_deref()?].as_ref()?;
        let uvs = piece.corners.iter().map(|it| Some(material.to_texture.transform_point2(it.uv?)));
        let uvs: Vec<_> = uvs.collect::<Option<_>>()?;
        let color = sample(image, uvs.iter().sum::<DVec2>() / uvs.len() as f64);
        let mut decor = vec![("floor", color.into())];
        let Some(path) = path else { return Some(decor) };

        let mut triangles = triangles(&face.corners, &mut allowance());
        let size =
            |&[a, b, c]: &[usize; 3]| orient(face.corners[a], face.corners[b], face.corners[c]);
        triangles.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let (mut floor, mut shapes) = (None::<DAffine2>, Vec::new());
        // The largest triangle gives the floor its map. Any that needs another is a shape.
        for triangle in triangles {
            let (points, places) =
                (triangle.map(|at| face.corners[at]), triangle.map(|at| uvs[at]));
            let fits = |map: DAffine2| {
                (0..3).all(|at| map.transform_point2(points[at]).abs_diff_eq(places[at], IN_LINE))
            };
            let to_room = from_unit_triangle(points) * from_unit_triangle(places).inverse();
            let Some(pattern) = pattern(path, to_room).filter(|_| !floor.is_some_and(fits)) else {
                continue;
            };
            if floor.is_none() {
                floor = Some(to_room.inverse());
                decor.push(("pattern", pattern));
            } else {
                let points = ("points", points[..].into());
                shapes.push(Value::table([points, ("color", color.into()), ("pattern", pattern)]));
            }
        }
        decor.push(("shape", Value::List(shapes)));
        Some(decor)
    }
}

/// The error is the reason.
fn read_within(path: &Path, spare: &mut usize) -> Result<Image, String> {
    let full = "it is past the limit of 256 MiB for all images";
    if *spare == 0 {
        return Err(full.into());
    }
    let image = Image::read_sheet(&Location::disk(path)).map_err(|error| error.to_string())?;
    let fits = image.rgba().len() <= *spare;
    *spare = spare.saturating_sub(image.rgba().len());
    if fits { Ok(image) } else { Err(full.into()) }
}

fn from_unit_triangle([a, b, c]: [DVec2; 3]) -> DAffine2 {
    DAffine2::from_cols(b - a, c - a, a)
}

/// `None` if the face has next to none of the image, or the map is past a level's limits.
fn pattern(path: &str, to_room: DAffine2) -> Option<Value> {
    let [least, most] = scales(to_room.matrix2);
    // `size` takes the mesh's units, which leaves the matrix near 1.
    let size = 10_f64.powf(most.log10().round().clamp(-9.0, 6.0));
    let fits = to_room.is_finite()
        && least / size > 2.0 / limits::SCALE
        && most / size < limits::SCALE / 2.0
        && to_room.translation.abs().max_element() < limits::SCALE.powi(2);
    let matrix: DMat2 = to_room.matrix2 / size;
    fits.then(|| {
        Value::table([
            ("image", path.into()),
            ("size", DVec2::splat(size).into()),
            ("matrix", matrix.into()),
            ("shift", to_room.translation.into()),
        ])
    })
}

fn sample(image: &Image, uv: DVec2) -> Color {
    let place = DVec2::new(uv.x, -uv.y).rem_euclid(DVec2::ONE) * image.size().as_dvec2();
    let place = place.as_uvec2().min(image.size() - 1);
    let [red, green, blue, _] = image.pixel(place.x, place.y);
    Color::rgb(red, green, blue)
}
