//! What the program asks of the page's scripts. `web/host.js` is the other side.
//!
//! None of these may call the program back before it returns.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = wantFrame)]
    pub(super) fn want_frame(after_seconds: f64);

    /// Tells of a panic, after which nothing more is called.
    pub(super) fn stop(why: &str);

    pub(super) fn download(name: &str, bytes: &[u8]);

    /// Does what the page's Save button does, once this frame is over.
    #[wasm_bindgen(js_name = downloadWork)]
    pub(super) fn download_work();

    #[wasm_bindgen(catch)]
    pub(super) fn stored(key: &str) -> Result<Option<String>, JsValue>;

    /// With no text, it removes.
    #[wasm_bindgen(catch)]
    pub(super) fn store(key: &str, text: Option<&str>) -> Result<(), JsValue>;

    /// Gives the sample rate, unless there can be no sound.
    #[wasm_bindgen(js_name = startSound)]
    pub(super) fn start_sound() -> Option<u32>;

    pub(super) fn copy(text: &str);

    #[wasm_bindgen(js_name = setFullScreen)]
    pub(super) fn set_full_screen(is_full: bool);

    #[wasm_bindgen(js_name = setTitle)]
    pub(super) fn set_title(title: &str);

    /// `cursor` is its name in CSS.
    #[wasm_bindgen(js_name = setCursor)]
    pub(super) fn set_cursor(cursor: &str, is_typing: bool);
}
