//! Links, in their two forms.

use std::{collections::HashMap, sync::LazyLock};

use glam::{DMat2, DVec2};

use super::field::{Field, table};
use super::room::Room;
use crate::assets::Span;
use crate::level::keys::{FACTOR, IDENTITY, Key, Range, Table, Type, default, optional, required};
use crate::level::names::Side;
use crate::level::read::{Count, Fields, Reader};

pub(crate) static LINK: LazyLock<Table> = LazyLock::new(|| {
    let from = required(Type::Portal, "`portal` or `room/portal`, and perhaps `.left`, `.right`.");
    let to = optional(Type::Portal, "By two sides: the portal that it comes out of.");
    let room = optional(Type::Room, "By matrix: the far room. Left out: the portal's own.");
    let one_way = default(Type::Bool, false, "Leaves out the way back.");
    let (first, last) =
        ([from.named("from"), to.named("to")], [room.named("room"), one_way.named("one_way")]);
    let keys = first.into_iter().chain(BySides::keys()).chain(ByMatrix::keys()).chain(last);
    Table::new("link", keys.collect())
});

/// The keys of the two ways to write a link, which do not mix.
pub(crate) const LINK_BY_SIDES: [&str; 4] = ["to", "mirror", "stretch", "shear"];
pub(crate) const LINK_BY_MATRIX: [&str; 3] = ["matrix", "shift", "room"];

table! {
    BySides {
        mirror: bool = default(Type::Bool, false, "By two sides: mirrors the far room.");
        stretch: f64 = default(FACTOR, 1, "By two sides: how much deeper the far room looks.");
        shear: f64 = default(Type::Number(Range::WIDE), 0,
            "By two sides: leans the far room to the viewer's right.");
    }

    ByMatrix {
        matrix: DMat2 =
            default(Type::Matrix, IDENTITY, "By matrix: `T` in `p' = T p + v`, in rows.");
        shift: DVec2 = default(Type::Shift, DVec2::ZERO, "By matrix: `v` in `p' = T p + v`.");
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub from: PortalRef,
    pub gluing: Gluing,
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gluing {
    /// To a portal, which has a side exactly when `from` has one.
    Sides(PortalRef, BySides),
    /// Into a room.
    Matrix(usize, ByMatrix),
}

/// A portal by its place in its room, and one of its sides unless both are meant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PortalRef {
    pub span: Span,
    pub room: usize,
    pub portal: usize,
    pub side: Option<Side>,
}

/// A link with any fault is dropped, since a default in its place would glue something else.
pub(super) fn links(reader: &mut Reader, top: &mut Fields, rooms: &[Room]) -> Vec<Link> {
    let (mut places, mut links) = (HashMap::new(), Vec::new());
    for (index, room) in rooms.iter().enumerate() {
        places.extend(room.portals.iter().map(|portal| (index, &*portal.name)).zip(0..));
    }
    reader.each(top, &LINK, |reader, fields| {
        let ends = ["from", "to"].map(|key| {
            let span = fields.span_of(key);
            let name = reader.portal_named(fields.take(key)?, &span)?;
            let portal = *places.get(&(name.room, &*name.portal))?;
            Some(PortalRef { span, room: name.room, portal, side: name.side })
        });
        links.extend(link(reader, fields, ends).filter(|_| !fields.faulty));
    });
    links
}

fn link(reader: &mut Reader, fields: &mut Fields, ends: [Option<PortalRef>; 2]) -> Option<Link> {
    let [from, to] = ends;
    let by_sides = LINK_BY_SIDES.into_iter().find(|key| fields.has(key));
    let by_matrix = LINK_BY_MATRIX.into_iter().find(|key| fields.has(key));
    let gluing = match (by_sides, by_matrix) {
        (Some(one), Some(other)) => {
            let message = format!("`{one}` and `{other}` do not go in the same link");
            let help = "use `to`, `mirror`, `stretch` and `shear`, or `matrix`, `shift` and `room`";
            reader.error(fields.span_of(other), message, help);
            return None;
        }
        (Some(_), None) if !fields.has("to") => {
            reader.missing(fields, "`to`", "name the portal that it comes out of");
            return None;
        }
        (Some(_), None) => {
            let (from, to) = (from.as_ref()?, to?);
            if from.side.is_some() != to.side.is_some() {
                let bare = if from.side.is_none() { from } else { &to };
                let help =
                    "add `.left` or `.right` here, or take it off the other to link both sides";
                reader.error(bare.span.clone(), "only one end of this link names a side", help);
                return None;
            }
            Gluing::Sides(to, BySides::read(reader, fields, "")?)
        }
        (None, _) => {
            let room = match fields.take("room") {
                Some(name) => reader.room_named(name, &fields.span_of("room"))?,
                None => from.as_ref()?.room,
            };
            reader.admit(Count::PORTAL, &from.as_ref()?.span)?;
            Gluing::Matrix(room, ByMatrix::read(reader, fields, "")?)
        }
    };
    Some(Link { from: from?, gluing, one_way: fields.take("one_way")? })
}
