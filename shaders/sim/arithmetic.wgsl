// Runs the self-test's operations on given operands, and then on the constant ones.
// uses: sim/operations behaviour/real

struct AllResults {
    integers: Results,
    // In the order of `Op::OF_REALS`, and then two that must not be fused or reordered.
    reals: array<vec4u, 4>,
}

@group(0) @binding(0) var<storage, read> operands: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> results: array<AllResults>;

fn operate_on(pair: vec2u) -> AllResults {
    let a = real_from_bits(pair.x);
    let b = real_from_bits(pair.y);
    return AllResults(operate(pair.x, pair.y), array(
        vec4(real_add(a, b), real_subtract(a, b), real_multiply(a, b), real_divide(a, b)),
        vec4(real_root(a), real_floor(a), real_round(a), real_less(a, b)),
        vec4(real_min(a, b), real_max(a, b), real_from_integer(a), real_to_integer(a)),
        vec4(real_subtract(real_multiply(a, b), b), real_subtract(real_add(a, b), a), 0u, 0u),
    ));
}

@compute @workgroup_size(64)
fn arithmetic(@builtin(global_invocation_id) thread: vec3u) {
    let count = arrayLength(&operands);
    if thread.x < count {
        results[thread.x] = operate_on(operands[thread.x]);
    }
    if thread.x == 0u {
        results[count] = operate_on(CONSTANT_OPERANDS.xy);
        results[count + 1u] = operate_on(CONSTANT_OPERANDS.zw);
    }
}
