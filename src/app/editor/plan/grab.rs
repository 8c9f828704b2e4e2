//! The Select tool: what a press takes hold of, and what dragging it does.

use std::{collections::HashSet, rc::Rc, time::Duration};

use glam::DVec2;

use super::{Camera, arrows, snap::Snap};
use crate::app::editor::document::{Geometry, Snapshot, Subject, Thing};
use crate::app::editor::{state::State, text::Change};
use crate::geometry::Bounds;
use crate::level::ItemKind;

/// How near the pointer must be, in the window's points.
const REACH: f64 = 7.0;
/// An edge that is shorter than this in the window has no handle in its middle.
const SHORTEST_SPLIT: f64 = 48.0;
/// A level that takes longer than this to read is not read again during a drag.
const LIVE_COST: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hit {
    Handle(Subject, usize),
    /// The middle of an edge, where a new corner can be pulled out.
    Split(Subject, usize),
    Whole(Subject),
    Nothing,
}

/// The edges of a selected thing that can be split, with their middles.
pub(super) fn splits(thing: &Thing, camera: &Camera) -> Vec<(usize, DVec2)> {
    let is_fixed = matches!(thing.subject.kind(), Some(ItemKind::Portal | ItemKind::Door));
    let is_long = |[a, b]: [DVec2; 2]| !is_fixed && a.distance(b) >= camera.units(SHORTEST_SPLIT);
    let edges = thing.geometry.edges().enumerate().filter(|(_, edge)| is_long(*edge));
    edges.map(|(index, [a, b])| (index, a.midpoint(b))).collect()
}

pub(super) fn hit(state: &State, camera: &Camera, point: DVec2) -> Hit {
    let (now, reach) = (state.now(), camera.units(REACH));
    let is_near = |other: &DVec2| other.distance(point) <= reach;
    if let [subject] = state.selection[..]
        && let Some((_, thing)) = now.thing(subject)
    {
        if let Some(handle) = thing.geometry.handles().iter().position(is_near) {
            return Hit::Handle(subject, handle);
        }
        if let Some((edge, _)) = splits(thing, camera).iter().find(|(_, at)| is_near(at)) {
            return Hit::Split(subject, *edge);
        }
    }
    // What is small lies on top, or it could never be reached.
    let rank = |thing: &Thing| {
        let geometry = &thing.geometry;
        let size = geometry.bounds().size().length();
        let is_spot = matches!(geometry, Geometry::Spot { .. });
        let is_opening = matches!(thing.subject.kind(), Some(ItemKind::Portal | ItemKind::Door));
        match (geometry.distance(point) <= reach, geometry.covers(point)) {
            (true, _) if is_spot => Some((0, geometry.distance(point))),
            (true, _) if is_opening => Some((1, size)),
            (true, _) => Some((2, size)),
            (_, true) => Some((3, size)),
            _ => None,
        }
    };
    let things = now.things_in(state.room).into_iter().rev();
    let ranked = things.filter_map(|thing| Some((rank(thing)?, thing.subject)));
    let best = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let arrow = now.glue_in(state.room).into_iter().find(|it| arrows::is_at(it, camera, point));
    match (best, arrow) {
        (Some(((0 | 1, _), subject)), _) | (Some((_, subject)), None) => Hit::Whole(subject),
        (_, Some(glue)) => Hit::Whole(glue.link),
        (None, None) => Hit::Nothing,
    }
}

pub(super) struct Grab {
    /// The level when the button went down.
    base: Rc<Snapshot>,
    hit: Hit,
    from: DVec2,
    adds: bool,
    /// Set once the pointer has moved.
    pub drag: Option<Drag>,
    /// The level as it would be if the button were let go.
    pub preview: Option<Rc<Snapshot>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Drag {
    Move(DVec2),
    Corner(DVec2),
    Frame(Bounds),
}

impl Grab {
    /// With `adds`, the selection so far stays.
    pub fn new(state: &mut State, camera: &Camera, from: DVec2, adds: bool) -> Self {
        let hit = hit(state, camera, from);
        match hit {
            _ if adds => {}
            Hit::Whole(subject) if !state.selection.contains(&subject) => {
                state.selection = vec![subject];
            }
            Hit::Nothing => state.selection.clear(),
            _ => {}
        }
        Self { base: state.now(), hit, from, adds, drag: None, preview: None }
    }

    /// Whether the level has changed under it, as by an undo.
    pub fn is_stale(&self, state: &State) -> bool {
        !Rc::ptr_eq(&self.base, &state.now())
    }

    pub fn is_changing(&self) -> bool {
        matches!(self.drag, Some(Drag::Move(_) | Drag::Corner(_)))
    }

    pub fn drag_to(&mut self, state: &State, snap: &Snap, to: DVec2) {
        let mut others = self.base.things_in(state.room);
        let chosen: HashSet<_> = state.selection.iter().collect();
        others.retain(|thing| !chosen.contains(&thing.subject));
        let drag = match self.hit {
            Hit::Handle(..) | Hit::Split(..) => Drag::Corner(snap.point(to, &others).at),
            Hit::Whole(subject) if !self.adds => {
                let Some((_, thing)) = self.base.thing(subject) else { return };
                // The corner that is nearest to the hand is the one that snaps.
                let distance = |corner: &DVec2| corner.distance(self.from);
                let corners = thing.geometry.points().iter().copied();
                let corner = corners.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let corner = corner.unwrap_or(self.from);
                Drag::Move(snap.point(corner + to - self.from, &others).at - corner)
            }
            _ => Drag::Frame(Bounds::of([self.from, to])),
        };
        if self.drag.replace(drag) != Some(drag) && self.base.cost < LIVE_COST {
            let preview = self.changes(state).and_then(|(_, it)| self.base.after(it).ok());
            self.preview = preview.map(Rc::new);
        }
    }

    pub fn release(self, state: &mut State) {
        if let Some((name, changes)) = self.changes(state) {
            state.edit(name, Ok(changes));
        } else if let Some(Drag::Frame(frame)) = self.drag {
            let things = self.base.things_in(state.room).into_iter();
            let framed = things.filter(|thing| frame.holds(thing.geometry.bounds()));
            state.selection.extend(framed.map(|thing| thing.subject));
            state.selection.sort_unstable();
            state.selection.dedup();
        } else if let Hit::Whole(subject) = self.hit {
            let was_selected = state.selection.contains(&subject);
            state.selection.retain(|other| self.adds && *other != subject);
            if !(self.adds && was_selected) {
                state.selection.push(subject);
            }
        }
    }

    fn changes(&self, state: &State) -> Option<(&'static str, Vec<Change>)> {
        Some(match (self.hit, self.drag?) {
            (_, Drag::Move(by)) => ("Move", self.base.shift(&state.selection, by)),
            (Hit::Handle(subject, handle), Drag::Corner(to)) => {
                ("Reshape", self.base.reshape(subject, handle, to))
            }
            (Hit::Split(subject, edge), Drag::Corner(to)) => {
                let corner = subject.address().key("points").index(edge);
                ("Add corner", vec![Change::InsertAfter(corner, to.into())])
            }
            _ => return None,
        })
    }
}
