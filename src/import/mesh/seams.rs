//! Which sides of a mesh's pieces are glued.

use super::model::{Corner, Mesh};
use super::notes::Notes;
use super::pieces::Piece;
use crate::surface::{Edge, Seam, Side, edges_among};

/// The seams, and how many of them join sides that share no vertices but lie in one place.
///
/// The cuts within a face come first, since other faces may have an edge between the same vertices.
/// Shared vertices are next, so that a surface may pass through itself, as a Klein bottle must.
pub(super) fn find(
    mesh: &Mesh,
    pieces: &[Piece],
    keep_seams: bool,
    notes: &mut Notes,
) -> (Vec<Seam>, usize) {
    let sides = pieces
        .iter()
        .enumerate()
        .flat_map(|(face, piece)| (0..piece.corners.len()).map(move |index| Side { face, index }));
    let vertices = |side: Side| ends(pieces, side).map(|end| end.vertex);
    let by_face =
        edges_among(sides.map(|it| (it, vertices(it).map(|end| (pieces[it.face].face, end)))));
    let (mut edges, outlines): (Vec<_>, Vec<_>) =
        by_face.into_iter().partition(|it| it.0.len() == 2);
    let outlines = outlines.iter().flat_map(|edge| &edge.0).map(|&(side, _)| side);
    let by_vertex = edges_among(outlines.map(|it| (it, vertices(it))));
    let (lone, shared): (Vec<_>, Vec<_>) = by_vertex.into_iter().partition(|it| it.0.len() == 1);
    edges.extend(shared);
    let lone = lone.iter().map(|edge| edge.0[0].0).filter(|_| !keep_seams);
    let by_place = edges_among(lone.map(|it| (it, ends(pieces, it).map(|end| mesh.place(end)))));
    let joined = by_place.iter().filter_map(Edge::seam).count();
    edges.extend(by_place);

    let crowded = edges.iter().filter(|edge| edge.0.len() > 2).map(|Edge(sides)| {
        let faces = sides.iter().take(4).map(|it| (pieces[it.0.face].face + 1).to_string());
        format!(
            "({}{})",
            Vec::from_iter(faces).join(" "),
            if sides.len() > 4 { " ..." } else { "" }
        )
    });
    notes.list(["made walls", "edge", "of three or more faces"], &Vec::from_iter(crowded));
    let mut seams = Vec::from_iter(edges.iter().filter_map(Edge::seam));
    seams.sort_unstable();
    (seams, joined)
}

pub(super) fn ends(pieces: &[Piece], Side { face, index }: Side) -> [Corner; 2] {
    let corners = &pieces[face].corners;
    [corners[index], corners[(index + 1) % corners.len()]]
}
