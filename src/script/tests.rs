//! What is refused before a script has a game. Its running is tested with one.

use std::borrow::Cow;

use super::{Hook, Script, Unfit};
use crate::assets::Location;

fn read(bytes: impl Into<Vec<u8>>) -> Result<Script, String> {
    let folder = Location::memory("here", [("a.rhai".into(), Cow::Owned(bytes.into()))].into());
    Script::read(&folder.join("a.rhai")).map_err(|unfit| match unfit {
        Unfit::Unread(error) => error.to_string(),
        Unfit::Faulty(source, fault) => source.report(&[*fault]),
    })
}

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &str) {
    let report = read(text).map(drop).unwrap_err();
    assert!(report.contains(&format!("a.rhai:{line}:")) && report.contains(words), "{report}");
}

#[test]
fn every_built_in_behaviour_compiles() {
    let names = Script::built_in_names();
    assert!(
        ["chase", "patrol", "hazard", "lever", "shooter"]
            .iter()
            .all(|it| names.contains(&it.to_string()))
    );
    for name in names {
        let script = Script::read(&Script::built_in(&name).unwrap()).ok().expect(&name);
        assert!(Hook::ALL.into_iter().any(|hook| script.has(hook)));
        assert_eq!(crate::game::unknown_calls(&script), []);
    }
    assert!(Script::built_in("../behaviours/chase").is_none());
}

#[test]
fn a_syntax_error_has_its_line_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        assert_refused(&["// é", "fn tick() {", "  let x = ;", "}"].join(end), 3, "let x = ;");
        assert!(read(["// a comment", "fn tick() {}"].join(end)).unwrap().has(Hook::Tick));
    }
    assert_refused("fn tick() {\n  say(\"a\");\n\n\n", 2, "'}'");
    assert_refused("fn tick() {\n  say(“a”);\n}", 2, "curly");
}

#[test]
fn a_byte_order_mark_says_how_it_is_read() {
    let wide = "\u{feff}fn tick() {}".encode_utf16().flat_map(u16::to_le_bytes);
    for bytes in [Vec::from("\u{feff}fn tick() {}"), wide.collect()] {
        assert!(read(bytes).unwrap().has(Hook::Tick));
    }
}

#[test]
fn a_hook_that_would_never_be_called_is_refused() {
    for name in ["tik", "Tick", "on_tick", "onTick", "update", "_process"] {
        assert_refused(&format!("\nfn {name}() {{}}"), 2, "did you mean `fn tick()`?");
    }
    assert_refused("fn tick(dt) {}", 1, "wrong arguments");
    assert_refused("fn touch() {}", 1, "`fn touch(other)`");
    // One that the script calls itself is a helper.
    let script = read("fn tick() { update(); me.stop(); } fn update() {} fn spare() {}").unwrap();
    assert!(script.has(Hook::Tick) && !script.has(Hook::Start));
}

#[test]
fn a_misspelt_variable_is_refused() {
    assert_refused("fn tick() {\n  plyer.speed = 1;\n}", 2, "no variable named `plyer`");
    assert!(read("const FAST = 3; fn tick() { player.speed = FAST; }").is_ok());
}

#[test]
fn a_call_of_no_function_is_a_warning_even_within_text_or_arguments() {
    let script = read("fn tick() {\n  say(`${randum()}`);\n  [].push(helpr());\n}\nfn helper() {}");
    let warnings = crate::game::unknown_calls(&script.unwrap());
    let helps = Vec::from_iter(warnings.iter().map(|it| it.help.as_deref().unwrap()));
    assert_eq!(helps, ["did you mean `random`?", "did you mean `helper`?"]);
}

#[test]
fn nothing_leads_out_of_the_sandbox() {
    let ways = [
        "import \"other\" as other;",
        "eval(\"1\");",
        "Fn(\"tick\");",
        "tick.call();",
        "tick.curry(1);",
        "this.count = 1;",
        "2.0 ** 0.5;",
        "[1].map(\"tick\");",
    ];
    for way in ways {
        assert_refused(&format!("fn tick() {{\n{way}\n}}"), 2, "not allowed");
    }
    assert_refused("fn tick() { let f = other; } fn other() {}", 1, "no variable named `other`");
    assert_refused("fn tick() { [1].map(|x| x); }", 1, "no name");
    for call in ["timestamp()", "sleep(9)", "exit()", "open_file(\"a\")"] {
        assert_refused(&format!("{call};"), 1, "no function named");
    }
}

#[test]
fn the_top_of_a_script_has_limits_and_no_game() {
    assert_refused("\nloop {}", 2, "limit of 50,000 operations");
    assert_refused(
        "let a = []; a.pad(9000, 0); let b = a; let c = a;",
        1,
        "constants pass the limit",
    );
    assert_refused("\nsay(\"hello\");", 2, "put this in `fn start()`");
    assert_refused("\nme.speed = 2;", 2, "put this in `fn start()`");
}

#[test]
fn what_is_too_large_or_deep_is_refused() {
    let within = |code: String| format!("fn tick() {{ let a = []; {code}; }}");
    assert_refused(&within("(".repeat(50_000)), 1, "nested");
    assert_refused(&within("[".repeat(50_000)), 1, "nested");
    assert_refused(&within("{".repeat(50_000)), 1, "nested");
    assert_refused(&within("1".to_owned() + &"+1".repeat(50_000)), 1, "nested");
    assert_refused(&within("a".to_owned() + &".b".repeat(50_000)), 1, "nested");
    assert_refused(&within("a".to_owned() + &"[0]".repeat(50_000)), 1, "nested");
    assert_refused(&within("!".repeat(50_000) + "a"), 1, "nested");
    assert_refused(&within("if a {} else ".repeat(10_000) + "{}"), 1, "nested");
    assert_refused(&within(format!("\"{}\"", "a".repeat(1_001))), 1, "1,000 bytes");
    assert!(read(" ".repeat(300_000)).unwrap_err().contains("larger than the limit"));
}
