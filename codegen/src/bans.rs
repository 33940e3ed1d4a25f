//! What drivers disagree on, and so must not decide the state.

use naga::BinaryOperator::{And, Divide, Modulo, ShiftLeft, ShiftRight};
use naga::{
    Block, Expression, Handle, Literal, MathFunction, ScalarKind, Span, Statement, TypeInner,
};

use crate::program::Scope;

/// Each use of something banned, and a name for it.
pub fn find(scope: Scope) -> Vec<(Span, &'static str)> {
    let expressions = &scope.function.expressions;
    let banned = |(value, _)| Some((expressions.get_span(value), in_expression(scope, value)?));
    let mut found: Vec<_> = expressions.iter().filter_map(banned).collect();
    for (local, variable) in scope.function.local_variables.iter() {
        if matches!(scope.program.module.types[variable.ty].inner, TypeInner::Array { .. }) {
            found.push((scope.function.local_variables.get_span(local), "a local array"));
        }
    }
    in_block(scope, &scope.function.body, &mut found);
    found.retain(|(span, _)| span.is_defined());
    found
}

fn in_expression(scope: Scope, value: Handle<Expression>) -> Option<&'static str> {
    let scalar = scope.type_of(value).scalar();
    let is_float = scalar.is_some_and(|it| it.kind == ScalarKind::Float);
    Some(match scope.function.expressions[value] {
        _ if is_float && !scope.name().starts_with("estimate_") => {
            "a float outside an `estimate_` function"
        }
        _ if scalar.is_some_and(|it| it.width == 8) => "a 64-bit number",
        Expression::Binary { op: Divide | Modulo, .. } if !is_float => "integer division",
        Expression::Binary { op: ShiftLeft | ShiftRight, right, .. } if !is_small(scope, right) => {
            "a shift that is not masked by 31"
        }
        Expression::Math { fun: MathFunction::Dot, .. } => "`dot`",
        Expression::AtomicResult { .. } if scope.info[value].ref_count > 0 => "an atomic's result",
        Expression::SubgroupOperationResult { .. } | Expression::SubgroupBallotResult => {
            "a subgroup operation"
        }
        _ => return None,
    })
}

/// Whether a shift count is a constant below 32, or masked by one.
fn is_small(scope: Scope, count: Handle<Expression>) -> bool {
    let expressions = &scope.function.expressions;
    match &expressions[count] {
        Expression::Literal(Literal::U32(bits)) => *bits < 32,
        // naga refuses one that is too large.
        Expression::Constant(_) => true,
        Expression::Splat { value, .. } => is_small(scope, *value),
        Expression::Compose { components, .. } => components.iter().all(|it| is_small(scope, *it)),
        Expression::Binary { op: And, right, .. } => {
            !matches!(expressions[*right], Expression::Constant(_)) && is_small(scope, *right)
        }
        _ => false,
    }
}

fn in_block(scope: Scope, block: &Block, found: &mut Vec<(Span, &'static str)>) {
    for (statement, &span) in block.span_iter() {
        match statement {
            Statement::Block(inner) => in_block(scope, inner, found),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                [first, second].into_iter().for_each(|inner| in_block(scope, inner, found));
            }
            Statement::Switch { .. } => found.push((span, "`switch`")),
            Statement::Store { pointer, .. }
                if matches!(scope.function.expressions[*pointer], Expression::Access { .. })
                    && matches!(scope.type_of(*pointer), TypeInner::ValuePointer { .. }) =>
            {
                found.push((span, "a store to a variable component"));
            }
            _ => {}
        }
    }
}
