//! The keys of a case. A value in TOML's own form is turned into its flag's text, so that a key
//! and its flag take the same values.

use std::path::PathBuf;

use glam::DVec2;

use super::case::Case;
use crate::assets::moves::{Input, read_input};
use crate::assets::{Diagnostic, Source, nearest, one_of, quoted};
use crate::level::{FromDatum, Node, convert, keys::Type, refusal, write::Value};
use crate::shot::{Moves, values};
use crate::space::motion::check_move;

const KEYS: [&str; 16] = [
    "level",
    "room",
    "at",
    "frame",
    "moves",
    "goal",
    "look",
    "params",
    "size",
    "view",
    "samples",
    "time",
    "hide-player",
    "tolerance",
    "max-pixels",
    "edges",
];

/// The key that a word spells, where `own` is the one more that this table takes. Otherwise the
/// key that was probably meant, and advice.
pub(super) fn find(
    word: &str,
    own: &'static str,
) -> Result<&'static str, (Option<&'static str>, String)> {
    let word = if word == "param" { "params".into() } else { word.replace('_', "-") };
    let keys = || [own].into_iter().chain(KEYS);
    keys().find(|key| *key == word).ok_or_else(|| match nearest(&word, keys()) {
        Some(key) => (Some(key), format!("did you mean `{key}`?")),
        None if word == "name" => (None, "put `[[case]]` on the line above it".into()),
        None => (None, format!("the keys here are {}", one_of(keys()).replace(" or ", " and "))),
    })
}

pub(super) fn set(case: &mut Case, key: &str, node: &Node) -> Result<(), Diagnostic> {
    let Case { shot, goal, leeway, .. } = case;
    match key {
        "level" => shot.level = path(node)?,
        "room" => shot.start.room = Some(text(node)?.into()),
        "at" => shot.start.at = Some(as_in_level(Type::Point, node, values::point)?),
        "frame" => shot.start.frame = Some(as_in_level(Type::Frame, node, values::frame)?),
        "moves" => shot.moves = moves(node)?,
        "goal" => *goal = Some(typed(Type::Bool, node)?),
        "look" => shot.look = Some(path(node)?),
        "params" => shot.params.extend(params(node)?),
        "size" => shot.framing.size = size(node)?,
        "view" => shot.framing.view = Some(single(node, values::view)?),
        "samples" => shot.framing.samples = single(node, values::samples)?,
        "time" => shot.framing.time = single(node, values::time)?,
        "hide-player" => shot.framing.hide_player = typed(Type::Bool, node)?,
        "tolerance" => leeway.tolerance = whole(node, "from 0 to 255")?,
        "max-pixels" => leeway.max_pixels = whole(node, "of 0 or more")?,
        "edges" => leeway.edges = typed(Type::Bool, node)?,
        _ => unreachable!("`{key}` is not one of `KEYS`"),
    }
    Ok(())
}

pub(super) fn text<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    typed(Type::Text, node)
}

/// Both `/` and `\` separate names, as in a level.
fn path(node: &Node) -> Result<PathBuf, Diagnostic> {
    typed::<&str>(Type::Path, node).map(|path| path.replace('\\', "/").into())
}

fn moves(node: &Node) -> Result<Moves, Diagnostic> {
    let help = r#"name a file of moves, or list them: `[[1, 0], "wait 30", [0, 2]]`"#;
    let one = |node: Node| {
        if let Some(line) = node.as_str() {
            let source = Source::new("", line.trim());
            let in_place = |it: Diagnostic| fault(&node, it.message).help_if_any(it.help);
            return read_input(&source, &source.text).map_err(in_place);
        }
        let by: DVec2 = typed(Type::Shift, &node).map_err(|fault| fault.help(help))?;
        let too_long = |error| fault(&node, error).help("split it into shorter moves");
        check_move(by).map(|()| Input::step(by)).map_err(too_long)
    };
    match (node.elements(), node.as_str()) {
        (Some(list), _) => list.map(one).collect::<Result<_, _>>().map(Moves::Listed),
        (_, Some("-")) => Err(fault(node, "a case cannot read standard input").help(help)),
        _ => path(node).map(Moves::File).map_err(|fault| fault.help(help)),
    }
}

/// A table, one `NAME=VALUE`, or a list of those.
fn params(node: &Node) -> Result<Vec<(String, Vec<f64>)>, Diagnostic> {
    if let Some(list) = node.elements() {
        return list.map(|node| single(&node, values::param)).collect();
    }
    if !node.is_table() {
        return Ok(vec![single(node, values::param)?]);
    }
    let one = |name: &str, node: &Node| {
        let read = |text: &str| values::param(&format!("={text}"));
        let help = "write a number, a list of numbers, a colour in quotes, `true` or `false`";
        let (_, numbers) = listed(node, ",", read).map_err(|fault| fault.help(help))?;
        Ok((name.to_owned(), numbers))
    };
    node.entries().map(|entry| one(entry.key, &entry.node)).collect()
}

fn size(node: &Node) -> Result<values::Resolution, Diagnostic> {
    let size = listed(node, "x", values::size)?;
    size.within_limit().map(|_| size).map_err(|error| fault(node, error))
}

fn whole<T: std::str::FromStr>(node: &Node, range: &str) -> Result<T, Diagnostic> {
    single(node, |text| text.trim().parse().map_err(|_| format!("write a whole number {range}")))
}

/// A flag's value that is held to the limits of a level's key.
fn as_in_level<T: Copy + Into<Value>>(
    ty: Type,
    node: &Node,
    read: fn(&str) -> Result<T, String>,
) -> Result<T, Diagnostic> {
    let value = listed(node, ",", read)?;
    refusal(ty, &value.into()).map_or(Ok(value), |why| Err(fault(node, why)))
}

/// A value that may be a list, whose parts the flag joins with `separator`.
fn listed<T>(
    node: &Node,
    separator: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Diagnostic> {
    let text = flag_text(node, separator).unwrap_or_default();
    read(&text).map_err(|help| refused(node).help(format!("{help}, in quotes or as a list")))
}

fn single<T>(node: &Node, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Diagnostic> {
    read(&word(node).unwrap_or_default()).map_err(|help| refused(node).help(help))
}

/// Of one word, a list of numbers, or a list of rows of two.
fn flag_text(node: &Node, separator: &str) -> Option<String> {
    let Some(list) = node.elements() else { return word(node) };
    let rows: Option<Vec<[Node; 2]>> = list.clone().map(|row| row.elements()?.exactly()).collect();
    let parts = rows.map_or_else(|| list.collect(), Vec::into_flattened);
    let numbers = parts.iter().map(|part| Some(part.as_number()?.to_string()));
    Some(numbers.collect::<Option<Vec<_>>>()?.join(separator))
}

fn word(node: &Node) -> Option<String> {
    let number = || Some(node.as_number()?.to_string());
    node.as_str().map(str::to_owned).or_else(number).or_else(|| Some(node.as_bool()?.to_string()))
}

/// As a level's key of this type is read.
fn typed<'a, T: FromDatum<'a>>(ty: Type, node: &Node<'a>) -> Result<T, Diagnostic> {
    let datum = convert(ty, node).map_err(|mut faults| faults.remove(0))?;
    T::from_datum(datum).ok_or_else(|| refused(node))
}

fn refused(node: &Node) -> Diagnostic {
    let value = word(node).map_or("this value".into(), |word| quoted(&word));
    fault(node, format!("the key does not take {value}"))
}

fn fault(node: &Node, message: impl ToString) -> Diagnostic {
    Diagnostic::error(node.span.clone(), message.to_string())
}
