//! WGSL's operators.

use wgpu::naga::ScalarKind::{Bool, Float, Sint, Uint};
use wgpu::naga::{BinaryOperator, UnaryOperator};

use super::{Lowered, Lowerer, Value, Variables};
use crate::behaviour::graph::Node;
use crate::behaviour::op::Op;

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, op: UnaryOperator, word: &Value) -> Value {
        let (node, kind) = word.word();
        let node = match (op, kind) {
            (UnaryOperator::Negate, Float) => self.graph.binary(Op::Subtract, Node(0), node),
            (UnaryOperator::Negate, _) => self.graph.binary(Op::WrappingSubtract, Node(0), node),
            _ => self.graph.not(node),
        };
        Value::Word(node, kind)
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOperator,
        pair: [Value; 2],
        all: &mut Variables,
    ) -> Lowered {
        let [a, b] = &pair;
        match (op == BinaryOperator::Multiply).then(|| (a.rank(), b.rank())) {
            Some((1, 2)) => b.parts().iter().map(|column| self.dot(a, column, all)).collect(),
            Some((2, 1)) => self.binary(op, [b.clone(), a.transposed()], all),
            Some((2, 2)) => {
                b.parts().iter().map(|it| self.binary(op, [a.clone(), it.clone()], all)).collect()
            }
            _ => self.each_word(&pair, &mut |it, words| it.on_words(op, words, all)),
        }
    }

    pub(super) fn dot(&mut self, a: &Value, b: &Value, all: &mut Variables) -> Lowered {
        let products = self.binary(BinaryOperator::Multiply, [a.clone(), b.clone()], all)?;
        Ok(self.fold(if a.word().1 == Float { Op::Add } else { Op::WrappingAdd }, &products))
    }

    fn on_words(&mut self, op: BinaryOperator, words: &[Value], all: &mut Variables) -> Lowered {
        use BinaryOperator::*;
        let ((a, kind), b) = (words[0].word(), words[1].node());
        let by_kind = |real, signed, unsigned| match kind {
            Float => real,
            Sint => signed,
            _ => unsigned,
        };
        let less = by_kind(Op::Less, Op::SignedLess, Op::UnsignedLess);
        let power = self.graph.value_of(b).filter(|it| kind == Uint && it.is_power_of_two());
        let graph = &mut self.graph;
        let node = match (op, power) {
            (Add, _) => graph.binary(by_kind(Op::Add, Op::WrappingAdd, Op::WrappingAdd), a, b),
            (Subtract, _) if kind == Float => graph.binary(Op::Subtract, a, b),
            (Subtract, _) => graph.binary(Op::WrappingSubtract, a, b),
            (Multiply, _) if kind == Float => graph.binary(Op::Multiply, a, b),
            (Multiply, _) => graph.binary(Op::WrappingMultiply, a, b),
            (Divide, _) if kind == Float => graph.binary(Op::Divide, a, b),
            (Divide, Some(power)) => graph.with_constant(Op::ShiftRight, a, power.ilog2()),
            (Modulo, Some(power)) => graph.with_constant(Op::And, a, power - 1),
            (Divide, None) => return self.by_library("divide", words, all),
            (Modulo, None) => return self.by_library("remainder", words, all),
            (Equal | NotEqual, _) => graph.binary(Op::Equal, a, b),
            (Less | GreaterEqual, _) => graph.binary(less, a, b),
            (Greater | LessEqual, _) => graph.binary(less, b, a),
            (And | LogicalAnd, _) => graph.binary(Op::And, a, b),
            (InclusiveOr | LogicalOr, _) => graph.binary(Op::Or, a, b),
            (ExclusiveOr, _) => graph.binary(Op::Xor, a, b),
            (ShiftLeft, _) => graph.binary(Op::ShiftLeft, a, b),
            (ShiftRight, _) if kind == Sint => graph.binary(Op::SignedShiftRight, a, b),
            (ShiftRight, _) => graph.binary(Op::ShiftRight, a, b),
        };
        Ok(match op {
            Equal | Less | Greater => Value::Word(node, Bool),
            NotEqual | GreaterEqual | LessEqual => Value::Word(graph.not(node), Bool),
            _ => Value::Word(node, kind),
        })
    }
}
