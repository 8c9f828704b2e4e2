//! Which bytes a change replaces, for each of the ways in which TOML can be written.

use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::{Address, Change, Node, Step, Tree, tree::Syntax};
use crate::assets::Span;
use crate::level::write::{Value, Writer, key};

pub(super) struct Splice {
    pub span: Span,
    pub with: String,
}

pub(super) enum Rewrite {
    /// The change is these smaller ones.
    Steps(Vec<Change>),
    /// It leaves right the rewrites of other changes of its kind.
    Apart(Splice),
    Alone(Vec<Splice>),
}

/// `None` if the address leads through something that is not a table or a list.
pub(super) fn rewrite(tree: &Tree, change: &Change) -> Option<Rewrite> {
    match change {
        Change::Set(address, value) => match tree.get(address) {
            Some(node) => Some(replace(tree, node, address, value)),
            None => add_key(tree, address, value),
        },
        Change::Remove(address) => match tree.get(address) {
            Some(node) => remove(tree, node, address),
            None => Some(Rewrite::Steps(Vec::new())),
        },
        Change::Push(address, value) => match tree.get(address) {
            None => add_key(tree, address, &Value::List(vec![value.clone()])),
            Some(list) if list.syntax == Syntax::Sections => {
                let sections = sections(tree, address, value, true)?;
                Some(Rewrite::Apart(lines_at(tree, tree.section_end(list.end()), sections)))
            }
            Some(list) if list.syntax == Syntax::Brackets => {
                Some(add_inline(tree, list, list.own_values().last(), &value.to_string()))
            }
            Some(_) => None,
        },
        Change::InsertAfter(address, value) => {
            let list =
                tree.get(&address.split_last()?.0).filter(|it| it.syntax == Syntax::Brackets)?;
            Some(add_inline(tree, list, Some(&tree.get(address)?.span), &value.to_string()))
        }
    }
}

fn splice(span: Span, with: impl Into<String>) -> Splice {
    Splice { span, with: with.into() }
}

/// Touches only the parts that differ, so that the rest keeps its spelling and its comments.
fn replace(tree: &Tree, node: &Node, address: &Address, value: &Value) -> Rewrite {
    // With any other line end, the text would not be read back as it was given.
    let has_lines = || tree.text[node.span.clone()].contains('\n') && tree.newline() == "\n";
    match (&node.syntax, value) {
        (Syntax::Plain(old), new) if old == new => Rewrite::Steps(Vec::new()),
        (Syntax::Plain(_), Value::Text(text)) if has_lines() => {
            let lines = TomlStringBuilder::new(text).as_ml_basic().to_toml_value();
            Rewrite::Apart(splice(node.span.clone(), lines))
        }
        (Syntax::Plain(_), Value::Bool(_) | Value::Number(_) | Value::Text(_)) => {
            Rewrite::Apart(splice(node.span.clone(), value.to_string()))
        }
        (_, Value::List(values)) if node.is_list() && values.len() == node.children.len() => {
            let set =
                |(index, value): (_, &Value)| Change::Set(address.index(index), value.clone());
            Rewrite::Steps(values.iter().enumerate().map(set).collect())
        }
        (_, Value::Table(entries)) if node.is_table() => {
            let set = entries.iter().map(|(key, it)| Change::Set(address.key(key), it.clone()));
            let gone = node.children.iter().filter(|child| value.get(&child.key).is_none());
            Rewrite::Steps(set.chain(gone.map(|it| Change::Remove(address.key(&it.key)))).collect())
        }
        _ if node.is_inline() => Rewrite::Alone(vec![splice(node.span.clone(), value.to_string())]),
        _ => Rewrite::Steps(vec![
            Change::Remove(address.clone()),
            Change::Set(address.clone(), value.clone()),
        ]),
    }
}

/// The nearest table or list above an address that has braces, brackets or a header of its own,
/// and the dotted key from there.
fn holder<'a>(tree: &'a Tree, address: &Address) -> Option<(&'a Node, String)> {
    let (above, last) = address.split_last()?;
    let name = if let Step::Key(name) = last { key([&**name]) } else { String::new() };
    match tree.get(&above)? {
        node if node.syntax != Syntax::Implied => Some((node, name)),
        _ => holder(tree, &above).map(|(node, dotted)| (node, format!("{dotted}.{name}"))),
    }
}

fn add_key(tree: &Tree, address: &Address, value: &Value) -> Option<Rewrite> {
    let (above, Step::Key(name)) = address.split_last()? else { return None };
    if tree.get(&above).is_none() {
        return add_key(tree, &above, &Value::table([(name, value.clone())]));
    }
    let (table, dotted) = holder(tree, address).filter(|(holder, _)| holder.is_table())?;
    let (pair, own) = (format!("{dotted} = {value}"), table.own_values());
    if table.syntax == Syntax::Braces {
        return Some(add_inline(tree, table, own.last(), &pair));
    }
    // A table whose lists are in brackets gets one more of the same.
    let in_brackets = |list: &Node| list.syntax == Syntax::Brackets && is_tables(&list.value());
    let wants_headers = !table.children.iter().any(in_brackets);
    let splice = match value {
        Value::List(tables) if wants_headers && is_tables(value) => {
            let sections = tables.iter().map(|table| sections(tree, address, table, true));
            lines_at(tree, tree.section_end(table.end()), sections.collect::<Option<_>>()?)
        }
        Value::Table(_) if wants_headers && above.0.is_empty() => {
            lines_at(tree, tree.section_end(0), sections(tree, address, value, false)?)
        }
        _ => {
            let header = Some(&table.span).filter(|span| !span.is_empty());
            let (at, indent) = match own.last().or(header) {
                Some(last) => (tree.line_end(last.end), tree.indent(last.start)),
                None => (tree.section_end(0), ""),
            };
            lines_at(tree, at, format!("{indent}{pair}{}", tree.newline()))
        }
    };
    Some(Rewrite::Alone(vec![splice]))
}

fn is_tables(value: &Value) -> bool {
    let Value::List(values) = value else { return false };
    !values.is_empty() && values.iter().all(|value| matches!(value, Value::Table(_)))
}

/// Whole lines at the start of a line, or at the end of a text that may lack its last line end.
fn lines_at(tree: &Tree, at: usize, lines: String) -> Splice {
    let lead = if tree.line_start(at) == at { "" } else { tree.newline() };
    splice(at..at, format!("{lead}{lines}"))
}

/// A table under a header of its own, after a blank line. A room's lists get headers too.
fn sections(tree: &Tree, address: &Address, table: &Value, one_of_many: bool) -> Option<String> {
    let Value::Table(entries) = table else { return None };
    let path = address
        .0
        .iter()
        .filter_map(|it| if let Step::Key(name) = it { Some(&**name) } else { None });
    let (mut writer, mut below) = (Writer::new(tree.newline()), String::new());
    writer.header(path, one_of_many);
    for (name, value) in entries {
        match value {
            Value::List(tables) if address.0.len() == 1 && is_tables(value) => {
                for table in tables {
                    below += &sections(tree, &address.key(name), table, true)?;
                }
            }
            _ => writer.entry([&**name], value),
        }
    }
    Some(writer.text + &below)
}

/// Adds to brackets or braces: on a line of its own if the entry before it has one.
fn add_inline(tree: &Tree, holder: &Node, after: Option<&Span>, entry: &str) -> Rewrite {
    let Some(after) = after else {
        let inside = holder.span.start + 1;
        let pad = if holder.syntax == Syntax::Braces { " " } else { "" };
        return Rewrite::Alone(vec![splice(inside..inside, format!("{pad}{entry}{pad}"))]);
    };
    let (end, comma) = (after.end, tree.comma_after(after.end));
    let past = comma.map_or(end, |comma| comma + 1);
    let start = entry_start(tree, holder, after);
    if !(tree.starts_line(start) && tree.ends_line(past) && tree.line_end(end) > past) {
        return Rewrite::Alone(vec![splice(end..end, format!(", {entry}"))]);
    }
    let [before, behind] = if comma.is_some() { ["", ","] } else { [",", ""] };
    let line = format!("{}{entry}{behind}{}", tree.indent(start), tree.newline());
    Rewrite::Alone(vec![splice(end..end, before), lines_at(tree, tree.line_end(end), line)])
}

/// The comma before one of the values in brackets or braces, unless it is the first.
fn comma_before(tree: &Tree, holder: &Node, value: &Span) -> Option<usize> {
    let earlier = holder.own_values().into_iter().rfind(|other| other.start < value.start)?;
    tree.comma_after(earlier.end)
}

/// Where a value in brackets starts, or the key of one in braces.
fn entry_start(tree: &Tree, holder: &Node, value: &Span) -> usize {
    tree.next_mark(comma_before(tree, holder, value).unwrap_or(holder.span.start) + 1)
}

fn remove(tree: &Tree, node: &Node, address: &Address) -> Option<Rewrite> {
    match node.syntax {
        Syntax::Section => {
            let mut splices = Vec::new();
            remove_sections(tree, node, &mut splices);
            Some(match splices.len() {
                1 => Rewrite::Apart(splices.pop()?),
                _ => Rewrite::Alone(splices),
            })
        }
        Syntax::Sections => {
            let indices = (0..node.children.len()).rev();
            Some(Rewrite::Steps(
                indices.map(|index| Change::Remove(address.index(index))).collect(),
            ))
        }
        Syntax::Implied => {
            let keys = node.children.iter().map(|child| address.key(&child.key));
            Some(Rewrite::Steps(keys.map(Change::Remove).collect()))
        }
        _ => {
            let (holder, _) = holder(tree, address)?;
            let lines = tree.line_start(node.span.start)..tree.line_end(node.span.end);
            Some(Rewrite::Alone(match holder.syntax {
                Syntax::Section => vec![splice(lines, "")],
                _ => remove_inline(tree, holder, &node.span),
            }))
        }
    }
}

/// Each goes by itself, since others may stand between them.
fn remove_sections(tree: &Tree, node: &Node, splices: &mut Vec<Splice>) {
    if node.syntax == Syntax::Section {
        let last = node.own_values().pop().unwrap_or(node.span.clone());
        splices.push(splice(tree.section_start(node.span.start)..tree.line_end(last.end), ""));
    }
    let below = node.children.iter().filter(|child| !child.is_inline());
    below.for_each(|child| remove_sections(tree, child, splices));
}

fn remove_inline(tree: &Tree, holder: &Node, value: &Span) -> Vec<Splice> {
    let (start, end) = (entry_start(tree, holder, value), value.end);
    let spaces = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let is_tight = |span: Span| tree.text[span].trim_matches([' ', '\t']).is_empty();
    let whole_lines = |end| {
        let lines = tree.line_start(start)..tree.line_end(end);
        (tree.starts_line(start) && tree.ends_line(end)).then_some(lines)
    };
    let spans = match (comma_before(tree, holder, value), tree.comma_after(end)) {
        (_, Some(comma)) if is_tight(end..comma) => {
            let past = comma + 1 + spaces(&tree.text[comma + 1..]);
            [Some(whole_lines(past).unwrap_or(start..past)), None]
        }
        (Some(comma), None) if is_tight(comma + 1..start) => [Some(comma..end), None],
        (before, after) => [
            Some(whole_lines(end).unwrap_or(start..end)),
            after.or(before).map(|comma| comma..comma + 1),
        ],
    };
    spans.into_iter().flatten().map(|span| splice(span, "")).collect()
}
