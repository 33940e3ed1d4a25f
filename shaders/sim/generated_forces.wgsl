// Written by scripts/generate. Do not edit.
// uses: sim/forces

struct PackedForce {
    low: vec4u,
    high: vec4u,
}

const HAS_AIM: u32 = 1u;
const HAS_TURN: u32 = 2u;
const HAS_THRUST: u32 = 4u;
const HAS_WAVE: u32 = 8u;
const HAS_RADIAL: u32 = 16u;
const HAS_DEFLECTOR: u32 = 32u;
const HAS_SPIRAL: u32 = 64u;
const HAS_ORBIT: u32 = 128u;

fn apply_force(row: PackedForce, emitter: EmitterRow, body: Body) -> Body {
    var after = body;
    if compiles(HAS_AIM) && row.high.w == HAS_AIM {
        var force: AimForce;
        force.window.tag = bitcast<u32>(row.low.x);
        force.window.after = bitcast<i32>(row.low.y);
        force.window.until = bitcast<i32>(row.low.z);
        force.goal.x = bitcast<i32>(row.low.w);
        force.goal.y = bitcast<i32>(row.high.x);
        if reaches_aim(force, body) {
            after = apply_aim(force, emitter, body);
        }
    }
    if compiles(HAS_TURN) && row.high.w == HAS_TURN {
        var force: TurnForce;
        force.window.tag = bitcast<u32>(row.low.x);
        force.window.after = bitcast<i32>(row.low.y);
        force.window.until = bitcast<i32>(row.low.z);
        force.half_tangent = bitcast<i32>(row.low.w);
        force.sine = bitcast<i32>(row.high.x);
        force.flip = bitcast<i32>(row.high.y);
        if reaches_turn(force, body) {
            after = apply_turn(force, emitter, body);
        }
    }
    if compiles(HAS_THRUST) && row.high.w == HAS_THRUST {
        var force: ThrustForce;
        force.window.tag = bitcast<u32>(row.low.x);
        force.window.after = bitcast<i32>(row.low.y);
        force.window.until = bitcast<i32>(row.low.z);
        force.gain = bitcast<i32>(row.low.w);
        force.slowest = bitcast<i32>(row.high.x);
        force.fastest = bitcast<i32>(row.high.y);
        if reaches_thrust(force, body) {
            after = apply_thrust(force, emitter, body);
        }
    }
    if compiles(HAS_WAVE) && row.high.w == HAS_WAVE {
        var force: WaveForce;
        force.frequency.x = bitcast<i32>(row.low.x);
        force.frequency.y = bitcast<i32>(row.low.y);
        force.push.x = bitcast<i32>(row.low.z);
        force.push.y = bitcast<i32>(row.low.w);
        force.phase = bitcast<u32>(row.high.x);
        after = apply_wave(force, emitter, body);
    }
    if compiles(HAS_RADIAL) && row.high.w == HAS_RADIAL {
        var force: RadialForce;
        force.center.x = bitcast<i32>(row.low.x);
        force.center.y = bitcast<i32>(row.low.y);
        force.outward = bitcast<i32>(row.low.z);
        force.clockwise = bitcast<i32>(row.low.w);
        force.radius = bitcast<i32>(row.high.x);
        force.fade = bitcast<i32>(row.high.y);
        if reaches_radial(force, body) {
            after = apply_radial(force, emitter, body);
        }
    }
    if compiles(HAS_DEFLECTOR) && row.high.w == HAS_DEFLECTOR {
        var force: DeflectorForce;
        force.center.x = bitcast<i32>(row.low.x);
        force.center.y = bitcast<i32>(row.low.y);
        force.velocity.x = bitcast<i32>(row.low.z);
        force.velocity.y = bitcast<i32>(row.low.w);
        force.follow = bitcast<i32>(row.high.x);
        force.core = bitcast<i32>(row.high.y);
        force.reach = bitcast<i32>(row.high.z);
        if reaches_deflector(force, body) {
            after = apply_deflector(force, emitter, body);
        }
    }
    if compiles(HAS_SPIRAL) && row.high.w == HAS_SPIRAL {
        var force: SpiralForce;
        force.center.x = bitcast<i32>(row.low.x);
        force.center.y = bitcast<i32>(row.low.y);
        force.outward.least = bitcast<i32>(row.low.z);
        force.outward.width = bitcast<i32>(row.low.w);
        force.clockwise.least = bitcast<i32>(row.high.x);
        force.clockwise.width = bitcast<i32>(row.high.y);
        after = apply_spiral(force, emitter, body);
    }
    if compiles(HAS_ORBIT) && row.high.w == HAS_ORBIT {
        var force: OrbitForce;
        force.center.x = bitcast<i32>(row.low.x);
        force.center.y = bitcast<i32>(row.low.y);
        force.half_turn.least = bitcast<i32>(row.low.z);
        force.half_turn.width = bitcast<i32>(row.low.w);
        force.last_radius.least = bitcast<i32>(row.high.x);
        force.last_radius.width = bitcast<i32>(row.high.y);
        force.changes_radius = bitcast<i32>(row.high.z);
        after = apply_orbit(force, emitter, body);
    }
    return after;
}
