//! The worked cases of `tests/conformance`, run through the program.
//!
//! The pictures come from a per-pixel ray tracer, and the walks from closed forms.

use std::{fs, process::Command};

use serde_json::Value;
use unflat::Image;

use crate::support::{Outcome, Scratch, keep_for_inspection, project_file};

#[test]
fn pictures_are_exact_on_the_native_back_end() {
    let native = if cfg!(target_vendor = "apple") { "metal" } else { "vulkan" };
    check_cases("picture", |case| check_picture(case, native));
}

#[test]
#[cfg(target_os = "linux")]
fn pictures_are_exact_on_gl() {
    check_cases("picture", |case| check_picture(case, "gl"));
}

#[test]
fn walks_end_where_they_should() {
    check_cases("last_lines", check_walk);
}

/// Runs every case that has this key, and reports all that fail.
fn check_cases(key: &str, check: impl Fn(&Value) -> Result<(), String>) {
    let text = fs::read_to_string(project_file("tests/conformance/cases.json")).unwrap();
    let mut cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    cases.retain(|case| case.get(key).is_some());
    assert!(cases.len() > 20, "only {} cases have {key}", cases.len());
    let fault = |case: &Value| check(case).err().map(|fault| format!("{}: {fault}", case["name"]));
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn run(command: &mut Command, case: &Value) -> Result<Outcome, String> {
    let moves: String =
        list(&case["moves"]).iter().map(|by| format!("{} {}\n", by[0], by[1])).collect();
    command.arg(project_file("tests/conformance").join(text(&case["level"])));
    command.args(["--moves", "-"]).args(list(&case["args"]).iter().map(text));
    let outcome = Outcome::of(command, &moves);
    if outcome.status == Some(0) { Ok(outcome) } else { Err(outcome.stderr) }
}

/// Transparent pixels of the expected picture lie on an edge, and are not judged.
fn check_picture(case: &Value, back_end: &str) -> Result<(), String> {
    let scratch = Scratch::new();
    let mut command =
        scratch.command(&["render", "--look", "flat", "--samples", "1", "-o", "a.png"]);
    run(command.env("WGPU_BACKEND", back_end), case)?;
    let actual = Image::load(scratch.path("a.png")).unwrap();
    let expected =
        Image::load(project_file("tests/conformance").join(text(&case["picture"]))).unwrap();
    let pairs = expected.rgba().chunks(4).zip(actual.rgba().chunks(4));
    let judged = pairs.flat_map(|(want, got)| if want[3] == 0 { got } else { want }).copied();
    let expected = Image::from_rgba(expected.width(), expected.height(), judged.collect());
    let comparison = actual.compare(&expected.ok_or("the picture is too small")?, 1);
    if comparison.matches() {
        return Ok(());
    }
    let name = format!("conformance-{back_end}-{}", text(&case["name"]));
    keep_for_inspection(&format!("{name}-actual"), &actual);
    let marked = keep_for_inspection(&format!("{name}-difference"), comparison.difference_image());
    Err(format!("{comparison}; see {}", marked.display()))
}

fn check_walk(case: &Value) -> Result<(), String> {
    let scratch = Scratch::new();
    let lines = run(&mut scratch.command(&["walk"]), case)?.json_lines();
    if lines.len() != list(&case["moves"]).len() {
        return Err(format!("{} lines for {} moves", lines.len(), list(&case["moves"]).len()));
    }
    let within = case["within"].as_f64().expect("a number");
    let mut pairs = lines.iter().rev().zip(list(&case["last_lines"]).iter().rev());
    match pairs.find(|(got, want)| !agrees(got, want, within)) {
        Some((got, want)) => Err(format!("got {got}, not {want}")),
        None => Ok(()),
    }
}

/// Fields that `want` lacks are not judged.
fn agrees(got: &Value, want: &Value, within: f64) -> bool {
    match (got, want) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, v)| agrees(&got[key], v, within)),
        (Value::Array(got), Value::Array(want)) => {
            got.len() == want.len() && got.iter().zip(want).all(|(g, w)| agrees(g, w, within))
        }
        _ => match (got.as_f64(), want.as_f64()) {
            (Some(got), Some(want)) => (got - want).abs() <= within,
            _ => got == want,
        },
    }
}
