//! Works round sound code that the compiler turns into bad SPIR-V, which loses the device.
//!
//! It writes a constant such as `vec4f(vec3f(), 1.0)` as a list of single numbers, but fails to
//! take apart a vector that is all zeros or has a name. Arithmetic that changes nothing does.

use std::collections::BTreeSet;

use wgpu::naga::{self, Arena, Expression, Handle, ScalarKind, TypeInner};

use super::text::{Insertion, Text};

pub(super) fn insertions(text: &Text, module: &naga::Module) -> Vec<Insertion> {
    let functions = module.functions.iter().map(|(_, function)| &function.expressions);
    let arenas = functions.chain([&module.global_expressions]);
    let parts: BTreeSet<_> = arenas.flat_map(|arena| whole_vectors(module, arena)).collect();
    let mends: Vec<_> = parts.into_iter().flatten().collect();
    // The place that the compiler keeps for a value which it has worked out may be another's.
    let fit = mends.is_empty() || naga::front::wgsl::parse_str(&text.with(mends.clone())).is_ok();
    if fit { mends } else { Vec::new() }
}

/// What to put round each such vector within a constant vector.
fn whole_vectors(module: &naga::Module, arena: &Arena<Expression>) -> Vec<[Insertion; 2]> {
    let vector_kind = |ty: Handle<naga::Type>| match module.types[ty].inner {
        TypeInner::Vector { scalar, .. } => Some(scalar.kind),
        _ => None,
    };
    let whole_vector = |&part: &Handle<Expression>| {
        let kind = match arena[part] {
            Expression::ZeroValue(ty) => vector_kind(ty),
            Expression::Constant(constant) => vector_kind(module.constants[constant].ty),
            _ => None,
        };
        let (before, after) = if kind? == ScalarKind::Bool { ("(!!", ")") } else { ("(", " * 1)") };
        let span = arena.get_span(part).to_range()?;
        Some([(span.start, before.to_owned()), (span.end, after.to_owned())])
    };
    let (mut is_constant, mut found) = (Vec::<bool>::new(), Vec::new());
    for (_, expression) in arena.iter() {
        is_constant.push(match expression {
            Expression::Literal(_) | Expression::ZeroValue(_) | Expression::Constant(_) => true,
            Expression::Splat { value, .. } => is_constant[value.index()],
            Expression::Compose { ty, components } => {
                let are_constant = components.iter().all(|part| is_constant[part.index()]);
                if are_constant && vector_kind(*ty).is_some() {
                    found.extend(components.iter().filter_map(whole_vector));
                }
                are_constant
            }
            _ => false,
        });
    }
    found
}
