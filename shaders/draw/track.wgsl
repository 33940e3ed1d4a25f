// The paths that particles with ribbons have taken.
//
// Each slot has a ring of points. The head of the ring follows the particle, and moves on once enough time has passed.
// uses: draw/marks

// As many as a mark has bits for the stretches between them.
const TRACK_POINTS: u32 = 32u;

struct TrackUniform {
    marking: Marking,
    emitter: u32,
    // Those that have a ring.
    slots: u32,
    head: u32,
    // 1 if the head has just moved on.
    advances: u32,
}

// A slot's new mark, and where it was a step ago if it is new there.
struct Tracked {
    mark: Mark,
    start: vec2i,
    @size(8) is_new: u32,
}

// The point of a slot that is `back` from the head.
fn ring_place(id: u32, head: u32, back: u32) -> u32 {
    return id * TRACK_POINTS + ((head + TRACK_POINTS - back) & (TRACK_POINTS - 1u));
}

fn tracked(track: TrackUniform, emitter: EmitterRow, last: Mark, state: State, id: u32) -> Tracked {
    var mark = mark_at(track.marking, emitter, last, state, id, state.position);
    let is_new = !follows_on(last, mark);
    let joins = select(last.joins & (~1u | mark.joins), (last.joins << 1u) | mark.joins, track.advances != 0u);
    mark.joins = select(joins, 1u, is_new);
    return Tracked(mark, wrapping_offset(shown_position(emitter, state, ONE), track.marking.origin), u32(is_new));
}
