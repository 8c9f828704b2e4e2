//! Turns a look's large constant arrays into variables. A driver copies a constant for each look-up
//! in it, and some then take minutes to compile what as a variable takes seconds.

use super::declarations;
use crate::assets::Source;
use crate::render::look::tokens::tokens;

/// An array with no more elements than this is left as it is.
const SMALL: usize = 32;

/// `None` if the file has no such array. The lines stay where they were.
pub(super) fn into_variables(file: &Source) -> Option<Source> {
    let (starts, words): (Vec<_>, Vec<_>) = tokens(&file.text).unzip();
    let mut changed = None;
    for declaration in declarations::find(&words).iter().rev() {
        let own = &words[declaration.tokens.clone()];
        let elements = own.iter().filter(|&&word| word == ",").count();
        if declaration.keyword == "const" && own.contains(&"array") && elements > SMALL {
            let start = starts[declaration.name_at - 1];
            let text = &mut changed.get_or_insert_with(|| file.clone()).text;
            text.replace_range(start..start + "const".len(), "var<private>");
        }
    }
    changed
}
