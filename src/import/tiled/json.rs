//! JSON as the elements that the same file would have in XML.
//!
//! It is read a level at a time, so that a layer's millions of numbers stay one text.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::element::{Element, Elements};
use crate::assets::Diagnostic;

/// The members that hold elements, and the tags of those. Other lists and objects are skipped.
const CHILDREN: [(&str, &str); 15] = [
    ("animation", "frame"),
    ("chunks", "chunk"),
    ("layers", "layer"),
    ("members", "property"),
    ("object", "object"),
    ("objectgroup", "objectgroup"),
    ("objects", "object"),
    ("properties", "property"),
    ("propertyTypes", "objecttype"),
    ("text", "text"),
    ("tileoffset", "tileoffset"),
    ("tileproperties", "tile"),
    ("tiles", "tile"),
    ("tileset", "tileset"),
    ("tilesets", "tileset"),
];

type Members<'a> = BTreeMap<String, &'a RawValue>;

struct Parser<'a> {
    text: &'a str,
    elements: Elements,
}

/// The root gets `tag` unless it says what it is. A bare list is that of the old object types.
pub(super) fn parse(text: &str, tag: &str) -> Result<Element, Diagnostic> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| {
        let before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let at = text.floor_char_boundary(at);
        Diagnostic::error(at..at, format!("the JSON is damaged: {error}"))
            .help("mend this line, or save the file again from Tiled")
    })?;
    let mut parser = Parser { text, elements: Elements::default() };
    let mut element = parser.element(tag, root, 0)?;
    parser.add_children(&mut element, "objecttype", root, 0)?;
    element.tag = element.word("type").unwrap_or(tag).into();
    Ok(element)
}

impl Parser<'_> {
    fn begin(&mut self, tag: &str, raw: &RawValue, depth: usize) -> Result<Element, Diagnostic> {
        self.elements.make(tag, raw.get().as_ptr().addr() - self.text.as_ptr().addr(), depth)
    }

    fn element(&mut self, tag: &str, raw: &RawValue, depth: usize) -> Result<Element, Diagnostic> {
        let mut element = self.begin(tag, raw, depth)?;
        for (key, value) in members(raw) {
            let inner = CHILDREN.iter().find(|(name, _)| *name == key).map(|(_, tag)| *tag);
            match (&*key, value.get().as_bytes()[0], inner) {
                ("data", b'[', _) => element.text = value.get().trim_matches(['[', ']']).into(),
                ("data", ..) => element.text = scalar(value).unwrap_or_default(),
                ("ellipse" | "point" | "capsule", b't', _) | ("polygon" | "polyline", b'[', _) => {
                    let mut shape = self.begin(&key, value, depth)?;
                    shape.set("points", &points(value));
                    element.children.push(shape);
                }
                ("properties" | "tiles" | "tileproperties", b'{', Some(inner)) => {
                    for (name, value) in members(value) {
                        element.children.push(self.named(
                            &key,
                            inner,
                            (&name, value),
                            depth + 1,
                        )?);
                    }
                }
                (_, b'{', Some(inner)) => {
                    element.children.push(self.element(inner, value, depth + 1)?);
                }
                (_, b'[', Some(inner)) => self.add_children(&mut element, inner, value, depth)?,
                _ => scalar(value).into_iter().for_each(|value| element.set(&key, &value)),
            }
        }
        if let ("layer", Some(kind @ ("objectgroup" | "imagelayer" | "group"))) =
            (tag, element.get("type"))
        {
            element.tag = kind.into();
        }
        Ok(element)
    }

    fn add_children(
        &mut self,
        parent: &mut Element,
        tag: &str,
        raw: &RawValue,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        for item in list(raw) {
            parent.children.push(self.element(tag, item, depth + 1)?);
        }
        Ok(())
    }

    /// Before Tiled 1.2, properties were members by their names, and tiles by their ids.
    fn named(
        &mut self,
        key: &str,
        tag: &str,
        (name, value): (&str, &RawValue),
        depth: usize,
    ) -> Result<Element, Diagnostic> {
        let mut element = match key {
            "tiles" => self.element(tag, value, depth)?,
            _ => self.begin(tag, value, depth)?,
        };
        element.set(if tag == "tile" { "id" } else { "name" }, name);
        scalar(value).into_iter().for_each(|value| element.set("value", &value));
        for (name, value) in members(value).into_iter().filter(|_| key == "tileproperties") {
            element.children.push(self.named("properties", "property", (&name, value), depth)?);
        }
        Ok(element)
    }
}

/// Empty for anything but an object.
fn members(raw: &RawValue) -> Members<'_> {
    serde_json::from_str(raw.get()).unwrap_or_default()
}

/// Empty for anything but a list.
fn list(raw: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(raw.get()).unwrap_or_default()
}

fn scalar(raw: &RawValue) -> Option<String> {
    match raw.get().as_bytes()[0] {
        b'"' => serde_json::from_str(raw.get()).ok(),
        b'[' | b'{' | b'n' => None,
        _ => Some(raw.get().to_owned()),
    }
}

fn points(raw: &RawValue) -> String {
    let point = |point| {
        let point = members(point);
        let [x, y] = ["x", "y"].map(|axis| point.get(axis).map_or("0", |it| it.get()));
        format!("{x},{y} ")
    };
    list(raw).into_iter().map(point).collect()
}
