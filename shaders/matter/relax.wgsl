// One sweep towards the stresses that keep matter from being squeezed, and from flowing if it is grains.
//
// It is Jacobi's method with the momentum of a Chebyshev iteration, which reaches as many cells as it has
// sweeps. Each executor supplies `unknown_at`, which reads the last sweep's values.
// uses: matter/equations

// The GPU does this many sweeps in one dispatch. Each solve has a multiple of twice as many.
const SWEEPS_AT_ONCE: u32 = 4u;

const MOST_PRESSURE: i32 = 1 << 21u;
const MOST_SHEAR: i32 = 1 << 20u;

// What differs from one sweep to the next.
struct Sweep {
    // The share of the last step that is taken again.
    momentum: i32,
    // What steps are rounded by. It varies, so that steps of less than half a unit add up too.
    dither: i32,
}

// Sweeps are counted from 0.
fn sweep_number(number: u32) -> Sweep {
    return Sweep(WHOLE - ratio(4 * WHOLE, i32(2u * number + 3u)), i32((number * 159u + 128u) & 255u));
}

fn stepped(now: i32, before: i32, residual: i32, size: i32, sweep: Sweep) -> i32 {
    let in_quarters = (clamp(residual, -0x3ffff, 0x3ffff) * size + 128) >> (STEP_BITS - 2u);
    return now + ((in_quarters * ((WHOLE + sweep.momentum) >> 2u) + (now - before) * sweep.momentum + sweep.dither) >> 8u);
}

// What a difference of stress adds to the flux across a face.
fn conducted(axis: vec2i, offset: vec2i, difference: i32) -> i32 {
    return (face_at(CONDUCTANCE, axis, offset) * difference + 32) >> MOBILITY_BITS;
}

fn fall_of(unknown: u32, axis: vec2i, offset: vec2i) -> i32 {
    return unknown_at(unknown, offset - axis) - unknown_at(unknown, offset);
}

// For `PRESSURE` in a space with no shear, or for `CROWDING`.
fn relax_potential(unknown: u32, before: i32, sweep: Sweep) -> i32 {
    let across = conducted(ACROSS, HERE, fall_of(unknown, ACROSS, HERE)) - conducted(ACROSS, ACROSS, fall_of(unknown, ACROSS, ACROSS));
    let down = conducted(DOWN, HERE, fall_of(unknown, DOWN, HERE)) - conducted(DOWN, DOWN, fall_of(unknown, DOWN, DOWN));
    let residual = own(DEMANDS + unknown - PRESSURE) + across + down;
    let next = stepped(unknown_at(unknown, HERE), before, residual, own(STEP_SIZE), sweep);
    // The pressure of a thin liquid only pushes.
    return clamp(next, select(-MOST_PRESSURE, 0, unknown == PRESSURE), MOST_PRESSURE - 1);
}

// The force of all three stresses on a face.
fn stress_on(axis: vec2i, offset: vec2i) -> i32 {
    let stretch = fall_of(STRETCH, axis, offset) * (axis.y - axis.x);
    return fall_of(PRESSURE, axis, offset) + stretch - fall_of(SHEAR, axis.yx, offset + axis.yx);
}

fn stressed_flux(axis: vec2i, offset: vec2i) -> i32 {
    return conducted(axis, offset, stress_on(axis, offset));
}

// Friction holds a stress up to a share of the pressure, and viscosity a part of the rest.
fn yielded(stress: i32, pressure: i32, friction: i32, viscosity: i32) -> i32 {
    let tried = clamp(stress, -MOST_SHEAR, MOST_SHEAR);
    let most = (max(pressure, 0) * friction) >> 8u;
    let held = clamp(tried, -most, most);
    return held + shrink((tried - held) * viscosity, 8u);
}

// Pressure, stretch and shear together.
fn relax_stresses(before: vec3i, sweep: Sweep) -> vec3i {
    let near = vec2(stressed_flux(ACROSS, HERE), stressed_flux(DOWN, HERE));
    let outflow = vec2(stressed_flux(ACROSS, ACROSS), stressed_flux(DOWN, DOWN)) - near;
    let turn = near.x - stressed_flux(ACROSS, -DOWN) + near.y - stressed_flux(DOWN, -ACROSS);
    let now = vec3(unknown_at(PRESSURE, HERE), unknown_at(STRETCH, HERE), unknown_at(SHEAR, HERE));
    let pressure = stepped(now.x, before.x, own(DEMANDS) - outflow.x - outflow.y, own(STEP_SIZE), sweep);
    let stretch = stepped(now.y, before.y, own(DEMANDS + 1u) + outflow.x - outflow.y, own(STEP_SIZE), sweep);
    let shear = stepped(now.z, before.z, own(DEMANDS + 2u) + turn, own(NODE_STEP_SIZE), sweep);

    // Grains at the surface bear nothing, and would slide on any slope. They grip as their neighbours do.
    let earlier = max(now.x, max(unknown_at(PRESSURE, -ACROSS), unknown_at(PRESSURE, -DOWN)));
    let round_cell = max(earlier, max(unknown_at(PRESSURE, ACROSS), unknown_at(PRESSURE, DOWN)));
    let at_node = max(earlier, unknown_at(PRESSURE, -ACROSS - DOWN));
    return vec3(
        clamp(pressure, -own(COHESION), MOST_PRESSURE - 1),
        yielded(stretch, round_cell, own(FRICTION), own(VISCOSITY)),
        yielded(shear, at_node, own(NODE_FRICTION), own(NODE_VISCOSITY)),
    );
}

fn stress_face(axis: vec2i) {
    let mobility = face_at(MOBILITY, axis, HERE);
    let gain = (mobility * stress_on(axis, HERE) + 32) >> MOBILITY_BITS;
    let velocity = select(face_at(INFLOW, axis, HERE), face_at(CALMED, axis, HERE) + gain, mobility > 0);
    set_face(SOLVED, axis, clamp(velocity, -FASTEST, FASTEST));
    set_face(SOLVED_DRIFT, axis, clamp((mobility * fall_of(CROWDING, axis, HERE) + 32) >> MOBILITY_BITS, -FASTEST >> 2u, FASTEST >> 2u));
}

// The stage after the sweeps.
fn stress_faces() {
    stress_face(ACROSS);
    stress_face(DOWN);
}
