//! The browser's events, as egui's. Places are in CSS pixels from the canvas's corner.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2};
use egui::{TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::state::Page;

#[wasm_bindgen]
impl Page {
    pub fn modifiers(&mut self, alt: bool, ctrl: bool, shift: bool, mac_cmd: bool) {
        let now = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
        if std::mem::replace(&mut self.modifiers, now) != now {
            self.events.push(Event::ModifiersChanged(now));
        }
    }

    /// `name` is what the key writes, and `code` is its place.
    pub fn key(&mut self, name: &str, code: &str, pressed: bool) {
        let physical_key =
            Key::from_name(code.trim_start_matches("Key").trim_start_matches("Digit"));
        // A layout with no Latin letters has the commands of a US one. egui finds the repeats.
        if let Some(key) = Key::from_name(name).or(physical_key) {
            let modifiers = self.modifiers;
            self.events.push(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        }
    }

    pub fn text(&mut self, text: String) {
        self.events.push(Event::Text(text));
    }

    pub fn copy(&mut self, is_cut: bool) {
        self.events.push(if is_cut { Event::Cut } else { Event::Copy });
    }

    pub fn paste(&mut self, text: &str) {
        self.events.push(Event::Paste(text.replace("\r\n", "\n")));
    }

    pub fn point(&mut self, x: f32, y: f32) {
        self.events.push(Event::PointerMoved(self.place(x, y)));
    }

    #[wasm_bindgen(js_name = pointAway)]
    pub fn point_away(&mut self) {
        self.events.push(Event::PointerGone);
    }

    /// Buttons are numbered as in the DOM.
    pub fn press(&mut self, x: f32, y: f32, button: usize, pressed: bool) {
        use PointerButton::{Middle, Primary, Secondary};
        if let Some(&button) = [Primary, Middle, Secondary].get(button) {
            let (pos, modifiers) = (self.place(x, y), self.modifiers);
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
    }

    /// For pinching. `event` is the DOM's type of pointer event.
    pub fn touch(&mut self, x: f32, y: f32, finger: u32, event: &str) {
        let phase = match event {
            "pointerdown" => TouchPhase::Start,
            "pointermove" => TouchPhase::Move,
            "pointerup" => TouchPhase::End,
            _ => TouchPhase::Cancel,
        };
        let (id, pos) = (TouchId(finger.into()), self.place(x, y));
        self.events.push(Event::Touch { device_id: TouchDeviceId(0), id, phase, pos, force: None });
    }

    pub fn scroll(&mut self, across: f32, down: f32) {
        self.events.push(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: -vec2(across, down),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    pub fn focus(&mut self, is_focused: bool) {
        if std::mem::replace(&mut self.is_focused, is_focused) != is_focused {
            self.modifiers(false, false, false, false);
            self.events.push(Event::WindowFocused(is_focused));
        }
    }
}

impl Page {
    fn place(&self, x: f32, y: f32) -> Pos2 {
        pos2(x, y) / self.zoom
    }
}
