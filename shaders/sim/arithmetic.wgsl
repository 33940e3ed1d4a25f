// Runs the self-test's operations on given operands, and then on the constant ones.
// uses: sim/operations

@group(0) @binding(0) var<storage, read> operands: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> results: array<Results>;

@compute @workgroup_size(64)
fn arithmetic(@builtin(global_invocation_id) thread: vec3u) {
    let count = arrayLength(&operands);
    if thread.x < count {
        results[thread.x] = operate(operands[thread.x].x, operands[thread.x].y);
    }
    if thread.x == 0u {
        results[count] = operate(CONSTANT_OPERANDS.x, CONSTANT_OPERANDS.y);
        results[count + 1u] = operate(CONSTANT_OPERANDS.z, CONSTANT_OPERANDS.w);
    }
}
