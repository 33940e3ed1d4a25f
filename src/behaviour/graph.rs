//! A behaviour as a graph of operations, which is simplified as it is built.

use std::collections::HashMap;

use super::op::{Op, TRUE, tidy};

const ONE: u32 = 1f32.to_bits();

/// A word that the graph computes. Its operands have lower numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Constant(u32),
    /// A word that is the same for all of an emitter's particles in a tick.
    Given(u32),
    /// One of a particle's own words.
    Column(u32),
    /// The word of the grids' cells at this index.
    Cell(Node),
    /// Operands that it does not take are 0.
    Op(Op, [Node; 3]),
}

impl Source {
    pub fn operands(&self) -> &[Node] {
        match self {
            Self::Op(op, operands) => &operands[..op.arity()],
            Self::Cell(index) => std::slice::from_ref(index),
            _ => &[],
        }
    }
}

pub struct Graph {
    pub sources: Vec<Source>,
    known: HashMap<Source, Node>,
    /// Counts those that were simplified away too.
    pub operations: usize,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { sources: Vec::new(), known: HashMap::new(), operations: 0 };
        graph.constant(0);
        graph
    }

    pub fn add(&mut self, source: Source) -> Node {
        *self.known.entry(source).or_insert_with(|| {
            self.sources.push(source);
            Node(self.sources.len() as u32 - 1)
        })
    }

    pub fn constant(&mut self, word: u32) -> Node {
        self.add(Source::Constant(word))
    }

    pub fn real(&mut self, value: f32) -> Node {
        self.constant(tidy(value))
    }

    pub fn source(&self, node: Node) -> Source {
        self.sources[node.0 as usize]
    }

    pub fn value_of(&self, node: Node) -> Option<u32> {
        if let Source::Constant(word) = self.source(node) { Some(word) } else { None }
    }

    pub fn unary(&mut self, op: Op, a: Node) -> Node {
        self.operate(op, [a, Node(0), Node(0)])
    }

    pub fn binary(&mut self, op: Op, a: Node, b: Node) -> Node {
        self.operate(op, [a, b, Node(0)])
    }

    pub fn with_constant(&mut self, op: Op, a: Node, word: u32) -> Node {
        let b = self.constant(word);
        self.binary(op, a, b)
    }

    pub fn not(&mut self, a: Node) -> Node {
        self.with_constant(Op::Xor, a, TRUE)
    }

    pub fn select(&mut self, condition: Node, then: Node, otherwise: Node) -> Node {
        self.operate(Op::Select, [condition, then, otherwise])
    }

    /// No rule here changes a result.
    fn operate(&mut self, op: Op, operands: [Node; 3]) -> Node {
        use Op::*;
        self.operations += 1;
        let ([a, b, c], values) = (operands, operands.map(|it| self.value_of(it)));
        let commutes =
            matches!(op, Add | Multiply | WrappingAdd | WrappingMultiply | And | Or | Xor);
        match (op, values) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(op.on([a, b, c])),
            (_, [Some(_), None, _]) if commutes => self.binary(op, b, a),
            (Select, [Some(holds), ..]) => [c, b][usize::from(holds != 0)],
            (Select, [_, Some(TRUE), Some(0)]) => a,
            (Select, _) if b == c => b,
            (Equal, _) if a == b => self.constant(TRUE),
            (Multiply | WrappingMultiply | And, [_, Some(0), _]) | (Or, [_, Some(TRUE), _]) => b,
            (Add | Subtract | WrappingAdd | WrappingSubtract | Or | Xor, [_, Some(0), _])
            | (Multiply | Divide, [_, Some(ONE), _])
            | (And, [_, Some(TRUE), _]) => a,
            (Divide, [_, Some(power), _]) if power != 0 && power << 9 == 0 => {
                self.with_constant(Multiply, a, f32::from_bits(power).recip().to_bits())
            }
            // These two end a loop that counts to `min(n, 8)`.
            (Less | SignedLess | UnsignedLess, [Some(count), None, _])
                if self.most(op, b).is_some_and(|most| op.on([count, most, 0]) == 0) =>
            {
                self.constant(0)
            }
            (Less | SignedLess | UnsignedLess, [None, Some(count), _])
                if self.most(op, a).is_some_and(|most| op.on([most, count, 0]) != 0) =>
            {
                self.constant(TRUE)
            }
            (Xor, _) => match self.source(a) {
                Source::Op(Xor, [original, by, _]) if by == b => original,
                _ => self.add(Source::Op(op, operands)),
            },
            _ => self.add(Source::Op(op, operands)),
        }
    }

    /// The constant that `node` is a minimum with, in the order that `less` gives.
    fn most(&self, less: Op, node: Node) -> Option<u32> {
        let [a, b] = match (self.source(node), less) {
            (Source::Op(Op::Min, [a, b, _]), Op::Less) => [a, b],
            (Source::Op(Op::Select, [test, a, b]), _)
                if self.source(test) == Source::Op(less, [a, b, Node(0)]) =>
            {
                [a, b]
            }
            (Source::Op(Op::ToInteger, [real, ..]), Op::SignedLess) => {
                return self.most(Op::Less, real).map(|it| Op::ToInteger.on([it, 0, 0]));
            }
            _ => return None,
        };
        self.value_of(b).or(self.value_of(a))
    }

    /// For each node, whether any of `results` depends on it.
    pub fn needed_for(&self, results: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let mut is_needed = vec![false; self.sources.len()];
        results.into_iter().for_each(|it| is_needed[it.0 as usize] = true);
        for (index, source) in self.sources.iter().enumerate().rev() {
            if is_needed[index] {
                source.operands().iter().for_each(|it| is_needed[it.0 as usize] = true);
            }
        }
        is_needed
    }
}
