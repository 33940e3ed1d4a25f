// What follows from one particle's state.

const BEND_SHIFT: u32 = 6u;

fn hold_within(value: vec2i, limit: i32) -> vec2i {
    return clamp(value, vec2(-limit), vec2(limit));
}

fn pack_bend(bend: vec2i) -> u32 {
    let held = bitcast<vec2u>(hold_within(shrink2(bend, BEND_SHIFT), 0x7fff));
    return (held.x & 0xffffu) | (held.y << 16u);
}

fn unpack_bend(bend: u32) -> vec2i {
    return (bitcast<vec2i>(vec2(bend << 16u, bend)) >> vec2(16u)) * (1 << BEND_SHIFT);
}

fn motion(emitter: EmitterRow, state: State) -> vec2i {
    return shrink2((state.velocity + unpack_bend(state.bend)) * emitter.time_scale, TIME_BITS);
}

fn life(emitter: EmitterRow, id: u32) -> i32 {
    let luck = random_unit(emitter.seed, id, FOR_LIFE);
    return emitter.shortest_life + scale(emitter.life_spread, luck);
}

fn is_setting_off(state: State) -> bool {
    return (state.status & (WAITING | AGE_MASK)) == WAITING;
}

fn wait(emitter: EmitterRow, state: State) -> u32 {
    return (state.status - min(state.status & AGE_MASK, u32(emitter.time_scale))) | BOUNCED;
}

fn wrap(emitter: EmitterRow, state: State) -> vec2i {
    let way = vec2i(state.position < emitter.bounds_min) - vec2i(state.position > emitter.bounds_max);
    return state.position + select(vec2(0), way * emitter.wrap, is_alive(state));
}
