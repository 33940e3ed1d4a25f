// Where and in which shade a particle is drawn: the twin of the end of src/particles/cpu/particle.rs.

const LIFE_STEPS: u32 = 64u;

struct Palette {
    first: u32,
    tags: u32,
    shift: vec2i,
    cycles: u32,
    phase: u32,
    size_spread: f32,
    facing: u32,
    spin: f32,
    stretch: f32,
    covers: f32,
    varies: u32,
}

fn shown_position(emitter: EmitterRow, state: State, rewind: i32) -> vec2i {
    let share = select(0, rewind, (state.status & BOUNCED) == 0u);
    return state.position - scale2(motion(emitter, state), share);
}

fn first_shade(palette: Palette, state: State) -> u32 {
    return palette.first + min((state.status >> TAG_SHIFT) & 0xffu, palette.tags - 1u) * LIFE_STEPS;
}

fn shown_age(state: State) -> u32 {
    return select(0u, state.status & AGE_MASK, (state.status & WAITING) == 0u);
}

fn phase_of(palette: Palette, id: u32) -> u32 {
    return palette.phase + id * 0xc13fa9a9u;
}

fn life_step(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> u32 {
    let span = u32(max(life(emitter, id), 1));
    let by_age = quotient(min(shown_age(state), span - 1u) * LIFE_STEPS, span);
    return select(by_age, phase_of(palette, id) >> 26u, palette.cycles != 0u);
}
