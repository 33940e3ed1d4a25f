// The attractor and the drag of the `particles` scene. params[0] is the centre, the pull and the drag.
fn update(before: Particle) -> Particle {
    var p = before;
    let pull = normalize(params[0].xy - p.position) * params[0].z;
    p.velocity = (p.velocity + pull * DT) / (1.0 + params[0].w * DT);
    return p;
}
