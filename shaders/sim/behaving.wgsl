// What the step hands a behaviour, and what it makes of the result.
//
// An emitter with a behaviour or health has a second slot for each particle, its `own`: the four words of its
// data, its colour, inverted so that 0 is white, and its vitals. One with a `look` function has a third, its
// `style`: four floats of colour, one of size, and a word with `STYLED`, one more than the frame, and 16 bits of
// turns. Shots that pierce have a fourth: see crowd/strike.wgsl.
// uses: sim/particle sim/health

const STYLED: u32 = 1u << 31u;

struct Behaving {
    // After the forces.
    state: State,
    own: State,
    id: u32,
    // Before the forces, when it may have had the newborn's marker.
    first_bend: u32,
}

struct Behaved {
    state: State,
    own: State,
    style: State,
    event: u32,
    // Only for the compiler: 0 if the health is left alone.
    heals: u32,
}

// Where a particle's move is swept from. Walls stop a small change of position, and a large one is a jump.
fn start_of_move(emitter: EmitterRow, before: State, position: vec2i) -> vec2i {
    let longest = min(TOP_SPEED, (256 - emitter.time_scale) * (TOP_SPEED >> TIME_BITS));
    let is_swept = all(abs(position - before.position) <= vec2(longest)) & !is_newborn(before);
    return select(position, before.position, is_swept);
}

// One that its behaviour has ended stays where it is.
fn halted(state: State) -> State {
    return State(state.position, state.velocity, state.bend, state.status & ~WAITING);
}
