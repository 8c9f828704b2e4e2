//! Tiled's custom properties as the level's keys of the same name.

use super::draft::Entries;
use super::left_out::{LeftOut, Origin, unknown};
use super::tiled::{self, Properties, Property};
use crate::assets::quoted;
use crate::level::keys::{Table, Type};
use crate::level::{refusal, write::Value};

/// The properties that `solidity` reads.
pub(super) const SOLIDITY: [&str; 3] = ["solid", "collides", "bodyType"];

/// Copies each property that a key of `table` takes to `item`, and notes the others as left out,
/// except those that the caller has `used`.
pub(super) fn copy(
    properties: &Properties,
    (table, item): (&Table, &mut Entries),
    used: &[&str],
    (left_out, origin): (&mut LeftOut, Origin),
) {
    for (name, property) in properties.all().into_iter().filter(|(name, _)| !used.contains(name)) {
        let (Some(key), Property::Plain(text)) =
            (table.key(name).filter(|it| is_plain(it.ty)), property)
        else {
            let keys = table.keys.iter().filter(|key| is_plain(key.ty)).map(|key| key.name);
            let name = unknown(name, keys.chain(used.iter().copied()));
            left_out.note(origin, format!("the property {name}"));
            continue;
        };
        let value = value(text, key.ty);
        match refusal(key.ty, &value) {
            None => item.set(key.name, value),
            Some(why) => left_out.note(origin, format!("the property {}: {why}", quoted(name))),
        }
    }
}

/// Whether the properties say that a thing is solid, in the words that Tiled's users have for it.
pub(super) fn solidity(properties: &Properties) -> Option<bool> {
    let is_static = properties.text("bodyType").map(|kind| kind == "static");
    let flag = |name| flag(properties.text(name)?);
    flag("solid").or(flag("collides")).or(is_static)
}

/// What a class says of the same.
pub(super) fn solidity_of_class(class: &str) -> Option<bool> {
    match &*class.to_lowercase() {
        "solid" | "wall" => Some(true),
        "shape" => Some(false),
        _ => None,
    }
}

fn flag(text: &str) -> Option<bool> {
    match text.trim() {
        "0" => Some(false),
        "1" => Some(true),
        word => word.to_lowercase().parse().ok(),
    }
}

/// Paths are not, because the level may be written to another folder than the map's.
fn is_plain(ty: Type) -> bool {
    use Type::{Bool, Choice, Color, Name, Number, Pattern, Size, Text};
    matches!(ty, Bool | Number(_) | Size | Color | Text | Name(_) | Choice(_) | Pattern)
}

/// What cannot be read as the key's type stays text.
fn value(text: &str, ty: Type) -> Value {
    let typed = match ty {
        Type::Number(_) | Type::Size => text.trim().parse::<f64>().ok().map(Value::from),
        Type::Bool => flag(text).map(Value::from),
        Type::Color => tiled::color(text).map(|(color, _)| color.into()),
        _ => None,
    };
    typed.unwrap_or_else(|| text.into())
}
