//! The scripts of an actor or a level, and the state that they start with.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::field::{Field, table};
use crate::assets::{Diagnostic, Span};
use crate::level::keys::{Key, Range, Type, optional};
use crate::level::read::{Fields, Reader, value};
use crate::level::toml::{Node, Spanned};
use crate::script::meter::{DEEPEST, MOST_ITEMS};
use crate::script::{Literal, Script};

/// Of one actor.
pub(crate) const MOST_SCRIPTS: usize = 16;

table! {
    #[derive(Default)]
    Behaviour {
        script: Vec<Spanned<Arc<Script>>> = optional(Type::Scripts, "A built-in behaviour or a `.rhai` file, or a list of them.") => scripts;
        state: Option<Arc<BTreeMap<String, Literal>>> = optional(Type::State, "What its scripts find in `state` at the start.") => state;
        state_span: StateSpan;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StateSpan {
    pub span: Span,
}

impl Field for StateSpan {
    fn read(_: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        Some(Self { span: fields.span_of("state") })
    }
}

/// Those that are sound.
fn scripts(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
) -> Option<Vec<Spanned<Arc<Script>>>> {
    let nodes = match fields.take::<Node>(key) {
        Some(node) => {
            node.elements().map_or(vec![node], |list| list.take(MOST_SCRIPTS + 1).collect())
        }
        None => Vec::new(),
    };
    if let Some(extra) = nodes.get(MOST_SCRIPTS) {
        let message = format!("this passes the limit of {MOST_SCRIPTS} scripts in a list");
        reader.error(extra.span.clone(), message, "join some of them in one file");
    }
    let script = |node: &Node| {
        let value = reader.script(Spanned { value: node.as_str()?, span: node.span.clone() })?;
        Some(Spanned { value, span: node.span.clone() })
    };
    Some(nodes.iter().filter_map(script).collect())
}

type Given = Option<Arc<BTreeMap<String, Literal>>>;

fn state(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Given> {
    let read = fields.take::<Node>(key).map(|node| entries(&node, 0, &mut { MOST_ITEMS }));
    Some(read.and_then(|read| read.map_err(|fault| reader.report(fault)).ok()).map(Arc::new))
}

fn entries(
    node: &Node,
    depth: usize,
    room: &mut usize,
) -> Result<BTreeMap<String, Literal>, Diagnostic> {
    node.entries().map(|it| Ok((it.key.to_owned(), literal(&it.node, depth + 1, room)?))).collect()
}

/// `room` is for how many more items and bytes of text.
fn literal(node: &Node, depth: usize, room: &mut usize) -> Result<Literal, Diagnostic> {
    let left = room.checked_sub(1 + node.as_str().map_or(0, str::len)).filter(|_| depth < DEEPEST);
    *room = left.ok_or_else(|| {
        let message = format!("a `state` is limited to 20,000 items, nested {DEEPEST} deep");
        Diagnostic::error(node.span.clone(), message).help("make it smaller")
    })?;
    Ok(if let Some(flag) = node.as_bool() {
        Literal::Bool(flag)
    } else if let Some(text) = node.as_str() {
        Literal::Text(text.replace("\r\n", "\n"))
    } else if let Some(items) = node.elements() {
        Literal::List(items.map(|it| literal(&it, depth + 1, room)).collect::<Result<_, _>>()?)
    } else if node.is_table() {
        Literal::Table(entries(node, depth, room)?)
    } else {
        Literal::Number(value::number(node, Range::WIDE)?)
    })
}
