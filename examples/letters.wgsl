// Motes that fly home to the pixels they were born at, until a gust or TARGET scatters them.
// params[0].x: spring, 0 to 80
// params[0].y: gust, 0 to 3000
// params[0].z: reach, 0 to 200

fn update(before: Particle) -> Particle {
    var p = before;
    let angle = random(0) * 6.283;
    let own = vec2f(cos(angle), sin(angle)) * sqrt(random(1));
    if p.newborn {
        p.data = vec4f(p.position, 0.0, 0.0);
        p.position += own * 500.0;
    }
    let home = p.data.xy;

    // Every seven seconds, a gust crosses from the left.
    let beat = fract((TIME - home.x / 700.0 - random(2) * 0.3) / 7.0);
    let loose = smoothstep(0.5, 0.54, beat) * (1.0 - smoothstep(0.7, 0.95, beat));
    let eddy = sin(p.position.yx / 55.0 + TIME) + 0.5 * cos(p.position.yx / 23.0 - TIME);
    let gust = (eddy * 0.6 + own * 0.3 + vec2f(-0.1, -0.15)) * params[0].y;
    var pull = mix((home - p.position) * params[0].x, gust, sqrt(loose));

    let away = p.position - TARGET;
    pull += normalize(away) * 90.0 * max(params[0].z - length(away), 0.0);
    p.velocity += (pull - p.velocity * 5.0) * DT;
    return p;
}
