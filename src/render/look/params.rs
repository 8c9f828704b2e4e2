//! The parameters that a look declares, and their values.

use std::fmt::Write;

use crate::assets::{Diagnostic, did_you_mean, one_of, quoted};
use crate::level::{Param, ParamKind, Spanned};

pub(crate) const MOST_PARAMS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Params(Vec<(Param, Vec<f64>)>);

/// Why a value was not taken, and what to do.
pub(super) struct ParamError {
    pub message: String,
    pub help: String,
}

impl Params {
    pub(super) fn declare(declared: &[Param]) -> Result<Self, Vec<Diagnostic>> {
        let names = || declared.iter().map(|param| &param.name);
        let mut errors =
            Vec::from_iter(names().take(MOST_PARAMS).flat_map(|it| check_name(it).err()));
        errors.extend(names().nth(MOST_PARAMS).map(|name| {
            let message = format!("the look passes the limit of {MOST_PARAMS} parameters here");
            Diagnostic::error(name.span.clone(), message).help("put up to four numbers in each")
        }));
        let values = declared.iter().map(|param| (param.clone(), param.default.value.clone()));
        if errors.is_empty() { Ok(Self(values.collect())) } else { Err(errors) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Param, &[f64])> {
        self.0.iter().map(|(param, value)| (param, &value[..]))
    }

    /// As the look's own file has it.
    #[cfg(feature = "app")]
    pub fn default_of(&self, name: &str) -> Option<&Vec<f64>> {
        self.iter().find(|(param, _)| param.name.value == name).map(|(it, _)| &it.default.value)
    }

    pub(super) fn set(&mut self, name: &str, numbers: &[f64]) -> Result<(), ParamError> {
        let names = || self.iter().map(|(param, _)| param.name.value.as_str());
        let Some(index) = names().position(|it| it == name) else {
            let help = match did_you_mean(name, names()) {
                Some(guess) => guess,
                None if self.0.is_empty() => {
                    "it declares none; see [params] in its look.toml".to_owned()
                }
                None => format!("use {}", one_of(names())),
            };
            return Err(ParamError {
                message: format!("the look has no parameter {}", quoted(name)),
                help,
            });
        };
        let (param, value) = &mut self.0[index];
        let fits = |&number: &f64| match (param.kind, param.range) {
            (ParamKind::Switch, _) => number == 0.0 || number == 1.0,
            (_, Some([least, most])) => (least..=most).contains(&number),
            _ => (number as f32).is_finite(),
        };
        if numbers.len() == value.len() && numbers.iter().all(fits) {
            value.copy_from_slice(numbers);
            return Ok(());
        }
        let counts = ["one number", "two numbers", "a colour or three numbers", "four numbers"];
        let wanted = match (param.kind, param.range) {
            (ParamKind::Switch, _) => "`true` or `false`".into(),
            (_, Some([least, most])) => {
                format!("{} from {least} to {most}", counts[value.len() - 1])
            }
            _ => counts[value.len() - 1].into(),
        };
        let message = format!("this value does not fit the parameter {}", quoted(name));
        Err(ParamError { message, help: format!("it takes {wanted}") })
    }

    /// As the uniform holds them.
    pub fn values(&self) -> [[f32; 4]; MOST_PARAMS] {
        let number = |i: usize, j: usize| Some(*self.0.get(i)?.1.get(j)? as f32);
        std::array::from_fn(|i| std::array::from_fn(|j| number(i, j).unwrap_or_default()))
    }

    /// The WGSL of `params`, and of the function that must be called before it is read.
    pub(super) fn declaration(&self) -> String {
        // A uniform cannot hold a `bool`, so with a switch `params` is a copy.
        let is_copy = self.iter().any(|(param, _)| param.kind == ParamKind::Switch);
        let (mut members, mut loads) = (String::new(), String::new());
        for (i, (param, value)) in self.iter().enumerate() {
            let name = &param.name.value;
            let (ty, part) = match param.kind {
                ParamKind::Switch => ("bool", "x != 0.0"),
                _ => [("f32", "x"), ("vec2f", "xy"), ("vec3f", "xyz"), ("vec4f", "xyzw")]
                    [value.len() - 1],
            };
            _ = write!(members, "{name}: {ty},");
            _ = write!(loads, "params.{name} = unflat_params[{i}].{part};");
            // Sixteen bytes for each parameter, on every back end.
            (value.len()..4).for_each(|unused| _ = write!(members, "unflat_{i}_{unused}: f32,"));
        }
        if members.is_empty() {
            members.push_str("unflat_none: vec4f");
        }
        let variables = match is_copy {
            true => format!(
                "@group(0) @binding(1) var<uniform> unflat_params: array<vec4f, {MOST_PARAMS}>;
                var<private> params: UnflatParams;
                fn unflat_load_params() {{ {loads} }}"
            ),
            false => "@group(0) @binding(1) var<uniform> params: UnflatParams;
                fn unflat_load_params() {}"
                .into(),
        };
        format!("struct UnflatParams {{ {members} }}\n{variables}\n")
    }
}

/// For a name from the settings that is to be written into WGSL.
pub(super) fn check_name(
    Spanned { value: name, span }: &Spanned<String>,
) -> Result<(), Diagnostic> {
    let is_sound = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with("unflat_")
        && wgpu::naga::front::wgsl::parse_str(&format!("struct S {{ {name}: f32 }}")).is_ok();
    is_sound.then_some(()).ok_or_else(|| {
        let help =
            "use letters, digits and `_`, begin with a letter, and avoid WGSL's reserved words";
        Diagnostic::error(span.clone(), format!("{} cannot be a name in WGSL", quoted(name)))
            .help(help)
    })
}
