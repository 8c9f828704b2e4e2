//! The functions that a look supplies.

#[derive(PartialEq)]
pub(in crate::render::look) struct Hook {
    pub name: &'static str,
    pub signature: &'static str,
}

impl Hook {
    pub const SURFACE: Self =
        Self { name: "surface", signature: "fn surface(s: Surface) -> vec4f" };
    pub const SHADOW: Self = Self { name: "shadow", signature: "fn shadow(s: Shadow) -> vec3f" };
    pub const FINISH: Self = Self { name: "finish", signature: "fn finish(f: Finish) -> vec3f" };
    pub const PASS: Self = Self { name: "paint", signature: "fn paint(p: Pass) -> vec4f" };
    pub const WEDGE: Self = Self {
        name: "wedge",
        signature: "fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f",
    };

    pub(super) fn function(&self) -> &'static str {
        self.signature.split([' ', '(']).nth(1).unwrap_or(self.name)
    }
}
