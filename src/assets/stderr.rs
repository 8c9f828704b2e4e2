//! Standard error, for all that is not a result.

use std::io::{self, Write};

use super::diagnostic::words::harmless;

/// Unlike `eprintln!`, this does not panic when the stream is closed.
pub(crate) fn tell(text: &str) {
    if cfg!(test) {
        // Only this is captured by the test harness.
        return eprintln!("{}", harmless(text));
    }
    #[cfg(page)]
    log(&harmless(text));
    writeln!(io::stderr(), "{}", harmless(text)).ok();
}

#[cfg(page)]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
}
