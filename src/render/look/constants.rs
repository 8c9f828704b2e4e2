//! The constants that make a module whole.

/// What one pipeline fixes. These are not WGSL's overrides, since naga fails on some sound shaders
/// when it fills those in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Constants {
    pub srgb_target: bool,
    pub lit: bool,
    pub kind: u8,
    pub texture: u8,
    pub pixelated: bool,
    pub blended: bool,
    pub raised: bool,
    pub pass: u8,
    pub shows_kinds: bool,
    pub is_guarded: bool,
    pub is_trial: bool,
}

impl Constants {
    pub fn declaration(self) -> String {
        macro_rules! lines {
            ($($name:ident: $type:ty),*) => {
                [$(format!("const unflat_{}: {} = {};\n", stringify!($name), stringify!($type), self.$name)),*]
            };
        }
        let lines = lines!(
            srgb_target: bool, lit: bool, kind: u32, texture: u32, pixelated: bool, blended: bool,
            raised: bool, pass: u32, shows_kinds: bool, is_guarded: bool, is_trial: bool
        );
        lines.concat()
    }
}
