//! The colours and the one kind of panel that every screen uses.

mod placing;

use egui::{
    Align2, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame,
    Id, Margin, Rgba, RichText, Stroke, TextStyle, Ui, ecolor::Hsva,
};

use crate::assets::{Color, harmless};
#[cfg(page)]
pub(crate) use placing::set_pad;
pub(crate) use placing::{GAP, Layer, floating, free_part, has_pad, keep_clear, window};

pub(crate) const BACKGROUND: Color32 = Color32::from_rgb(0x12, 0x14, 0x1c);
pub(crate) const SURFACE: Color32 = Color32::from_rgb(0x1d, 0x21, 0x2e);
pub(crate) const EDGE: Color32 = Color32::from_rgb(0x34, 0x3a, 0x4e);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf0, 0xf1, 0xf5);
pub(crate) const QUIET: Color32 = Color32::from_rgb(0xa4, 0xab, 0xc0);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc0, 0x5c);
pub(crate) const FAULT: Color32 = Color32::from_rgb(0xff, 0x5c, 0x6c);
/// Of a game's own colour. It is about that of [`QUIET`].
const LEAST_CONTRAST: f32 = 8.0;

pub(crate) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Small, FontId::proportional(13.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]);
        style.interaction.selectable_labels = false;
        let scroll = &mut style.spacing.scroll;
        (scroll.foreground_color, scroll.floating_width) = (false, 6.0);
        scroll.dormant_handle_opacity = 1.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (BACKGROUND, SURFACE);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = EDGE;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = EDGE;
        visuals.weak_text_color = Some(QUIET);
    });
}

/// The three that signs use, each standing in for the others.
fn fonts() -> FontDefinitions {
    use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = FontDefinitions::empty();
    let rest = dejavu::sans_condensed::regular();
    for (name, bytes) in [("text", UBUNTU_LIGHT), ("code", HACK_REGULAR), ("rest", rest)] {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    let family = |names: [&str; 3]| names.map(String::from).into();
    fonts.families.insert(FontFamily::Proportional, family(["text", "code", "rest"]));
    fonts.families.insert(FontFamily::Monospace, family(["code", "text", "rest"]));
    fonts
}

pub(crate) fn color(color: Color) -> Color32 {
    let [red, green, blue, _] = color.to_rgba();
    Color32::from_rgb(red, green, blue)
}

/// [`ACCENT`], or the colour of the game that is open.
pub(crate) fn accent(context: &Context) -> Color32 {
    context.data(|data| data.get_temp(Id::unique("accent"))).unwrap_or(ACCENT)
}

pub(crate) fn set_accent(context: &Context, own: Option<Color>) {
    let accent = own.map(color).map_or(ACCENT, legible);
    context.data_mut(|data| _ = data.insert_temp(Id::unique("accent"), accent));
}

/// Brightened, and then mixed with white, as far as it takes to be read on the background.
fn legible(color: Color32) -> Color32 {
    let bright = Color32::from(Hsva { v: 1.0, ..color.into() });
    let fade =
        |from: Color32, to| (0..50_u8).map(move |it| from.lerp_to_gamma(to, f32::from(it) / 50.0));
    let mut mixes = fade(color, bright).chain(fade(bright, Color32::WHITE));
    mixes.find(|&mix| contrast(mix) >= LEAST_CONTRAST).unwrap_or(Color32::WHITE)
}

/// With the background, as WCAG defines it.
fn contrast(color: Color32) -> f32 {
    let [own, ground] = [color, BACKGROUND]
        .map(Rgba::from)
        .map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b());
    (own + 0.05) / (ground + 0.05)
}

pub(crate) fn card_frame() -> Frame {
    Frame::new()
        .fill(BACKGROUND.gamma_multiply(0.95))
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(CornerRadius::same(8))
        .inner_margin(Margin::symmetric(16, 12))
}

/// A panel that floats over the picture.
pub(crate) fn card(context: &Context, name: &str, place: Align2, contents: impl FnOnce(&mut Ui)) {
    floating(context, name, place, Layer::Panel, |ui| {
        card_frame().show(ui, contents);
    });
}

/// The same for what is only read, which lets clicks through.
pub(crate) fn caption(
    context: &Context,
    name: &str,
    place: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    floating(context, name, place, Layer::Caption, |ui| {
        card_frame().show(ui, contents);
    });
}

/// A row of keys, drawn as their caps. Spaces separate the names.
pub(crate) fn key_caps(ui: &mut Ui, names: &str) {
    let cap = Frame::new().fill(EDGE).corner_radius(4).inner_margin(Margin::symmetric(6, 2));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for name in names.split_whitespace() {
            cap.show(ui, |ui| ui.label(RichText::new(name).monospace().color(accent(ui.ctx()))));
        }
    });
}

/// Keys, each with what it does. A row does not wrap, so it holds only a few.
pub(crate) fn hints<'a>(ui: &mut Ui, hints: impl IntoIterator<Item = (&'a str, &'a str)>) {
    const LONGEST_ROW: usize = 56;
    if has_pad(ui.ctx()) {
        return;
    }
    let mut hints = hints.into_iter().peekable();
    let length = |(key, text): &(&str, &str)| key.len() + text.chars().count() + 4;
    while hints.peek().is_some() {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let mut used = 0;
            while let Some(hint) = hints.next_if(|it| used == 0 || used + length(it) <= LONGEST_ROW)
            {
                key_caps(ui, hint.0);
                ui.label(RichText::new(shortened(hint.1, 1)).small().weak());
                ui.add_space(4.0);
                used += length(&hint);
            }
        });
    }
}

/// Text from a user's file, printable and no longer than a panel can hold.
pub(crate) fn shortened(text: &str, most_lines: usize) -> String {
    const LONGEST_LINE: usize = 600;
    let cut = |line: &str| harmless(&line.chars().take(LONGEST_LINE).collect::<String>());
    let mut lines: Vec<_> = text.lines().take(most_lines + 1).map(cut).collect();
    if lines.len() > most_lines {
        lines[most_lines] = "…".into();
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_accent_is_lightened_and_a_light_one_is_kept() {
        let (context, blue) = (Context::default(), Color::rgb(0x20, 0x30, 0x80));
        for (own, is_kept) in
            [(blue, false), (Color::rgb(0, 0, 0), false), (Color::rgb(0x7f, 0xd0, 0xff), true)]
        {
            set_accent(&context, Some(own));
            let shown = accent(&context);
            assert!(contrast(shown) >= 8.0 && (shown == color(own)) == is_kept, "{shown:?}");
            assert_eq!(shown.b() > shown.r(), color(own).b() > color(own).r());
        }
        assert!((contrast(Color32::WHITE) - 18.4).abs() < 0.1);
    }

    #[test]
    fn panels_have_the_characters_of_signs() {
        let mut harness = egui_kittest::Harness::new_ui(|_| {});
        apply(&harness.ctx);
        harness.run();
        for font in [FontId::proportional(15.0), FontId::monospace(13.0)] {
            assert!(harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "ếℝℤ≅⟂♥★✓ש")));
        }
    }
}
