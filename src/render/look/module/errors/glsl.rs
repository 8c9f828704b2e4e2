//! The habits of GLSL, HLSL and Shadertoy, each with the way that WGSL has it.

use crate::assets::Diagnostic;
use crate::render::look::module::{hook::Hook, text::Text};
use crate::render::look::tokens::{is_name, tokens};

/// Names of types, with WGSL's.
const TYPES: [(&[&str], &str); 16] = [
    (&["float", "double", "half"], "f32"),
    (&["int"], "i32"),
    (&["uint"], "u32"),
    (&["vec2", "float2"], "vec2f"),
    (&["vec3", "float3"], "vec3f"),
    (&["vec4", "float4"], "vec4f"),
    (&["ivec2", "int2"], "vec2i"),
    (&["ivec3", "int3"], "vec3i"),
    (&["ivec4", "int4"], "vec4i"),
    (&["uvec2"], "vec2u"),
    (&["uvec3"], "vec3u"),
    (&["uvec4"], "vec4u"),
    (&["bvec2", "bvec3", "bvec4"], "vecN<bool>"),
    (&["mat2", "mat2x2", "float2x2"], "mat2x2f"),
    (&["mat3", "mat3x3", "float3x3"], "mat3x3f"),
    (&["mat4", "mat4x4", "float4x4"], "mat4x4f"),
];

/// Other names, with what to write. `VIEW` stands for the `view` of the hook's parameter.
const NAMES: [(&[&str], &str); 25] = [
    (&["iTime", "iGlobalTime", "u_time"], "write `frame.time`"),
    (&["iTimeDelta"], "write `frame.delta`, which needs `interface = 2` in look.toml"),
    (&["iFrame"], "write `frame.count`, which needs `interface = 2` in look.toml"),
    (&["iResolution", "u_resolution", "resolution"], "write `frame.size`, a `vec2f` of pixels"),
    (&["iMouse", "u_mouse", "mouse"], "write `frame.pointer`, a `vec2f` in view space"),
    (
        &["fragCoord", "gl_FragCoord"],
        "`VIEW` is the point in view space, and `VIEW / frame.pixel + 0.5 * frame.size` is that in pixels",
    ),
    (&["fragColor", "gl_FragColor"], "give the colour with `return`"),
    (
        &[
            "iChannel0",
            "iChannel1",
            "iChannel2",
            "iChannel3",
            "texture",
            "texture2D",
            "textureLod",
            "texelFetch",
            "tex2D",
        ],
        "`look_texture(uv)` reads texture.png, `picture(uv)` the picture, and `NAME(uv)` a [[pass]] or [[texture]] of look.toml",
    ),
    (&["mod"], "write `x - y * floor(x / y)`, or `x % y` if `x` is never negative"),
    (&["fmod"], "write `x % y`"),
    (&["dFdx", "ddx"], "write `dpdx`"),
    (&["dFdy", "ddy"], "write `dpdy`"),
    (&["inversesqrt", "rsqrt"], "write `inverseSqrt`"),
    (&["lerp"], "write `mix`"),
    (&["frac"], "write `fract`"),
    (&["roundEven"], "write `round`"),
    (&["mul"], "write `a * b`"),
    (&["lessThan", "lessThanEqual"], "`<` and `<=` compare vectors too"),
    (&["greaterThan", "greaterThanEqual"], "`>` and `>=` compare vectors too"),
    (&["equal", "notEqual"], "`==` and `!=` compare vectors too"),
    (&["floatBitsToInt"], "write `bitcast<i32>(x)`"),
    (&["floatBitsToUint"], "write `bitcast<u32>(x)`"),
    (&["intBitsToFloat", "uintBitsToFloat"], "write `bitcast<f32>(x)`"),
    (&["PI", "M_PI"], "declare it: `const PI = 3.14159265;`"),
    (&["TAU"], "declare it: `const TAU = 6.28318531;`"),
];

/// Words with which no statement of WGSL begins, with a message and a help.
const OPENINGS: [(&[&str], &str, &str); 6] = [
    (
        &["#"],
        "WGSL has no preprocessor",
        "for `#define N 3` write `const N = 3;`, and for a macro write a function",
    ),
    (
        &["uniform"],
        "WGSL has no `uniform` declarations",
        "declare it under [params] in look.toml, and read it as `params.NAME`",
    ),
    (&["precision"], "WGSL has no `precision`", "remove this line"),
    (
        &["highp", "mediump", "lowp"],
        "WGSL has no precision qualifiers",
        "declare a variable as in `var x: f32`",
    ),
    (
        &["in", "out", "varying", "attribute", "layout"],
        "a look declares no inputs or outputs",
        "its function is given a struct, and gives its colour with `return`",
    ),
    (&["do"], "WGSL has no `do`", "write `loop { … if !condition { break; } }`"),
];

/// Refuses a whole shader of GLSL at once, where the compiler would stop at some detail.
pub(in super::super) fn check_language(hook: &Hook, text: &str) -> Result<(), Diagnostic> {
    let mut pairs = tokens(text).zip(tokens(text).skip(1));
    let main =
        pairs.find(|&((_, ty), (_, name))| ty == "void" && matches!(name, "main" | "mainImage"));
    let Some((_, (start, name))) = main else { return Ok(()) };
    let help = format!(
        "make this `{}`, and `return` the colour.\n\
         `float x = 1.0;` becomes `var x = 1.0;`, and `vec3 f(vec2 p)` becomes `fn f(p: vec2f) -> vec3f`.\n\
         `iTime`, `iResolution` and `iMouse` become `frame.time`, `frame.size` and `frame.pointer`",
        hook.signature
    );
    let message = "this is GLSL, as on Shadertoy, but a look is written in WGSL";
    Err(Diagnostic::error(start..start + name.len(), message).help(help))
}

/// What to write for a name that WGSL lacks.
pub(super) fn spelling(text: &Text, name: &str) -> Option<String> {
    if let Some(ty) = wgsl_type(name) {
        return Some(format!("write `{ty}`"));
    }
    let (_, help) = NAMES.iter().find(|(names, _)| names.contains(&name))?;
    let hook = text.own_declarations().find(|it| it.name == text.hook.function());
    let parameter = hook.map(|it| text.word(it.name_at + 2)).filter(|word| is_name(word));
    Some(help.replace("VIEW", &format!("{}.view", parameter.unwrap_or("s"))))
}

fn wgsl_type(name: &str) -> Option<String> {
    let (_, ty) = TYPES.iter().find(|(names, _)| names.contains(&name))?;
    Some(ty.replace('N', name.trim_start_matches("bvec")))
}

/// The habit behind a fault of syntax at a token, where the compiler says what it expected.
pub(super) fn syntax(text: &Text, at: usize, complaint: &str) -> Option<Diagnostic> {
    let opening = text.statement_around(at).start;
    for token in [at, opening] {
        let found = OPENINGS.iter().find(|(words, ..)| words.contains(&text.word(token)));
        if let Some(&(_, message, help)) =
            found.filter(|_| token == opening || text.word(at) == "#")
        {
            return Some(Diagnostic::error(text.span(token), message).help(help));
        }
    }
    let expected =
        |what: &str| complaint.strip_prefix("expected ").is_some_and(|it| it.starts_with(what));
    if expected("`{`")
        && !text.words[opening..at].contains(&"fn")
        && !text.words[opening..at].contains(&"struct")
        && text.word(at) != "="
        && text.word(at) != "?"
    {
        let fault = Diagnostic::error(
            text.span(at),
            "WGSL needs braces round a body, even of one statement",
        );
        return Some(fault.help("write `{ … }`"));
    }
    let type_first = [at.saturating_sub(1), at].into_iter().find_map(|at| type_first(text, at));
    let (message, help) = match (text.word(at), text.word(at + 1)) {
        _ if type_first.is_some() => return type_first,
        ("?", _) => ("WGSL has no `?:`", "for `c ? a : b` write `select(b, a, c)`"),
        ("+", "+") | ("-", "-") => (
            "`++` and `--` follow their variable, and are statements of their own",
            "write `i++` or `i--`",
        ),
        ("+", _) if expected("expression") => ("WGSL has no `+` before a value", "remove it"),
        (",", _) if expected("`;`") => {
            ("a statement declares or sets one variable", "part them with `;`")
        }
        (";", _) if expected("`,`") => ("the members of a struct end in `,`", "write `,`"),
        ("let", _) if expected("global") => ("`let` belongs in a function", "write `const`"),
        _ if matches!(text.word_before(at), "in" | "out" | "inout") => (
            "WGSL has no `in`, `out` or `inout`",
            "write `p: vec2f`, and `return` the result or take `p: ptr<function, vec2f>`",
        ),
        _ => return None,
    };
    Some(Diagnostic::error(text.span(at), message).help(help))
}

/// A declaration in the order of C, if one begins at this token.
fn type_first(text: &Text, at: usize) -> Option<Diagnostic> {
    let (word, name) = (text.word(at), text.word(at + 1));
    let is_wgsl = word == "bool" || TYPES.iter().any(|&(_, ty)| ty == word);
    let is_struct = text.declarations.iter().any(|it| it.keyword == "struct" && it.name == word);
    let ty =
        wgsl_type(word).or((is_wgsl || is_struct || word == "void").then(|| word.to_owned()))?;
    let opening = text.word(text.statement_around(at).start);
    let around = text.declaration_around(at);
    let around = around.filter(|it| it.name_at < at).map(|it| it.keyword);
    let written = match (text.word(at + 2), opening) {
        _ if !is_name(name) => return None,
        ("(", _) if word == "void" => format!("fn {name}(x: f32)"),
        ("(", _) => format!("fn {name}(x: f32) -> {ty}"),
        (_, "const") => format!("const {name}: {ty} = …"),
        (_, "fn") => format!("{name}: {ty}"),
        _ if around == Some("struct") => format!("{name}: {ty},"),
        _ if around.is_none() => format!("var<private> {name}: {ty}"),
        ("=", _) => format!("var {name}: {ty} = …"),
        _ => format!("var {name}: {ty}"),
    };
    let fault = Diagnostic::error(text.span_of(at..at + 2), "in WGSL a type comes after the name");
    Some(fault.help(format!("write it as in `{written}`")))
}
