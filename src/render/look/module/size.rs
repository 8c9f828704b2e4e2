//! Limits on what a driver must compile once every call is inlined. Past them it takes minutes
//! and gigabytes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wgpu::naga::MathFunction::{Cos, Exp, Exp2, Log, Log2, Pow, Sin, Tan};
use wgpu::naga::{self, ArraySize, Block, Expression, Function, Handle, Statement, TypeInner};

use super::compiled::Compiled;
use super::ir::{blocks, called_from, indexed_at_run_time, range};
use super::tables::Tables;
use super::text::Text;
use crate::assets::{Diagnostic, Error};

/// The most numbers in one value.
pub(super) const VALUE_NUMBERS: u64 = 65_536;
/// The most numbers in an array whose index is not a constant. The driver's time grows with the
/// square of that count, so it is the squares that are summed where there are several.
const INDEXED_NUMBERS: u64 = 1024;
/// The most operations on single numbers.
const OPERATIONS: u64 = 120_000;
/// The most branches and loops within one another.
const LEVELS: u64 = 500;

// What these cost to compile, in operations. A driver unrolls only small loops, so their turns add no more.
const LOOP: u64 = 250;
const BRANCH: u64 = 10;
const TEXTURE_READ: u64 = 200;
const TRANSCENDENTAL: u64 = 16;

#[derive(Clone, Copy, Default)]
struct Cost {
    operations: u64,
    /// The sum of the squares of the indexed arrays' sizes.
    indexed: u64,
    levels: u64,
}

/// Measures functions in an order where each follows those that it calls.
struct Scales<'a> {
    compiled: &'a Compiled,
    tables: &'a Tables<'a>,
    /// How many numbers each type holds.
    numbers: Vec<u64>,
    measured: HashMap<Handle<Function>, Cost>,
    /// Of the private variables, which are not copied by inlining.
    shared: Cost,
    charged_globals: HashSet<Handle<naga::GlobalVariable>>,
    indexed_globals: HashSet<Handle<naga::GlobalVariable>>,
    indexed_tables: HashSet<&'a str>,
}

/// One function, as far as it has been measured.
struct Tally<'a> {
    function: &'a Function,
    info: &'a naga::valid::FunctionInfo,
    cost: Cost,
    indexed: HashSet<Handle<Expression>>,
}

pub(super) fn check(text: &Text, compiled: &Compiled, tables: &Tables) -> Result<(), Error> {
    let mut scales = Scales {
        compiled,
        numbers: Vec::new(),
        measured: HashMap::new(),
        shared: Cost::default(),
        charged_globals: HashSet::new(),
        indexed_globals: HashSet::new(),
        indexed_tables: HashSet::new(),
        tables,
    };
    for (_, ty) in compiled.module.types.iter() {
        scales.numbers.push(scales.numbers_in(&ty.inner));
    }
    let mut functions = called_from(&compiled.module, compiled.roots());
    functions.extend(compiled.idle_hook);
    for handle in functions {
        let function = range(compiled.module.functions.get_span(handle));
        let cost = match scales.measure(handle) {
            Err(mut fault) if text.is_own(&function) => {
                // The compiler keeps no place for some expressions.
                if !text.is_own(&fault.span) {
                    fault.span = text.span_of(text.statement_around(text.token_at(function.start)));
                }
                return Err(text.error(fault));
            }
            // The little that the engine adds to a look is not held against it.
            cost => cost.unwrap_or_default(),
        };
        scales.measured.insert(handle, cost);
    }
    Ok(())
}

pub(super) fn value_is_too_large(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(
        span,
        format!("this passes the limit of {VALUE_NUMBERS} numbers in one value"),
    )
    .help("keep the data in texture.png, and read it with `look_texture`")
}

impl Scales<'_> {
    fn measure(&mut self, handle: Handle<Function>) -> Result<Cost, Diagnostic> {
        let Compiled { module, info, .. } = self.compiled;
        let (function, info) = (&module.functions[handle], &info[handle]);
        let mut tally = Tally { function, info, cost: Cost::default(), indexed: HashSet::new() };
        let limited = |numbers, span| match numbers {
            ..=VALUE_NUMBERS => Ok(numbers),
            _ => Err(value_is_too_large(range(span))),
        };
        for (local, variable) in function.local_variables.iter() {
            let span = function.local_variables.get_span(local);
            tally.cost.operations += limited(self.numbers[variable.ty.index()], span)?;
        }
        for (expression, kind) in function.expressions.iter() {
            let span = function.expressions.get_span(expression);
            let numbers = limited(self.numbers_in(self.behind(&tally, expression)), span)?;
            if let Some(global) = self.private(kind)
                && self.charged_globals.insert(global)
            {
                self.shared.operations += numbers;
            }
        }
        self.block(&function.body, 0, &mut tally)?;
        Ok(tally.cost)
    }

    fn block(&mut self, block: &Block, level: u64, tally: &mut Tally) -> Result<(), Diagnostic> {
        for (statement, &span) in block.span_iter() {
            let size = |&value: &Handle<Expression>| self.numbers_in(self.type_of(tally, value));
            let (operations, inner_level) = match statement {
                Statement::Emit(expressions) => {
                    expressions.clone().try_for_each(|it| self.expression(it, tally))?;
                    continue;
                }
                Statement::Call { function, arguments, .. } => {
                    let (called, copied) = (self.measured[function], arguments.iter().map(size));
                    let operations = 1 + called.operations + copied.sum::<u64>();
                    tally.cost.indexed += called.indexed;
                    (operations, level + called.levels)
                }
                Statement::Store { value, .. } => (size(value), level),
                Statement::If { .. } => (BRANCH, level + 1),
                Statement::Switch { cases, .. } => (BRANCH * cases.len() as u64, level + 1),
                Statement::Loop { .. } => (LOOP, level + 1),
                _ => (1, level),
            };
            tally.cost.operations += operations;
            tally.cost.levels = tally.cost.levels.max(inner_level);
            self.check_total(tally.cost, span)?;
            blocks(statement).into_iter().try_for_each(|it| self.block(it, inner_level, tally))?;
        }
        Ok(())
    }

    fn expression(
        &mut self,
        handle: Handle<Expression>,
        tally: &mut Tally,
    ) -> Result<(), Diagnostic> {
        let expressions = &tally.function.expressions;
        let span = expressions.get_span(handle);
        tally.cost.operations += match expressions[handle] {
            Expression::ImageSample { .. } | Expression::ImageLoad { .. } => TEXTURE_READ,
            // To pick a part of a value costs nothing.
            Expression::AccessIndex { .. } | Expression::Swizzle { .. } => 1,
            Expression::Math { fun: Sin | Cos | Tan | Exp | Exp2 | Log | Log2 | Pow, .. } => {
                TRANSCENDENTAL * self.numbers_in(self.type_of(tally, handle))
            }
            _ => self.numbers_in(self.type_of(tally, handle)),
        };
        if let Some(base) = indexed_at_run_time(expressions, handle)
            && matches!(self.behind(tally, base), TypeInner::Array { .. })
        {
            self.index_into(base, span, tally)?;
        }
        self.check_total(tally.cost, span)
    }

    /// Charges for the whole value that holds an array, the first time that it is indexed.
    fn index_into(
        &mut self,
        mut whole: Handle<Expression>,
        span: naga::Span,
        tally: &mut Tally,
    ) -> Result<(), Diagnostic> {
        let expressions = &tally.function.expressions;
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            expressions[whole]
        {
            whole = base;
        }
        let numbers = self.numbers_in(self.behind(tally, whole));
        match (self.private(&expressions[whole]), &expressions[whole]) {
            _ if let Some(table) = self.tables.read_at(span) => {
                self.shared.indexed +=
                    u64::from(self.indexed_tables.insert(table)) * numbers * numbers;
            }
            (Some(global), _) if self.indexed_globals.insert(global) => {
                self.shared.indexed += numbers * numbers;
            }
            (_, Expression::GlobalVariable(_)) => return Ok(()),
            _ if tally.indexed.insert(whole) => tally.cost.indexed += numbers * numbers,
            _ => {}
        }
        if numbers > INDEXED_NUMBERS {
            let message = format!(
                "this array has {numbers} numbers, and passes the limit of {INDEXED_NUMBERS} for one whose index is not a constant"
            );
            let help = "keep the data in texture.png, or work out each number where it is needed";
            return Err(Diagnostic::error(range(span), message).help(help));
        }
        Ok(())
    }

    fn check_total(&self, cost: Cost, span: naga::Span) -> Result<(), Diagnostic> {
        let (limit, help) = if cost.operations + self.shared.operations > OPERATIONS {
            (
                format!("{OPERATIONS} operations"),
                "each call counts as a copy of the function: make it once, in a loop",
            )
        } else if cost.indexed + self.shared.indexed > INDEXED_NUMBERS * INDEXED_NUMBERS {
            (
                format!(
                    "one array of {INDEXED_NUMBERS} numbers, or sixteen of {}, whose index is not a constant",
                    INDEXED_NUMBERS / 4
                ),
                "keep the data in a texture; an array within a function counts once for each call",
            )
        } else if cost.levels > LEVELS {
            (format!("{LEVELS} branches and loops within one another"), "use `switch` or a loop")
        } else {
            return Ok(());
        };
        let message = format!("with its calls written out, the look passes the limit of {limit}");
        Err(Diagnostic::error(range(span), message).help(help))
    }

    fn private(&self, expression: &Expression) -> Option<Handle<naga::GlobalVariable>> {
        let &Expression::GlobalVariable(global) = expression else { return None };
        let space = self.compiled.module.global_variables[global].space;
        (space == naga::AddressSpace::Private).then_some(global)
    }

    fn type_of<'a>(&'a self, tally: &Tally<'a>, expression: Handle<Expression>) -> &'a TypeInner {
        tally.info[expression].ty.inner_with(&self.compiled.module.types)
    }

    /// The type of an expression, or of what it points to.
    fn behind<'a>(&'a self, tally: &Tally<'a>, expression: Handle<Expression>) -> &'a TypeInner {
        match self.type_of(tally, expression) {
            TypeInner::Pointer { base, .. } => &self.compiled.module.types[*base].inner,
            plain => plain,
        }
    }

    fn numbers_in(&self, ty: &TypeInner) -> u64 {
        match *ty {
            TypeInner::Vector { size, .. } => size as u64,
            TypeInner::Matrix { columns, rows, .. } => columns as u64 * rows as u64,
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                self.numbers[base.index()].saturating_mul(length.get().into())
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|member| self.numbers[member.ty.index()]).sum()
            }
            _ => 1,
        }
    }
}
