//! Names and members that do not exist, and the ones that were meant.

use wgpu::naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::types::{Shape, respell};
use super::{common::fault, glsl, probe};
use crate::assets::{Diagnostic, did_you_mean, one_of, quoted};
use crate::render::look::module::text::Text;
use crate::render::look::tokens::is_name;

const NEEDS_INTERFACE_2: &str = "this needs `interface = 2` in look.toml";
const NAMES_OF_INTERFACE_2: [&str; 5] =
    ["uv_of", "wall_distance", "player_frame", "kind_at", "Pass"];
const MEMBERS_OF_INTERFACE_2: [(&str, &[&str]); 3] = [
    ("Surface", &["room_index", "item", "tag"]),
    ("Shadow", &["room_index", "item", "tag"]),
    ("Frame", &["delta", "count", "velocity", "travel", "player_at", "player_room"]),
];
/// The compiler's list has only the long forms of these.
const SHORT_TYPES: [&str; 12] = [
    "vec2f", "vec3f", "vec4f", "vec2i", "vec3i", "vec4i", "vec2u", "vec3u", "vec4u", "mat2x2f",
    "mat3x3f", "mat4x4f",
];

pub(super) fn unknown_name(text: &Text, at: usize) -> Diagnostic {
    let name = text.word(at);
    let variables = variables(text, at);
    let as_member = || {
        let has_it = |ty| members(text, ty).contains(&name);
        let (holder, _) = variables.iter().find(|&&(_, ty)| has_it(ty))?;
        Some(format!("did you mean `{holder}.{name}`?"))
    };
    let as_slip = || {
        let declared = text.declarations.iter().map(|it| it.name).filter(|it| is_public(it));
        let known = declared.chain(variables.iter().map(|&(name, _)| name));
        let known = known.chain(BUILTIN_IDENTIFIERS.iter().copied()).chain(SHORT_TYPES);
        did_you_mean(name, known.filter(|&it| it != name))
    };
    let as_input = || {
        let help =
            "if it is a pass or a texture, list it in look.toml under [[pass]] or [[texture]]";
        (text.word(at + 1) == "(").then(|| help.to_owned())
    };
    let help = match name {
        _ if NAMES_OF_INTERFACE_2.contains(&name) => Some(NEEDS_INTERFACE_2.to_owned()),
        "picture" => {
            Some("the picture can be read only once it is drawn, as in finish.wgsl".into())
        }
        _ if variables.iter().any(|&(declared, _)| declared == name) => {
            Some("a variable lasts from its declaration to the end of that block".into())
        }
        _ => glsl::spelling(text, name).or_else(as_member).or_else(as_slip).or_else(as_input),
    };
    fault(text.span(at), format!("{} is not defined", quoted(name)), help)
}

pub(super) fn unknown_member(text: &Text, at: usize) -> Diagnostic {
    let (name, holder) = (text.word(at), probe::operand_before(text, at - 1));
    let Some(ty) = probe::type_of(text, holder.clone()).map(|ty| respell(&ty)) else {
        return fault(text.span(at), format!("there is no member {}", quoted(name)), None);
    };
    let members = members(text, &ty);
    let is_newer = MEMBERS_OF_INTERFACE_2.iter().any(|(it, new)| *it == ty && new.contains(&name));
    let help = match Shape::of(&ty) {
        _ if is_newer => Some(NEEDS_INTERFACE_2.to_owned()),
        None if name == "uv" && members.contains(&"view") => {
            Some("`uv_of(….view)` gives it, with `interface = 2`".into())
        }
        Some(Shape { size: 1, .. }) => Some("it is a single value: `vec3(x)` repeats one".into()),
        Some(Shape { size, .. }) => Some(format!(
            "use up to four letters of `{}`, or of `{}`",
            &"xyzw"[..size],
            &"rgba"[..size]
        )),
        None if !members.is_empty() => did_you_mean(name, members.iter().copied())
            .or_else(|| Some(format!("use {}", one_of(members)))),
        None => (!is_public(&ty)).then(|| "declare it under [params] in look.toml".to_owned()),
    };
    // The engine's own name for a type would tell the user nothing.
    let holder = if is_public(&ty) { &ty } else { &text.all[text.span_of(holder)] };
    fault(text.span(at), format!("{} has no member {}", quoted(holder), quoted(name)), help)
}

fn is_public(name: &str) -> bool {
    !name.starts_with("unflat_") && !name.starts_with("Unflat")
}

/// Empty if the type is not a struct.
fn members<'a>(text: &Text<'a>, ty: &str) -> Vec<&'a str> {
    let declaration = text.declarations.iter().find(|it| it.keyword == "struct" && it.name == ty);
    let tokens = declaration.map_or(0..0, |it| it.tokens.clone());
    let named = tokens.filter(|&at| text.word(at + 1) == ":").map(|at| text.word(at));
    named.filter(|name| is_public(name)).collect()
}

/// The variables of the function around a token and then the global ones, each with the first
/// word of its type if that is written.
fn variables<'a>(text: &Text<'a>, token: usize) -> Vec<(&'a str, &'a str)> {
    let function = text.declaration_around(token);
    let is_declared = |&at: &usize| is_name(text.word(at)) && text.declares(at);
    let locals = function.map_or(0..0, |it| it.tokens.clone()).filter(is_declared);
    let globals = text.declarations.iter().filter(|it| it.keyword == "var" && is_public(it.name));
    let all = locals.chain(globals.map(|it| it.name_at));
    all.map(|at| (text.word(at), if text.word(at + 1) == ":" { text.word(at + 2) } else { "" }))
        .collect()
}
