//! A page's lines, of which one is selected: by the keys that walk, or by the pointer.

use egui::{
    Align2, Color32, CursorIcon, Event, FontId, Key, Rangef, Rect, Response, RichText, Role, Sense,
    Stroke, Ui, Vec2, WidgetInfo, pos2, style::ScrollAnimation, text::LayoutJob, vec2,
};

use crate::app::{theme, volume::stepped};

/// In points, before they are scaled.
const LINE_HEIGHT: f32 = 44.0;
const LETTERS: f32 = 24.0;
const SMALL_LETTERS: f32 = 18.0;
const INDENT: f32 = 14.0;

/// What a list keeps from one frame to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub selected: usize,
    /// Of the lines that can be selected. Zero before the first frame.
    count: usize,
    /// The seconds on egui's clock at which the page was first shown.
    pub since: Option<f64>,
    /// Whether the reader has scrolled it.
    pub is_steered: bool,
}

/// What one frame's keys ask of a page.
#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    pub down: isize,
    right: isize,
    is_entered: bool,
    pub is_back: bool,
}

impl Keys {
    pub fn read(ui: &Ui) -> Self {
        let mut keys = Self::default();
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else {
                continue;
            };
            match physical_key.unwrap_or(key) {
                _ if modifiers.ctrl || modifiers.alt || modifiers.command => {}
                Key::W | Key::ArrowUp => keys.down -= 1,
                Key::S | Key::ArrowDown => keys.down += 1,
                Key::A | Key::ArrowLeft => keys.right -= 1,
                Key::D | Key::ArrowRight => keys.right += 1,
                Key::Enter | Key::Space => keys.is_entered |= !repeat,
                // Some have their Caps Lock work as Esc.
                _ => keys.is_back |= key == Key::Escape && !repeat,
            }
        }
        keys
    }

    /// For a page that is not to have the other keys.
    pub fn only_back(is_back: bool) -> Self {
        Self { is_back, ..Self::default() }
    }
}

pub(super) struct List<'a> {
    pub ui: &'a mut Ui,
    pub scale: f32,
    cursor: &'a mut Cursor,
    keys: Keys,
    /// Whether the selected line is to be brought into sight.
    pub follows: bool,
}

impl<'a> List<'a> {
    pub fn new(ui: &'a mut Ui, scale: f32, cursor: &'a mut Cursor, keys: Keys) -> Self {
        let count = std::mem::take(&mut cursor.count);
        if count > 0 {
            cursor.selected =
                (cursor.selected as isize + keys.down).rem_euclid(count as isize) as usize;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        Self { ui, scale, cursor, keys, follows: keys.down != 0 || count == 0 }
    }

    /// As large as `size`, unless its longest word would then be broken.
    pub fn heading(&mut self, text: &str, size: f32) {
        let text = theme::shortened(text, 3);
        let longest = text.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(1);
        let fitting = self.ui.available_width() / (0.58 * longest as f32);
        let size = (size * self.scale).min(fitting.max(LETTERS * self.scale)).round();
        self.ui.label(RichText::new(text).size(size).color(theme::accent(self.ui.ctx())));
        self.space(10.0);
    }

    /// `text` is already printable.
    pub fn text(&mut self, text: &str, color: Color32) {
        let size = self.small_letters();
        self.ui.label(
            RichText::new(text).size(size).line_height(Some((size * 1.35).round())).color(color),
        );
        self.space(10.0);
    }

    pub fn space(&mut self, points: f32) {
        self.ui.add_space(points * self.scale);
    }

    pub fn small_letters(&self) -> f32 {
        (SMALL_LETTERS * self.scale).max(12.0).round()
    }

    /// Gives whether it was chosen.
    pub fn button(&mut self, label: &str) -> bool {
        self.noted(label, "")
    }

    /// A button with a few words at its right end.
    pub fn noted(&mut self, label: &str, note: &str) -> bool {
        let (response, is_selected) = self.line(label, note, 0.0);
        response.clicked() || (is_selected && self.keys.is_entered)
    }

    /// Gives whether it was switched.
    pub fn switch(&mut self, label: &str, is_on: bool) -> bool {
        let (response, is_selected) = self.line(label, if is_on { "On" } else { "Off" }, 0.0);
        response.clicked() || (is_selected && (self.keys.is_entered || self.keys.right != 0))
    }

    /// From 0 to 1. Gives whether it was moved.
    pub fn slider(&mut self, label: &str, share: &mut f64) -> bool {
        let (before, width) = (*share, self.ui.available_width() * 0.5);
        let (response, is_selected) = self.line(label, "", width);
        let (line, radius) = (response.rect, 8.0 * self.scale);
        let end = line.right() - INDENT * self.scale - radius;
        let track = Rangef::new(line.right() - width + radius, end);
        let grip = Rect::from_x_y_ranges(line.right() - width..=line.right(), line.y_range());
        let grip = self.ui.interact(grip, response.id.with("grip"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = grip.interact_pointer_pos() {
            let along = f64::from((pointer.x - track.min) / track.span().max(1.0));
            *share = (along.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        } else if is_selected && self.keys.right != 0 {
            *share = stepped(*share, self.keys.right as f64);
        }
        grip.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("{label} {:.0}%", *share * 100.0))
        });
        let knob = pos2(egui::lerp(track, *share as f32), line.center().y);
        let (painter, color) = (self.ui.painter(), self.color(is_selected));
        painter.hline(track, knob.y, Stroke::new(radius / 2.0, theme::EDGE));
        painter.hline(track.min..=knob.x, knob.y, Stroke::new(radius / 2.0, color));
        painter.circle_filled(knob, radius, color);
        *share != before
    }

    fn color(&self, is_selected: bool) -> Color32 {
        if is_selected { theme::accent(self.ui.ctx()) } else { theme::TEXT }
    }

    /// Leaves `kept` points at its right end blank. Gives whether it is selected.
    fn line(&mut self, label: &str, note: &str, kept: f32) -> (Response, bool) {
        let (scale, number) = (self.scale, self.cursor.count);
        self.cursor.count += 1;
        let size = vec2(self.ui.available_width(), (LINE_HEIGHT * scale).round());
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::CLICK);
        let words = if note.is_empty() { label.to_owned() } else { format!("{label}: {note}") };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
        let has_moved = self.ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        if (response.contains_pointer() && has_moved) || response.clicked() {
            self.cursor.selected = number;
            self.ui.ctx().request_repaint();
        }
        let is_selected = self.cursor.selected == number;
        if is_selected && self.follows {
            let with_neighbours = rect.expand2(vec2(0.0, size.y));
            self.ui.scroll_to_rect_animation(with_neighbours, None, ScrollAnimation::none());
        }

        let (painter, color) = (self.ui.painter(), self.color(is_selected));
        if is_selected {
            painter.rect_filled(rect, 6.0 * scale, color.gamma_multiply(0.14));
        }
        let inside = rect.shrink2(vec2(INDENT * scale, 0.0));
        let font = FontId::proportional(self.small_letters());
        let note =
            painter.text(inside.right_center(), Align2::RIGHT_CENTER, note, font, theme::QUIET);
        let room = inside.width() - (note.width() + 8.0).max(kept);
        let font = FontId::proportional((LETTERS * scale).round());
        let mut job = LayoutJob::simple(label.to_owned(), font, color, room.max(1.0));
        (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
        let galley = painter.layout_job(job);
        painter.galley(inside.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
        (response.on_hover_cursor(CursorIcon::PointingHand), is_selected)
    }
}
