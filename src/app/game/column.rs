//! What a game's pages are laid out on: a dark column at the left, over a level or an image.

use egui::{
    Align2, Color32, Context, CursorIcon, Mesh, Rect, Role, Sense, TextureHandle, Ui, WidgetInfo,
    pos2, vec2,
};

use crate::app::theme;

/// The window for which the pages' sizes are given, in points.
const USUAL_WINDOW: [f32; 2] = [640.0, 720.0];
const PHONE_WINDOW: [f32; 2] = [400.0, 480.0];
/// At that size.
const WIDTH: f32 = 400.0;
const MARGIN: f32 = 44.0;

pub(super) enum Breadth {
    Usual,
    Wide,
    /// It leaves the middle of the window to be seen.
    ClearOfPlayer,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// What all sizes are multiplied by.
    pub scale: f32,
    /// Where the text goes.
    pub inside: Rect,
    /// The rest of the window.
    pub beside: Rect,
}

impl Column {
    pub fn within(window: Rect, breadth: Breadth) -> Self {
        // On a phone, lines that a finger can hit matter more than the picture beside them.
        let may_fill = cfg!(page) && !matches!(breadth, Breadth::ClearOfPlayer);
        let usual = if may_fill { PHONE_WINDOW } else { USUAL_WINDOW };
        let share = |of: [f32; 2]| (window.size() / egui::Vec2::from(of)).min_elem();
        let scale = share(USUAL_WINDOW).max(share(usual).min(1.0)).clamp(0.6, 2.5);
        let usual = (WIDTH * scale).max(window.width() * 0.35);
        let width = match breadth {
            Breadth::Usual => usual,
            Breadth::Wide => usual * 1.4,
            Breadth::ClearOfPlayer => usual.min(window.width() * 0.38),
        };
        let width = width.min(window.width());
        let (column, beside) = window.split_left_right_at_x(window.left() + width);
        let margin = (MARGIN * scale).min(width / 10.0);
        let inside = Rect::from_x_y_ranges(
            column.left() + margin..=column.right() - margin / 2.0,
            column.y_range(),
        );
        Self { scale, inside, beside }
    }

    /// Darkens what is under the text, and fades out beside it. Cards then keep clear of it.
    pub fn shade(&self, ui: &Ui) {
        let (window, dark) = (ui.ctx().viewport_rect(), theme::BACKGROUND);
        let (edge, fade) = (self.inside.right(), 60.0 * self.scale);
        let stops =
            [(window.left(), 0.95), (edge, 0.86), (edge + fade, 0.35), (edge + 2.5 * fade, 0.0)];
        gradient(ui, stops.map(|(x, opacity)| (x, dark.gamma_multiply(opacity))));
        theme::keep_clear(ui.ctx(), window.with_max_x(self.beside.left()));
    }
}

/// From the top of the window to its bottom.
fn gradient<const N: usize>(ui: &Ui, stops: [(f32, Color32); N]) {
    let (window, mut mesh) = (ui.ctx().viewport_rect(), Mesh::default());
    for (x, color) in stops {
        mesh.colored_vertex(pos2(x, window.top()), color);
        mesh.colored_vertex(pos2(x, window.bottom()), color);
    }
    (0..2 * N as u32 - 2).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);
}

/// Covers the window with an image, or else with the game's colour.
pub(super) fn backdrop(ui: &Ui, image: Option<&TextureHandle>) {
    let window = ui.ctx().viewport_rect();
    let Some(image) = image else {
        let glow = theme::BACKGROUND.lerp_to_gamma(theme::accent(ui.ctx()), 0.4);
        return gradient(ui, [(window.left(), theme::BACKGROUND), (window.right(), glow)]);
    };
    let size = image.resolution_vec2() * (window.size() / image.resolution_vec2()).max_elem();
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(
        image.id(),
        Rect::from_center_size(window.center(), size),
        whole,
        Color32::WHITE,
    );
}

/// For one who plays with the mouse alone. Gives whether it was clicked.
pub(super) fn pause_button(context: &Context) -> bool {
    let mut is_clicked = false;
    if context.input(|input| input.pointer.has_pointer()) && !theme::has_pad(context) {
        theme::floating(context, "pause", Align2::RIGHT_TOP, theme::Layer::Panel, |ui| {
            let (rect, response) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Pause"));
            let color = if response.hovered() { theme::accent(context) } else { theme::QUIET };
            ui.painter().rect_filled(rect, 8, theme::BACKGROUND.gamma_multiply(0.6));
            for x in [-4.0, 4.0] {
                let bar = Rect::from_center_size(rect.center() + vec2(x, 0.0), vec2(4.0, 14.0));
                ui.painter().rect_filled(bar, 1, color);
            }
            is_clicked = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
        });
    }
    is_clicked
}
