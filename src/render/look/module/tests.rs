//! Which loops are guarded, and what else is changed in a module's text.

use super::*;

const ENGINE: &str = "
    var<private> unflat_turns: u32;
    var<private> unflat_stopped_loop: u32;
    fn unflat_stops(number: u32, begun: u32) -> bool { unflat_turns += number; return unflat_turns > begun; }
    fn unflat_enters(number: u32) -> u32 { return number; }
    @fragment fn unflat_fragment(@location(0) at: f32) -> @location(0) vec4f {
        var x = at;
        while x > 1.0 { x *= 0.5; }
        return surface(x);
    }";

/// `body` is on line 3, and `x` is a variable that cannot be foreseen.
fn source(body: &str) -> Source {
    let helpers = "const N = 8; const M: i32 = 300;
        fn repeat(n: i32) { for (var i = 0; i < n; i++) {} }
        fn reset(p: ptr<function, i32>) { *p = 0; }";
    let text = format!(
        "fn surface(at: f32) -> vec4f {{\nvar x = at;\n{body}\nreturn vec4f(x); }}\n{helpers}"
    );
    Source::new("surface.wgsl", text)
}

fn assembled(body: &str) -> Result<Module, Error> {
    assemble(&Hook::SURFACE, &[&source(body)], ENGINE, &mut Vec::new())
}

/// The numbers in the guards, in the order of the text, which must still be sound.
fn guards(body: &str) -> Vec<u8> {
    use wgpu::naga::{front::wgsl::parse_str, valid};
    let module = assembled(body).unwrap_or_else(|error| panic!("{error}"));
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), Default::default());
    validator.validate(&parse_str(&module.text).unwrap()).unwrap();
    let calls = module.text.split("if unflat_stops(").skip(1);
    let numbers: Vec<_> = calls.map(|it| it.split_once('u').unwrap().0.parse().unwrap()).collect();
    assert_eq!(module.is_guarded, !numbers.is_empty());
    numbers
}

#[test]
fn counted_loops_get_no_guard() {
    for body in [
        "for (var i = -3; i <= N; i++) { x += f32(i); }",
        "for (var i = M; i > 0; i -= 7) {}",
        "for (var i = 8u; i != 0u; i--) {}",
        "for (var t = 0.0; t < 6.28; t += 0.1) {}",
        "for (var size = 64.0; size >= 1.0; size *= 0.5) {}",
        "for (var i = 1024; i > 0; i >>= 1u) {}",
        "for (var i = 0; f32(i) < 4.5; i++) { if x > 0.0 { continue; } x += 1.0; }",
        "for (var i = 0; i < 64 && x > 0.1; i++) { x *= x; }",
        "for (var i = 0; x > 0.1 && i < 64; i++) { x *= x; }",
        "for (var i = 0; i < 64; i++) { if i >= i32(x) { break; } }",
        "let n = 5; var i = 0; while i < n { i += 1; }",
        "var i: i32; loop { x += 1.0; continuing { i++; break if i == 9; } }",
        "var i = 0; loop { if x < 0.0 || i > 9 { break; } i++; }",
        "for (var i = 0; i < 50000; i++) {}",
        "for (var i = 0; i < 200; i++) { for (var j = 0; j < 200; j++) {} }",
        "for (var i = 0; i < 100; i++) { repeat(M); }",
        "if x > 0.0 { repeat(40000); } else { repeat(40000); }",
    ] {
        assert_eq!(guards(body), [0u8; 0], "{body}");
        assert!(assembled(body).unwrap().has_loops);
    }
}

#[test]
fn a_loop_that_may_not_end_is_guarded() {
    for body in [
        "while x > 0.0 { x += 1.0; }",
        "for (var i = 0; i < i32(x); i++) {}",
        "for (var i = i32(x); i < 8; i++) {}",
        "for (var i = 0; i < 8; i += i32(x)) {}",
        "for (var i = 0; i < 8; i++) { if x > 0.0 { i = 0; } }",
        "for (var i = 0; i < 8; i++) { reset(&i); }",
        "for (var i = 0; i < 8; i++) { switch i32(x) { default: { i--; } } }",
        "var i = 0; while i < 8 { if x > 0.0 { continue; } i++; }",
        "var i = 0; while i < 8 { switch i32(x) { case 1: { continue; } default: {} } i++; }",
        "var n = 8; if x > 0.0 { n = i32(x); } for (var i = 0; i < n; i++) {}",
        "for (var i = 0; i < 8 || x > 0.0; i++) {}",
        "for (var t = 0.0; t != 1.0; t += 0.1) {}",
        "for (var i = 0; i < 1000000; i++) { if x > f32(i) { break; } }",
        "loop { if x > 0.0 { return vec4f(); } }",
        "loop { if x > 0.0 { discard; } }",
        "// a comment that ends at a form feed\u{c}while x > 0.0 /* { */ {}",
        "repeat(4); repeat(i32(x));",
        // These would not end, but need never begin.
        "let step = 0.0; if step != 0.0 { for (var t = 0.0; t < 1.0; t += step) {} }",
        "if x <= 0.0 { return vec4f(); } for (var i = 0; i < 8; i--) {}",
        "switch N { case 1: { loop {} } default: {} }",
    ] {
        assert_eq!(guards(body), [1], "{body}");
    }
}

#[test]
fn turns_add_up_through_nesting_and_calls() {
    let breaking = "for (var i = 0; i < 30000; i++) { if x > 0.0 { break; } }";
    assert_eq!(guards(&breaking.repeat(2)), [1, 2]);
    assert_eq!(guards("while x > 0.0 {} repeat(40000);"), [1, 2]);
    // The outer loop takes the blame for the turns of one that is sure to end.
    assert_eq!(guards("while x > 0.0 { repeat(4); }"), [1, 0]);
    assert_eq!(guards("for (var i = 0; i < M; i++) { if x > 0.0 { repeat(M); } }"), [1, 0]);
    assert_eq!(guards("for (var i = 0; i < 4; i++) { while x > 0.0 {} }"), [1]);
    assert_eq!(guards("var n = 1; for (var i = 0; i < 30; i++) { repeat(n); n *= 2; }"), [1]);
}

#[test]
fn a_loop_that_surely_passes_the_budget_is_refused() {
    for body in [
        "loop {}",
        "while true { x += 1.0; }",
        "for (;;) { switch 1 { default: { break; } } }",
        "for (var i = 0; i < 8; i--) {}",
        "for (var i = 8u; i >= 0u; i--) {}",
        "for (var i = 0; i != 9; i += 2) {}",
        "for (var t = 1e9; t < 2e9; t += 1.0) {}",
        "var i = 0; while i < 8 { x += 1.0; }",
        "var i = 0; let first = i; for (; first < 8; i++) {}",
        "for (var i = 0; i <= 50000; i++) {}",
        "for (var i = 0; i < M; i++) { repeat(M); }",
    ] {
        let error = assembled(body).expect_err(body).to_string();
        assert!(error.contains("50,000 turns") && error.contains("surface.wgsl:3:"), "{error}");
    }
}

#[test]
fn loops_that_never_run_and_the_engines_own_are_left_alone() {
    for body in ["", "const DEBUG = false; if DEBUG { loop {} }"] {
        assert_eq!(guards(body), [0u8; 0]);
        assert!(!assembled(body).unwrap().has_loops);
    }
}

#[test]
fn a_guarded_loop_is_listed_once_and_there_is_a_limit_to_them() {
    let mut loops = Vec::new();
    let mut add = |body: &str| assemble(&Hook::SURFACE, &[&source(body)], ENGINE, &mut loops);
    add("while x > 0.0 {}").unwrap();
    assert!(add("\nwhile x > 0.0 {}").unwrap().text.contains("unflat_stops(2u,"));
    assert!(add("while x > 0.0 {}").unwrap().text.contains("unflat_stops(1u,"));
    add(&"while x > 1.0 {}\n".repeat(253)).unwrap();
    assert!(add("while x > 2.0 {}").unwrap_err().to_string().contains("limit of 255 loops"));
    assert_eq!(loops.len(), 255);
    let second = loops[1].to_string();
    assert!(second.contains("did not end") && second.contains("surface.wgsl:4:1"), "{second}");
}

#[test]
fn an_override_becomes_a_constant() {
    let mut file = source("x *= gain * twice;");
    file.text += "@id(7) override gain: f32 = 0.5; override twice = 2.0 * gain;";
    let module = assemble(&Hook::SURFACE, &[&file], ENGINE, &mut Vec::new()).unwrap();
    let module = wgpu::naga::front::wgsl::parse_str(&module.text).unwrap();
    assert!(module.overrides.is_empty());
}
