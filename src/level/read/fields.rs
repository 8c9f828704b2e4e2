//! One TOML table, checked against its description.

use super::reader::Reader;
use super::value::{self, Datum, FromDatum};
use crate::assets::{Span, nearest, one_of, quoted};
use crate::level::keys::{Key, Presence, Role, Table, Type};
use crate::level::toml::{Children, Entry, Node, Spanned};

/// When one of these is faulty, a name that is used elsewhere may have been lost with it.
const NAMING_KEYS: [&str; 7] = ["room", "portal", "pickup", "plate", "name", "key", "like"];

/// Words that people reach for, and the keys that they mean.
const SYNONYMS: [(&str, &str); 14] = [
    ("pos", "at"),
    ("position", "at"),
    ("center", "at"),
    ("centre", "at"),
    ("start", "at"),
    ("color", "floor"),
    ("colour", "floor"),
    ("fill", "color"),
    ("vertices", "points"),
    ("polygon", "points"),
    ("rotation", "angle"),
    ("texture", "pattern"),
    ("id", "name"),
    ("version", "format"),
];

pub(crate) struct Fields<'a> {
    table: &'static Table,
    /// Of the table's header, or of the whole of an inline table.
    pub span: Span,
    fields: Vec<Written<'a>>,
    /// Whether any key is unknown, missing or faulty.
    pub faulty: bool,
}

struct Written<'a> {
    name: &'static str,
    span: Span,
    /// `None` if it is faulty, misspelt or already taken.
    datum: Option<Datum<'a>>,
}

impl<'a> Fields<'a> {
    /// A table with every key left out.
    pub fn empty(table: &'static Table) -> Self {
        Self { table, span: 0..0, fields: Vec::new(), faulty: false }
    }

    pub fn with(self, name: &'static str, datum: Datum<'a>) -> Self {
        self.with_spanned(name, datum, 0..0)
    }

    pub fn with_spanned(mut self, name: &'static str, datum: Datum<'a>, span: Span) -> Self {
        self.fields.push(Written { name, span, datum: Some(datum) });
        self
    }

    /// Moves a key's value out. If it is left out or faulty this gives its default, if it has one.
    pub fn take<T: FromDatum<'a>>(&mut self, name: &str) -> Option<T> {
        let field = self.fields.iter_mut().find(|field| field.name == name);
        T::from_datum(field.and_then(|field| field.datum.take()).or_else(|| self.default(name))?)
    }

    pub fn take_spanned<T: FromDatum<'a>>(&mut self, name: &str) -> Option<Spanned<T>> {
        Some(Spanned { value: self.take(name)?, span: self.span_of(name) })
    }

    /// Leaves the value where it is.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        if let Some(Datum::Text(text)) = self.field(name)?.datum { Some(text) } else { None }
    }

    /// Whether the key is written, even if wrongly.
    pub fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    /// Of the key's value, or of the table if the key is left out.
    pub fn span_of(&self, name: &str) -> Span {
        self.field(name).map_or(&self.span, |field| &field.span).clone()
    }

    fn field(&self, name: &str) -> Option<&Written<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    fn default(&self, name: &str) -> Option<Datum<'a>> {
        let key = self.table.key(name);
        debug_assert!(key.is_some(), "a {} has no key `{name}`", self.table.name);
        value::convert(key?.ty, &key?.parsed_default()?).ok()
    }
}

impl Reader<'_> {
    /// Reports every key of `node` that is unknown, missing, or of the wrong kind.
    pub fn fields<'a>(&mut self, node: &Node<'a>, table: &'static Table) -> Fields<'a> {
        let mut fields = Fields { span: node.span.clone(), ..Fields::empty(table) };
        let mut misspelt = Vec::new();
        for entry in node.entries() {
            if self.has_given_up() {
                break;
            }
            let Some(key) = table.key(entry.key) else {
                fields.faulty = true;
                let meant = self.unknown_key(&entry, table);
                misspelt.extend(meant.map(|name| Written {
                    name,
                    span: entry.key_span,
                    datum: None,
                }));
                continue;
            };
            let datum = self.datum(key, &entry.node);
            fields.faulty |= datum.is_none();
            if let (Type::Name(role), Some(Datum::Text(name))) = (key.ty, &datum) {
                let name = Spanned { value: name.to_string(), span: entry.node.span.clone() };
                match role {
                    Role::Own => {}
                    Role::Defines(space) => _ = self.defined.insert((space, name.value)),
                    Role::Uses(space) => self.used.push((space, name)),
                }
            }
            fields.fields.push(Written { name: key.name, span: entry.node.span, datum });
        }
        // After the others, so that the right spelling wins if both are there.
        fields.fields.append(&mut misspelt);
        for key in table.keys.iter().filter(|key| key.presence == Presence::Required) {
            if !fields.has(key.name) {
                fields.faulty = true;
                self.note_lost(key.name);
                self.missing(&fields, &quoted(key.name), advice(key));
            }
        }
        fields
    }

    /// Reads each table of the array that has its name.
    pub fn each<'a>(
        &mut self,
        owner: &mut Fields<'a>,
        table: &'static Table,
        mut read: impl FnMut(&mut Self, &mut Fields<'a>),
    ) {
        for node in owner.take::<Children>(table.name).into_iter().flatten() {
            if self.has_given_up() {
                break;
            }
            let mut fields = self.fields(&node, table);
            read(self, &mut fields);
        }
    }

    /// Says that a table lacks `what`.
    pub fn missing(&mut self, fields: &Fields, what: &str, help: impl Into<String>) {
        if !self.keys_lost {
            self.error(
                fields.span.clone(),
                format!("this {} has no {what}", fields.table.name),
                help,
            );
        }
    }

    /// Which of two keys is written, when there must be just one.
    pub fn either(&mut self, fields: &Fields, keys: [&'static str; 2]) -> Option<&'static str> {
        let [first, second] = keys;
        match keys.map(|key| fields.has(key)) {
            [true, false] => return Some(first),
            [false, true] => return Some(second),
            [true, true] => {
                let message =
                    format!("a {} has `{first}` or `{second}`, not both", fields.table.name);
                self.error(fields.span_of(second), message, "remove one of them");
            }
            [false, false] => self.missing(fields, &one_of(keys), "add one of the two"),
        }
        None
    }

    fn datum<'a>(&mut self, key: &Key, node: &Node<'a>) -> Option<Datum<'a>> {
        match value::convert(key.ty, node) {
            Ok(datum) => return Some(datum),
            Err(faults) => faults.into_iter().for_each(|fault| self.report(fault)),
        }
        if !matches!(key.ty, Type::Room) || key.name == "like" {
            self.note_lost(key.name);
        }
        None
    }

    /// Reports it, and returns the key that was probably meant.
    fn unknown_key(&mut self, entry: &Entry, table: &'static Table) -> Option<&'static str> {
        let synonym =
            SYNONYMS.iter().find(|(word, key)| *word == entry.key && table.key(key).is_some());
        let meant = synonym.map(|(_, key)| *key).or_else(|| nearest(entry.key, table.names()));
        let home = self.tables.iter().find_map(|other| Some((other, other.key(entry.key)?)));
        let help = match (meant, home) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (_, Some((_, Key { ty: Type::Tables(inner), .. })))
                if entry.node.as_str().is_none() =>
            {
                format!("did you mean `{}`?", inner.header())
            }
            (_, Some((other, key))) if other.name == "level" && key.name != "room" => {
                "it is a key of the level, so move it above the first `[header]`".into()
            }
            _ => format!("the keys here are {}", one_of(table.names()).replace(" or ", " and ")),
        };
        let message = format!("unknown key {} in this {}", quoted(entry.key), table.name);
        self.error(entry.key_span.clone(), message, help);
        self.note_lost(meant.unwrap_or(entry.key));
        meant
    }

    fn note_lost(&mut self, key: &str) {
        self.names_lost |= NAMING_KEYS.contains(&key);
    }
}

fn advice(key: &Key) -> String {
    let example = match key.ty {
        Type::Tables(table) => return format!("add one, starting with `{}`", table.header()),
        Type::Table(table) => return format!("add a line `[{}]` above its keys", table.name),
        Type::Texts => "[\"...\"]",
        Type::Point => "[0, 0]",
        Type::Line | Type::Segment => "[[0, 0], [2, 0]]",
        Type::Number(_) => "1",
        _ => "\"...\"",
    };
    format!("add `{} = {example}`", key.name)
}
