//! The lines of a mesh's text files, tidied for `tobj`, and the mesh that they make.

use std::borrow::Cow;
use std::fmt::Write;

use glam::{DVec2, DVec3};

use super::model::{Corner, Mesh, MeshFace, is_too_large, too_large};
use crate::assets::{Diagnostic, Error, Source, Span};

/// A line that is not blank or a comment, with any that continue it.
pub(super) struct Statement<'a> {
    pub span: Span,
    pub keyword: &'a str,
    /// With any comment at its end, since a name may have a `#`.
    pub rest: Cow<'a, str>,
}

impl Statement<'_> {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split('#').next().unwrap_or_default().split_whitespace()
    }
}

/// Old programs write comments and names in any encoding, which does no harm to the numbers.
pub(super) fn decode(name: String, bytes: &[u8]) -> Result<Source, Error> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    match text.bytes().take(64).any(|byte| byte == 0) {
        true => Source::decode(name, bytes),
        false => Ok(Source::new(name, text)),
    }
}

pub(super) fn statements(source: &Source) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = source.text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    std::iter::from_fn(move || {
        let line = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (mut rest, mut last) = (Cow::from(rest.trim_start()), line);
        while last.ends_with('\\') && !last.contains('#') {
            last = lines.next().unwrap_or_default();
            rest.to_mut().pop();
            rest.to_mut().extend([" ", last]);
        }
        Some(Statement { span: source.span_of(line), keyword, rest })
    })
}

/// Vertices and faces alone, as one object. `tobj` would number each object's vertices afresh,
/// count lines as faces, and give no place for a fault.
pub(super) struct Geometry<'a> {
    source: &'a Source,
    text: String,
    /// In the source, for each line of the text.
    spans: Vec<Span>,
    /// How many corners each face has, whether they have places in a texture, and its material.
    faces: Vec<(usize, bool, Option<usize>)>,
    corners: usize,
}

impl<'a> Geometry<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, text: String::new(), spans: Vec::new(), faces: Vec::new(), corners: 0 }
    }

    pub fn add(&mut self, keyword: &str, words: &[&str], span: Span) {
        _ = writeln!(self.text, "{keyword} {}", words.join(" "));
        self.spans.push(span);
    }

    pub fn add_face(
        &mut self,
        corners: &[&str],
        material: Option<usize>,
        span: Span,
    ) -> Result<(), Error> {
        let has_uv = |corner: &&str| corner.split('/').nth(1).is_some_and(|it| !it.is_empty());
        self.faces.push((corners.len(), corners.iter().all(has_uv), material));
        self.corners += corners.len();
        self.add("f", corners, span);
        match is_too_large(self.faces.len(), self.corners) {
            true => Err(too_large(&self.source.name)),
            false => Ok(()),
        }
    }

    /// It has no materials yet.
    pub fn mesh(self) -> Result<Mesh, Error> {
        if self.faces.is_empty() {
            return Err(Error::new(format!("{} has no faces", self.source.name)));
        }
        let (mut unread, options) = (self.text.as_bytes(), tobj::LoadOptions::default());
        let read = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
        let (mut models, _) = read.map_err(|error| self.explain(error, unread.len()))?;
        let read = models.pop().map(|model| model.mesh).unwrap_or_default();
        let uv = |at: usize| {
            let index = *read.texcoord_indices.get(at)? as usize;
            read.texcoords.get(2 * index..2 * index + 2).map(DVec2::from_slice)
        };
        let mut corners = read.indices.iter().enumerate();
        let faces = self.faces.iter().map(|&(count, has_uv, material)| {
            let corner = |(at, &vertex): (usize, &u32)| Corner {
                vertex: vertex as usize,
                uv: uv(at).filter(|uv| has_uv && uv.is_finite()),
            };
            MeshFace { corners: corners.by_ref().take(count).map(corner).collect(), material }
        });
        let triples = |numbers: &[f64]| numbers.chunks_exact(3).map(DVec3::from_slice).collect();
        let (vertices, colors) = (triples(&read.positions), triples(&read.vertex_color));
        Ok(Mesh { vertices, colors, faces: faces.collect(), materials: Vec::new() })
    }

    fn explain(&self, error: tobj::LoadError, unread: usize) -> Error {
        use tobj::LoadError::*;
        let last = self.text[..self.text.len() - unread].lines().count().saturating_sub(1);
        let numbers = "with a decimal point, and spaces between them";
        let (line, message, help) = match error {
            FaceVertexOutOfBounds => self.stray_index("v", 0, "vertex"),
            FaceTexCoordOutOfBounds => self.stray_index("vt", 1, "texture vertex"),
            FaceParseError => {
                let help = "write each corner as whole numbers: `v`, `v/vt`, `v//vn` or `v/vt/vn`";
                (last, "this is not a face".into(), help.into())
            }
            TexcoordParseError => (
                last,
                "this is not a texture vertex".into(),
                format!("write two numbers, {numbers}"),
            ),
            _ => (last, "this is not a vertex".into(), format!("write three numbers, {numbers}")),
        };
        let fault = Diagnostic::error(self.spans[line].clone(), message).help(help);
        Error::from_diagnostics(self.source, &[fault])
    }

    /// The first line with a corner that names a `keyword` which is not there, and what to say.
    fn stray_index(&self, keyword: &str, part: usize, noun: &str) -> (usize, String, String) {
        let is_one = |line: &&str| line.split(' ').next() == Some(keyword);
        let (all, mut so_far) = (self.text.lines().filter(is_one).count() as i64, 0);
        let line = self.text.lines().position(|line| {
            so_far += i64::from(is_one(&line));
            let corners = line.strip_prefix("f ").unwrap_or_default().split_whitespace();
            corners.filter_map(|corner| corner.split('/').nth(part)).any(|index| {
                index.parse().map_or(part == 0, |it: i64| it == 0 || !(-so_far..=all).contains(&it))
            })
        });
        let help = format!("the file has {all}, numbered from 1, or back from -1");
        (line.unwrap_or(0), format!("this face names a {noun} that is not there"), help)
    }
}
