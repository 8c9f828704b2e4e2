//! Tiled's custom properties as the level's keys of the same name.

use super::draft::Entries;
use super::left_out::{LeftOut, Origin, unknown};
use super::tiled::{self, Properties, Property};
use crate::assets::quoted;
use crate::level::keys::{Key, Table, Type};
use crate::level::{BESIDE_IMAGE, refusal, write::Value};
use crate::script::Script;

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
    let is_plain = |key: &&Key| is_plain(table, key);
    for (name, property) in properties.all().into_iter().filter(|(name, _)| !used.contains(name)) {
        let (Some(key), Property::Plain(text)) = (table.key(name).filter(is_plain), property)
        else {
            let keys = table.keys.iter().filter(is_plain).map(|key| key.name);
            let name = unknown(name, keys.chain(used.iter().copied()));
            left_out.note(origin, format!("the property {name}"));
            continue;
        };
        let value = value(text, key.ty);
        let is_file = matches!(key.ty, Type::Scripts) && Script::built_in(text).is_none();
        match is_file.then(|| "it names no built-in behaviour".into()).or(refusal(key.ty, &value)) {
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

/// Paths are not, because the level may be written to another folder than the map's. So neither is
/// what a body has only with an image.
fn is_plain(table: &Table, key: &Key) -> bool {
    use Type::{Bool, Choice, Color, Name, Number, Pattern, Point, Scripts, Size, Text};
    match key.ty {
        _ if BESIDE_IMAGE.contains(&key.name) && table.has_all(&BESIDE_IMAGE) => false,
        Point => key.name == "velocity",
        Bool | Number(_) | Size | Color | Text | Name(_) | Choice(_) | Pattern | Scripts => true,
        _ => false,
    }
}

/// What cannot be read as the key's type stays text.
fn value(text: &str, ty: Type) -> Value {
    let typed = match ty {
        Type::Number(_) | Type::Size => text.trim().parse::<f64>().ok().map(Value::from),
        Type::Point => {
            let numbers = text.split(',').map(|it| it.trim().parse::<f64>().ok());
            numbers.collect::<Option<Vec<_>>>().map(Value::list)
        }
        Type::Bool => flag(text).map(Value::from),
        Type::Color => tiled::color(text).map(|(color, _)| color.into()),
        _ => None,
    };
    typed.unwrap_or_else(|| text.into())
}
