//! A behaviour as a straight list of instructions, which both executors are given.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::graph::{Graph, Node, Source};
use super::op::Op;
use crate::kernels::{Behaving, Given};

pub const INPUTS: usize = size_of::<Behaving>() / 4;
pub const OUTPUTS: usize = EVENT + 1;
/// Where `own`, its colour, `style` and `event` start in a `Behaved`. `own` is at the same place in a [`Behaving`].
pub const OWN: usize = 6;
pub const COLOR: usize = 10;
const VITALS: usize = 11;
pub const STYLE: usize = 12;
pub const EVENT: usize = 18;
const HEALS: usize = 19;

/// Its numbers are registers.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Instruction {
    /// With none, it loads the cell that its first operand names.
    pub op: Option<Op>,
    pub result: u32,
    pub operands: [u32; 3],
}

#[derive(Debug)]
pub struct Program {
    /// Programs with the same one can share a pipeline.
    pub key: u64,
    /// The part that is the same for every particle. Its operands are rows of itself.
    shared: Vec<Source>,
    /// The first registers hold these: each a constant, or a row of `shared`.
    pub fixed: Vec<Fixed>,
    /// The word of a [`Behaving`] that each of the next registers starts with.
    pub inputs: Vec<usize>,
    pub instructions: Vec<Instruction>,
    /// The register of each word of a `Behaved`, unless it stays as it was.
    pub outputs: [Option<u32>; OUTPUTS],
    pub registers: usize,
}

#[derive(Clone, Copy, Debug, Hash)]
pub enum Fixed {
    Constant(u32),
    Shared(usize),
}

impl Program {
    /// `results` are the words of a `Behaved`.
    pub fn new(graph: &Graph, results: &[Node], has_look: bool) -> Self {
        let changes = |word: usize| match graph.source(results[word]) {
            source if word < STYLE => source != Source::Column(word as u32),
            source if word == EVENT => source != Source::Constant(0),
            _ => has_look,
        };
        let mut outputs: [_; OUTPUTS] =
            std::array::from_fn(|it| changes(it).then_some(results[it]));
        // Only a program that reads the age has to keep count of it.
        if graph.source(results[HEALS]) == Source::Constant(0) {
            let vitals = outputs[VITALS].take();
            let mut used =
                graph.sources.iter().zip(graph.needed_for(outputs.into_iter().flatten()));
            outputs[VITALS] =
                vitals.filter(|_| used.any(|it| it == (&Source::Column(VITALS as u32), true)));
        }
        let is_needed = graph.needed_for(outputs.into_iter().flatten());
        let needed = || graph.sources.iter().enumerate().filter(|(at, _)| is_needed[*at]);

        // The last instruction that reads each node. Outputs are read after all of them.
        let (mut varies, mut last_use) =
            (vec![false; is_needed.len()], vec![None; is_needed.len()]);
        for (at, source) in needed() {
            let operands = || source.operands().iter().map(|it| it.0 as usize);
            varies[at] = matches!(source, Source::Column(_) | Source::Cell(_))
                || operands().any(|it| varies[it]);
            operands().filter(|_| varies[at]).for_each(|it| last_use[it] = Some(at));
        }
        outputs.iter().flatten().for_each(|it| last_use[it.0 as usize] = Some(usize::MAX));

        let (mut shared, mut fixed, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut rows, mut register) = (vec![Node(0); varies.len()], vec![0; varies.len()]);
        for (at, &source) in needed().filter(|(at, _)| !varies[*at]) {
            rows[at] = Node(shared.len() as u32);
            shared.push(match source {
                Source::Op(op, operands) => Source::Op(op, operands.map(|it| rows[it.0 as usize])),
                other => other,
            });
            if last_use[at].is_some() {
                register[at] = fixed.len() as u32;
                let constant = graph.value_of(Node(at as u32));
                fixed.push(constant.map_or(Fixed::Shared(shared.len() - 1), Fixed::Constant));
            }
        }
        for (at, &source) in needed() {
            if let Source::Column(word) = source {
                register[at] = (fixed.len() + inputs.len()) as u32;
                inputs.push(word as usize);
            }
        }
        let (mut registers, mut free, mut instructions) =
            (fixed.len() + inputs.len(), Vec::new(), Vec::new());
        for (at, &source) in needed().filter(|(at, _)| varies[*at]) {
            let (op, operands) = match source {
                Source::Op(op, operands) => (Some(op), operands),
                Source::Cell(index) => (None, [index; 3]),
                _ => continue,
            };
            let operands = operands.map(|it| register[it.0 as usize]);
            for it in source.operands().iter().map(|it| it.0 as usize) {
                if varies[it] && last_use[it].take_if(|last| *last == at).is_some() {
                    free.push(register[it]);
                }
            }
            register[at] = free.pop().unwrap_or(registers as u32);
            registers = registers.max(register[at] as usize + 1);
            instructions.push(Instruction { op, result: register[at], operands });
        }
        let outputs = outputs.map(|it| it.map(|it| register[it.0 as usize]));
        let mut hasher = DefaultHasher::new();
        (&fixed, &inputs, &instructions, outputs).hash(&mut hasher);
        Self { key: hasher.finish(), shared, fixed, inputs, instructions, outputs, registers }
    }

    /// Whether it changes any of these words of a `Behaved`.
    pub fn writes(&self, words: std::ops::Range<usize>) -> bool {
        self.outputs[words].iter().any(Option::is_some)
    }

    pub fn raises_events(&self) -> bool {
        self.outputs[EVENT].is_some()
    }

    pub fn operations(&self) -> usize {
        self.instructions.len()
            + self.shared.iter().filter(|it| matches!(it, Source::Op(..))).count()
    }

    /// Appends a word for each [`Fixed::Shared`], so that no particle has to work it out.
    pub fn add_words(&self, given: &Given, words: &mut Vec<u32>) {
        let (given, first): (&[u32], _) =
            (bytemuck::cast_slice(std::slice::from_ref(given)), words.len());
        for &source in &self.shared {
            words.push(match source {
                Source::Constant(word) => word,
                Source::Given(word) => given[word as usize],
                Source::Op(op, operands) => op.on(operands.map(|it| words[first + it.0 as usize])),
                Source::Column(_) | Source::Cell(_) => unreachable!("those vary"),
            });
        }
        // Rows only rise, so none is overwritten before it is moved.
        let mut end = first;
        for fixed in &self.fixed {
            if let Fixed::Shared(row) = fixed {
                words[end] = words[first + row];
                end += 1;
            }
        }
        words.truncate(end);
    }
}
