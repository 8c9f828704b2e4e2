//! The declarations of a module, found from its tokens, so also where the compiler would fail.

use std::ops::Range;

use crate::render::look::tokens::is_name;

const KEYWORDS: [&str; 6] = ["fn", "struct", "const", "override", "var", "alias"];

pub(super) struct Declaration<'a> {
    pub keyword: &'a str,
    pub name: &'a str,
    /// The token that is its name.
    pub name_at: usize,
    pub tokens: Range<usize>,
}

/// Those outside any function.
pub(super) fn find<'a>(words: &[&'a str]) -> Vec<Declaration<'a>> {
    let (mut found, mut start, mut braces) = (Vec::new(), 0, 0);
    for (at, &word) in words.iter().enumerate() {
        braces += i32::from(word == "{") - i32::from(word == "}");
        if braces == 0 && matches!(word, ";" | "}") {
            found.extend(read(words, start..at + 1));
            start = at + 1;
        }
    }
    found
}

pub(super) fn read<'a>(words: &[&'a str], tokens: Range<usize>) -> Option<Declaration<'a>> {
    let keyword_at = tokens.clone().find(|&at| KEYWORDS.contains(&words[at]))?;
    let name_at = match words[keyword_at..tokens.end] {
        ["var", "<", ..] => (keyword_at..tokens.end).find(|&at| words[at] == ">")? + 1,
        _ => keyword_at + 1,
    };
    let name = words.get(name_at).filter(|name| is_name(name))?;
    Some(Declaration { keyword: words[keyword_at], name, name_at, tokens })
}
