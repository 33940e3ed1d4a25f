// params[0].x: pull, 0 to 3000

fn update(before: Particle) -> Particle {
    var p = before;
    let way = normalize(TARGET - p.position);
    p.velocity += way * params[0].x * DT;
    return p;
}
