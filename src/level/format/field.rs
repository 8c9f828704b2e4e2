//! Defining a table once: its keys, the struct that holds their values, and how that is read.

use crate::assets::Span;
use crate::level::keys::Key;
use crate::level::read::{Fields, Reader, value::FromDatum};
use crate::level::toml::Spanned;

/// What a field of a [`table`] can be.
pub(super) trait Field: Sized {
    /// The keys of a type that has several of its own.
    fn keys() -> Vec<Key> {
        Vec::new()
    }

    /// `None` if it is faulty and has no default, which drops the whole table.
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self>;
}

impl<T: for<'a> FromDatum<'a>> Field for T {
    fn read(_: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        fields.take(key)
    }
}

impl<T: Field> Field for Option<T> {
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        Some(T::read(reader, fields, key))
    }
}

impl<T: Field> Field for Spanned<T> {
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        Some(Spanned { value: T::read(reader, fields, key)?, span: fields.span_of(key) })
    }
}

/// Of the key that says where an item is.
impl Field for Span {
    fn read(_: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        let key = ["points", "circle"].into_iter().find(|key| fields.has(key));
        Some(fields.span_of(key.unwrap_or("at")))
    }
}

/// Defines structs that are [`Field`]s themselves. A field is written in one of three ways:
///
/// - `name: Type = key;` is the key of that name.
/// - `name: Type = key => function;` is the same, with a function in place of [`Field::read`].
/// - `name: Type;` brings in the type's own keys.
///
/// `=> function` after a struct's braces finishes it, where one key bears on another.
macro_rules! table {
    (@either , $otherwise:expr) => { $otherwise };
    (@either $given:expr, $otherwise:expr) => { $given };
    ($($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty $(= $key:expr $(=> $read:expr)?)?;)*
    } $(=> $finish:ident)?)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Field for $name {
            fn keys() -> Vec<Key> {
                let keys = [$(
                    table!(@either $(vec![$key.named(stringify!($field))])?, <$type>::keys())
                ),*];
                keys.into_iter().flatten().collect()
            }

            fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
                // All are read before any can drop the table, so that each reports its own faults.
                $(let read = table!(@either $($($read)?)?, <$type>::read);
                let $field = read(reader, fields, stringify!($field));)*
                let table = Self { $($field: $field?),* };
                table!(@either $($finish(reader, fields, table))?, Some(table))
            }
        }
    )*};
}
pub(super) use table;
