//! A look's settings file, which is written like a level and gets the same errors.

use std::sync::{Arc, LazyLock};

use super::field::{Field, table};
use super::paint::{filter, filtered_image};
use super::top::newer;
use crate::assets::{Diagnostic, Filter, Image, Location, Source};
use crate::level::keys::{Key, Range, Table, Type, default, optional, required, whole};
use crate::level::read::{Fields, Reader, value};
use crate::level::toml::{Entry, Node, Spanned, parse_toml};

/// The newest version of the shader interface.
const INTERFACE: f64 = 2.0;

static LOOK: LazyLock<Table> = LazyLock::new(|| Table::new("look", LookSettings::keys()));
static PASS: LazyLock<Table> = LazyLock::new(|| Table::new("pass", PassSettings::keys()));
static TEXTURE: LazyLock<Table> = LazyLock::new(|| Table::new("texture", LookTexture::keys()));
static PARAM: LazyLock<Table> = LazyLock::new(|| {
    let value = required(Type::Param, "The default.").named("value");
    let range = optional(Type::Shift, "`[least, most]`, for each of its numbers.").named("range");
    Table::new("parameter", vec![value, range])
});

table! {
    #[derive(Default)]
    LookSettings {
        interface: Option<usize> = optional(whole(1.0, INTERFACE), "The version of the interface.");
        wall_height: Option<f64> = optional(Type::Number(Range::new(0.0, 10.0)), "Of solids.");
        params: Vec<Param> = optional(Type::Params, "Parameters, with their defaults.") => params;
        pass: Vec<PassSettings> = optional(Type::Tables(&PASS), "A picture to draw.") => passes;
        texture: Vec<LookTexture> = optional(Type::Tables(&TEXTURE), "An image.") => textures;
        /// The files of those.
        images: Vec<Location>;
    }

    PassSettings {
        name: Spanned<String> = required(Type::Text, "Of its file, and of the function that reads it.");
        scale: f64 = default(Type::Number(Range::new(0.01, 1.0)), 1, "Its share of each side.");
    }

    LookTexture {
        name: Spanned<String> = required(Type::Text, "Of the function that reads it.");
        image: (Arc<Image>, Filter);
        repeat: bool = default(Type::Bool, true, "Whether it repeats outside 0 to 1.");
    }
}

impl Field for (Arc<Image>, Filter) {
    fn keys() -> Vec<Key> {
        vec![required(Type::Path, "A PNG or JPEG file.").named("image"), filter().named("filter")]
    }

    fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        filtered_image(reader, fields)
    }
}

/// All that have been read so far.
impl Field for Vec<Location> {
    fn read(reader: &mut Reader, _: &mut Fields, _: &str) -> Option<Self> {
        let mut files = Vec::from_iter(reader.images.keys().cloned());
        files.sort();
        Some(files)
    }
}

/// A parameter as a look declares it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Param {
    pub name: Spanned<String>,
    pub kind: ParamKind,
    /// One to four numbers.
    pub default: Spanned<Vec<f64>>,
    pub range: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParamKind {
    Numbers,
    Color,
    /// 0 or 1.
    Switch,
}

#[cfg(feature = "app")]
impl Param {
    /// A value of it, as a file holds one.
    pub fn written(&self, numbers: &[f64]) -> crate::level::write::Value {
        use crate::{assets::Color, level::write::Value};
        let byte = |i: usize| (numbers[i] * 255.0).round() as u8;
        match (self.kind, numbers) {
            (ParamKind::Switch, &[number]) => (number != 0.0).into(),
            (ParamKind::Color, [_, _, _])
                if (0..3).all(|i| f64::from(byte(i)) / 255.0 == numbers[i]) =>
            {
                Color::rgb(byte(0), byte(1), byte(2)).into()
            }
            (_, &[number]) => number.into(),
            _ => Value::list(numbers.iter().copied()),
        }
    }
}

impl LookSettings {
    pub fn interface(&self) -> usize {
        self.interface.unwrap_or(1)
    }
}

/// Paths in it are relative to `folder`.
pub(crate) fn read_look_settings(
    source: &Source,
    folder: &Location,
) -> Result<LookSettings, Vec<Diagnostic>> {
    let parsed = parse_toml(&source.text);
    let Some(root) = parsed.root().filter(|_| parsed.errors.is_empty()) else {
        return Err(parsed.errors);
    };
    newer(&root, &LOOK, "interface", INTERFACE)?;
    let mut reader = Reader { folder: Some(folder), ..Reader::default() };
    let mut fields = reader.fields(&root, &LOOK);
    let settings = LookSettings::read(&mut reader, &mut fields, "");
    let settings = settings.filter(|_| reader.diagnostics.is_empty()).ok_or(reader.diagnostics)?;
    if settings.interface() == 1 {
        keeps_to_interface_1(&root)?;
    }
    Ok(settings)
}

fn keeps_to_interface_1(root: &Node) -> Result<(), Diagnostic> {
    let lists = root.entries().filter(|entry| matches!(entry.key, "pass" | "texture"));
    let params = root.get("params").into_iter().flat_map(|params| params.entries());
    let params = params.filter(|entry| entry.node.is_table() || entry.node.as_bool().is_some());
    lists.chain(params).next().map_or(Ok(()), |entry| {
        Err(Diagnostic::error(entry.key_span, "interface 1 does not have this")
            .help("write `interface = 2` at the top of this file"))
    })
}

fn passes(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Vec<PassSettings>> {
    Some(list(reader, fields, &PASS))
}

fn textures(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Vec<LookTexture>> {
    Some(list(reader, fields, &TEXTURE))
}

fn list<T: Field>(reader: &mut Reader, owner: &mut Fields, table: &'static Table) -> Vec<T> {
    let mut all = Vec::new();
    reader.each(owner, table, |reader, fields| all.extend(T::read(reader, fields, "")));
    all
}

fn params(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<Param>> {
    let entries = fields.take::<Node>(key).into_iter().flat_map(|node| node.entries());
    let params = entries.map_while(|entry| (!reader.has_given_up()).then(|| param(reader, entry)));
    Some(params.flatten().collect())
}

/// A bare value is short for a table with only that `value`.
fn param(reader: &mut Reader, Entry { key, key_span, node }: Entry) -> Option<Param> {
    if matches!(key, "interface" | "pass")
        || (key == "texture" && node.elements().into_iter().flatten().any(|it| it.is_table()))
    {
        let help = "move it above `[params]`";
        reader.error(key_span, format!("`{key}` is a key of the look, and no parameter"), help);
        return None;
    }
    let (node, range): (Node, Option<Spanned<[f64; 2]>>) = match node.is_table() {
        true => {
            let mut fields = reader.fields(&node, &PARAM);
            (fields.take("value")?, fields.take_spanned("range"))
        }
        false => (node, None),
    };
    let numbers = value::param(&node).map_err(|fault| reader.report(fault)).ok()?;
    let kind = match (node.as_str(), node.as_bool()) {
        (Some(_), _) => ParamKind::Color,
        (_, Some(_)) => ParamKind::Switch,
        _ => ParamKind::Numbers,
    };
    if let Some(Spanned { value: [least, most], span }) = range.clone() {
        if kind != ParamKind::Numbers {
            reader.error(span, "only numbers have a range", "remove it");
        } else if least >= most {
            reader.error(span, "this range is empty", "put the smaller number first");
        } else if !numbers.iter().all(|number| (least..=most).contains(number)) {
            let help = format!("keep it from {least} to {most}, or widen the range");
            reader.error(node.span.clone(), "this value is outside its range", help);
        }
    }
    Some(Param {
        name: Spanned { value: key.to_owned(), span: key_span },
        kind,
        default: Spanned { value: numbers, span: node.span },
        range: range.map(|range| range.value),
    })
}
