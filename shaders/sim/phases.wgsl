// The forces that steer bullets through their phases. sim/forces.wgsl says what a force is.

// The particles that a phase acts on.
struct PhaseWindow {
    tag: u32,
    // Their ages: above the first, and up to the second.
    after: i32,
    until: i32,
}

fn is_in_phase(window: PhaseWindow, body: Body) -> bool {
    let age = i32(body.status & AGE_MASK);
    return (tag_of(body.status) == window.tag) & (age > window.after) & (age <= window.until);
}

struct AimForce {
    window: PhaseWindow,
    goal: vec2i,
}

fn reaches_aim(force: AimForce, body: Body) -> bool {
    return is_in_phase(force.window, body);
}

fn apply_aim(force: AimForce, emitter: EmitterRow, body: Body) -> Body {
    let way = polar(force.goal - body.position);
    return with_velocity(body, select(along(way.unit, polar(body.velocity).length), body.velocity, way.length == 0));
}

struct TurnForce {
    window: PhaseWindow,
    half_tangent: i32,
    sine: i32,
    // -1 for a further half turn, or 1.
    flip: i32,
}

fn reaches_turn(force: TurnForce, body: Body) -> bool {
    return is_in_phase(force.window, body);
}

// Three shears, which unlike a rounded sine and cosine never let the speed drift.
fn apply_turn(force: TurnForce, emitter: EmitterRow, body: Body) -> Body {
    let x = body.velocity.x - scale(body.velocity.y, force.half_tangent);
    let y = body.velocity.y + scale(x, force.sine);
    return with_velocity(body, vec2(x - scale(y, force.half_tangent), y) * force.flip);
}

struct ThrustForce {
    window: PhaseWindow,
    gain: i32,
    slowest: i32,
    fastest: i32,
}

fn reaches_thrust(force: ThrustForce, body: Body) -> bool {
    return is_in_phase(force.window, body);
}

// It adds only the change, so that a speed within its limits keeps its exact heading.
fn apply_thrust(force: ThrustForce, emitter: EmitterRow, body: Body) -> Body {
    let now = polar(body.velocity);
    let speed = clamp(now.length + force.gain, force.slowest, force.fastest);
    return with_velocity(body, body.velocity + along(now.unit, speed - now.length));
}
