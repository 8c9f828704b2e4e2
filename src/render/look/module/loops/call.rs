//! Follows those numbers in one call of a function that are the same for every pixel.

use std::collections::BTreeMap;

use wgpu::naga::{self, Expression, Function, Handle, Literal, LocalVariable, Statement};

use super::arithmetic::{self, Value};
use crate::render::look::module::ir::{blocks, statements};

/// The variables whose values are known at some point. Each holds a single number.
pub(super) type Known = BTreeMap<Handle<LocalVariable>, Literal>;

pub(super) struct Call<'a> {
    module: &'a naga::Module,
    function: &'a Function,
    arguments: Vec<Value>,
    /// Each expression's value when it was last worked out.
    results: Vec<Value>,
    /// How many conditions have been worked out to a known value.
    pub decisions: usize,
}

impl<'a> Call<'a> {
    pub fn new(module: &'a naga::Module, function: &'a Function, arguments: Vec<Value>) -> Self {
        let results = vec![None; function.expressions.len()];
        Self { module, function, arguments, results, decisions: 0 }
    }

    pub fn known_at_start(&self) -> Known {
        let start = |local: &LocalVariable| match local.init {
            Some(init) => self.value(init),
            None => self.zero(local.ty),
        };
        let locals = self.function.local_variables.iter();
        locals.filter_map(|(handle, local)| Some((handle, start(local)?))).collect()
    }

    pub fn value(&self, expression: Handle<Expression>) -> Value {
        match self.function.expressions[expression] {
            Expression::Literal(literal) => Some(literal),
            Expression::ZeroValue(ty) => self.zero(ty),
            Expression::FunctionArgument(index) => *self.arguments.get(index as usize)?,
            Expression::Constant(constant) => {
                match self.module.global_expressions[self.module.constants[constant].init] {
                    Expression::Literal(literal) => Some(literal),
                    _ => None,
                }
            }
            _ => self.results[expression.index()],
        }
    }

    pub fn truth(&self, condition: Handle<Expression>) -> Option<bool> {
        self.value(condition).map(|value| value == Literal::Bool(true))
    }

    /// Takes a statement as one step: of one with blocks, it forgets all that they may change.
    /// Gives a measure of the work.
    pub fn step(&mut self, statement: &Statement, known: &mut Known) -> usize {
        match *statement {
            Statement::Emit(ref expressions) => {
                for expression in expressions.clone() {
                    let result = self.work_out(expression, known);
                    self.decisions += usize::from(matches!(result, Some(Literal::Bool(_))));
                    self.results[expression.index()] = result;
                }
                expressions.clone().count()
            }
            Statement::Store { pointer, value } => {
                self.set(pointer, self.value(value), known);
                1
            }
            _ => {
                let within = statements(blocks(statement)).map(|(inner, _)| inner);
                within.chain([statement]).map(|it| self.forget_written(it, known)).count()
            }
        }
    }

    fn forget_written(&self, statement: &Statement, known: &mut Known) {
        let pointers = match statement {
            Statement::Store { pointer, .. } => std::slice::from_ref(pointer),
            Statement::Call { arguments, .. } => arguments,
            _ => &[],
        };
        pointers.iter().for_each(|&pointer| self.set(pointer, None, known));
    }

    fn set(&self, pointer: Handle<Expression>, value: Value, known: &mut Known) {
        if let Expression::LocalVariable(local) = self.function.expressions[pointer] {
            match value {
                Some(value) => known.insert(local, value),
                None => known.remove(&local),
            };
        }
    }

    fn work_out(&self, expression: Handle<Expression>, known: &Known) -> Value {
        match self.function.expressions[expression] {
            Expression::Load { pointer } => match self.function.expressions[pointer] {
                Expression::LocalVariable(local) => known.get(&local).copied(),
                _ => None,
            },
            Expression::Unary { op, expr } => arithmetic::unary(op, self.value(expr)?),
            Expression::Binary { op, left, right } => {
                arithmetic::binary(op, self.value(left)?, self.value(right)?)
            }
            Expression::As { expr, kind, convert: Some(_) } => {
                arithmetic::convert(self.value(expr)?, kind)
            }
            _ => None,
        }
    }

    fn zero(&self, ty: Handle<naga::Type>) -> Value {
        match self.module.types[ty].inner {
            naga::TypeInner::Scalar(scalar) => Literal::zero(scalar),
            _ => None,
        }
    }
}
