//! A look's settings file, which is written like a level and gets the same errors.

use super::top::{ParamValues, read_params};
use crate::{
    assets::{Diagnostic, Source, did_you_mean, one_of, quoted},
    level::{
        keys::Range,
        read::{Reader, parse_toml, value},
    },
};

/// The newest version of the shader interface.
const INTERFACE: f64 = 1.0;
const KEYS: [&str; 3] = ["interface", "wall_height", "params"];

#[derive(Debug, Default)]
pub(crate) struct LookSettings {
    pub wall_height: Option<f64>,
    pub params: ParamValues,
}

pub(crate) fn read_look_settings(source: &Source) -> Result<LookSettings, Vec<Diagnostic>> {
    let parsed = parse_toml(&source.text);
    let Some(root) = parsed.root().filter(|_| parsed.errors.is_empty()) else {
        return Err(parsed.errors);
    };
    let (mut reader, mut settings) = (Reader::default(), LookSettings::default());
    for entry in root.entries() {
        let (span, number) = (entry.node.span.clone(), entry.node.as_number());
        match entry.key {
            "interface" if number == Some(INTERFACE) => {}
            "interface" if number > Some(INTERFACE) => {
                let error = Diagnostic::error(span, "this look needs a newer unflat");
                return Err(vec![error.help(format!("this one knows interface {INTERFACE}"))]);
            }
            "interface" => {
                reader.error(span, "there is no such interface", "write `interface = 1`")
            }
            "wall_height" => match value::number(&entry.node, Range::new(0.0, 10.0)) {
                Ok(height) => settings.wall_height = Some(height),
                Err(error) => reader.report(error),
            },
            "params" if entry.node.is_table() => {
                settings.params = read_params(&mut reader, &entry.node)
            }
            "params" => reader.error(span, "expected a table", "start it with the line `[params]`"),
            key => {
                let help =
                    did_you_mean(key, KEYS).unwrap_or_else(|| format!("use {}", one_of(KEYS)));
                reader.error(entry.key_span, format!("unknown key {}", quoted(key)), help);
            }
        }
    }
    if reader.diagnostics.is_empty() { Ok(settings) } else { Err(reader.diagnostics) }
}
