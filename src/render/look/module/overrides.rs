//! Turns a look's `override`s into constants. Nothing could set them, and the compiler's pass that
//! gives them their values fails on some sound code.

use super::text::{Text, blank};
use crate::assets::{Diagnostic, Error};

/// The text without them, in which nothing has moved.
pub(super) fn into_constants(text: &Text) -> Result<String, Error> {
    let mut changed = text.all.to_owned();
    for declaration in text.own_declarations().filter(|it| it.keyword == "override") {
        let tokens = declaration.tokens.clone();
        if !text.words[tokens.clone()].contains(&"=") {
            let fault = Diagnostic::error(text.span_of(tokens), "nothing sets this override");
            return Err(text.error(fault.help("give it a value")));
        }
        let keyword = declaration.name_at - 1;
        if text.word(tokens.start) == "@" {
            blank(&mut changed, text.span_of(tokens.start..keyword));
        }
        changed.replace_range(
            text.span(keyword),
            &format!("{:1$}", "const", text.span(keyword).len()),
        );
    }
    Ok(changed)
}
