//! Each integer operation that the step uses: the twin of `shaders/sim/arithmetic.wgsl`.

use glam::ivec2;

use crate::error::{Error, Result};
use crate::gpu::{Gpu, GrowingBuffer, Readback};
use crate::math::Rng;
use crate::math::fixed::{ONE, fraction, polar, quotient, root, scale, shrink, sine};
use crate::math::hash::random;
use crate::particles::gpu::kernel::Kernel;

const OPERATIONS: usize = 24;
/// The operands that the shader has as constants.
const CONSTANTS: [[u32; 2]; 2] = [[0xffff_fffe, 3], [0x8000_0001, 0xffff_0001]];
/// Whole square roots below 2^31.
const ROOTS: u32 = 46_341;

fn operate([a, b]: [u32; 2]) -> [(&'static str, u32); OPERATIONS] {
    let [x, y] = [a, b].map(|it| (it as i32).max(-i32::MAX));
    let split = polar(ivec2(x, y));
    let order = [a < b, x < y, a >= b, x == y].iter().rfold(0, |all, &it| all << 1 | u32::from(it));
    [
        ("addition", a.wrapping_add(b)),
        ("subtraction", a.wrapping_sub(b)),
        ("multiplication", a.wrapping_mul(b)),
        ("comparison", order),
        ("a left shift", a << (b & 31)),
        ("a right shift", a >> (b & 31)),
        ("a signed right shift", (x >> (b & 31)) as u32),
        ("bitwise logic", (a & b) ^ (!a | b)),
        ("countLeadingZeros", a.leading_zeros()),
        ("countTrailingZeros", a.trailing_zeros()),
        ("min", a.min(b)),
        ("max", a.max(b)),
        ("abs and sign", (x.abs() * y.signum()) as u32),
        ("clamp", x.clamp(-y.abs(), y.abs()) as u32),
        ("shrink", shrink(x, b) as u32),
        ("sine", sine(a) as u32),
        ("root", root(a >> 1)),
        ("quotient", quotient(a >> 1, (b >> 1).max((a >> 21) + 1))),
        ("fraction", fraction(x, y.max(1)) as u32),
        ("scale", scale(x, y.clamp(-ONE, ONE)) as u32),
        ("polar's x", split.unit.x as u32),
        ("polar's y", split.unit.y as u32),
        ("polar's length", split.length as u32),
        ("random", random(a, b, 7)),
    ]
}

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
    }
    pairs
}

/// Returns the number of results that were compared.
pub async fn check(gpu: &Gpu, kernel: &Kernel, stride: usize) -> Result<usize> {
    let pairs = operands(stride);
    let bytes = (pairs.len() + CONSTANTS.len()) as u64 * size_of::<[u32; OPERATIONS]>() as u64;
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

    for (&[a, b], actual) in pairs.iter().chain(&CONSTANTS).zip(&actual) {
        let mut both = operate([a, b]).into_iter().zip(actual);
        if let Some(((name, expected), actual)) = both.find(|((_, expected), it)| expected != *it) {
            return Err(Error::Inexact(format!(
                "{name} of {a:#x} and {b:#x} gave {actual:#x}, and not {expected:#x}"
            )));
        }
    }
    Ok(actual.len() * OPERATIONS)
}
