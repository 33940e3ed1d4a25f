// Forces that depend on the particle. Their amounts are already multiplied by the time scale.
//
// A force is a struct of at most seven numbers, and a function `apply_NAME`. If there is also a function
// `reaches_NAME`, the force acts only on the particles for which that holds. scripts/generate makes
// the rest: the packing of rows, and the dispatch on both executors.
// uses: sim/particle sim/phases

// What a force sees of a particle. It may change the velocity and the bend.
struct Body {
    position: vec2i,
    velocity: vec2i,
    bend: vec2i,
    status: u32,
    id: u32,
}

fn with_velocity(body: Body, velocity: vec2i) -> Body {
    return Body(body.position, velocity, body.bend, body.status, body.id);
}

// Each force is followed by this.
fn held(body: Body) -> Body {
    return with_velocity(body, hold_within(body.velocity, TOP_SPEED));
}

// `polar` may find a length short by a part in 8,000, so this leaves more room than that.
fn is_in_reach(offset: vec2i, reach: i32) -> bool {
    let size = vec2u(abs(offset));
    return max(size.x, size.y) <= u32(reach) + (u32(reach) >> 10u) + 2u;
}

// One wave of a flow field.
struct WaveForce {
    // In turns for each 256th of a pixel.
    frequency: vec2i,
    // At a crest.
    push: vec2i,
    phase: u32,
}

fn wrapping_phase(force: WaveForce, position: vec2i) -> u32 {
    let turns = bitcast<vec2u>(position) * bitcast<vec2u>(force.frequency);
    return turns.x + turns.y + force.phase;
}

fn apply_wave(force: WaveForce, emitter: EmitterRow, body: Body) -> Body {
    let height = sine(wrapping_phase(force, shrink2(body.position, 8u)));
    return with_velocity(body, body.velocity + scale2(force.push, height));
}

// An attractor, a vortex or the ring of a shock wave.
struct RadialForce {
    center: vec2i,
    outward: i32,
    clockwise: i32,
    // Where it is strongest.
    radius: i32,
    // How far from there it fades to nothing, or 0 if it does not fade.
    fade: i32,
}

fn reaches_radial(force: RadialForce, body: Body) -> bool {
    return (force.fade == 0) | is_in_reach(body.position - force.center, force.radius + force.fade);
}

fn apply_radial(force: RadialForce, emitter: EmitterRow, body: Body) -> Body {
    let away = polar(body.position - force.center);
    var push = vec2(force.outward, force.clockwise);
    if force.fade != 0 {
        push = scale2(push, fraction(force.fade - abs(away.length - force.radius), force.fade));
    }
    return with_velocity(body, body.velocity + along(away.unit, push.x) + along(perpendicular(away.unit), push.y));
}

struct DeflectorForce {
    center: vec2i,
    velocity: vec2i,
    // The share of the way to its wish that the bend goes each tick.
    follow: i32,
    core: i32,
    reach: i32,
}

fn reaches_deflector(force: DeflectorForce, body: Body) -> bool {
    return is_in_reach(body.position - force.center, force.reach);
}

fn apply_deflector(force: DeflectorForce, emitter: EmitterRow, body: Body) -> Body {
    let more = deflect(force, body.position, body.velocity, random(emitter.seed, body.id, FOR_TIE));
    return Body(body.position, body.velocity, hold_within(body.bend + more, TOP_SPEED), body.status, body.id);
}

// What to add to the bend. The low bit of `tie` picks the side for a particle that comes dead centre.
fn deflect(force: DeflectorForce, position: vec2i, velocity: vec2i, tie: u32) -> vec2i {
    let away = polar(position - force.center);
    let relative = velocity - force.velocity;
    let approach = polar(relative);
    let clockwise = perpendicular(away.unit);
    let lean = project(approach.unit, clockwise);
    let goes_clockwise = (lean > 0) | ((lean == 0) & ((tie & 1u) == 0u));
    let tangent = select(-clockwise, clockwise, goes_clockwise);

    let depth = ease(fraction(force.reach - away.length, force.reach - force.core));
    let swerved = polar(scale2(approach.unit, ONE - depth) + scale2(tangent, depth)).unit;
    let closing = (depth > 0) & (project(approach.unit, away.unit) < 0);
    let swerve = select(vec2(0), along(swerved, approach.length) - relative, closing);

    let sunk = ease(fraction(force.core - away.length, force.core >> 1u));
    let lift = along(away.unit, scale(max(approach.length, ONE), sunk));
    return scale2(swerve + lift, force.follow);
}

// A range from which each particle has a value of its own.
struct Spread {
    least: i32,
    width: i32,
}

// Forces act before the particle has aged.
fn identity_of_body(emitter: EmitterRow, body: Body) -> u32 {
    return identity(emitter, body.id, i32(body.status & AGE_MASK) + emitter.time_scale);
}

fn pick(range: Spread, emitter: EmitterRow, body: Body, purpose: u32) -> i32 {
    return range.least + scale(range.width, random_unit(emitter.seed, identity_of_body(emitter, body), purpose));
}

struct SpiralForce {
    center: vec2i,
    outward: Spread,
    clockwise: Spread,
}

fn apply_spiral(force: SpiralForce, emitter: EmitterRow, body: Body) -> Body {
    let away = polar(body.position - force.center).unit;
    let outward = along(away, pick(force.outward, emitter, body, FOR_OUTWARD));
    let clockwise = along(perpendicular(away), pick(force.clockwise, emitter, body, FOR_CLOCKWISE));
    return with_velocity(body, body.velocity + outward + clockwise);
}

struct OrbitForce {
    center: vec2i,
    // Half of the angle that it goes round in a tick.
    half_turn: Spread,
    last_radius: Spread,
    // 1 to reach that radius by the end of a life, and 0 to keep the first.
    changes_radius: i32,
}

fn apply_orbit(force: OrbitForce, emitter: EmitterRow, body: Body) -> Body {
    let offset = body.position - force.center;
    let away = polar(offset);
    let left = max(life(emitter, identity_of_body(emitter, body)) - i32(body.status & AGE_MASK), 1);
    let share = fraction(1 << TIME_BITS, left) * force.changes_radius;
    let last_radius = pick(force.last_radius, emitter, body, FOR_OUTWARD);
    let climb = along(away.unit, scale(last_radius - min(away.length, WORLD), share));
    let arm = hold_within(hold_within(offset, WORLD) + climb, WORLD);
    // The chord of the turn, from its half angle, is exact where a cosine near 1 would not be.
    let half_turn = heading(bitcast<u32>(pick(force.half_turn, emitter, body, FOR_CLOCKWISE)));
    let tangent = scale2(perpendicular(arm), half_turn.x) - scale2(arm, half_turn.y);
    return with_velocity(body, hold_within(scale2(tangent, 2 * half_turn.y), TOP_SPEED) + climb);
}
