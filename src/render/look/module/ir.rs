//! Walking through naga's form of a module.

use std::{collections::BTreeSet, ops::Range};

use wgpu::naga::{self, Arena, Block, Expression, Function, Handle, Statement};

/// Empty if the compiler kept no place.
pub(super) fn range(span: naga::Span) -> Range<usize> {
    span.to_range().unwrap_or_default()
}

/// What an expression such as `a[i]` indexes, unless the index is a constant.
pub(super) fn indexed_at_run_time(
    expressions: &Arena<Expression>,
    handle: Handle<Expression>,
) -> Option<Handle<Expression>> {
    let Expression::Access { base, index } = expressions[handle] else { return None };
    let is_constant =
        matches!(expressions[index], Expression::Literal(_) | Expression::Constant(_));
    (!is_constant).then_some(base)
}

/// The blocks that lie directly in a statement.
pub(super) fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => vec![],
    }
}

/// Every statement in these blocks, however deep, with its place.
pub(super) fn statements(mut open: Vec<&Block>) -> impl Iterator<Item = (&Statement, naga::Span)> {
    let each_block = std::iter::from_fn(move || {
        let block = open.pop()?;
        open.extend(block.iter().flat_map(blocks));
        Some(block)
    });
    each_block.flat_map(|block| block.span_iter().map(|(statement, &span)| (statement, span)))
}

/// The functions that these call, directly or not.
pub(super) fn called_from<'a>(
    module: &'a naga::Module,
    callers: impl IntoIterator<Item = &'a Function>,
) -> BTreeSet<Handle<Function>> {
    let (mut called, mut open) = (BTreeSet::new(), Vec::from_iter(callers));
    while let Some(caller) = open.pop() {
        for (statement, _) in statements(vec![&caller.body]) {
            if let &Statement::Call { function, .. } = statement
                && called.insert(function)
            {
                open.push(&module.functions[function]);
            }
        }
    }
    called
}
