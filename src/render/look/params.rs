//! The parameters that a look declares.

use std::fmt::Write;

use crate::assets::{Diagnostic, did_you_mean, one_of, quoted};
use crate::level::Spanned;

pub(crate) const MOST_PARAMS: usize = 64;

#[derive(Clone, Debug)]
struct Param {
    name: String,
    count: usize,
    value: [f32; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Params(Vec<Param>);

/// Why a value was not taken, and what to do.
pub(super) struct ParamError {
    pub message: String,
    pub help: String,
}

impl Params {
    pub fn declare(declared: &[(Spanned<String>, Vec<f64>)]) -> Result<Self, Vec<Diagnostic>> {
        let (mut params, mut errors) = (Self::default(), Vec::new());
        for (i, (Spanned { value: name, span }, numbers)) in declared.iter().enumerate() {
            if i == MOST_PARAMS {
                let message = format!("the look passes the limit of {MOST_PARAMS} parameters here");
                errors.push(
                    Diagnostic::error(span.clone(), message).help("put up to four numbers in each"),
                );
                break;
            }
            if !is_member_name(name) {
                let message = format!("{} cannot be a name in WGSL", quoted(name));
                let help = "use letters, digits and `_`, begin with a letter, and avoid WGSL's reserved words";
                errors.push(Diagnostic::error(span.clone(), message).help(help));
            }
            params.0.push(Param {
                name: name.clone(),
                count: numbers.len(),
                value: padded(numbers),
            });
        }
        if errors.is_empty() { Ok(params) } else { Err(errors) }
    }

    pub fn set(&mut self, name: &str, numbers: &[f64]) -> Result<(), ParamError> {
        let Some(index) = self.0.iter().position(|param| param.name == name) else {
            let names = || self.0.iter().map(|param| param.name.as_str());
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
        let param = &mut self.0[index];
        if numbers.len() != param.count || !padded(numbers).iter().all(|number| number.is_finite())
        {
            let wanted = ["one number", "two numbers", "a colour or three numbers", "four numbers"];
            let message = format!("this is no value for the parameter {}", quoted(name));
            return Err(ParamError {
                message,
                help: format!("it takes {}", wanted[param.count - 1]),
            });
        }
        param.value = padded(numbers);
        Ok(())
    }

    pub fn values(&self) -> [[f32; 4]; MOST_PARAMS] {
        std::array::from_fn(|i| self.0.get(i).map_or([0.0; 4], |param| param.value))
    }

    /// The WGSL struct, with sixteen bytes for each parameter on every back end.
    pub fn declaration(&self) -> String {
        let mut members = String::new();
        for (i, Param { name, count, .. }) in self.0.iter().enumerate() {
            let _ = write!(members, "{name}: {},", ["f32", "vec2f", "vec3f", "vec4f"][count - 1]);
            for unused in *count..4 {
                let _ = write!(members, "unflat_{i}_{unused}: f32,");
            }
        }
        if members.is_empty() {
            members.push_str("unflat_none: vec4f");
        }
        format!("struct UnflatParams {{ {members} }}\n")
    }
}

fn padded(numbers: &[f64]) -> [f32; 4] {
    std::array::from_fn(|i| numbers.get(i).map_or(0.0, |&number| number as f32))
}

fn is_member_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with("unflat_")
        && wgpu::naga::front::wgsl::parse_str(&format!("struct S {{ {name}: f32 }}")).is_ok()
}
