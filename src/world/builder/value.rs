//! The values of a level's keys.

use glam::{DMat2, DVec2};

use crate::assets::Color;

/// The value of a key, for [`WorldBuilder::with`](super::WorldBuilder::with).
///
/// It is made from a number, a `bool`, text, a [`Color`], a point, a matrix, or an array, slice or
/// `Vec` of those.
#[derive(Clone, Debug)]
pub struct Value(pub(super) toml_edit::Value);

impl Value {
    pub(super) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(items.into_iter().map(|item| item.into().0).collect())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self(number.into())
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self(i64::from(number).into())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self(flag.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        color.to_string().into()
    }
}

impl From<DVec2> for Value {
    fn from(point: DVec2) -> Self {
        point.to_array().into()
    }
}

impl From<DMat2> for Value {
    fn from(matrix: DMat2) -> Self {
        [matrix.row(0), matrix.row(1)].into()
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::list(items)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::list(items)
    }
}

impl<T: Into<Self> + Clone> From<&[T]> for Value {
    fn from(items: &[T]) -> Self {
        Self::list(items.iter().cloned())
    }
}
