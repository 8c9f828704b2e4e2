//! Keeps the compiler, which recurses over blocks and expressions, within a stack of 1 MiB.

use crate::assets::Diagnostic;
use crate::render::look::tokens::tokens;

/// The most tokens from one `;`, `,` or brace to the next.
const EXPRESSION_TOKENS: usize = 1000;
/// The compiler's time grows with the square of a function's length.
const DECLARATION_TOKENS: usize = 100_000;
/// The most blocks within one another. Each `else` lies within the one before.
const LEVELS: usize = 400;

/// The compiler allows one more, which a loop's guard may need.
const BRACES: usize = 126;

// What each takes of the stack, in units of about 800 bytes.
const OPERATOR: usize = 1;
const BLOCK: usize = 2;
const BRACKET: usize = 5;

/// What has been read since a bracket or brace was opened.
#[derive(Default)]
struct Level {
    /// The depth at which it was opened.
    base: usize,
    /// The depth of the present chain of operators or of `else`.
    chain: usize,
    /// The deepest bracket in that chain, which may lie below all of its operators.
    inner: usize,
    /// The most that `chain` and `inner` have come to.
    deepest: usize,
    elses: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.base + self.elses * BLOCK + self.chain
    }
}

pub(super) fn check(text: &str) -> Result<(), Diagnostic> {
    check_lengths(text).and_then(|()| check_nesting(text))
}

fn check_lengths(text: &str) -> Result<(), Diagnostic> {
    let (mut in_expression, mut in_declaration, mut braces) = (0, 0, 0);
    for (start, token) in tokens(text) {
        braces += isize::from(token == "{") - isize::from(token == "}");
        let ends_statement = matches!(token, ";" | "{" | "}");
        in_expression = if ends_statement || token == "," { 0 } else { in_expression + 1 };
        in_declaration = if ends_statement && braces == 0 { 0 } else { in_declaration + 1 };
        let (what, limit, unit, help) = if in_expression > EXPRESSION_TOKENS {
            ("expression", EXPRESSION_TOKENS, "tokens", "split it with `let`")
        } else if in_declaration > DECLARATION_TOKENS {
            (
                "declaration",
                DECLARATION_TOKENS,
                "tokens",
                "use a loop, or keep the data in texture.png",
            )
        } else if braces > BRACES as isize {
            ("block", BRACES, "braces within one another", "move a part into a function")
        } else {
            continue;
        };
        let message = format!("this {what} passes the limit of {limit} {unit}");
        return Err(Diagnostic::error(start..start + token.len(), message).help(help));
    }
    Ok(())
}

fn check_nesting(text: &str) -> Result<(), Diagnostic> {
    let (mut outer, mut level, mut last) = (Vec::new(), Level::default(), "");
    for (start, token) in tokens(text) {
        if last == "}" {
            level.elses = if token == "else" { level.elses + 1 } else { 0 };
        }
        if matches!(token, ";" | "," | "{") {
            (level.chain, level.inner) = (0, 0);
        }
        match token {
            "{" | "(" | "[" => {
                let base = level.depth() + if token == "{" { BLOCK } else { BRACKET };
                outer.push(std::mem::replace(&mut level, Level { base, ..Level::default() }));
            }
            "}" => level = outer.pop().unwrap_or_default(),
            ")" | "]" => {
                let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.inner = level.inner.max(closed.deepest + BRACKET);
                level.chain += if token == "]" { OPERATOR } else { 0 };
            }
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" | "=" | "." => {
                level.chain += OPERATOR;
            }
            _ => {}
        }
        level.deepest = level.deepest.max(level.chain + level.inner);
        if level.depth() + level.inner > LEVELS * BLOCK {
            let message = format!("this passes the limit of {LEVELS} levels of nesting");
            let help =
                "each `else if`, bracket and operator nests: use `switch`, or split it with `let`";
            return Err(Diagnostic::error(start..start + token.len(), message).help(help));
        }
        last = token;
    }
    Ok(())
}
