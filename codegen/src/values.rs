//! Writes expressions as Rust. Vectors are glam's.

use naga::{
    BinaryOperator, Expression, Handle, Literal, LocalVariable, MathFunction, RelationalFunction,
    ScalarKind, Type, TypeInner, UnaryOperator,
};

use crate::items::{is_by_reference, plain_type, type_name};
use crate::program::{Program, Result, Scope};
use crate::statements::Body;

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

pub fn local_name(scope: Scope, local: Handle<LocalVariable>) -> String {
    format!(
        "{}_var{}",
        scope.function.local_variables[local].name.as_deref().unwrap_or("short"),
        local.index()
    )
}

fn literal(literal: Literal) -> String {
    let text = match literal {
        Literal::I32(value) => format!("{value}i32"),
        Literal::U32(value) => format!("{value}u32"),
        Literal::F32(value) => format!("{value:?}f32"),
        Literal::Bool(value) => value.to_string(),
        other => format!("{other:?}"),
    };
    if text.starts_with('-') { format!("({text})") } else { text }
}

/// The value of a module's constant, which naga has already worked out.
pub fn constant(program: &Program, value: Handle<Expression>) -> String {
    match &program.module.global_expressions[value] {
        Expression::Literal(value) => literal(*value),
        Expression::Compose { ty, components } => {
            compose(program, *ty, components.iter().map(|it| constant(program, *it)).collect())
        }
        other => format!("compile_error!({:?})", format!("a constant cannot be {other:?}")),
    }
}

fn compose(program: &Program, ty: Handle<Type>, parts: Vec<String>) -> String {
    let name = type_name(program, ty);
    match &program.module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            let fields = members.iter().zip(parts).map(|(member, part)| {
                format!("{}: {part}, ", member.name.as_deref().unwrap_or_default())
            });
            format!("({name} {{ {}..Default::default() }})", fields.collect::<String>())
        }
        TypeInner::Vector { size, .. } if *size as usize == parts.len() => {
            format!("{name}::new({})", parts.join(", "))
        }
        _ => format!("{name}::from(({}))", parts.join(", ")),
    }
}

impl Body<'_> {
    /// Rust that can be an operand as it is. For a pointer, it is the place that that points at.
    pub fn value(&self, value: Handle<Expression>) -> Result<String> {
        if let Some(name) = self.bound.get(&value) {
            return Ok(name.clone());
        }
        let (scope, of) = (self.scope, |value| self.value(value));
        let (module, ty) = (&scope.program.module, plain_type(scope.type_of(value)));
        let named = |name: &Option<String>| name.clone().unwrap_or_default();
        let unsupported = || {
            scope.program.source.error(
                scope.function.expressions.get_span(value),
                "this expression has no form on the CPU",
            )
        };
        Ok(match scope.function.expressions[value] {
            Expression::Literal(value) => literal(value),
            Expression::Constant(it) => match &module.constants[it].name {
                Some(name) => name.clone(),
                None => constant(scope.program, module.constants[it].init),
            },
            Expression::Override(it) => named(&module.overrides[it].name),
            Expression::ZeroValue(ty) => format!("<{}>::default()", type_name(scope.program, ty)),
            Expression::FunctionArgument(index) => {
                let name = named(&scope.function.arguments[index as usize].name);
                if is_by_reference(scope.type_of(value)) { format!("(*{name})") } else { name }
            }
            Expression::GlobalVariable(it) => named(&module.global_variables[it].name),
            Expression::LocalVariable(it) => local_name(scope, it),
            Expression::Load { pointer } => of(pointer)?,
            Expression::Access { base, index } => format!("{}[{} as usize]", of(base)?, of(index)?),
            Expression::AccessIndex { base, index } => self.member(base, index as usize)?,
            Expression::Compose { ty, ref components } => compose(
                scope.program,
                ty,
                components.iter().copied().map(of).collect::<Result<_>>()?,
            ),
            Expression::Splat { value, .. } => format!("{ty}::splat({})", of(value)?),
            Expression::Swizzle { size, vector, pattern } => {
                let letters = pattern[..size as usize].iter().map(|&it| COMPONENTS[it as usize]);
                format!("{}.{}()", of(vector)?, letters.collect::<String>())
            }
            Expression::Unary { op: UnaryOperator::Negate, expr } => format!("(-{})", of(expr)?),
            Expression::Unary { expr, .. } => format!("(!{})", of(expr)?),
            Expression::Binary { op, left, right } => self.binary(op, left, right)?,
            Expression::Select { condition, accept, reject } => {
                let function = if self.is_vector(condition) {
                    format!("{ty}::select")
                } else {
                    "select".to_owned()
                };
                format!("{function}({}, {}, {})", of(condition)?, of(accept)?, of(reject)?)
            }
            Expression::Relational { fun: RelationalFunction::All, argument } => {
                format!("{}.all()", of(argument)?)
            }
            Expression::Relational { fun: RelationalFunction::Any, argument } => {
                format!("{}.any()", of(argument)?)
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let rest =
                    [arg1, arg2].into_iter().flatten().map(of).collect::<Result<Vec<_>>>()?;
                math(fun, &ty, &of(arg)?, &rest).ok_or_else(unsupported)?
            }
            Expression::As { expr, kind, convert } => {
                self.cast(expr, kind, convert.is_some(), &ty)?.ok_or_else(unsupported)?
            }
            _ => return Err(unsupported()),
        })
    }

    fn is_vector(&self, value: Handle<Expression>) -> bool {
        matches!(self.scope.type_of(value), TypeInner::Vector { .. })
    }

    fn member(&self, base: Handle<Expression>, index: usize) -> Result<String> {
        let (types, rust) = (&self.scope.program.module.types, self.value(base)?);
        let ty = match self.scope.type_of(base) {
            TypeInner::Pointer { base, .. } => &types[*base].inner,
            other => other,
        };
        Ok(match ty {
            TypeInner::Struct { members, .. } => {
                format!("{rust}.{}", members[index].name.as_deref().unwrap_or_default())
            }
            TypeInner::Array { .. } => format!("{rust}[{index}]"),
            _ => format!("{rust}.{}", COMPONENTS[index]),
        })
    }

    /// Rust's operators check for overflow in tests. WGSL's wrap, but only `wrapping_` functions mean to.
    fn binary(
        &self,
        op: BinaryOperator,
        left: Handle<Expression>,
        right: Handle<Expression>,
    ) -> Result<String> {
        use BinaryOperator::*;
        let (a, b) = (self.value(left)?, self.value(right)?);
        let (symbol, method) = match op {
            Add => ("+", "add"),
            Subtract => ("-", "sub"),
            Multiply => ("*", "mul"),
            Divide => ("/", ""),
            Modulo => ("%", ""),
            Equal => ("==", "eq"),
            NotEqual => ("!=", "ne"),
            Less => ("<", "lt"),
            LessEqual => ("<=", "le"),
            Greater => (">", "gt"),
            GreaterEqual => (">=", "ge"),
            And | LogicalAnd => ("&", ""),
            InclusiveOr | LogicalOr => ("|", ""),
            ExclusiveOr => ("^", ""),
            ShiftLeft => ("<<", ""),
            ShiftRight => (">>", ""),
        };
        Ok(match op {
            Add | Subtract | Multiply if self.scope.name().starts_with("wrapping_") => {
                format!("{a}.wrapping_{method}({b}.spread())")
            }
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual
                if self.is_vector(left) =>
            {
                format!("{a}.cmp{method}({b})")
            }
            _ => format!("({a} {symbol} {b})"),
        })
    }

    fn cast(
        &self,
        value: Handle<Expression>,
        to: ScalarKind,
        converts: bool,
        ty: &str,
    ) -> Result<Option<String>> {
        use ScalarKind::{Bool, Float, Sint, Uint};
        let (from, is_vector) = (self.scope.type_of(value).scalar_kind(), self.is_vector(value));
        Ok(Some(match (&self.scope.function.expressions[value], from, to) {
            (_, Some(Sint | Uint), Float) if !converts && !is_vector => {
                format!("f32::from_bits({} as u32)", self.value(value)?)
            }
            (_, Some(Float), _) | (_, _, Float) if !converts => return Ok(None),
            (_, _, Bool) => return Ok(None),
            // `abs` alone would overflow for the least number.
            (&Expression::Math { fun: MathFunction::Abs, arg, .. }, Some(Sint), Uint) => {
                format!("{}.unsigned_abs()", self.value(arg)?)
            }
            (&Expression::Math { fun: MathFunction::Round, arg, .. }, _, Uint) if !is_vector => {
                format!("round_to_u32({})", self.value(arg)?)
            }
            (_, Some(Bool), _) => format!("{ty}::from({})", self.value(value)?),
            _ if is_vector => format!("{}.as_{}()", self.value(value)?, ty.to_lowercase()),
            _ => format!("({} as {ty})", self.value(value)?),
        }))
    }
}

fn math(function: MathFunction, ty: &str, first: &str, rest: &[String]) -> Option<String> {
    use MathFunction::*;
    let method = match (function, rest) {
        // Unlike Rust's, WGSL's `clamp` lets its bounds cross.
        (Clamp, [low, high]) => return Some(format!("{first}.max({low}).min({high})")),
        (Saturate, _) if ty == "f32" => return Some(format!("{first}.clamp(0.0, 1.0)")),
        (Mix, [second, share]) => {
            return Some(format!("({first} + ({second} - {first}) * {share})"));
        }
        (Fract, _) if ty == "f32" => return Some(format!("{first}.rem_euclid(1.0)")),
        (Sign, _) if ty == "i32" || ty.starts_with('I') => "signum",
        (CountLeadingZeros, _) if ty == "u32" => "leading_zeros",
        (CountOneBits, _) if ty == "u32" => "count_ones",
        (CountTrailingZeros, _) if ty == "u32" => "trailing_zeros",
        (Round, _) if ty == "f32" => "round_ties_even",
        (Abs, _) => "abs",
        (Min, _) => "min",
        (Max, _) => "max",
        (Sqrt, _) => "sqrt",
        (Exp, _) => "exp",
        (Log, _) => "ln",
        (Length, _) => "length",
        (Normalize, _) => "normalize",
        _ => return None,
    };
    Some(format!("{first}.{method}({})", rest.join(", ")))
}
