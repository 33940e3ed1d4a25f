// All of an emitter's forces on one particle. Each kernel supplies `force_at`.
// uses: sim/generated_forces

fn accelerate(emitter: EmitterRow, id: u32, state: State) -> State {
    var body = Body(state.position, dragged(emitter, state.velocity), faded_bend(emitter, state.bend), state.status, id);
    for (var index = emitter.forces.first; index < emitter.forces.end; index++) {
        body = held(apply_force(force_at(index), emitter, body));
    }
    return State(state.position, body.velocity, pack_bend(body.bend), state.status);
}
