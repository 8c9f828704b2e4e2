//! The plan of one room, and what the pointer does on it.
//!
//! The renderer draws the room behind all widgets. Only marks are painted here.

mod arrows;
mod camera;
mod grab;
mod labels;
mod linking;
mod marks;
mod paint;
mod pen;
mod snap;

use std::rc::Rc;

use super::document::{Snapshot, Subject};
use super::state::State;
use super::tools::{Gesture, Work};
use crate::app::wheel_zoom;
use crate::level::ItemKind;
use camera::Camera;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Role, Sense, Ui, WidgetInfo};
use glam::DVec2;
use grab::{Grab, Hit};
use linking::Facing;
use snap::{Snap, Snapped};

/// A press that moves farther than this, in the window's points, is a drag.
const SLACK: f32 = 4.0;

#[derive(Default)]
pub(super) struct Plan {
    pub camera: Camera,
    /// `None` unless it is over the plan.
    pointer: Option<Pos2>,
    modifiers: Modifiers,
    press: Option<Press>,
    grab: Option<Grab>,
    /// The first side of a link that is being made.
    first_side: Option<Facing>,
    /// The room that the camera was fitted to.
    fitted: Option<usize>,
    /// The plan's place in the window, and the camera as it was last fitted to it.
    framing: Option<(Rect, Camera)>,
}

struct Press {
    button: PointerButton,
    origin: Pos2,
    latest: Pos2,
    has_moved: bool,
}

impl Plan {
    /// Fills what the panels have left.
    pub fn show(&mut self, ui: &mut Ui, state: &mut State, takes_input: bool) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Plan"));
        self.follow(state, ui.ctx().viewport_rect(), rect);

        // The edge of a panel can be dragged from a little way outside it.
        let is_over = |position| {
            takes_input
                && rect.shrink(4.0).contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        // Taken one by one, so that a slow frame loses no click.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(position) => self.move_to(state, position),
                Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    self.modifiers = modifiers;
                    if !pressed {
                        self.release(state, button, pos);
                    } else if is_over(pos) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        self.press(state, button, pos);
                    }
                }
                _ => {}
            }
        }
        self.modifiers = ui.input(|input| input.modifiers);
        // A button that was let go over another window was never reported.
        if !ui.input(|input| input.pointer.any_down()) {
            (self.press, self.grab) = (None, None);
        }
        self.pointer = ui.input(|input| input.pointer.hover_pos()).filter(|&it| is_over(it));
        if let Some(pointer) = self.pointer {
            self.camera.zoom(wheel_zoom(ui), pointer);
        }
        self.paint(ui, rect, state);
    }

    /// The level to draw, which during a drag is not yet the document's.
    pub fn shown(&self, state: &State) -> Rc<Snapshot> {
        self.grab.as_ref().and_then(|grab| grab.preview.clone()).unwrap_or_else(|| state.now())
    }

    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer.map(|position| self.camera.in_room(position))
    }

    /// Where a click would put a point.
    pub fn aim(&self, state: &State) -> Option<DVec2> {
        self.pointer.map(|position| self.snapped(state, position).at)
    }

    /// What to do next.
    pub fn hint(&self, state: &State) -> &'static str {
        let is_begun = state.sketch.is_begun();
        match (state.tool.work, &state.selection[..]) {
            (Work::Link, _) if self.first_side.is_some() => {
                "Now click the side that they come out of, here or in another room. Shift links the backs too."
            }
            (Work::Draw(_, Gesture::Line | Gesture::Polygon), _) if is_begun => {
                "Click the next corner. Click the first to close it, or press Enter to end it."
            }
            (Work::Draw(..), _) if is_begun => "Click again to end it. Esc cancels.",
            (Work::Select, [Subject::Item { kind: ItemKind::Wall | ItemKind::Shape, .. }]) => {
                "Drag a square to move a corner, or a dot to add one. Right-click a corner to remove it."
            }
            _ => state.tool.hint,
        }
    }

    /// Drops a drag or half a link. False if there was neither.
    pub fn cancel(&mut self) -> bool {
        self.press = None;
        self.grab.take().is_some() | self.first_side.take().is_some()
    }

    /// Whether a drag shows something that is not yet in the document.
    pub fn is_changing(&self, state: &State) -> bool {
        self.grab.as_ref().is_some_and(|grab| grab.is_changing() && !grab.is_stale(state))
    }

    /// As if the button were let go.
    pub fn end_drag(&mut self, state: &mut State) {
        if self.is_changing(state)
            && let Some(grab) = self.grab.take()
        {
            grab.release(state);
        }
    }

    /// Catches up with what the panels and the keys have done.
    fn follow(&mut self, state: &mut State, window: Rect, rect: Rect) {
        let wants_fit = std::mem::take(&mut state.wants_fit);
        let last = self.fitted.replace(state.room).filter(|_| !wants_fit);
        match self.framing {
            Some((old, _)) if last == Some(state.room) && old == rect => {}
            // A view that the user has chosen keeps its middle when the plan changes size.
            Some((old, fit)) if last == Some(state.room) && fit != self.camera => {
                let middle = self.camera.in_room(old.center());
                self.camera.window = window;
                self.camera.put(middle, rect.center());
                self.framing = Some((rect, fit));
            }
            _ => {
                self.camera.window = window;
                self.camera.fit(state.now().bounds(state.room), rect);
                self.framing = Some((rect, self.camera));
            }
        }
        if let Some(point) = state.wanted_point.take()
            && !rect.shrink(40.0).contains(self.camera.in_window(point))
        {
            self.camera.put(point, rect.center());
        }
        self.grab.take_if(|grab| grab.is_stale(state));
        let now = state.now();
        self.first_side.take_if(|it| !now.names().homes(&it.end.portal).contains(&it.end.room));
    }

    fn snap(&self, state: &State) -> Snap {
        Snap::new(state.grid, self.camera, self.modifiers.command)
    }

    fn snapped(&self, state: &State, position: Pos2) -> Snapped {
        // A line's own ends pull even with no snapping, since a click on one ends it.
        let own = [state.sketch.points.first(), state.sketch.points.last()].into_iter().flatten();
        match own.copied().find(|&end| self.camera.in_window(end).distance(position) <= 1.5 * SLACK)
        {
            Some(at) => Snapped { at, touches: true },
            None => self
                .snap(state)
                .point(self.camera.in_room(position), &state.now().things_in(state.room)),
        }
    }

    fn press(&mut self, state: &mut State, button: PointerButton, position: Pos2) {
        if self.press.is_some() {
            return;
        }
        self.press = Some(Press { button, origin: position, latest: position, has_moved: false });
        if button != PointerButton::Primary {
            return;
        }
        let (point, at) = (self.camera.in_room(position), self.snapped(state, position).at);
        match state.tool.work {
            Work::Select => {
                self.grab = Some(Grab::new(state, &self.camera, point, self.modifiers.shift))
            }
            _ if !state.has_room() => state.refuse("Add a room first."),
            Work::Link => self.pick_side(state, linking::side_at(state, &self.camera, point)),
            Work::Start => {
                state.edit("Move the start", Ok(state.now().put_start(state.room, at)));
                state.selection = vec![Subject::Start];
            }
            Work::Draw(kind, gesture) => state.add_corner(kind, gesture, at),
        }
    }

    fn move_to(&mut self, state: &State, position: Pos2) {
        let snap = self.snap(state);
        let Some(press) = &mut self.press else { return };
        press.has_moved |= press.origin.distance(position) > SLACK;
        if !press.has_moved {
            return;
        }
        let step = position - std::mem::replace(&mut press.latest, position);
        match &mut self.grab {
            Some(grab) => grab.drag_to(state, &snap, self.camera.in_room(position)),
            None if press.button != PointerButton::Primary => self.camera.pan(step),
            None => {}
        }
    }

    fn release(&mut self, state: &mut State, button: PointerButton, position: Pos2) {
        let Some(press) = self.press.take_if(|press| press.button == button) else { return };
        let point = self.camera.in_room(position);
        if let Some(grab) = self.grab.take() {
            return grab.release(state);
        }
        match (button, press.has_moved, state.tool.work) {
            (PointerButton::Primary, true, Work::Draw(kind, gesture)) => {
                let at = self.snapped(state, position).at;
                if state.sketch.points.last().is_some_and(|&last| last != at) {
                    state.add_corner(kind, gesture, at);
                    if state.sketch.points.len() == 2 {
                        state.finish_sketch();
                    }
                }
            }
            (PointerButton::Primary, true, Work::Link) => {
                let side = linking::side_at(state, &self.camera, point);
                if side.is_some() && self.first_side.is_some() && side != self.first_side {
                    self.pick_side(state, side);
                }
            }
            (PointerButton::Secondary, false, Work::Select) => {
                if let Hit::Handle(subject, corner) = grab::hit(state, &self.camera, point) {
                    state.edit("Remove corner", state.now().remove_corner(subject, corner));
                }
            }
            (PointerButton::Secondary, false, _) => {
                state.leave_sketch();
                self.cancel();
            }
            _ => {}
        }
    }

    fn pick_side(&mut self, state: &mut State, side: Option<Facing>) {
        linking::click(state, &mut self.first_side, side, self.modifiers.shift);
    }
}
