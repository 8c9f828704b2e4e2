//! The schema and the reader agree.

use regex_lite::Regex;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item};

use super::*;

/// What the reader checks and a schema cannot: references, files and the geometry of values.
const BEYOND_A_SCHEMA: [&str; 15] = [
    "there is no",
    "is not there",
    "already",
    "rooms have a portal",
    "only one end",
    "come before",
    "no inverse",
    "no length",
    "no area",
    "no size lies",
    "less than its range",
    "outside the image",
    "no tile of an image",
    "is not a tile",
    "equal frames",
];

/// A validator for just the keywords that the schema uses. It panics at any other.
fn accepts(root: &Value, schema: &Value, value: &Value) -> bool {
    let Some(rules) = schema.as_object() else { return schema == true };
    let test = |schema, value| accepts(root, schema, value);
    let (number, list, object) = (value.as_f64(), value.as_array(), value.as_object());
    rules.iter().all(|(word, rule)| {
        let each = || rule.as_array().unwrap().iter();
        let (text, count) = (rule.as_str().unwrap_or(""), rule.as_u64().unwrap_or(0) as usize);
        let members = || object.into_iter().flatten();
        match word.as_str() {
            "$schema" | "title" | "description" | "definitions" | "default" => true,
            "$ref" => test(root.pointer(&text[1..]).unwrap(), value),
            "type" => match text {
                "object" => value.is_object(),
                "array" => value.is_array(),
                "string" => value.is_string(),
                "boolean" => value.is_boolean(),
                "number" => value.is_number(),
                "integer" => number.is_some_and(|n| n.fract() == 0.0),
                other => panic!("the type {other}"),
            },
            "enum" => each().any(|choice| choice == value),
            "pattern" => value.as_str().is_none_or(|it| Regex::new(text).unwrap().is_match(it)),
            "minLength" => value.as_str().is_none_or(|it| it.len() >= count),
            "minimum" => number.is_none_or(|n| Some(n) >= rule.as_f64()),
            "maximum" => number.is_none_or(|n| Some(n) <= rule.as_f64()),
            "minItems" => list.is_none_or(|list| list.len() >= count),
            "maxItems" => list.is_none_or(|list| list.len() <= count),
            "items" => list.into_iter().flatten().all(|item| test(rule, item)),
            "required" => {
                object.is_none_or(|it| each().all(|key| it.contains_key(key.as_str().unwrap())))
            }
            "properties" => {
                members().all(|(key, it)| rule.get(key).is_none_or(|rule| test(rule, it)))
            }
            "additionalProperties" => {
                members().all(|(key, it)| schema["properties"].get(key).is_some() || test(rule, it))
            }
            "allOf" => each().all(|rule| test(rule, value)),
            "anyOf" => each().any(|rule| test(rule, value)),
            "oneOf" => each().filter(|rule| test(rule, value)).count() == 1,
            "not" => !test(rule, value),
            other => panic!("the keyword {other}"),
        }
    })
}

fn to_json(item: Item) -> Value {
    use toml_edit::Value::*;
    match item.into_value().unwrap() {
        String(text) => json!(text.value()),
        Integer(number) => json!(number.value()),
        Float(number) => json!(number.value()),
        Boolean(flag) => json!(flag.value()),
        Datetime(_) => Value::Null,
        Array(list) => list.into_iter().map(|value| to_json(value.into())).collect(),
        InlineTable(table) => {
            table.into_iter().map(|(key, it)| (key, to_json(it.into()))).collect()
        }
    }
}

#[test]
fn they_accept_and_refuse_the_same_levels() {
    let root: Value = schema().parse().unwrap();
    let values = [
        "true",
        "-1",
        "0",
        "1",
        "1.5",
        "2e6",
        "2e12",
        "''",
        "'grid'",
        "'#abc'",
        "'#abcd'",
        "'gren'",
        "'a b'",
        "[]",
        "[1, 2]",
        "[1, 2, 3]",
        "[0, 0, 9, 9]",
        "[0, 0, 1.5, 1]",
        "[2e6, 0]",
        "[[1, 0], [0, 1]]",
        "['gap']",
        "'chase'",
        &format!("{:?}", ["chase"; MOST_SCRIPTS + 1]),
        "{}",
        "{ at = [0, 0], radius = 1 }",
        "{ kind = 'grid' }",
        "{ kind = 'grid', filter = 'pixel' }",
    ];
    let sample = EVERY_KEY.replace("\"\"\"\nGröße\ntwo\"\"\"", "'one line'");
    let lines: Vec<_> = sample.lines().collect();
    let mut verdicts = [0, 0];
    with_files(|folder| {
        for (index, line) in lines.iter().enumerate() {
            let Some((key, _)) = line.split_once(" = ") else { continue };
            let others = [String::new(), line.to_string(), format!("{line}\nbogus = 1")];
            for new in values.iter().map(|value| format!("{key} = {value}")).chain(others) {
                let text =
                    [&lines[..index], &[new.as_str()], &lines[index + 1..]].concat().join("\n");
                let errors = read(&Source::new("", &text), Some(folder)).diagnostics;
                let json = to_json(text.parse::<DocumentMut>().unwrap().into_item());
                let accepted = accepts(&root, &root, &json);
                let excused = errors
                    .iter()
                    .all(|error| BEYOND_A_SCHEMA.iter().any(|words| error.message.contains(words)));
                assert!(
                    if accepted { excused } else { !errors.is_empty() },
                    "{line} as {new}: {errors:?}"
                );
                verdicts[usize::from(accepted)] += 1;
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn it_wants_an_image_for_the_keys_that_describe_one() {
    let root: Value = schema().parse().unwrap();
    for body in ["player", "ball", "pickup", "actor"] {
        let fits = |value| accepts(&root, &root["definitions"][body], &value);
        assert!(fits(json!({ "at": [0, 0], "fps": 1, "image": "a.png" })), "{body}");
        assert!(!fits(json!({ "at": [0, 0], "fps": 1 })), "{body}");
    }
}

#[test]
fn it_gives_defaults_and_descriptions() {
    let root: Value = schema().parse().unwrap();
    let player = &root["definitions"]["player"]["properties"];
    assert_eq!(player["frame"]["default"], json!([[1, 0], [0, 1]]));
    assert_eq!(player["color"]["default"], "#ffffff");
    assert_eq!(player["speed"]["description"], "View units a second.");
    assert_eq!(player["light"]["allOf"][0]["$ref"], "#/definitions/player-light");
    assert!(!schema().contains("null"), "every default is JSON too");
}
