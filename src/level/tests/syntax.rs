//! The parser takes the texts that `toml_edit` takes, with the same values, and no others.

use fastrand::Rng;
use toml_edit::{Document, Item, TableLike, Value};

use super::fuzz::mutated;
use super::*;
use crate::level::toml::{Node, parse_toml};
use crate::property;

fn assert_same_table(node: &Node, table: &dyn TableLike) {
    assert!(node.is_table() && node.entries().count() == table.len());
    for (key, item) in table.iter() {
        let node = node.get(key).unwrap();
        match item {
            Item::Value(value) => assert_same_value(&node, value),
            Item::Table(table) => assert_same_table(&node, table),
            Item::ArrayOfTables(tables) => {
                assert_eq!(node.elements().unwrap().count(), tables.len());
                for (node, table) in node.elements().unwrap().zip(tables) {
                    assert_eq!(Some(node.span.clone()), table.span());
                    assert_same_table(&node, table);
                }
            }
            Item::None => unreachable!(),
        }
    }
}

fn assert_same_value(node: &Node, value: &Value) {
    assert_eq!(Some(node.span.clone()), value.span());
    let number = value.as_float().or(value.as_integer().map(|it| it as f64));
    assert_eq!(node.as_number().map(f64::to_bits), number.map(f64::to_bits));
    assert_eq!((node.as_str(), node.as_bool()), (value.as_str(), value.as_bool()));
    assert_eq!(node.elements().map(Iterator::count), value.as_array().map(|it| it.len()));
    let elements =
        node.elements().into_iter().flatten().zip(value.as_array().into_iter().flatten());
    elements.for_each(|(node, value)| assert_same_value(&node, value));
    value.as_inline_table().into_iter().for_each(|table| assert_same_table(node, table));
}

/// Gives whether the text is TOML.
fn compare(text: &str) -> bool {
    let outcome = std::panic::catch_unwind(|| {
        let (ours, theirs) = (parse_toml(text), Document::parse(text));
        assert_eq!(ours.errors.is_empty(), theirs.is_ok(), "{:?} {:?}", ours.errors, theirs.err());
        theirs.map(|it| assert_same_table(&ours.root().unwrap(), it.as_table())).is_ok()
    });
    outcome.unwrap_or_else(|_| panic!("{text:?}"))
}

fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(choices.split('|'))).unwrap()
}

/// Of so few names that they often clash.
fn key(rng: &mut Rng, most_parts: usize) -> String {
    let parts = (0..rng.usize(1..=most_parts)).map(|_| pick(rng, r#"a|b|c|'a'|"\u0062"|1|''|d-_"#));
    Vec::from_iter(parts).join(pick(rng, ".|.| . "))
}

fn value(rng: &mut Rng, depth: u32) -> String {
    const SCALARS: &str = "0|-0|-0.0|+1_000|0x1F|0o7|0b1|1.5e-3|9007199254740993|-inf|+nan|true|\
        false|''|'a\\b'|\"é\\t\\x41\"|'''\na\r\n'b'''|\"\"\"a\\\n  b\"\"\"|1979-05-27 07:32:00Z|07:32";
    let gap = |rng: &mut Rng| pick(rng, "|| |\t|\n|\r\n| # c\n");
    let is_table = match rng.u32(..2 + 2 * depth) {
        0 => true,
        1 => false,
        _ => return pick(rng, SCALARS).into(),
    };
    let member = |_| {
        let key = if is_table { format!("{}{}=", key(rng, 3), gap(rng)) } else { String::new() };
        format!("{}{key}{}{}{},", gap(rng), gap(rng), value(rng, depth + 1), gap(rng))
    };
    let members: String = (0..depth.abs_diff(3) % 4).map(member).collect();
    let members = if rng.bool() { members.trim_end_matches(',') } else { &members };
    if is_table { format!("{{{members}}}") } else { format!("[{members}]") }
}

fn document(rng: &mut Rng) -> String {
    let statements = 0..rng.usize(..7);
    let statement = |_| {
        let line = match rng.u8(..4) {
            0 => format!("[{}]", key(rng, 3)),
            1 => format!("[[ {} ]]", key(rng, 2)),
            // With three parts, `toml_edit` lets a key reach into a list of tables, against TOML.
            _ => format!("{} = {}", key(rng, 2), value(rng, 1)),
        };
        line + pick(rng, "\n|\r\n| # c\n\n  ")
    };
    statements.map(statement).collect()
}

#[test]
fn random_and_mutated_texts_read_as_another_parser_reads_them() {
    let mut counts = [0; 2];
    property::run(3000, |rng| {
        let random = document(rng);
        counts[usize::from(compare(&random))] += 1;
        for sample in [&random[..], if rng.u8(..8) == 0 { EVERY_KEY } else { &random }] {
            compare(&String::from_utf8_lossy(&mutated(rng, sample)));
        }
    });
    assert!(counts[0] + counts[1] < 100 || counts[0].min(counts[1]) > 20, "{counts:?}");
}

#[test]
fn points_are_read_like_any_other_list() {
    let numbers = "0 -0 -0.0 00 01 -01 1. .5 - 1.5 1.5.2 1e3 1_0 +1 0.1234567890123456789012 \
        999999999999999 9007199254740993 99999999999999999999 1-2 \u{feff}";
    for (x, y) in numbers.split(' ').flat_map(|x| numbers.split(' ').map(move |y| (x, y))) {
        for (comma, end) in
            [(",", "]]"), (", ", "],]"), (",  ", "]]"), (",", "]\u{feff}]"), (",", "")]
        {
            compare(&format!("a = [[{x}{comma}{y}{end}"));
        }
    }
}

#[test]
fn a_table_with_many_keys_still_finds_each() {
    let keys: String = (0..300).map(|i| format!("k{i}.x = {i}\n")).collect();
    assert!(compare(&format!("{keys}[other]\n{keys}")));
    for i in [0, 15, 16, 17, 299] {
        assert!(compare(&format!("{keys}k{i}.y = 0")) && !compare(&format!("{keys}k{i} = 0")));
    }
}

#[test]
fn a_slip_in_the_syntax_is_named_at_its_place() {
    for (lines, marked, words) in [
        (
            "wall = [{ points = [[0, 0], [1, 1]] }\n\n[[room]]\nname = 'b'",
            "\n\n[[",
            "unclosed list",
        ),
        ("pattern = { kind = 'grid' # c", " # c", "unclosed inline table, expected `}`"),
        ("wall = [{ points = [[0, 0] [1, 1]] }]", "[1, 1]", "expected a comma or `]`"),
        ("wall = [{ points = [[0, 0],, [1, 1]] }]", ", [1", "expected a value"),
        ("floor 'red'", "'red'", "expected `=`"),
        ("floor = 'red' like = 'a'", "like", "end of the line"),
        ("name = 'b'", "name = 'b'", "duplicate key `name`"),
        ("name.first = 'b'", "name.f", "already text"),
        ("[[room.wall]\npoints = []\n[room.wall.more]", "\npoints", "unclosed header"),
        ("[player]\nspeed = 1e999", "1e999", "too large"),
        ("[player]\nspeed = 9223372036854775808", "922", "too large"),
    ] {
        one_error(&in_room(lines), marked, &[words]);
    }
}
