// Eats a brick away grain by grain, from below. `params.x` is how much has gone.
fn shade(in: Fragment) -> vec4f {
    // Noise from whole numbers is the same on every GPU, which the golden image needs.
    let grain = vec2u(in.uv * in.size / 2.0);
    let mixed = (grain.x * 1597334673u) ^ (grain.y * 3812015801u);
    let noise = f32((mixed * 1597334673u) >> 24u) / 255.0;
    let strength = mix(noise, 1.0 - in.uv.y, 0.6) - in.params.x;
    // Grains flare just before they fall.
    let flare = 1.0 + 1.5 * (1.0 - smoothstep(0.0, 0.2, strength));
    return sample(in.uv) * in.tint * vec4(vec3(flare), 1.0) * step(0.0, strength);
}
