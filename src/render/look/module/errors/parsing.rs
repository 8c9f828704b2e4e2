//! The complaints of the compiler's front end. It gives them only as text.

use std::ops::Range;

use wgpu::naga::front::wgsl::ParseError;

use super::common::{blame_for_engine, fault};
use super::types::{Shape, agreement, conversion, respell};
use super::{glsl, names, probe};
use crate::assets::{Diagnostic, quoted};
use crate::render::look::module::ir::range;
use crate::render::look::module::text::Text;

/// How a complaint begins, with what explains it. If that gives `None`, the complaint stands.
const EXPLANATIONS: [(&str, Explanation); 17] = [
    ("expected ", |it| {
        glsl::syntax(it.text, it.token(), it.message).or_else(|| it.missing_semicolon())
    }),
    ("no definition in scope", |it| Some(names::unknown_name(it.text, it.token()))),
    ("invalid field accessor", |it| Some(names::unknown_member(it.text, it.token()))),
    ("invalid left-hand side", |it| it.not_assignable()),
    ("increment/decrement", |it| {
        it.not_assignable().or_else(|| it.helped("write `+= 1.0` or `-= 1.0`"))
    }),
    ("automatic conversions cannot convert elements", |it| it.wrong_elements()),
    ("automatic conversions", |it| it.wrong_value()),
    ("the type of ", |it| it.wrong_initializer()),
    ("cannot cast a ", |it| it.wrong_cast()),
    ("wrong type passed", |it| it.wrong_argument()),
    ("inconsistent type passed", |it| it.unlike_arguments()),
    ("too many arguments passed to `atan`", |it| it.helped("for `atan(y, x)` write `atan2(y, x)`")),
    ("local declaration cannot", |it| it.helped("a variable here hides the function: rename it")),
    ("name `", |it| it.helped("choose another name")),
    ("redefinition of", |it| it.redefinition()),
    ("declaration of", |it| {
        it.helped("nothing in WGSL may use itself: write a loop")
            .filter(|_| !it.message.contains("needs"))
    }),
    ("`", |it| it.helped(&glsl::spelling(it.text, it.text.word(it.token()))?)),
];

type Explanation = fn(&Complaint) -> Option<Diagnostic>;

struct Complaint<'a> {
    text: &'a Text<'a>,
    error: &'a ParseError,
    message: &'a str,
    labels: Vec<(Range<usize>, String)>,
    notes: Vec<String>,
    /// The first of the labels' spans that is in the user's files.
    span: Range<usize>,
}

pub(in super::super) fn of_parsing(text: &Text, error: &ParseError) -> Diagnostic {
    let message = &respell(error.message());
    let labels: Vec<_> =
        error.labels().map(|(span, label)| (range(span), respell(label))).collect();
    let own = labels.iter().find(|(span, _)| text.is_own(span)).cloned();
    let found = || Some((probe::statement_of(text, error.message())?, String::new()));
    let Some((span, label)) = own.or_else(found) else {
        let is_missing = message.starts_with("no definition");
        return blame_for_engine(
            text,
            if is_missing { "it is not defined" } else { without_handles(message) },
        );
    };
    let notes = error.notes().map(respell).collect();
    let complaint = Complaint { text, error, message, labels, notes, span: span.clone() };
    let explanation = EXPLANATIONS.iter().find(|(start, _)| message.starts_with(start));
    explanation.and_then(|(_, explain)| explain(&complaint)).unwrap_or_else(|| {
        let says_more = !message.contains(&label) && label != "see msg";
        fault(span, without_handles(message), says_more.then_some(label))
    })
}

/// Some complaints name expressions by the compiler's own numbers.
fn without_handles(message: &str) -> &str {
    const PLAINER: [(&str, &str); 6] = [
        ("Incompatible operands: Logical", "`&&` and `||` take a `bool` on each side"),
        ("Incompatible operands", "an operator here cannot take the types that it is given"),
        ("Index ", "an index here is out of bounds"),
        ("Invalid access", "only a vector, matrix or array can be indexed"),
        ("Invalid sub-access", "only a vector, matrix or array can be indexed"),
        ("Cannot cast scalar", "this value cannot be converted to that type"),
    ];
    PLAINER.iter().find(|(start, _)| message.starts_with(start)).map_or(message, |it| it.1)
}

impl Complaint<'_> {
    fn token(&self) -> usize {
        self.text.token_at(self.span.start)
    }

    /// The message's words in backticks.
    fn quotes(&self) -> Vec<&str> {
        self.message.split('`').skip(1).step_by(2).collect()
    }

    /// The span and the type of each label that tells an argument's type.
    fn typed_labels(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        self.labels.iter().filter_map(|(span, label)| {
            let (_, ty) = label.split_once("has type ")?;
            Some((span.clone(), ty.split(", which").next()?.trim_matches('`')))
        })
    }

    /// The value that has the wrong type.
    fn value(&self) -> Range<usize> {
        let own = self.typed_labels().map(|(span, _)| span).find(|span| self.text.is_own(span));
        own.unwrap_or(self.span.clone())
    }

    /// For a value that has a name, the front end points to where it was declared.
    fn where_used(&self, value: Range<usize>) -> Range<usize> {
        let statement = probe::statement_of(self.text, self.error.message());
        statement.filter(|it| !it.contains(&value.start)).unwrap_or(value)
    }

    fn helped(&self, help: &str) -> Option<Diagnostic> {
        Some(Diagnostic::error(self.span.clone(), self.message).help(help))
    }

    /// Points at the end of the line that lacks it, and not at the start of the next.
    fn missing_semicolon(&self) -> Option<Diagnostic> {
        let before = self.text.span(self.token().checked_sub(1)?);
        let ends_line = self.text.all.get(before.end..self.span.start)?.contains(['\n', '\r']);
        (ends_line && self.message.starts_with("expected `;`"))
            .then(|| Diagnostic::error(before, "expected `;` after this"))
    }

    fn redefinition(&self) -> Option<Diagnostic> {
        if self.labels.iter().all(|(span, _)| self.text.is_own(span)) {
            return self.helped("it is declared already: choose another name");
        }
        self.helped("the engine has this name: choose another")
    }

    fn not_assignable(&self) -> Option<Diagnostic> {
        let (text, tokens) = (self.text, self.text.tokens_in(&self.span));
        let name = text.word(tokens.start);
        let function = text.declaration_around(tokens.start)?;
        let declares = |&at: &usize| text.word(at) == name && text.declares(at);
        let global = text.declarations.iter().find(|it| it.name == name).map(|it| it.keyword);
        let local = (function.tokens.start..tokens.start).rfind(declares);
        let (what, help) = match local.map(|at| text.word_before(at)).or(global)? {
            keyword @ ("let" | "const") => {
                (format!("a `{keyword}`"), "declare it with `var`".into())
            }
            "(" | "," if text.word(local? + 2) != "ptr" => {
                ("a parameter".into(), format!("change a copy, as in `var my_{name} = {name};`"))
            }
            _ if self.notes.iter().any(|note| note.contains("swizzle")) => {
                let help =
                    "set one component at a time, or the whole, as in `c = vec4f(rgb, c.a);`";
                let message = "cannot assign to a swizzle of several components";
                return Some(Diagnostic::error(self.span.clone(), message).help(help));
            }
            _ => return None,
        };
        let message = format!("cannot assign to {}, which is {what}", quoted(name));
        Some(Diagnostic::error(self.span.clone(), message).help(help))
    }

    /// The front end gives a product of unlike numbers the type of one of them, and then complains
    /// of wherever that goes.
    fn mixed_product(&self, span: &Range<usize>) -> Option<Diagnostic> {
        const MOST_TRIED: usize = 8;
        let text = self.text;
        let mut signs = text.tokens_in(span).filter(|&at| text.word(at) == "*").take(MOST_TRIED);
        signs.find_map(|at| {
            let operands = [probe::operand_before(text, at), probe::operand_from(text, at + 1)];
            let [left, right] = operands.clone().map(|operand| {
                probe::type_of(text, operand)
                    .filter(|ty| !ty.contains("Abstract"))
                    .map(|ty| respell(&ty))
            });
            let (left, right) = (left?, right?);
            (Shape::of(&left)?.scalar != Shape::of(&right)?.scalar).then(|| {
                let span = text.span_of(operands[0].start..operands[1].end);
                fault(
                    span,
                    format!("cannot multiply `{left}` by `{right}`"),
                    agreement(&left, &right, true),
                )
            })
        })
    }

    fn mismatch(&self, span: Range<usize>, message: String, from: &str, to: &str) -> Diagnostic {
        self.mixed_product(&span)
            .unwrap_or_else(|| fault(self.where_used(span), message, conversion(from, to)))
    }

    fn wrong_elements(&self) -> Option<Diagnostic> {
        let [from, scalar] = self.quotes()[..] else { return None };
        let to = Shape { scalar: Shape::of(scalar)?.scalar, ..Shape::of(from)? }.name();
        let message = format!("this is `{from}`, but `{to}` is needed here");
        Some(self.mismatch(self.value(), message, from, &to))
    }

    fn wrong_value(&self) -> Option<Diagnostic> {
        let [from, to] = self.quotes()[..] else { return None };
        let (text, span) = (self.text, self.value());
        let first = text.token_at(span.start);
        let message = match text.declaration_around(first) {
            Some(function) if text.word_before(first) == "return" => {
                format!("this returns `{from}`, but {} must return `{to}`", quoted(function.name))
            }
            _ => format!("this is `{from}`, but `{to}` is needed here"),
        };
        Some(self.mismatch(span, message, from, to))
    }

    fn wrong_initializer(&self) -> Option<Diagnostic> {
        let [name, to, from] = self.quotes()[..] else { return None };
        let message = format!("{} is declared as `{to}`, but is given `{from}`", quoted(name));
        let statement =
            self.text.span_of(self.token()..self.text.statement_around(self.token()).end);
        Some(self.mismatch(statement, message, from, to))
    }

    fn wrong_cast(&self) -> Option<Diagnostic> {
        let (from, to) = self.message.strip_prefix("cannot cast a ")?.split_once(" to a ")?;
        let message = format!("cannot make `{to}` from `{from}` alone");
        Some(self.mismatch(self.span.clone(), message, from, to))
    }

    fn wrong_argument(&self) -> Option<Diagnostic> {
        let (function, (_, given)) = (*self.quotes().first()?, self.typed_labels().next()?);
        let allowed = self.notes.iter().filter_map(|note| note.strip_prefix("allowed type: "));
        let allowed: Vec<_> = allowed.filter_map(Shape::of).collect();
        let distance = |it: &&Shape| {
            Shape::of(given).map(|have| (it.size.abs_diff(have.size), it.scalar != have.scalar))
        };
        let nearest = allowed.iter().min_by_key(distance);
        let message = format!("`{function}` cannot take `{given}` here");
        Some(self.mismatch(
            self.value(),
            message,
            given,
            &nearest.map(|it| it.name()).unwrap_or_default(),
        ))
    }

    fn unlike_arguments(&self) -> Option<Diagnostic> {
        let function = *self.quotes().first()?;
        let [(later_span, later), (earlier_span, earlier)] =
            &self.typed_labels().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let product = self.mixed_product(earlier_span).or_else(|| self.mixed_product(later_span));
        let message = format!("`{function}` cannot take `{earlier}` together with `{later}`");
        product.or_else(|| {
            Some(fault(self.where_used(self.value()), message, agreement(earlier, later, false)))
        })
    }
}
