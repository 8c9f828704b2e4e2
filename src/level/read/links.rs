//! Links, in their two forms.

use super::{Load, Reader, fields::Fields};
use crate::level::{
    Gluing, Link, PortalRef, Room,
    keys::{LINK_BY_MATRIX, LINK_BY_SIDES},
};

impl Reader<'_> {
    /// A link with any fault is dropped, since a default in its place would glue something else.
    pub(super) fn link(&mut self, fields: &mut Fields, rooms: &[Room]) -> Option<Link> {
        let mut portal = |key| self.portal_named(fields.take_spanned(key)?, rooms);
        let (from, to) = (portal("from"), portal("to"));
        let by_sides = LINK_BY_SIDES.into_iter().find(|key| fields.has(key));
        let by_matrix = LINK_BY_MATRIX.into_iter().find(|key| fields.has(key));
        let gluing = match (by_sides, by_matrix) {
            (Some(one), Some(other)) => {
                let message = format!("`{one}` and `{other}` do not go in the same link");
                let help =
                    "use `to`, `mirror`, `stretch` and `shear`, or `matrix`, `shift` and `room`";
                self.error(fields.span_of(other), message, help);
                return None;
            }
            (Some(_), None) if !fields.has("to") => {
                self.missing(fields, "`to`", "name the portal that it comes out of");
                return None;
            }
            (Some(_), None) => self.by_sides(fields, from.as_ref()?, to?)?,
            (None, _) => self.by_matrix(fields, from.as_ref())?,
        };
        (!fields.faulty).then_some(Link { from: from?, gluing, one_way: fields.take("one_way")? })
    }

    fn by_sides(&mut self, fields: &mut Fields, from: &PortalRef, to: PortalRef) -> Option<Gluing> {
        if from.side.is_some() != to.side.is_some() {
            let bare = if from.side.is_none() { from } else { &to };
            let help = "add `.left` or `.right` here, or take it off the other to link both sides";
            self.error(bare.span.clone(), "only one end of this link names a side", help);
            return None;
        }
        let (mirror, stretch) = (fields.take("mirror")?, fields.take("stretch")?);
        Some(Gluing::Sides { to, mirror, stretch, shear: fields.take("shear")? })
    }

    fn by_matrix(&mut self, fields: &mut Fields, from: Option<&PortalRef>) -> Option<Gluing> {
        let room = match fields.take("room") {
            Some(name) => self.room_named(name, &fields.span_of("room"))?,
            None => from?.room,
        };
        self.admit(Load::PORTAL, &from?.span)?;
        Some(Gluing::Matrix {
            room,
            matrix: fields.take_spanned("matrix")?,
            shift: fields.take("shift")?,
        })
    }
}
