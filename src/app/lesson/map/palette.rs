//! The map's colours, on a screen and on paper.

use crate::assets::Color;

const NIGHT: Color = Color::rgb(0x12, 0x14, 0x1c);
const ACCENTS: [Color; 8] = [
    Color::rgb(0xff, 0xc0, 0x5c),
    Color::rgb(0x5c, 0xd0, 0xff),
    Color::rgb(0xff, 0x7a, 0x9c),
    Color::rgb(0x7c, 0xe8, 0x9a),
    Color::rgb(0xc4, 0x9c, 0xff),
    Color::rgb(0xff, 0x8c, 0x4c),
    Color::rgb(0x4c, 0xe8, 0xd8),
    Color::rgb(0xf0, 0xf0, 0x70),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    Screen,
    /// Every area is pale and every line is dark, so that nothing is lost in greyscale.
    Print,
}

impl Palette {
    pub fn paper(self) -> Color {
        self.pick(NIGHT, Color::WHITE)
    }

    pub fn ink(self) -> Color {
        self.pick(Color::rgb(0xf0, 0xf1, 0xf5), Color::BLACK)
    }

    pub fn quiet(self) -> Color {
        self.pick(Color::rgb(0xa4, 0xab, 0xc0), Color::rgb(0x40, 0x40, 0x48))
    }

    /// For the fold between two rooms that lie joined.
    pub fn fold(self) -> Color {
        self.pick(NIGHT, Color::rgb(0x70, 0x70, 0x78))
    }

    /// To tell things of one kind apart, by their number.
    pub fn accent(self, number: usize) -> Color {
        self.line(ACCENTS[number % ACCENTS.len()])
    }

    pub fn area(self, color: Color) -> Color {
        self.pick(color, mixed(color, Color::WHITE, 0.72))
    }

    /// For a line or a text.
    pub fn line(self, color: Color) -> Color {
        let least = color.to_rgba().into_iter().min().unwrap_or_default();
        let [red, green, blue, _] = color.to_rgba().map(|byte| byte - least);
        let most = f64::from(red.max(green).max(blue));
        // The hue stays, and what is white or grey turns black.
        let deepen = |byte| (f64::from(byte) * 150.0 / most.max(120.0)) as u8;
        let deep = Color::rgb(deepen(red), deepen(green) / 5 * 4, deepen(blue));
        self.pick(color, deep)
    }

    pub fn pick<T>(self, on_screen: T, in_print: T) -> T {
        if self == Self::Screen { on_screen } else { in_print }
    }
}

fn mixed(from: Color, to: Color, share: f32) -> Color {
    Color::from_unit(from.to_unit().lerp(to.to_unit(), share).as_dvec3())
}
