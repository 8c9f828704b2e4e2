//! Reading TOML against the description of its keys, whatever those are.
//!
//! A faulty value falls back to its default, and an item that cannot do without it is dropped.
//! What refers to a dropped item is dropped in silence, so one slip gives one error.

mod fields;
mod files;
mod reader;
mod references;
pub(super) mod value;

pub(super) use fields::Fields;
pub(super) use reader::{Count, MOST_ERRORS, Reader};

/// Why a key of this type would not take a value, if it would not.
#[cfg(feature = "gpu")]
pub(crate) fn refusal(ty: super::keys::Type, value: &super::write::Value) -> Option<String> {
    let text = format!("key = {value}");
    let parsed = super::toml::parse_toml(&text);
    Some(value::convert(ty, &parsed.root()?.get("key")?).err()?.remove(0).message)
}
