//! The lines of a file of moves.

use glam::DVec2;

use super::lines::{pair, read_mostly_pairs};
use crate::assets::{Diagnostic, Error, Source, did_you_mean, limits, quoted};

/// In ticks: over four hours.
pub(crate) const LONGEST_WAIT: u32 = 1_000_000;
/// Of one file.
const ALL_WAITS: u64 = 10_000_000;
/// Of a button's name, in characters.
const LONGEST_NAME: usize = 64;

/// Something that a player does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// The same move, in view units, in each of so many ticks.
    Move {
        by: DVec2,
        ticks: u32,
    },
    Button {
        name: Box<str>,
        is_down: bool,
    },
    Aim(DVec2),
}

impl Input {
    pub fn step(by: DVec2) -> Self {
        Self::Move { by, ticks: 1 }
    }

    pub fn wait(ticks: u32) -> Self {
        Self::Move { by: DVec2::ZERO, ticks }
    }
}

pub(crate) fn read_moves(source: &Source) -> Result<Vec<Input>, Error> {
    let inputs = read_mostly_pairs(source, |line| read_input(source, line))?;
    let waits = inputs
        .iter()
        .map(|it| if let Input::Move { ticks: ticks @ 2.., .. } = *it { ticks.into() } else { 0 });
    match waits.sum::<u64>() <= ALL_WAITS {
        true => Ok(inputs),
        false => Err(Error::new(format!(
            "the waits of {} pass the limit of 10,000,000 ticks in all",
            source.name
        ))),
    }
}

/// A line of `source`, with no comment and no spaces round it.
pub(crate) fn read_input(source: &Source, line: &str) -> Result<Input, Diagnostic> {
    let fault = |part: &str, message: String| Diagnostic::error(source.span_of(part), message);
    if !line.starts_with(char::is_alphabetic) {
        let by = pair(source, line, "dx dy")?;
        let too_long = "this move is longer than the limit of 10,000 view units";
        return match by.length() > limits::MOVE_LENGTH {
            true => Err(fault(line, too_long.into()).help("split it into shorter moves")),
            false => Ok(Input::step(by)),
        };
    }
    let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    let rest = rest.trim_start();
    let example = match word {
        "wait" => "wait 60",
        "press" => "press fire",
        "release" => "release fire",
        "aim" => "aim 1.5 -2",
        // Such as `nan`.
        _ if word.parse::<f64>().is_ok() => return pair(source, line, "dx dy").map(Input::step),
        _ => {
            let forms = "a line is `dx dy`, `wait N`, `press NAME`, `release NAME` or `aim X Y`";
            let help = did_you_mean(word, ["wait", "press", "release", "aim"]);
            let message = format!("{} is not a number, or a word that starts a line", quoted(word));
            return Err(fault(word, message).help(help.unwrap_or(forms.into())));
        }
    };
    let read = match word {
        _ if rest.is_empty() => Err(format!("something must follow `{word}`")),
        "wait" => ticks(rest).map(Input::wait),
        "aim" => return pair(source, rest, "aim X Y").map(Input::Aim),
        _ => button(rest).map(|name| Input::Button { name, is_down: word == "press" }),
    };
    let part = if rest.is_empty() { word } else { rest };
    read.map_err(|message| fault(part, message).help(format!("write a line such as `{example}`")))
}

fn ticks(text: &str) -> Result<u32, String> {
    // `60.0` is how many programs print a whole number, but `1.000` may be a thousand.
    let digits = text.strip_suffix(".0").unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
        return Err(format!("{} is not a whole number of ticks, at 60 a second", quoted(text)));
    }
    let ticks = digits.parse().ok().filter(|&ticks| ticks <= LONGEST_WAIT);
    ticks.ok_or_else(|| "this wait is longer than the limit of 1,000,000 ticks".into())
}

fn button(name: &str) -> Result<Box<str>, String> {
    if !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        Err(format!("{} is not one name of letters, digits, `_` and `-`", quoted(name)))
    } else if name.chars().count() > LONGEST_NAME {
        Err(format!("this name is longer than the limit of {LONGEST_NAME} characters"))
    } else {
        Ok(name.into())
    }
}

#[cfg(feature = "app")]
pub(crate) fn ticks_of(inputs: &[Input]) -> u64 {
    inputs.iter().map(|it| if let Input::Move { ticks, .. } = *it { ticks.into() } else { 0 }).sum()
}

/// Text from which `read_moves` gives back the same bits.
#[cfg(feature = "app")]
pub(crate) fn write_moves(inputs: &[Input]) -> String {
    let line = |input: &Input| match input {
        Input::Move { by: DVec2::ZERO, ticks } if *ticks != 1 => format!("wait {ticks}\n"),
        Input::Move { by, ticks } => format!("{:?} {:?}\n", by.x, by.y).repeat(*ticks as usize),
        Input::Button { name, is_down: true } => format!("press {name}\n"),
        Input::Button { name, is_down: false } => format!("release {name}\n"),
        Input::Aim(at) => format!("aim {:?} {:?}\n", at.x, at.y),
    };
    inputs.iter().map(line).collect()
}
