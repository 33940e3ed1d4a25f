// One tick for one page: births, forces, motion, colliders, then ageing.

// Each can be turned off to leave out code that a page does not need this tick.
override HAS_BIRTHS: bool = true;
override HAS_WAVES: bool = true;
override HAS_DEFLECTORS: bool = true;
override HAS_PHASES: bool = true;
override HAS_CIRCLES: bool = true;
override HAS_FATES: bool = true;
override HAS_DELAYS: bool = true;
override HAS_WRAPS: bool = true;
override HAS_COLLIDERS: bool = true;
override HAS_TILES: bool = true;
override HAS_MANY_FORCES: bool = true;

@group(0) @binding(0) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(1) var<storage, read> parts: array<Part>;
@group(1) @binding(0) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(1) var<storage, read> spawns: array<SpawnRow>;
@group(1) @binding(2) var<storage, read> forces: array<ForceRow>;
@group(1) @binding(3) var<storage, read> colliders: array<ColliderRow>;
@group(1) @binding(4) var<storage, read> slabs: array<SlabRow>;
// It starts with each emitter's census: particles gained, and births refused.
@group(1) @binding(5) var<storage, read_write> scratch: array<atomic<u32>>;
// The start of `forces` again. A software adapter reads a uniform buffer several times faster.
@group(1) @binding(6) var<uniform> first_forces: array<ForceRow, 512>;

fn store(slot: u32, state: State) {
    let tile = &tiles[slot >> TEAM_BITS];
    tile.position_and_velocity[slot & (TEAM - 1u)] = vec4(state.position, state.velocity);
    tile.bend_and_status[slot & (TEAM - 1u)] = vec2(state.bend, state.status);
}

fn force_at(index: u32) -> ForceRow {
    if HAS_MANY_FORCES {
        return forces[index];
    }
    return first_forces[index];
}

fn steer(row: ForceRow, state: State, velocity: vec2i) -> vec2i {
    if !is_in_phase(row, state) {
        return velocity;
    } else if row.kind == AIM {
        return aim(row, state.position, velocity);
    } else if row.kind == TURN {
        return turn(row, velocity);
    }
    return thrust(row, velocity);
}

fn accelerate(emitter: EmitterRow, id: u32, state: State) -> State {
    var velocity = hold_within(linear(emitter, state.velocity), TOP_SPEED);
    var bend = scale2(unpack_bend(state.bend), emitter.bend_keep);
    for (var index = emitter.forces.first; index < emitter.forces.end; index++) {
        let force = force_at(index);
        if HAS_WAVES && force.kind == WAVE {
            velocity = wave(force, state.position, velocity);
        } else if force.kind == RADIAL {
            velocity = radial(force, state.position, velocity);
        } else if HAS_CIRCLES && force.kind >= SPIRAL {
            velocity = circle(force, emitter, id, State(state.position, velocity, 0u, state.status));
        } else if HAS_PHASES && force.kind > DEFLECT {
            velocity = steer(force, state, velocity);
        } else if HAS_DEFLECTORS {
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
    let in_bounds = may_touch(state.position, state.position, emitter.bounds_min, emitter.bounds_max)
        || (HAS_WRAPS && emitter.wrap.x != 0);
    let status = (state.status & ~AGE_MASK) | age;
    return select(status & ~ALIVE, status, in_bounds && i32(age) < life(emitter, id));
}

// Returns what to add to the census.
fn step_particle(emitter: EmitterRow, part: Part, slot: u32) -> vec2u {
    let id = id_of(part, slot);
    var state = load(slot);
    state.position = hold_within(state.position + emitter.shift, WORLD);
    let was_alive = is_alive(state);
    let rank = birth_rank(emitter, id);
    let is_child = HAS_FATES && emitter.brood != 0u;
    var parent = State();
    if is_child {
        parent = parent_of(emitter, id);
    }
    let is_called = select(rank < emitter.births, (fate_of(parent) & emitter.trigger) != 0u, is_child);
    let is_due = id < emitter.capacity && is_called;
    let is_refused = is_due && was_alive && emitter.refuses != 0u;
    let is_newborn = is_due && !is_refused;
    if HAS_BIRTHS {
        if is_newborn {
            state = spawn(find_spawn(emitter, rank), id);
            if is_child {
                state = inherit(emitter, parent, state);
            }
        }
    }
    let sets_off = HAS_DELAYS && is_setting_off(state);
    state.status &= ~select(0u, WAITING, sets_off);
    if HAS_DELAYS && (state.status & WAITING) != 0u {
        state.status = wait(emitter, state);
        store(slot, state);
    } else if is_alive(state) {
        let path = Path(id, slot - part.first_slot, state.position, is_newborn || sets_off);
        state = travel(emitter, accelerate(emitter, id, state));
        if HAS_COLLIDERS {
            if may_touch(path.start, state.position, emitter.reach_min, emitter.reach_max) {
                state = collide(emitter, path, state);
            }
        }
        if HAS_WRAPS {
            state.position = wrap(emitter, state);
        }
        let was_killed = !is_alive(state);
        state.status = grow_older(emitter, id, state);
        if HAS_FATES && !is_alive(state) {
            state.bend = fate_at_death(state, was_killed);
            if emitter.reports_deaths != 0u {
                record(colliders[emitter.colliders.end - 1u], path.place, state.position, false, true);
            }
        }
        store(slot, state);
    } else if HAS_FATES && emitter.watched != 0u && state.bend != 0u {
        state.bend = 0u;
        store(slot, state);
    }
    return vec2(u32(is_alive(state)) - u32(was_alive), u32(is_refused));
}

@compute @workgroup_size(LANES)
fn step_block(@builtin(global_invocation_id) thread: vec3u) {
    let first = first_slot_of(thread.x);
    let part = part_at(first);
    if !holds(part, first) {
        return;
    }
    let emitter = emitters[part.emitter];
    var census = vec2(0u);
    for (var slot = first; slot < first + LANES; slot += TEAM) {
        census += step_particle(emitter, part, slot);
    }
    if any(census != vec2(0u)) {
        atomicAdd(&scratch[2u * part.emitter], census.x);
        atomicAdd(&scratch[2u * part.emitter + 1u], census.y);
    }
}
