// Each integer operation that the step uses, on given operands: the twin of
// src/particles/self_test/arithmetic.rs, which names them.

const OPERATIONS: u32 = 24u;

@group(0) @binding(0) var<storage, read> operands: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;

// Outside the fixed-point functions' ranges, operands are first brought into them.
fn operate(row: u32, a: u32, b: u32) {
    let x = max(bitcast<i32>(a), -0x7fffffff);
    let y = max(bitcast<i32>(b), -0x7fffffff);
    let split = polar(vec2(x, y));
    let order = u32(a < b) | (u32(x < y) << 1u) | (u32(a >= b) << 2u) | (u32(x == y) << 3u);
    let at = row * (OPERATIONS >> 2u);
    results[at] = vec4(a + b, a - b, a * b, order);
    results[at + 1u] = vec4(a << (b & 31u), a >> (b & 31u), bitcast<u32>(x >> (b & 31u)), (a & b) ^ (~a | b));
    results[at + 2u] = vec4(countLeadingZeros(a), countTrailingZeros(a), min(a, b), max(a, b));
    results[at + 3u] = bitcast<vec4u>(vec4(abs(x) * sign(y), clamp(x, -abs(y), abs(y)), shrink(x, b), sine(a)));
    results[at + 4u] = vec4(
        root(a >> 1u),
        quotient(a >> 1u, max(b >> 1u, (a >> 21u) + 1u)),
        bitcast<vec2u>(vec2(fraction(x, max(y, 1)), scale(x, clamp(y, -ONE, ONE)))),
    );
    results[at + 5u] = vec4(bitcast<vec3u>(vec3(split.unit, split.length)), random(a, b, 7u));
}

@compute @workgroup_size(64)
fn arithmetic(@builtin(global_invocation_id) thread: vec3u) {
    let count = arrayLength(&operands);
    if thread.x < count {
        operate(thread.x, operands[thread.x].x, operands[thread.x].y);
    }
    // A driver's compiler works these out itself, and may not do as its hardware does.
    if thread.x == 0u {
        operate(count, 0xfffffffeu, 3u);
        operate(count + 1u, 0x80000001u, 0xffff0001u);
    }
}
