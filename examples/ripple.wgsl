// `params` holds the time, and how far the picture bends.
fn shade(in: Fragment) -> vec4f {
    let bend = sin(in.uv.y * 18.0 + in.params.x * 3.0) * in.params.y;
    return sample(in.uv + vec2(bend, 0.0)) * in.tint;
}
