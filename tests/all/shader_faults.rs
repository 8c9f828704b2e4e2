//! What a look is told of a fault in its WGSL, and the limits that keep it from hanging the program.

use unflat::Look;

use crate::support::{Outcome, Scratch, project_file};

/// A surface with `body` on line 3, and with `more` from line 5 on.
fn surface(body: &str, more: &str) -> String {
    format!(
        "fn surface(s: Surface) -> vec4f {{\nvar x = s.view.x;\n{body}\nreturn vec4f(x); }}\n{more}"
    )
}

/// Loads a look of one file, on the stack that Windows gives a program.
fn load(name: &str, text: &str) -> Result<(), String> {
    let scratch = Scratch::new();
    scratch.write("look.toml", "[params]\nglow = 1");
    scratch.write(name, text);
    let load = move || Look::load(scratch.path("")).map(drop).map_err(|error| error.to_string());
    std::thread::Builder::new().stack_size(1 << 20).spawn(load).unwrap().join().unwrap()
}

/// `words` are looked for in the message and the help, and not in the line that is quoted.
#[track_caller]
fn assert_refused(name: &str, text: &str, place: &str, words: &[&str]) {
    let error = load(name, text).expect_err(words[0]);
    assert!(error.contains(&format!("{name}{place}")), "not at {place}:\n{error}");
    let said: String = error.lines().filter(|line| !line.contains(" | ")).collect();
    assert!(words.iter().all(|words| said.contains(words)), "no {words:?} in:\n{error}");
}

#[track_caller]
fn assert_statements_refused(cases: &[(&str, &[&str])]) {
    for (body, words) in cases {
        assert_refused("surface.wgsl", &surface(body, ""), ":3:", words);
    }
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn types_have_the_names_that_wgsl_gives_them() {
    assert_statements_refused(&[
        (
            "return s.color;",
            &["this returns `vec3f`, but `surface` must return `vec4f`", "`vec4f(…, 1.0)`"],
        ),
        ("return 1.0;", &["this returns `f32`, but `surface` must return `vec4f`"]),
        ("return;", &["this returns nothing"]),
        ("let i = 2; let c = s.color * i;", &["cannot multiply `vec3f` by `i32`", "`f32(…)`"]),
        ("let i = 2; x = sin(frame.time * i);", &["cannot multiply `f32` by `i32`", "`f32(…)`"]),
        ("let i = i32(x); x += i * 0.1;", &["together with an integer", "`f32(…)`"]),
        ("let c = s.color + s.view;", &["cannot add `vec2f` to `vec3f`", "`.xy`"]),
        ("x = s.color;", &["cannot assign `vec3f` to `f32`", "`.x`"]),
        ("x += s.kind;", &["this is `u32`, but `f32` is needed"]),
        ("let c: vec3f = s.view;", &["declared as `vec3f`, but is given `vec2f`"]),
        ("if x { x = 0.0; }", &["a condition must be `bool`, but this is `f32`"]),
        ("if s.view > vec2f() {}", &["`vec2<bool>`", "`all(…)`"]),
        ("if s.view > 0.5 {}", &["cannot compare `vec2f` with `f32`", "`vec2f(…)`"]),
        ("if x && x > 0.0 {}", &["take a `bool` on each side"]),
        (
            "let c = look_texture(s.color);",
            &["`look_texture` takes `uv: vec2f`, but is given `vec3f`"],
        ),
        ("let c = look_texture();", &["takes 1 argument, but is given 0", "(uv: vec2f)"]),
        ("let c = vec4f(s.view, x);", &["`vec4f` takes 4 components, but is given 3"]),
        ("let c = vec4f(s.color);", &["cannot make `vec4f` from `vec3f`"]),
        ("let c = vec2f(x, s.kind);", &["`vec2f` cannot take `u32` as argument 2", "`f32(…)`"]),
        ("x = sin(s.kind);", &["`sin` cannot take `u32`", "`f32(…)`"]),
        ("x = s.view[x];", &["an index must be", "`i32(…)`"]),
        ("x = s.view[2];", &["out of bounds"]),
        ("x = select(x, x, x);", &["`select(if_false, if_true, condition)`"]),
    ]);
    for use_of_it in ["x += i;", "x = max(x, i);", "return i;"] {
        for keyword in ["let", "var"] {
            let text = surface(&format!("{keyword} i = 2;\n{use_of_it}"), "");
            assert_refused("surface.wgsl", &text, ":4:", &["`i32`"]);
        }
    }
    let unfinished = surface("", "fn f(x: f32) -> f32 {\nloop { return x; }\n}");
    assert_refused("surface.wgsl", &unfinished, ":7:1", &["`f` must return `f32`"]);
}

#[test]
fn the_name_that_was_meant_is_suggested() {
    assert_statements_refused(&[
        ("x = s.colour.r;", &["`Surface` has no member `colour`", "did you mean `color`?"]),
        ("let copy = array(s); x = 2.0 * copy[0].dept;", &["did you mean `depth`?"]),
        ("x = frame.tiem;", &["did you mean `time`?"]),
        ("x = params.glwo;", &["`params` has no member", "did you mean `glow`?"]),
        ("x = frame.banana;", &["use `size`, `pointer`, "]),
        ("x = normalize(s.view).z;", &["`vec2f` has no member `z`", "`xy`"]),
        ("let value = x; x = valeu;", &["did you mean `value`?"]),
        ("x = smothstep(0.0, 1.0, x);", &["did you mean `smoothstep`?"]),
        ("x = look_textur(s.view).r;", &["did you mean `look_texture`?"]),
        ("x = time;", &["did you mean `frame.time`?"]),
        ("x = f32(s.room_index);", &["this needs `interface = 2` in look.toml"]),
        ("x = frame.delta;", &["this needs `interface = 2` in look.toml"]),
        ("x = wall_distance(s.view);", &["this needs `interface = 2` in look.toml"]),
    ]);
}

#[test]
fn a_habit_of_glsl_is_answered_with_wgsl() {
    assert_statements_refused(&[
        ("x = iTime;", &["`frame.time`"]),
        ("x = iTimeDelta;", &["`frame.delta`"]),
        ("x = gl_FragCoord.x;", &["`s.view`"]),
        ("x = texture(iChannel0, s.view).r;", &["`look_texture(uv)`"]),
        ("x = mod(x, 2.0);", &["`x - y * floor(x / y)`"]),
        ("x = atan(x, x);", &["`atan2(y, x)`"]),
        ("let m = mat2(x, x, x, x);", &["`mat2x2f`"]),
        ("let c: vec3 = s.color;", &["`vec3f`"]),
        ("float y = x;", &["`var y: f32 = …`"]),
        ("const vec3 c = vec3(1);", &["`const c: vec3f = …`"]),
        ("for (int i = 0; i < 3; i++) {}", &["`var i: i32 = …`"]),
        ("for (var i = 0; i < 3; ++i) {}", &["`i++`"]),
        ("x = x > 0.5 ? 1.0 : 0.0;", &["`select(b, a, c)`"]),
        ("if (x > 0.5) x = 1.0;", &["needs braces"]),
        ("var c = vec4f(); c.rgb = s.color;", &["a swizzle", "`c = vec4f(rgb, c.a);`"]),
        ("let y = x; y *= 2.0;", &["`y`, which is a `let`", "`var`"]),
        ("s.view *= 2.0;", &["`s`, which is a parameter", "`var my_s = s;`"]),
        (
            "let c = clamp(s.color, 0.0, 1.0);",
            &["`clamp` cannot take `vec3f` together with `f32`", "`vec3f(…)`"],
        ),
        ("let c = smoothstep(0.0, 1.0, s.view);", &["`vec2f(…)`"]),
        ("x = 1.0\nx = 2.0;", &["expected `;` after this"]),
    ]);
    for (more, words) in [
        ("#define STEPS 8", "`const N = 3;`"),
        ("uniform float speed;", "[params]"),
        ("precision highp float;", "remove this line"),
        ("vec3 tint(vec2 p) { return vec3(p, 1); }", "`fn tint(x: f32) -> vec3f`"),
        ("fn tint(vec2 p) {}", "`p: vec2f`"),
        ("var seed = 1.0;", "`var<private>`"),
    ] {
        assert_refused("surface.wgsl", &surface("", more), ":5:", &[words]);
    }
    let pasted = "#define R iResolution\nfloat f(float x) { return x; }\n\
        void mainImage(out vec4 fragColor, in vec2 fragCoord) { fragColor = vec4(f(iTime)); }";
    assert_refused("finish.wgsl", pasted, ":3:6", &["GLSL", "`fn finish(f: Finish) -> vec3f`"]);
}

#[test]
fn what_no_adapter_could_draw_is_refused() {
    for (body, more, place, words) in [
        ("x = w;", "var<workgroup> w: f32;", ":5:", "only a compute shader"),
        ("workgroupBarrier();", "", ":3:", "only for compute shaders"),
        ("x = subgroupAdd(x);", "", ":3:", "not every adapter"),
        ("unflat_turns = 0u;", "", ":3:", "the engine's own"),
        ("", "override gain: f32;", ":5:", "nothing sets this override"),
        ("", "fn saturate(x: f32) -> f32 { return x; }", ":5:", "hides WGSL's own `saturate`"),
    ] {
        assert_refused("surface.wgsl", &surface(body, more), place, &[words]);
    }
    let unused = "var<workgroup> w: array<f32, 100000>;
        @compute @workgroup_size(1) fn mine() { loop { w[0] += 1.0; } }";
    load("surface.wgsl", &surface("", unused)).unwrap();
}

#[test]
fn a_constant_vector_may_be_made_of_whole_vectors() {
    let more = "const ZERO = vec2f(); const GREEN = vec3f(0, 1, 0); const BLUE = vec3f(ZERO, 1);
        fn pick(x: f32) -> vec4f {
            let green = GREEN;
            let all = array(vec4f(vec3f(), 1), vec4f(green, 1), vec4f(BLUE, 1));
            return all[u32(x)];
        }";
    let scratch = Scratch::new();
    let finish = "fn finish(f: Finish) -> vec3f { return pick(3.0 * f.uv.x).rgb; }";
    scratch.write("mine/finish.wgsl", format!("{finish}\n{more}"));
    let image = scratch.render(&["torus", "--look", "mine", "--size", "48x16"]);
    let colors = [8, 24, 40].map(|x| image.pixel(x, 8));
    assert_eq!(colors, [[0, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_wedge_may_have_only_loops_that_are_sure_to_end() {
    let default =
        std::fs::read_to_string(project_file("shaders/looks/default/wedge.wgsl")).unwrap();
    let wedge = |body: &str| {
        format!(
            "fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f {{\nvar x = margin;\n{body}
                return whole(wedge, index, x); }}\n{}",
            default.replace("fn wedge_corner", "fn whole")
        )
    };
    load("wedge.wgsl", &wedge("for (var i = 0; i < 4; i++) { x *= 0.9; }")).unwrap();
    assert_refused("wedge.wgsl", &wedge("while x > 1.0 { x *= 0.9; }"), ":3:1", &["sure to end"]);
    assert_refused("wedge.wgsl", &wedge("x = fwidth(x);"), ":3:5", &["only for pixels"]);
}

/// Makes a body and more for `surface`, of a given size.
type Maker = fn(usize) -> (String, String);

/// Each case has a size that is taken, one that is refused, and the words for its limit.
#[track_caller]
fn assert_limited(cases: &[(Maker, usize, usize, &str)]) {
    for &(make, taken, refused, limit) in cases {
        let text = |size| {
            let (body, more) = make(size);
            surface(&body, &more)
        };
        load("surface.wgsl", &text(taken)).unwrap_or_else(|error| panic!("{limit}: {error}"));
        assert_refused("surface.wgsl", &text(refused), ":", &[limit]);
    }
}

/// Functions `g0` to `gN`, with the last one first. In `body`, `INNER` is the one before.
fn functions(count: usize, first: &str, body: &str) -> String {
    let function = |i| {
        let body = body.replace("INNER", &format!("g{}", count - i - 1));
        format!("fn g{}(x: f32) -> f32 {{ {body} }}\n", count - i)
    };
    repeated(count, function) + &format!("fn g0(x: f32) -> f32 {{ {first} }}")
}

#[test]
fn a_look_that_would_take_minutes_to_compile_is_refused() {
    const TWICE: &str = "return INNER(x) + INNER(x * 1.3);";
    const LOOP: &str = "var y = x; for (var i = 0; i < 2; i++) { y = sin(y); } return y;";
    assert_limited(&[
        (
            |n| (format!("var a: array<f32, {n}>; a[u32(x)] = x;"), String::new()),
            1024,
            1025,
            "limit of 1024",
        ),
        (
            |n| ("x = a[u32(x)].y;".into(), format!("var<private> a: array<vec4f, {n}>;")),
            256,
            257,
            "limit of 1024",
        ),
        (
            |n| ("x = a[u32(x)][1];".into(), format!("const a = array<array<f32, {n}>, {n}>();")),
            32,
            33,
            "limit of 1024",
        ),
        (
            |n| {
                (
                    "x = f(A());".into(),
                    format!(
                        "struct A {{ m: array<f32, {n}> }} fn f(a: A) -> f32 {{ return a.m[u32(a.m[0])]; }}"
                    ),
                )
            },
            1024,
            1025,
            "limit of 1024",
        ),
        (
            |n| {
                (
                    "x = a[u32(x)];".repeat(n),
                    "var<private> b: array<f32, 256>; const a = array<f32, 256>();".into(),
                )
            },
            16,
            17,
            "sixteen of 256",
        ),
        (
            |n| (format!("var a: array<f32, {n}>; a[1] = x;"), String::new()),
            65_536,
            65_537,
            "65536 numbers in one value",
        ),
        (
            |n| {
                let double = |i| format!("const a{} = array(a{i}, a{i});", i + 1);
                (
                    format!("const a0 = array(1.0); {} var y = a{n};", repeated(n, double)),
                    String::new(),
                )
            },
            8,
            28,
            "65536 numbers in one value",
        ),
        (
            |n| (format!("x = g{n}(x);"), functions(n, "return sin(x);", TWICE)),
            12,
            70,
            "120000 operations",
        ),
        (|n| (format!("x = g{n}(x);"), functions(n, LOOP, TWICE)), 8, 9, "120000 operations"),
        (|n| ("x = x * x + 0.1;".repeat(n), String::new()), 500, 11_000, "100000 tokens"),
    ]);
}

#[test]
fn a_look_that_would_overflow_a_small_stack_is_refused() {
    fn chain(count: usize, link: &str, end: &str) -> (String, String) {
        let link = |i: usize| {
            link.replace("THIS", &format!("a{i}")).replace("NEXT", &format!("a{}", i + 1))
        };
        (String::new(), repeated(count, link) + &end.replace("THIS", &format!("a{count}")))
    }
    assert_limited(&[
        (|n| ("if x < 0.0 {} else ".repeat(n) + "{}", String::new()), 395, 1000, "400 levels"),
        (
            |n| (format!("x = {}x;", "max(x, x) + ".repeat(n)), String::new()),
            790,
            5000,
            "400 levels",
        ),
        (
            |n| (format!("x = {}x{};", "sin(".repeat(n), ")".repeat(n)), String::new()),
            155,
            195,
            "400 levels",
        ),
        (
            |n| {
                (
                    format!(
                        "{}{{ x = {}x{}; }}",
                        "if x < 0.0 {} else ".repeat(n),
                        "sin(".repeat(n / 2),
                        ")".repeat(n / 2)
                    ),
                    String::new(),
                )
            },
            170,
            300,
            "400 levels",
        ),
        (|n| ("{".repeat(n) + &"}".repeat(n), String::new()), 125, 126, "126 braces"),
        (
            |n| (format!("x = g{n}(x);"), functions(n, "return x;", "return INNER(x);")),
            490,
            5000,
            "500 declarations",
        ),
        (
            |n| {
                (
                    format!("x = g{n}(x);"),
                    functions(
                        n,
                        "return x;",
                        "if x > 0.0 { if x > 1.0 { return INNER(x); } } return x;",
                    ),
                )
            },
            245,
            255,
            "500 branches and loops",
        ),
        (|n| chain(n, "const THIS = NEXT + 1;", "const THIS = 0;"), 490, 5000, "500 declarations"),
        (|n| chain(n, "alias THIS = NEXT;", "alias THIS = f32;"), 490, 5000, "500 declarations"),
        (
            |n| chain(n, "struct THIS { m: NEXT }", "alias THIS = f32;"),
            490,
            5000,
            "500 declarations",
        ),
    ]);
}

#[test]
fn a_large_constant_table_counts_once_however_often_it_is_read() {
    let table = format!("const P = array({});", repeated(512, |i| format!("{},", i * 7 % 512)));
    let reads = repeated(20, |_| "x = f32(P[u32(x) % 512u]);".into());
    load("surface.wgsl", &surface(&reads, &table)).unwrap();
    assert_refused("surface.wgsl", &surface("P[u32(x)] = 1;", &table), ":3:", &["const"]);

    let scratch = Scratch::new();
    let table =
        format!("const P = array({}); const THIRD = P[2];", repeated(40, |i| format!("{i},")));
    let body = "x = f32(P[P[u32(s.depth) + 9u]] + THIRD) / 255.0;";
    scratch.write("mine/surface.wgsl", surface(body, &table));
    scratch.write("a.toml", "[[room]]\nname = 'a'");
    assert_eq!(scratch.render(&["a.toml", "--look", "mine", "--size", "8x8"]).pixel(0, 0)[0], 11);
}

#[test]
fn a_pointer_to_a_part_fails_the_check_and_still_draws_where_it_can() {
    let scratch = Scratch::new();
    let halve = "fn halve(p: ptr<function, f32>) { *p /= 2.0; }";
    scratch.write("mine/surface.wgsl", surface("var a = array(x, x); halve(&a[1]);", halve));
    scratch.run(&["check", "mine"]).fails(1, "surface.wgsl:3:").fails(1, "pointer to a part");
    // The level's own warning, of a room that cannot be reached, must not soften the verdict.
    scratch.write("a.toml", "look = 'mine'\n[[room]]\nname = 'a'\n[[room]]\nname = 'b'");
    let level = scratch.run(&["check", "a.toml"]);
    assert_eq!(
        level.fails(1, "warning").fails(1, "pointer to a part").stdout,
        "a.toml: has errors\n"
    );
    if cfg!(target_os = "linux") {
        let render = ["render", "torus", "--look", "mine", "--size", "8x8", "-o", "x.png"];
        let on = |back_end| Outcome::of(scratch.command(&render).env("WGPU_BACKEND", back_end), "");
        on("vulkan").fails(1, "pointer to a part");
        on("gl").succeeds();
    }
}
