// Uses every kind of operation that a behaviour comes down to.
fn update(before: Particle) -> Particle {
    var p = before;
    let to = params[0].xy - p.position;
    p.velocity += normalize(to) * 5e6 / max(dot(to, to), 400.0) * DT;
    p.data.x = p.data.x * 0.9 + sin(atan2(to.y, to.x) * 7.0 + TIME) * pow(length(to), 1.7);
    p.data.y = exp(noise(0) * 60.0 - 30.0) / (p.data.x - floor(p.data.x)) * p.color.a;
    p.data.z = min(p.data.y * p.data.y, 1e30) + f32(i32(p.data.x) >> (p.id % 5u));
    p.data.w += f32(p.hit) + f32(countLeadingZeros(p.id));
    p.position += field(0, p.position) * random(1) * 0.01;
    p.event = p.hit;
    p.alive = length(to) > 9.0;
    return p;
}
