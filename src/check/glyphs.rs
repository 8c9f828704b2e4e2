//! Characters of signs that no font has.

use crate::assets::{Diagnostic, font, quoted};
use crate::level::Sign;
use crate::world::World;

const MOST_NAMED: usize = 8;

pub(super) fn warnings(world: &World) -> impl Iterator<Item = Diagnostic> {
    world.scenery.iter().flat_map(|room| &room.signs).filter_map(warning)
}

fn warning(sign: &Sign) -> Option<Diagnostic> {
    let missing = font::missing(&sign.text, &sign.font);
    let name = |&it: &char| format!("{} (U+{:04X})", quoted(&it.to_string()), u32::from(it));
    let mut names = missing.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
    if missing.len() > MOST_NAMED {
        names += &format!(" and {} more", missing.len() - MOST_NAMED);
    }
    let message = format!("this sign has no glyph for {names}, and shows a box instead");
    let help = match sign.font.is_empty() {
        true => "name a font that has what is missing: `font = \"my.ttf\"`, here or at the top",
        false => "give this sign a `font` that has what is missing",
    };
    let warning = Diagnostic::warning("missing-glyph", sign.span.clone(), message).help(help);
    (!missing.is_empty()).then_some(warning)
}
