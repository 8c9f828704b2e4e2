//! The names of types as a look writes them, and the way from one type to another.

/// Gives the compiler's names for types in a text their short forms, such as `vec3f`.
pub(super) fn respell(text: &str) -> String {
    let mut text = text.replace("{AbstractFloat}", "f32").replace("{AbstractInt}", "i32");
    let matrices =
        (2..=4).flat_map(|columns| (2..=4).map(move |rows| format!("mat{columns}x{rows}")));
    for shape in (2..=4).map(|size| format!("vec{size}")).chain(matrices) {
        for letter in ['f', 'i', 'u'] {
            text = text.replace(&format!("{shape}<{letter}32>"), &format!("{shape}{letter}"));
        }
    }
    text
}

/// A scalar or a vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub size: usize,
    pub scalar: &'static str,
}

impl Shape {
    pub fn of(name: &str) -> Option<Self> {
        let shapes = ["f32", "i32", "u32", "bool"]
            .map(|scalar| (1..=4).map(move |size| Self { size, scalar }));
        shapes.into_iter().flatten().find(|shape| shape.name() == name)
    }

    pub fn name(self) -> String {
        match self.size {
            1 => self.scalar.to_owned(),
            size => respell(&format!("vec{size}<{}>", self.scalar)),
        }
    }
}

/// How to make a value of one type into one of another.
pub(super) fn conversion(from: &str, to: &str) -> Option<String> {
    let (have, want) = (Shape::of(from)?, Shape::of(to)?);
    Some(match (have.size, want.size) {
        _ if have == want => return None,
        (1, 1) if to == "bool" => "compare it with something, as in `x != 0`".to_owned(),
        _ if to == "bool" => "make one `bool` of a comparison with `all(…)` or `any(…)`".to_owned(),
        (had, wanted) if had == wanted => format!("convert the `{from}` with `{to}(…)`"),
        (1, _) if have.scalar == want.scalar => {
            format!("make the `{from}` a vector with `{to}(…)`")
        }
        (1, _) => format!("make the `{from}` a vector with `{to}({}(…))`", want.scalar),
        (had, wanted) if had < wanted => {
            let rest = if had + 1 == wanted { "1" } else { "0, 1" };
            let rest =
                if want.scalar == "f32" { rest.replace('0', "0.0") + ".0" } else { rest.into() };
            format!("add what is missing, as in `{to}(…, {rest})`")
        }
        (_, wanted) => format!("take a part of the `{from}`, as in `.{}`", &"xyzw"[..wanted]),
    })
}

/// How to make two operands agree. Arithmetic takes a scalar beside a vector, but nothing else does.
pub(super) fn agreement(first: &str, second: &str, is_arithmetic: bool) -> Option<String> {
    let (a, b) = (Shape::of(first)?, Shape::of(second)?);
    if a.scalar != b.scalar {
        let (odd, kept) = if b.scalar == "f32" { (a, b) } else { (b, a) };
        return conversion(&odd.name(), &Shape { scalar: kept.scalar, ..odd }.name());
    }
    let (smaller, larger) = if a.size < b.size { (first, second) } else { (second, first) };
    match a.size.min(b.size) {
        1 if is_arithmetic => None,
        1 => conversion(smaller, larger),
        _ => conversion(larger, smaller),
    }
}
