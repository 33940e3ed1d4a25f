//! Literals, variables, and the parts of composite values.

use wgpu::naga::{Expression, Handle, Literal, Module, RelationalFunction, ScalarKind, TypeInner};

use super::{Frame, Lowered, Lowerer, Value, Variables};
use crate::behaviour::graph::Node;
use crate::behaviour::op::{Op, TRUE};
use crate::behaviour::source;

type Operand<'a, 'b> = &'b mut dyn FnMut(&mut Lowerer<'a>, Handle<Expression>) -> Lowered;

impl<'a> Lowerer<'a> {
    /// An expression's value, from when it was last emitted.
    pub(super) fn value(
        &mut self,
        frame: &Frame<'a>,
        handle: Handle<Expression>,
        variables: &mut Variables,
    ) -> Lowered {
        frame.values[handle.index()]
            .clone()
            .map_or_else(|| self.expression(frame, handle, variables), Ok)
    }

    pub(super) fn values(
        &mut self,
        frame: &Frame<'a>,
        handles: &[Handle<Expression>],
        variables: &mut Variables,
    ) -> Lowered<Vec<Value>> {
        handles.iter().map(|&it| self.value(frame, it, variables)).collect()
    }

    pub(super) fn expression(
        &mut self,
        frame: &Frame<'a>,
        handle: Handle<Expression>,
        all: &mut Variables,
    ) -> Lowered {
        let expressions = &frame.function.expressions;
        self.reach(frame, expressions.get_span(handle));
        self.spend(1)?;
        let mut operand = |it: &mut Self, handle| it.value(frame, handle, all);
        Ok(match expressions[handle] {
            Expression::FunctionArgument(index) => frame.arguments[index as usize].clone(),
            Expression::LocalVariable(it) => {
                Value::Pointer(frame.first_local + it.index(), [].into())
            }
            Expression::GlobalVariable(it) => {
                let first = if frame.is_own { source::library().global_variables.len() } else { 0 };
                Value::Pointer(first + it.index(), [].into())
            }
            Expression::Load { pointer } => match operand(self, pointer)? {
                Value::Pointer(at, indices) => indices
                    .iter()
                    .fold(all[at].clone(), |it, &index| it.part(&mut self.graph, index)),
                value => value,
            },
            Expression::Access { base, index } => {
                let (base, index) = (operand(self, base)?, operand(self, index)?.node());
                self.access(&base, index)
            }
            Expression::AccessIndex { base, index } => {
                let (base, index) = (operand(self, base)?, self.graph.constant(index));
                self.access(&base, index)
            }
            Expression::Swizzle { size, vector, pattern } => {
                let vector = operand(self, vector)?;
                pattern[..size as usize]
                    .iter()
                    .map(|&it| vector.parts()[it as usize].clone())
                    .collect()
            }
            Expression::Unary { op, expr } => {
                let operands = [operand(self, expr)?];
                self.each_word(&operands, &mut |it, words| Ok(it.unary(op, &words[0])))?
            }
            Expression::Binary { op, left, right } => {
                let operands = [operand(self, left)?, operand(self, right)?];
                self.binary(op, operands, all)?
            }
            Expression::Select { condition, accept, reject } => {
                let operands = self.values(frame, &[condition, accept, reject], all)?;
                self.each_word(&operands, &mut |it, words| {
                    Ok(Value::select(&mut it.graph, words[0].node(), &words[1], &words[2]))
                })?
            }
            Expression::Relational { fun, argument } => {
                let vector = operand(self, argument)?;
                self.fold(if fun == RelationalFunction::All { Op::And } else { Op::Or }, &vector)
            }
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let handles: Vec<_> = [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect();
                let operands = self.values(frame, &handles, all)?;
                self.built_in(fun, &operands, all)?
            }
            Expression::As { expr, kind, convert } => {
                let operands = [operand(self, expr)?];
                self.each_word(&operands, &mut |it, words| match convert {
                    Some(_) => it.convert(&words[0], kind, all),
                    None => Ok(it.bitcast(&words[0], kind)),
                })?
            }
            ref other => self.plain(frame.module, other, &mut operand)?,
        })
    }

    /// One of a module's own expressions, which naga has evaluated.
    pub(super) fn constant(&mut self, module: &Module, handle: Handle<Expression>) -> Lowered {
        self.spend(1)?;
        self.plain(module, &module.global_expressions[handle], &mut |it, part| {
            it.constant(module, part)
        })
    }

    /// The expressions that a constant can be made of.
    fn plain(&mut self, module: &Module, it: &Expression, operand: Operand<'a, '_>) -> Lowered {
        match *it {
            Expression::Literal(literal) => self.literal(literal),
            Expression::Constant(it) => self.constant(module, module.constants[it].init),
            Expression::ZeroValue(ty) => self.zero(module, ty),
            Expression::Splat { size, value } => {
                Ok(std::iter::repeat_n(operand(self, value)?, size as usize).collect())
            }
            Expression::Compose { ty, ref components } => {
                let parts: Value =
                    components.iter().map(|&it| operand(self, it)).collect::<Lowered>()?;
                Ok(match module.types[ty].inner {
                    TypeInner::Vector { .. } => {
                        parts.parts().iter().flat_map(Value::parts).cloned().collect()
                    }
                    _ => parts,
                })
            }
            Expression::Override(_) => self.fault("nothing can set an override; write `const`"),
            _ => self.fault("a behaviour sees only its own particle, `params` and fields"),
        }
    }

    fn literal(&mut self, literal: Literal) -> Lowered {
        let node = match literal {
            Literal::F32(it) => self.graph.real(it),
            Literal::U32(it) => self.graph.constant(it),
            Literal::I32(it) => self.graph.constant(it as u32),
            Literal::Bool(it) => self.graph.constant(if it { TRUE } else { 0 }),
            _ => return self.fault("a behaviour's numbers are `f32`, `i32` and `u32`"),
        };
        Ok(Value::Word(node, literal.scalar_kind()))
    }

    fn access(&mut self, base: &Value, index: Node) -> Value {
        match base {
            Value::Pointer(at, indices) => {
                Value::Pointer(*at, [indices, &[index][..]].concat().into())
            }
            _ => base.part(&mut self.graph, index),
        }
    }

    fn bitcast(&mut self, word: &Value, to: ScalarKind) -> Value {
        let node = word.node();
        Value::Word(
            if to == ScalarKind::Float { self.graph.unary(Op::Tidy, node) } else { node },
            to,
        )
    }

    fn convert(&mut self, word: &Value, to: ScalarKind, all: &mut Variables) -> Lowered {
        use ScalarKind::{Bool, Float, Sint, Uint};
        let (node, from) = word.word();
        let node = match (from, to) {
            (Uint, Float) => return self.call_library("from_u32", vec![word.clone()], all),
            (Float, Uint) => return self.call_library("to_u32", vec![word.clone()], all),
            (Sint, Float) => self.graph.unary(Op::FromInteger, node),
            (Float, Sint) => self.graph.unary(Op::ToInteger, node),
            (Bool, Float) => self.graph.with_constant(Op::And, node, 1f32.to_bits()),
            (Bool, Sint | Uint) => self.graph.with_constant(Op::And, node, 1),
            (Float | Sint | Uint, Bool) => self.graph.binary(Op::UnsignedLess, Node(0), node),
            _ => node,
        };
        Ok(Value::Word(node, to))
    }
}
