//! Turns naga's form of a behaviour into a [`Graph`], by running it on symbols.
//!
//! Calls are inlined and loops unrolled. Both sides of an `if` are run, each with its own copy of the
//! variables, which are merged afterwards. What is left has no branch, and so cannot hang.

mod built_ins;
mod expressions;
mod operators;
mod statements;
mod value;

use wgpu::naga::{Function, Handle, Module, ScalarKind, Span, Type, TypeInner};

use self::statements::Path;
pub use self::value::Value;
use super::graph::{Graph, Node, Source};
use super::op::{Op, TRUE};
use super::source::{self, Parsed};
use crate::limits;

const DEEPEST_CALL: usize = 32;
/// Of a variable, in bytes.
const LARGEST_TYPE: u32 = 16_384;
/// Statements, expressions and operations, so that a refusal comes quickly.
pub const MOST_EFFORT: usize = 128 * limits::BEHAVIOUR_OPERATIONS as usize;

/// What is wrong, and where in the game's own text.
#[derive(Debug)]
pub struct Fault(pub Span, pub String);

type Lowered<T = Value> = Result<T, Fault>;

pub struct Lowerer<'a> {
    pub graph: Graph,
    own: &'a Parsed,
    /// The last place in the game's own text that was reached.
    place: Span,
    effort: usize,
    most_effort: usize,
    depth: usize,
}

/// One call of a function.
struct Frame<'a> {
    module: &'a Module,
    function: &'a Function,
    is_own: bool,
    arguments: Vec<Value>,
    /// By expression.
    values: Vec<Option<Value>>,
    /// Its variables start here, and end with its result.
    first_local: usize,
}

/// The library's global variables, then the game's, then those of each call.
type Variables = Vec<Value>;

/// Runs the library's `run`, which calls the game's functions. Returns the words of its result.
pub fn lower(own: &Parsed, variant: u32, most_effort: usize) -> Lowered<(Graph, Vec<Node>)> {
    let (graph, place) = (Graph::new(), Span::UNDEFINED);
    let mut it = Lowerer { graph, own, place, effort: 0, most_effort, depth: 0 };
    let variables = &mut it.globals()?;
    let variant = Value::Word(it.graph.constant(variant), ScalarKind::Uint);
    let results = it.call_library("run", vec![variant], variables)?.nodes();
    Ok((it.graph, results))
}

impl<'a> Lowerer<'a> {
    fn fault<T>(&self, cause: impl Into<String>) -> Lowered<T> {
        Err(Fault(self.place, cause.into()))
    }

    fn spend(&mut self, effort: usize) -> Lowered<()> {
        self.effort += effort;
        if self.effort + self.graph.operations > self.most_effort {
            return self.fault(too_large());
        }
        Ok(())
    }

    fn globals(&mut self) -> Lowered<Variables> {
        let (library, own, mut variables) = (source::library(), &self.own.module, Vec::new());
        for (_, global) in library.global_variables.iter() {
            let source = match global.name.as_deref() {
                Some("given") => Source::Given,
                _ => Source::Column,
            };
            let mut words = 0..;
            let mut next = || source(words.next().expect("it is endless"));
            variables.push(self.filled(library, global.ty, &mut next)?);
        }
        for (handle, global) in own.global_variables.iter() {
            self.place = own.global_variables.get_span(handle);
            let name = global.name.as_deref().unwrap_or_default();
            let value = match global.init {
                _ if self.own.is_given(self.place) => {
                    self.call_library(&format!("given_{name}"), Vec::new(), &mut variables)?
                }
                _ if global.space != wgpu::naga::AddressSpace::Private => {
                    return self.fault("nothing can supply this; use `params` or a field");
                }
                Some(init) => self.constant(own, init)?,
                None => self.zero(own, global.ty)?,
            };
            variables.push(value);
        }
        self.place = Span::UNDEFINED;
        Ok(variables)
    }

    fn zero(&mut self, module: &Module, ty: Handle<Type>) -> Lowered {
        self.filled(module, ty, &mut || Source::Constant(0))
    }

    /// A value whose words come from `next`.
    fn filled(
        &mut self,
        module: &Module,
        ty: Handle<Type>,
        next: &mut dyn FnMut() -> Source,
    ) -> Lowered {
        let inner = &module.types[ty].inner;
        let bytes = inner.size(module.to_ctx());
        if bytes > LARGEST_TYPE {
            return self.fault(format!("it takes more than {LARGEST_TYPE} bytes; use a field"));
        }
        self.spend(1)?;
        let mut word = |kind| Value::Word(self.graph.add(next()), kind);
        match *inner {
            TypeInner::Scalar(scalar) => Ok(word(scalar.kind)),
            TypeInner::Vector { size, scalar } => {
                Ok((0..size as u8).map(|_| word(scalar.kind)).collect())
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                let column = |_| (0..rows as u8).map(|_| word(scalar.kind)).collect::<Value>();
                Ok((0..columns as u8).map(column).collect())
            }
            TypeInner::Array { base, stride, .. } => {
                (0..bytes / stride).map(|_| self.filled(module, base, next)).collect()
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|it| self.filled(module, it.ty, next)).collect()
            }
            _ => self.fault("a behaviour has only numbers, vectors, matrices, arrays and structs"),
        }
    }

    fn call_library(&mut self, name: &str, arguments: Vec<Value>, all: &mut Variables) -> Lowered {
        let library = source::library();
        let function = source::function(library, name).expect("the library has it").1;
        self.enter(library, function, arguments, all)
    }

    /// A call in the text. A few of each module's functions stand for the other's.
    fn call(
        &mut self,
        caller: &Frame<'a>,
        callee: Handle<Function>,
        arguments: Vec<Value>,
        variables: &mut Variables,
    ) -> Lowered {
        let (function, own) = (&caller.module.functions[callee], &self.own.module);
        let name = function.name.as_deref().unwrap_or_default();
        if caller.is_own && self.own.is_given(own.functions.get_span(callee)) {
            return self.call_library(&format!("given_{name}"), arguments, variables);
        }
        match name.strip_prefix("own_").and_then(|name| source::function(own, name)) {
            _ if caller.is_own => self.enter(own, function, arguments, variables),
            Some((_, function)) => self.enter(own, function, arguments, variables),
            None if name == "cell" => {
                let cell = self.graph.add(Source::Cell(arguments[0].node()));
                Ok(Value::Word(cell, ScalarKind::Uint))
            }
            None if name == "trusted_real" => {
                Ok(Value::Word(arguments[0].node(), ScalarKind::Float))
            }
            None => self.enter(caller.module, function, arguments, variables),
        }
    }

    fn enter(
        &mut self,
        module: &'a Module,
        function: &'a Function,
        arguments: Vec<Value>,
        variables: &mut Variables,
    ) -> Lowered {
        if self.depth == DEEPEST_CALL {
            return self.fault("its functions call each other too deeply; join some of them");
        }
        self.spend(function.expressions.len() / 16)?;
        let (is_own, first_local) = (std::ptr::eq(module, &self.own.module), variables.len());
        let values = vec![None; function.expressions.len()];
        let frame = &mut Frame { module, function, is_own, arguments, values, first_local };
        for (handle, local) in function.local_variables.iter() {
            self.reach(frame, function.local_variables.get_span(handle));
            let value = match local.init {
                Some(init) => self.value(frame, init, variables)?,
                None => self.zero(module, local.ty)?,
            };
            variables.push(value);
        }
        variables.push(match &function.result {
            Some(result) => self.zero(module, result.ty)?,
            None => Value::Word(Node(0), ScalarKind::Uint),
        });
        let path =
            Path { condition: self.graph.constant(TRUE), variables: std::mem::take(variables) };
        self.depth += 1;
        let exits = self.block(frame, &function.body, path)?;
        self.depth -= 1;
        *variables = self.merge(exits.next, exits.returned)?.expect("every loop ends").variables;
        let result = variables.pop().expect("it was pushed above");
        variables.truncate(first_local);
        Ok(result)
    }

    fn reach(&mut self, frame: &Frame, span: Span) {
        if frame.is_own && span.is_defined() {
            self.place = span;
        }
    }

    /// Calls `each` on the scalars of `operands`, place by place. A scalar goes with every place.
    fn each_word(
        &mut self,
        operands: &[Value],
        each: &mut dyn FnMut(&mut Self, &[Value]) -> Lowered,
    ) -> Lowered {
        let Some(widest) = operands.iter().find(|it| it.rank() > 0) else {
            return each(self, operands);
        };
        let at = |index| -> Vec<_> {
            operands.iter().map(|it| it.parts().get(index).unwrap_or(it).clone()).collect()
        };
        (0..widest.parts().len()).map(|index| self.each_word(&at(index), each)).collect()
    }

    fn fold(&mut self, op: Op, vector: &Value) -> Value {
        let all = vector.nodes().into_iter().reduce(|a, b| self.graph.binary(op, a, b));
        Value::Word(all.expect("no type is empty"), vector.word().1)
    }
}

pub fn too_large() -> String {
    format!(
        "with its loops unrolled it takes more than {} operations; use fewer passes",
        limits::BEHAVIOUR_OPERATIONS
    )
}
