//! Limits on declarations that are built on one another, which the compiler follows by recursion.

use std::collections::HashMap;

use super::declarations::{self, Declaration};
use super::size::{VALUE_NUMBERS, value_is_too_large};
use super::text::Text;
use crate::assets::{Diagnostic, Error, quoted};

/// The most declarations of which each uses the next.
const CHAIN: usize = 500;

#[derive(Clone, Copy, Default)]
struct Extent {
    chain: usize,
    /// Of a constant that is made of others, how many numbers it holds at the least.
    numbers: u64,
}

struct Chains<'a> {
    text: &'a Text<'a>,
    named: HashMap<&'a str, &'a Declaration<'a>>,
    /// By the token of the declaration's name.
    measured: HashMap<usize, Extent>,
}

pub(super) fn check(text: &Text) -> Result<(), Error> {
    // A function's own constants can double in size from line to line too.
    let in_functions = text.own_declarations().filter(|it| it.keyword == "fn");
    let locals: Vec<_> = in_functions
        .flat_map(|function| function.tokens.clone().filter(|&at| text.word(at) == "const"))
        .filter_map(|at| declarations::read(&text.words, at..text.statement_around(at).end))
        .collect();
    let all = || locals.iter().chain(text.own_declarations());
    let named = all().map(|declaration| (declaration.name, declaration)).collect();
    let mut chains = Chains { text, named, measured: HashMap::new() };
    all().try_for_each(|it| chains.measure(it, 1).map(drop)).map_err(|fault| text.error(fault))
}

impl Chains<'_> {
    fn measure(&mut self, declaration: &Declaration, depth: usize) -> Result<Extent, Diagnostic> {
        let (text, name_at) = (self.text, declaration.name_at);
        if let Some(&extent) = self.measured.get(&name_at) {
            return Ok(extent);
        }
        if depth > CHAIN {
            return Err(self.too_long(declaration));
        }
        // This ends a cycle, which the compiler reports.
        self.measured.insert(name_at, Extent::default());
        let (mut chain, mut parts) = (0, 0);
        for at in name_at + 1..declaration.tokens.end {
            let (before, after) = (text.word_before(at), text.word(at + 1));
            let used = self.named.get(text.word(at)).filter(|_| before != "." && after != ":");
            let Some(&used) = used else { continue };
            let extent = self.measure(used, depth + 1)?;
            chain = chain.max(extent.chain);
            if matches!((before, after), ("(" | ",", "," | ")")) {
                parts += extent.numbers;
            }
        }
        let numbers = if self.is_composite(declaration) { parts.max(1) } else { 0 };
        if numbers > VALUE_NUMBERS {
            return Err(value_is_too_large(text.span(name_at)));
        }
        if chain >= CHAIN {
            return Err(self.too_long(declaration));
        }
        let extent = Extent { chain: chain + 1, numbers };
        self.measured.insert(name_at, extent);
        Ok(extent)
    }

    /// Whether it is a constant array or struct.
    fn is_composite(&self, declaration: &Declaration) -> bool {
        let equals = declaration.tokens.clone().find(|&at| self.text.word(at) == "=");
        let first = equals.map_or("", |at| self.text.word(at + 1));
        let is_type = self.named.get(first).is_some_and(|it| it.keyword == "struct");
        declaration.keyword == "const" && (first == "array" || is_type)
    }

    fn too_long(&self, declaration: &Declaration) -> Diagnostic {
        let message = format!(
            "{} is in a chain that passes the limit of {CHAIN} declarations, each using the next",
            quoted(declaration.name)
        );
        Diagnostic::error(self.text.span(declaration.name_at), message).help("use a loop")
    }
}
