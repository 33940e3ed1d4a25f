//! Runs a behaviour's program on a block, one instruction at a time.

use multiversion::multiversion;

use super::block::Block;
use crate::behaviour::program::{EVENT, Fixed, Instruction, OWN, Program, STYLE};
use crate::kernels::WAITING;
use crate::particles::tables::LANES;

type Register = [u32; LANES];

pub struct Interpreter<'a> {
    pub program: &'a Program,
    cells: &'a [u32],
    /// Blocks only for their alignment.
    registers: Vec<Block>,
}

fn registers_of(blocks: &mut [Block]) -> &mut [Register] {
    bytemuck::cast_slice_mut(blocks)
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, shared_words: &[u32], cells: &'a [u32]) -> Self {
        let mut registers = vec![Block::EMPTY; program.registers.div_ceil(OWN)];
        let mut shared = shared_words.iter().copied();
        for (register, fixed) in registers_of(&mut registers).iter_mut().zip(&program.fixed) {
            register.fill(match *fixed {
                Fixed::Constant(word) => word,
                Fixed::Shared(_) => shared.next().expect("they have been planned"),
            });
        }
        Self { program, cells, registers }
    }

    /// Changes `block` and its `extras`. Returns a bit for each lane that raises an event.
    pub fn run(
        &mut self,
        first_id: u32,
        before: &Block,
        block: &mut Block,
        extras: &mut [Block],
    ) -> u64 {
        let (state, extras) = (registers_of(std::slice::from_mut(block)), registers_of(extras));
        let registers = registers_of(&mut self.registers);
        run(self.program, self.cells, registers, first_id, &before.bend, state, extras)
    }
}

#[multiversion(targets = "simd")]
fn run(
    program: &Program,
    cells: &[u32],
    registers: &mut [Register],
    first_id: u32,
    first_bend: &Register,
    state: &mut [Register],
    extras: &mut [Register],
) -> u64 {
    for (register, &word) in registers[program.fixed.len()..].iter_mut().zip(&program.inputs) {
        match word {
            ..OWN => *register = state[word],
            OWN..STYLE => *register = extras.get(word - OWN).copied().unwrap_or([0; LANES]),
            STYLE => register.iter_mut().zip(first_id..).for_each(|(lane, id)| *lane = id),
            _ => *register = *first_bend,
        }
    }
    for &Instruction { op, result, operands } in &program.instructions {
        match op {
            Some(op) => op.apply(registers, result, operands),
            None => {
                let cell = |index: u32| cells.get(index as usize).copied().unwrap_or(0);
                registers[result as usize] = registers[operands[0] as usize].map(cell);
            }
        }
    }
    let output = |word: usize| program.outputs[word].map(|it| &registers[it as usize]);
    // The step undoes the tick of a particle that is waiting, but knows nothing of its extras.
    let status = state[OWN - 1];
    for (word, extra) in (OWN..EVENT).zip(extras) {
        let Some(new) = output(word) else { continue };
        for lane in 0..LANES {
            extra[lane] = if status[lane] & WAITING == WAITING { extra[lane] } else { new[lane] };
        }
    }
    for (word, register) in state.iter_mut().enumerate() {
        output(word).into_iter().for_each(|new| *register = *new);
    }
    let mut events = 0;
    for (lane, &event) in output(EVENT).into_iter().flatten().enumerate() {
        events |= u64::from(event != 0) << lane;
    }
    events
}
