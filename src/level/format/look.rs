//! A look's settings file, which is written like a level and gets the same errors.

use std::sync::LazyLock;

use super::field::{Field, table};
use super::top::{ParamValues, newer, params};
use crate::assets::{Diagnostic, Source};
use crate::level::keys::{Key, Range, Table, Type, optional, whole};
use crate::level::read::{Fields, Reader};
use crate::level::toml::parse_toml;

/// The newest version of the shader interface.
const INTERFACE: f64 = 1.0;

static LOOK: LazyLock<Table> = LazyLock::new(|| Table::new("look", LookSettings::keys()));

table! {
    #[derive(Default)]
    LookSettings {
        interface: Option<f64> = optional(whole(1.0, INTERFACE), "The version of the interface.");
        wall_height: Option<f64> = optional(Type::Number(Range::new(0.0, 10.0)), "Of solids.");
        params: ParamValues = optional(Type::Params, "Parameters, with their defaults.") => params;
    }
}

pub(crate) fn read_look_settings(source: &Source) -> Result<LookSettings, Vec<Diagnostic>> {
    let parsed = parse_toml(&source.text);
    let Some(root) = parsed.root().filter(|_| parsed.errors.is_empty()) else {
        return Err(parsed.errors);
    };
    newer(&root, &LOOK, "interface", INTERFACE)?;
    let mut reader = Reader::default();
    let mut fields = reader.fields(&root, &LOOK);
    let settings = LookSettings::read(&mut reader, &mut fields, "");
    settings.filter(|_| reader.diagnostics.is_empty()).ok_or(reader.diagnostics)
}
