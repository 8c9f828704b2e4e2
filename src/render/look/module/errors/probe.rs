//! Learns what the compiler's front end does not say, by giving it altered texts.

use std::ops::Range;

use wgpu::naga::front::wgsl::parse_str;

use crate::render::look::module::text::{Text, blank};
use crate::render::look::tokens::is_name;

/// The compiler's name for the type of the expression that these tokens make.
pub(super) fn type_of(text: &Text, tokens: Range<usize>) -> Option<String> {
    let Range { start, end } = text.span_of(tokens);
    // No type suits both, and the complaint of each names the type that it was given.
    ["transpose", "pack4xI8"].into_iter().find_map(|function| {
        let (before, inside, after) = (&text.all[..start], &text.all[start..end], &text.all[end..]);
        let error = parse_str(&format!("{before}{function}({inside}){after}")).err()?;
        let mut labels = error.labels().filter(|_| error.message().contains(function));
        let name = labels.find_map(|(_, label)| label.strip_prefix("argument #1 has type "))?;
        Some(name.trim_matches('`').to_owned())
    })
}

/// The first statement in the user's functions that causes a complaint.
pub(super) fn statement_of(text: &Text, message: &str) -> Option<Range<usize>> {
    let functions = text.own_declarations().filter(|it| it.keyword == "fn");
    let bodies: Vec<_> = functions
        .filter_map(|it| {
            Some(it.tokens.clone().find(|&at| text.word(at) == "{")? + 1..it.tokens.end - 1)
        })
        .collect();
    let is_made_by_code_before = |cut: usize| {
        let mut shorter = text.all.to_owned();
        for body in bodies.iter().filter(|body| body.end > cut) {
            let mut opened = 0;
            for at in body.start.max(cut)..body.end {
                opened += i32::from(text.word(at) == "{") - i32::from(text.word(at) == "}");
                // What was opened before the cut must still be closed.
                if opened < 0 { opened = 0 } else { blank(&mut shorter, text.span(at)) }
            }
        }
        parse_str(&shorter).is_err_and(|error| error.message() == message)
    };
    let mut brackets = 0;
    let ends_statement = |&at: &usize| {
        brackets += i32::from(text.word(at) == "(") - i32::from(text.word(at) == ")");
        brackets == 0 && matches!(text.word(at), ";" | "{")
    };
    let ends: Vec<_> = bodies.iter().cloned().flatten().filter(ends_statement).collect();
    let end = ends.get(ends.partition_point(|&end| !is_made_by_code_before(end + 1)))?;
    (!is_made_by_code_before(0)).then(|| text.span_of(text.statement_around(*end)))
}

/// The operand that ends just before a token, such as `a.b[i]`, `f(x)` or `1.5`.
pub(super) fn operand_before(text: &Text, end: usize) -> Range<usize> {
    let (mut start, mut brackets) = (end, 0);
    while start > 0 {
        let (word, next) = (text.word(start - 1), text.word(start));
        brackets += i32::from(matches!(word, ")" | "]")) - i32::from(matches!(word, "(" | "["));
        let is_part = brackets > 0
            || (brackets == 0 && matches!(word, "(" | "["))
            || (brackets == 0 && (start == end || are_joined(word, next)));
        if !is_part {
            break;
        }
        start -= 1;
    }
    start..end
}

/// The operand that begins at a token.
pub(super) fn operand_from(text: &Text, start: usize) -> Range<usize> {
    let mut brackets = 0;
    let is_last = |&at: &usize| {
        let word = text.word(at);
        brackets += i32::from(matches!(word, "(" | "[")) - i32::from(matches!(word, ")" | "]"));
        brackets <= 0 && !are_joined(word, text.word(at + 1))
    };
    start..(start..text.words.len()).find(is_last).map_or(start, |last| last + 1)
}

/// Whether two tokens in a row are parts of one operand.
fn are_joined(word: &str, next: &str) -> bool {
    let is_keyword = matches!(word, "return" | "if" | "while" | "switch" | "case");
    let is_digits = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let ends_value = (is_name(word) && !is_keyword) || is_digits(word) || matches!(word, ")" | "]");
    (ends_value && matches!(next, "." | "(" | "["))
        || (word == "." && (is_name(next) || is_digits(next)))
}
