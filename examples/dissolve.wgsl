// Burns a sprite away, in the order that a picture of noise gives.

struct Burn {
    edge: vec4f,
    amount: f32,
}

var<uniform> burn: Burn;
var noise: texture_2d<f32>;

fn shade(in: Fragment) -> vec4f {
    let left = texture_tiled(noise, in.uv).r - burn.amount;
    let color = sample(in.uv) * in.tint;
    return mix(burn.edge * color.a, color, smoothstep(0.0, 0.12, left)) * smoothstep(0.0, 0.01, left);
}
