//! WGSL's arithmetic on single numbers. A result is `None` where adapters may differ.

use wgpu::naga::{BinaryOperator, Literal, ScalarKind, UnaryOperator};

/// A number, if it is known.
pub(super) type Value = Option<Literal>;

pub(super) fn unary(operator: UnaryOperator, operand: Literal) -> Value {
    match (operator, operand) {
        (UnaryOperator::Negate, Literal::I32(a)) => Some(Literal::I32(a.wrapping_neg())),
        (UnaryOperator::Negate, Literal::F32(a)) => Some(Literal::F32(-a)),
        (UnaryOperator::LogicalNot, Literal::Bool(a)) => Some(Literal::Bool(!a)),
        _ => None,
    }
}

pub(super) fn binary(operator: BinaryOperator, left: Literal, right: Literal) -> Value {
    let (a, b) = (exactly(left)?, exactly(right)?);
    // A driver may round a sum another way, and then step past the number that it was to meet.
    let is_whole = !matches!(left, Literal::F32(_));
    let truth = match operator {
        BinaryOperator::Less => a < b,
        BinaryOperator::LessEqual => a <= b,
        BinaryOperator::Greater => a > b,
        BinaryOperator::GreaterEqual => a >= b,
        BinaryOperator::Equal if is_whole => a == b,
        BinaryOperator::NotEqual if is_whole => a != b,
        _ => {
            return match left {
                Literal::F32(_) => real(operator, a as f32, b as f32).map(Literal::F32),
                Literal::I32(_) => Some(Literal::I32(whole(operator, a as i64, b as i64)? as i32)),
                Literal::U32(_) => Some(Literal::U32(whole(operator, a as i64, b as i64)? as u32)),
                _ => None,
            };
        }
    };
    Some(Literal::Bool(truth))
}

pub(super) fn convert(operand: Literal, kind: ScalarKind) -> Value {
    let number = exactly(operand)?;
    let fits = |least: f64, most: f64| (least..=most).contains(&number);
    match kind {
        ScalarKind::Float => Some(Literal::F32(number as f32)),
        ScalarKind::Sint if fits(i32::MIN.into(), i32::MAX.into()) => {
            Some(Literal::I32(number as i32))
        }
        ScalarKind::Uint if fits(0.0, u32::MAX.into()) => Some(Literal::U32(number as u32)),
        _ => None,
    }
}

fn exactly(literal: Literal) -> Option<f64> {
    match literal {
        Literal::F32(number) => Some(number.into()),
        Literal::I32(number) => Some(number.into()),
        Literal::U32(number) => Some(number.into()),
        _ => None,
    }
}

fn real(operator: BinaryOperator, a: f32, b: f32) -> Option<f32> {
    let result = match operator {
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide => a / b,
        _ => return None,
    };
    (result.is_normal() || result == 0.0).then_some(result)
}

/// The low 32 bits of the result are right.
fn whole(operator: BinaryOperator, a: i64, b: i64) -> Option<i64> {
    match operator {
        BinaryOperator::Add => Some(a + b),
        BinaryOperator::Subtract => Some(a - b),
        BinaryOperator::Multiply => Some(a.wrapping_mul(b)),
        BinaryOperator::Divide => a.checked_div(b),
        BinaryOperator::Modulo if a >= 0 && b > 0 => Some(a % b),
        BinaryOperator::And => Some(a & b),
        BinaryOperator::ShiftLeft if b < 32 => Some(a << b),
        BinaryOperator::ShiftRight if b < 32 => Some(a >> b),
        _ => None,
    }
}
