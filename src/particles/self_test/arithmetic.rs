//! Runs `shaders/sim/operations.wgsl`, and a behaviour's arithmetic, on both executors.

use crate::behaviour::op::Op;
use crate::error::{Error, Result};
use crate::gpu::{Gpu, GrowingBuffer, Readback};
use crate::kernels::{CONSTANT_OPERANDS, operate};
use crate::math::Rng;
use crate::particles::gpu::kernel::Kernel;

/// Of its results, in order.
const NAMES: [&str; 38] = [
    "addition",
    "subtraction",
    "multiplication",
    "comparison",
    "a left shift",
    "a right shift",
    "a signed right shift",
    "bitwise logic",
    "countLeadingZeros",
    "countTrailingZeros",
    "min",
    "max",
    "abs and sign",
    "clamp",
    "shrink",
    "sine",
    "root",
    "quotient",
    "fraction",
    "scale",
    "polar's x",
    "polar's y",
    "polar's length",
    "random",
    "a real sum",
    "a real difference",
    "a real product",
    "a real quotient",
    "a real root",
    "floor",
    "round",
    "a real comparison",
    "a real min",
    "a real max",
    "a conversion to a real",
    "a conversion from a real",
    "a real product less an operand",
    "a real sum less an operand",
];
/// With padding.
const OPERATIONS: usize = 40;
/// Whole square roots below 2^31.
const ROOTS: u32 = 46_341;

/// All pairs of edge cases. Then, for one root in every `stride`: both sides of a square, both
/// sides of a multiple, and numbers of any size.
fn operands(stride: usize) -> Vec<[u32; 2]> {
    let powers = [0, 1, 5, 15, 16, 24, 30, 31].map(|bits| 1u32 << bits);
    let near = powers.into_iter().flat_map(|power| [power - 1, power, power + 1]);
    let edges: Vec<_> = near.flat_map(|it| [it, it.wrapping_neg()]).collect();
    let mut pairs: Vec<_> =
        edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b])).collect();
    let mut rng = Rng::new(0);
    for side in (1..ROOTS).step_by(stride) {
        let [a, b] = [(); 2].map(|()| ((rng.bits() as i32) >> rng.below(31)) as u32);
        let multiple = (a >> 1) / side * side;
        let tricky = [side * side, side * side - 1, multiple, multiple.saturating_sub(1)];
        pairs.extend(tricky.map(|it| [it << 1, side << 1]).into_iter().chain([[a, b]]));
        // Reals of like size, whose last bits are often 0 so that they tie.
        let mut real = || {
            let bits = rng.bits() as u32 & 0x807f_ffff & u32::MAX << rng.below(23);
            bits | (115 + rng.below(40) as u32) << 23
        };
        pairs.extend([[real(), real()], [real(), real()], [rng.bits() as u32, rng.bits() as u32]]);
    }
    pairs
}

fn expected(a: u32, b: u32) -> impl Iterator<Item = u32> {
    let integers: [u32; 24] = bytemuck::cast(operate(a, b));
    let on = |op: Op, a, b| op.on([a, b, 0]);
    let [a, b] = [a, b].map(|it| on(Op::Tidy, it, 0));
    let twice =
        [(Op::Multiply, b), (Op::Add, a)].map(|(op, less)| on(Op::Subtract, on(op, a, b), less));
    integers.into_iter().chain(Op::OF_REALS.map(|op| on(op, a, b))).chain(twice)
}

/// Returns the number of results that were compared.
pub async fn check(gpu: &Gpu, kernel: &Kernel, stride: usize) -> Result<usize> {
    let pairs = operands(stride);
    let constants: [[u32; 2]; 2] = bytemuck::cast(CONSTANT_OPERANDS);
    let bytes = (pairs.len() + constants.len()) as u64 * size_of::<[u32; OPERATIONS]>() as u64;
    // Exactly sized, because the shader asks for its length.
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
    let given = gpu.buffer("operands", size_of_val(&*pairs) as u64, usage);
    gpu.queue.write_buffer(&given, 0, bytemuck::cast_slice(&pairs));
    let mut results = GrowingBuffer::storage(gpu, "results");
    results.reserve(gpu, bytes);

    let mut encoder = gpu.encoder();
    kernel.dispatch(
        &mut encoder.begin_compute_pass(&Default::default()),
        &[&gpu.bind_buffers(&kernel.layout, [&given, &results])],
        pairs.len().div_ceil(64) as u32,
        1,
    );
    let actual: Vec<[u32; OPERATIONS]> =
        Readback::fetch(gpu, encoder, &results, (0, bytes), bytemuck::pod_collect_to_vec).await?;

    for (&[a, b], actual) in pairs.iter().chain(&constants).zip(&actual) {
        let mut both = NAMES.into_iter().zip(expected(a, b)).zip(actual);
        if let Some(((name, expected), actual)) = both.find(|((_, expected), it)| expected != *it) {
            return Err(Error::Inexact(format!(
                "{name} of {a:#x} and {b:#x} gave {actual:#x}, and not {expected:#x}"
            )));
        }
    }
    Ok(actual.len() * NAMES.len())
}
