//! Reading a file line by line, and the numbers on a line.

use std::{io, path::Path};

use glam::DVec2;

use crate::assets::{Diagnostic, Error, Location, MOST_SHOWN, Source, quoted, read_stream};
#[cfg(feature = "app")]
use crate::assets::{Span, limits};

/// Enough for ten million moves written to six places.
const FILE_BYTES: u64 = 256 << 20;

/// The text of a file, or of standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Source, Error> {
    if path == Path::new("-") {
        let name = "<stdin>";
        return Source::decode(name, read_stream(&name, io::stdin().lock(), FILE_BYTES)?);
    }
    let location = Location::disk(path);
    Source::decode(location.to_string(), location.read(FILE_BYTES)?)
}

/// One point `x y` a line, in a room's coordinates.
#[cfg(feature = "app")]
pub(crate) fn read_points(source: &Source) -> Result<Vec<DVec2>, Error> {
    read_mostly_pairs(source, |line| {
        let point = pair(source, line, "x y")?;
        beyond_the_limit(point, source.span_of(line)).map_or(Ok(point), Err)
    })
}

/// Two words of a line that has this form, as a point in a room's coordinates.
#[cfg(feature = "app")]
pub(crate) fn point(source: &Source, [x, y]: [&str; 2], form: &str) -> Result<DVec2, Diagnostic> {
    let point = DVec2::new(number(source, x, form)?, number(source, y, form)?);
    beyond_the_limit(point, source.span_of(x).start..source.span_of(y).end).map_or(Ok(point), Err)
}

#[cfg(feature = "app")]
fn beyond_the_limit(point: DVec2, span: Span) -> Option<Diagnostic> {
    (!limits::holds(point)).then(|| {
        Diagnostic::error(span, "this point is beyond the coordinate limit of ±1,000,000")
            .help("use a point nearer the room's origin")
    })
}

/// What `read` makes of each line that is not blank, less its comment.
#[cfg(feature = "app")]
pub(crate) fn read_lines<T>(
    source: &Source,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Error> {
    read_if_sound(source, source.text.split(['\n', '\r']), read)
}

/// The same, where `read` takes any two plain numbers under 1,000.
pub(super) fn read_mostly_pairs<T>(
    source: &Source,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Error> {
    read_if_sound(source, doubtful_lines(&source.text), read)
}

/// The items may take six times the memory of the text, so faults are looked for first.
fn read_if_sound<'a, T>(
    source: &'a Source,
    doubtful: impl Iterator<Item = &'a str>,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Error> {
    let read = |line: &str| {
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim();
        (!line.is_empty()).then(|| read(line))
    };
    let faults = Vec::from_iter(doubtful.filter_map(|line| read(line)?.err()).take(MOST_SHOWN + 1));
    match faults.is_empty() {
        true => Ok(source.text.split(['\n', '\r']).filter_map(read).flatten().collect()),
        false => Err(Error::from_diagnostics(source, &faults)),
    }
}

/// Skips, several times as fast as they could be read, the lines that are blank or that have two
/// plain numbers under 1,000, which is within every limit.
fn doubtful_lines(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let pass = move |from: usize, is_passed: fn(&u8) -> bool| {
        bytes[from..].iter().position(|it| !is_passed(it)).map_or(bytes.len(), |count| from + count)
    };
    let spaces = move |from| pass(from, |it| matches!(it, b' ' | b'\t'));
    let number = move |from: usize| {
        let first = from + usize::from(bytes.get(from) == Some(&b'-'));
        let point = pass(first, u8::is_ascii_digit);
        let end = if bytes.get(point) == Some(&b'.') {
            pass(point + 1, u8::is_ascii_digit)
        } else {
            point
        };
        (1..=3).contains(&(point - first)).then_some(end)
    };
    std::iter::from_fn(move || {
        while at < bytes.len() {
            let start = pass(at, |it| matches!(it, b' ' | b'\t' | b'\n' | b'\r'));
            let second = number(start).and_then(|end| Some(spaces(end)).filter(|&next| next > end));
            let rest = second.and_then(number).map_or(start, spaces);
            at = pass(rest, |it| !matches!(it, b'\n' | b'\r'));
            if at > rest && bytes[rest] != b'#' {
                return Some(&text[start..at]);
            }
        }
        None
    })
}

fn number(source: &Source, word: &str, form: &str) -> Result<f64, Diagnostic> {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        parsed => {
            let what = if parsed.is_ok() { "a finite number" } else { "a number" };
            let message = format!("{} is not {what}", quoted(word));
            Err(Diagnostic::error(source.span_of(word), message).help(fix(word, form)))
        }
    }
}

pub(super) fn pair(source: &Source, line: &str, form: &str) -> Result<DVec2, Diagnostic> {
    let mut numbers = line.split_whitespace().map(|word| number(source, word, form));
    match (numbers.next().transpose()?, numbers.next().transpose()?, numbers.next().transpose()?) {
        (Some(x), Some(y), None) => Ok(DVec2::new(x, y)),
        _ => {
            let message =
                format!("expected two numbers, found {}", line.split_whitespace().count());
            Err(Diagnostic::error(source.span_of(line), message)
                .help(format!("write one `{form}` a line")))
        }
    }
}

fn fix(word: &str, form: &str) -> String {
    let is_decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    if word.as_bytes().windows(3).any(is_decimal_comma) {
        "if this is a decimal comma, write a point, as in `1.5`; only spaces separate numbers"
            .into()
    } else if word.contains([',', ';']) {
        format!("put only spaces between the numbers: `{form}`")
    } else if word.contains(['\u{2212}', '\u{2013}']) {
        "this dash is not the plain minus sign; type `-`".into()
    } else {
        format!("write one `{form}` a line, such as `1.5 -2`, and start a comment with `#`")
    }
}
