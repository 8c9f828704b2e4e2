//! Sound in a page, which asks for the samples a little before they are due.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use super::stream::Fill;
use crate::app::browser;
use crate::assets::Error;

thread_local!(static FILL: RefCell<Option<Fill>> = const { RefCell::new(None) });

pub(super) struct Device {
    has_failed: bool,
}

impl Device {
    pub fn open(make: impl FnOnce(u32) -> Fill, _wake: impl FnOnce()) -> Self {
        let rate = browser::start_sound();
        FILL.set(rate.map(make));
        Self { has_failed: rate.is_none() }
    }

    pub fn take_failure(&self) -> Option<Error> {
        self.has_failed.then(|| Error::new("There is no sound: the browser does not allow it"))
    }
}

/// Overwrites a buffer with the next samples, left and right in turn.
#[wasm_bindgen(js_name = fillSound)]
pub fn fill_sound(samples: &mut [f32]) {
    FILL.with_borrow_mut(|fill| fill.iter_mut().for_each(|fill| fill(samples)));
}
