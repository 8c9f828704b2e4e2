//! A mesh as its file gives it.

use std::fmt::Display;
use std::path::PathBuf;

use glam::{DAffine2, DVec2, DVec3};

use crate::assets::{Error, limits};

#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<DVec3>,
    /// One for each vertex, or none.
    pub colors: Vec<DVec3>,
    /// Every one of the file, in its order.
    pub faces: Vec<MeshFace>,
    pub materials: Vec<Material>,
}

pub(super) struct MeshFace {
    pub corners: Vec<Corner>,
    pub material: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub vertex: usize,
    /// Its place in the texture, from the bottom left.
    pub uv: Option<DVec2>,
}

#[derive(Clone, Default)]
pub(super) struct Material {
    pub color: Option<DVec3>,
    pub texture: Option<PathBuf>,
    /// What is done to a corner's `uv`.
    pub to_texture: DAffine2,
}

/// Equal for vertices that lie in one place.
pub(super) type Place = [u64; 3];

impl Mesh {
    pub fn points(&self, corners: &[Corner]) -> Vec<DVec3> {
        corners.iter().map(|corner| self.vertices[corner.vertex]).collect()
    }

    pub fn place(&self, corner: Corner) -> Place {
        place(self.vertices[corner.vertex])
    }
}

pub(super) fn place(point: DVec3) -> Place {
    // Adding zero turns -0 into 0.
    (point + 0.0).to_array().map(f64::to_bits)
}

/// Whether so many faces and corners can be refused before they are read.
pub(super) fn is_too_large(faces: usize, corners: usize) -> bool {
    faces > limits::PORTALS || corners > limits::SEGMENTS
}

pub(super) fn too_large(file: &dyn Display) -> Error {
    Error::new(format!(
        "{file} passes a level's limit of 100,000 portals, which is about 33,000 triangles or \
         25,000 quads; reduce it first, as with Blender's Decimate modifier"
    ))
}
