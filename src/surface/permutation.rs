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
    /// The largest number that was written.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, number: usize) -> usize {
        self.0.get(number).copied().unwrap_or(number)
    }
}

impl FromStr for Permutation {
    type Err = String;

    /// Spaces or commas part the numbers. If there are none at all, each digit is a number.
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
        let are_digits = cycles.iter().all(|cycle| cycle.len() <= 1);
        let mut images = Vec::new();
        for mut cycle in cycles {
            if are_digits {
                cycle = cycle.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
            }
            let numbers: Vec<_> = cycle.into_iter().map(number).collect::<Result<_, _>>()?;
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
    use super::Permutation;

    #[test]
    fn cycles_are_read_as_books_write_them() {
        for text in ["(1 2 3)(4 5)", "(1,2,3) (4,5)", " (2, 3, 1)(5 4)", "(123)(45)", "(45)()(312)"]
        {
            assert_eq!(text.parse(), Ok(Permutation(vec![1, 2, 0, 4, 3])), "{text}");
        }
        for text in ["", "()", "id", "e", "(1)(2)"] {
            assert_eq!(text.parse::<Permutation>().unwrap().to_string(), "()");
        }
        let long: Permutation = "(9 10)(12)".parse().unwrap();
        assert_eq!((long.len(), long.to_string()), (12, "(9 10)".into()));
    }

    #[test]
    fn what_could_be_read_in_two_ways_is_refused() {
        let refusals = [
            ("(1 2)(2 3)", "2 is there twice"),
            ("(0 1)", "from 1"),
            ("(1 99999)", "25000 at most"),
            ("[2, 3, 1]", "write cycles"),
            ("(1 2", "write cycles"),
            ("(é)", "write cycles"),
        ];
        for (text, part) in refusals {
            assert!(text.parse::<Permutation>().unwrap_err().contains(part), "{text}");
        }
    }
}
