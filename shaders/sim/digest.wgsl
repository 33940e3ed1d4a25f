// The state hash: a sum over live particles, so that order does not matter.

@group(0) @binding(0) var<storage, read> tiles: array<Tile>;
@group(0) @binding(1) var<storage, read> parts: array<Part>;
@group(1) @binding(0) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(1) var<storage, read_write> total: array<atomic<u32>, 2>;

fn fingerprint(seed: u32, id: u32, state: State, which: u32) -> u32 {
    var hash = random(seed, id, 100u + which);
    hash = scramble(hash ^ bitcast<u32>(state.position.x));
    hash = scramble(hash ^ bitcast<u32>(state.position.y));
    hash = scramble(hash ^ bitcast<u32>(state.velocity.x));
    hash = scramble(hash ^ bitcast<u32>(state.velocity.y));
    hash = scramble(hash ^ state.bend);
    return scramble(hash ^ state.status);
}

@compute @workgroup_size(LANES)
fn digest(@builtin(global_invocation_id) thread: vec3u) {
    let first = first_slot_of(thread.x);
    let part = part_at(first);
    if !holds(part, first) {
        return;
    }
    let emitter = emitters[part.emitter];
    var sum = vec2(0u);
    for (var slot = first; slot < first + LANES; slot += TEAM) {
        let state = load(slot);
        let id = id_of(part, slot);
        if is_alive(state) {
            sum.x += fingerprint(emitter.seed, id, state, 0u);
            sum.y += fingerprint(emitter.seed, id, state, 1u);
        }
    }
    atomicAdd(&total[0], sum.x);
    atomicAdd(&total[1], sum.y);
}
