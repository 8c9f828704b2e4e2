//! Putting a user's words into a message.

/// Longer words are cut short in messages, and get no suggestion.
const LONGEST_WORD: usize = 80;

/// Whether printing this could move the cursor, start an escape sequence or reorder the line.
pub(in crate::assets) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The text with every unprintable character but the line feed written as an escape.
pub(crate) fn harmless(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\n' && is_unprintable(c) { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

/// The same with the line feed escaped too.
pub(crate) fn harmless_line(text: &str) -> String {
    harmless(text).replace('\n', "\\n")
}

/// The same as `harmless` for JSON or TOML, whose strings read the escapes back as the characters.
#[cfg(feature = "app")]
pub(crate) fn harmless_data(text: String) -> String {
    let is_harmful = |c| c != '\n' && is_unprintable(c);
    let escape = |c| if is_harmful(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    if text.contains(is_harmful) { text.chars().map(escape).collect() } else { text }
}

/// The word in backticks: harmless, on one line, and shortened if long.
pub(crate) fn quoted(word: &str) -> String {
    let end = word.char_indices().nth(LONGEST_WORD).map_or(word.len(), |(at, _)| at);
    let dots = if end < word.len() { "..." } else { "" };
    format!("`{}{dots}`", harmless_line(&word[..end]))
}

/// "1 face", "2 faces".
#[cfg(feature = "gpu")]
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "`a`, `b` or `c`". A long list is cut short.
pub(crate) fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    let words: Vec<_> = words.into_iter().take(MOST + 1).map(quoted).collect();
    match words.as_slice() {
        [most @ .., _] if most.len() == MOST => format!("{} or another", most.join(", ")),
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The candidate that `word` is most likely a slip for, if any is close. Ties go to the first in
/// name order, so the order of the candidates does not matter.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = word.chars().take(LONGEST_WORD + 1).count();
    if length > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = (length / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", if a candidate is close to `word`.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, candidates).map(|candidate| format!("did you mean {}?", quoted(candidate)))
}
