// Remembers where a particle was, and tells a move from a birth, a wrap or a jump. Trails and ribbons share it.
// uses: draw/shown

// What is kept of one slot. It is only picture, and never part of the state.
struct Mark {
    // From where the scene's first origin was, wrapping round.
    position: vec2i,
    who: u32,
    // That of the marking that made it.
    stamp: u32,
    // Whole pixels in a step.
    pace: u32,
    // A bit for each stretch of its path, from the latest back, that it really travelled.
    joins: u32,
}

// One round of marks, for one emitter.
struct Marking {
    origin: vec2i,
    // One more than the last round's.
    stamp: u32,
    // The steps since that, and at least 1.
    steps: u32,
}

// How many pixels a move may exceed twice a particle's pace by.
const PACE_SLACK: u32 = 8u;

fn wrapping_difference(a: vec2i, b: vec2i) -> vec2i {
    return a - b;
}

fn whole_pixels(offset: vec2i) -> vec2u {
    return vec2u(abs(offset >> vec2(16u)));
}

// Whether two marks of a slot are of one particle, in one round and the next.
fn follows_on(last: Mark, mark: Mark) -> bool {
    return (last.who == mark.who) & (wrapping_add(last.stamp, 1u) == mark.stamp);
}

// The mark of a particle at `position`. Its `joins` are 1 if it travelled there from its `last` one, or else 0.
fn mark_at(marking: Marking, emitter: EmitterRow, last: Mark, state: State, id: u32, position: vec2i) -> Mark {
    let speeds = whole_pixels(motion(emitter, state));
    let speed = max(speeds.x, speeds.y);
    var mark = Mark(wrapping_offset(position, marking.origin), identity_of(emitter, id, state), marking.stamp, speed, 0u);
    if follows_on(last, mark) {
        let moved = whole_pixels(wrapping_difference(mark.position, last.position));
        let pace = quotient(max(moved.x, moved.y), marking.steps);
        // A behaviour can move it with no velocity, so its last move counts too.
        let most = min(2u * max(speed, last.pace) + PACE_SLACK, max(speed, last.pace) + u32(TOP_SPEED >> 16u));
        let has_wrapped = (emitter.wrap.x != 0) & any(moved * 2u > whole_pixels(emitter.wrap));
        mark.pace = select(max(speed, pace), speed, has_wrapped);
        mark.joins = u32((pace <= most) & !has_wrapped);
    }
    return mark;
}
