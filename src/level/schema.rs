//! The JSON Schema of the format, made from the descriptions of its keys.

use serde_json::{Map, Value, json};

use super::format::{BESIDE_IMAGE, CIRCLE, GAME_FILE, LEVEL, LINK_BY_MATRIX, LINK_BY_SIDES};
use super::format::{MOST_SCRIPTS, PATTERN, RECORDING, tables};
use super::keys::{Key, PATTERNS, Presence, Range, Table, Type};
use crate::assets::Color;

/// Any character but the ASCII ones that a name cannot have. Not every editor knows `\p{L}`.
const NAME: &str = r"[^\x00-\x2c\x2e\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f]+";

/// Draft 7, which TOML editors read. It covers keys, types and ranges, but not references.
pub(crate) fn schema() -> String {
    document(&LEVEL, tables().skip(1))
}

/// The same for the game file.
pub(crate) fn game_schema() -> String {
    document(&GAME_FILE, within(&GAME_FILE))
}

/// The tables that can be written in this one, at any depth.
fn within(table: &Table) -> Vec<&'static Table> {
    let inner = table.keys.iter().filter_map(|key| match key.ty {
        Type::Table(inner) | Type::Tables(inner) | Type::SoundOr(inner) => Some(inner),
        _ => None,
    });
    inner.flat_map(|inner| [vec![inner], within(inner)].concat()).collect()
}

fn document(top: &Table, inner: impl IntoIterator<Item = &'static Table>) -> String {
    let mut definitions = Map::new();
    for table in inner {
        definitions.insert(id(table).into(), object(table).into());
    }
    let hex_or_word = "^(#([0-9a-fA-F]{3}){1,2}|[A-Za-z]*[A-Z][A-Za-z]*)$";
    let names: Vec<_> = Color::names().collect();
    let color =
        json!({ "anyOf": [{ "type": "string", "pattern": hex_or_word }, { "enum": names }] });
    definitions.insert("color".into(), color);
    definitions.insert("point".into(), pair(number(Range::COORDINATE)));

    let mut root = Map::new();
    root.insert("$schema".into(), "http://json-schema.org/draft-07/schema#".into());
    root.insert("title".into(), format!("unflat {}", top.name).into());
    root.extend(object(top));
    root.insert("definitions".into(), definitions.into());
    format!("{:#}\n", Value::from(root))
}

/// Other schemas may refer to a definition, so its name never changes.
fn id(table: &Table) -> &'static str {
    match table.name {
        "carried light" => "player-light",
        "carried sound" => "carried-sound",
        name => name,
    }
}

fn reference(id: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{id}") })
}

fn object(table: &Table) -> Map<String, Value> {
    let properties = table.keys.iter().map(|key| (key.name.to_owned(), property(key)));
    let required = table.keys.iter().filter(|key| key.presence == Presence::Required);
    let required: Vec<_> = required.map(|key| key.name).collect();
    let mut object = Map::new();
    object.insert("type".into(), "object".into());
    object.insert("properties".into(), properties.collect::<Map<_, _>>().into());
    object.insert("additionalProperties".into(), false.into());
    if !required.is_empty() {
        object.insert("required".into(), required.into());
    }
    object.extend(combination(table).map(|(word, rule)| (word.to_owned(), rule)));
    object
}

/// Which of a table's optional keys must, or cannot, go together.
fn combination(table: &Table) -> Option<(&'static str, Value)> {
    let each =
        |keys: &[&str]| keys.iter().map(|key| json!({ "required": [key] })).collect::<Value>();
    let none_of = |keys: &[&str]| json!({ "anyOf": each(keys) });
    let pictured = || json!([{ "required": ["image"] }, { "not": none_of(&BESIDE_IMAGE) }]);
    Some(match table.name {
        "actor" => {
            let no_template = json!({ "properties": { "template": { "enum": [false] } } });
            let named = json!([{ "required": ["name"] }, no_template]);
            ("allOf", json!([{ "anyOf": pictured() }, { "anyOf": named }]))
        }
        _ if table.has_all(&BESIDE_IMAGE) => ("anyOf", pictured()),
        "pattern" => {
            let built_in = json!({ "required": ["kind"], "not": none_of(&["image", "filter"]) });
            ("anyOf", json!([built_in, { "required": ["image"], "not": none_of(&["kind"]) }]))
        }
        "door" => ("anyOf", each(&["key", "plate", "name"])),
        "link" => {
            let by_sides = json!({ "required": ["to"], "not": none_of(&LINK_BY_MATRIX) });
            ("anyOf", json!([by_sides, { "not": none_of(&LINK_BY_SIDES) }]))
        }
        _ => ("oneOf", each(&["points", table.key("circle")?.name])),
    })
}

fn property(key: &Key) -> Value {
    let mut property = value(key.ty);
    if property.get("$ref").is_some() {
        // Draft 7 ignores whatever stands beside a reference.
        property = json!({ "allOf": [property] });
    }
    property["description"] = key.doc.into();
    match (&key.presence, key.ty) {
        // Each default is written so that it is JSON as well as TOML.
        (Presence::Default(it), _) => {
            property["default"] = it.to_string().parse().unwrap_or_default()
        }
        (Presence::Required, Type::Tables(_)) => property["minItems"] = 1.into(),
        _ => {}
    }
    property
}

fn value(ty: Type) -> Value {
    let text = |pattern: String| json!({ "type": "string", "pattern": pattern });
    let points =
        |least: u8| json!({ "type": "array", "items": reference("point"), "minItems": least });
    match ty {
        Type::Bool => json!({ "type": "boolean" }),
        Type::Number(range) => number(range),
        Type::Color => reference("color"),
        Type::Text => json!({ "type": "string" }),
        Type::Name(_) | Type::Room => text(format!("^{NAME}$")),
        Type::Portal => text(format!(r"^({NAME}/)?{NAME}(\.(left|right))?$")),
        Type::Path | Type::Sound => json!({ "type": "string", "minLength": 1 }),
        Type::SoundOr(table) => json!({ "anyOf": [value(Type::Sound), reference(id(table))] }),
        Type::Sounds => {
            json!({ "type": "object", "additionalProperties": value(Type::SoundOr(&RECORDING)) })
        }
        Type::Choice(choices) => json!({ "enum": choices }),
        Type::Choices(choices) => list(json!({ "enum": choices })),
        Type::Point => reference("point"),
        Type::Shift => pair(number(Range::WIDE)),
        // A segment may have a point twice in a row, so it has no greatest length.
        Type::Segment | Type::Line => points(2),
        Type::Polygon => points(3),
        Type::Matrix | Type::Frame => pair(pair(number(Range::WIDE))),
        Type::Size => json!({ "anyOf": [number(Range::LENGTH), pair(number(Range::LENGTH))] }),
        Type::Interval => pair(number(Range { least: 0.0, ..Range::FACTOR })),
        Type::Part => {
            json!({ "type": "array", "items": number(Range::PIXELS), "minItems": 4, "maxItems": 4 })
        }
        Type::Holes => list(json!({ "anyOf": [points(3), reference(id(&CIRCLE))] })),
        Type::Pattern => {
            json!({ "anyOf": [{ "enum": PATTERNS }, reference(id(&PATTERN))] })
        }
        Type::Scripts => {
            let some =
                json!({ "type": "array", "items": value(Type::Path), "maxItems": MOST_SCRIPTS });
            json!({ "anyOf": [value(Type::Path), some] })
        }
        Type::Texts => json!({ "anyOf": [value(Type::Text), list(value(Type::Text))] }),
        Type::State => json!({ "type": "object" }),
        Type::Params => json!({ "type": "object", "additionalProperties": value(Type::Param) }),
        Type::Param => {
            let one = number(Range::WIDE);
            let some = json!({ "type": "array", "items": one, "minItems": 1, "maxItems": 4 });
            json!({ "anyOf": [one, some, reference("color"), value(Type::Bool)] })
        }
        Type::Table(table) => reference(id(table)),
        Type::Tables(table) => list(reference(id(table))),
    }
}

fn number(Range { least, most, whole }: Range) -> Value {
    json!({ "type": if whole { "integer" } else { "number" }, "minimum": least, "maximum": most })
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn pair(item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": 2, "maxItems": 2 })
}
