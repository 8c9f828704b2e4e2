//! What can be told from the words of WGSL text, without parsing it.

use crate::assets::Source;

const ENDS_COMMENT: [char; 7] = ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
/// WGSL takes these for blanks.
const DIRECTION_MARKS: [char; 2] = ['\u{200e}', '\u{200f}'];

/// The words and signs of WGSL text with where each begins, less the comments. Of a comment that
/// is never closed, the `/*` is given.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut at, mut comment_depth, mut comment_start) = (0, 0, 0);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let Some(first) = rest.chars().next() else {
                return (std::mem::take(&mut comment_depth) > 0).then_some((comment_start, "/*"));
            };
            if rest.starts_with("/*") {
                comment_start = if comment_depth == 0 { start } else { comment_start };
                (at, comment_depth) = (at + 2, comment_depth + 1);
            } else if comment_depth > 0 && rest.starts_with("*/") {
                (at, comment_depth) = (at + 2, comment_depth - 1);
            } else if comment_depth > 0 || first.is_whitespace() || DIRECTION_MARKS.contains(&first)
            {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest.find(ENDS_COMMENT).unwrap_or(rest.len());
            } else {
                at += rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

/// Whether a file may read a struct member of this name. WGSL has no other way to get at one.
pub(super) fn reads(source: &Source, member: &str) -> bool {
    let mut last = "";
    tokens(&source.text)
        .any(|(_, token)| std::mem::replace(&mut last, token) == "." && token == member)
}

pub(super) fn discards(source: &Source) -> bool {
    tokens(&source.text).any(|(_, token)| token == "discard")
}

/// Whether each `return` of a file's `surface` plainly has an alpha of 1, as in `vec4f(…, 1.0)`.
pub(super) fn returns_opaque(source: &Source) -> bool {
    let all: Vec<_> = tokens(&source.text).map(|(_, token)| token).collect();
    let Some(start) = all.windows(2).position(|pair| pair == ["fn", "surface"]) else {
        return false;
    };
    let body = all[start + 1..].split(|&token| token == "fn").next().unwrap_or_default();
    body.split(|&token| token == "return").skip(1).all(|rest| {
        let value = rest.split(|&token| token == ";").next().unwrap_or_default();
        let inside = match value {
            ["vec4f" | "vec4", "(", inside @ .., ")"]
            | ["vec4", "<", "f32", ">", "(", inside @ .., ")"] => inside,
            _ => return false,
        };
        let mut depth = 0;
        let is_one_call = inside.iter().all(|&token| {
            depth += i32::from(token == "(") - i32::from(token == ")");
            depth >= 0
        });
        is_one_call
            && matches!(inside, [.., ",", "1"] | [.., ",", "1", "."] | [.., ",", "1", ".", "0"])
    })
}

/// Where a file first calls a function of this name.
pub(super) fn calls(source: &Source, name: &str) -> Option<std::ops::Range<usize>> {
    let mut last = [(0, ""); 2];
    tokens(&source.text).find_map(|token| {
        let [(_, before), (start, called)] = last;
        last = [last[1], token];
        (before != "fn" && called == name && token.1 == "(").then_some(start..start + name.len())
    })
}

/// Whether a file declares this name outside every function.
pub(super) fn defines(source: &Source, name: &str) -> bool {
    let (mut depth, mut last) = (0, "");
    tokens(&source.text).any(|(_, token)| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        let before = std::mem::replace(&mut last, token);
        // The `>` ends the address space of a `var`.
        let declares =
            matches!(before, "fn" | "struct" | "alias" | "const" | "override" | "var" | ">");
        depth == 0 && declares && token == name
    })
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
