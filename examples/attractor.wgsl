// Lorenz's attractor. Each particle keeps a point of it in `data`, and is shown from a circling eye.
// params[0].x: heat, 10 to 40
// params[0].y: pace, 0 to 0.6
// params[0].z: spin, -1 to 1

fn flow(at: vec3f) -> vec3f {
    return vec3f(
        10.0 * (at.y - at.x),
        at.x * (params[0].x - at.z) - at.y,
        at.x * at.y - 2.667 * at.z,
    );
}

fn seen(at: vec3f) -> vec2f {
    let angle = 0.6 - 0.6 * sin(TIME * params[0].z);
    let across = at.x * cos(angle) + at.y * sin(angle);
    return vec2f(across, 25.0 - at.z) * 13.0;
}

fn update(before: Particle) -> Particle {
    var p = before;
    var at = p.data.xyz;
    var dt = params[0].y * DT;
    if p.newborn {
        // At the start of one of 48 threads, on either wing.
        let side = sign(random(0) - 0.5);
        let thread = floor(random(1) * 24.0);
        let out = vec2f(cos(thread * 2.4), sin(thread * 2.4)) * (2.0 + thread * 0.5);
        at = vec3f((vec2f(8.5) + vec2f(0.55, 0.8) * out.x) * side, 27.0 + out.y + 0.4 * out.x);
        p.position = seen(at);
        // A part of a step spreads the births of a tick along it.
        dt *= random(2);
    }
    let change = flow(at + flow(at) * dt * 0.5);
    at += change * dt;
    p.data = vec4f(at, length(change));
    p.velocity = (seen(at) - p.position) / DT;
    return p;
}

fn look(p: Particle, before: Look) -> Look {
    var look = before;
    let cool = mix(vec3f(1.0, 0.3, 0.08), vec3f(0.75, 0.15, 0.7), smoothstep(20.0, 80.0, p.data.w));
    look.color = vec4f(mix(cool, vec3f(0.15, 0.7, 1.0), smoothstep(70.0, 170.0, p.data.w)), 1.0);
    return look;
}
