//! What an expression stands for, while a behaviour is being lowered.

use std::rc::Rc;

use wgpu::naga::ScalarKind;

use crate::behaviour::graph::{Graph, Node};
use crate::behaviour::op::Op;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(Node, ScalarKind),
    /// A vector, a matrix, an array or a struct.
    Parts(Rc<[Value]>),
    /// A variable, and the indices that lead into it.
    Pointer(usize, Rc<[Node]>),
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self::Parts(parts.into_iter().collect())
    }
}

impl Value {
    /// A scalar is its own one part.
    pub fn parts(&self) -> &[Self] {
        if let Self::Parts(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Its first word.
    pub fn word(&self) -> (Node, ScalarKind) {
        match self {
            Self::Word(node, kind) => (*node, *kind),
            Self::Parts(parts) => parts[0].word(),
            Self::Pointer(..) => unreachable!("validation keeps pointers out of arithmetic"),
        }
    }

    pub fn node(&self) -> Node {
        self.word().0
    }

    pub fn nodes(&self) -> Vec<Node> {
        match self {
            Self::Parts(parts) => parts.iter().flat_map(Self::nodes).collect(),
            word => vec![word.node()],
        }
    }

    /// 0 for a scalar, 1 for a vector and 2 for a matrix.
    pub fn rank(&self) -> usize {
        if let Self::Parts(parts) = self { 1 + parts[0].rank() } else { 0 }
    }

    pub fn transposed(&self) -> Self {
        let row = |index: usize| self.parts().iter().map(|it| it.parts()[index].clone()).collect();
        (0..self.parts()[0].parts().len()).map(row).collect::<Self>()
    }

    pub fn select(graph: &mut Graph, condition: Node, then: &Self, otherwise: &Self) -> Self {
        match (then, otherwise) {
            (Self::Parts(a), Self::Parts(b)) if !Rc::ptr_eq(a, b) => {
                a.iter().zip(&**b).map(|(a, b)| Self::select(graph, condition, a, b)).collect()
            }
            (&Self::Word(a, kind), &Self::Word(b, _)) => {
                Self::Word(graph.select(condition, a, b), kind)
            }
            _ => then.clone(),
        }
    }

    /// An index that is out of range gives the last part.
    pub fn part(&self, graph: &mut Graph, index: Node) -> Self {
        let (last, others) = self.parts().split_last().expect("no type is empty");
        if let Some(index) = graph.value_of(index) {
            return others.get(index as usize).unwrap_or(last).clone();
        }
        (0..).zip(others).fold(last.clone(), |chosen, (at, part)| {
            let is_it = graph.with_constant(Op::Equal, index, at);
            Self::select(graph, is_it, part, &chosen)
        })
    }

    /// It with `new` at the end of `indices`. An index that is out of range changes nothing.
    pub fn with(&self, graph: &mut Graph, indices: &[Node], new: &Self) -> Self {
        let Some((&index, rest)) = indices.split_first() else { return new.clone() };
        let change = |(at, part): (u32, &Self)| {
            if graph.value_of(index).is_some_and(|index| index != at) {
                return part.clone();
            }
            let (is_it, changed) =
                (graph.with_constant(Op::Equal, index, at), part.with(graph, rest, new));
            Self::select(graph, is_it, &changed, part)
        };
        (0..).zip(self.parts()).map(change).collect()
    }
}
