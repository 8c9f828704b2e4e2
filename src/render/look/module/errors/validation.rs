//! The complaints of the compiler's validator, which names expressions and types by number.

use std::ops::Range;

use wgpu::naga::common::wgsl::TypeContext;
use wgpu::naga::proc::ResolveContext;
use wgpu::naga::valid::{
    CallError, ComposeError, EntryPointError, ExpressionError, FunctionError, ValidationError,
};
use wgpu::naga::{self, AddressSpace, BinaryOperator, Expression, Handle, Statement, TypeInner};

use super::common::{OWN_BINDING, blame_for_engine, fault};
use super::types::{Shape, agreement, conversion, respell};
use crate::assets::{Diagnostic, counted, quoted};
use crate::render::look::module::ir::{called_from, range, statements};
use crate::render::look::module::text::Text;

pub(in super::super) fn of_validation(
    text: &Text,
    module: &naga::Module,
    error: &naga::WithSpan<ValidationError>,
) -> Diagnostic {
    // The innermost span says the most.
    let spans = error.spans().map(|(span, _)| range(*span));
    let span = spans.filter(|span| text.is_own(span)).last().unwrap_or_default();
    let explained = match error.as_inner() {
        ValidationError::Function { handle, source, .. } => {
            Scope::new(text, module, &module.functions[*handle], &span).explain(source)
        }
        ValidationError::EntryPoint { name, source, .. } => {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name);
            entry.and_then(|entry| match source {
                EntryPointError::Function(source) => {
                    Scope::new(text, module, &entry.function, &span).explain(source)
                }
                EntryPointError::ForbiddenStageOperations => out_of_stage(text, module, entry),
                _ => None,
            })
        }
        ValidationError::GlobalVariable { handle, .. } => {
            Some(bad_global(module, &module.global_variables[*handle], span.clone()))
        }
        _ => None,
    };
    let fault = explained.unwrap_or_else(|| in_its_own_words(text, error.as_inner(), span));
    if text.is_own(&fault.span) { fault } else { blame_for_engine(text, &fault.message) }
}

/// The last cause, less the numbers and the Rust in it.
fn in_its_own_words(text: &Text, error: &dyn std::error::Error, span: Range<usize>) -> Diagnostic {
    let causes = std::iter::successors(Some(error), |error| error.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    if cause.contains("Capabilities") {
        let named = (0..text.token_at(text.own_end()))
            .find(|&at| cause.contains(&format!("`{}`", text.word(at))));
        let span = named.map_or(span, |at| text.span(at));
        return Diagnostic::error(span, "a look cannot use this, since not every adapter has it");
    }
    if cause.starts_with("Abstract types") {
        let message = "this fraction is used together with an integer";
        return Diagnostic::error(span, message).help("convert the integer with `f32(…)`");
    }
    let is_handle = |word: &&str| word.trim_start_matches("Some(").starts_with('[');
    let words: Vec<_> = cause.split(' ').filter(|word| !is_handle(word)).collect();
    Diagnostic::error(span, words.join(" "))
}

fn bad_global(
    module: &naga::Module,
    global: &naga::GlobalVariable,
    span: Range<usize>,
) -> Diagnostic {
    let is_resource = matches!(
        module.types[global.ty].inner,
        TypeInner::Image { .. } | TypeInner::Sampler { .. }
    );
    let (message, help) = match global.space {
        AddressSpace::Handle if !is_resource => (
            "a variable outside a function needs an address space",
            "write `var<private>`, or `const`",
        ),
        AddressSpace::Private | AddressSpace::WorkGroup => (
            "a variable cannot have this type or value",
            "use numbers, or arrays and structs of them",
        ),
        _ => OWN_BINDING,
    };
    Diagnostic::error(span, message).help(help)
}

/// Finds what an entry point reaches that its stage does not have.
fn out_of_stage(
    text: &Text,
    module: &naga::Module,
    entry: &naga::EntryPoint,
) -> Option<Diagnostic> {
    let why_not = |word: &str| {
        let is_for_pixels = matches!(word, "discard" | "textureSample" | "textureSampleBias")
            || ["dpdx", "dpdy", "fwidth"].iter().any(|start| word.starts_with(start));
        match word {
            "workgroupBarrier" | "storageBarrier" | "textureBarrier" | "workgroupUniformLoad" => {
                Some("is only for compute shaders")
            }
            _ if is_for_pixels && entry.stage == naga::ShaderStage::Vertex => {
                Some("is only for pixels, and this runs for the corners of a wedge")
            }
            _ => None,
        }
    };
    let spans = called_from(module, [&entry.function])
        .into_iter()
        .map(|it| range(module.functions.get_span(it)));
    spans.filter(|span| text.is_own(span)).flat_map(|span| text.tokens_in(&span)).find_map(|at| {
        let message = format!("`{}` {}", text.word(at), why_not(text.word(at))?);
        Some(Diagnostic::error(text.span(at), message))
    })
}

/// The function that is at fault.
struct Scope<'a> {
    text: &'a Text<'a>,
    module: &'a naga::Module,
    function: &'a naga::Function,
    types: naga::front::Typifier,
    /// Where the validator points.
    span: Range<usize>,
}

impl<'a> Scope<'a> {
    fn new(
        text: &'a Text,
        module: &'a naga::Module,
        function: &'a naga::Function,
        span: &Range<usize>,
    ) -> Self {
        let context =
            ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut types = naga::front::Typifier::new();
        if let Some((last, _)) = function.expressions.iter().next_back() {
            // If this fails, the validator has said so, and has named no expression that is asked for.
            let _ = types.grow(last, &function.expressions, &context);
        }
        Self { text, module, function, types, span: span.clone() }
    }

    fn name_of(&self, ty: Handle<naga::Type>) -> String {
        respell(&self.module.to_ctx().type_to_string(ty))
    }

    fn type_of(&self, expression: Handle<Expression>) -> String {
        respell(&self.module.to_ctx().type_resolution_to_string(&self.types[expression]))
    }

    fn type_behind(&self, pointer: Handle<Expression>) -> Option<String> {
        let base = self.types.get(pointer, &self.module.types).pointer_base_type()?;
        Some(respell(&self.module.to_ctx().type_resolution_to_string(&base)))
    }

    fn here(&self, message: String, help: Option<String>) -> Option<Diagnostic> {
        Some(fault(self.span.clone(), message, help))
    }

    /// The place of the first statement that `is_it` picks. A variable's value has none of its own.
    fn place_of(&self, is_it: impl Fn(&Statement) -> bool) -> Range<usize> {
        let found = statements(vec![&self.function.body]).find(|(statement, _)| is_it(statement));
        found.map_or(self.span.clone(), |(_, span)| range(span))
    }

    fn explain(&self, error: &FunctionError) -> Option<Diagnostic> {
        match *error {
            FunctionError::Expression { handle, ref source } => self.expression(handle, source),
            FunctionError::InvalidCall { function, ref error } => self.call(function, error),
            FunctionError::InvalidReturnType { expression, expected_ty } => {
                Some(self.wrong_return(expression, expected_ty))
            }
            FunctionError::InvalidIfType(value) => Some(self.wrong_condition(value)),
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let (to, from) = (self.type_behind(pointer)?, self.type_of(value));
                let span = self.place_of(
                    |it| matches!(*it, Statement::Store { value: stored, .. } if stored == value),
                );
                // `&&` and `||` keep their result in a variable with no name.
                let message = match self.function.expressions[pointer] {
                    Expression::LocalVariable(it)
                        if self.function.local_variables[it].name.is_none() =>
                    {
                        format!("`&&` and `||` take `bool`, not `{from}`")
                    }
                    _ => format!("cannot assign `{from}` to `{to}`"),
                };
                Some(fault(span, message, conversion(&from, &to)))
            }
            FunctionError::InvalidStorePointer(_) => {
                self.here("this can only be read".into(), Some("copy it to a `var`".into()))
            }
            _ => None,
        }
    }

    fn wrong_return(
        &self,
        value: Option<Handle<Expression>>,
        wanted: Option<Handle<naga::Type>>,
    ) -> Diagnostic {
        let name = quoted(self.function.name.as_deref().unwrap_or_default());
        let span =
            self.place_of(|it| matches!(*it, Statement::Return { value: given } if given == value));
        let (given, wanted) = (value.map(|it| self.type_of(it)), wanted.map(|it| self.name_of(it)));
        let (given, Some(wanted)) = (given.clone(), wanted) else {
            let given = given.unwrap_or_default();
            let message = format!("this returns `{given}`, but {name} declares no result");
            return Diagnostic::error(span, message)
                .help(format!("add `-> {given}` after its parameters"));
        };
        match given {
            Some(given) => {
                let message = format!("this returns `{given}`, but {name} must return `{wanted}`");
                fault(span, message, conversion(&given, &wanted))
            }
            None if span.is_empty() => {
                let last = self.span.end.saturating_sub(1)..self.span.end;
                let message =
                    format!("{name} must return `{wanted}`, but has no `return` at its end");
                Diagnostic::error(last, message)
                    .help("add one, even after a loop that always returns")
            }
            None => Diagnostic::error(
                span,
                format!("this returns nothing, but {name} must return `{wanted}`"),
            ),
        }
    }

    fn wrong_condition(&self, value: Handle<Expression>) -> Diagnostic {
        let span = self.place_of(|it| match *it {
            Statement::If { condition, .. } => condition == value,
            Statement::Loop { break_if, .. } => break_if == Some(value),
            _ => false,
        });
        let tokens = self.text.tokens_in(&span);
        let head = tokens.start..self.text.statement_around(tokens.start).end;
        let given = self.type_of(value);
        let message = format!("a condition must be `bool`, but this is `{given}`");
        fault(self.text.span_of(head), message, conversion(&given, "bool"))
    }

    fn call(&self, called: Handle<naga::Function>, error: &CallError) -> Option<Diagnostic> {
        let function = &self.module.functions[called];
        let name = quoted(function.name.as_deref()?);
        let parameter = |it: &naga::FunctionArgument| {
            format!("{}: {}", it.name.as_deref().unwrap_or_default(), self.name_of(it.ty))
        };
        match *error {
            CallError::ArgumentCount { required, seen } => {
                let all: Vec<_> = function.arguments.iter().map(parameter).collect();
                let message =
                    format!("{name} takes {}, but is given {seen}", counted(required, "argument"));
                self.here(message, Some(format!("it takes `({})`", all.join(", "))))
            }
            CallError::ArgumentType { index, required, seen_expression } => {
                let (given, wanted) = (self.type_of(seen_expression), self.name_of(required));
                let span = self.place_of(|it| {
                    matches!(it, Statement::Call { function, arguments, .. } if *function == called && arguments.get(index) == Some(&seen_expression))
                });
                let message = format!(
                    "{name} takes `{}`, but is given `{given}`",
                    parameter(&function.arguments[index])
                );
                Some(fault(span, message, conversion(&given, &wanted)))
            }
            _ => None,
        }
    }

    fn expression(
        &self,
        handle: Handle<Expression>,
        error: &ExpressionError,
    ) -> Option<Diagnostic> {
        match (error, &self.function.expressions[handle]) {
            (
                ExpressionError::InvalidBinaryOperandTypes { .. },
                &Expression::Binary { op, left, right },
            ) => self.wrong_operands(op, left, right),
            (&ExpressionError::InvalidUnaryOperandType(operator, operand), _) => {
                let (sign, given) =
                    (self.text.word(self.text.token_at(self.span.start)), self.type_of(operand));
                let help = conversion(&given, "bool")
                    .filter(|_| operator == naga::UnaryOperator::LogicalNot);
                self.here(format!("`{sign}` cannot take `{given}`"), help)
            }
            (ExpressionError::Compose(error), Expression::Compose { ty, components }) => {
                self.wrong_parts(*ty, components, error)
            }
            (&ExpressionError::InvalidIndexType(index), _) => {
                let given = self.type_of(index);
                self.here(
                    format!("an index must be `i32` or `u32`, but this is `{given}`"),
                    conversion(&given, "i32"),
                )
            }
            (
                ExpressionError::SelectValuesTypeMismatch { .. },
                &Expression::Select { accept, reject, .. },
            ) => {
                let (first, second) = (self.type_of(reject), self.type_of(accept));
                let message = format!("`select` cannot take `{first}` together with `{second}`");
                self.here(message, agreement(&first, &second, false))
            }
            (
                ExpressionError::SelectConditionNotABool { .. },
                &Expression::Select { condition, .. },
            ) => {
                let message = format!(
                    "`select` cannot take `{}` as its condition here",
                    self.type_of(condition)
                );
                self.here(
                    message,
                    Some("the order is `select(if_false, if_true, condition)`".into()),
                )
            }
            (ExpressionError::IndexOutOfBounds(_, index), _) => {
                self.here(format!("the index {index} is out of bounds"), None)
            }
            (ExpressionError::ShiftAmountTooLarge { .. }, _) => {
                self.here("a shift must be of fewer than 32 bits".into(), None)
            }
            _ => None,
        }
    }

    fn wrong_operands(
        &self,
        operator: BinaryOperator,
        left: Handle<Expression>,
        right: Handle<Expression>,
    ) -> Option<Diagnostic> {
        use BinaryOperator as Op;
        // The front end makes a vector of a scalar that stands beside one.
        let as_written = |operand| match self.function.expressions[operand] {
            Expression::Splat { value, .. }
                if self.function.expressions.get_span(operand)
                    == self.function.expressions.get_span(value) =>
            {
                value
            }
            _ => operand,
        };
        let (a, b) = (self.type_of(as_written(left)), self.type_of(as_written(right)));
        let (message, is_arithmetic) = match operator {
            Op::Add => (format!("cannot add `{b}` to `{a}`"), true),
            Op::Subtract => (format!("cannot subtract `{b}` from `{a}`"), true),
            Op::Multiply => (format!("cannot multiply `{a}` by `{b}`"), true),
            Op::Divide | Op::Modulo => (format!("cannot divide `{a}` by `{b}`"), true),
            Op::ShiftLeft | Op::ShiftRight => (format!("cannot shift `{a}` by `{b}`"), false),
            Op::And | Op::InclusiveOr | Op::ExclusiveOr | Op::LogicalAnd | Op::LogicalOr => {
                (format!("cannot combine the bits of `{a}` and `{b}`"), false)
            }
            _ => (format!("cannot compare `{a}` with `{b}`"), false),
        };
        let power =
            (operator == Op::ExclusiveOr).then(|| "for a power write `pow(x, y)`".to_owned());
        self.here(message, agreement(&a, &b, is_arithmetic).or(power))
    }

    fn wrong_parts(
        &self,
        ty: Handle<naga::Type>,
        parts: &[Handle<Expression>],
        error: &ComposeError,
    ) -> Option<Diagnostic> {
        let name = self.name_of(ty);
        match *error {
            ComposeError::ComponentCount { given, expected } => {
                let types: Vec<_> =
                    parts.iter().map(|&part| format!("`{}`", self.type_of(part))).collect();
                let message = format!(
                    "`{name}` takes {}, but is given {given}",
                    counted(expected, "component")
                );
                self.here(
                    message,
                    (types.len() <= 4).then(|| format!("its arguments are {}", types.join(", "))),
                )
            }
            ComposeError::ComponentType { index } => {
                let given = self.type_of(parts[index as usize]);
                let wanted = match &self.module.types[ty].inner {
                    TypeInner::Struct { members, .. } => {
                        Some(self.name_of(members[index as usize].ty))
                    }
                    TypeInner::Array { base, .. } => Some(self.name_of(*base)),
                    _ => Shape::of(&name)
                        .zip(Shape::of(&given))
                        .map(|(whole, part)| Shape { size: part.size, ..whole }.name()),
                };
                let message = format!("`{name}` cannot take `{given}` as argument {}", index + 1);
                self.here(message, wanted.and_then(|wanted| conversion(&given, &wanted)))
            }
            ComposeError::Type(_) => self.here(format!("`{name}` cannot be constructed"), None),
        }
    }
}
