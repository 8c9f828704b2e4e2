//! Tiled's custom properties as the level's keys of the same name.

use tiled::{Properties, PropertyValue};

use super::{draft::Entries, left_out::LeftOut, outline::decimal};
use crate::assets::{Color, quoted};
use crate::level::keys::{Table, Type};
use crate::level::write::Value;

/// Copies each property that is a key of `table` to `item`, and notes the others as left out,
/// except those that the caller has `used`.
pub(super) fn copy(
    properties: &Properties,
    (table, item): (&Table, &mut Entries),
    used: &[&str],
    (left_out, object): (&mut LeftOut, Option<u32>),
) {
    let mut names: Vec<_> =
        properties.keys().filter(|name| !used.contains(&name.as_str())).collect();
    names.sort();
    for name in names {
        let key = table.key(name).filter(|key| is_plain(key.ty));
        match key.and_then(|key| Some((key, value(&properties[name], key.ty)?))) {
            Some((key, value)) => item.set(key.name, value),
            None => left_out.note(format!("the property {}", quoted(name)), object),
        }
    }
}

/// Whether the properties say that a thing is solid, in the words that Tiled's users have for it.
pub(super) fn solidity(properties: &Properties) -> Option<bool> {
    let flag = |name| match properties.get(name)? {
        PropertyValue::BoolValue(flag) => Some(*flag),
        PropertyValue::StringValue(text) => text.parse().ok(),
        _ => None,
    };
    let is_static = text(properties, "bodyType").map(|kind| kind == "static");
    flag("solid").or(flag("collides")).or(is_static)
}

/// The properties that `solidity` reads.
pub(super) const SOLIDITY: [&str; 3] = ["solid", "collides", "bodyType"];

pub(super) fn text<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    match properties.get(name)? {
        PropertyValue::StringValue(text) if !text.is_empty() => Some(text),
        _ => None,
    }
}

pub(super) fn number(property: &PropertyValue) -> Option<f64> {
    match property {
        PropertyValue::FloatValue(number) => Some(decimal(*number)),
        PropertyValue::IntValue(number) => Some(f64::from(*number)),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    }
}

pub(super) fn color(color: tiled::Color) -> Value {
    Color::rgb(color.red, color.green, color.blue).into()
}

/// Paths are not, because the level may be written to another folder than the map's.
fn is_plain(ty: Type) -> bool {
    use Type::{Bool, Choice, Color, Name, Number, Pattern, Size, Text};
    matches!(ty, Bool | Number(_) | Size | Color | Text | Name(_) | Choice(_) | Pattern)
}

/// A value of the wrong type is kept, for the level's reader to say what is wrong with it.
fn value(property: &PropertyValue, ty: Type) -> Option<Value> {
    Some(match (property, ty, number(property)) {
        (_, Type::Number(_) | Type::Size, Some(number)) => number.into(),
        (PropertyValue::StringValue(text), Type::Bool, _) => {
            text.parse::<bool>().map_or(text.as_str().into(), Value::from)
        }
        (PropertyValue::StringValue(text), ..) if !text.is_empty() => text.as_str().into(),
        (PropertyValue::BoolValue(flag), ..) => (*flag).into(),
        (PropertyValue::ColorValue(value), ..) => color(*value),
        (.., number) => number?.to_string().into(),
    })
}
