//! WGSL's built-in functions. Nearly all are written in `shaders/behaviour/math.wgsl`.

use wgpu::naga::MathFunction::{self, *};
use wgpu::naga::ScalarKind::{Float, Sint};

use super::{Lowered, Lowerer, Value, Variables};
use crate::behaviour::graph::Node;
use crate::behaviour::op::Op;
use crate::behaviour::source;

impl Lowerer<'_> {
    pub(super) fn built_in(
        &mut self,
        it: MathFunction,
        operands: &[Value],
        all: &mut Variables,
    ) -> Lowered {
        let name = format!("{it:?}").to_lowercase();
        match it {
            Dot => self.dot(&operands[0], &operands[1], all),
            Transpose => Ok(operands[0].transposed()),
            Cross | Distance | Length | Normalize | Reflect | Refract | FaceForward => {
                self.on_vectors(&name, operands, all)
            }
            _ if operands[0].rank() == 2 => self.unsupported(&name),
            _ => self.each_word(operands, &mut |lowerer, words| {
                let ((a, kind), b) = (words[0].word(), words[words.len() - 1].node());
                let node = match (it, kind) {
                    (Sqrt, _) => lowerer.graph.unary(Op::Root, a),
                    (Floor, _) => lowerer.graph.unary(Op::Floor, a),
                    (Round, _) => lowerer.graph.unary(Op::Round, a),
                    (CountLeadingZeros, _) => lowerer.graph.unary(Op::LeadingZeros, a),
                    (Abs, Float) => lowerer.graph.with_constant(Op::And, a, i32::MAX as u32),
                    (Min, Float) => lowerer.graph.binary(Op::Min, a, b),
                    (Max, Float) => lowerer.graph.binary(Op::Max, a, b),
                    _ => return lowerer.by_library(&name, words, all),
                };
                Ok(Value::Word(node, kind))
            }),
        }
    }

    /// Calls the library's function for scalars of this kind, such as `f32_sin`.
    pub(super) fn by_library(
        &mut self,
        name: &str,
        words: &[Value],
        all: &mut Variables,
    ) -> Lowered {
        let function = match words[0].word().1 {
            Float => format!("f32_{name}"),
            Sint => format!("i32_{name}"),
            _ => format!("u32_{name}"),
        };
        match source::function(source::library(), &function) {
            Some(_) => self.call_library(&function, words.to_vec(), all),
            None => self.unsupported(name),
        }
    }

    /// The library has these for four components. The further ones are 0, and so are simplified away.
    fn on_vectors(&mut self, name: &str, operands: &[Value], all: &mut Variables) -> Lowered {
        let rank = operands[0].rank();
        let widen = |it: &Value| match it.rank() == rank {
            true => {
                let zeros = std::iter::repeat(Value::Word(Node(0), Float));
                it.parts().iter().cloned().chain(zeros).take(4).collect()
            }
            false => it.clone(),
        };
        let result =
            self.call_library(&format!("vec4_{name}"), operands.iter().map(widen).collect(), all)?;
        Ok(match result.rank() {
            0 => result,
            _ => result.parts()[..operands[0].parts().len()].iter().cloned().collect(),
        })
    }

    fn unsupported(&self, name: &str) -> Lowered {
        self.fault(format!("a behaviour has no exact `{name}`; write it out with operators"))
    }
}
