//! A look's settings file, which is written like a level and gets the same errors.

use super::{Node, Reader, syntax, value};
use crate::{
    assets::{Diagnostic, Source, did_you_mean, one_of, quoted},
    level::{Spanned, keys::Range},
};

/// The newest version of the shader interface.
const INTERFACE: f64 = 1.0;
const KEYS: [&str; 3] = ["interface", "wall_height", "params"];

#[derive(Debug, Default)]
pub(crate) struct LookSettings {
    pub wall_height: Option<f64>,
    pub params: Vec<(Spanned<String>, Vec<f64>)>,
}

pub(crate) fn read_look_settings(source: &Source) -> Result<LookSettings, Vec<Diagnostic>> {
    let parsed = syntax::parse(&source.text);
    let Some(document) = parsed.document.filter(|_| parsed.errors.is_empty()) else {
        return Err(parsed.errors);
    };
    let (mut reader, mut settings) = (Reader::default(), LookSettings::default());
    for entry in Node::table(document.as_table(), 0..0).entries() {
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
            "wall_height" => {
                match value::number(&entry.node, Range { least: 0.0, most: 10.0, whole: false }) {
                    Ok(height) => settings.wall_height = Some(height),
                    Err(error) => reader.report(error),
                }
            }
            "params" if entry.node.is_table() => settings.params = reader.params(&entry.node),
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
