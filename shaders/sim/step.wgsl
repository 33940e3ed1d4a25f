// One tick for one page: births, forces, motion, colliders, then ageing.

@group(0) @binding(0) var<storage, read_write> blocks: array<i32>;
@group(1) @binding(0) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(1) var<storage, read> spawns: array<SpawnRow>;
@group(1) @binding(2) var<storage, read> forces: array<ForceRow>;
@group(1) @binding(3) var<storage, read> colliders: array<ColliderRow>;
@group(1) @binding(4) var<storage, read> slabs: array<SlabRow>;
// It starts with each emitter's census: particles gained, and births refused.
@group(1) @binding(5) var<storage, read_write> scratch: array<atomic<u32>>;

fn store(slot: u32, state: State) {
    let at = first_word(slot);
    blocks[at] = state.position.x;
    blocks[at + LANES] = state.position.y;
    blocks[at + 2u * LANES] = state.velocity.x;
    blocks[at + 3u * LANES] = state.velocity.y;
    blocks[at + 4u * LANES] = bitcast<i32>(state.bend);
    blocks[at + 5u * LANES] = bitcast<i32>(state.status);
}

fn accelerate(emitter: EmitterRow, id: u32, state: State) -> State {
    var velocity = state.velocity;
    var bend = scale2(unpack_bend(state.bend), emitter.bend_keep);
    for (var index = emitter.forces.first; index < emitter.forces.end; index++) {
        let force = forces[index];
        if force.kind == LINEAR {
            velocity = linear(force, velocity);
        } else if force.kind == WAVE {
            velocity = wave(force, state.position, velocity);
        } else if force.kind == RADIAL {
            velocity = radial(force, state.position, velocity);
        } else {
            let more = deflect(force, state.position, velocity, random(emitter.seed, id, FOR_TIE));
            bend = hold_within(bend + more, TOP_SPEED);
        }
        velocity = hold_within(velocity, TOP_SPEED);
    }
    return State(state.position, velocity, pack_bend(bend), state.status);
}

fn travel(emitter: EmitterRow, state: State) -> State {
    let position = hold_within(state.position + motion(emitter, state), WORLD);
    return State(position, state.velocity, state.bend, state.status & ~BOUNCED);
}

fn grow_older(emitter: EmitterRow, id: u32, state: State) -> u32 {
    let age = min((state.status & AGE_MASK) + u32(emitter.time_scale), AGE_MASK);
    let in_bounds = may_touch(state.position, state.position, emitter.bounds_min, emitter.bounds_max);
    let status = (state.status & ~AGE_MASK) | age;
    return select(status & ~ALIVE, status, in_bounds && i32(age) < life(emitter, id));
}

@compute @workgroup_size(LANES)
fn step_particles(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    // Found by block, so that the compiler can tell that all lanes read the same rows.
    let part = part_at(block.x * LANES);
    let emitter = emitters[part.emitter];
    let slot = block.x * LANES + lane;
    let id = id_of(part, slot);
    if !holds(part, slot) || id >= emitter.capacity {
        return;
    }

    var state = load(slot);
    let was_alive = is_alive(state);
    let rank = birth_rank(emitter, id);
    var is_newborn = false;
    if rank < emitter.births {
        if was_alive && emitter.refuses != 0u {
            atomicAdd(&scratch[2u * part.emitter + 1u], 1u);
        } else {
            state = spawn(find_spawn(emitter, rank), id);
            is_newborn = true;
        }
    }
    if !is_alive(state) {
        return;
    }

    let path = Path(id, slot - part.first_slot, state.position, is_newborn);
    state = travel(emitter, accelerate(emitter, id, state));
    if may_touch(path.start, state.position, emitter.reach_min, emitter.reach_max) {
        state = collide(emitter, path, state);
    }
    state.status = grow_older(emitter, id, state);
    store(slot, state);
    if is_alive(state) != was_alive {
        atomicAdd(&scratch[2u * part.emitter], select(1u, 0xffffffffu, was_alive));
    }
}
