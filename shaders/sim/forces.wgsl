// Forces. Each returns the new velocity, except `deflect`, which returns what to add to the bend.

fn linear(emitter: EmitterRow, velocity: vec2i) -> vec2i {
    return scale2(velocity, emitter.keep) + emitter.push;
}

fn wave(force: ForceRow, position: vec2i, velocity: vec2i) -> vec2i {
    let turns = bitcast<vec2u>(shrink2(position, 8u)) * bitcast<vec2u>(force.center);
    return velocity + scale2(force.vector, sine(turns.x + turns.y + bitcast<u32>(force.amount)));
}

fn radial(force: ForceRow, position: vec2i, velocity: vec2i) -> vec2i {
    let away = polar(position - force.center);
    let off_ring = abs(away.length - force.inner);
    let faded = fraction(force.outer - off_ring, max(force.outer, 1));
    let push = scale2(force.vector, select(faded, ONE, force.outer == 0));
    return velocity + along(away.unit, push.x) + along(perpendicular(away.unit), push.y);
}

// The low bit of `tie` picks the side for a particle that comes dead centre.
fn deflect(force: ForceRow, position: vec2i, velocity: vec2i, tie: u32) -> vec2i {
    let away = polar(position - force.center);
    let relative = velocity - force.vector;
    let travel = polar(relative);
    let clockwise = perpendicular(away.unit);
    let lean = project(travel.unit, clockwise);
    let goes_clockwise = lean > 0 || (lean == 0 && (tie & 1u) == 0u);
    let tangent = select(-clockwise, clockwise, goes_clockwise);

    let depth = ease(fraction(force.outer - away.length, force.outer - force.inner));
    let turned = polar(scale2(travel.unit, ONE - depth) + scale2(tangent, depth)).unit;
    let closing = depth > 0 && project(travel.unit, away.unit) < 0;
    let swerve = select(vec2(0), along(turned, travel.length) - relative, closing);

    let sunk = ease(fraction(force.inner - away.length, force.inner >> 1u));
    let lift = along(away.unit, scale(max(travel.length, ONE), sunk));
    return scale2(swerve + lift, force.amount);
}

// A spiral or an orbit, in which each particle has rates of its own.
fn circle(force: ForceRow, emitter: EmitterRow, id: u32, state: State) -> vec2i {
    let offset = state.position - force.center;
    let away = polar(offset);
    let clockwise = force.vector.x + scale(force.vector.y, random_unit(emitter.seed, id, FOR_CLOCKWISE));
    let outward = force.inner + scale(force.outer, random_unit(emitter.seed, id, FOR_OUTWARD));
    if force.kind == SPIRAL {
        return state.velocity + along(away.unit, outward) + along(perpendicular(away.unit), clockwise);
    }
    let left = max(life(emitter, id) - i32(state.status & AGE_MASK), 1);
    let share = fraction(1 << TIME_BITS, left) * force.amount;
    let climb = along(away.unit, scale(outward - min(away.length, WORLD), share));
    let arm = hold_within(hold_within(offset, WORLD) + climb, WORLD);
    let half_turn = heading(bitcast<u32>(clockwise));
    let tangent = scale2(perpendicular(arm), half_turn.x) - scale2(arm, half_turn.y);
    return hold_within(scale2(tangent, 2 * half_turn.y), TOP_SPEED) + climb;
}
