// Where and in which shade a particle is drawn.
// uses: sim/behaving

// A life is cut into this many steps for its colour and size.
const LIFE_STEPS: u32 = 64u;

// Kinds of `Palette.facing`.
const UPRIGHT: u32 = 0u;
const TRAVEL: u32 = 1u;
const SPIN: u32 = 2u;
const MIRROR: u32 = 3u;

// Kinds of `Palette.driver`. `BY_DATA` is the first of four.
const BY_AGE: u32 = 0u;
const BY_SPEED: u32 = 1u;
const BY_DATA: u32 = 2u;

// How one emitter is drawn. Its shades are splat colours or swatches: `LIFE_STEPS` for each tag.
struct Palette {
    // What multiplies the colour of one that has just been hurt.
    flash: vec4f,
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
    // 0 for additive blending, and otherwise 1.
    covers: f32,
    // 1 if the two swatches before its first are the variety at birth and at death.
    varies: u32,
    // What runs the shades, the value at which they start, and 1 over the range that they span.
    driver: u32,
    driver_start: f32,
    driver_gain: f32,
    // How many of each particle's extra slots have a say.
    extra_slots: u32,
    // Those of its flip book, or 0.
    frames: u32,
    // The ways that its sprites show. They have an equal share of the frames, or one sprite each.
    ways: u32,
    // The slots of the emitters before it, among those that are sorted together.
    first_slot: u32,
    // For solids: the least height that they have; how many times their 32 heights are halved; and 1 if each is
    // lighter or darker than its colour.
    height: u32,
    flatness: u32,
    speckles: u32,
    // For a splat: where its plane of cells starts, and a bit for each cover that is drawn before it.
    first_cell: u32,
    covers_before: u32,
}

// How one particle differs from the others of its tag and age.
struct Style {
    tint: vec4f,
    // A share of the look's.
    size: f32,
    turns: f32,
    // One more than the frame that it shows, or 0.
    frame: u32,
    // How far along its shades it is, unless they go by age.
    driven: f32,
}

fn is_styled(palette: Palette) -> bool {
    return (palette.driver | palette.extra_slots) != 0u;
}

fn channel(color: u32, shift: u32) -> f32 {
    return f32(i32((color >> shift) & 255u)) / 255.0;
}

// A slot that a particle does not have is given as zeros.
fn style_of(palette: Palette, state: State, own: State, slot: State) -> Style {
    let pair = select(own.position, own.velocity, palette.driver >= BY_DATA + 2u);
    let data = bitcast<f32>(select(pair.x, pair.y, (palette.driver & 1u) != 0u));
    let speed = length(vec2f(state.velocity + unpack_bend(state.bend))) * (60.0 / 65536.0);
    let driven = saturate((select(data, speed, palette.driver == BY_SPEED) - palette.driver_start) * palette.driver_gain);
    let flash = mix(vec4(1.0), palette.flash, saturate(f32(i32((own.status & FLASH) >> FLASH_SHIFT)) / 4.0));
    if (slot.status & STYLED) == 0u {
        let color = ~own.bend;
        let tint = vec4(channel(color, 0u), channel(color, 8u), channel(color, 16u), channel(color, 24u));
        return Style(tint * flash, 1.0, 0.0, 0u, driven);
    }
    let tint = vec4(bitcast<f32>(slot.position.x), bitcast<f32>(slot.position.y), bitcast<f32>(slot.velocity.x), bitcast<f32>(slot.velocity.y));
    return Style(tint * flash, bitcast<f32>(slot.bend), f32(i32(slot.status & 0xffffu)) / 65536.0, (slot.status >> 16u) & 511u, driven);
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
