// Where and in which shade a particle is drawn.
// uses: sim/particle

// A life is cut into this many steps for its colour and size.
const LIFE_STEPS: u32 = 64u;

// Kinds of `Palette.facing`.
const UPRIGHT: u32 = 0u;
const TRAVEL: u32 = 1u;
const SPIN: u32 = 2u;

// How one emitter is drawn. Its shades are splat colours or swatches: `LIFE_STEPS` for each tag.
struct Palette {
    first: u32,
    // 0 if the emitter is not drawn.
    tags: u32,
    // Added to every position.
    shift: vec2i,
    // 1 if the shades go round by `phase`, in turns, and not by age.
    cycles: u32,
    phase: u32,
    size_spread: f32,
    facing: u32,
    // How far the fastest have turned.
    spin: f32,
    // In ticks.
    stretch: f32,
    // 1 for alpha blending, and 0 for additive.
    covers: f32,
    // 1 if the two swatches before its first are the variety at birth and at death.
    varies: u32,
}

// `rewind` of the way back to where it was a tick ago.
fn shown_position(emitter: EmitterRow, state: State, rewind: i32) -> vec2i {
    let came_straight = ((state.status & BOUNCED) == 0u) & ((state.status & AGE_MASK) > emitter.newborn_age);
    let share = select(0, rewind, came_straight);
    return state.position - scale2(motion(emitter, state), share);
}

fn first_shade(palette: Palette, state: State) -> u32 {
    return palette.first + min(tag_of(state.status), palette.tags - 1u) * LIFE_STEPS;
}

fn shown_age(state: State) -> u32 {
    return select(state.status & AGE_MASK, 0u, is_waiting(state));
}

fn phase_of(palette: Palette, id: u32) -> u32 {
    return wrapping_add(palette.phase, wrapping_mul(id, 0xc13fa9a9u));
}

// How many of the steps of its life, or of its cycle, a particle has passed.
fn life_step(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> u32 {
    let span = u32(max(life(emitter, identity_of(emitter, id, state)), 1));
    let by_age = quotient(min(shown_age(state), span - 1u) * LIFE_STEPS, span);
    return select(by_age, phase_of(palette, id) >> 26u, palette.cycles != 0u);
}
