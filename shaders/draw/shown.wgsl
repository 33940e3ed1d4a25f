// Where and in which shade a particle is drawn: the twin of the end of src/particles/cpu/particle.rs.

const LIFE_STEPS: u32 = 64u;

struct Palette {
    first: u32,
    tags: u32,
    size_spread: f32,
}

fn shown_position(emitter: EmitterRow, state: State, rewind: i32) -> vec2i {
    let share = select(0, rewind, (state.status & BOUNCED) == 0u);
    return state.position - scale2(motion(emitter, state), share);
}

fn first_shade(palette: Palette, state: State) -> u32 {
    return palette.first + min((state.status >> TAG_SHIFT) & 0xffu, palette.tags - 1u) * LIFE_STEPS;
}

fn life_step(emitter: EmitterRow, state: State, id: u32) -> u32 {
    let span = u32(max(life(emitter, id), 1));
    return quotient(min(state.status & AGE_MASK, span - 1u) * LIFE_STEPS, span);
}
