// Missiles that turn towards TARGET as fast as they can, and blow up when they reach it.
// params[0].x: turn rate, 0 to 10
// params[0].y: top speed, 100 to 900
// params[0].z: weave, 0 to 8

fn update(before: Particle) -> Particle {
    var p = before;
    let to = TARGET - p.position;
    let way = normalize(p.velocity);
    let off = atan2(way.x * to.y - way.y * to.x, dot(way, to));

    // Older ones turn harder, so none circles for ever.
    let most = params[0].x * p.age;
    let weave = params[0].z * sin(p.age * 7.0 + random(0) * 6.3);
    let turn = clamp(off * 8.0, -most, most) + weave;
    let heading = atan2(way.y, way.x) + turn * DT;
    let speed = mix(length(p.velocity), params[0].y, 2.0 * DT);
    p.velocity = vec2f(cos(heading), sin(heading)) * speed;

    // Each event has a puff of exhaust for children.
    p.event = true;
    p.alive = length(to) > 14.0 + 40.0 * random(1);
    return p;
}
