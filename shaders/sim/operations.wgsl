// Each integer operation that the step uses, for the self-test. src/particles/self_test/arithmetic.rs
// names the results.
// uses: sim/hash

struct Results {
    arithmetic: vec4u,
    bits: vec4u,
    counts: vec4u,
    signs: vec4u,
    fixed: vec4u,
    vectors: vec4u,
}

// Outside the fixed-point functions' ranges, operands are first brought into them.
fn operate(a: u32, b: u32) -> Results {
    let x = max(bitcast<i32>(a), -0x7fffffff);
    let y = max(bitcast<i32>(b), -0x7fffffff);
    let split = polar(vec2(x, y));
    let order = u32(a < b) | (u32(x < y) << 1u) | (u32(a >= b) << 2u) | (u32(x == y) << 3u);
    return Results(
        vec4(wrapping_add(a, b), wrapping_sub(a, b), wrapping_mul(a, b), order),
        vec4(a << (b & 31u), a >> (b & 31u), bitcast<u32>(x >> (b & 31u)), (a & b) ^ (~a | b)),
        vec4(countLeadingZeros(a), countTrailingZeros(a), min(a, b), max(a, b)),
        bitcast<vec4u>(vec4(abs(x) * sign(y), clamp(x, -abs(y), abs(y)), shrink(x, b), sine(a))),
        vec4(
            vec2(root(a >> 1u), quotient(a >> 1u, max(b >> 1u, (a >> 21u) + 1u))),
            bitcast<vec2u>(vec2(fraction(x, max(y, 1)), scale(x, clamp(y, -ONE, ONE)))),
        ),
        vec4(bitcast<vec3u>(vec3(split.unit, split.length)), random(a, b, 7u)),
    );
}

// A driver's compiler works these out itself, and may not do as its hardware does.
const CONSTANT_OPERANDS: vec4u = vec4(0xfffffffeu, 3u, 0x80000001u, 0xffff0001u);
