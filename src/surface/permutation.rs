//! Permutations in cycle notation.

use std::fmt;
use std::str::FromStr;

/// Each square has four portals, and a level has a limit on those.
const LARGEST: usize = crate::assets::limits::PORTALS / 4;
const EXAMPLE: &str = "write cycles in quotes, such as \"(1 2 3)(4 5)\", or \"()\" for none";

/// Where each number goes, counting from 0. Those past its end stay.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Permutation(Vec<usize>);

impl Permutation {
    fn new(cycles: &[Vec<&str>]) -> Result<Self, String> {
        let mut images = Vec::new();
        for cycle in cycles {
            let numbers: Vec<_> = cycle.iter().copied().map(number).collect::<Result<_, _>>()?;
            for (&from, &to) in numbers.iter().zip(numbers.iter().cycle().skip(1)) {
                images.resize(images.len().max(from + 1), None);
                // Books differ on the order in which such cycles are applied.
                if images[from].replace(to).is_some() {
                    return Err(format!(
                        "{} is there twice; write cycles that are disjoint",
                        from + 1
                    ));
                }
            }
        }
        Ok(Self(images.into_iter().enumerate().map(|(from, to)| to.unwrap_or(from)).collect()))
    }

    /// The largest number that was written.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, number: usize) -> usize {
        self.0.get(number).copied().unwrap_or(number)
    }
}

/// A permutation as it was typed. `(12)` swaps 1 and 2, or leaves 12 where it is.
#[derive(Clone, Debug)]
pub(crate) enum Cycles {
    Plain(Permutation),
    /// No cycle has a space or a comma, and some have several digits.
    Unspaced {
        as_digits: Result<Permutation, String>,
        as_numbers: Option<Permutation>,
    },
}

impl FromStr for Cycles {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut rest = text.trim();
        if ["id", "e", "1"].contains(&rest) {
            rest = "";
        }
        let mut cycles = Vec::new();
        while !rest.is_empty() {
            let opened = rest.strip_prefix('(').and_then(|it| it.split_once(')'));
            let (cycle, after) = opened.ok_or(EXAMPLE)?;
            let words = cycle.split(|c: char| c == ',' || c.is_whitespace());
            cycles.push(Vec::from_iter(words.filter(|word| !word.is_empty())));
            rest = after.trim_start();
        }
        let (words, as_numbers) = (cycles.concat(), Permutation::new(&cycles));
        // No square is numbered 0, so 10 is not two digits.
        let is_plain = cycles.iter().any(|cycle| cycle.len() > 1) || words.contains(&"10");
        if is_plain || words.iter().all(|word| word.len() == 1) {
            return as_numbers.map(Self::Plain);
        }
        let digits = words.iter().map(|word| word.split_inclusive(|_| true).collect());
        match (Permutation::new(&Vec::from_iter(digits)), as_numbers.ok()) {
            (Err(why), None) => Err(why),
            (as_digits, as_numbers) => Ok(Self::Unspaced { as_digits, as_numbers }),
        }
    }
}

impl Cycles {
    /// Each digit is a number, unless the other permutation of the pair has a number past 9.
    pub fn beside(&self, other: &Self) -> Result<Permutation, String> {
        let is_large = matches!(other, Self::Plain(other) if other.len() > 9);
        match self {
            Self::Plain(permutation) => Ok(permutation.clone()),
            Self::Unspaced { as_digits, as_numbers: Some(as_numbers) } if is_large => {
                as_digits.as_ref().map_or(Ok(as_numbers.clone()), |as_digits| {
                    Err(format!(
                        "with over 9 squares, digits that are not parted can be read in two ways; \
                         write \"{as_digits}\", or \"()\" to move nothing"
                    ))
                })
            }
            Self::Unspaced { as_digits, .. } => as_digits.clone(),
        }
    }
}

fn number(word: &str) -> Result<usize, String> {
    match word.parse().map_err(|_| EXAMPLE)? {
        number @ 1..=LARGEST => Ok(number - 1),
        _ => Err(format!("number the squares from 1, up to {LARGEST} at most")),
    }
}

impl fmt::Display for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut is_written) = (String::new(), vec![false; self.len()]);
        for first in (0..self.len()).filter(|&number| self.of(number) != number) {
            let ahead = std::iter::successors(Some(first), |&number| Some(self.of(number)));
            let cycle = ahead.take_while(|&it| !std::mem::replace(&mut is_written[it], true));
            let words = Vec::from_iter(cycle.map(|number| (number + 1).to_string()));
            text.extend((!words.is_empty()).then(|| format!("({})", words.join(" "))));
        }
        f.write_str(if text.is_empty() { "()" } else { &text })
    }
}

#[cfg(test)]
mod tests {
    use super::{Cycles, Permutation};

    fn read(text: &str, other: &str) -> Result<Permutation, String> {
        text.parse::<Cycles>()?.beside(&other.parse()?)
    }

    #[test]
    fn the_other_permutation_decides_whether_digits_are_numbers() {
        let twelve = "(1 2 3 4 5 6 7 8 9 10 11 12)";
        assert_eq!(read("(12)", "(1 2 3 4 5 6 7 8 9)"), Ok(Permutation(vec![1, 0])));
        assert!(read("(12)", twelve).unwrap_err().contains("two ways; write \"(1 2)\""));
        for (text, count) in
            [("(1)(2)(3)(4)(5)(6)(7)(8)(9)(10)", 10), ("(11)", 11), ("(1)(12)", 12)]
        {
            assert_eq!(read(text, twelve), Ok(Permutation((0..count).collect())), "{text}");
        }
    }

    #[test]
    fn cycles_are_read_as_books_write_them() {
        for text in ["(1 2 3)(4 5)", "(1,2,3) (4,5)", " (2, 3, 1)(5 4)", "(123)(45)", "(45)()(312)"]
        {
            assert_eq!(read(text, "()"), Ok(Permutation(vec![1, 2, 0, 4, 3])), "{text}");
        }
        for text in ["", "()", "id", "e", "(1)(2)"] {
            assert_eq!(read(text, "()").unwrap().to_string(), "()");
        }
        let long = read("(9 10)(12)", "()").unwrap();
        assert_eq!((long.len(), long.to_string()), (12, "(9 10)".into()));
    }

    #[test]
    fn what_could_be_read_in_two_ways_is_refused() {
        let refusals = [
            ("(1 2)(2 3)", "2 is there twice"),
            ("(12)(23)", "2 is there twice"),
            ("(012)", "from 1"),
            ("(0 1)", "from 1"),
            ("(1 99999)", "25000 at most"),
            ("[2, 3, 1]", "write cycles"),
            ("(1 2", "write cycles"),
            ("(é)", "write cycles"),
        ];
        for (text, part) in refusals {
            assert!(read(text, "()").unwrap_err().contains(part), "{text}");
        }
    }
}
